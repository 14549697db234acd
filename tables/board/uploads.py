"""Taking in a picture or a sound. Files are kept through Django's storage API alone."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Lock, Thread
from typing import IO, Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Sum
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest

from birg_site.lib import workers
from rules.board.stored import BOARD
from rules.pictures import Unreadable, opened
from rules.pictures.kinds import is_json_object, kind_of
from rules.pictures.pdf import PagesNeeded
from rules.refusal import Refusal
from tables.board import image_worker, sound_worker
from tables.engine import layers
from tables.engine.context import CommandContext
from tables.engine.execute import execute_for_server
from tables.models import Upload

MB = 2**20
MAX_MB = 100
PATIENCE = 600  # seconds
_SOUND_FAILED = "The server couldn’t read that sound. Save it again as an MP3, and try that."
one_at_a_time = Lock()  # a large picture takes most of a gigabyte to decode

Report = dict[str, Any]  # for the sender: the first new id, what was read and what was left out


@dataclass(frozen=True)
class Sending:
    """One file on its way to a table."""

    table_id: str
    purpose: str  # "scene", "handout", "backdrop", "prop" or "sound"
    key: str = ""  # the browser's own name for it, which a retry repeats
    pages: str = ""  # of a PDF, as the sender typed them


@dataclass(frozen=True)
class Piece:
    """One map, handout, backdrop or sound of a file, with its files stored."""

    upload: Upload
    page: int  # in a PDF of several, and otherwise 0
    board: dict[str, str]  # `layers.encoded`, if it is a map
    media_type: str = "image/webp"
    seconds: float = 0  # a sound's length


class _AddedBefore(Exception):
    """Another try at the same sending got there first."""


def check_size(table_id: str, size: int) -> None:
    """Refuse what can be refused from a file's size."""
    if size > MAX_MB * MB:
        raise Refusal(f"That file is over {MAX_MB} MB, the most that an upload may be.")
    if size == 0:
        raise Refusal("That file is empty.")
    check_quota(table_id, 1)


def check_start(purpose: str, head: bytes) -> None:
    """Refuse what can be refused from a file's first bytes."""
    file = BytesIO(head)
    if not head or purpose == "sound" or (purpose == "scene" and is_json_object(file)):
        return
    if (kind := kind_of(file)) in image_worker.STORED_KINDS:
        with suppress(Unreadable), opened(file, [kind], image_worker.MAX_MEGAPIXELS):
            pass


def check_quota(table_id: str, more: int) -> None:
    used = Upload.objects.filter(table=table_id).aggregate(used=Sum("size"))["used"] or 0
    if used + more > settings.TABLE_QUOTA_MB * MB:
        raise Refusal(
            f"That doesn’t fit in this table’s {settings.TABLE_QUOTA_MB} MB of storage, of which"
            f" {used / MB:.0f} MB is used. Delete a map, a handout, a backdrop or a sound first."
        )


def report_of(sending: Sending) -> Report | None:
    """What its sender was told, if it has been added."""
    if not sending.key:
        return None
    added = Upload.objects.filter(table=sending.table_id, key=sending.key)
    return added.values_list("report", flat=True).first()


def cut_up(body: HttpRequest | IO[bytes], sending: Sending, folder: str) -> Any:
    """An `image_worker.Cut`, as JSON."""
    with TemporaryFile() as source:
        shutil.copyfileobj(body, source, MB)
        source.seek(0)
        with one_at_a_time:
            if sending.purpose == "sound":
                answer = workers.run(sound_worker.__name__, [folder], source, 60, _SOUND_FAILED)
            else:
                arguments = [sending.purpose, folder, sending.pages]
                answer = workers.run(image_worker.__name__, arguments, source, PATIENCE)
    if answer.get("pages_needed"):
        raise PagesNeeded(answer["refused"])
    if "refused" in answer:
        raise Refusal(answer["refused"])
    return answer["cut"]


def receive(
    sending: Sending,
    body: HttpRequest | IO[bytes],
    add: Callable[[CommandContext, list[Piece]], None],
) -> Report:
    """Store what is kept of a file, and then `add` all of its pieces in one command."""
    table_id = sending.table_id
    with TemporaryDirectory(dir=settings.FILE_UPLOAD_TEMP_DIR) as folder:
        cut = cut_up(body, sending, folder)
        for piece in (piece for piece in cut["pieces"] if piece["board"]):
            # Slow, so not under the lock.
            piece["board"] = layers.encoded(BOARD.validate_python(piece["board"]))
        pieces = [Piece(Upload(table_id=table_id), **piece) for piece in cut.pop("pieces")]
        report: Report = {sending.purpose: pieces[0].upload.pk, "added": len(pieces), **cut}
        files = {p.upload: sorted(Path(folder, str(n)).iterdir()) for n, p in enumerate(pieces)}
        for upload, own in files.items():
            upload.key, upload.report = sending.key, report
            upload.size = sum(file.stat().st_size for file in own)
        size = sum(upload.size for upload in files)

        def run(context: CommandContext) -> None:
            if earlier := report_of(sending):
                raise _AddedBefore(earlier)
            check_quota(table_id, size)  # again, now that the table is locked
            Upload.objects.bulk_create(files)
            add(context, pieces)

        check_quota(table_id, size)
        try:
            for upload, own in files.items():
                store_files(own, upload.folder)
            execute_for_server(table_id, "upload", run)
        except BaseException as error:
            for upload in files:
                delete_files(upload.folder)
            if not isinstance(error, _AddedBefore):
                raise
            report = error.args[0]
    return report


def store_files(files: list[Path], folder: str) -> None:
    for file in files:
        with file.open("rb") as content:
            default_storage.save(f"{folder}/{file.name}", File(content))


def delete_files(folder: str) -> None:
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(folder)[1]:
            default_storage.delete(f"{folder}/{name}")
        default_storage.delete(folder)


@receiver(post_delete, sender=Upload)
def _clear_up(instance: Upload, **kwargs: object) -> None:
    # There may be a thousand, and this thread serves every table's commands.
    transaction.on_commit(Thread(target=delete_files, args=[instance.folder]).start)

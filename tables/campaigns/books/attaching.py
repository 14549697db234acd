"""Storing a bundle's pictures, sounds and maps at a table."""

import json
import re
from collections.abc import Iterator, Mapping, Sized
from typing import Any

from django.core.files.storage import default_storage
from django.utils.crypto import salted_hmac

from rules.board.stored import BOARD
from rules.games.limits import check_room
from rules.models import new_revision
from tables.board import face_uploads, uploads
from tables.board.commands.media import MAX_MEDIA, add_media
from tables.board.commands.scenes import MAX_SCENES, add_map
from tables.board.image_worker import HANDOUT_FILE
from tables.book import store
from tables.campaigns.books import staging
from tables.campaigns.books.entries import strings_in
from tables.campaigns.books.reading import Bundle
from tables.campaigns.books.staging import MAP, PICTURE, Staged
from tables.engine import layers
from tables.engine.context import CommandContext
from tables.models import Map, Media, Page, Picture, Table, Upload

_ID = re.compile(r"(?<![0-9a-f])[0-9a-f]{11,16}(?![0-9a-f])")


class Attachments:
    """Each has an id here. Those that the table has from an earlier import are not added again."""

    def __init__(self, table: Table, bundle: Bundle, ids: Mapping[str, str], scratch: str) -> None:
        self.table = table
        self.ids = dict(ids)  # by their ids in the manifest, or their paths
        pictures = Picture.objects.filter(table=table).select_related("upload")
        self._earlier = {picture.name: picture for picture in pictures}
        known = set(self._digests(bundle))
        staged = staging.stage(bundle, scratch, self._name_assets(bundle), known)
        for one in (one for one in staged if one.kind == PICTURE):
            self.ids[one.id] = new_revision() if one.files else self._earlier[one.name].pk
        self.new = [one for one in staged if one.kind != PICTURE or one.files]

    def _digests(self, bundle: Bundle) -> Iterator[tuple[str, str]]:
        """Of the table's pictures, with their names: as each came, and as an export has it."""
        for path, name in bundle.pictures.items():
            if (picture := self._earlier.get(name)) is None:
                continue
            yield name, picture.upload.key
            if (file := bundle.folder.files.get(path)) and file.size == picture.upload.size:
                with default_storage.open(f"{picture.upload.folder}/{HANDOUT_FILE}") as stored:
                    yield name, staging.digest_of(stored)

    def _name_assets(self, bundle: Bundle) -> set[str]:
        """Gives those that are here already."""
        manifest, had = bundle.manifest, set(self.ids)
        old = [staging.sound_id(bundle, path) for path in bundle.sounds]
        if manifest:
            old += [*(one.id for one in manifest.maps), *(one.id for one in manifest.media)]
        here: set[str] = set()
        for model in (Map, Media, Upload):
            here.update(model.objects.filter(table=self.table).values_list("pk", flat=True))
        for id in old:
            # The same each time that it is sent here, and nothing that a player could guess.
            made = salted_hmac("book-import", f"{self.table.pk} {id}").hexdigest()[:16]
            self.ids.setdefault(id, id if id in here else made)
        return had | {id for id in old if self.ids[id] in here}

    def renamed(self, data: Any) -> Any:
        """The data with this table's ids, wherever a game has put the file's."""
        return json.loads(_ID.sub(lambda old: self.ids.get(old[0], old[0]), json.dumps(data)))

    def check_room(self) -> None:
        table, kinds = self.table, [one.kind for one in self.new]
        if size := sum(one.size for one in self.new):
            uploads.check_quota(table.pk, size)
        limits: list[tuple[Sized, int, str]] = [
            (Map.objects.filter(table=table), MAX_SCENES, MAP),
            (Media.objects.filter(table=table, kind=Media.SOUND), MAX_MEDIA, Media.SOUND),
            (Media.objects.filter(table=table, kind=Media.BACKDROP), MAX_MEDIA, Media.BACKDROP),
            (Media.objects.filter(table=table, kind=Media.PROP), MAX_MEDIA, Media.PROP),
            (face_uploads.of_table(table.pk), face_uploads.MAX_FACES, Upload.FACE),
        ]
        for held, most, kind in limits:
            if more := kinds.count(kind):
                check_room(held, most, f"{kind}s", "A table", more, "Delete some first.")

    def _upload(self, one: Staged) -> Upload:
        kind = Upload.FACE if one.kind == Upload.FACE else ""
        id = self.ids[one.id]
        return Upload(pk=id, table=self.table, size=one.size, kind=kind, key=one.digest)

    def store_files(self, one: Staged) -> None:
        folder = self._upload(one).folder
        uploads.delete_files(folder)  # what an interrupted import left
        uploads.store_files(one.files, folder)

    def board_of(self, one: Staged) -> dict[str, str]:
        """Its layers, if it is a map. They are slow to make, so `add` is given them."""
        if one.board is None:
            return {}
        board = self.renamed(BOARD.dump_python(one.board, mode="json"))
        return layers.encoded(BOARD.validate_python(board))

    def add(self, one: Staged, board: dict[str, str], context: CommandContext) -> None:
        id, upload = self.ids[one.id], self._upload(one) if one.files else None
        if upload:
            uploads.check_quota(self.table.pk, upload.size)
            upload.save(force_insert=True)
        if board:
            add_map(context, id, one.name, board, upload)
        elif one.kind == PICTURE:
            Picture.objects.create(upload_id=id, table=self.table, name=one.name)
        elif one.kind != Upload.FACE:
            add_media(context, id, one.kind, title=one.name, upload=upload, **one.columns)

    def take_back(self, context: CommandContext) -> None:
        made = [self.ids[one.id] for one in self.new]
        for model in (Map, Media, Upload):
            model.objects.filter(table=self.table, pk__in=made).delete()
        context.reload_assets()
        store.touch(context.table)

    def retire_pictures(self, context: CommandContext) -> None:
        """Let go of those whose files have changed. Players keep one that they have been shown."""
        changed = [one for one in self.new if one.kind == PICTURE and one.name in self._earlier]
        if not changed:
            return
        pages = Page.objects.filter(table=self.table)
        shown = set(strings_in(list(pages.exclude(shown=None).values_list("shown", flat=True))))
        for one in changed:
            old = self._earlier[one.name]
            pages.filter(picture=old.pk).update(picture=self.ids[one.id])
            if old.pk in shown:
                stem, _, extension = old.name[-280:].rpartition(".")
                Picture.objects.filter(pk=old.pk).update(name=f"{stem} (earlier).{extension}")
            else:
                Upload.objects.filter(pk=old.pk).delete()
        store.touch(context.table)

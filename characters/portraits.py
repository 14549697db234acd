"""Portraits: taking one in, and sending it to a browser."""

from base64 import b64decode
from contextlib import suppress
from io import BytesIO
from tempfile import TemporaryFile
from threading import Lock

from birg_site.lib import workers
from characters import portrait_worker
from characters.portrait_worker import SIDE as SIDE
from characters.portrait_worker import Portrait
from rules.pictures.kinds import kind_of
from rules.pictures.picture import Picture
from rules.pillow import Image
from rules.refusal import Refusal

MAX_MB = 10
AVATAR_SIDE = 96
PATIENCE = 60  # seconds
_one_at_a_time = Lock()


def read(content: bytes) -> Portrait:
    """The portrait in an uploaded file."""
    if len(content) > MAX_MB * 2**20:
        raise Refusal(f"That picture is over {MAX_MB} MB. Choose a smaller one.")
    kind = kind_of(BytesIO(content))
    # A small one, such as each of a campaign's, is done sooner than a worker starts.
    if kind in ("PNG", "JPEG") and len(content) < 2**20:
        with suppress(Refusal):
            return portrait_worker.square(Picture.read(BytesIO(content), kind, megapixels=1))
    with TemporaryFile() as file, _one_at_a_time:
        file.write(content)
        file.seek(0)
        answer = workers.run(portrait_worker.__name__, [], file, PATIENCE)
    if "refused" in answer:
        raise Refusal(answer["refused"])
    return Portrait(b64decode(answer["png"]), answer["note"])


def prepared(content: bytes) -> bytes:
    """The PNG that is kept of a file."""
    return read(content).png


def for_browser(stored: bytes, side: int) -> bytes:
    output = BytesIO()
    with Image.open(BytesIO(stored)) as image:
        image.thumbnail((side, side))
        image.save(output, "WEBP")
    return output.getvalue()

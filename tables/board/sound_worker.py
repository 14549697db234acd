"""Checks an uploaded sound, in a process of its own and without Django. It is kept as it came.

python -m tables.board.sound_worker FOLDER < upload
"""

import shutil
from pathlib import Path
from typing import IO, Any, BinaryIO, cast

from birg_site.lib import workers
from rules.refusal import Refusal
from rules.words import count

SOUND_FILE = "sound"
FORMATS = {"audio/mpeg": "MP3", "audio/mp4": "M4A", "audio/ogg": "Ogg"}
OGG_WARNING = "Older iPhones and iPads won’t play Ogg. MP3 and M4A play everywhere."
_BARE_AAC = (b"\xff\xf1", b"\xff\xf9")  # which TinyTag takes for the start of an MP3
_WANTED = "Save it as MP3, M4A or Ogg."


def examine(file: IO[bytes]) -> tuple[str, float]:
    """A sound's media type, and its length in seconds."""
    from tinytag import TinyTag, TinyTagException  # the server imports this module for its names

    try:
        tag = TinyTag.get(file_obj=cast(BinaryIO, file), tags=False)
    except TinyTagException:
        raise Refusal(f"That is not a sound that can be read. {_WANTED}") from None
    media_type, _, codec = (tag.mime_type or "").partition(";")
    if media_type not in FORMATS:
        raise Refusal(f"That kind of sound ({media_type or 'unknown'}) isn’t taken. {_WANTED}")
    file.seek(0)
    if file.read(2) in _BARE_AAC:
        raise Refusal(f"That is a bare AAC stream, in which browsers can’t seek. {_WANTED}")
    if "alac" in codec or "speex" in codec:
        raise Refusal(f"Most browsers can’t play Apple Lossless or Speex. {_WANTED}")
    if not (tag.duration and tag.duration > 0 and tag.samplerate):
        raise Refusal(f"No sound was found in that file, which may be damaged. {_WANTED}")
    return media_type, tag.duration


def _work(file: IO[bytes], folder: str) -> dict[str, Any]:
    media_type, seconds = examine(file)
    Path(folder, "0").mkdir()
    file.seek(0)
    with Path(folder, "0", SOUND_FILE).open("wb") as kept:
        shutil.copyfileobj(file, kept)
    piece = {"page": 0, "board": None, "media_type": media_type, "seconds": seconds}
    read = f"{FORMATS[media_type]}, {count(round(seconds), 'second')}."
    notes = [OGG_WARNING] if media_type == "audio/ogg" else []
    return {"cut": {"pieces": [piece], "read": read, "notes": notes}}


if __name__ == "__main__":
    workers.serve(_work)

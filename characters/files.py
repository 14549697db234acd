"""A character as versioned JSON."""

import base64
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from birg_site.lib import plain_json
from characters import portraits
from characters.models import Character
from rules import faults
from rules.catalogs.files.encoding import decode
from rules.games.base import BaseSheet
from rules.games.editing import AnyEditor
from rules.games.registry import GAMES
from rules.refusal import Refusal
from rules.versions import is_readable

FORMAT = "birg-table-character"
VERSION = 2  # whose sheets have fields that those of version 1 lack
MAX_MB = 5
MAX_VALUES = 100_000  # as `plain_json` counts them; a veteran's sheet has a few thousand


class _Document(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: str = FORMAT
    version: int = VERSION
    game: str
    setting: str = ""
    finished: bool = True
    sheet: dict[str, Any]
    portrait: str | None = None  # a picture file, in base64


@dataclass(frozen=True)
class Imported:
    """A character's file, read and checked."""

    game: str
    setting: str
    finished: bool
    sheet: BaseSheet
    portrait: bytes | None
    notes: tuple[str, ...] = ()  # for whoever imports it


def stored_portrait(character: Character) -> bytes | None:
    """Its portrait's PNG. None also where it has gone, as after restoring a database alone."""
    try:
        with character.portrait.open("rb") as file:
            return bytes(file.read())
    except (ValueError, FileNotFoundError):
        return None


def write(character: Character, setting: str) -> bytes:
    picture = stored_portrait(character)
    document = _Document(
        game=character.game.slug,
        setting=setting,
        finished=character.finished,
        sheet=character.game.sheet_type.model_validate(character.sheet).model_dump(mode="json"),
        portrait=base64.b64encode(picture).decode() if picture else None,
    )
    return (document.model_dump_json(indent=2) + "\n").encode()


def read(content: bytes) -> Imported:
    if len(content) > MAX_MB * 2**20:
        raise Refusal(f"That file is over {MAX_MB} MB, which no character is.")
    notes: list[str] = []
    # Text copied from a chat or a web page may bring its code fence along.
    text = re.sub(r"(?m)^```\w*$", "", decode(content, notes))
    if not text.strip():
        raise Refusal("That file is empty.")
    return replace(from_text(text), notes=tuple(notes))


def from_text(text: str) -> Imported:
    plain_json.check_size(text, MAX_VALUES)
    data = plain_json.parse(text, object_pairs_hook=_checked_pairs)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refusal(f"That isn’t an exported character: its “format” should be “{FORMAT}”.")
    if not is_readable(data.get("version"), VERSION):
        raise Refusal(
            f"The file’s version is {data.get('version')!s:.20}, but this server reads up to"
            f" version {VERSION}. It may need upgrading."
        )
    try:
        document = _Document.model_validate(data)
        game = GAMES.get(document.game)
        if game is None:
            raise Refusal(f"This server doesn’t have the game “{document.game:.40}”.")
        sheet = game.sheet_type.model_validate(document.sheet)
    except ValidationError as error:
        raise Refusal(f"The file has a fault at {faults.located(error)}.") from None
    if twice := next(_repeated_ids(game.editor, sheet.model_dump(mode="json")), None):
        raise Refusal(f"The sheet lists “{twice}” twice. Remove one.")
    return Imported(game.slug, document.setting, document.finished, sheet, _picture(document))


def _checked_pairs(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object. The parser would keep the last of two keys without a word."""
    counts = Counter(name for name, _ in pairs)
    for name, value in pairs:
        if counts[name] > 1:
            raise Refusal(f"The JSON gives “{name:.40}” twice in one object. Remove one.")
        if isinstance(value, str) and "\0" in value:
            raise Refusal(f"“{name:.40}” holds a NUL character, which can’t be stored.")
    return dict(pairs)


def _repeated_ids(editor: AnyEditor, part: object) -> Iterator[str]:
    if isinstance(part, list):
        ids = Counter(editor.item_id(item) for item in part if isinstance(item, dict))
        yield from (name for name, times in ids.items() if name and times > 1)
    if isinstance(part, list | dict):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from _repeated_ids(editor, inner)


def _picture(document: _Document) -> bytes | None:
    if not document.portrait:
        return None
    try:
        return portraits.prepared(base64.b64decode(document.portrait))
    except (ValueError, Refusal):
        raise Refusal("The file’s “portrait” is damaged. Remove it and try again.") from None

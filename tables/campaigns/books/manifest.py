"""An adventure's manifest.json: all that its pages need beside their own files."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from birg_site.lib import plain_json
from birg_site.lib.archives import MANIFEST
from rules import faults
from rules.games.catalog import Key
from rules.games.registry import GAMES
from rules.games.world import MAX_NAMED
from rules.refusal import Refusal
from rules.versions import is_readable
from tables.board.commands.media import MAX_MEDIA
from tables.board.commands.scenes import MAX_SCENES
from tables.board.face_uploads import MAX_FACES
from tables.campaigns import parts
from tables.campaigns.books.folders import Folder
from tables.worlds.layer import MAX_WORLDS

FORMAT, VERSION = "birg-table-adventure", 1
MAX_MB = 16
MAX_VALUES = 1_000_000
_OTHER_FORMATS = {
    parts.FORMAT: "It is a whole campaign. Import it from the home page, as a new table.",
    "birg-table-backup": "It is a server’s backup. The host restores it with “birg restore”.",
}

FilePath = Annotated[str, Field(max_length=1000)]


class Map(BaseModel):
    """It has one `picture`, a folder of `tiles` as a table keeps them, or neither."""

    id: parts.Id
    name: parts.Name
    board: FilePath
    picture: FilePath = ""
    tiles: FilePath = ""


class Media(BaseModel):
    id: parts.Id
    kind: Literal["backdrop", "prop", "sound", "face"]
    title: str = Field("", max_length=80)
    file: FilePath = ""  # none for a backdrop that is only a title


class Picture(BaseModel):
    name: str = Field(min_length=1, max_length=300)  # as the pages call it
    file: FilePath


class World(BaseModel):
    """A world that its pages are set in: one of the server's settings, and the GM's changes."""

    key: Annotated[str, Field(pattern=r"^[0-9a-f]{11,16}$")]
    setting: str = Field(max_length=100)  # its short name
    made_here: bool = False  # so it only builds on that setting
    name: str = Field("", max_length=80)
    text: str | None = Field(None, max_length=4000)
    facts: dict[str, Any] = {}
    left_out: dict[str, Annotated[list[Key], Field(max_length=MAX_NAMED, fail_fast=True)]] = {}
    picture: str = Field("", max_length=16)
    catalog: dict[str, list[dict[str, Any]]] = {}  # what was invented for it alone


class Manifest(BaseModel):
    game: str
    # Of the adventure that it was exported from, so that listing it reads no page.
    key: str = ""
    title: str = ""
    pitch: str = ""
    worlds: list[World] = Field([], max_length=MAX_WORLDS, fail_fast=True)
    maps: list[Map] = Field([], max_length=MAX_SCENES, fail_fast=True)
    media: list[Media] = Field([], max_length=3 * MAX_MEDIA + MAX_FACES, fail_fast=True)
    pictures: list[Picture] = Field([], fail_fast=True)
    catalog: dict[str, list[dict[str, Any]]] = {}  # entries, by section
    # Each page's digest as it was exported, by which its own table tells who has changed it since.
    exported: dict[str, str] = {}


def read(folder: Folder) -> Manifest | None:
    """None for a plain folder, which may well hold some other program's manifest."""
    if MANIFEST not in folder.files:
        return None
    try:
        content = folder.files[MANIFEST].read(MAX_MB)
        if b"birg-table-" not in content.replace(b"\0", b""):
            return None
        found = plain_json.read_object(content, "It", MAX_VALUES)
        plain_json.check(found)
    except Refusal as refusal:
        raise Refusal(f"{MANIFEST}: {refusal}") from None
    if found.get("format") != FORMAT:
        wrong = f"{MANIFEST}: Its “format” should be “{FORMAT}”."
        raise Refusal(_OTHER_FORMATS.get(str(found.get("format")), wrong))
    if not is_readable(found.get("version"), VERSION):
        raise Refusal(
            f"Its version is {found.get('version')!r:.20}, but this server reads up to version"
            f" {VERSION}. It may need upgrading."
        )
    try:
        manifest = Manifest.model_validate(found)
    except ValidationError as error:
        raise Refusal(f"{MANIFEST} has a fault at {faults.located(error)}.") from None
    if manifest.game not in GAMES:
        raise Refusal(f"This server doesn’t have its game, “{manifest.game:.40}”.")
    ids = [*(one.id for one in manifest.maps), *(one.id for one in manifest.media)]
    ids += [one.key for one in manifest.worlds]
    if len(set(ids)) != len(ids):
        raise Refusal(f"{MANIFEST} gives one id to two things.")
    return manifest

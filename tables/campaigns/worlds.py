"""A campaign file's settings, worlds and inventions."""

import json
from collections.abc import Callable, Iterator
from itertools import count
from typing import Annotated, Any

from django.db import IntegrityError, transaction
from django.utils.text import slugify
from pydantic import BaseModel, Field

from birg_site.lib import archives, plain_json
from rules.catalogs import catalog_of, files, importing, store
from rules.catalogs.draft import MAX_BYTES
from rules.catalogs.files import document
from rules.catalogs.games import SCHEMAS
from rules.games.catalog import BaseCatalog, Key
from rules.games.world import HOME, MAX_NAMED
from rules.models import Setting, new_revision
from rules.models.setting import visible_name
from rules.refusal import Refusal
from tables.campaigns import lines, parts
from tables.campaigns.lines import blamed_on
from tables.engine.atlas import Atlas, Place
from tables.models import Invention, Table, World

MAX_SETTING_VALUES = 1_500_000
MAX_ENTRY_VALUES = 20_000  # in one entry of a setting
MAX_SETTINGS_MB = 50  # all of its worlds' together

_WorldKey = Annotated[str, Field(pattern=r"^[a-z0-9]{1,20}$")]


class WorldLine(BaseModel):
    key: _WorldKey
    # The member that holds the whole of its setting. Only the home world has none.
    setting: str = Field(pattern=r"^(|worlds/[0-9]{1,18}\.json)$")
    made_here: bool
    name: str = Field(max_length=80)
    text: str | None = Field(max_length=4000)
    facts: dict[str, Any]
    left_out: dict[str, Annotated[list[Key], Field(max_length=10 * MAX_NAMED, fail_fast=True)]]
    picture: str = Field(max_length=16)


class InventionLine(BaseModel):
    world: str = Field(max_length=20)
    section: str = Field(max_length=40)
    fields: dict[str, Any]


def written(table: Table, archive: archives.Writer) -> dict[str, Iterator[BaseModel]]:
    """The lines of its members. Each world's setting is written to the archive at once."""
    worlds = list(World.objects.filter(table=table).select_related("setting"))
    members: dict[Setting | None, str] = {None: ""}
    for setting in (world.setting for world in worlds):
        if setting and setting not in members:
            members[setting] = f"worlds/{len(members)}.json"
            archive.writestr(members[setting], document.write(catalog_of(setting)))
    inventions = Invention.objects.filter(table=table)
    return {
        "worlds": (WorldLine(**vars(one) | {"setting": members[one.setting]}) for one in worlds),
        "inventions": (InventionLine(**vars(one)) for one in inventions),
    }


def read_catalog(archive: archives.Reader, member: str, game: str, unnamed: str) -> BaseCatalog:
    if member not in archive.NameToInfo:
        raise Refusal(f"It has no “{member}”.")
    with archive.open(member) as file:
        content = file.read(MAX_BYTES + 1)
    _check_size(content)
    draft = files.read(content, member, game)
    name = visible_name(str(draft.heading.get("name", unnamed))[:80])
    plan = importing.preview(Setting(game=game, name=name), draft, every_problem=False)
    if plan.problems:
        raise Refusal(str(plan.problems[0]))
    return plan.catalog


def _check_size(content: bytes) -> None:
    """Bound each entry too, since every fault of an entry is listed at once."""
    document = plain_json.read_object(content, parts.SETTING, MAX_SETTING_VALUES)
    for section in document.values():
        are_entries = isinstance(section, list) and all(isinstance(e, dict) for e in section)
        for entry in section if are_entries else [section]:
            plain_json.limit_size(json.dumps(entry), MAX_ENTRY_VALUES)


class Worlds:
    """The worlds and inventions of a file, which have been found to fit together."""

    def __init__(self, archive: archives.Reader, game: str, home: BaseCatalog) -> None:
        self.lines = list(lines.read(archive, "worlds", WorldLine))
        members = {line.setting for line in self.lines} & archive.NameToInfo.keys()
        if sum(archive.getinfo(name).file_size for name in members) > MAX_SETTINGS_MB * archives.MB:
            raise Refusal(f"The file’s worlds are over {MAX_SETTINGS_MB} MB, which is the limit.")
        self.catalogs = {"": home}
        for line in self.lines:
            with blamed_on(f"the world “{line.name or line.key}”"):
                if (line.key == HOME) == bool(line.setting):
                    raise Refusal("Every world but the home one has a setting of its own.")
                if line.setting not in self.catalogs:
                    self.catalogs[line.setting] = read_catalog(archive, line.setting, game, "World")
        invented = list(lines.read(archive, "inventions", InventionLine))
        with blamed_on("its worlds and inventions"):
            self.inventions = [self._invention(game, line) for line in invented]
            self._try_every_world()

    def _invention(self, game: str, line: InventionLine) -> Invention:
        # Its links are keys, which may be longer than names, so they are checked in the atlas.
        entry = _Named.model_validate(line.fields)
        if line.section not in SCHEMAS[game].kinds:
            raise Refusal(f"“{entry.name}” is of a kind that this game doesn’t have.")
        if line.world not in ("", HOME, *(world.key for world in self.lines)):
            raise Refusal(f"“{entry.name}” belongs to a world that the file doesn’t have.")
        return Invention(key=entry.key, name=entry.name, **dict(line))

    def _try_every_world(self) -> None:
        keys = [*((one.section, one.key) for one in self.inventions), *(w.key for w in self.lines)]
        if len(set(keys)) != len(keys):
            raise Refusal("Two of them have one key.")
        places = [Place(_row(line), self.catalogs[line.setting]) for line in self.lines]
        atlas = Atlas([Place(World(key=HOME), self.catalogs[""]), *places], self.inventions)
        for key in atlas.places:
            atlas.world(key)

    def store(
        self,
        table: Table,
        renamed: Callable[[Any], Any],
        setting_for: Callable[[BaseCatalog], Setting],
    ) -> None:
        """For a table that nobody can open yet."""
        if not (self.lines or self.inventions):
            return
        settings = {name: setting_for(catalog) for name, catalog in self.catalogs.items() if name}
        worlds = [_row(line) for line in self.lines]
        for world, line in zip(worlds, self.lines, strict=True):
            world.table, world.setting = table, settings.get(line.setting)
            world.picture = renamed(line.picture)
        for invention in self.inventions:
            invention.table = table
        with transaction.atomic():
            World.objects.bulk_create(worlds)
            Invention.objects.bulk_create(self.inventions)
            Table.objects.filter(pk=table.pk).update(layer_revision=new_revision())


class _Named(BaseModel):
    key: Key = Field(min_length=1)
    name: parts.Name


def _row(line: WorldLine) -> World:
    return World(**line.model_dump(exclude={"setting"}))


def find_setting(game: str, catalog: BaseCatalog) -> Setting | None:
    """One that is here already, and is just the same."""
    namesakes = Setting.objects.filter(game=game, name=catalog.name)
    return next((setting for setting in namesakes if catalog_of(setting) == catalog), None)


def make_setting(game: str, catalog: BaseCatalog) -> Setting:
    stem = slugify(catalog.name)[:40] or game
    for slug in (f"{stem}-{number}" for number in count(2)):
        if Setting.objects.filter(slug=slug).exists():
            continue
        setting = Setting(game=game, name=catalog.name, slug=slug)
        try:
            store.create(setting, catalog)
        except IntegrityError:
            if setting.pk:  # so it was not another import that took the short name
                raise
        else:
            break
    return setting

"""What a game tells the importer, the store and the admin about its catalog."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rules.games.catalog import BaseCatalog, Entry
from rules.games.world import World

Fields = dict[str, Any]
Ids = dict[str, dict[str, int]]  # by section, then by name
Findings = dict[str, list[str]]  # by heading
# Given a kind's section and a name in it, the name to use instead.
Rename = Callable[[str, str], str]


@dataclass(frozen=True)
class Input:
    """One control of the small form in which a GM invents an entry."""

    name: str
    label: str
    type: str  # text, lines, number, check, select or checks; or else the name of a template
    value: Any = ""
    options: Sequence[tuple[Any, Any]] = ()
    required: bool = False
    most: int = 80  # characters
    least: int = 0  # of a number
    hint: str = ""


@dataclass(frozen=True)
class Kind:
    """One kind of entry. Its value and its model have fields of the same names."""

    section: str  # of a catalog
    value: type[Entry]
    model: Any
    links: Mapping[str, str] = field(default_factory=dict)  # field: the section that it names
    repeats: tuple[str, ...] = ()  # links that may name one entry twice
    card: str = ""  # a template that shows one whole, given as `entry`
    reader: str = "a player"  # who sees one whole
    at_once: str = ""  # for a kind that sheets don't copy: whom an edit reaches at once
    local: bool = False  # a table is offered those of the world that it is in, and no others
    # For a kind that a GM may invent: the fields of its small form, and those that are folded away.
    quick: tuple[str, ...] = ()
    more: tuple[str, ...] = ()
    hints: Mapping[str, str] = field(default_factory=dict)  # an example for each of its text boxes

    @property
    def noun(self) -> str:
        return str(self.model._meta.verbose_name)

    @property
    def plural(self) -> str:
        """Without its game's name, which the admin's own label may begin with."""
        game = self.model.__module__.rpartition(".")[2]
        return str(self.model._meta.verbose_name_plural).removeprefix(f"{game.title()} ")

    def entries(self, catalog: BaseCatalog) -> tuple[Entry, ...]:
        entries: tuple[Entry, ...] = getattr(catalog, self.section)
        return entries

    def references(self, entry: Entry) -> Iterator[tuple[str, str]]:
        """Each entry that this one names, as its section and name."""
        for link, section in self.links.items():
            named = getattr(entry, link) or ()
            for name in [named] if isinstance(named, str) else named:
                yield section, name

    def relinked(self, entry: Entry, rename: Rename) -> Entry:
        changes: dict[str, object] = {}
        for link, section in self.links.items():
            match getattr(entry, link):
                case str(name):
                    changes[link] = rename(section, name)
                case dict(by_name) if by_name:
                    changes[link] = {rename(section, name): v for name, v in by_name.items()}
                case tuple(names) if names:
                    renamed = [rename(section, name) for name in names]
                    changes[link] = tuple(
                        renamed if link in self.repeats else dict.fromkeys(renamed)
                    )
        if all(value == getattr(entry, link) for link, value in changes.items()):
            return entry
        return entry.model_copy(update=changes)

    # A subclass overrides these where its rows or its form are not shaped like its values.

    def own_input(self, name: str, entry: Any) -> Input | None:
        """The control for a field that no column describes."""
        return None

    def from_form(self, given: Fields) -> Fields:
        """What its small form sent, as the fields of a file."""
        return given

    def finish_reading(self, entries: dict[int, Fields], rows: Any) -> None:
        """`entries` holds the columns and links of `rows`, by primary key. Links give keys."""

    def columns(self, entry: Any) -> Fields:
        return dict(entry.written())

    def write_parts(self, entries: dict[int, Any], ids: Ids) -> None:
        """Store what has rows of its own, for entries by primary key."""


def by_section(*kinds: Kind) -> dict[str, Kind]:
    return {kind.section: kind for kind in kinds}


@dataclass(frozen=True)
class Columns:
    """How the entries of one kind are laid out in a spreadsheet."""

    section: str
    # What makes a value of each column's cells, in the order of an export.
    readers: Mapping[str, Callable[[object], object]]
    usual: tuple[str, ...]  # those that messages name, and that `birg catalog check` prints
    aliases: Mapping[str, str] = field(default_factory=dict)  # other headings that people write
    widths: Mapping[str, int] = field(default_factory=dict)  # by column letter


@dataclass(frozen=True)
class Prose:
    """How entries are read from running text, as a game's book prints them."""

    name: str  # of what is pasted
    read: Callable[[str, Any], bool]  # adds a text's entries to a draft. False if it has none.
    sign: re.Pattern[str]  # found in any text that holds an entry
    advice: str  # for a text that holds none
    example: str


@dataclass(frozen=True)
class Schema:
    """One game's kinds of entry, and the files that can hold them."""

    game: str  # its slug, which is also its folder under starter/
    catalog: type[BaseCatalog]
    kinds: dict[str, Kind]  # each comes after the kinds that it names
    starter: str  # the short name of its starter setting
    starter_files: tuple[Path, ...] = ()  # any that the game reads too, and so keeps in its folder
    heading: tuple[str, ...] = ("name", "text")  # a catalog's own fields, which a setting has too
    at_once: tuple[str, ...] = ()  # those of them that bear on characters as soon as they change
    # The lists of a `World` that this game uses, each with the section that it names.
    customs: Mapping[str, str] = field(default_factory=dict)
    # The section and the link of a list that curators add to in bulk, as after an import.
    usual: tuple[str, str] | None = None
    world_of: Callable[[Any], World] = lambda catalog: catalog.world  # with all that is implied
    columns: Columns | None = None
    prose: Prose | None = None  # only beside `columns`
    # The game's own part of the health report, and the part of that which an import warns of.
    findings: Callable[[Any], Findings] = lambda catalog: {}
    warnings: Callable[[Any], list[str]] = lambda catalog: []

    @property
    def formats(self) -> tuple[str, ...]:
        return ("json", "csv", "xlsx") if self.columns else ("json",)

"""What every game's catalog has in common, as plain values."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self, TypeVar
from weakref import WeakKeyDictionary, ref

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from rules.games.world import Visit, World
from rules.refusal import Refusal

MAX_NAMED = 20_000  # in one list of names, which is as many entries as a file may hold

Name = Annotated[str, Field(min_length=1, max_length=80)]
Names = Annotated[tuple[Name, ...], Field(max_length=MAX_NAMED)]
Key = Annotated[str, Field(max_length=100)]
Small = Annotated[int, Field(ge=0, le=20)]


class Value(BaseModel):
    """A frozen part of a catalog."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Entry(Value):
    """One thing in a catalog, or a sheet's copy of it."""

    # The fields that a catalog fills in. No row or catalog file holds them.
    derived: ClassVar[set[str]] = set()

    name: Name
    # Outlives a change of name, so that a sheet can find the entry that it copied.
    key: Key = ""
    text: str = Field("", max_length=4000)
    retired: bool = False

    @property
    def id(self) -> str:
        """Its key, or its name if it comes from no catalog."""
        return self.key or self.name

    def written(self, **options: Any) -> dict[str, Any]:
        """Its fields as a curator gives them, in JSON."""
        return self.model_dump(mode="json", exclude=self.derived, **options)


class Linked(Entry):
    """An entry that names others. It holds their keys too, so that a copy outlives renames."""

    target: ClassVar[type[Entry]]
    link_fields: ClassVar[tuple[str, ...]]
    derived = {"links"}

    links: tuple[tuple[Name, Key], ...] = Field((), max_length=3 * MAX_NAMED)

    def names_in(self, *fields: str) -> list[str]:
        """The names that these fields give, or that all of its link fields do."""
        names: list[str] = []
        for field in fields or self.link_fields:
            value = getattr(self, field) or ()
            names += [value] if isinstance(value, str) else value
        return list(dict.fromkeys(names))

    def named_in(self, *fields: str) -> dict[str, str]:
        """As `names_in`, by the id of the entry that each name stands for."""
        keys = dict(self.links)
        return {keys.get(name, name): name for name in self.names_in(*fields)}

    def linked(self, targets: Mapping[str, Entry]) -> Self:
        """This entry with the keys of `targets`, which are by the names that it gives them."""
        links = tuple(sorted((n, targets[n].id) for n in self.names_in() if n in targets))
        return self if links == self.links else self.model_copy(update={"links": links})


EntryT = TypeVar("EntryT", bound=Entry)


def _share_field_sets(entries: Iterable[Entry]) -> None:
    """Pydantic keeps a set of the fields that each was given: a third of its memory."""
    sets: dict[frozenset[str], set[str]] = {}
    for entry in entries:
        given = sets.setdefault(frozenset(entry.model_fields_set), entry.model_fields_set)
        object.__setattr__(entry, "__pydantic_fields_set__", given)


class BaseCatalog(Value):
    """A game adds a tuple of entries for each kind. Entries refer to each other by name."""

    name: Name
    text: str = Field("", max_length=4000)
    world: World = World()
    visit: Visit | None = Field(None, exclude=True)  # only in a table's catalog
    invented: frozenset[str] = Field(frozenset(), exclude=True)  # keys that only this table has

    @property
    def money(self) -> str:
        """What money is called here, if the world says."""
        return self.world.money

    @model_validator(mode="after")
    def _link(self) -> Self:
        named = {type(s[0]): {entry.name: entry for entry in s} for s in self._sections().values()}
        for section, entries in self._sections().items():
            if isinstance(entries[0], Linked):
                targets = named.get(entries[0].target, {})
                self.__dict__[section] = tuple(entry.linked(targets) for entry in entries)
            _share_field_sets(self.__dict__[section])
        return self

    def _sections(self) -> dict[str, tuple[Any, ...]]:
        return {name: part for name, part in self if part and isinstance(part, tuple)}

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        # Made afresh, or its links and indexes would be those of the original.
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        return type(self)(**fields | dict(update or {}))

    @cached_property
    def _by_id(self) -> dict[tuple[type, str], Any]:
        return {(type(e), e.id): e for entries in self._sections().values() for e in entries}

    @cached_property
    def _by_name(self) -> dict[tuple[type, str], Any]:
        return {(type(e), e.name): e for entries in self._sections().values() for e in entries}

    def find(self, kind: type[EntryT], key: str = "", name: str = "") -> EntryT | None:
        """The entry with that key. The name serves where the key is none, or another setting's."""
        found: EntryT | None = self._by_id.get((kind, key)) or self._by_name.get((kind, name))
        return found

    def current(self, copy: EntryT) -> EntryT | None:
        """The entry that a copy was made from, as it reads now."""
        if self.visit and copy.key in self.visit.passing:
            return None
        return self.find(type(copy), copy.key)


_copies: WeakKeyDictionary[Entry, ref[Any]] = WeakKeyDictionary()


def _one_of_its_kind(entry: EntryT) -> EntryT:
    return _copies.setdefault(entry, ref(entry))() or entry


# An entry as a sheet keeps it. Many sheets copy the same ones, so in memory they share them.
Copied = Annotated[EntryT, AfterValidator(_one_of_its_kind)]


def on_offer(entries: Iterable[EntryT]) -> list[EntryT]:
    return [entry for entry in entries if not entry.retired]


def chosen(entries: Iterable[EntryT], key: str, noun: str) -> EntryT:
    """The entry that a command names."""
    found = next((entry for entry in entries if entry.key == key and not entry.retired), None)
    if found is None:
        raise Refusal(f"That {noun} is not in this setting’s catalog.")
    return found

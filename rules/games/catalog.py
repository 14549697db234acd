"""What every game's catalog has in common, as plain values."""

from collections.abc import Iterable
from typing import Annotated, Any, TypeVar
from weakref import WeakKeyDictionary, ref

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rules.refusal import Refusal

Name = Annotated[str, Field(min_length=1, max_length=80)]
Small = Annotated[int, Field(ge=0, le=20)]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Entry(Value):
    name: Name
    # Outlives a change of name, so that a sheet can find the entry that it copied.
    key: str = Field("", max_length=100)
    text: str = Field("", max_length=4000)
    retired: bool = False


class BaseCatalog(Value):
    """A game adds a tuple of entries for each kind. Entries refer to each other by name."""

    name: Name
    text: str = Field("", max_length=4000)


EntryT = TypeVar("EntryT", bound=Entry)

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

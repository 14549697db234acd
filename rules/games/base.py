"""What every game's stored data has in common."""

from collections.abc import Iterable
from typing import Annotated, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from rules.refusal import Refusal


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid")


class BaseSheet(Stored):
    name: str = Field("", max_length=80)
    notes: str = Field("", max_length=10_000)
    private_notes: str = Field("", max_length=10_000)  # for the player and the GM alone
    # The rules of creation that the GM has let pass, as marks made from each warning's words.
    waived: list[Annotated[str, Field(max_length=12)]] = Field([], max_length=1000)


class BaseState(Stored):
    """A table's state. Never rely on the order of a dict in it: undo and databases lose that."""

    switches: list[str] = []  # the keys of those that are on
    session: int = 0  # the number of the play session in progress, or of the last one
    in_session: bool = False


class _Listed(Protocol):
    id: str


_ListedT = TypeVar("_ListedT", bound=_Listed)


def find(listed: Iterable[_ListedT], id: str) -> _ListedT | None:
    return next((one for one in listed if one.id == id), None)


def with_id(listed: Iterable[_ListedT], id: str, noun: str) -> _ListedT:
    """The thing in one of a sheet's lists that a command names."""
    if (found := find(listed, id)) is None:
        raise Refusal(f"That {noun} is no longer on the sheet.")
    return found

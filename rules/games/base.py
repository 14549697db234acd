"""What every game's stored data has in common."""

from collections.abc import Hashable, Iterable
from typing import Annotated, Any, ClassVar, Literal, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator

from rules import words
from rules.faces.features import Face, address, whole
from rules.games.world import HOME
from rules.memo import shared
from rules.refusal import Refusal
from rules.versions import Upgrade, newest, upgraded


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid")


_every_field: dict[type[Stored], set[str]] = {}


def compact(model: Stored) -> int:
    """Make one that will only be read take less memory, and return the number of its parts.

    Pydantic gives each part a set of the fields that were given, and a full one can be shared.
    A listed part that has a hash is shared whole, with other sheets that have its equal.
    """
    if len(given := model.model_fields_set) == len(type(model).model_fields):
        object.__setattr__(
            model, "__pydantic_fields_set__", _every_field.setdefault(type(model), given)
        )
    parts = 1
    for value in vars(model).values():
        listed = value if isinstance(value, list) else [value]
        for place, part in enumerate(listed):
            if isinstance(part, Stored):
                parts += compact(part)
                if isinstance(part, Hashable):
                    listed[place] = shared(part)
    return parts


class Versioned(Stored):
    """A stored shape with a version. Reading an older one runs it through `upgrades`."""

    upgrades: ClassVar[tuple[Upgrade, ...]] = ()
    version: int = 1

    @model_validator(mode="before")
    @classmethod
    def _upgrade(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return upgraded({"version": cls.unmarked_version()} | data, cls.upgrades)

    @classmethod
    def unmarked_version(cls) -> int:
        """The version of data that names none, such as the arguments of a constructor."""
        return newest(cls.upgrades)


MAX_NUMBER = 10**9  # of one thing, or of one kind of money
MAX_MONEYS, MAX_LOTS = 30, 300
Number = Annotated[int, Field(ge=1, le=MAX_NUMBER)]


class BaseSheet(Versioned):
    """What every game's character sheet holds."""

    name: str = Field("", max_length=80)
    notes: str = Field("", max_length=10_000)
    private_notes: str = Field("", max_length=10_000)  # for the player and the GM alone
    # The rules of creation that the GM has let pass, as marks made from each warning's words.
    waived: list[Annotated[str, Field(max_length=12)]] = Field([], max_length=1000)
    face: Face = ""
    money: dict[Annotated[str, Field(max_length=80)], Number] = Field({}, max_length=MAX_MONEYS)

    @property
    def purse(self) -> str:
        """Its money, in words."""
        return ", ".join(words.money(number, name) for name, number in sorted(self.money.items()))

    @property
    def features(self) -> dict[str, int]:
        return whole(self.face, self.name)

    @property
    def portrait(self) -> str:
        """The address of its drawn face."""
        return address(self.features)


MAX_CLOCKS, MAX_CLOCK_SIZE = 100, 20


class Clock(Stored):
    """A named counter. One that has a `piece` counts the hits on that foe."""

    id: str
    name: str = Field(max_length=80)
    size: int = Field(ge=1, le=MAX_CLOCK_SIZE)
    filled: int = Field(0, ge=0, le=MAX_CLOCK_SIZE)
    secret: bool = False  # the GM's own
    piece: str = ""
    order: int = 0
    spared: bool = False  # its foe fights on, though it is full. See beaten.py

    @property
    def full(self) -> bool:
        return self.filled >= self.size


Outcome = Literal["success", "mixed", "failure"]
OUTCOMES: dict[Outcome, str] = {"success": "Success", "mixed": "Mixed result", "failure": "Failure"}


class Progress(Stored):
    """Which of the Book's scenes the table is playing, and how the earlier ones came out."""

    key: str  # the adventure's page; empty for a scene that belongs to none
    # Release 0.2.0 kept its adventure outside the Book: the ids of its maps and handouts, by key.
    props: dict[str, str] = {}
    part: str = ""  # the page of the scene under way
    title: str = ""  # that scene's, as the players were told it
    challenge: str = ""  # the ids of what that scene brought
    foes: list[str] = []
    clocks: list[str] = []
    sound: str = ""
    foes_wait: bool = False  # the GM has yet to bring them on
    played: list[str] = []  # the earlier scenes, oldest first
    outcomes: dict[str, Outcome] = {}  # by scene
    put_away: bool = False


class Lot(Stored):
    """So many of one thing, or of one kind of money, in the loot or the stash."""

    id: str
    name: str = Field(max_length=80)
    number: Number = 1
    item: dict[str, Any] | None = None  # one of them, as its game stores it

    @property
    def is_money(self) -> bool:
        return self.item is None


class BaseState(Versioned):
    """A table's state. Never rely on the order of a dict in it: undo and databases lose that."""

    # Its lists whose items are frozen. The next state shares those items, and so their views.
    shared_lists: ClassVar[tuple[str, ...]] = ()

    switches: list[str] = []  # the keys of those that are on
    session: int = 0  # the number of the play session in progress, or of the last one
    in_session: bool = False
    clocks: dict[str, Clock] = Field({}, max_length=MAX_CLOCKS)  # by id
    loot: dict[str, Lot] = Field({}, max_length=MAX_LOTS)  # by id: what anyone may take
    stash: dict[str, Lot] = Field({}, max_length=MAX_LOTS)
    finders: list[str] = []  # the characters who have had a share of the latest loot
    found: list[str] = []  # what has been handed out of scenes' things to be found: "scene/row"
    # By piece: an icon's name or an upload's address, for each foe that the GM has given one.
    faces: dict[str, Annotated[str, Field(pattern=r"^(face/)?[a-z0-9-]{1,40}$")]] = {}
    people: dict[str, str] = {}  # by piece: the page of each foe that came from the Book
    elsewhere: dict[str, str] = {}  # by character: the map of each who is not on the shown one
    adventure: Progress | None = None
    world: str = HOME  # the key of the one that the party is in
    worlds_seen: list[str] = []  # empty until it first crosses over

    @classmethod
    def unmarked_version(cls) -> int:
        return 1  # release 0.2.0 stored Torchbearer's state without one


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

"""A game's share in preparing and playing the Book's scenes."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, Literal, TypeVar

from rules.games.base import Progress, Versioned
from rules.games.catalog import Entry
from rules.games.forecast import Matchup
from rules.games.menus import Options
from rules.games.prepared import AdventureFields, Numbers, PersonFields, Role, SceneFields, Way
from rules.games.scene import CatalogT, Scene, SheetT, StateT, Turn

FieldsT = TypeVar("FieldsT", bound=SceneFields)
WayT = TypeVar("WayT", bound=Way)
NumbersT = TypeVar("NumbersT", bound=Numbers)


@dataclass(frozen=True)
class Input:
    """One of a game's own fields, as the Book's editor draws it."""

    name: str
    label: str
    # "choices" is a few, drawn as ticks; "picks" is any number out of many; "lines" is a list of
    # rows that each have a `text`.
    kind: Literal["text", "number", "switch", "choice", "choices", "picks", "passage", "lines"]
    options: Options = ()
    least: int = 0
    most: int = 20  # or, of a text if it is more, its length
    hint: str = ""
    inline: bool = False  # of a way: it is on the way's own line, and not in its fold


@dataclass(frozen=True)
class Terms:
    """What a way rolls, in a few words."""

    words: str
    dice: str = ""  # BIRG's glyphs
    icon: str = "dices"


@dataclass(frozen=True)
class Arrival(Generic[NumbersT]):
    """One foe that comes on, or that is on the stage."""

    name: str
    numbers: NumbersT
    face: str = ""
    hidden: bool = False
    person: str = ""  # the key of their page
    notes: str = ""
    at: tuple[float, float] | None = None
    size: int = 1


@dataclass(frozen=True)
class Improvised:
    """What is on the stage now, in a scene's terms."""

    fields: Mapping[str, Any]  # the game's own, and `ways`
    foes: Mapping[str, Arrival[Any]] = field(default_factory=dict)  # by piece
    challenge: str = ""  # the id of the one that it has kept
    clocks: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # the game's own, by id


class Director(ABC, Generic[StateT, SheetT, CatalogT, FieldsT, WayT, NumbersT]):
    scene_type: type[FieldsT]
    person_type: type[PersonFields]
    way_type: type[WayT]
    way_noun = "a way"
    ways_title = "Ways through"
    foes_title = "Foes"
    challenge_label = "What they are after"
    bring_on = "Bring on the foes"
    cue_examples: tuple[str, ...] = ()  # as they are typed
    fights_on_a_map = False  # so a scene that has foes and no map keeps the one that is shown

    @property
    def shapes(self) -> dict[str, type[Versioned]]:
        """The fields of each kind of page."""
        return {"adventure": AdventureFields, "scene": self.scene_type, "person": self.person_type}

    # Preparing

    @abstractmethod
    def scene_inputs(self, catalog: CatalogT) -> tuple[Input, ...]: ...

    @abstractmethod
    def way_inputs(self, catalog: CatalogT) -> tuple[Input, ...]: ...

    @abstractmethod
    def person_inputs(self, catalog: CatalogT) -> tuple[Input, ...]: ...

    def clock_inputs(self) -> tuple[Input, ...]:
        return ()

    @abstractmethod
    def chips(self, fields: FieldsT, catalog: CatalogT) -> list[tuple[str, str]]:
        """What the game's own fields set up: an icon and a few words for each."""

    @abstractmethod
    def bestiary(self, catalog: CatalogT) -> Sequence[Entry]:
        """The entries that a person can start from."""

    @abstractmethod
    def numbers_of(self, entry: Any, catalog: CatalogT) -> NumbersT: ...

    @abstractmethod
    def facts(self, numbers: NumbersT, catalog: CatalogT) -> str:
        """A foe's numbers in one short line."""

    def fault(self, numbers: NumbersT) -> str:
        """What of them can't be read, in a sentence."""
        return ""

    @abstractmethod
    def fighter(self, arrival: Arrival[NumbersT], catalog: CatalogT) -> Any:
        """A foe as the game's own rules take it."""

    def sheet_of(self, role: Role, catalog: CatalogT) -> SheetT | None:
        """The character that a role's `choices` make, if the catalog still can."""
        return None

    # Ways

    @abstractmethod
    def terms(self, way: WayT, catalog: CatalogT) -> Terms: ...

    @abstractmethod
    def cue(self, words: str, catalog: CatalogT) -> WayT | None:
        """The roll that some words in the GM's notes stand for, such as a danger's name."""

    def cue_names(self, catalog: CatalogT) -> Sequence[str]:
        """The dangers that `cue` knows by name, to suggest as the GM types a link."""
        return ()

    @abstractmethod
    def chance(
        self, scene: Scene[StateT, SheetT, CatalogT], way: WayT, character: str
    ) -> Fraction | None:
        """Unhelped, as they are now. None if they can't make that roll."""

    @abstractmethod
    def ask(self, turn: Turn[StateT, SheetT, CatalogT], way: WayT, who: Sequence[str]) -> None:
        """The GM calls for it."""

    @abstractmethod
    def attempt(self, turn: Turn[StateT, SheetT, CatalogT], way: WayT, character: str) -> None:
        """A player begins it unasked."""

    @abstractmethod
    def may_try(self, scene: Scene[StateT, SheetT, CatalogT], character: str) -> bool:
        """Whether to offer a character the scene's ways now."""

    def steady(self, scene: Scene[StateT, SheetT, CatalogT]) -> Scene[StateT, SheetT, CatalogT]:
        """The scene, less the game's own record of rolls under way. It outlasts a roll.

        It has the same odds, pieces and statuses, and all that `BaseState` holds.
        """
        return scene

    # Forecasts. Each gives None if there is no fight, and may refuse one that it can't forecast.

    def prepared_fight(
        self,
        scene: Scene[StateT, SheetT, CatalogT],
        fields: FieldsT,
        arrivals: Sequence[Arrival[NumbersT]],
    ) -> Matchup | None:
        """That of one of the Book's scenes, against the party as it is now."""
        return None

    def fight_on_stage(self, scene: Scene[StateT, SheetT, CatalogT]) -> Matchup | None:
        return None

    # Playing

    def present(self, scene: Scene[StateT, SheetT, CatalogT]) -> list[str]:
        """The characters who take part."""
        return list(scene.party)

    def is_posed(self, scene: Scene[StateT, SheetT, CatalogT], progress: Progress) -> bool:
        """Whether the scene's `challenge` is open, and the game asks the GM how it ends."""
        return False

    def leads(self, scene: Scene[StateT, SheetT, CatalogT]) -> bool:
        """Whether the next scene is the bar's gold button."""
        return True

    @abstractmethod
    def is_busy(self, scene: Scene[StateT, SheetT, CatalogT]) -> bool:
        """Whether a fight has the next step."""

    @abstractmethod
    def clear(self, turn: Turn[StateT, SheetT, CatalogT], progress: Progress) -> None:
        """End any fight, and take away the last scene's foes."""

    def open(
        self, turn: Turn[StateT, SheetT, CatalogT], title: str, fields: FieldsT, progress: Progress
    ) -> None:
        """Set up the game's own fields, before any foe or clock."""
        if fields.challenge:
            turn.say(fields.challenge)

    @abstractmethod
    def bring(
        self,
        turn: Turn[StateT, SheetT, CatalogT],
        arrivals: Sequence[Arrival[NumbersT]],
        fields: FieldsT,
    ) -> list[str]:
        """Add foes, and give their pieces' ids. Their tokens are placed afterwards."""

    def engage(
        self,
        turn: Turn[StateT, SheetT, CatalogT],
        fields: FieldsT,
        foes: Sequence[str],
        clocks: Mapping[str, str],
    ) -> None:
        """Start the fight, once all are in their places. `clocks` has ids, by those of rows."""

    def join(self, turn: Turn[StateT, SheetT, CatalogT], foes: Sequence[str]) -> None:
        """Let foes who have come in mid-scene into a fight that is under way."""

    @abstractmethod
    def refit(
        self, turn: Turn[StateT, SheetT, CatalogT], piece: str, arrival: Arrival[NumbersT]
    ) -> None:
        """Give a foe that is on the stage other numbers. It keeps its name and its wounds."""

    def panels(
        self, scene: Scene[StateT, SheetT, CatalogT], fields: FieldsT | None
    ) -> dict[str, Hashable]:
        """More of the GM's panels, as in `Game.panels`, that need the scene being played."""
        return {}

    @abstractmethod
    def improvised(self, scene: Scene[StateT, SheetT, CatalogT]) -> Improvised: ...


AnyDirector = Director[Any, Any, Any, Any, Any, Any]


def options(words: Sequence[str]) -> Options:
    return tuple((word, word) for word in words)


_APART = 1000  # more ids than a command makes


@contextmanager
def apart(turn: Turn[Any, Any, Any], secret: bool, place: int) -> Iterator[None]:
    """Count the ids of something secret by themselves, since a gap in the others would show it.

    `place` tells it from the command's other secrets.
    """
    if not secret:
        yield
        return
    made, turn.ids_made = turn.ids_made, _APART + 10 * place
    yield
    turn.ids_made = made

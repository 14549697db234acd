"""What a Torchbearer table remembers between commands."""

from typing import Literal

from rules.games.base import BaseState, Stored, find
from rules.games.scene import Scene, Turn
from rules.games.torchbearer.catalog import Catalog, ConflictType
from rules.games.torchbearer.sheet import Sheet
from rules.games.torchbearer.terms import Action, Lighting, Phase

Purpose = Literal["test", "recovery", "lifestyle", "tiebreak", "disposition", "action"]
TraitUse = Literal["for", "against", "opponent"]
Reroll = Literal["sixes", "one", "all"]
SideName = Literal["party", "foes"]
Compromise = Literal["no", "minor", "half", "major"]

_CHRONICLE_LINES = 100


class Foe(Stored):
    """Dice that the GM rolls."""

    name: str
    dice: int
    plus: int = 0
    why: list[str] = []
    faces: list[int] | None = None


class Extra(Stored):
    """Whatever else bears on a test: a weapon, a spell, a maneuver."""

    label: str
    dice: int = 0
    successes: int = 0


class Rolled(Stored):
    faces: list[int]
    ob: int
    minus: int
    plus: int
    rerolls: list[Reroll] = []
    sixes_rerolled: int = 0
    accepted: bool = False
    # A pass takes effect at once, but may stay on offer for a greater margin.
    settled: bool = False


class Test(Stored):
    id: str
    order: int = 0
    character: str
    rating: str  # an ability, or a skill's key
    choices: list[str] = []  # the ratings that a conflict allows
    purpose: Purpose = "test"
    reason: str = ""
    by_gm: bool = True
    free: bool = False  # an instinct, or the GM's gift
    condition: str = ""  # that it would recover from
    tied: str = ""  # the test whose tie it breaks
    # It is against an obstacle, unless it has a foe or a rival.
    ob: int = 0
    foe: Foe | None = None
    rival: str = ""  # another character's test

    helpers: dict[str, str] = {}  # the wise that each aids with; empty for plain help
    trait: str = ""
    trait_use: TraitUse = "for"
    persona: int = 0
    tap: bool = False
    as_nature: bool = False
    within_nature: bool = False
    supplies: bool = False
    no_gear: bool = False
    extras: list[Extra] = []
    removed: list[str] = []  # keys of sources
    rolled: Rolled | None = None

    @property
    def versus(self) -> bool:
        return bool(self.foe or self.rival)

    @property
    def in_conflict(self) -> bool:
        return self.purpose in ("disposition", "action")

    @property
    def costs(self) -> bool:
        """A turn, a check or lifestyle, as the phase has it."""
        return self.purpose in ("test", "recovery") and not self.free


class Failure(Stored):
    """It waits for the GM's twist or condition."""

    id: str
    character: str
    what: str


class Flame(Stored):
    id: str
    name: str
    bearer: str
    turns: int
    lit: int
    dim: int


class Expense(Stored):
    id: str
    label: str
    cost: int


class Stay(Stored):
    """One character's camp or town phase."""

    tried: list[str] = []  # conditions
    expenses: list[Expense] = []
    paid: bool | None = None

    @property
    def lifestyle(self) -> int:
        return sum(expense.cost for expense in self.expenses)


class Fighter(Stored):
    id: str  # a character's, on the party's side
    name: str
    hit_points: int = 0
    share: int = 0  # of the starting disposition
    disarmed: bool = False


class Pick(Stored):
    action: Action
    who: str


class Side(Stored):
    name: str
    fighters: list[Fighter]  # the captain first
    start: int | None = None  # its disposition, once that is rolled
    # SECRET: the picks not yet revealed. Only views/conflict.py may show them, to their own side.
    script: list[Pick] = []
    impeded: bool = False
    positioned: bool = False
    to_spend: int = 0  # a maneuver's margin

    @property
    def disposition(self) -> int:
        return sum(fighter.hit_points for fighter in self.fighters)

    @property
    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.hit_points or self.start is None]

    def fighter(self, id: str) -> Fighter | None:
        return find(self.fighters, id)


class Exchange(Stored):
    """A pair of revealed actions."""

    party: Pick
    foes: Pick
    foe: Foe | None = None  # the foes' roll, where it is independent
    margin: int | None = None  # the party's, once it is known
    done: bool = False


class Conflict(Stored):
    id: str
    kind: ConflictType
    stakes: str = ""
    party: Side
    foes: Side
    dice: int  # that each foe rolls
    might: int
    round: int = 1
    exchanges: list[Exchange] = []  # of this round
    marked: list[str] = []  # "character/rating"

    @property
    def moment(self) -> str:
        """What a command quotes, so that a late or second tap is refused."""
        return f"{self.id}.{self.round}.{len(self.exchanges)}"

    @property
    def decided(self) -> bool:
        sides = (self.party, self.foes)
        return self.party.start is not None and not all(side.disposition for side in sides)

    def side(self, name: SideName) -> Side:
        return self.party if name == "party" else self.foes

    def other(self, name: SideName) -> Side:
        return self.foes if name == "party" else self.party


class State(BaseState):
    phase: Phase = "adventure"
    in_prologue: bool = False  # it comes before whichever phase the last session ended in
    turn: int = 0
    tests: dict[str, Test] = {}
    failures: list[Failure] = []
    dying: list[str] = []

    ambient: Lighting = "light"
    flames: list[Flame] = []
    nearest: list[str] = []  # who has first claim on the light, after its bearers
    placed: dict[str, Lighting] = {}  # by the GM

    stays: dict[str, Stay] = {}
    last_in_camp: str = ""  # who tested last
    billed: bool = False

    conflict: Conflict | None = None
    awarded: bool = False
    chronicle: list[str] = []  # for the session's recap

    @property
    def now(self) -> Phase:
        return "prologue" if self.in_prologue else self.phase

    @property
    def tests_in_order(self) -> list[Test]:
        return sorted(self.tests.values(), key=lambda test: (test.order, test.id))


TorchScene = Scene[State, Sheet, Catalog]
TorchTurn = Turn[State, Sheet, Catalog]


def proclaim(turn: TorchTurn, text: str) -> None:
    """Say something that also belongs in the recap."""
    turn.say(text)
    turn.state.chronicle = [*turn.state.chronicle, text][-_CHRONICLE_LINES:]

"""A BIRG table, as stored."""

from typing import Literal

from rules.dice.judging import Move
from rules.dice.pool import Dice
from rules.dice.shown import Shown
from rules.games import naming
from rules.games.base import BaseState, Stored
from rules.games.birg import catalog
from rules.games.birg.outfit import Outfit
from rules.games.birg.sequence import Sequence
from rules.games.birg.sheet import Sheet
from rules.games.birg.terms import Ability, BodyPart, Measure
from rules.games.birg.travel import Journey
from rules.games.scene import Scene, Turn

RollKind = Literal["move", "mettle", "save"]
# The four ways to seize the moment.
Way = Literal["preparation", "resource", "stakes", "scene"]

# The limits of the state's lists. Commands keep to them; loading doesn't, so that any table opens.
# A list that names each character or foe at most once is as long as the party and the foes.
MAX_WAITING = 8  # rolls, for one character
MAX_ADDED = 30  # dice that people put in one pool
MAX_UNPRICED = 10  # earlier moves of one character; past that, the oldest stands as it is
MAX_HARMS = 50  # failed saving throws of one character
MAX_CHALLENGES = 12
MAX_AWARDS = 100  # past that, the oldest is dropped
MAX_CHRONICLE = 2000  # lines; past that, the oldest is left to the log
MAX_MARKED = 500  # in a list that remembers those who have left the table; the oldest is dropped


class Added(Stored):
    """Dice that a person put in a pool."""

    id: str
    label: str
    dice: Dice


class Blow(Stored):
    """What a saving throw is against."""

    danger: catalog.Danger
    might: int | None = None  # of whoever strikes
    part: BodyPart = "torso"
    set_against: bool = False  # the character runs onto the point
    cold: bool = False  # the one kind of burning that warm clothes protect against


class Attack(Stored):
    """Whom a move is meant to harm, and with what."""

    foe: str
    weapon: str = ""  # an item's id; none for bare hands


class Strike(Stored):
    """A foe's attack in the making, until the GM asks for the saving throw."""

    foe: str
    target: str = ""  # a character
    attack: str = ""  # a danger's name
    round_id: str = ""  # it lapses with the round that it was begun in


class Seizing(Stored):
    """How a roll seizes the moment."""

    way: Way
    preparation: str = ""


class Rolled(Stored):
    """One of two opposed moves, once it is rolled."""

    who: str
    shown: Shown
    move: str = ""  # the id of its call, and of its bargain
    character: str = ""
    given_up: int = 0

    @property
    def hits(self) -> int:
        """Its hits, after any bargain."""
        return Move(self.shown.dice).hits - self.given_up


class Opposed(Stored):
    """Two opposed moves that have been rolled, for as long as either has a bargain."""

    sides: tuple[Rolled, Rolled]
    reason: str
    phase: str
    logged: bool = False  # the log shows them as they stand


class Call(Stored):
    """A roll about to be made: one that the GM called for, or one begun from the sheet."""

    id: str
    order: int = 0
    character: str
    kind: RollKind
    measure: Measure
    ability: Ability
    need: int = 2
    reason: str = ""
    by_gm: bool = False  # the GM called for it
    gm_began: bool = False  # from the sheet, acting for the player
    secret: bool = False
    added: list[Added] = []
    toggled: list[str] = []  # the sources that were removed and the offers that were taken
    rival: str = ""  # the call that it is opposed to
    rival_rolled: Rolled | None = None
    blow: Blow | None = None
    attack: Attack | None = None
    seizing: Seizing | None = None
    repeats: int = 0  # more of the same follow it, as in long cold
    luck: str = ""  # the descriptor tried with beginner's luck
    luck_key: str = ""  # its key
    stretches: str = ""  # the journey whose supplies a cook stretches
    overruled: bool = False  # the GM allows it, though the book would not, or not yet
    clock: str | None = None  # the one that its hits fill: "" for none, None for the usual one
    gm_clock: str = ""  # one of the GM's own that they fill too, which the player must not learn of


class Bargain(Stored, frozen=True):
    """A move with threats, until the player and the GM settle what comes of it."""

    id: str
    character: str
    reason: str
    hits: int
    threats: int
    need: int
    secret: bool = False
    given_up: int = 0
    accepted: bool = False  # the player is done, and the GM has yet to say what it costs
    offer: str = ""
    luck: str = ""
    luck_key: str = ""
    stretches: str = ""
    phase: str = ""  # the one that the move was made in
    opposed: bool = False  # so `need` means nothing
    filled: dict[str, int] = {}  # how many of its hits are on each clock that it fills

    def __hash__(self) -> int:
        # Its view is cached before and after it is accepted, and comparing two is slow.
        return hash((self.id, self.accepted))


class Harm(Stored):
    """A failed saving throw, until it becomes an injury or being down."""

    id: str
    character: str
    cause: str
    lingers: Literal["", "fire", "acid"] = ""
    offered: bool = False  # the GM lets the player choose


class Foe(Stored):
    """A foe or a mayhem in the scene."""

    id: str
    entry: catalog.Foe
    hidden: bool = False
    letter: str = ""  # the GM's name for a hidden copy, until it is first seen
    spared: bool = False  # its clock is full, and the GM lets it fight on


class Challenge(Stored):
    """Something that the GM has posed, until they say how it came out."""

    id: str
    text: str
    who: list[str]


class Phase(Stored):
    """The phase under way, and what has been done in it."""

    kind: Literal["challenge", "players"] = "challenge"
    id: str = "first"
    # Who made a successful move, by the move's id: one each, and any that may be bargained away.
    successes: dict[str, str] = {}
    sequence_ended: bool = False
    declined: bool = False  # the GM has turned down the offer to end it
    rewarded: list[str] = []  # who has taken their one reward


class Award(Stored):
    """Experience that is proposed, until the GM answers."""

    id: str
    who: list[str]
    xp: int
    words: str
    feat: str = ""  # the item of the checklist that a player claims
    phase: str = ""  # the id of the phase in which it was claimed
    later: bool = False  # not until the next players' phase


class Lesson(Stored):
    """A descriptor that a player has asked for, until the GM answers."""

    id: str
    descriptor: str
    key: str = ""  # the descriptor's
    mid_challenge: bool = False


class State(BaseState):
    shared_lists = ("unpriced",)

    calls: dict[str, Call] = {}
    bargains: dict[str, Bargain] = {}  # by character, over their last move
    unpriced: list[Bargain] = []  # over earlier moves, whose threats the GM had yet to price
    opposed: list[Opposed] = []  # no more than there are bargains
    harms: dict[str, Harm] = {}
    foes: list[Foe] = []
    down: list[str] = []  # characters and foes
    away: list[str] = []  # characters whose players are absent
    sequence: Sequence | None = None
    strike: Strike | None = None
    phase: Phase = Phase()
    challenges: list[Challenge] = []
    tempo_lost: bool = False
    chronicle: list[str] = []  # the lines of this session's recap
    awards: list[Award] = []
    lessons: dict[str, Lesson] = {}  # by character
    stymied: list[str] = []  # who has been, this session
    revealed: list[str] = []  # who has revealed a hidden talent, this session
    baggage: Outfit = Outfit()  # the party's mounts and vehicles, and what they bear
    journey: Journey | None = None
    settled: list[str] = []  # who has put away the card about this world: characters, and "gm"
    unmet_before: list[str] = []  # the needs that the last world failed to meet

    def foe(self, id: str) -> Foe | None:
        return next((foe for foe in self.foes if foe.id == id), None)

    def all_bargains(self) -> list[Bargain]:
        """Every open bargain. Each character's come oldest first."""
        return [*self.unpriced, *self.bargains.values()]

    def bargain(self, move: str) -> Bargain | None:
        return next((bargain for bargain in self.all_bargains() if bargain.id == move), None)


BirgScene = Scene[State, Sheet, catalog.Catalog]
BirgTurn = Turn[State, Sheet, catalog.Catalog]


def name_of(scene: BirgScene, id: str | None) -> str:
    """A character's or a foe's name, as everyone may know it."""
    if id in scene.party:
        return scene.party[id].name
    foe = scene.state.foe(id or "")
    return foe.entry.name if foe and not foe.hidden else "Someone"


def name_for_gm(state: State, foe: Foe) -> str:
    """A hidden foe's letter shows only when there is another to tell it from."""
    if foe.letter and any(f.entry.name == foe.entry.name for f in state.foes if f is not foe):
        return naming.lettered(foe.entry.name, foe.letter)
    return foe.entry.name


def chronicle(turn: BirgTurn, line: str) -> None:
    """Keep a public line for the session's recap."""
    if turn.state.in_session:
        turn.state.chronicle = [*turn.state.chronicle, line][-MAX_CHRONICLE:]


def announce(turn: BirgTurn, line: str) -> None:
    """Say a line to everyone now, and again in the recap."""
    turn.say(line)
    chronicle(turn, line)

"""Action sequences (1.4): who acts, who may react, and what becomes of the tick tokens."""

from typing import Literal

from rules.dice.pool import Dice, Pool
from rules.games.base import Stored

Kind = Literal["chase", "duel", "fray", "mayhem"]
MAX_DEEDS = 100  # in one round


class Fighter(Stored):
    """A character or a foe, as one who takes part in a sequence."""

    id: str  # of a character or a foe
    role: Literal["character", "foe", "mayhem"]
    tokens: int = 0
    openings: Dice = Pool()
    fleeing: bool = False
    toss_up: int | None = None  # this round's result, before tokens
    faces: str = ""  # of real dice, handed in for the next toss-up
    weapon: str | None = None  # the last that was used: a character's item, or a foe's attack

    @property
    def positive(self) -> bool:
        return self.toss_up is not None and self.toss_up > 0

    @property
    def total(self) -> int:
        return (self.toss_up or 0) + (self.tokens if self.positive else 0)


class Deed(Stored):
    """The round's action, or a reaction to `to`."""

    by: str
    to: str | None = None
    openings: Dice = Pool()  # those of `to`, picked up on reacting
    succeeds: bool | None = None  # a reaction's, as the GM calls it
    rolled: bool = False
    struck: bool = False  # a foe's: it has called for its saving throw, or does something else
    roll: str = ""  # the id of its move, or of the saving throw against it
    went_well: bool | None = None  # by that roll. The GM's call may differ


class Sequence(Stored):
    """A chase, a duel, a fray or mayhem, and its round in progress."""

    kind: Kind
    name: str = ""
    round: int = 0
    round_id: str  # what a tap answers, so that a late one is refused
    fighters: list[Fighter] = []
    deeds: list[Deed] = []  # the action, then the reactions as declared
    passed: list[str] = []
    closed: bool = False  # to further reactions
    escaped: list[str] = []  # the characters who left it on their feet
    fallen: list[str] = []  # who went down in it, and still is
    clock: str = ""  # the one that its fighters' moves fill, unless they are attacks

    @property
    def has_tokens(self) -> bool:
        return self.kind in ("fray", "mayhem")

    def fighter(self, id: str | None) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.id == id), None)

    def deed(self, by: str) -> Deed | None:
        return next((deed for deed in self.deeds if deed.by == by), None)


def contenders(sequence: Sequence) -> list[Fighter]:
    """Who can win a toss-up."""
    return [f for f in sequence.fighters if f.fleeing or sequence.kind != "chase"]


def leaders(sequence: Sequence) -> list[Fighter]:
    """Who won the toss-up: nobody if none is positive, and several if only a die can part them."""

    def rank(fighter: Fighter) -> tuple[int, int, bool]:
        return (fighter.total, fighter.tokens, fighter.role == "character")

    positive = [fighter for fighter in contenders(sequence) if fighter.positive]
    best = max(map(rank, positive), default=None)
    return [fighter for fighter in positive if rank(fighter) == best]


def target(sequence: Sequence) -> Fighter | None:
    """Whom the next reaction would be to. Only tokens make chains."""
    if not sequence.deeds:
        return None
    if not sequence.has_tokens:
        return sequence.fighter(sequence.deeds[0].by)
    # A reactor who has gone down can't be reacted to, so the chain ends before them.
    return next(filter(None, (sequence.fighter(d.by) for d in reversed(sequence.deeds))), None)


def may_react(sequence: Sequence, fighter: Fighter) -> bool:
    to = target(sequence)
    if to is None or sequence.closed or sequence.deed(fighter.id):
        return False
    if not fighter.positive or fighter.role == "mayhem":
        return False
    if sequence.has_tokens:
        return fighter.tokens > to.tokens
    return sequence.kind == "duel" or not fighter.fleeing


def is_awaited(sequence: Sequence, fighter: Fighter) -> bool:
    """Whether they may react, and have not yet said whether they will."""
    return may_react(sequence, fighter) and fighter.id not in sequence.passed


def awaited(sequence: Sequence) -> list[Fighter]:
    return [fighter for fighter in sequence.fighters if is_awaited(sequence, fighter)]


def cancelled(sequence: Sequence) -> set[str]:
    """Whose deeds are stopped. The last reaction is resolved first."""
    stopped: set[str] = set()
    for deed in reversed(sequence.deeds):
        if deed.to and deed.succeeds and deed.by not in stopped:
            stopped.add(deed.to)
    return stopped


def reactions(sequence: Sequence) -> list[Deed]:
    """The reactions that count: not those of someone who is stopped, down or gone."""
    stopped = cancelled(sequence)
    return [d for d in sequence.deeds if d.to and d.by not in stopped and sequence.fighter(d.by)]


def unjudged(sequence: Sequence) -> list[Deed]:
    """The reactions that still need the GM's call."""
    return [deed for deed in reactions(sequence) if deed.succeeds is None]


def resolved_before(sequence: Sequence, deed: Deed) -> list[Deed]:
    """The unjudged reactions that `deed` waits for, which are those declared after it."""
    later = sequence.deeds[sequence.deeds.index(deed) + 1 :]
    return [reaction for reaction in unjudged(sequence) if reaction in later]


def due(sequence: Sequence) -> Deed | None:
    """The deed to resolve next: the last reaction that needs a call, or else the action."""
    if waiting := unjudged(sequence):
        return waiting[-1]
    action = sequence.deeds[0] if sequence.deeds else None
    if action and sequence.fighter(action.by) and action.by not in cancelled(sequence):
        return action
    return None


def note_result(sequence: Sequence | None, roll: str, went_well: bool) -> None:
    for deed in sequence.deeds if sequence else ():
        if deed.roll == roll:
            deed.went_well = went_well


def openings_left(sequence: Sequence, deed: Deed) -> int:
    """How many □ a reacting foe may add. Foes who react to the same fighter share the openings."""
    opened = sequence.fighter(deed.to)
    if opened is None:
        return 0
    others = (d for d in reactions(sequence) if d.to == deed.to and d.by != deed.by)
    return max(0, len(opened.openings) - sum(len(other.openings) for other in others))


def resolve(sequence: Sequence) -> None:
    """End the round: those who did something discard their tokens; other positives take one."""
    reacted_to = {deed.to for deed in sequence.deeds}
    for fighter in sequence.fighters:
        if deed := sequence.deed(fighter.id):
            fighter.tokens = 0
            if not deed.rolled and (deed.to is None or fighter.id in reacted_to):
                fighter.openings = Pool()
        elif fighter.positive and sequence.has_tokens:
            fighter.tokens += 1
    clear_round(sequence)


def clear_round(sequence: Sequence) -> None:
    for fighter in sequence.fighters:
        fighter.toss_up = None
    sequence.deeds, sequence.passed, sequence.closed = [], [], False

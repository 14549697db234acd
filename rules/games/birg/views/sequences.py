"""An action sequence: its full table, and what it asks of a player."""

from dataclasses import dataclass

from rules.dice.pool import Pool
from rules.dice.shown import Die, Phrase
from rules.games import clocks
from rules.games.birg import attacks
from rules.games.birg import sequence as rules
from rules.games.birg.play.rounds import toss_up_pool
from rules.games.birg.play.sequences import able, title
from rules.games.birg.ratings import first_ability
from rules.games.birg.sequence import Fighter, Sequence
from rules.games.birg.state import BirgScene, name_of
from rules.games.birg.turns import FEW
from rules.games.birg.views.pieces import avatar_of
from rules.games.menus import Option
from rules.games.scene import REAL_DICE, Avatar
from rules.words import count, listed


@dataclass(frozen=True)
class FighterView:
    """A fighter's row."""

    id: str
    avatar: Avatar
    toss_up: int | None
    total: int
    tokens: range
    openings: Pool
    opening_dice: tuple[Die, ...]
    side: str  # in a chase
    has_tokens: bool
    now: Phrase
    acts: bool
    awaited: bool


@dataclass(frozen=True)
class DeedView:
    by: str
    name: str
    to: str  # a name; empty for the action
    succeeds: bool | None
    cancelled: bool


@dataclass(frozen=True)
class SequenceView:
    kind: str
    title: str
    round: int
    round_id: str
    has_tokens: bool
    fighters: tuple[FighterView, ...]
    deeds: tuple[DeedView, ...]
    target: str
    awaited: str


def brief(scene: BirgScene, id: str | None) -> str:
    """A name short enough to leave room for the rest of a sentence."""
    name = name_of(scene, id)
    return name if len(name) <= 30 else f"{name[:24].rstrip()}…"


def _now(scene: BirgScene, sequence: Sequence, fighter: Fighter, awaited: bool) -> Phrase:
    if deed := sequence.deed(fighter.id):
        doing = f"reacts to {brief(scene, deed.to)}" if deed.to else "acts"
        if fighter.id in rules.cancelled(sequence):
            return Phrase(f"{doing}, but is stopped", "bad")
        return Phrase(doing, "good" if deed.to else "accent")
    if awaited and (target := rules.target(sequence)):
        return Phrase(f"may react to {brief(scene, target.id)}", "good")
    if fighter.toss_up is None:
        return Phrase("waits for the toss-up")
    if not fighter.positive:
        return Phrase("sits this one out")
    return Phrase("takes a token next" if sequence.has_tokens else "does not act")


def sequence_view(scene: BirgScene) -> SequenceView | None:
    """The sequence as everyone sees it. A hidden foe is never in a sequence."""
    sequence = scene.state.sequence
    if sequence is None:
        return None
    awaited = [fighter.id for fighter in rules.awaited(sequence)]
    stopped, target = rules.cancelled(sequence), rules.target(sequence)
    fighters = (
        FighterView(
            id=f.id,
            avatar=avatar_of(scene, f.id),
            toss_up=f.toss_up,
            total=f.total,
            tokens=range(f.tokens),
            openings=f.openings,
            opening_dice=tuple(Die(die.sides, 1) for die in f.openings.dice),
            side=("fleeing" if f.fleeing else "pursuing") if sequence.kind == "chase" else "",
            has_tokens=sequence.has_tokens,
            now=_now(scene, sequence, f, f.id in awaited),
            acts=bool(sequence.deeds) and sequence.deeds[0].by == f.id,
            awaited=f.id in awaited,
        )
        for f in sequence.fighters
    )
    deeds = (
        DeedView(
            d.by,
            name_of(scene, d.by),
            brief(scene, d.to) if d.to else "",
            d.succeeds,
            d.by in stopped,
        )
        for d in sequence.deeds
    )
    return SequenceView(
        kind=sequence.kind,
        title=title(sequence),
        round=sequence.round,
        round_id=sequence.round_id,
        has_tokens=sequence.has_tokens,
        fighters=tuple(fighters),
        deeds=tuple(deeds),
        target=target.id if target else "",
        awaited=listed(name_of(scene, id) for id in awaited),
    )


@dataclass(frozen=True)
class RealToss:
    """Where the faces of a fighter's real dice are handed in, for the next toss-up."""

    id: str
    name: str
    round_id: str
    pool: Pool
    faces: str


def real_toss(scene: BirgScene, id: str) -> RealToss | None:
    sequence = scene.state.sequence
    fighter = sequence and sequence.fighter(id)
    if not sequence or not fighter or not scene.switched_on(REAL_DICE):
        return None
    pool = toss_up_pool(scene, id)
    return RealToss(id, name_of(scene, id), sequence.round_id, pool, fighter.faces)


@dataclass(frozen=True)
class Conducting:
    """The sequence with the GM's controls."""

    sequence: SequenceView
    outsiders: tuple[Option, ...]
    asked: tuple[FighterView, ...]  # those who may react
    real_tosses: tuple[RealToss, ...]
    clocks: tuple[Option, ...]
    clock: str  # the one that moves fill

    @property
    def handed_in(self) -> int:
        return sum(1 for toss in self.real_tosses if toss.faces)


def conducting(scene: BirgScene, view: SequenceView | None) -> Conducting | None:
    sequence = scene.state.sequence
    if not sequence or not view:
        return None
    outsiders = ((id, name_of(scene, id)) for id in able(scene) if not sequence.fighter(id))
    asked = tuple(fighter for fighter in view.fighters if fighter.awaited)
    tosses = tuple(toss for f in sequence.fighters if (toss := real_toss(scene, f.id)))
    named = tuple((c.id, c.name) for c in clocks.in_order(scene.state) if not c.piece)
    return Conducting(view, tuple(outsiders), asked, tosses, named, sequence.clock)


@dataclass(frozen=True)
class Cue:
    """What the sequence asks of one player now, or why it asks nothing."""

    ask: str  # "react", "act", "wait" or "join"
    character: str
    round_id: str
    eyebrow: str
    headline: str
    detail: str = ""
    to: str = ""
    ability: str = ""  # for the move that it offers to start


def cue(scene: BirgScene, character: str) -> Cue | None:
    sequence = scene.state.sequence
    if character in scene.state.down:
        return Cue("wait", character, "", "No moves for now", "You are down")
    if sequence is None:
        return None
    me, deed, to = sequence.fighter(character), sequence.deed(character), rules.target(sequence)
    ids = character, sequence.round_id
    if me is None:
        full = sequence.kind == "duel" and len(sequence.fighters) >= 2
        return None if full else Cue("join", *ids, title(sequence), "You are not in it")
    if to and rules.is_awaited(sequence, me):
        name, theirs = brief(scene, to.id), sequence.deed(to.id)
        against = theirs and theirs.to
        doing = f"{name} moves to stop {brief(scene, against)}" if against else f"{name} acts"
        detail = ""
        if sequence.has_tokens:
            detail = f"You hold {count(me.tokens, 'token')} to {name}’s {to.tokens}."
            detail += " Reacting spends yours; passing earns one more."
        return Cue("react", *ids, "You may react", doing, detail, to.id)
    if deed is None or deed.rolled:
        return None
    eyebrow = f"You react to {brief(scene, deed.to)}" if deed.to else "You act"
    if character in rules.cancelled(sequence):
        return Cue("wait", *ids, eyebrow, "You are stopped")
    later = rules.resolved_before(sequence, deed)
    detail = f"{brief(scene, later[-1].by)}’s reaction is resolved first." if later else ""
    if names := [brief(scene, fighter.id) for fighter in rules.awaited(sequence)]:
        detail = f"{listed(names) if len(names) <= FEW else len(names)} may still react."
    ability = first_ability(scene.member(character).sheet, sequence.kind in ("duel", "fray"))
    may_attack = sequence.kind != "chase" and attacks.standing_foes(scene)
    headline = "Tap a foe, or make a move" if may_attack else "Say what you do"
    return Cue("act", *ids, eyebrow, headline, detail, ability=ability)

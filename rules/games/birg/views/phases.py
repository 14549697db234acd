"""The phase, its challenges, and how each character is faring."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.dice.shown import Phrase
from rules.games.birg import attacks, damage
from rules.games.birg.play import phases
from rules.games.birg.pools import LINGERING
from rules.games.birg.sheet import Sheet
from rules.games.birg.state import BirgScene, name_of
from rules.games.birg.terms import DAMAGE_TYPES
from rules.games.birg.views import experience
from rules.games.scene import Member, Viewer
from rules.memo import EACH_SEAT, memoized
from rules.words import count, listed


def flags(scene: BirgScene, viewer: Viewer) -> tuple[Phrase, ...]:
    if not scene.party:
        return ()
    state = scene.state
    shown = [Phrase(phases.PHASE_NAMES[state.phase.kind], "accent")]
    if state.tempo_lost:
        shown.append(Phrase("Tempo lost", "bad"))
    # For the GM alone: it counts secret moves too.
    if viewer.is_gm and state.phase.kind == "challenge" and (done := len(phases.finished(scene))):
        of = len(phases.present(scene))
        shown.append(Phrase(f"{done} of {of} succeeded or down"))
    return tuple(shown)


Challenges = tuple[tuple[str, str, str], ...]  # id, text, who faces it


def _challenges(scene: BirgScene) -> Challenges:
    return tuple((c.id, c.text, phases.facing(scene, c.who)) for c in scene.state.challenges)


@dataclass(frozen=True)
class Offers:
    """What waits for the GM's word. The bar shows the first, and folds the rest away."""

    may_end: str
    next_session: int  # 0 unless starting it is the next step
    awards: tuple[tuple[str, str, int, str], ...]  # id, who, xp, what for
    requests: tuple[experience.Request, ...]
    challenges: Challenges
    led: bool  # by an adventure, whose own next step comes before these offers
    resting: bool
    fighters: tuple[str, ...]  # who would take part in a sequence, if foes stand ready for one

    @property
    def awards_wait(self) -> bool:
        return self.led and not self.resting

    @property
    def award_ids(self) -> list[str]:
        return [award[0] for award in self.awards]


def is_led(scene: BirgScene) -> bool:
    """Whether an adventure has its own next step in the GM's bar."""
    return scene.state.adventure is not None and not scene.state.adventure.put_away


def offers(scene: BirgScene) -> Offers | None:
    state, may_end = scene.state, phases.may_end(scene)
    if not scene.party:
        return None
    why = "More than half of the players have succeeded or are down."
    why = "The action sequence is over." if state.phase.sequence_ended else why
    led = is_led(scene)
    foes = [foe.id for foe in attacks.standing_foes(scene) if not foe.entry.mayhem]
    party = [id for id in phases.present(scene) if id not in state.down]
    # Awards can wait for the action to end.
    awards = (award for award in state.awards if not award.later and not state.sequence)
    return Offers(
        may_end=why if may_end else "",
        next_session=0 if state.in_session or state.sequence or led else state.session + 1,
        awards=tuple(
            (a.id, listed(name_of(scene, id) for id in a.who), a.xp, a.words) for a in awards
        ),
        requests=experience.requests(scene),
        challenges=_challenges(scene),
        led=led,
        resting=state.phase.kind == "players",
        fighters=(*party, *foes) if party and foes and not state.sequence else (),
    )


@dataclass(frozen=True)
class PhaseView:
    kind: str
    tempo_lost: bool
    # For a player
    challenges: Challenges = ()
    character: str = ""
    reward: experience.RewardOffer | None = None
    points: int = 0
    # For the GM
    party: tuple[tuple[str, str, bool], ...] = ()  # id, name, present
    checklists: tuple[experience.Checklist, ...] = ()
    session: int = 0  # in progress
    next_session: int = 0  # during a sequence, when the offers leave it out


def phase_view(scene: BirgScene, viewer: Viewer) -> PhaseView | None:
    state = scene.state
    view = PhaseView(state.phase.kind, state.tempo_lost)
    if not viewer.is_gm:
        view = replace(view, challenges=scene.once("challenges", _challenges))
        if own := scene.party.get(viewer.character or ""):
            reward = experience.reward_offer(scene, own)
            return replace(view, character=own.id, reward=reward, points=own.sheet.career.points)
        return view
    if not scene.party:
        return None
    return replace(
        view,
        party=tuple((m.id, m.name, m.id not in state.away) for m in scene.party.values()),
        checklists=tuple(map(experience.checklist, scene.party.values())),
        session=state.session if state.in_session else 0,
        next_session=state.session + 1 if state.sequence and not state.in_session else 0,
    )


@memoized(EACH_SEAT)
def _armour(member: Member[Sheet]) -> tuple[Phrase, ...]:
    """What a character's armour does for the torso, where a blow usually lands."""
    armour = damage.covering(member.sheet.outfit.worn(), "torso")
    defences = {kind: damage.defence(armour, kind) for kind in DAMAGE_TYPES}
    said = []
    for word, strong in (("proof", True), ("protected", False)):
        if kinds := [kind for kind, (proof, gear) in defences.items() if gear and proof == strong]:
            said.append(f"{word}: {', '.join(kinds)}")
    if any(gear.ballistic for gear in armour):
        said.append("ballistic armour")
    return tuple(Phrase(text, "good") for text in said)


def _ills(scene: BirgScene, member: Member[Sheet]) -> Iterator[str]:
    sheet = member.sheet
    if member.id in scene.state.down:
        yield "down"
    if sheet.shock:
        yield "shock"
    if untreated := sum(not injury.treated for injury in sheet.injuries):
        yield "injured" if untreated == 1 else f"{untreated} injuries"
    yield from (LINGERING[kind].lower() for kind in sheet.lingering)
    yield from (want.name for want in sheet.wants.deprivations)


def _notes(scene: BirgScene, member: Member[Sheet]) -> Iterator[str]:
    state, sheet = scene.state, member.sheet
    fighter = state.sequence and state.sequence.fighter(member.id)
    if member.id in state.away:
        yield "away"
    if fighter and fighter.openings:
        yield count(len(fighter.openings), "opening")
    if sheet.preparations:
        yield count(len(sheet.preparations), "preparation")
    # With no gear at all, the table is not keeping track of clothes.
    if sheet.outfit.items and sheet.outfit.undressed:
        yield "not fully dressed"


def chips(scene: BirgScene, member: Member[Sheet]) -> tuple[Phrase, ...]:
    """How a character is faring, in the few words that go beside their name."""
    ills = (Phrase(text, "bad") for text in _ills(scene, member))
    return (*ills, *_armour(member), *map(Phrase, _notes(scene, member)))


@dataclass(frozen=True)
class Condition:
    """How a character is faring, as their sheet shows it."""

    character: str
    may_edit: bool
    for_gm: bool
    down: bool
    away: bool
    shock: bool
    well_fed: bool
    lingering: tuple[tuple[str, str, bool], ...]  # kind, label, whether it holds
    injuries: tuple[tuple[str, str, bool], ...]  # id, cause, treated
    preparations: tuple[tuple[str, str], ...]
    wants: tuple[tuple[str, str, int], ...]  # need, the name of its lack, stage
    needs_met: tuple[str, ...]


def condition_view(scene: BirgScene, member: Member[Sheet], viewer: Viewer) -> Condition | None:
    sheet, down = member.sheet, member.id in scene.state.down
    notable = down or sheet.shock or sheet.lingering or sheet.injuries or sheet.preparations
    if not (notable or sheet.wants.deprivations or sheet.wants.well_fed or viewer.is_gm):
        return None
    return Condition(
        character=member.id,
        may_edit=viewer.plays(member.id),
        for_gm=viewer.is_gm,
        down=down,
        away=member.id in scene.state.away,
        shock=sheet.shock,
        well_fed=sheet.wants.well_fed,
        lingering=tuple(
            (kind, label, kind in sheet.lingering) for kind, label in LINGERING.items()
        ),
        injuries=tuple((injury.id, injury.cause, injury.treated) for injury in sheet.injuries),
        preparations=tuple((made.id, made.text) for made in sheet.preparations),
        wants=tuple((want.need, want.name, want.stage) for want in sheet.wants.deprivations),
        needs_met=tuple(need for need in sheet.needs if not sheet.wants.stage(need)),
    )

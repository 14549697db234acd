"""Rolls waiting to be made, and moves and saving throws waiting to be settled."""

from dataclasses import dataclass, replace

from rules.dice.pool import Pool
from rules.dice.shown import Phrase
from rules.games import clocks
from rules.games.base import Clock
from rules.games.birg import attacks, pools, turns
from rules.games.birg.play import filling
from rules.games.birg.play.bargaining import outcome
from rules.games.birg.play.calls import KIND_NAMES
from rules.games.birg.play.opposing import rival_of
from rules.games.birg.play.rolling import reason_for
from rules.games.birg.ratings import ability_rating, ability_sources, measure_rating
from rules.games.birg.sheet import Sheet
from rules.games.birg.sources import total
from rules.games.birg.state import Bargain, BirgScene, Call, Harm, name_of
from rules.games.birg.terms import ABILITIES, MEASURES
from rules.games.birg.turns import FEW
from rules.games.birg.views.pieces import avatar_of, by_name
from rules.games.menus import Option
from rules.games.odds import Odds, percent
from rules.games.scene import REAL_DICE, Avatar, Member
from rules.memo import memoized
from rules.words import count


@dataclass(frozen=True)
class SourceView:
    key: str
    label: str
    dice: Pool
    counts: bool
    offered: bool


@dataclass(frozen=True)
class PoolView:
    """A roll's dice, where each comes from, and its odds."""

    who: str
    sources: tuple[SourceView, ...]
    pool: Pool
    odds: Odds | None
    reason: str
    repeats: int
    reshaped: bool  # it is not simply the sum of its sources

    @property
    def why(self) -> str:
        return " · ".join(source.label for source in self.sources if source.counts)


@dataclass(frozen=True)
class AttackView:
    foes: tuple[Option, ...]
    weapons: tuple[Option, ...]
    foe: str
    weapon: str
    warning: str
    target: Avatar | None

    @property
    def to_hand(self) -> tuple[Option, ...]:
        """The weapons that get a button of their own: the first few, and the one in use."""
        return tuple(w for n, w in enumerate(self.weapons) if n < FEW or w[0] == self.weapon)


@dataclass(frozen=True)
class ClockChoice:
    """The clocks that a move's hits could fill."""

    options: tuple[Option, ...]
    chosen: clocks.ClockView | None


@dataclass(frozen=True)
class CallView:
    """A waiting roll, with all that its player may change."""

    id: str
    kind: str
    kind_name: str
    by_gm: bool
    gm_began: bool
    secret: bool
    need: int
    rival: str
    measure: str
    ability: str
    measures: tuple[tuple[str, int], ...]
    likely: tuple[tuple[str, int], ...]  # the abilities that get a button of their own
    abilities: tuple[tuple[str, int], ...]
    pool: PoolView
    attack: AttackView | None
    ways: tuple[tuple[str, str, str], ...]  # to seize the moment: way, preparation, label
    planner: str  # the character, if they can seize it with a master plan
    waits: str  # why it can't be rolled now
    round_id: str
    real_dice: bool
    character: str
    avatar: Avatar
    clocks: ClockChoice | None
    for_gm: bool = False
    own_clocks: ClockChoice | None = None  # for the GM alone

    @property
    def is_next(self) -> bool:
        """Whether rolling it is this seat's next step. The GM only stands by for a player's."""
        return not self.ways and (self.gm_began or not self.for_gm)

    @property
    def as_players(self) -> "CallView":
        """For the part that looks the same to the GM, so that it is drawn once."""
        return replace(self, for_gm=False)

    @property
    def is_own(self) -> bool:
        return not self.by_gm

    @property
    def is_ready(self) -> bool:
        """Whether it needs no choice of ability, so that its whole pool can start folded."""
        return self.by_gm or bool(self.pool.reason)


def _goal(call: Call) -> str:
    if call.kind == "save":
        return "to shake it off"
    if call.kind == "mettle":
        return "to be in the clear"
    if call.rival_rolled:
        return f"to top {count(call.rival_rolled.hits, 'hit')}"
    return "for at least 1 hit" if call.rival else f"for {count(call.need, 'hit')}"


def pool_view(scene: BirgScene, call: Call) -> PoolView:
    sources = pools.call_sources(scene, call)
    pool, odds = total(sources, call.toggled), None
    if chances := pools.chances(scene, call, pool):
        success, clean = chances
        aside = f"{percent(clean)} after paying off threats" if clean != success else ""
        odds = Odds.of(success, _goal(call), aside, clean)
    lines = (SourceView(s.key, s.label, s.dice, s.counts(call.toggled), s.offered) for s in sources)
    who = name_of(scene, call.character)
    reshaped = any(source.effect and source.counts(call.toggled) for source in sources)
    reason = reason_for(scene, call)
    return PoolView(who, tuple(lines), pool, odds, reason, call.repeats, reshaped)


def _attack_view(scene: BirgScene, call: Call, sheet: Sheet) -> AttackView | None:
    foes = tuple((foe.id, foe.entry.name) for foe in by_name(attacks.standing_foes(scene)))
    if call.kind != "move" or not foes:
        return None
    weapons = sheet.outfit.weapons()
    foe, weapon = (call.attack.foe, call.attack.weapon) if call.attack else ("", "")
    gear = next((item.gear for item in weapons if item.id == weapon), None)
    danger = scene.catalog.danger_of(gear) if gear else None
    is_bow = danger is not None and danger.delivery == "bow"
    warning = ""
    if gear and is_bow and (gear.might or 0) > ability_rating(sheet, "strength"):
        warning = f"Stringing this bow takes strength {gear.might}."
    named = tuple((item.id, item.gear.name) for item in weapons)
    usual = weapon if call.attack else attacks.usual_weapon(scene, call.character)
    return AttackView(foes, named, foe, usual, warning, avatar_of(scene, foe) if foe else None)


def _clock_choice(
    scene: BirgScene, call: Call, chosen: Clock | None, public: bool
) -> ClockChoice | None:
    state = scene.state
    fitting = [c for c in clocks.in_order(state) if filling.is_public(state, c) == public]
    if call.kind != "move" or not fitting:
        return None
    # By name, since the order in which they were made would show that a foe had been hidden.
    options = sorted(((c.id, filling.title(state, c)) for c in fitting), key=lambda o: (o[1], o[0]))
    view = clocks.view_of(chosen, not public) if chosen in fitting else None
    return ClockChoice(tuple(options), view)


def own_clocks(scene: BirgScene, call: Call) -> ClockChoice | None:
    return _clock_choice(scene, call, scene.state.clocks.get(call.gm_clock), public=False)


def call_view(scene: BirgScene, call: Call) -> CallView:
    sheet = scene.member(call.character).sheet
    rated = ability_sources(sheet)
    abilities = tuple((ability, len(rated.get(ability, ()))) for ability in ABILITIES)
    # Mass and resistance are everyone's and seldom chosen, so they would crowd out the rest.
    rest = [a for a in abilities if a[1] and a[0] not in ("mass", "resistance")]
    best = sorted(rest, key=lambda pair: -pair[1])[:3]
    chosen = next(pair for pair in abilities if pair[0] == call.ability)
    ways: list[tuple[str, str, str]] = []
    if turns.needs_seizing(scene, call):
        ways += [("preparation", p.id, f"Prepared: {p.text}") for p in sheet.preparations]
        ways += [(way, "", label) for way, label in pools.WAYS.items() if way != "preparation"]
    may_plan = sheet.arc_kind == "depths" and sheet.career.in_hand
    rival = scene.state.calls.get(call.rival)
    rolled = call.rival_rolled.who if call.rival_rolled else ""
    return CallView(
        id=call.id,
        kind=call.kind,
        kind_name=KIND_NAMES[call.kind],
        by_gm=call.by_gm,
        gm_began=call.gm_began,
        secret=call.secret,
        need=call.need,
        rival=name_of(scene, rival.character) if rival else rolled,
        measure=call.measure,
        ability=call.ability,
        measures=tuple((measure, measure_rating(sheet, measure)) for measure in MEASURES),
        likely=tuple(best if chosen in best else [chosen, *best[:2]]),
        abilities=abilities,
        pool=pool_view(scene, call),
        attack=_attack_view(scene, call, sheet),
        ways=tuple(ways),
        planner=call.character if ways and may_plan else "",
        waits=turns.why_not_now(scene, call),
        round_id=turns.round_of(scene, call),
        real_dice=scene.switched_on(REAL_DICE),
        character=call.character,
        avatar=scene.member(call.character).avatar,
        clocks=_clock_choice(scene, call, filling.chosen(scene, call), public=True),
    )


@dataclass(frozen=True)
class BargainView:
    """A move whose threats are being bargained over."""

    id: str
    who: str
    reason: str
    outcome: str
    measured: Phrase  # against the hits that it needs, or those of its rival
    offer: str
    more: int | None  # the number given up after one more, if one more can go
    fewer: int | None
    for_gm: bool
    avatar: Avatar

    def __hash__(self) -> int:
        return hash(self.id)


def _measured(bargain: Bargain) -> Phrase:
    if bargain.opposed:
        return Phrase("opposed", "accent")
    if bargain.hits - bargain.given_up >= bargain.need:
        return Phrase(f"meets the {bargain.need} needed", "good")
    return Phrase(f"short of the {bargain.need} needed", "bad")


def bargain_view(scene: BirgScene, bargain: Bargain, for_gm: bool) -> BargainView:
    view = _bargain_view(bargain, scene.member(bargain.character), for_gm)
    if rival := rival_of(scene.state, bargain.id):
        against = Phrase(f"against {rival.who}’s {count(rival.hits, 'hit')}", "accent")
        return replace(view, measured=against)
    return view


@memoized(96)  # the GM may have eleven for each character
def _bargain_view(bargain: Bargain, member: Member[Sheet], for_gm: bool) -> BargainView:
    given = bargain.given_up
    return BargainView(
        id=bargain.id,
        who=member.name,
        reason=bargain.reason,
        outcome=outcome(bargain),
        measured=_measured(bargain),
        offer=bargain.offer,
        more=given + 1 if given < min(bargain.hits, bargain.threats) else None,
        fewer=given - 1 if given else None,
        for_gm=for_gm,
        avatar=member.avatar,
    )


@dataclass(frozen=True)
class HarmView:
    id: str
    character: str
    who: str
    cause: str
    lingers: str
    offered: bool
    for_gm: bool
    avatar: Avatar


def harm_view(scene: BirgScene, harm: Harm, for_gm: bool) -> HarmView:
    member = scene.member(harm.character)
    lingers = "" if harm.lingers in member.sheet.lingering else harm.lingers
    return HarmView(
        harm.id, member.id, member.name, harm.cause, lingers, harm.offered, for_gm, member.avatar
    )

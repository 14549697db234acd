"""BIRG's part of the card that a tap on a character or a foe opens."""

from dataclasses import dataclass

from rules.dice.pool import Pool
from rules.games.birg import attacks, catalog, turns
from rules.games.birg import sequence as rules
from rules.games.birg.play.sequences import able
from rules.games.birg.state import BirgScene, name_of
from rules.games.birg.terms import ABILITIES, DAMAGE_TYPES, MEASURES
from rules.games.menus import Option
from rules.games.scene import Viewer


@dataclass(frozen=True)
class AttackButton:
    name: str
    dice: Pool
    chosen: bool


@dataclass(frozen=True)
class CardView:
    id: str
    round_id: str
    attackers: tuple[Option, ...]  # the characters for whom this seat may attack it
    # The rest is for the GM alone.
    for_gm: bool = False
    down: bool = False
    away: bool = False
    hidden: bool = False
    entry: catalog.Foe | None = None
    attacks: tuple[AttackButton, ...] = ()
    may_react_to: str = ""
    may_join: str = ""  # the kind of the sequence
    damage_types: tuple[str, ...] = DAMAGE_TYPES
    measures: tuple[str, ...] = MEASURES
    abilities: tuple[str, ...] = ABILITIES

    @property
    def no_damage(self) -> list[tuple[str, Pool]]:
        return [(kind, Pool()) for kind in DAMAGE_TYPES]

    @property
    def toss_up(self) -> list[tuple[str, str, str, int]]:
        """The fields of a foe's pool: name, glyph, label and number."""
        pool = self.entry.toss_up if self.entry else Pool()
        return [
            ("full6", "■", "Full d6", pool.full6),
            ("full8", "◆", "Full d8", pool.full8),
            ("pale6", "□", "Pale d6", pool.pale6),
            ("pale8", "◇", "Pale d8", pool.pale8),
        ]


def _attack_buttons(scene: BirgScene, id: str) -> tuple[AttackButton, ...]:
    foe, strike = scene.state.foe(id), attacks.strike_under_way(scene)
    if foe is None:
        return ()
    chosen = attacks.attack_in(scene, foe, strike.attack) if strike and strike.foe == id else None
    return tuple(
        AttackButton(d.name, sum((part.dice for part in d.damage), Pool()), d is chosen)
        for d in attacks.attacks_of(scene, foe)
    )


def _attackers(scene: BirgScene, viewer: Viewer, piece: str) -> tuple[Option, ...]:
    if all(foe.id != piece for foe in attacks.standing_foes(scene)):
        return ()
    if viewer.is_gm:
        who = [id for id in scene.party if attacks.has_move(scene, id)]
    else:
        who = [id for id in scene.party if viewer.plays(id) and not turns.sidelined(scene, id)]
    return tuple((id, name_of(scene, id)) for id in who)


def card(scene: BirgScene, viewer: Viewer, piece: str) -> CardView | None:
    state, sequence = scene.state, scene.state.sequence
    round_id, attackers = sequence.round_id if sequence else "", _attackers(scene, viewer, piece)
    if not viewer.is_gm:
        return CardView(piece, round_id, attackers) if attackers else None
    foe, may_react_to, may_join = state.foe(piece), "", ""
    if sequence and (fighter := sequence.fighter(piece)):
        if rules.is_awaited(sequence, fighter) and (target := rules.target(sequence)):
            may_react_to = target.id
    elif sequence and piece in able(scene):
        full = sequence.kind == "duel" and len(sequence.fighters) >= 2
        unfit = foe and foe.entry.mayhem and sequence.kind != "mayhem"
        may_join = "" if full or unfit else sequence.kind
    return CardView(
        id=piece,
        round_id=round_id,
        attackers=attackers,
        for_gm=True,
        down=piece in state.down,
        away=piece in state.away,
        hidden=bool(foe and foe.hidden),
        entry=foe.entry if foe else None,
        attacks=_attack_buttons(scene, piece),
        may_react_to=may_react_to,
        may_join=may_join,
    )

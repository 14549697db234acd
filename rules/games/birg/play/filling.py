"""A move's hits on a clock. The book has no clocks, so a full one decides nothing."""

from rules.games import clocks
from rules.games.base import Clock
from rules.games.birg.play import foes
from rules.games.birg.play.calls import waiting
from rules.games.birg.play.rounds import current
from rules.games.birg.state import Bargain, BirgScene, BirgTurn, Call, State, name_for_gm
from rules.games.commands import Commands, Id
from rules.games.scene import EVERYONE, GM_ONLY
from rules.refusal import Refusal

commands = Commands()


def is_public(state: State, clock: Clock) -> bool:
    foe = state.foe(clock.piece)
    return not clock.secret and not (foe and foe.hidden)


def title(state: State, clock: Clock) -> str:
    foe = state.foe(clock.piece)
    return f"Hits on {name_for_gm(state, foe)}" if foe else clock.name


def reading(state: State, clock: Clock) -> str:
    return f"{title(state, clock)}: {clock.filled} of {clock.size}"


def chosen(scene: BirgScene, call: Call) -> Clock | None:
    """The one that was picked, or else its target's, or else the sequence's for an action."""
    state, sequence = scene.state, scene.state.sequence
    if call.clock is not None:
        return state.clocks.get(call.clock)
    if call.attack:
        return clocks.clock_of(state, call.attack.foe)
    if not sequence or not sequence.fighter(call.character):
        return None
    deed = sequence.deed(call.character)
    return None if deed and deed.to else state.clocks.get(sequence.clock)


def filled_by(scene: BirgScene, call: Call) -> list[Clock]:
    both = (chosen(scene, call), scene.state.clocks.get(call.gm_clock))
    return list({clock.id: clock for clock in both if clock and call.kind == "move"}.values())


def follow(turn: BirgTurn, bargain: Bargain) -> dict[str, int]:
    """Keep a move's clocks at the hits that it has left. Gives its hits on those that changed."""
    changed = {}
    for id, before in sorted(bargain.filled.items()):
        if clock := turn.state.clocks.get(id):
            now = min(bargain.hits - bargain.given_up, before + clock.size - clock.filled)
            if now != before:
                clocks.fill(clock, now - before)
                changed[id] = now
    return changed


def tell(turn: BirgTurn, clock: Clock) -> None:
    audience = EVERYONE if is_public(turn.state, clock) else GM_ONLY
    turn.say(f"{reading(turn.state, clock)}.", audience)


def beaten(state: State) -> list[str]:
    """The foes whose clocks are full, and who are not yet down."""
    full = [clock.piece for clock in clocks.in_order(state) if clock.full]
    return [id for id in full if (foe := state.foe(id)) and not foe.spared and id not in state.down]


@commands.anyone
def choose_clock(turn: BirgTurn, call: Id, clock: Id = "") -> None:
    found, picked = waiting(turn, call), turn.state.clocks.get(clock)
    # The same words for a secret one, which a player must not be able to find by trying.
    if clock and not (picked and is_public(turn.state, picked)):
        raise Refusal("That clock has been removed.")
    found.clock = clock


@commands.gm
def choose_own_clock(turn: BirgTurn, call: Id, clock: Id = "") -> None:
    waiting(turn, call).gm_clock = clocks.found(turn.state, clock).id if clock else ""


@commands.gm
def set_sequence_clock(turn: BirgTurn, clock: Id = "") -> None:
    sequence = current(turn)
    name = clocks.found(turn.state, clock).name if clock else "no clock"
    sequence.clock = clock
    turn.say(f"Moves in the {sequence.kind} now fill {name}.", GM_ONLY)


@commands.gm
def spare_foe(turn: BirgTurn, foe: Id) -> None:
    """Turn down the offer to mark it down, until its clock fills again."""
    spared = foes.found(turn, foe)
    spared.spared = True
    turn.label = f"Letting {name_for_gm(turn.state, spared)} fight on"

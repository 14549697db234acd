"""After a move: hits given up to cancel threats, against the GM's offer (1.3)."""

from rules.dice.judging import Move
from rules.games.base import Clock
from rules.games.birg.play import filling, opposing
from rules.games.birg.sequence import note_result
from rules.games.birg.state import MAX_UNPRICED, Bargain, BirgTurn, Call
from rules.games.commands import Commands, Count, Id, Ids, Text
from rules.games.scene import EVERYONE, Audience
from rules.refusal import Refusal
from rules.words import count

commands = Commands()


def outcome(bargain: Bargain) -> str:
    hits, threats = bargain.hits - bargain.given_up, bargain.threats - bargain.given_up
    return f"{count(hits, 'hit')}, {count(threats, 'threat') if threats else 'no threats'}"


def _audience(turn: BirgTurn, bargain: Bargain) -> Audience:
    return turn.member(bargain.character).in_private if bargain.secret else EVERYONE


def _record(turn: BirgTurn, bargain: Bargain) -> None:
    """Apply what hangs on a move's success. Hits that are given up can take it away again."""
    if bargain.opposed:
        opposing.follow(turn, bargain)
        return
    successes, journey = turn.state.phase.successes, turn.state.journey
    enough = bargain.hits - bargain.given_up >= bargain.need
    note_result(turn.state.sequence, bargain.id, enough)
    if bargain.luck:
        turn.edit(bargain.character).career.note_luck(bargain.luck, bargain.luck_key, enough)
    if journey and journey.id == bargain.stretches:
        journey.cook_tried, journey.stretched = True, enough
    if enough and bargain.phase in ("", turn.state.phase.id):
        successes[bargain.id] = bargain.character
    else:
        successes.pop(bargain.id, None)


def _forget_spare_successes(turn: BirgTurn, character: str) -> None:
    """Keep one of a character's successes that no bargain can take back, which is all it takes."""
    state = turn.state
    unsettled = {bargain.id for bargain in state.all_bargains()}
    unsettled |= {side.move for pair in state.opposed for side in pair.sides}
    theirs = {move for move, who in state.phase.successes.items() if who == character}
    for move in sorted(theirs - unsettled)[1:]:
        del state.phase.successes[move]


def open_bargain(turn: BirgTurn, call: Call, move: Move) -> list[Clock]:
    """Gives the clocks that the move has filled."""
    bargain = Bargain(
        id=call.id,
        character=call.character,
        reason=call.reason,
        hits=move.hits,
        threats=move.threats,
        need=call.need,
        secret=call.secret,
        luck=call.luck,
        luck_key=call.luck_key,
        stretches=call.stretches,
        phase=turn.state.phase.id,
        opposed=bool(call.rival),
        filled={clock.id: 0 for clock in filling.filled_by(turn, call)},
    )
    _forget_spare_successes(turn, call.character)
    _record(turn, bargain)
    if move.threats:
        turn.state.bargains[call.character] = bargain
    return _fill_clocks(turn, bargain)


def _change(turn: BirgTurn, bargain: Bargain, **fields: object) -> Bargain:
    state, changed = turn.state, bargain.model_copy(update=fields)
    state.bargains = {who: changed if b is bargain else b for who, b in state.bargains.items()}
    state.unpriced = [changed if b is bargain else b for b in state.unpriced]
    return changed


def _fill_clocks(turn: BirgTurn, bargain: Bargain) -> list[Clock]:
    if filled := filling.follow(turn, bargain):
        _change(turn, bargain, filled=bargain.filled | filled)
    return [turn.state.clocks[id] for id in filled]


def _unpriced(bargain: Bargain) -> bool:
    """Whether threats are left for which the GM has made no offer. They may be writing one."""
    return not bargain.offer and bargain.given_up < bargain.threats


def _close(turn: BirgTurn, bargain: Bargain) -> None:
    state = turn.state
    state.bargains = {who: b for who, b in state.bargains.items() if b.id != bargain.id}
    state.unpriced = [b for b in state.unpriced if b.id != bargain.id]


def move_on(turn: BirgTurn, character: str) -> None:
    """End a player's part in their bargains, as they make a new move. The log needs no word."""
    state = turn.state
    if last := state.bargains.pop(character, None):
        state.unpriced.append(last)
    theirs = [bargain for bargain in state.unpriced if bargain.character == character]
    kept = {bargain.id for bargain in [*filter(_unpriced, theirs)][-MAX_UNPRICED:]}
    for bargain in theirs:
        if bargain.id not in kept:
            _close(turn, bargain)
        elif not bargain.accepted:
            _change(turn, bargain, accepted=True)


def close_all(turn: BirgTurn) -> None:
    """Let every move stand as it is."""
    turn.state.bargains, turn.state.unpriced = {}, []
    opposing.log_settled(turn)


def _open(turn: BirgTurn, move: str) -> Bargain:
    bargain = turn.state.bargain(move)
    if bargain is None or (bargain.accepted and not turn.actor.is_gm):
        raise Refusal("That move is settled.")
    turn.played(bargain.character)
    return bargain


@commands.anyone
def give_up(turn: BirgTurn, move: Id, hits: Count) -> None:
    """Give up hits to cancel threats. `hits` is the total, so a repeated tap gives up no more."""
    bargain = _open(turn, move)
    if hits > (most := min(bargain.hits, bargain.threats)):
        raise Refusal(f"One hit cancels one threat, so at most {count(most, 'hit')} can go.")
    if hits == bargain.given_up:
        return
    bargain = _change(turn, bargain, given_up=hits)
    _record(turn, bargain)
    name = turn.member(bargain.character).name
    deed = f"gives up {count(hits, 'hit')}" if hits else "keeps every hit"
    turn.say(f"{name} {deed}: {outcome(bargain)}.", _audience(turn, bargain))
    for clock in _fill_clocks(turn, bargain):
        filling.tell(turn, clock)
    opposing.log_settled(turn)


@commands.gm
def offer(turn: BirgTurn, move: Id, text: Text = "") -> None:
    bargain = _open(turn, move)
    if not text:
        raise Refusal("Write what you offer.")
    _change(turn, bargain, offer=text, accepted=False)
    name = turn.member(bargain.character).name
    turn.say(f"The GM’s offer to {name}: {text}", _audience(turn, bargain))


@commands.anyone
def settle(turn: BirgTurn, move: Id) -> None:
    bargain = _open(turn, move)
    name = turn.member(bargain.character).name
    turn.label = f"Settling {name}’s move"
    if not bargain.accepted:
        turn.say(f"{name}’s move stands at {outcome(bargain)}.", _audience(turn, bargain))
    if turn.actor.is_gm or not _unpriced(bargain):
        _close(turn, bargain)
    else:
        _change(turn, bargain, accepted=True)
    opposing.log_settled(turn)


@commands.gm
def settle_all(turn: BirgTurn, moves: Ids) -> None:
    """Let several moves stand. Any that has been settled meanwhile is passed over."""
    still_open = [move for move in dict.fromkeys(moves) if turn.state.bargain(move)]
    if not still_open:
        raise Refusal("Those moves are settled.")
    for move in still_open:
        settle(turn, move)
    turn.label = f"Letting {count(len(still_open), 'move')} stand"

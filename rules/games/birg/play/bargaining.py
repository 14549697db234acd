"""After a move: hits given up to cancel threats, against the GM's offer (1.3)."""

from rules.dice.judging import Move
from rules.games.birg.state import Bargain, BirgTurn, Call
from rules.games.commands import Commands, Count, Id, Text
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
    """What hangs on a move's success, which hits that are given up can take away again."""
    successes, journey = turn.state.phase.successes, turn.state.journey
    enough = bargain.hits - bargain.given_up >= bargain.need
    if bargain.luck:
        career = turn.edit(bargain.character).career
        others = [name for name in career.lucky if name != bargain.luck]
        career.lucky = [*others, bargain.luck] if enough else others
    if journey and journey.id == bargain.stretches:
        journey.cook_tried, journey.stretched = True, enough
    if enough and bargain.phase in ("", turn.state.phase.id):
        successes[bargain.id] = bargain.character
    else:
        successes.pop(bargain.id, None)


def open_bargain(turn: BirgTurn, call: Call, move: Move) -> None:
    bargain = Bargain(
        id=call.id,
        character=call.character,
        reason=call.reason,
        hits=move.hits,
        threats=move.threats,
        need=call.need,
        secret=call.secret,
        luck=call.luck,
        stretches=call.stretches,
        phase=turn.state.phase.id,
    )
    _record(turn, bargain)
    if move.threats:
        turn.state.bargains[call.character] = bargain


def settle_last(turn: BirgTurn, character: str) -> None:
    """What was given up is already in the log, so moving on needs no word."""
    turn.state.bargains.pop(character, None)


def _open(turn: BirgTurn, move: str) -> Bargain:
    bargain = next((b for b in turn.state.bargains.values() if b.id == move), None)
    if bargain is None or (bargain.accepted and not turn.actor.is_gm):
        raise Refusal("That move is settled.")
    turn.played(bargain.character)
    return bargain


@commands.anyone
def give_up(turn: BirgTurn, move: Id, hits: Count) -> None:
    """`hits` is the number given up in all, so a repeated tap gives up no more."""
    bargain = _open(turn, move)
    if hits > (most := min(bargain.hits, bargain.threats)):
        raise Refusal(f"One hit cancels one threat, so at most {count(most, 'hit')} can go.")
    if hits == bargain.given_up:
        return
    bargain.given_up = hits
    _record(turn, bargain)
    name = turn.member(bargain.character).name
    deed = f"gives up {count(hits, 'hit')}" if hits else "keeps every hit"
    turn.say(f"{name} {deed}: {outcome(bargain)}.", _audience(turn, bargain))


@commands.gm
def offer(turn: BirgTurn, move: Id, text: Text = "") -> None:
    bargain = _open(turn, move)
    if not text:
        raise Refusal("Write what you offer.")
    bargain.offer, bargain.accepted = text, False
    name = turn.member(bargain.character).name
    turn.say(f"The GM’s offer to {name}: {text}", _audience(turn, bargain))


@commands.anyone
def settle(turn: BirgTurn, move: Id) -> None:
    bargain = _open(turn, move)
    name = turn.member(bargain.character).name
    turn.label = f"Settling {name}’s move"
    if not bargain.accepted:
        turn.say(f"{name}’s move stands at {outcome(bargain)}.", _audience(turn, bargain))
    bargain.accepted = True
    # The GM may be in the middle of writing what the threats cost.
    if turn.actor.is_gm or bargain.offer or bargain.given_up == bargain.threats:
        settle_last(turn, bargain.character)

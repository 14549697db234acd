"""Making a move or a mettle, and what follows from it."""

from dataclasses import asdict, replace

from rules.dice.judging import Mettle, Move
from rules.dice.shown import Die, Phrase, Shown
from rules.games.birg import pools
from rules.games.birg.play import advancement, bargaining, phases
from rules.games.birg.play.calls import KIND_NAMES, waiting
from rules.games.birg.sequence import awaited
from rules.games.birg.sources import Source, total
from rules.games.birg.state import BirgScene, BirgTurn, Call, Harm, Rolled, chronicle, name_of
from rules.games.commands import Commands, Id, Text
from rules.games.scene import EVERYONE, Entry, Line, roll_entry
from rules.games.throws import counted, thrown
from rules.refusal import Refusal
from rules.words import listed

commands = Commands()


def held_up_by(scene: BirgScene, call: Call) -> str:
    """Who must react or pass before this roll: reactions are declared before the actor rolls."""
    sequence = scene.state.sequence
    if call.kind != "move" or not sequence or not sequence.deed(call.character):
        return ""
    names = [name_of(scene, fighter.id) for fighter in awaited(sequence)]
    return listed(names) if len(names) <= 3 else f"{len(names)} others"


def lines_of(sources: list[Source], toggled: list[str]) -> tuple[Line, ...]:
    """For the log: every source but the offers that were not taken."""
    return tuple(
        Line(source.label, source.dice.dice, removed=not source.counts(toggled))
        for source in sources
        if source.counts(toggled) or not source.offered
    )


def reason_for(scene: BirgScene, call: Call) -> str:
    if call.attack and call.kind == "move":
        against = f"against {name_of(scene, call.attack.foe)}"
        return f"{call.reason}, {against}" if call.reason else against.replace("a", "A", 1)
    return call.reason


@commands.anyone
def roll(turn: BirgTurn, call: Id, faces: Text | None = None) -> None:
    found = waiting(turn, call)
    if names := held_up_by(turn, found):
        raise Refusal(f"Reactions come first. Waiting for {names}, or for the GM to go on.")
    member = turn.member(found.character)
    sources = pools.call_sources(turn, found)
    if found.luck:
        advancement.burn(turn, member.id, "better")
    with turn.dice(faces) as roller:
        dice = total(sources, found.toggled).roll(roller)

    del turn.state.calls[call]
    if found.kind == "move":
        bargaining.settle_last(turn, member.id)
    title = f"{KIND_NAMES[found.kind]} · {found.measure.capitalize()}/{found.ability}"
    shown = (_move if found.kind == "move" else _mettle)(turn, found, dice, title)
    for_them = " (rolled by the GM)" if turn.actor.character != member.id else ""
    entry = roll_entry(
        member.name,
        replace(shown, title=title + for_them),
        member.in_private if found.secret else EVERYONE,
        reason=reason_for(turn, found),
        lines=lines_of(sources, found.toggled),
        real=faces is not None,
    )
    turn.log(counted(entry, thrown(member, dice, faces is not None)))
    turn.label = f"{member.name}’s {KIND_NAMES[found.kind]}"
    if member.sheet.shock:
        turn.edit(member.id).shock = False
    if found.luck:
        line = f"{member.name} burns 1 xp on beginner’s luck: {found.luck}."
        turn.say(line, member.in_private if found.secret else EVERYONE)
        if not found.secret:
            chronicle(turn, line)
    if found.seizing:
        phases.moment_seized(turn, member.id, found.seizing)
    _oppose(turn, found, Rolled(who=member.name, shown=shown))
    if found.repeats:
        again = found.model_copy(update={"id": turn.new_id(), "repeats": found.repeats - 1})
        turn.state.calls[again.id] = again


def _move(turn: BirgTurn, call: Call, dice: tuple[Die, ...], title: str) -> Shown:
    move = Move(dice, pools.pale_ones(turn))
    sequence = turn.state.sequence
    if sequence and (fighter := sequence.fighter(call.character)):
        fighter.openings = move.openings
        if deed := sequence.deed(fighter.id):
            deed.rolled = sequence.closed = True
    bargaining.open_bargain(turn, call, move)
    shown = move.shown(title)
    if call.rival:
        return shown
    verdict = Phrase(f"{'meets' if move.hits >= call.need else 'short of'} the {call.need} needed")
    return replace(shown, phrases=(*shown.phrases, verdict))


def _mettle(turn: BirgTurn, call: Call, dice: tuple[Die, ...], title: str) -> Shown:
    mettle, as_move = Mettle(dice), Move(dice, pools.pale_ones(turn))
    shown, passed = mettle.shown(title), mettle.passed
    if passed and pools.snake_eyes_fail(turn, call) and as_move.snake_eyes and not as_move.hits:
        failure = Phrase("failed on snake-eyes with no hit", "bad")
        shown, passed = replace(shown, phrases=(Phrase(shown.phrases[0].text), failure)), False
    if call.kind == "save" and not passed:
        danger = call.blow and call.blow.danger
        turn.state.harms[call.id] = Harm(
            id=call.id,
            character=call.character,
            cause=(danger.name if danger else call.reason[:80]) or "a failed saving throw",
            lingers=danger.lingers if danger else "",
        )
    return shown


def _oppose(turn: BirgTurn, call: Call, rolled: Rolled) -> None:
    if rival := turn.state.calls.get(call.rival):
        rival.rival_rolled = rolled
    elif call.rival_rolled:
        sides = (call.rival_rolled, rolled)
        text = "Opposed: " + "; ".join(f"{side.who}, {side.shown.sentence}" for side in sides)
        data = {"sides": [{"who": side.who} | asdict(side.shown) for side in sides]}
        turn.log(Entry("opposed", text, data=data | {"reason": call.reason}))

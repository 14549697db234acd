"""After every command: drop what refers to someone who has gone, and move the fight on."""

from rules.games.skirmish.fighters import everyone, is_here, number_foe
from rules.games.skirmish.play.turns import move_on
from rules.games.skirmish.state import SkirmishTurn


def tidy(turn: SkirmishTurn) -> None:
    state = turn.state
    state.calls = [call for call in state.calls if is_here(turn, call.who)]
    state.turncoats = [id for id in state.turncoats if is_here(turn, id)]
    state.stances = {id: stance for id, stance in state.stances.items() if is_here(turn, id)}
    for fighter in everyone(turn):
        number_foe(fighter)
    if fight := state.fight:
        fight.goes = [go for go in fight.goes if is_here(turn, go.who)]
        # Hiding the map for a moment must not cost the foes their goes.
        if turn.board:
            move_on(turn, fight)

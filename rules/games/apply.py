"""The one function that runs a command on a scene: for the server, for previews and for tests."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from rules.dice.rollers import Roller
from rules.games import clocks, sighting
from rules.games.base import BaseState
from rules.games.commands import Commands, explain
from rules.games.game import AnyGame, AnyScene, AnyTurn
from rules.games.scene import Turn, Viewer
from rules.refusal import Refusal

Action = Callable[[AnyTurn], Any]


@dataclass(frozen=True)
class Outcome:
    """What a command made of a scene."""

    turn: AnyTurn  # its state, party and board as they now stand, and what it logged
    state: dict[str, Any]  # the same state as JSON, to be stored
    value: Any  # what the command returned, such as a preview's view


def action(commands: Commands, message: Mapping[str, Any]) -> Action:
    """The command that a message names by its `type`, with the message's fields."""
    if (kind := message["type"]) not in commands:
        raise Refusal(f"There is no command {kind[:40]!a}. Reload the page.")
    return lambda turn: commands[kind].run(turn, turn.actor, message)


def _tidy_faces(game: AnyGame, turn: AnyTurn) -> None:
    """A foe's face, and its tie to a page, go when the foe does."""
    if turn.state.faces or turn.state.people:
        here = {piece.id for piece in game.pieces(turn)}
        turn.state.faces = {id: face for id, face in turn.state.faces.items() if id in here}
        turn.state.people = {id: key for id, key in turn.state.people.items() if id in here}


def _read(game: AnyGame, stored: dict[str, Any], state: BaseState) -> Any:
    """A copy of a state, from its JSON. They share only what is frozen."""
    shared = {name: getattr(state, name) for name in state.shared_lists}
    return game.state_type.model_validate(stored | shared)


def _written(state: BaseState, old: BaseState, old_stored: dict[str, Any]) -> dict[str, Any]:
    """A state's JSON. An item that it shares with the old state has the same JSON."""
    stored = state.model_dump(mode="json", exclude=set(state.shared_lists) or None)
    for name in state.shared_lists:
        known = dict(zip(map(id, getattr(old, name)), old_stored[name], strict=True))
        items = getattr(state, name)
        stored[name] = [known.get(id(item)) or item.model_dump(mode="json") for item in items]
    return stored


def apply(
    game: AnyGame,
    scene: AnyScene,
    actor: Viewer,
    command: Action,
    roller: Roller,
    key: str = "",
    before: dict[str, Any] | None = None,
    keeps_state: bool = False,
) -> Outcome:
    """Run a command on a working copy of the scene, which stays as it was. Raises `Refusal`.

    `key` is unique to the command, and the ids of whatever it makes come from it. `before` is the
    scene's state as JSON, if the caller has that already. One that `keeps_state` is known to
    change only a board, so the state is neither copied nor checked.
    """
    before = before or scene.state.model_dump(mode="json")
    state = scene.state if keeps_state else _read(game, before, scene.state)
    party = dict(scene.party)
    turn = Turn(
        state, party, scene.catalog, actor, roller, key, board=scene.board, map_id=scene.map_id
    )
    value = command(turn)
    if keeps_state:
        return Outcome(turn, before, value)
    game.follow_tokens(turn)
    if turn.board and turn.board.vision.on:
        sighting.follow(game, turn, scene.board, is_shown=True)
    game.tidy(turn)
    clocks.tidy(game, turn)
    _tidy_faces(game, turn)
    stored = _written(turn.state, scene.state, before)
    if stored == before:
        turn.state = scene.state
        return Outcome(turn, before, value)
    try:
        # Read back, so that whatever is stored opens again, and shares nothing with a sheet.
        turn.state = _read(game, stored, turn.state)
    except ValidationError as error:
        raise Refusal(explain(error)) from None
    return Outcome(turn, stored, value)

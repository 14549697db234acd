"""Boards within a command: working copies, and storing them with the rest."""

from dataclasses import replace
from typing import Any

from rules.board.board import Board
from rules.models import new_revision
from rules.refusal import Refusal
from tables import changes
from tables.act import Act
from tables.board import stage
from tables.models import Handout

# Beside the boards in a step's changes, where no map's id can be: what the players are shown.
SHOWING = "showing"


def edit(act: Act, scene: str) -> Board:
    """A board to be changed, as a step for that scene's own undo."""
    if scene != act.table.shown and not act.turn.actor.is_gm:
        raise Refusal("The GM is not showing that scene.")
    act.map = scene
    return _copy(act, scene)


def _copy(act: Act, scene: str) -> Board:
    if scene and scene == act.table.shown:
        return act.turn.edit_board()
    if (board := act.snapshot.stage.board(scene)) is None:
        raise Refusal("That scene has been deleted.")
    return act.boards.setdefault(scene, replace(board))


def documents(act: Act, parts: list[changes.Change]) -> dict[str, Any]:
    """The boards that these changes touch, as JSON to revert them in."""
    ids = {part["path"][1] for part in parts if part["path"][0] == "boards"}
    boards = ((id, act.snapshot.stage.board(id)) for id in ids - {SHOWING})
    found = {id: stage.BOARD.dump_python(board, mode="json") for id, board in boards if board}
    if SHOWING in ids:
        found[SHOWING] = _showing(act.table.shown, act.snapshot.stage)
    return found


def _showing(shown: str, of: stage.Stage) -> dict[str, Any]:
    return {"map": shown, "handouts": {h.id: list(h.audience) for h in of.handouts}}


def _show_again(act: Act, showing: dict[str, Any]) -> None:
    act.turn.board = act.snapshot.stage.board(showing["map"])
    act.table.shown = showing["map"] if act.turn.board else ""
    act.table.save(update_fields=["shown"])
    for handout in act.snapshot.stage.handouts:
        if (audience := showing["handouts"][handout.id]) != list(handout.audience):
            Handout.objects.filter(pk=handout.id).update(audience=audience)
    act.restage()


def restore(act: Act, reverted: dict[str, Any]) -> None:
    if showing := reverted.pop(SHOWING, None):
        _show_again(act, showing)
    for scene, document in reverted.items():
        board = _copy(act, scene)
        for name, layer in vars(stage.BOARD.validate_python(document)).items():
            if layer != getattr(board, name):
                setattr(board, name, layer)


def save(act: Act) -> list[changes.Change]:
    table, old = act.table, act.snapshot.stage
    boards = dict(act.boards)
    if act.turn.board and act.turn.board is not old.board(table.shown):
        boards[table.shown] = act.turn.board
    changed = [
        change
        for id, board in boards.items()
        for change in stage.write_layers(id, old.boards[id], board)
    ]
    if changed or act.restaged:
        table.stage_revision = new_revision()
        del act.snapshot.stage
        if not act.restaged:
            stage.carry_on(old, table.stage_revision, boards)
        elif act.undoable:
            before, after = (
                _showing(act.turn.map_id, old),
                _showing(table.shown, act.snapshot.stage),
            )
            changed += changes.between(before, after, ("boards", SHOWING))
    return changed

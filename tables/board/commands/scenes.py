"""Making, showing and aligning scenes, and each scene's own undo."""

from typing import Annotated

from pydantic import Field

from rules.board.board import Board
from rules.games.commands import Commands, Id, Label, Name
from rules.refusal import Refusal
from tables import changes
from tables.act import Act
from tables.board import editing, stage
from tables.board.commands.tokens import lay_out, move_token
from tables.models import Map, Upload

commands = Commands()

MAX_SCENES = 200
Squares = Annotated[int, Field(ge=1, le=200)]
Pixels = Annotated[float, Field(ge=-1e6, le=1e6)]


def add_map(act: Act, id: str, name: str, board: Board, upload: Upload | None = None) -> None:
    count = len(act.snapshot.stage.names)
    if count >= MAX_SCENES:
        raise Refusal(f"A table holds up to {MAX_SCENES} scenes. Delete one first.")
    name = name or f"Scene {count + 1}"
    stage.create_layers(Map.objects.create(pk=id, table=act.table, name=name, upload=upload), board)
    act.restage()


def _map(act: Act, scene: str) -> Map:
    if (found := Map.objects.filter(table=act.table, pk=scene).first()) is None:
        raise Refusal("That scene has been deleted.")
    return found


@commands.gm
def add_scene(act: Act, name: Label = "", columns: Squares = 20, rows: Squares = 15) -> None:
    act.reply["scene"] = id = act.turn.new_id()
    add_map(act, id, name, Board.blank(columns, rows))


@commands.gm
def rename_scene(act: Act, scene: Id, name: Name) -> None:
    Map.objects.filter(pk=_map(act, scene).pk).update(name=name)
    act.restage()


@commands.gm
def show_scene(act: Act, scene: Id = "") -> None:
    """With no scene, players are shown none."""
    if scene == act.table.shown:
        return
    act.table.shown = scene and _map(act, scene).pk
    act.table.save(update_fields=["shown"])
    act.turn.board = board = act.snapshot.stage.board(scene)
    act.undoable = False
    if board is None:
        return
    # Under fog, only the GM knows where the party should start.
    if not (board.fog or board.tokens.keys() & act.turn.party.keys()):
        middle = board.layout.columns // 2, board.layout.rows // 2
        lay_out(act.turn.edit_board(), list(act.turn.party), middle)
    act.announce("map", "The GM shows a map.")


@commands.gm
def delete_scene(act: Act, scene: Id) -> None:
    found = _map(act, scene)
    if scene == act.table.shown:
        show_scene(act)
    (found.upload or found).delete()
    act.restage()


@commands.gm
def align_grid(
    act: Act,
    scene: Id,
    square: Annotated[float, Field(ge=4, le=20_000)],
    left: Pixels = 0,
    top: Pixels = 0,
    grid: bool = False,
) -> None:
    editing.edit(act, scene).align(square, left, top, grid)


@commands.anyone
def undo_on_map(act: Act, scene: Id) -> None:
    """Take back the actor's own last change to this scene."""
    editing.edit(act, scene)
    actor = act.turn.actor
    steps = act.table.events.filter(map=scene, seat=actor.seat, undone=False)
    if (step := steps.order_by("-seq").first()) is None:
        raise Refusal("You have nothing to undo on this map.")
    parts = step.changes or []
    document = {"boards": editing.documents(act, parts)}
    own_move = ["boards", scene, "tokens", actor.character, "at"]
    if changes.clash(document, parts):
        # Not a Refusal, which would leave this step in the way of all those before it.
        act.table.events.filter(pk=step.pk).update(map="")
        act.reply["refused"] = "That has changed since, so it stays. Undo again for the one before."
    else:
        act.table.events.filter(pk=step.pk).update(undone=True)
        back = next((part["before"] for part in parts if part["path"] == own_move), None)
        if back and not actor.is_gm:
            # A player's going back is a move like any other, on which the game has its say.
            move_token(act, scene, actor.character or "", tuple(back))
        else:
            changes.revert(document, parts)
            editing.restore(act, document["boards"])
    act.undoable = bool(act.turn.label)

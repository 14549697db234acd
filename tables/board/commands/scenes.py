"""Making, showing and aligning maps."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.board.board import Board, Cells
from rules.board.sight import Sight
from rules.games.commands import Commands, Id, Label, Name
from rules.refusal import Refusal
from tables.board import editing
from tables.board.commands.tokens import lay_out
from tables.engine import layers
from tables.engine.context import CommandContext, Undo
from tables.models import Map, Upload

commands = Commands()

MAX_SCENES = 200
Squares = Annotated[int, Field(ge=1, le=200)]
Pixels = Annotated[float, Field(ge=-1e6, le=1e6)]


def add_map(
    context: CommandContext, id: str, name: str, texts: dict[str, str], upload: Upload | None = None
) -> None:
    """`texts` are its board, `layers.encoded`."""
    count = len(context.snapshot.assets.names)
    if count >= MAX_SCENES:
        raise Refusal(f"A table holds up to {MAX_SCENES} maps. Delete one first.")
    name = name or f"Map {count + 1}"
    layers.create(Map.objects.create(pk=id, table=context.table, name=name, upload=upload), texts)
    context.reload_assets()


def _map(context: CommandContext, scene: str) -> Map:
    if (found := Map.objects.filter(table=context.table, pk=scene).first()) is None:
        raise Refusal("That map has been deleted.")
    return found


def _check_shape(context: CommandContext, shape: Cells | None) -> None:
    game = context.snapshot.game
    if game.needs_squares and shape not in (None, "squares"):
        raise Refusal(f"{game.name} needs squares: its moves and reach can’t be counted in hexes.")


@commands.gm
def add_scene(
    context: CommandContext,
    name: Label = "",
    columns: Squares = 20,
    rows: Squares = 15,
    shape: Cells = "squares",
) -> None:
    _check_shape(context, shape)
    context.reply["scene"] = id = context.turn.new_id()
    add_map(context, id, name, layers.encoded(Board.blank(columns, rows, shape)))


@commands.gm
def rename_scene(context: CommandContext, scene: Id, name: Name) -> None:
    Map.objects.filter(pk=_map(context, scene).pk).update(name=name)
    context.reload_assets()


@commands.gm
def show_scene(context: CommandContext, scene: Id = "") -> None:
    """Show players this map, or with no `scene`, none."""
    if scene == context.table.shown:
        return
    context.table.shown = scene and _map(context, scene).pk
    context.turn.board = board = context.snapshot.assets.board(scene)
    context.undo = Undo.NEVER
    if board is None:
        return
    # Under fog, only the GM knows where the party should start.
    party = [id for id in context.turn.party if id not in context.turn.state.elsewhere]
    if Sight(board).unfogged and not board.tokens.keys() & party:
        lay_out(context.turn.edit_board(), party, board.grid.centre)
    context.announce("map", "The GM shows a map.")


@commands.gm
def delete_scene(context: CommandContext, scene: Id) -> None:
    found = _map(context, scene)
    if scene == context.table.shown:
        show_scene(context)
    apart = context.turn.state.elsewhere
    context.turn.state.elsewhere = {id: on for id, on in apart.items() if on != scene}
    (found.upload or found).delete()
    context.reload_assets()


@commands.gm
def align_grid(
    context: CommandContext,
    scene: Id,
    square: Annotated[float, Field(ge=4, le=20_000)],
    left: Pixels = 0,
    top: Pixels = 0,
    grid: bool = False,
    shape: Cells | None = None,
    scale: Annotated[float, Field(gt=0, le=100_000)] | None = None,
    unit: Annotated[Label, Field(max_length=12)] = "",
) -> None:
    """A cell is `scale` of `unit` across. Without a `scale` or a `shape`, those stay."""
    _check_shape(context, shape)
    board = editing.edit(context, scene)
    board.align(square, left, top, grid, shape)
    if scale:
        board.layout = replace(board.layout, scale=scale, unit=unit)

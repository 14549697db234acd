"""Storing the boards that a command changed."""

from typing import Any

from rules.board.board import Board
from rules.board.exploring import note_walls
from rules.models import new_revision
from tables.engine import assets, diff, layers
from tables.engine.context import CommandContext, Undo
from tables.models import Media

# Beside the boards in a step's changes, where no map's id can be: what the players are shown.
SHOWING = "showing"


def showing_of(shown: str, of: assets.TableAssets, pages: dict[str, list[str]]) -> dict[str, Any]:
    """`pages` has the audiences of just those that the step showed, by key."""
    on = {one.kind: one.id for one in of.media if one.since}
    media = {kind: on.get(kind, "") for kind in (Media.BACKDROP, Media.SOUND)}
    return {"map": shown, "handouts": pages, **media}


def _undoable(changes: list[diff.Change], old: Board, new: Board) -> list[diff.Change]:
    """What the party has seen stays seen: of the fog, only a change by hand can be undone."""
    by_sight = new.seen.slip is not None and new.seen.slip is not old.seen.slip
    kept = ("seen", "fog") if by_sight else ("seen",)
    return [change for change in changes if change["path"][2] not in kept]


def changes(context: CommandContext, rows: list[layers.Row]) -> list[diff.Change]:
    """What it did to boards. What must be written for that is added to `rows`."""
    table, old = context.table, context.snapshot.assets
    boards = dict(context.boards)
    for id, board in boards.items():
        if id not in context.looked_at:
            note_walls(board, old.boards[id])
    if context.turn.board and context.turn.board is not old.board(table.shown):
        boards[table.shown] = context.turn.board
    written = {id: old.changes(id, board, rows) for id, board in boards.items()}
    changed = [c for id in boards for c in _undoable(written[id], old.boards[id], boards[id])]
    if any(written.values()) or context.assets_changed:
        table.stage_revision = new_revision()
        fresh = assets.TableAssets(table.pk)
        context.snapshot.assets = fresh if context.assets_changed else old.with_boards(boards)
        if context.assets_changed and context.undo is not Undo.NEVER:
            pages = context.pages_shown
            before, after = (
                showing_of(context.turn.map_id, old, {k: was for k, (was, _) in pages.items()}),
                showing_of(table.shown, fresh, {k: now for k, (_, now) in pages.items()}),
            )
            changed += diff.between(before, after, ("boards", SHOWING))
    return changed

"""Each map's own undo and redo."""

from functools import partial
from typing import Any

from rules.board.board import Board
from rules.board.sight import Sight
from rules.board.stored import BOARD
from rules.games.commands import Commands, Id
from rules.refusal import Refusal
from tables.board import editing, steps
from tables.board.commands.tokens import move_token
from tables.engine import diff
from tables.engine.context import CommandContext, Undo
from tables.models import Event

commands = Commands()


def _question(board: Board, reverted: dict[str, Any], verb: str) -> str:
    """What to ask before a board that players see goes back to this, if they would see more."""
    then = Sight(BOARD.validate_python(reverted))
    if not then.shows_more_than(Sight(board)):
        return ""
    if then.unfogged:
        return f"{verb} takes all the fog away. Show players the whole map?"
    return f"{verb} takes some fog away. Show players that part of the map?"


def _go_back(
    context: CommandContext, scene: str, parts: list[diff.Change], reverted: dict[str, Any]
) -> None:
    actor = context.turn.actor
    own_move = ["boards", scene, "tokens", actor.character, "at"]
    back = next((part["before"] for part in parts if part["path"] == own_move), None)
    if back and not actor.is_gm:
        # A player's going back is a move like any other, on which the game has its say.
        move_token(context, scene, actor.character or "", tuple(back))
    else:
        editing.restore(context, reverted)


def _turn_over(context: CommandContext, board: Board, step: Event, ask: bool, agreed: str) -> None:
    """Take back a step that stands, or make one again that was taken back."""
    scene, verb = step.map, "Redo" if step.undone else "Undo"
    if agreed and agreed != step.key:
        raise Refusal(f"You have changed the map since you were asked. Choose {verb} again.")
    parts = diff.inverse(step.changes or []) if step.undone else step.changes or []
    document, row = {"boards": editing.documents(context, parts)}, Event.objects.filter(pk=step.pk)
    if diff.clash(document, parts):
        # Not a Refusal, which would leave this step in the way of all those beyond it.
        context.writes.append(partial(row.update, map=""))
        which = "after" if step.undone else "before"
        context.reply["refused"] = (
            f"That has changed since, so it stays. {verb} again for the one {which}."
        )
    else:
        diff.revert(document, parts)
        fog_changes = any(part["path"][2] == "fog" for part in parts)
        may_uncover = ask and fog_changes and editing.is_in_play(context, scene)
        if may_uncover and (question := _question(board, document["boards"][scene], verb)):
            context.reply |= {"question": question, "step": step.key}
        else:
            if not step.undone:
                context.writes.append(partial(steps.forget_undone_before, step))
            context.writes.append(partial(row.update, undone=not step.undone))
            _go_back(context, scene, parts, document["boards"])
    if not context.turn.label:
        context.undo = Undo.NEVER


@commands.anyone
def undo_on_map(context: CommandContext, scene: Id, ask: bool = False, agreed: Id = "") -> None:
    """Take back the actor's own last change to this map.

    With `ask`, a step that would uncover the shown map stays, and the reply has a `question` and
    the `step`. Sending that as `agreed` takes it back.
    """
    board = editing.edit(context, scene)
    if (step := steps.last_step(context.table, scene, context.turn.actor.seat)) is None:
        raise Refusal("You have nothing to undo on this map.")
    _turn_over(context, board, step, ask, agreed)


@commands.anyone
def redo_on_map(context: CommandContext, scene: Id, ask: bool = False, agreed: Id = "") -> None:
    """Make again what the actor last took back, unless they have changed the map since."""
    board, seat = editing.edit(context, scene), context.turn.actor.seat
    last = steps.last_step(context.table, scene, seat)
    if (step := steps.next_step(context.table, scene, seat, last)) is None:
        raise Refusal("You have nothing to redo on this map.")
    _turn_over(context, board, step, ask, agreed)

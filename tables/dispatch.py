"""A browser's command: who sent it, whether it is a retry, and which function runs it."""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from django.db import connection

from rules.games.apply import action
from rules.games.commands import Commands
from rules.games.scene import ONLOOKER
from rules.games.table_roll import TableRoll
from rules.refusal import Refusal
from tables import commands as common
from tables.board import commands as board
from tables.book import commands as book
from tables.book.rolling import roll_for_game
from tables.book.scenes import commands as scenes
from tables.commands.pause import ANONYMOUS
from tables.engine import live, queries
from tables.engine.context import CommandContext
from tables.engine.execute import Applied, NeedsLock, NotSeated, apply_then_lock, commit, locked
from tables.engine.snapshot import Snapshot
from tables.worlds import commands as worlds

Hook = Callable[[Applied], None]
Store = Callable[..., Applied]

TABLE_COMMANDS = Commands.of(
    common.commands, board.commands, book.commands, scenes.commands, worlds.commands
)


def may_be_slow(table_id: str, message: Mapping[str, Any]) -> bool:
    """Whether a command may take long over a map. It makes no query."""
    kind, snapshot = str(message.get("type")), live.last_known(table_id)
    edits_a_map = kind in board.commands and kind != "move_token"
    return edits_a_map or bool(snapshot and snapshot.may_be_slow)


def execute(
    table_id: str, user: int | None, message: Mapping[str, Any], before_commit: Hook | None = None
) -> Applied:
    """Apply a command from a browser, once however often it is sent. Raises `Refusal`.

    `before_commit` is told what it did while that may still be lost, if it ran under the lock.
    """
    command_id, kind = message.get("id"), message.get("type")
    if not (isinstance(command_id, str) and 0 < len(command_id) <= 64 and isinstance(kind, str)):
        raise Refusal("A command needs an id and a type.")

    def run(context: CommandContext) -> None:
        if kind in TABLE_COMMANDS:
            TABLE_COMMANDS[kind].run(context, context.turn.actor, message)
        else:
            wanted = action(context.snapshot.game.commands, message)(context.turn)
            if isinstance(wanted, TableRoll):
                roll_for_game(context, wanted)

    def once(snapshot: Snapshot | None, store: Store) -> Applied:
        if snapshot is None or (sitter := snapshot.seat_of(user)) is None:
            raise NotSeated
        # Neither the event nor its key may tell who sent an anonymous command.
        actor = ONLOOKER if kind in ANONYMOUS else sitter.viewer()
        key = hashlib.sha256(f"{actor.seat}:{command_id!a}".encode()).hexdigest()[:20]
        if queries.seq_of(table_id, key):
            return Applied(snapshot, None)
        return store(snapshot, actor, key, kind, run)

    # Other databases lock only the table's own row.
    if (
        may_be_slow(table_id, message)
        and connection.vendor == "sqlite"
        and not connection.in_atomic_block
    ):
        with suppress(NeedsLock):
            return once(live.load(table_id), apply_then_lock)
    with locked(table_id) as snapshot:
        applied = once(snapshot, commit)
        if before_commit:
            before_commit(applied)
    return applied

"""The one path by which a table changes: lock, check, apply, log, commit."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.utils.module_loading import import_string

from birg_site.lib import plain_json
from rules.games.apply import Outcome, action, apply
from rules.games.game import AnyTurn
from rules.games.scene import Viewer
from rules.refusal import Refusal
from tables.engine import boards, diff, elsewhere, layers, live, queries, sheets
from tables.engine.context import CommandContext, Undo
from tables.engine.log_faces import stored_entries
from tables.engine.snapshot import Snapshot
from tables.models import Event

Run = Callable[[CommandContext], object]
_BLANK = Event()


class NotSeated(Refusal):
    def __init__(self) -> None:
        super().__init__("You have no seat at this table.")


class NeedsLock(Exception):
    """A command can't do without its table's lock. Nothing of it has been stored."""


@dataclass(frozen=True)
class Applied:
    """A command that has been committed."""

    snapshot: Snapshot  # as the command left it
    event: Event | None  # None for a retry of a command that was applied before
    reply: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class _Record:
    """All that is to be written of a command."""

    outcome: Outcome
    event: Event
    changes: str | None  # the event's, as JSON
    edits: dict[str, sheets.Edit]
    layers: list[layers.Row]


def execute_for_server(table_id: str, kind: str, run: Run, even_deleted: bool = False) -> Applied:
    """Apply a change that a view has already allowed, such as seating a newcomer."""
    with locked(table_id, even_deleted) as snapshot:
        return commit(snapshot, Viewer(0, "The table"), secrets.token_hex(10), kind, run)


def preview(snapshot: Snapshot, actor: Viewer, message: Mapping[str, Any]) -> Any:
    """The view of one of the game's previews. Nothing is stored."""
    game, roller = snapshot.game, import_string(settings.ROLLER)()
    return apply(
        game, snapshot.scene, actor, action(game.previews, message), roller, "preview"
    ).value


@contextmanager
def locked(table_id: str, even_deleted: bool = False) -> Iterator[Snapshot]:
    """The table as it stands, in a transaction that holds its lock."""
    try:
        with transaction.atomic():
            if (snapshot := live.load(table_id, True, even_deleted)) is None:
                raise NotSeated
            with snapshot.memo.in_use():
                yield snapshot
    except Refusal:
        raise
    except BaseException:
        live.discard(table_id)
        raise


def commit(before: Snapshot, actor: Viewer, key: str, kind: str, run: Run) -> Applied:
    """Apply and store one command. The caller has the table `locked`."""
    return _store(before, _record(before, _apply(before, actor, key, kind, run), kind))


def apply_then_lock(before: Snapshot, actor: Viewer, key: str, kind: str, run: Run) -> Applied:
    """As `commit`, but only the writing is done under the lock, since SQLite's is every table's.

    Raises `NeedsLock` if the command writes rows of its own, or the table changes meanwhile.
    """
    with before.memo.in_use(), connection.execute_wrapper(_only_read):
        record = _record(before, _apply(before, actor, key, kind, run), kind)
    with locked(before.table.pk) as now:
        if now.head == before.head:
            return _store(before, record)
    raise NeedsLock


def _only_read(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    if not sql.startswith("SELECT"):
        raise NeedsLock
    return execute(sql, *rest)


def _apply(before: Snapshot, actor: Viewer, key: str, kind: str, run: Run) -> Outcome:
    after = before.working_copy()

    def command(turn: AnyTurn) -> CommandContext:
        context = CommandContext(after, turn)
        run(context)
        if turn.state.elsewhere:
            elsewhere.follow(context)
        return context

    roller = import_string(settings.ROLLER)()
    stored, keeps_state = before.stored_state, _is_plain_move(before, kind)
    return apply(before.game, before.scene, actor, command, roller, key, stored, keeps_state)


def _is_plain_move(before: Snapshot, kind: str) -> bool:
    """Whether it moves a token where that means nothing to the game, and shows nobody anything."""
    if kind != "move_token" or before.game.reads_board or before.state.elsewhere:
        return False
    board = before.scene.board
    return not (board and board.vision.on)


def _store(before: Snapshot, record: _Record) -> Applied:
    outcome, event = record.outcome, record.event
    after = outcome.value.snapshot
    for write in outcome.value.writes:
        write()
    sheets.save(outcome.value, record.edits)
    layers.put(record.layers)
    columns = queries.advance(before.table, after.table, event, record.changes)
    after.state, after.stored_state = outcome.turn.state, outcome.state
    if not before.game.reads_board and _changed_only_boards(before, outcome.value, columns):
        after.keep_panels_of(before)
    live.keep(after)
    return Applied(after, event, outcome.value.reply)


def _changed_only_boards(before: Snapshot, context: CommandContext, columns: Set[str]) -> bool:
    if not context.map or context.assets_changed or context.turn.entries:
        return False
    has_same_row = columns <= {"seq", "revision", "stage_revision"}
    return has_same_row and context.snapshot.seats is before.seats


def _record(before: Snapshot, outcome: Outcome, kind: str) -> _Record:
    context: CommandContext = outcome.value
    table, turn = context.table, context.turn
    table.state = outcome.state
    changed = list(diff.between(before.stored_state, table.state, ("state",)))
    edits, rows = sheets.edits_in(context), list[layers.Row]()
    for edit in edits.values():
        changed += edit.changes
    if context.undo is Undo.MAP and (changed or turn.label):
        context.undo = Undo.TABLE
    changed += boards.changes(context, rows)
    session = table.state if table.state["in_session"] else before.stored_state
    entries = stored_entries(context.snapshot.game, turn)
    table.seq += 1
    event = queries.copied(
        _BLANK,
        table_id=table.pk,
        seq=table.seq,
        key=turn.key,
        seat_id=turn.actor.seat or None,
        type=kind,
        session=session["session"] if session["in_session"] else None,
        entries=entries or None,
        undoes=context.undoes,
        **Event.search_columns(entries),
    )
    if context.undo is not Undo.NEVER:
        event.changes, event.label = changed or None, turn.label
    if context.undo is Undo.MAP and changed:
        event.map = context.map
    if event.label:
        table.undo_key, table.undo_label = event.key, event.label
    changes = plain_json.dumps(event.changes).decode() if event.changes else None
    return _Record(outcome, event, changes, edits, rows)

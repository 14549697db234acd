"""The statements that every command runs. Building one costs the ORM several times what running
it costs the database, so each is built once and then run with new values."""

from collections.abc import Callable, Sequence, Set
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, OuterRef, QuerySet, Subquery
from django.db.models.base import ModelState
from django.utils import timezone
from pydantic_core import to_json

from characters.models import Character
from rules.models import new_revision
from tables.models import Event, Table

Rows = Callable[..., QuerySet[Any, Any]]
ModelT = TypeVar("ModelT", bound=Model)


class SeatRow(NamedTuple):
    """A seat's columns, as the database gives them."""

    id: int
    user: int | None
    name: str
    is_gm: bool
    is_co_gm: bool
    colour: int
    handover: str
    claim: str
    claimant: int | None
    character: object
    sheet_revision: str | None


class Head(NamedTuple):
    """All that tells whether a table has changed.

    The seats are here because a sheet is edited, and an account deleted, without the table's lock.
    """

    revisions: tuple[str, str]  # the table's and its setting's
    seats: list[SeatRow]


@cache
def _sql(rows: Rows, values: int) -> str:
    return rows(*["0"] * values).query.sql_with_params()[0]


def run(sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Run a statement that has no % but its placeholders, and give its rows.

    Django's cursor takes as long as SQLite does, so it is used only where it has work to do.
    """
    db = connections[DEFAULT_DB_ALIAS]
    if db.vendor == "sqlite" and db.connection and not (db.execute_wrappers or db.queries_logged):
        db.validate_no_broken_transaction()
        with db.wrap_database_errors:
            return list(db.connection.execute(sql.replace("%s", "?"), values))
    with db.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall()) if cursor.description else []


def _run(rows: Rows, *values: str) -> list[tuple[Any, ...]]:
    return run(_sql(rows, len(values)), values)


def _head(table_id: str) -> QuerySet[Any, Any]:
    seats = (f"seats__{column}" for column in ("removed", *SeatRow._fields[:-1]))
    # As a range, or SQLite would take the primary key over the index that holds the revision.
    sheet = Character.with_deleted.filter(pk__range=[OuterRef("seats__character")] * 2).order_by()
    found = Table.objects.filter(pk=table_id).order_by("seats__id")
    revision = Subquery(sheet.values("revision"))
    return found.values_list("revision", "setting__revision", *seats, revision)


def _locked_head(table_id: str) -> QuerySet[Any, Any]:
    return _head(table_id).select_for_update(of=["self"])


def head(table_id: str, lock: bool = False) -> Head | None:
    rows = _run(_locked_head if lock else _head, table_id)
    # PostgreSQL finds no row if the one that it waited for now joins another setting.
    while lock and not rows and _run(_head, table_id):
        rows = _run(_locked_head, table_id)
    if not rows:
        return None
    seats = [SeatRow(*seat) for _, _, removed, *seat in rows if seat[0] and not removed]
    return Head(rows[0][:2], seats)


def _event(table_id: str, key: str) -> QuerySet[Any, Any]:
    return Event.objects.filter(table=table_id).filter(key=key).values_list("seq")


def seq_of(table_id: str, key: str) -> int | None:
    """Where the event with this key is in its table's order, if there is one."""
    return next((seq for (seq,) in _run(_event, table_id, key)), None) if key.isalnum() else None


_EVENT_COLUMNS = [field.attname for field in Event._meta.fields if not field.primary_key]
_ADD_EVENT = "INSERT INTO tables_event ({}) VALUES ({})".format(
    ", ".join(f'"{column}"' for column in _EVENT_COLUMNS),
    ", ".join(["%s"] * len(_EVENT_COLUMNS)),
)
_event_values = itemgetter(*_EVENT_COLUMNS)
_TABLE_COLUMNS = [field.attname for field in Table._meta.fields]


def copied(row: ModelT, **columns: object) -> ModelT:
    """A row's copy, with these columns changed, made more quickly than by `copy` or `Model()`."""
    twin, state = object.__new__(type(row)), ModelState()
    vars(state).update(vars(row._state), fields_cache=dict(row._state.fields_cache))
    vars(twin).update(vars(row), _state=state, **columns)
    return twin


def _json(value: object) -> str | None:
    return None if value is None else to_json(value).decode()


def _changed_columns(before: Table, after: Table) -> dict[str, Any]:
    old, new = vars(before), vars(after)
    return {column: new[column] for column in _TABLE_COLUMNS if new[column] != old[column]}


def advance(before: Table, after: Table, event: Event, changes: str | None) -> Set[str]:
    """Store a command's event, which gets no `pk`, and the columns that it changed in its table.

    `changes` are the event's, as JSON. Returns those columns' names.
    """
    event.at, after.revision = timezone.now(), new_revision()
    row = _changed_columns(before, after)
    adapt_time = connection.ops.adapt_datetimefield_value
    encoded = {"entries": _json(event.entries), "changes": changes, "at": adapt_time(event.at)}
    run(_ADD_EVENT, _event_values(vars(event) | encoded))
    if "state" in row:
        row["state"] = _json(after.state)
    if "deleted" in row:
        row["deleted"] = adapt_time(after.deleted)
    columns = ", ".join([f'"{column}" = %s' for column in row])
    run(f"UPDATE tables_table SET {columns} WHERE id = %s", [*row.values(), after.pk])
    return row.keys()

"""The statements that every command runs. Building one costs the ORM several times what running
it costs the database, so each is built once and then run with new values."""

import json
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import QuerySet

from rules.models import Setting
from tables.models import Event, Seat, Table

Rows = Callable[..., QuerySet[Any, Any]]
# In the model's order. `created` is left to load on demand.
TABLE_FIELDS = (
    *("id", "name", "setting_id", "invite", "state", "seq"),
    *("undo_key", "undo_label", "shown", "stage_revision", "screen", "pause"),
)


@cache
def _sql(rows: Rows, values: int) -> str:
    return rows(*["0"] * values).query.sql_with_params()[0]


def _run(rows: Rows, *values: str) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(_sql(rows, len(values)), values)
        return list(cursor.fetchall())


def _table(table_id: str) -> QuerySet[Any, Any]:
    found = Table.objects.filter(pk=table_id, deleted=None)
    return found.values_list(*TABLE_FIELDS, "setting__revision")


def _locked_table(table_id: str) -> QuerySet[Any, Any]:
    return _table(table_id).select_for_update(of=["self"])


@lru_cache(maxsize=64)
def _setting(pk: int, revision: str) -> Setting:
    return Setting.objects.get(pk=pk)


def table(table_id: str, lock: bool) -> Table | None:
    for *values, revision in _run(_locked_table if lock else _table, table_id):
        found = Table.from_db(connection.alias, TABLE_FIELDS, values)
        found.state = json.loads(found.state)
        found.setting = _setting(found.setting_id, revision)
        return found
    return None


def _seats(table_id: str) -> QuerySet[Any, Any]:
    return Seat.objects.filter(table=table_id, removed=False).values_list(
        *("id", "user", "name", "is_gm", "is_co_gm", "colour", "handover"),
        *("character", "character__revision"),
    )


def seats(table_id: str) -> list[tuple[Any, ...]]:
    """Seats in use: their fields as `_seats` lists them, as the database gives them."""
    return _run(_seats, table_id)


def _event(table_id: str, key: str) -> QuerySet[Any, Any]:
    return Event.objects.filter(table=table_id).filter(key=key).values_list("seq")


def seq_of(table_id: str, key: str) -> int | None:
    """Where the event with this key is in its table's order, if there is one."""
    return next((seq for (seq,) in _run(_event, table_id, key)), None) if key.isalnum() else None


_EVENT_FIELDS = [field for field in Event._meta.fields if not field.primary_key]
_ADD_EVENT = "INSERT INTO tables_event ({}) VALUES ({})".format(
    ", ".join(f'"{field.column}"' for field in _EVENT_FIELDS),
    ", ".join(["%s"] * len(_EVENT_FIELDS)),
)


def advance(changed: Table, event: Event) -> None:
    """Store a command's event, which gets no `pk`, and what it changed in its table's row."""
    database = connections[DEFAULT_DB_ALIAS]
    values = [f.get_db_prep_save(f.pre_save(event, True), database) for f in _EVENT_FIELDS]
    with database.cursor() as cursor:
        cursor.execute(_ADD_EVENT, values)
        cursor.execute(
            "UPDATE tables_table SET state = %s, seq = %s, undo_key = %s, undo_label = %s,"
            " stage_revision = %s WHERE id = %s",
            [
                json.dumps(changed.state),
                changed.seq,
                changed.undo_key,
                changed.undo_label,
                changed.stage_revision,
                changed.pk,
            ],
        )

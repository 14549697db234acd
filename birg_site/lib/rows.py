"""A database's rows as JSON, the same from SQLite and from PostgreSQL."""

import base64
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.db import connection, models, transaction
from django.db.migrations.loader import MigrationLoader

from rules.refusal import Refusal

Model = type[models.Model]
Migration = tuple[str, str]


@contextmanager
def one_moment() -> Iterator[None]:
    """A snapshot: every read sees the database as the first did, and no writer has to wait."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # atomic() would take the write lock.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.connection.rollback()
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield


@contextmanager
def one_of_many() -> Iterator[None]:
    """A transaction of a long job, which then rests for as long as it held the lock.

    SQLite keeps no queue: a command that waits only tries again now and then, and would find the
    job's next transaction there each time.
    """
    with transaction.atomic():
        began = time.monotonic()
        yield
    time.sleep(time.monotonic() - began)


def shipped() -> list[Migration]:
    """This version's migrations, sorted. By the files' names: loading them takes time and room."""
    return sorted(
        (app.label, file.stem)
        for app in apps.get_app_configs()
        for file in Path(app.path, "migrations").glob("[!_~]*.py")
    )


def known(migrations: Iterable[Migration], whose: str) -> list[Migration]:
    """The migrations, sorted. One that this version lacks is refused."""
    found, ours = sorted(set(migrations)), set(shipped())
    if unknown := [".".join(key) for key in found if key not in ours]:
        raise Refusal(
            f"{whose} is from a newer version of BIRG Table: this one lacks {unknown[0]:.80}."
            " Upgrade first."
        )
    return found


def apps_after(migrations: list[Migration]) -> Apps:
    return MigrationLoader(None, replace_migrations=False).project_state(migrations).apps


def models_after(migrations: list[Migration]) -> dict[str, Model]:
    """The models as those migrations left them, by their tables' names."""
    registry = apps if migrations == shipped() else apps_after(migrations)
    found = registry.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in found if m._meta.managed and not m._meta.proxy}


def columns(model: Model) -> list[str]:
    """By name, since a model and its migrations may have them in different orders."""
    return sorted(field.attname for field in model._meta.local_concrete_fields)


def plain(value: Any) -> Any:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    # Times, UUIDs and decimals, which their fields read back from text.
    return value if isinstance(value, str | int | float | list | dict | None) else str(value)


def dump(model: Model) -> Iterator[list[Any]]:
    for row in model._base_manager.order_by("pk").values_list(*columns(model)).iterator():
        yield [plain(value) for value in row]


def load(model: Model, names: list[str], rows: Iterator[list[Any]]) -> None:
    """Insert rows just as they are given: bulk_create would stamp each with today's date."""
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    fields, quote = [by_name[name] for name in names], connection.ops.quote_name
    listed = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quote(model._meta.db_table)} ({listed}) VALUES ({places})"
    with connection.cursor() as cursor:
        while batch := list(islice(rows, 1000)):
            ready = [[_ready(*pair) for pair in zip(fields, row, strict=True)] for row in batch]
            cursor.executemany(sql, ready)


def _ready(field: "models.Field[Any, Any]", value: Any) -> Any:
    return field.get_db_prep_save(None if value is None else field.to_python(value), connection)

"""Bringing the database up to this version."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from birg_site.backups import making, schema
from birg_site.config import data_folder
from birg_site.lib import rows

_KEPT = 3


@contextmanager
def alone(job: str = "start") -> Iterator[None]:
    """A turn at a job, among the processes on one data folder or on one PostgreSQL."""
    lock = int.from_bytes(f"birg{job}".encode()[:8])
    with data_folder.turn_to(job):
        if connection.vendor != "postgresql":
            yield
            return
        connection.cursor().execute("SELECT pg_advisory_lock(%s)", [lock])
        try:
            yield
        finally:
            connection.cursor().execute("SELECT pg_advisory_unlock(%s)", [lock])


def migrate() -> None:
    """Apply new migrations. SQLite is backed up first, since nobody else looks after it."""
    applied = rows.known(MigrationRecorder(connection).applied_migrations(), "The database")
    if applied and applied != rows.shipped() and connection.vendor == "sqlite":
        making.in_folder("before-upgrade", _KEPT)
    schema.update()

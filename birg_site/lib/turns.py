"""Jobs that only one thread, of all the processes on one database, may do at a time."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import connection


def if_free(job: str) -> AbstractContextManager[bool]:
    """Whether it has the turn. It never waits, and a crash gives the turn up."""
    if connection.vendor == "postgresql":
        return _in_postgres(job)
    return _in_a_file(job)


@contextmanager
def _in_a_file(job: str) -> Iterator[bool]:
    folder = Path(settings.DATA_DIR, "locks")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(folder / job, "ab+") as file:
        yield locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)


@contextmanager
def _in_postgres(job: str) -> Iterator[bool]:
    """Its processes may be on several machines."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(hashtextextended(%s, 0))", [job])
        [has_it] = cursor.fetchone()
        try:
            yield has_it
        finally:
            if has_it:
                cursor.execute("SELECT pg_advisory_unlock(hashtextextended(%s, 0))", [job])

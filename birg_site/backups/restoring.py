"""Checking a backup, and putting it in place in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pydantic
from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import DatabaseError, DataError, IntegrityError, connection, transaction

from birg_site.backups import schema
from birg_site.backups.manifest import FORMAT, VERSION, Manifest
from birg_site.config import data_folder
from birg_site.lib import archives, rows
from rules.faults import located
from rules.refusal import Refusal


class Backup:
    """A backup that has been found whole."""

    def __init__(self, archive: archives.Reader) -> None:
        self._archive = archive
        try:
            self.manifest = Manifest.model_validate(archive.manifest)
        except pydantic.ValidationError as error:
            raise Refusal(f"The backup’s manifest is damaged at {located(error)}.") from None
        self._migrations = rows.known(self.manifest.migrations, "That backup")
        self._models = rows.models_after(self._migrations)
        for name in sorted(self._models.keys() | self.manifest.tables.keys()):
            model, table = self._models.get(name), self.manifest.tables.get(name)
            if not (model and table and sorted(table.columns) == rows.columns(model)):
                raise Refusal(f"The backup’s “{name:.80}” doesn’t match its own migrations.")
            if sum(1 for _ in archive.lines(f"rows/{name}.jsonl")) != table.rows:
                raise Refusal(f"The backup is incomplete: “{name}” should have {table.rows} rows.")
        # Up to release 0.2.0, the count took in whatever else lay in the uploads folder.
        files = len(archive.under("uploads/"))
        strays = sum(name.startswith("uploads/") for name in archive.strays)
        if not files <= self.manifest.uploads <= files + strays:
            raise Refusal(
                f"The backup is incomplete: it should have {self.manifest.uploads} files."
            )

    def restore(self) -> None:
        """Put it in place of whatever the database holds, and bring it up to this version."""
        with connection.constraint_checks_disabled(), transaction.atomic():
            _drop_tables()
            schema.create(self._migrations)
            self._load_rows()
            schema.update()
            self._store_files()
        if self.manifest.secret:
            data_folder.prepare(self.manifest.secret)

    def _load_rows(self) -> None:
        with connection.cursor() as cursor:
            for name, model in self._models.items():
                lines = self._archive.lines(f"rows/{name}.jsonl")
                with _misfit_refused(f"“{name}” has one that is damaged or repeated"):
                    rows.load(model, self.manifest.tables[name].columns, lines)
            with _misfit_refused("one names another that isn’t there"):
                connection.check_constraints()
                for sql in connection.ops.sequence_reset_sql(no_style(), [*self._models.values()]):
                    cursor.execute(sql)
            # Migrations follow in this transaction, and can't alter a table with checks pending.
            if connection.vendor == "postgresql":
                cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")

    def _store_files(self) -> None:
        for name in self._archive.under("uploads/"):
            # A name is never used for two pictures, so replacing one loses nothing.
            default_storage.delete(name)
            self._archive.store(f"uploads/{name}", name)


@contextmanager
def _misfit_refused(cause: str) -> Iterator[None]:
    try:
        yield
    except (DataError, IntegrityError, ValidationError, ValueError, TypeError, OverflowError):
        raise Refusal(f"The backup’s rows don’t fit: {cause}. Nothing changed.") from None


@contextmanager
def checked(path: Path, most_mb: int) -> Iterator[Backup]:
    """The backup in a file, unless it is damaged or would unpack to over `most_mb`."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror}.") from None
    with file, archives.reading(file, "a backup", FORMAT, VERSION, most_mb) as found:
        yield Backup(found)


def _our_tables() -> list[str]:
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [name for name in connection.introspection.table_names() if name.startswith(ours)]


def _drop_tables() -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in _our_tables():
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)}{cascade}")


def is_occupied() -> bool:
    try:
        return bool(_our_tables())
    except DatabaseError:
        if connection.vendor != "sqlite":
            raise
        return True  # by a damaged file

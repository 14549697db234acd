"""Making a database's tables, without going through their history where there are no rows."""

from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from birg_site.lib import rows


def create(migrations: list[rows.Migration]) -> None:
    """Give an empty database the tables that those migrations would, in a tenth of the time.

    So a migration may change rows, but must not be the only source of any.
    """
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for model in rows.apps_after(migrations).get_models():
            if model._meta.managed and not model._meta.proxy:
                editor.create_model(model)
        recorder.migration_qs.bulk_create(
            recorder.Migration(app=app, name=name) for app, name in migrations
        )


def update() -> None:
    """Bring the tables, if there are any, up to this version, and otherwise make them."""
    applied, shipped = sorted(MigrationRecorder(connection).applied_migrations()), rows.shipped()
    if applied and applied != shipped:
        call_command("migrate", interactive=False, verbosity=0)
        return
    if not applied:
        create(shipped)
    # Permissions are made here, and an earlier start may have been stopped before that.
    emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)

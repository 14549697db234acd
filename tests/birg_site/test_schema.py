"""A new database is made in one step, and must be what the migrations would have made."""

import json

import pytest
from django.db import connection

from tests.support.server import birg
from tests.support.services import new_database

PRINT = f"from {__name__} import described; print(described())"
CREATE = "from birg_site.backups import schema; schema.update()"


def described():
    """Each table's columns, constraints and count of rows, in no order and with no names."""
    look = connection.introspection
    with connection.cursor() as cursor:
        return json.dumps(
            {
                table: {
                    "columns": sorted(map(str, look.get_table_description(cursor, table))),
                    "constraints": sorted(map(str, look.get_constraints(cursor, table).values())),
                    "rows": cursor.execute(f"SELECT COUNT(*) FROM {table}").fetchone(),
                }
                for table in look.table_names()
            }
        )


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_new_database_is_what_the_migrations_make(tmp_path, request, database):
    def after(name, *words):
        env = {}
        if database == "postgres":
            env = {"DATABASE_URL": new_database(request.getfixturevalue("postgres"))}
        assert birg(tmp_path / name, *words, **env).stderr == ""
        return json.loads(birg(tmp_path / name, "shell", "-v0", "-c", PRINT, **env).stdout)

    migrated = after("migrated", "migrate")
    assert migrated["tables_event"]["constraints"]
    assert after("created", "shell", "-c", CREATE) == migrated

"""A command that has waited for its table's row, as it does on PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from rules.catalogs import catalog_of, install_starters, store
from rules.models import Setting
from tests.support.cast import Cast


def someone_waits():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks WHERE NOT granted"
            " AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.fetchone()


@pytest.mark.row_locks
@pytest.mark.django_db(transaction=True)
def test_a_command_that_waited_behind_a_change_of_setting_is_applied():
    install_starters()
    cast = Cast()
    other = Setting.objects.create(game="birg", name="Other", slug="other")
    store.write(other, catalog_of(cast.table.setting))

    def speak():
        try:
            return cast.ann.do("say", text="Still here")
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            cast.gm.do("choose_setting", setting="other")
            said = pool.submit(speak)
            while not (someone_waits() or said.done()):
                time.sleep(0.01)
        assert said.result().type == "say"

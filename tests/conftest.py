import gc
import os
from unittest.mock import patch

import pytest
from _pytest.runner import runtestprotocol
from django.core.files import locks
from django.core.management.commands import migrate
from playwright.sync_api import sync_playwright

from birg_site.backups import schema
from birg_site.lib import rate_limits, workers
from rules.memo import Memo
from tests.support import forking, services
from tests.support import server as servers
from tests.support import starters as starter_rows
from tests.support.browser import HOW_TO_GET_ONE, Browser, find_chromium
from tests.support.server import Server
from tests.support.stack import make_room_under

pytest_plugins = ["tests.support.cast", "tests.support.cut_once"]

# Set for the run on PostgreSQL and Redis; see tests/support/services.py.
POSTGRES = os.environ.get("BIRG_TEST_DATABASE_URL")


def pytest_configure():
    servers.start_birg = forking.start
    workers.subprocess = forking.for_workers
    # Collecting garbage at Python's usual pace takes a tenth of the tests' time.
    gc.set_threshold(50_000)
    make_room_under(pytest.Session.perform_collect)
    make_room_under(runtestprotocol)


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests also wait for servers."""
    return min((os.cpu_count() or 1) + 1, 8)


def pytest_collection_modifyitems(config, items):
    """Share the tests out between the run on SQLite and the run on PostgreSQL and Redis."""
    belongs = _differs_on_postgres if POSTGRES else lambda item: not _needs_postgres(item)
    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = filter(belongs, items)


def _needs_postgres(item):
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    names = {*item.fixturenames, *(value for value in parameters if isinstance(value, str))}
    return "postgres" in names or bool(item.get_closest_marker("row_locks"))


def _differs_on_postgres(item):
    if _needs_postgres(item):
        return True
    if item.get_closest_marker("one_lock"):
        return False
    if item.path.parent.name == "journeys":
        return item.path.name == "test_fray.py"
    uses = {"db", "transactional_db", "server"} & set(item.fixturenames)
    return bool(uses or item.get_closest_marker("django_db"))


@pytest.fixture(autouse=True)
def _no_earlier_attempts():
    rate_limits.forget()


@pytest.fixture(scope="session")
def django_db_setup(request, django_db_blocker):
    """The tables are made as at a first start. `test_schema.py` runs the migrations."""
    with patch.object(migrate.Command, "handle", lambda *args, **options: schema.update()):
        request.getfixturevalue("django_db_setup")
    if not POSTGRES:
        with django_db_blocker.unblock():
            starter_rows.keep_pages()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    marker = item.get_closest_marker("django_db")
    commits = "transactional_db" in item.fixturenames or (marker and marker.kwargs)
    starter_rows.lay("starters" in item.fixturenames and not commits)


@pytest.fixture
def starters(db):
    starter_rows.install()


@pytest.fixture
def long_memory(monkeypatch):
    """For a test that opens the same pages over and over, which a table's memo is too small for."""
    cached = Memo.cached
    monkeypatch.setattr(Memo, "cached", lambda memo, function, _: cached(memo, function, 2000))


@pytest.fixture(scope="session")
def postgres():
    """The URL of a PostgreSQL server. A test that asks for it is part of the run on that alone."""
    return POSTGRES


@pytest.fixture(scope="session")
def prepared_database(postgres, prepared_data_dir):
    url = services.new_database(postgres)
    with Server(prepared_data_dir, DATABASE_URL=url):
        return url


@pytest.fixture(scope="session")
def prepared_data_dir(tmp_path_factory):
    """A data folder after its first start: migrated, with catalogs and static files, no owner."""
    base = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        base = base.parent  # which the workers share
    folder, done = base / "prepared", base / "prepared.done"
    with open(base / "prepared.lock", "w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not done.exists():
            with Server(folder):
                pass
            done.touch()
    return folder


@pytest.fixture
def data_dir(prepared_data_dir, tmp_path):
    return servers.copy_of(prepared_data_dir, tmp_path / "data")


@pytest.fixture
def second_data_dir(prepared_data_dir, tmp_path):
    """As on another machine, with the same secret."""
    return servers.copy_of(prepared_data_dir, tmp_path / "second")


@pytest.fixture
def server(data_dir, request):
    env = {}
    if POSTGRES:
        database = services.new_database(POSTGRES, request.getfixturevalue("prepared_database"))
        env = {"DATABASE_URL": database, "REDIS_URL": os.environ["BIRG_TEST_REDIS_URL"]}
    with Server(data_dir, **env) as running:
        yield running


@pytest.fixture
def browser(server):
    # It takes `server` so as to close first, before its pages can miss the server.
    # Playwright runs an event loop, beside which the ORM refuses to work, so it lasts one test.
    with sync_playwright() as playwright:
        executable = find_chromium(playwright)
        if not executable:
            pytest.skip(HOW_TO_GET_ONE)
        chromium = Browser(playwright, executable)
        yield chromium
        chromium.close()
    assert not chromium.errors, "The browser reported errors:\n" + "\n".join(chromium.errors)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    return _fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped_in_ci((yield))


def _fail_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing is skipped in CI: {report.longrepr}"
    return report

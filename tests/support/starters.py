"""The starter catalogs, installed in earnest once and from then on copied in."""

import sqlite3

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.db import connection

from rules.catalogs import install_starters
from rules.models import Setting
from tests.support.copies import Rows

_rows = None
# SQLite's pages, by whether they have the starters. Each test is rolled back to those laid last.
_pages = {}
_laid = False


def install():
    """A copy keeps its revision, so its catalog is not read again either."""
    global _rows
    if _laid:
        return
    if Setting.objects.exists():
        install_starters()
    elif _rows:
        _rows.insert()
    else:
        install_starters()
        _rows = Rows(apps.get_app_config("rules").get_models(include_auto_created=True))


def keep_pages():
    """Call it on a new database, outside any transaction."""
    for has_starters in (False, True):
        if has_starters:
            install()
        _pages[has_starters] = sqlite3.connect(":memory:")
        connection.connection.backup(_pages[has_starters])
    _pages[False].backup(connection.connection)


def lay(has_starters):
    """Before a test's transaction begins. It spares `install` its work, where pages were kept."""
    global _laid
    if _pages and has_starters != _laid:
        _pages[has_starters].backup(connection.connection)
        ContentType.objects.clear_cache()
        _laid = has_starters

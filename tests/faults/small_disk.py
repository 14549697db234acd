"""Settings in which SQLite finds the disk full once its file has grown by a few pages."""

import os

from tests.support.server_settings import *  # noqa: F403

_limit = f"; PRAGMA max_page_count={os.environ['BIRG_TEST_PAGES']}"
DATABASES["default"]["OPTIONS"]["init_command"] += _limit  # noqa: F405

"""Importing this does what every server would do alike, and then forgets the settings.

Only the process that `forking` forks imports it. Each fork reads its own settings.
"""

import gc
import os
import re
import sys
from importlib import import_module
from unittest.mock import patch

import django
from django.conf import global_settings, settings
from django.db import connections
from django.template import engines
from django.urls import reverse
from django.utils.functional import empty
from PIL import Image

from tests.support.server import ROOT, environment

MODULES = [
    "PIL.ImageCms",
    "PIL.ImageDraw",
    "autobahn.twisted.websocket",
    "axes.middleware",
    "birg_site.cli",
    "birg_site.management.commands.serve",
    "birg_site.web.middleware",
    "channels.routing",
    "channels.security.websocket",
    "django.contrib.auth.middleware",
    "django.contrib.messages.middleware",
    "django.contrib.sessions.middleware",
    "django.core.asgi",
    "django.core.management.commands.migrate",
    "django.db.backends.sqlite3.base",
    "django.db.models.sql.compiler",
    "psycopg",
    "rules.book.syntax",
    "rules.board.uvtt",
    "rules.games.birg.game",
    "rules.games.skirmish.game",
    "rules.games.torchbearer.game",
    "rules.pictures.pdf",
    "rules.pictures.picture",
    "tables.campaigns.importing",
    "tables.realtime.routing",
    "tables.views.book_files",
    "twisted.application.service",
    "twisted.internet.asyncioreactor",
    "twisted.internet.endpoints",
    "twisted.web.http",
]
# What is loaded here may keep the settings that it reads. Every fork has the same of these.
MAY_BE_READ = re.compile(
    "ABSOLUTE_URL_OVERRIDES|AUTH_USER_MODEL|AXES_.*|DEBUG|DEFAULT_.*|FORCE_SCRIPT_NAME"
    "|INSTALLED_APPS|LANGUAGE_CODE|LOGGING.*|ROOT_URLCONF|TEMPLATES|USE_I18N"
)


def _load_templates():
    folder = ROOT / "templates"
    for path in folder.rglob("*.html*"):
        name = path.relative_to(folder).as_posix()
        if not name.startswith("admin/"):
            engines["jinja2" if path.suffix == ".jinja" else "django"].get_template(name)


def _forget_settings():
    read = {name for name in vars(settings) if name.isupper() and not MAY_BE_READ.fullmatch(name)}
    assert read <= {"DATABASES"}, f"Loading the site read settings that forks may change: {read}"
    for name in dir(settings):
        if name.startswith("AXES_"):  # it adds its defaults once, when it is imported
            setattr(global_settings, name, getattr(settings, name))
    del connections["default"], connections.settings
    connections._settings = None
    settings._wrapped = empty
    del sys.modules["birg_site.settings"], sys.modules["birg_site"].settings


gc.set_threshold(50_000)
with patch.dict(os.environ, environment(ROOT / "no data folder"), clear=True):
    django.setup()
    for module in MODULES:
        import_module(module)
    Image.init()
    reverse("home")
    _load_templates()
assert "twisted.internet.reactor" not in sys.modules, "Forks can't share an event loop."
_forget_settings()
gc.collect()
gc.freeze()

import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import connection
from django.utils.module_loading import import_string

from birg_site.accounts import setup_link
from birg_site.backups import upgrading
from birg_site.config import data_folder, public, store_python
from birg_site.management.base import PlainCommand
from birg_site.server import addresses, garbage, lean, static_files, upkeep
from rules.catalogs import install_starters, install_worlds
from rules.games.registry import GAMES
from rules.refusal import Refusal
from tables.models import Table


class Command(PlainCommand):
    help = "Set up the data folder and run the server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", default="8000", help="8000 by default; 0 picks a free one")
        parser.add_argument("--lan", action="store_true", help="serve the local network too")
        parser.add_argument(
            "--public-url", metavar="URL", help="where players reach a proxy or tunnel to this port"
        )

    def handle(self, *args: str, **options: Any) -> None:
        port, lan = options["port"], options["lan"]
        if not (port.isdecimal() and len(port) <= 5 and int(port) <= 65535):
            raise Refusal(f"A port is a number from 0 to 65535, not “{port}”.")
        if options["public_url"]:
            for name, value in public.settings_at(options["public_url"]).items():
                setattr(settings, name, value)
        with data_folder.claimed(alone=False):
            self._serve(int(port), lan)

    def _serve(self, port: int, lan: bool) -> None:
        lean.one_heap()
        with upgrading.alone():
            upgrading.migrate()
            install_starters()
            install_worlds()
            static_files.collect()
        data_folder.temporary().mkdir(mode=0o700, exist_ok=True)
        settings.FILE_UPLOAD_TEMP_DIR = str(data_folder.temporary())
        setup_path = setup_link.issue()
        # Now, or a table's first command might import its game while others wait for its lock.
        for game in Table.objects.values_list("setting__game", flat=True).distinct().order_by():
            GAMES.get(game)
        connection.close()
        upkeep.start()

        # Importing these installs Twisted's reactor and loads every view; `--help` needs neither.
        with lean.without_tls():
            from birg_site.server.daphne import run

        application = import_string(settings.ASGI_APPLICATION)
        garbage.start()
        # A command waits this long for a busy thread after each of its queries. Any shorter, and
        # a busy server spends its time switching. Windows counts whole milliseconds.
        sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)

        def ready(real_port: int) -> None:
            if lan:
                addresses.refresh(real_port)
                addresses.watch(real_port, lambda: self._say(_network_lines()))
            self._say(_welcome(real_port, lan, setup_path))

        run(static_files.serving(application), "0.0.0.0" if lan else "127.0.0.1", port, ready)

    def _say(self, lines: list[str]) -> None:
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _welcome(port: int, lan: bool, setup_path: str | None) -> list[str]:
    local_url = f"http://127.0.0.1:{port}"
    lines = [f"BIRG Table is running at {local_url}"]
    if lan:
        lines += _network_lines()
        lines.append(f"If phones can't connect, let port {port} through this computer's firewall.")
    if settings.PUBLIC_URL:
        lines.append(f"Public address: {settings.PUBLIC_URL}")
    elif not lan:
        lines.append("Only this computer can reach it. For phones, start it with --lan.")
    lines.append(f"Data folder: {settings.DATA_DIR}")
    lines += filter(None, [store_python.warning(settings.DATA_DIR), _uploads_warning()])
    if setup_path:
        lines.append("Create the owner's account at this one-time set-up link:")
        origins = [local_url, settings.PUBLIC_URL]
        lines += [f"  {origin}{setup_path}" for origin in origins if origin]
    return [*lines, "Press Ctrl+C to stop."]


def _network_lines() -> list[str]:
    if not settings.LAN_URLS:
        return ["No network address was found. Invite links will have one once you join a network."]
    return [f"On this network: {url}" for url in settings.LAN_URLS]


def _uploads_warning() -> str:
    """What to tell a host whose uploads folder takes no writes. Play can go on without it."""
    if not isinstance(default_storage, FileSystemStorage):
        return ""
    folder = Path(default_storage.location)
    nearest = next((path for path in (folder, *folder.parents) if os.path.exists(path)), folder)
    if nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK):
        return ""
    return (
        f"Uploads will fail: this user can't write to {folder}."
        " Under systemd, see ProtectSystem and ProtectHome in the unit."
    )

"""Runs `birg upkeep` by the clock, in a process of its own so that play never waits for it."""

import os
import subprocess
import sys
import threading
import time

from django.conf import settings


def start() -> None:
    threading.Thread(target=_repeat, name="upkeep", daemon=True).start()


def _repeat() -> None:
    first, later = settings.UPKEEP_SECONDS
    folders = os.environ | {
        "BIRG_DATA_DIR": str(settings.DATA_DIR),
        "BIRG_UPLOADS_DIR": str(settings.MEDIA_ROOT),
    }
    time.sleep(first)
    while True:
        # It reports its own failures, on the server's standard error.
        command = [sys.executable, "-m", "birg_site", "upkeep"]
        subprocess.run(command, cwd=settings.PACKAGE_DIR.parent, env=folders, check=False)
        time.sleep(later)

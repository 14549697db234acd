"""The real `birg serve`, in a process of its own."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.dice_script import FILE_NAME

ROOT = Path(__file__).resolve().parents[2]
BIRG = [sys.executable, str(ROOT / "manage.py")]
# Browsers trust localhost as if it were https. This name is as insecure as a LAN address.
HOST = "birg.test"
PATIENCE = 120  # seconds; it only ends a hang


def environment(data_dir, settings="birg_site.settings"):
    """Never the developer's own data folder, database or Redis."""
    own = ("BIRG_", "DATABASE_URL", "REDIS_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    return inherited | {
        "BIRG_DATA_DIR": str(data_dir),
        "DJANGO_SETTINGS_MODULE": settings,
        "PYTHONUTF8": "1",
    }


def copy_of(data_dir, folder):
    shutil.copytree(data_dir, folder, ignore=shutil.ignore_patterns("static-cache"))
    return with_static_files(data_dir, folder)


def with_static_files(data_dir, folder):
    """Spare a new data folder its collecting. Links do, since a server only replaces them."""
    shutil.copytree(data_dir / "static-cache", folder / "static-cache", copy_function=os.link)
    return folder


def start_afresh(words, env, stdout, stderr, program=BIRG):
    """Start `birg` in a new interpreter. What it prints is added to the two files."""
    with open(stdout, "a") as out, open(stderr, "a") as err:
        return subprocess.Popen(
            [*program, *words], env=env, stdin=subprocess.DEVNULL, stdout=out, stderr=err
        )


# Under pytest this is `forking.start`, which is quicker. Benchmarks measure a new interpreter.
start_birg = start_afresh


def birg(data_dir, *words, **env):
    """Run one `birg` command to its end."""
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdout", "stderr")]
        process = start_birg(words, environment(data_dir) | env, *streams)
        try:
            status = process.wait(PATIENCE)
        finally:
            process.kill()
        printed = [stream.read_text("utf-8") for stream in streams]
    return subprocess.CompletedProcess(process.args, status, *printed)


class Server:
    def __init__(self, data_dir, *flags, settings="tests.support.server_settings", **env):
        self.env = env
        self.data_dir = data_dir
        self.flags = flags
        self.settings = settings
        self.port = 0
        self.output = ""  # what the latest start printed
        self._process = None
        self._stdout = data_dir.with_suffix(".out")
        self._stderr = data_dir.with_suffix(".err")

    @property
    def url(self):
        """For the `browser` fixture, the only client that can resolve it."""
        return f"http://{HOST}:{self.port}"

    @property
    def local_url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def setup_path(self):
        match = re.search(r"/set-up/\S+", self.output)
        return match and match[0]

    @property
    def setup_url(self):
        """None if the server started with an owner."""
        return self.setup_path and self.url + self.setup_path

    @property
    def pid(self):
        return self._process.pid

    @property
    def log(self):
        """Standard error, over every start."""
        return self._stderr.read_text("utf-8")

    def script_dice(self, *faces):
        """Queue the faces of the next dice. When the queue is empty, dice are random."""
        with (self.data_dir / FILE_NAME).open("a") as script:
            script.write("".join(f" {face}" for face in faces))

    def launch(self, *how):
        return start_birg(*how)

    def start(self):
        self._stdout.write_text("")
        self._stderr.touch()
        self._process = self.launch(
            ["serve", "--port", str(self.port), *self.flags],
            environment(self.data_dir, self.settings) | self.env,
            self._stdout,
            self._stderr,
        )
        deadline = time.monotonic() + PATIENCE
        while "Ctrl+C" not in (output := self._stdout.read_text("utf-8")):
            if self._process.poll() is not None or time.monotonic() > deadline:
                self._process.kill()
                raise AssertionError(f"The server didn't start:\n{output}{self.log}")
            time.sleep(0.02)
        self.output = output
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", output)[1])

    def stop(self):
        self._process.terminate()
        try:
            self._process.wait(PATIENCE)
        finally:
            self._process.kill()

    def kill(self):
        self._process.kill()
        self._process.wait()

    def restart(self):
        """On the same port and data folder."""
        self.stop()
        self.start()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        assert "Traceback" not in self.log, f"The server logged an error:\n{self.log}"

"""Starts `birg` and its workers as forks of a process that has loaded the site already.

The tests start each some two hundred times, and loading is most of each start. A fork still is a
process of its own, which reads its settings and runs the real entry point.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
import threading
from multiprocessing.connection import Connection
from types import SimpleNamespace

from tests.support.server import BIRG, start_afresh
from tests.support.stack import make_room_under

PRELOADED = ["tests.support.forked_site", __name__]
# The others change what `forked_site` has loaded already.
_SETTINGS = {
    "birg_site.settings",
    "tests.birg_site.prompt_upkeep",
    "tests.birg_site.roaming",
    "tests.faults.days_later",
    "tests.faults.fuse",
    "tests.faults.small_disk",
    "tests.support.server_settings",
}
# An interpreter reads these only when it starts.
_READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ")
_CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
_one_worker = threading.Lock()  # two threads that wait for forks may lose an exit status


def start(words, env, stdout, stderr):
    """As `start_afresh`, which it falls back on wherever a fork would behave differently."""
    ours = os.environ | {"PYTHONUTF8": "1"}
    differs = any(env[name] != ours.get(name) for name in env if name.startswith(_READ_AT_START))
    if differs or env["DJANGO_SETTINGS_MODULE"] not in _SETTINGS or not _CAN_FORK:
        return start_afresh(words, env, stdout, stderr)
    args = [*BIRG, *map(str, words)]
    return Fork(args, _run, args[1:], env, stdout, stderr)


def _run_worker(args, *, cwd, stdin, stdout, timeout, check):
    """As `subprocess.run` of `python -m MODULE`, called as `birg_site.lib.workers` calls it."""
    assert (args[1], stdout, check) == ("-m", subprocess.PIPE, True)
    with (
        _one_worker,
        Connection(os.dup(stdin.fileno())) as source,
        tempfile.NamedTemporaryFile() as printed,
    ):
        process = Fork(args, _work, args[2:], cwd, source, printed.name)
        try:
            status = process.wait(timeout)
        finally:
            process.kill()
        done = subprocess.CompletedProcess(args, status, printed.read())
    done.check_returncode()
    return done


# For the workers of the tests' own process. A real server starts its workers afresh.
for_workers = SimpleNamespace(**vars(subprocess) | ({"run": _run_worker} if _CAN_FORK else {}))


class Fork:
    """The part of `subprocess.Popen` that the tests use."""

    def __init__(self, args, target, *arguments):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(PRELOADED)
        self.args = args
        self._process = context.Process(target=target, args=arguments)
        self._process.daemon = True
        self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()


@make_room_under
def _run(argv, env, stdout, stderr):
    from birg_site.cli import main

    multiprocessing.current_process().daemon = False  # or it could start no process of its own
    make_room_under(threading.Thread.run)
    os.environ.clear()
    os.environ.update({name: str(value) for name, value in env.items()})
    for stream, path in ((sys.stdout, stdout), (sys.stderr, stderr)):
        with open(path, "a") as file:
            os.dup2(file.fileno(), stream.fileno())
        stream.reconfigure(encoding="utf-8")
    sys.argv = argv
    main()


def _work(argv, folder, source, stdout):
    os.chdir(folder)
    os.dup2(source.fileno(), 0)
    with open(0) as sys.stdin, open(stdout, "w") as sys.stdout:
        sys.argv = argv
        runpy.run_module(argv[0], run_name="__main__")

"""The longest that a roll at one table waits while another does each of the heaviest things."""

import json
import multiprocessing
import re
import subprocess
import sys
import time
import zipfile
from contextlib import ExitStack, contextmanager
from http.cookiejar import Cookie
from io import BytesIO
from itertools import product
from random import Random

from PIL import Image

from rules.board.board import MAX_SHINING, MAX_SQUARES, MAX_WALLS
from tests.bench import book, heavy_tables
from tests.bench.processes import peak_mb
from tests.bench.servers import SETTINGS, own_server
from tests.support import dungeon, maps
from tests.support.remote import Remote, Socket
from tests.support.server import environment

PAUSE = 0.01  # seconds between the neighbour's commands
ROOM = 8  # squares along a side
NOTES, LONGEST_NOTE = 1000, 200_000


def _keep_rolling(options, pipe):
    """In a process of its own, where the heavy table's frames can't delay its clock."""
    waits = []

    def timed(command):
        time.sleep(PAUSE)
        began = time.perf_counter()
        _do(socket, command)
        waits.append(time.perf_counter() - began)
        socket.frames.clear()

    with Socket(options) as socket:
        start = next(c for c in socket.offered("start_roll") if "kind" not in c)
        while True:
            timed(start)
            timed(socket.offered("roll")[0])
            if pipe.poll():
                if not pipe.recv():
                    return
                pipe.send(max(waits))
                waits.clear()


@contextmanager
def _neighbour(owner):
    """Gives a function: the longest wait, in milliseconds, since it was last called."""
    player = owner.invited(owner.create_table(), "Ann")
    with player.socket() as socket:
        socket.do(socket.offered("pick_ready_made")[0])
    processes = multiprocessing.get_context("spawn")
    ours, theirs = processes.Pipe()
    roller = processes.Process(target=_keep_rolling, args=[player.socket_options(), theirs])
    roller.start()
    theirs.close()

    def longest():
        ours.send(True)
        return round(1000 * ours.recv(), 1)

    try:
        yield longest
    finally:
        ours.send(False)
        roller.join()


def _do(socket, command):
    frame = socket.do(command)
    assert "refused" not in frame, frame["refused"]
    return frame


def _read(person, path):
    with person.open(path) as response:
        return response.read()


def _send_file(gm, route, content):
    gm.get(route)  # for the cookie that lets a large file in
    head = b'--x-x-x\r\nContent-Disposition: form-data; name="file"; filename="sent.zip"\r\n\r\n'
    form = {"Content-Type": "multipart/form-data; boundary=x-x-x"}
    with gm.open(route, head + content + b"\r\n--x-x-x--\r\n", **form) as response:
        return response.url, response.read().decode()


def _vault():
    random, file = Random(1), BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for n in range(NOTES):
            archive.writestr(f"Notes/Room {n}.md", book._text(random, NOTES))
        long = "\n\n".join(book._text(random, NOTES) for _ in range(150))
        archive.writestr("Notes/Everything.md", long[:LONGEST_NOTE])
    return file.getvalue()


def _largest_map():
    """Rooms with a doorway in two sides, a door in the first, and a lamp in the nearest."""
    rooms = sorted(product(range(0, MAX_SQUARES - ROOM, ROOM), repeat=2), key=max)
    lines = []
    for x, y in rooms:
        for start, end in (0, 3), (5, ROOM):
            lines += [[(x + start, y), (x + end, y)], [(x, y + start), (x, y + end)]]
        lines += [[(x + 2, y + 2), (x + 2.5, y + 2.5)], [(x + 6, y + 6), (x + 6.5, y + 6.2)]]
    lamps = [dungeon.lamp(x + 4, y + 2, reach=5) for x, y in rooms[:MAX_SHINING]]
    picture = Image.new("RGB", (MAX_SQUARES * 6,) * 2, "tan")
    door, size = [(3, ROOM), (5, ROOM)], (MAX_SQUARES,) * 2
    return maps.universal(picture, lines[: MAX_WALLS - 1], [door], size=size, lights=lamps)


class _Heavy:
    """Each method in `THINGS` does one heavy thing, and returns once it is done."""

    THINGS = (
        "crowd_arrives",
        "toss_up",
        "chat_roll",
        "item_move",
        "connecting",
        "search",
        "recap",
        "book_import",
        "book_export",
        "export",
        "campaign_import",
        "map_upload",
        "map_opens",
        "sight",
        "aligning",
    )

    def __init__(self, server, sockets):
        fill = [sys.executable, "-m", heavy_tables.__name__]
        env = environment(server.data_dir, SETTINGS)
        self.tables = json.loads(subprocess.check_output(fill, env=env))
        self.server, self.sockets = server, sockets
        self.vault, self.map_file = _vault(), _largest_map()

    def person(self, table, seat=0):
        person, found = Remote(self.server.local_url), self.tables[table]
        where = (None, False, "127.0.0.1", False, False, "/", True, False, None, True, None, None)
        person.cookies.set_cookie(Cookie(0, "sessionid", found["sessions"][seat], *where, {}))
        person.table = found["path"]
        return person

    def gather(self, table):
        seats = range(len(self.tables[table]["sessions"]))
        return [self.sockets.enter_context(self.person(table, n).socket()) for n in seats]

    def crowd_arrives(self):
        self.crowd = self.gather("crowd")

    def toss_up(self):
        for _ in range(3):
            _do(self.crowd[0], self.crowd[0].offered("toss_up")[0])

    def chat_roll(self):
        for socket in self.crowd[:10]:
            _do(socket, {"type": "say", "text": "/roll 40d6"})

    def item_move(self):
        move = {"type": "move_item", "character": self.tables["crowd"]["characters"][0]}
        for place in ("hands", "down") * 2:
            _do(self.crowd[1], move | {"item": "i0", "to": place})

    def connecting(self):
        for seat in 1, 2, 0:
            person = self.person("secrets", seat)
            person.get(person.table)
            with person.socket() as socket:
                assert socket.log

    def search(self):
        for seat, words in product((0, 1), book.SEARCHES):
            person = self.person("secrets", seat)
            _read(person, f"{person.table}book/search?q={words}")

    def recap(self):
        gm = self.person("secrets")
        assert _read(gm, f"{gm.table}recap/1.md").count(b"lantern") >= heavy_tables.SECRETS

    def book_import(self):
        gm = self.person("book")
        _, page = _send_file(gm, f"/import/?table={gm.table.split('/')[2]}", self.vault)
        assert re.search(r"1,?001 pages added", page), page

    def book_export(self):
        gm = self.person("secrets")
        _read(gm, f"{gm.table}book/export")

    def export(self):
        for table in "secrets", "campaign":
            gm = self.person(table)
            self.campaign = _read(gm, f"{gm.table}export")

    def campaign_import(self):
        address, page = _send_file(self.person("campaign"), "/import/", self.campaign)
        assert "made=" in address, page

    def map_upload(self):
        gm = self.person("map")
        gm.get(gm.table)
        self.scene = maps.send(gm, self.map_file)["scene"]

    def map_opens(self):
        self.party = self.gather("map")
        for socket in self.party:
            socket.hello(map={})
        _do(self.party[0], {"type": "start_exploring", "scene": self.scene, "at": (4, 4)})

    def sight(self):
        gm, on_map = self.party[0], {"scene": self.scene}
        for light in "dark", "bright":
            _do(gm, on_map | {"type": "set_sight", "light": light})
            for n, token in enumerate(self.tables["map"]["characters"]):
                step = on_map | {"type": "move_token", "token": token}
                _do(gm, step | {"to": (4, 4 + ROOM * 3 * n)})
                _do(self.party[n + 1], step | {"to": (5, 4 + ROOM * 3 * n)})
            _do(gm, on_map | {"type": "open_door", "at": (4, ROOM), "open": light == "dark"})

    def aligning(self):
        """Under the most walls, with sight on and then off, and then taken back."""
        gm, grid = self.party[0], {"type": "align_grid", "grid": True, "left": 3, "top": 2}
        _do(gm, grid | {"scene": self.scene, "square": 6.4})
        _do(gm, {"type": "set_sight", "scene": self.scene, "on": False})
        _do(gm, grid | {"scene": self.scene, "square": 6.2})
        _do(gm, {"type": "undo_on_map", "scene": self.scene})


def measure(things=_Heavy.THINGS):
    with (
        own_server() as server,
        ExitStack() as sockets,
    ):
        owner = Remote.owner(server)
        heavy, waits = _Heavy(server, sockets), {}
        with _neighbour(owner) as longest:
            longest()  # its first roll fills caches
            for thing in things:
                getattr(heavy, thing)()
                waits[f"neighbour_{thing}_ms"] = longest()
        return waits | {
            "neighbour_ms": max(waits.values()),
            "neighbour_peak_mb": peak_mb(server.pid),
        }

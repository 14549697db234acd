"""Players who, like the page, send each command again until the server has answered it."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from websockets.exceptions import WebSocketException

from tests.support.remote import Remote
from tests.support.server import PATIENCE


class Talker:
    def __init__(self, person, name):
        self.person, self.name = person, name
        self.answered = 0
        self.progress = threading.Semaphore(0)

    def line(self, n):
        return f"{self.name}-{n}"

    def say_next(self, socket):
        line = self.line(self.answered)
        frame = socket.do({"id": line, "type": "say", "text": f"/roll d20 # <{line}>"})
        assert "refused" not in frame
        self.answered += 1
        self.progress.release()

    def talk(self, stop):
        with suppress(WebSocketException, OSError), self.person.socket() as socket:
            while not stop.is_set():
                self.say_next(socket)

    def wait_for(self, lines):
        for _ in range(lines):
            assert self.progress.acquire(timeout=PATIENCE)


def seat_talkers(server):
    gm = Remote.owner(server)
    invite = gm.create_table()
    return gm, [Talker(gm.invited(invite, name), name) for name in ("Ann", "Ben", "Cy")]


@contextmanager
def talking(talkers):
    """They talk as fast as they are answered, until this ends or the server does."""
    stop = threading.Event()
    with ThreadPoolExecutor(len(talkers)) as threads:
        for talker in talkers:
            talker.progress = threading.Semaphore(0)
        running = [threads.submit(talker.talk, stop) for talker in talkers]
        try:
            yield
        finally:
            stop.set()
    for thread in running:
        thread.result()


def lines_of(talker, texts):
    """The numbers of the talker's lines among these, in order."""
    return [int(n) for n in re.findall(rf"<{talker.name}-(\d+)>", "\n".join(texts))]

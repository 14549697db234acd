"""Where sockets' database work and rules run, so that one table's slow turn holds up no other."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, close_old_connections, connections

logger = logging.getLogger(__name__)

T = TypeVar("T")

SLOW = 0.01  # seconds on one job, after which those that wait get another thread
MOST_THREADS = 4


class Worker:
    """Runs jobs in order on one thread, since more would only contend for the interpreter.

    While that is busy with a slow job, a new thread takes over. The old one ends with its job.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._guard = Lock()
        self._threads = 0
        self._current: Thread | None = None
        self._busy_since: float | None = None  # of the current thread
        self._awaited = 0
        self._watching = False

    def submit(self, job: Callable[[], None]) -> None:
        """From any thread. Someone must `wait` for what comes of it."""
        self._jobs.put(job)

    async def run(self, work: Callable[[], T]) -> T:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.submit(partial(settle, answer, work))
        return await self.wait(answer)

    async def wait(self, answer: "asyncio.Future[T]") -> T:
        if self._current is None:
            self._add_thread()
        self._awaited += 1
        if self._awaited > 1 and not self._watching:
            self._watch()
        try:
            return await answer
        finally:
            self._awaited -= 1

    def _watch(self) -> None:
        since = self._busy_since
        if since and time.monotonic() - since > SLOW and not self._jobs.empty():
            self._add_thread()
        self._watching = self._awaited > 1
        if self._watching:
            asyncio.get_running_loop().call_later(SLOW / 2, self._watch)

    def _add_thread(self) -> None:
        with self._guard:
            if self._threads < MOST_THREADS and (self._busy_since or not self._current):
                thread = Thread(target=lambda: self._work(thread), name=self.name, daemon=True)
                self._threads, self._current, self._busy_since = self._threads + 1, thread, None
                thread.start()

    def _work(self, me: Thread) -> None:
        connection = connections[DEFAULT_DB_ALIAS]
        while True:
            job = self._jobs.get()
            self._busy_since = time.monotonic()
            try:
                job()
                if connection.errors_occurred or self._jobs.empty():
                    release_connection()
            except Exception:
                logger.exception("A job of the %s thread failed", self.name)
            with self._guard:
                if self._current is not me:
                    self._threads -= 1
                    break
                self._busy_since = None
        connections.close_all()


def release_connection() -> None:
    """Close this thread's if it has failed, or give it back if it is from PostgreSQL's pool."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.errors_occurred or connection.close_at is not None:
        close_old_connections()


def settle(answer: "asyncio.Future[T]", work: Callable[[], T]) -> None:
    """Do the work here, and give what comes of it to the event loop."""
    answer.get_loop().call_soon_threadsafe(attempt(answer, work))


def attempt(answer: "asyncio.Future[T]", work: Callable[[], T]) -> Callable[[], None]:
    """Do the work here. The event loop must call what this returns, to give the answer."""
    try:
        return partial(_give, answer.set_result, work())
    except Exception as error:
        return partial(_give, answer.set_exception, error)


def _give(setter: Callable[[Any], None], value: Any) -> None:
    with suppress(asyncio.InvalidStateError):  # whoever waited has been cancelled
        setter(value)

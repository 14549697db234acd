"""Building a command's frames on another thread, while its commit waits for the disk."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import Any

from django.db import connection

from tables.engine.execute import Applied
from tables.realtime import messages
from tables.realtime.client import Client, Frame
from tables.realtime.threads import MOST_THREADS, release_connection

_threads = ThreadPoolExecutor(MOST_THREADS, "drafts")


class Draft:
    """A command that is stored as this is made. Its `frames` show it only if it was committed."""

    def __init__(self, sent: messages.Sent) -> None:
        self._sent = sent
        self._seqs = [client.seq for client in sent.clients]
        self._built: Future[dict[Client, Frame]] | None = None
        self._settled = Event()
        try:
            self._stored = messages.store_alone(sent, before_commit=self._begin)
        finally:
            self._settled.set()

    def frames(self) -> dict[Client, Frame]:
        if self._built:
            if isinstance(self._stored, Applied):
                return self._built.result()
            wait([self._built])
            for client, seq in zip(self._sent.clients, self._seqs, strict=True):
                client.forget_since(seq)
        return messages.answer(self._sent, self._stored)

    def _begin(self, applied: Applied) -> None:
        self._built = _threads.submit(self._build, applied)

    def _build(self, applied: Applied) -> dict[Client, Frame]:
        try:
            with connection.execute_wrapper(self._after_commit):
                return messages.answer(self._sent, applied)
        finally:
            release_connection()

    def _after_commit(self, execute: Callable[..., Any], *query: Any) -> Any:
        """Any sooner, a query from this thread would not find what the command wrote."""
        self._settled.wait()
        return execute(*query)

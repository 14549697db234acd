"""Applying sockets' commands. Those that wait together are committed together."""

import asyncio
from collections.abc import Callable
from functools import partial
from threading import Lock

from tables.dispatch import may_be_slow
from tables.realtime import messages
from tables.realtime.client import Client, Frame
from tables.realtime.drafts import Draft
from tables.realtime.messages import Sent
from tables.realtime.threads import Worker, attempt, release_connection

MOST = 64  # commands in a batch, whose first is answered only after its last is applied

Answer = asyncio.Future[dict[Client, Frame]]
Build = Callable[[], dict[Client, Frame]]

_worker = Worker("commands")
_guard = Lock()
# Changed only in the event loop. One batch, of the first, is under way whenever there are any.
_unanswered: list[tuple[Sent, Answer]] = []


async def run(sent: Sent) -> dict[Client, Frame]:
    """The frames that follow from a command. A room has one such command under way at a time."""
    if may_be_slow(sent.table_id, sent.message):
        alone = partial(messages.command, sent.table_id, sent.sender, sent.message, sent.clients)
        return await _worker.run(alone)
    answer: Answer = asyncio.get_running_loop().create_future()
    _unanswered.append((sent, answer))
    if len(_unanswered) == 1:
        _worker.submit(_store_a_batch)
    return await _worker.wait(answer)


def _store_a_batch() -> None:
    # In one order everywhere, so that two processes can't each hold a row that the other needs.
    jobs = sorted(_unanswered[:MOST], key=lambda job: job[0].table_id)
    batch = _Batch(jobs[0][1].get_loop(), len(jobs))
    try:
        for (_, answer), build in zip(jobs, _store([sent for sent, _ in jobs]), strict=True):
            _worker.submit(partial(batch.build, answer, build))
    finally:
        _worker.submit(batch.end)


def _store(batch: list[Sent]) -> list[Build]:
    if len(batch) == 1:
        draft = Draft(batch[0])
        release_connection()  # its other thread may need the pool's last
        return [draft.frames]
    stored = zip(batch, messages.store(batch), strict=True)
    return [partial(messages.answer, sent, outcome) for sent, outcome in stored]


class _Batch:
    """The answers to commands that shared a commit.

    They go to the event loop together, and the next batch waits until they are sent: two threads
    that take turns do about 4% more than two that contend. An answer that is slow to build loses
    its place, since another thread then ends the batch.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop, size: int) -> None:
        self._loop, self._size = loop, size
        self._built: list[Callable[[], None]] = []
        self._ended = False

    def build(self, answer: Answer, work: Build) -> None:
        give = attempt(answer, work)
        with _guard:
            if self._ended:
                self._loop.call_soon_threadsafe(give)
            else:
                self._built.append(give)

    def end(self) -> None:
        with _guard:
            self._ended = True
        self._loop.call_soon_threadsafe(self._answer)

    def _answer(self) -> None:
        for give in self._built:
            give()
        del _unanswered[: self._size]
        if _unanswered:
            self._loop.call_soon(_worker.submit, _store_a_batch)

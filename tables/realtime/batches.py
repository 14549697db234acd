"""Applying sockets' commands. Those that wait together are committed together."""

import asyncio
from functools import partial
from threading import Lock

from tables.dispatch import may_be_slow
from tables.realtime import messages
from tables.realtime.client import Client, Frame
from tables.realtime.messages import Sent
from tables.realtime.threads import Worker, settle

MOST = 64  # commands in a batch, whose first is answered only after its last is applied

Answer = asyncio.Future[dict[Client, Frame]]

_worker = Worker("commands")
_guard = Lock()
# The first stay here until they are stored, so one batch is under way whenever there are any.
_unstored: list[tuple[Sent, Answer]] = []


async def run(sent: Sent) -> dict[Client, Frame]:
    """The frames that follow from a command. A room has one such command under way at a time."""
    if may_be_slow(sent.table_id, sent.message):
        alone = partial(messages.command, sent.table_id, sent.sender, sent.message, sent.clients)
        return await _worker.run(alone)
    answer: Answer = asyncio.get_running_loop().create_future()
    with _guard:
        _unstored.append((sent, answer))
        if len(_unstored) == 1:
            _worker.submit(_store_a_batch)
    return await _worker.wait(answer)


def _store_a_batch() -> None:
    # In one order everywhere, so that two processes can't each hold a row that the other needs.
    batch = sorted(_unstored[:MOST], key=lambda job: job[0].table_id)
    try:
        outcomes = messages.store([sent for sent, _ in batch])
        for (sent, answer), stored in zip(batch, outcomes, strict=True):
            _worker.submit(partial(settle, answer, partial(messages.answer, sent, stored)))
    finally:
        with _guard:
            del _unstored[: len(batch)]
            if _unstored:
                _worker.submit(_store_a_batch)

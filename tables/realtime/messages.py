"""One message from a browser, by socket or by POST, and the frames that follow from it."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from pydantic import ValidationError

from birg_site.lib import disk, plain_json
from rules.games.commands import explain
from rules.games.scene import ONLOOKER
from rules.refusal import Refusal
from tables.board.tracing import Trace, Wish
from tables.dispatch import Hook, execute
from tables.engine.execute import Applied
from tables.engine.live import discard, load
from tables.engine.snapshot import Snapshot
from tables.models import Event
from tables.realtime.client import GONE, Client, Frame
from tables.realtime.frames import FrameBuilder

logger = logging.getLogger(__name__)

MAX_MESSAGE = 72 * 1024  # by POST: what a socket takes, with a hello around it


class CutOff(Refusal):
    """The line to the database broke, so a command may or may not have been stored."""


@dataclass(frozen=True)
class Sent:
    """A command from a browser, and the clients who are to be sent what follows from it."""

    table_id: str
    sender: Client
    message: dict[str, Any]
    clients: list[Client]


def read_message(text: str | bytes | None) -> dict[str, Any]:
    if len(text or "") > MAX_MESSAGE:
        raise Refusal("That is too long to send.")
    return plain_json.read_object(text, "A message")


def refresh(table_id: str, clients: Iterable[Client]) -> dict[Client, Frame]:
    snapshot = load(table_id)
    return _frames(snapshot, clients) if snapshot else dict.fromkeys(clients, GONE)


def _frames(
    snapshot: Snapshot, clients: Iterable[Client], newest: Event | None = None
) -> dict[Client, Frame]:
    with snapshot.memo.in_use():
        builder = FrameBuilder(snapshot, newest)
        return {client: builder.frame(client) for client in clients}


def heartbeat(table_id: str, clients: Iterable[Client]) -> dict[Client, Frame]:
    """As `refresh`, but no view is built for a client that can have missed nothing."""
    if (snapshot := load(table_id)) is None:
        return dict.fromkeys(clients, GONE)
    builder = FrameBuilder(snapshot)
    with snapshot.memo.in_use():
        return {c: {} if builder.has_sent_all(c) else builder.frame(c) for c in clients}


def trace(
    table_id: str, sender: Client, message: dict[str, Any], clients: Iterable[Client]
) -> dict[Client, Frame]:
    """See `tables.board.tracing`."""
    try:
        wish = Wish.model_validate(message)
    except ValidationError as error:
        return {sender: {"refused": explain(error)}}
    if not ((snapshot := load(table_id)) and (seat := snapshot.seat_of(sender.user))):
        return {}
    frames = {}
    with snapshot.memo.in_use():
        traced = Trace(snapshot, seat, wish)
        for client in (client for client in clients if client.board.open):
            if client.screen and client.screen == snapshot.table.screen:
                frames[client] = traced.frame(client.board, ONLOOKER)
            elif not client.screen and (watcher := snapshot.seat_of(client.user)):
                frames[client] = traced.frame(client.board, watcher.viewer())
    return frames


def command(
    table_id: str, sender: Client, message: dict[str, Any], clients: Iterable[Client]
) -> dict[Client, Frame]:
    sent = Sent(table_id, sender, message, list(clients))
    return answer(sent, store_alone(sent))


def store(batch: Sequence[Sent]) -> list[Applied | Refusal]:
    """Commit the commands of several tables with one wait for the disk.

    If anything fails, nothing of the batch is kept, and each command is tried alone.
    """
    try:
        with transaction.atomic():
            return [_apply(sent) for sent in batch]
    except Exception:
        for sent in batch:
            discard(sent.table_id)
    return [store_alone(sent) for sent in batch]


def _apply(sent: Sent, before_commit: Hook | None = None) -> Applied | Refusal:
    try:
        plain_json.check(sent.message)
        return execute(sent.table_id, sent.sender.user, sent.message, before_commit)
    except Refusal as refusal:
        return refusal


def store_alone(sent: Sent, before_commit: Hook | None = None) -> Applied | Refusal:
    try:
        return _apply(sent, before_commit)
    except (OperationalError, InterfaceError) as error:
        if _line_broke(error):
            return CutOff(str(error))
        logger.error("Could not store a command: %s", error)
        failed = f"The server could not store that ({error}). Nothing changed."
        return Refusal(disk.FULL if disk.is_full(error) else failed)
    except Exception:
        # Unanswered, the browser would send it again after every reconnect, for ever.
        logger.exception("A command failed")
        return Refusal("The server failed on that, and logged why. Nothing changed.")


def _line_broke(error: Exception) -> bool:
    """PostgreSQL gave no answer, or that of a broken connection or a shutdown."""
    code = getattr(error.__cause__, "sqlstate", "")
    return code is None or code.startswith(("08", "57P"))


def answer(sent: Sent, stored: Applied | Refusal) -> dict[Client, Frame]:
    """The sender's frame has "ack", and "refused" if it was. Send none before the commit."""
    sender, command_id = sent.sender, sent.message.get("id")
    reply: Frame = {"ack": command_id if isinstance(command_id, str) else None}
    if isinstance(stored, CutOff):  # with no answer, the page keeps it and sends it again
        raise OperationalError(str(stored))
    if isinstance(stored, Refusal):
        frame = refresh(sent.table_id, [sender])[sender]
        return {sender: frame | reply | {"refused": str(stored)}}
    frames = _frames(stored.snapshot, sent.clients, stored.event)
    return frames | {sender: frames.get(sender, {}) | stored.reply | reply}

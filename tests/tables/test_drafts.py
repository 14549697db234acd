"""Frames that are built while their command is being committed."""

import threading

import pytest
from django.db import OperationalError, connection

from birg_site.lib.addresses import Address
from tables.engine import live
from tables.realtime import messages
from tables.realtime.client import Client
from tables.realtime.drafts import Draft


@pytest.fixture
def clients(cast):
    cast.gm.do("add_scene")
    scene = cast.gm.sync(map={})["board"]["head"]["all"]["id"]
    cast.gm.do("show_scene", scene=scene)
    clients = [Client(person.user.pk, Address("", False)) for person in (cast.gm, cast.ann)]
    for client in clients:
        client.greet(cast.table.pk, {"map": {}, "rows": True})
    messages.refresh(cast.table.pk, clients)
    return clients


def sent(cast, clients, **message):
    return messages.Sent(cast.table.pk, clients[0], {"id": "a"} | message, clients)


def at_commit(patch, function):
    """Within a test's transaction, the outermost savepoint is the commit."""
    depth, called = len(connection.savepoint_ids), []

    def commit(savepoint):
        if len(connection.savepoint_ids) == depth and not called:
            called.append(savepoint)
            function()

    patch.setattr(connection, "savepoint_commit", commit)


def test_frames_are_built_during_the_commit_but_query_only_after_it(cast, clients, monkeypatch):
    begun, queried, order = threading.Event(), threading.Event(), []

    def answer(*_):
        begun.set()
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        order.append("query")
        queried.set()
        return "frames"

    def commit():
        assert begun.wait(30)
        queried.wait(0.1)
        order.append("commit")

    monkeypatch.setattr(messages, "answer", answer)
    at_commit(monkeypatch, commit)
    assert Draft(sent(cast, clients, type="say", text="Hello")).frames() == "frames"
    assert order == ["commit", "query"]


@pytest.mark.parametrize("kind", ["say", "add_foe", "move_token"])
def test_a_commit_that_fails_shows_nothing_and_the_next_shows_all(cast, clients, monkeypatch, kind):
    def fail():
        raise OperationalError("disk I/O error")

    scene, token = live.load(cast.table.pk).table.shown, cast.ann.character
    fields = {"text": "Wolf", "name": "Wolf"}
    if kind == "move_token":
        fields = {"scene": scene, "token": token, "to": (7, 7)}
    command = sent(cast, clients, type=kind, **fields)
    with monkeypatch.context() as patch:
        at_commit(patch, fail)
        [(client, frame)] = Draft(command).frames().items()
    assert client is clients[0]
    assert "Nothing changed" in frame["refused"]
    assert "Wolf" not in str(frame)
    assert frame["board"]["tokens"]["all"][token]["at"] != [7, 7]

    frames = messages.command(cast.table.pk, clients[0], command.message, clients)
    new = Client(cast.ann.user.pk, Address("", False))
    new.greet(cast.table.pk, {"map": {}, "rows": True})
    whole = messages.refresh(cast.table.pk, [new])[new]
    for part in ("panels", "rows", "board"):
        assert frames[clients[1]][part] == whole[part]
    assert ("Wolf" in frames[clients[1]].get("log", "")) == (kind != "move_token")

"""Commands of several tables that are committed together."""

import pytest
from django.db import OperationalError, connection

from birg_site.lib.addresses import Address
from tables.engine import live, queries
from tables.models import Event
from tables.realtime import messages
from tables.realtime.client import Client
from tables.realtime.frames import FrameBuilder
from tests.support.cast import Cast


def sent(cast, **message):
    gm = Client(cast.gm.user.pk, Address("", False), seq=0)
    messages.refresh(cast.table.pk, [gm])
    return messages.Sent(cast.table.pk, gm, {"id": "a", "type": "say"} | message, [gm])


def answers(batch):
    stored = zip(batch, messages.store(batch), strict=True)
    return [messages.answer(each, outcome)[each.sender] for each, outcome in stored]


@pytest.fixture
def casts(starters):
    return [Cast(players=(), host=host) for host in "abc"]


def said(casts):
    return [Event.objects.filter(table=cast.table, type="say").count() for cast in casts]


def test_a_refusal_leaves_the_rest_of_its_batch(casts):
    texts = ["One", "/roll nonsense", "Three"]
    one, two, three = answers([sent(c, text=text) for c, text in zip(casts, texts, strict=True)])
    assert "One" in one["log"]
    assert "Three" in three["log"]
    assert ["refused" in frame for frame in (one, two, three)] == [False, True, False]
    assert said(casts) == [1, 0, 1]


def test_a_command_that_fails_costs_no_other_its_place(casts, monkeypatch):
    def advance(before, after, *event, real=queries.advance):
        columns = real(before, after, *event)
        if after.pk == casts[1].table.pk:
            raise OperationalError("disk I/O error")
        return columns

    batch = [sent(cast, text="Hello") for cast in casts]
    monkeypatch.setattr(queries, "advance", advance)
    frames = answers(batch)
    assert ["Hello" in frame.get("log", "") for frame in frames] == [True, False, True]
    assert "Nothing changed" in frames[1]["refused"]
    assert said(casts) == [1, 0, 1]


def test_a_commit_that_fails_shows_nothing_and_keeps_no_live_table(casts, monkeypatch):
    def commit(savepoint):  # within a test's transaction, the outermost savepoint is the commit
        if len(connection.savepoint_ids) == depth and savepoint not in failed:
            failed.add(savepoint)
            raise OperationalError("disk I/O error")

    depth, failed = len(connection.savepoint_ids), set()
    batch = [sent(cast, text="Hello") for cast in casts]
    with monkeypatch.context() as patch:
        patch.setattr(connection, "savepoint_commit", commit)
        stored = messages.store(batch)
    assert not {cast.table.pk for cast in casts} & live._tables.keys()
    for each, outcome in zip(batch, stored, strict=True):
        assert messages.answer(each, outcome)[each.sender].keys() == {"ack", "refused"}
    assert said(casts) == [0, 0, 0]


def test_a_heartbeat_builds_views_only_after_a_change(cast, monkeypatch):
    table, ann = cast.table.pk, Client(cast.ann.user.pk, Address("", False), seq=0)
    messages.refresh(table, [ann])
    with monkeypatch.context() as patch:
        patch.delattr(FrameBuilder, "frame")
        assert messages.heartbeat(table, [ann]) == {ann: {}}
    cast.gm.do("say", text="No nudge came")
    assert "No nudge came" in messages.heartbeat(table, [ann])[ann]["log"]

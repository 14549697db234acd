"""Commands of several tables that are committed together."""

import asyncio
import threading

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from birg_site.lib.addresses import Address
from tables.engine import live, queries
from tables.models import Event, Table
from tables.realtime import batches, messages
from tables.realtime.client import Client
from tables.realtime.frames import FrameBuilder
from tables.realtime.threads import Worker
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


@pytest.fixture
def queue(monkeypatch):
    """Runs commands that store nothing, and whose "answer" is the function that builds theirs."""
    sizes = []
    monkeypatch.setattr(batches, "_worker", Worker("test"))
    monkeypatch.setattr(messages, "store", lambda batch: sizes.append(len(batch)) or batch)
    monkeypatch.setattr(messages, "store_alone", lambda sent, **_: sizes.append(1) or sent)
    monkeypatch.setattr(messages, "answer", lambda sent, _: sent.message["answer"]())

    def run(table, answer):
        return batches.run(messages.Sent(table, None, {"type": "say", "answer": answer}, []))

    run.sizes = sizes
    return run


def test_more_commands_than_a_batch_holds_each_get_their_own_answer_or_failure(queue):
    async def send():
        waiting = [queue(f"{n:03}", lambda n=n: 1 / n) for n in range(2 * batches.MOST + 5)]
        return await asyncio.gather(*waiting, return_exceptions=True)

    failure, *rest = asyncio.run(send())
    assert isinstance(failure, ZeroDivisionError)
    assert rest == [1 / n for n in range(1, 2 * batches.MOST + 5)]
    assert sum(queue.sizes) == 2 * batches.MOST + 5
    assert max(queue.sizes) == batches.MOST


def test_an_answer_that_is_slow_to_build_holds_up_neither_its_batch_nor_the_next(queue):
    released = threading.Event()

    async def others():
        answers = await asyncio.gather(queue("a", lambda: "before"), queue("c", lambda: "after"))
        answers.append(await queue("d", lambda: "next"))
        released.set()
        return answers

    async def send():
        return await asyncio.gather(queue("b", lambda: released.wait(30)), others())

    assert asyncio.run(send()) == [True, ["before", "after", "next"]]


def test_a_statement_run_directly_fails_with_djangos_own_error(cast):
    with pytest.raises(IntegrityError), transaction.atomic():
        queries.run("UPDATE tables_table SET name = %s", [None])
    query = "SELECT name FROM tables_table WHERE id = %s"
    assert queries.run(query, [cast.table.pk]) == [("The Salt Road",)]


def test_a_rows_copy_shares_no_change_with_it(cast):
    table = Table.objects.select_related("setting").get()
    setting, twin = table.setting, queries.copied(table, name="Another")
    twin.setting = type(setting).objects.exclude(pk=setting.pk).first()
    assert (twin.pk, twin.name) == (table.pk, "Another")
    assert (table.name, table.setting, table.setting_id) == ("The Salt Road", setting, setting.pk)

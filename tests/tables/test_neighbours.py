"""One table's slow turn holds neither the thread nor the lock that other tables need."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection, transaction
from pydantic_core import to_json

from birg_site.lib import plain_json
from characters import writer
from rules.kept import kept
from tables import dispatch
from tables.engine import execute
from tables.engine.live import discard, load
from tables.engine.snapshot import MANY_PARTS
from tables.realtime.threads import Worker
from tests.support import starters
from tests.support.cast import Cast
from tests.support.sizes import Seated


def test_quick_jobs_share_one_thread_in_order(monkeypatch):
    monkeypatch.setattr("tables.realtime.threads.SLOW", 60)
    worker, done = Worker("test"), []

    def job(n):
        done.append((n, threading.get_ident()))

    async def run():
        await asyncio.gather(*(worker.run(partial(job, n)) for n in range(20)))

    asyncio.run(run())
    assert done == [(n, done[0][1]) for n in range(20)]


def test_another_thread_takes_over_from_a_slow_job_and_the_first_then_ends():
    worker, released = Worker("test"), threading.Event()

    def slow():
        assert released.wait(30)
        return threading.current_thread()

    async def run():
        first, _ = await asyncio.gather(worker.run(slow), worker.run(released.set))
        return first, await worker.run(threading.current_thread)

    first, later = asyncio.run(run())
    first.join(30)
    assert later.is_alive()
    assert not first.is_alive()


def test_a_job_that_fails_tells_its_caller_and_the_next_runs():
    async def run(worker):
        with pytest.raises(ZeroDivisionError):
            await worker.run(lambda: 1 / 0)
        return await worker.run(lambda: "next")

    assert asyncio.run(run(Worker("test"))) == "next"


def test_a_maps_rules_run_before_the_lock_and_again_if_they_need_it(transactional_db, monkeypatch):
    with transaction.atomic():
        starters.install()
    cast, locks, meanwhile = Cast(), [], []
    cast.gm.do("add_scene")
    [scene] = load(cast.table.pk).assets.names
    real = execute.apply

    def apply(*arguments):
        locks.append(connection.in_atomic_block)
        return real(*arguments)

    def late(*arguments):
        while meanwhile:
            meanwhile.pop()()
        return execute.apply_then_lock(*arguments)

    def held_in(kind, **fields):
        locks.clear()
        cast.gm.do(kind, scene=scene, **fields)
        return locks

    monkeypatch.setattr(execute, "apply", apply)
    monkeypatch.setattr(dispatch, "apply_then_lock", late)
    first = [False] if connection.vendor == "sqlite" else []
    assert held_in("draw_wall", ends=[(1, 1), (2, 2)]) == (first or [True])
    assert held_in("rename_scene", name="Crypt") == [*first, True]  # it writes a row of its own
    assert load(cast.table.pk).assets.names == {scene: "Crypt"}
    overtake = partial(cast.gm.do, "draw_wall", scene=scene, ends=[(3, 3), (4, 5)])
    if first:
        meanwhile.append(overtake)
    else:
        overtake()
    assert held_in("draw_wall", ends=[(6, 6), (7, 9)]) == [*first, *first, True]
    assert len(load(cast.table.pk).assets.board(scene).walls) == 3
    assert cast.table.events.filter(type="draw_wall").count() == 3


@pytest.mark.one_lock
def test_a_long_sheet_and_a_new_grid_are_encoded_before_the_lock(transactional_db, monkeypatch):
    with transaction.atomic():
        starters.install()
    table, locks = Seated(), []
    ann, id = table.players[0], table.table.pk
    load(id)
    assert not dispatch.may_be_slow(id, {"type": "move_item"})
    table.add_items(MANY_PARTS)
    table.gm.do("add_scene")
    [scene] = load(id).assets.names
    table.gm.do("draw_wall", scene=scene, ends=[(1, 1), (2, 2)])

    def watched(real):
        return lambda *given: locks.append(connection.in_atomic_block) or real(*given)

    monkeypatch.setattr(writer, "checked", watched(writer.checked))
    monkeypatch.setattr(plain_json, "dumps", watched(plain_json.dumps))
    ann.do("move_item", character=ann.character, item="i0", to="hands")
    table.gm.do("align_grid", scene=scene, square=16)
    table.gm.do("undo_on_map", scene=scene)
    table.gm.do("align_grid", scene=scene, square=32)
    assert set(locks) == {False}

    warm = load(id).party[ann.character].sheet
    discard(id)
    assert load(id).party[ann.character].sheet == warm
    assert warm.outfit.item("i0").place == "hands"
    assert [wall.ends for wall in load(id).assets.board(scene).walls.values()] == [((2, 2), (4, 4))]


@pytest.mark.parametrize("count", [0, 500, 501, 1000, 1234])
def test_json_made_in_parts_is_the_same_json(count):
    items = [{"n": [n, "é"]} for n in range(count)]
    for value in items, {f"k{n}": item for n, item in enumerate(items)}:
        assert plain_json.dumps(value) == to_json(value)


def test_one_objects_slow_property_holds_up_no_others():
    both = threading.Barrier(2, timeout=30)

    class Slow:
        @kept
        def place(self):
            return both.wait()

    pair = [Slow(), Slow()]
    with ThreadPoolExecutor(2) as threads:
        assert set(threads.map(lambda one: one.place, pair)) == {0, 1}
    assert {one.place for one in pair} == {0, 1}  # and neither is worked out again

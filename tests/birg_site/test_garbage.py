from types import SimpleNamespace

import pytest

from birg_site.server import garbage


@pytest.mark.parametrize(
    ("grows_at", "quiet_from", "collects_at"),
    [(30, 0, 40), (30, 100, 110), (30, 10**6, 630), (5000, 0, 5010)],
)
def test_a_full_collection_waits_for_growth_and_then_for_a_lull(
    monkeypatch, grows_at, quiet_from, collects_at
):
    slept, collected = [], []
    clock = SimpleNamespace(sleep=slept.append, process_time=lambda: min(sum(slept), quiet_from))
    heap = SimpleNamespace(getallocatedblocks=lambda: 130 if sum(slept) >= grows_at else 100)
    monkeypatch.setattr(garbage, "time", clock)
    monkeypatch.setattr(garbage, "sys", heap)
    monkeypatch.setattr(
        garbage, "gc", SimpleNamespace(collect=lambda: collected.append(sum(slept)))
    )
    garbage.collect_when_due()
    assert collected == [collects_at]

"""Measures the real server, on loopback. `scripts/bench` runs this.

It exits with status 1 if a figure misses its target, or a part fails.
"""

import argparse
import json
import signal
import sys
import time
import traceback
from contextlib import contextmanager

import pytest

from tests.bench import (
    board,
    book,
    builder,
    failover,
    first_load,
    forecast,
    growth,
    history,
    latency,
    lean,
    load,
    neighbour,
    open_tables,
    pan,
    scale_out,
    sight,
    token_load,
    walls,
)
from tests.bench.servers import own_server
from tests.support.remote import Remote

# The most that each figure may be.
TARGETS = {
    "roll_ratio": 1.15,
    "first_load_bytes": 75_000,
    "first_load_s": 1.0,
    "builder_ratio": 3,
    "builder_layered_ratio": 1.5,
    "move_ratio": 1.0,
    "roll_during_map_ratio": 2,
    "walls_ratio": 3,
    "marks_ratio": 5,
    "load_ratio": 4,
    "load_lost": 0,
    "load_rss_mb": 120,
    "moves_load_ratio": 1.5,
    "moves_load_lost": 0,
    "scale_out_ratio": 1.15,
    "failover_s": 5,
    "neighbour_ms": 100,
    "item_move_300_stored": 4000,
    "history_ratio": 1.5,
    "tables_ratio": 1.5,
    "sight_ratio": 2.5,
    "forecast_s": 2,
    "reveal_ms": 200,
    "reveal_bytes": 60_000,
    "book_ratio": 1.5,
    "book_search_ms": 100,
}
# The least that each may be.
FLOORS = {"moves_gain": 2.5, "open_tables": 1000, "pan_fps": 50}
WHOLE_RUN = 19 * 60  # seconds, after which it prints the figures that it has


def _out_of_time(*signalled):
    # Unlike other exceptions, this one gets out of an event loop.
    sys.exit("The run is out of time. Measure this part alone, with --only.")


class Run:
    """The figures so far, and the parts that failed. One that fails costs no other its figures."""

    def __init__(self, seconds=None):
        self.figures, self.failed = {}, []
        self._deadline = seconds and time.monotonic() + seconds

    @contextmanager
    def _in_time(self):
        if not self._deadline:
            yield
            return
        if (left := self._deadline - time.monotonic()) <= 0:
            _out_of_time()
        signal.signal(signal.SIGALRM, _out_of_time)
        signal.setitimer(signal.ITIMER_REAL, left)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)

    @contextmanager
    def guarded(self, part):
        try:
            yield
        except (
            Exception,
            SystemExit,
            pytest.skip.Exception,
        ):  # a skip: a missing program
            traceback.print_exc()
            self.failed.append(part)

    def measure(self, part, measure):
        began = time.monotonic()
        with self.guarded(part), self._in_time():
            self.figures |= measure()
        print(f"{part}: {time.monotonic() - began:.0f} s", file=sys.stderr, flush=True)

    def at_one_table(self, parts):
        with (
            self.guarded("the table's server"),
            own_server() as server,
        ):
            people = latency.seat_table(Remote.owner(server))
            for part, measure in {
                "roll": lambda: latency.measure(people),
                "first-load": lambda: first_load.measure(server, people[1]),
                "move": lambda: board.measure_moves(people),
                "map": lambda: board.measure_map(people),
            }.items():
                if part in parts:
                    self.measure(part, measure)


TABLE_PARTS = ["roll", "first-load", "move", "map"]
# The quickest first, in case a slow machine runs out of time.
OTHER_PARTS = {
    "pan": pan.measure,
    "builder": builder.measure,
    "book": book.measure,
    "history": history.measure,
    "forecast": forecast.measure,
    "walls": walls.measure,
    "sight": sight.measure,
    "growth": growth.measure,
    "lean": lean.measure,
    "load": load.measure,
    "moves": token_load.measure,
    "gain": token_load.measure_gain,
    "scale-out": scale_out.measure,
    "neighbour": neighbour.measure,
    "failover": failover.measure,
    "tables": open_tables.measure,
    "saturation": lambda: load.measure(saturate=True),  # it has no target, so only when named
}
PARTS = [*TABLE_PARTS, *OTHER_PARTS]


def main(words=None):
    parser = argparse.ArgumentParser(prog="scripts/bench", description="Measure the real server.")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--only", action="append", choices=PARTS, help="measure just this")
    options = parser.parse_args(words)
    parts = options.only or [part for part in PARTS if part != "saturation"]
    run = Run(None if options.only else WHOLE_RUN)
    if set(parts) & set(TABLE_PARTS):
        run.at_one_table(parts)
    for part, measure in OTHER_PARTS.items():
        if part in parts:
            run.measure(part, measure)
    figures = run.figures
    over = [name for name in TARGETS if name in figures and figures[name] > TARGETS[name]]
    under = [name for name in FLOORS if name in figures and figures[name] < FLOORS[name]]
    if options.json:
        print(json.dumps(figures))
    else:
        for name, value in figures.items():
            verdict = "OVER" if name in over else "within"
            target = f"{verdict} {TARGETS[name]}" if name in TARGETS else ""
            if name in FLOORS:
                target = f"{'UNDER' if name in under else 'at least'} {FLOORS[name]}"
            print(f"{name:28}{value:>10}  {target}")
    faults = {"Over target": over, "Under target": under, "Failed": run.failed}
    if any(faults.values()):
        sys.exit(" ".join(f"{way}: {', '.join(names)}." for way, names in faults.items() if names))


if __name__ == "__main__":
    main()

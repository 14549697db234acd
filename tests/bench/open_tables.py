"""How many open tables one process holds, and its CPU for a move with many against few."""

import asyncio
import resource

from tests.bench.load import TABLE_SEATS, Hall, carried, seat_tables, summary
from tests.bench.processes import cpu_seconds, peak_mb
from tests.bench.servers import own_server

FEW, MANY = 50, 500
MOVES = 500  # each CPU figure's
HELD = (MANY, 1000)  # tried in turn; `measure` takes other numbers
ROLL_EVERY, SECONDS = 20, 30


async def _cpu_ms_a_move(server, tables, moves):
    """One move at a time, each at the next table, which is the worst order for any cache."""
    for table in tables:  # to warm up
        await table.move()
    before = cpu_seconds(server.pid)
    for n in range(moves):
        await tables[n % len(tables)].move()
    return round(1000 * (cpu_seconds(server.pid) - before) / moves, 2)


async def _run(server, few, held, moves):
    figures, many = {"open_tables": 0}, held[0]
    seated = list(seat_tables(server, many).items())
    async with Hall(server.local_url) as hall:

        async def open_up_to(number):
            opening = hall.open(dict(seated[len(hall.tables) : number]))
            if number == many and len(seated) < held[-1]:  # meanwhile, since nothing is timed
                seating = asyncio.to_thread(seat_tables, server, held[-1] - many)
                seated.extend((await asyncio.gather(opening, seating))[1].items())
            else:
                await opening

        cpu = []
        for number in (few, many):
            await open_up_to(number)
            cpu.append(await _cpu_ms_a_move(server, hall.tables, moves))
            figures[f"tables_{number}_cpu_ms"] = cpu[-1]
        figures["tables_ratio"] = round(cpu[1] / cpu[0], 2)
        for number in held:
            await open_up_to(number)
            before = cpu_seconds(server.pid)
            played = summary(await hall.play(1 / ROLL_EVERY, SECONDS))
            figures |= {
                f"open_{number}_p99_ms": played["p99_ms"],
                f"open_{number}_cores": round((cpu_seconds(server.pid) - before) / SECONDS, 2),
                f"open_{number}_rss_mb": peak_mb(server.pid),
            }
            if not carried(played):
                break
            figures |= {"open_tables": number, "open_tables_rss_mb": peak_mb(server.pid)}
    return figures


def measure(few=FEW, held=HELD, moves=MOVES):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, held[-1] * TABLE_SEATS + 500), hard))
    with own_server() as server:
        return asyncio.run(_run(server, few, held, moves))

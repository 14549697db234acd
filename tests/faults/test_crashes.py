"""Nothing that was acknowledged is lost, and nothing happens twice."""

import json
import random
import sqlite3
import time
from contextlib import closing

from tests.faults.players import lines_of, seat_talkers, talking
from tests.support.campaign import picture
from tests.support.server import Server, birg, with_static_files


def stored_log(data_dir):
    """Having checked that the table and its events agree."""
    with closing(sqlite3.connect(data_dir / "birg.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
        [(newest,)] = database.execute("SELECT seq FROM tables_table")
        events = database.execute("SELECT seq, entries FROM tables_event ORDER BY seq").fetchall()
    assert [seq for seq, _ in events] == list(range(1, newest + 1))
    return [entry["text"] for _, entries in events for entry in json.loads(entries or "[]")]


def test_twenty_kills_during_play_lose_nothing_and_repeat_nothing(data_dir):
    chance = random.Random(8)
    with Server(data_dir) as server:
        _, talkers = seat_talkers(server)
        for _ in range(20):
            with talking(talkers):
                for talker in talkers:
                    talker.wait_for(chance.randint(1, 6))
                time.sleep(chance.random() / 100)  # to land anywhere within a command
                server.kill()
            server.start()
            log = stored_log(data_dir)
            for talker in talkers:
                # The one that was in flight may have been stored without being acknowledged.
                answered = list(range(talker.answered))
                assert lines_of(talker, log) in (answered, [*answered, talker.answered])
        for talker in talkers:
            with talker.person.socket() as socket:
                talker.say_next(socket)
    log = stored_log(data_dir)
    assert all(lines_of(talker, log) == list(range(talker.answered)) for talker in talkers)


def test_a_backup_made_under_load_restores_whole(data_dir, tmp_path):
    with Server(data_dir) as server:
        gm, talkers = seat_talkers(server)
        letter = json.load(gm.open(f"{gm.table}upload?as=handout", picture()))["handout"]
        shown = gm.open(f"{gm.table}handout/{letter}").read()
        with talking(talkers):
            talkers[0].wait_for(20)
            before = [talker.answered for talker in talkers]
            assert birg(data_dir, "backup", tmp_path / "backup.zip").stderr == ""
            assert all(talker.answered > n for talker, n in zip(talkers, before, strict=True))
    assert birg(tmp_path / "new", "restore", tmp_path / "backup.zip").stderr == ""
    log = stored_log(tmp_path / "new")
    for talker, least in zip(talkers, before, strict=True):
        lines = lines_of(talker, log)
        assert lines == list(range(max(least, len(lines))))
    with Server(with_static_files(data_dir, tmp_path / "new")) as restored:
        assert gm.at(restored).open(f"{gm.table}handout/{letter}").read() == shown

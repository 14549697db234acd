"""One table, spread over two processes on PostgreSQL and Redis."""

import json

from tests.faults.players import lines_of, seat_talkers, talking
from tests.support.campaign import picture
from tests.support.server import Server
from tests.support.services import Redis, new_database


def sees(socket, text):
    if text not in socket.panels["party"]:
        socket.until(lambda _: text in socket.panels["party"])


def tells(speaker, listener, text):
    assert "refused" not in speaker.do({"type": "say", "text": text})
    listener.until(lambda frame: text in frame.get("log", ""))


def test_a_table_outlives_a_redis_restart_and_the_death_of_a_process(
    postgres, prepared_database, data_dir, second_data_dir, tmp_path
):
    with Redis() as redis:
        env = {
            "DATABASE_URL": new_database(postgres, prepared_database),
            "REDIS_URL": redis.url,
            "BIRG_UPLOADS_DIR": str(tmp_path / "shared"),
        }
        with Server(data_dir, **env) as one, Server(second_data_dir, **env) as two:
            gm, talkers = seat_talkers(one)
            ann, ben, _ = talkers
            letter = json.load(gm.open(f"{gm.table}upload?as=handout", picture()))["handout"]
            assert gm.at(two).open(f"{gm.table}handout/{letter}").status == 200

            ann.person = ann.person.at(two)
            with ben.person.socket() as bens:
                with gm.at(two).socket() as gms:
                    sees(bens, "GM, connected")
                    sees(gms, "Connected, no character")
                    tells(gms, bens, "across")
                    redis.stop()
                    tells(gms, bens, "without Redis")
                    assert json.loads(gm.get("/health")) == {"database": True, "layer": False}
                    sees(bens, "GM, not connected")
                    redis.start()
                    sees(bens, "GM, connected")  # only Redis can have brought this
                    tells(bens, gms, "with Redis again")

                    with talking(talkers):
                        for talker in talkers:
                            talker.wait_for(10)
                        two.kill()
                sees(bens, "GM, not connected")
                ann.person = ann.person.at(one)
                with ann.person.socket() as anns:
                    ann.say_next(anns)
                    tells(anns, bens, "the end")

    assert len(bens.log) == len(set(bens.log))
    heard = [
        frame.get("log", "").replace("&lt;", "<").replace("&gt;", ">") for frame in bens.frames
    ]
    for talker in talkers:
        assert lines_of(talker, heard) == list(range(talker.answered))

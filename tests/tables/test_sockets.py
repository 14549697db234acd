"""Against the real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.remote import Remote


@pytest.fixture
def table(server):
    gm = Remote.owner(server)
    invite = gm.create_table()
    return gm, [gm.invited(invite, name) for name in ("Ann", "Ben", "Cy")]


def test_outsiders_other_tables_and_other_sites_are_refused(server, table):
    gm, (ann, *_) = table
    uri = ann.socket_options()["uri"]
    stranger = gm.invited(gm.create_table(), "Dov")
    attempts = [
        (Remote(server.local_url), {"uri": uri}),
        (stranger, {"uri": uri}),
        (ann, {"origin": "http://elsewhere.test"}),
        (ann, {"origin": None}),
    ]
    for person, options in attempts:
        with pytest.raises(InvalidStatus, match="403"), person.socket(**options):
            pass
    with ann.socket() as socket:
        assert socket.log


def test_a_removed_seats_socket_closes_at_once(table):
    gm, (ann, *_) = table
    with gm.socket() as gms, ann.socket() as anns:
        gms.until(lambda _: "Connected" in gms.panels["party"])
        gms.do(gms.offered("remove_seat")[0])
        assert anns.until(lambda frame: "gone" in frame) == {"gone": True}
        with pytest.raises(ConnectionClosed) as closed:
            anns.wire.recv(timeout=30)
    assert closed.value.rcvd.code == 4403


def test_everyone_sees_who_is_connected(table):
    gm, (ann, *_) = table
    with ann.socket() as anns:
        assert "GM, not connected" in anns.panels["party"]
        with gm.socket():
            anns.until(lambda _: "GM, connected" in anns.panels["party"])
        anns.until(lambda _: "GM, not connected" in anns.panels["party"])


def test_nonsense_is_refused_and_the_socket_lives_on(table):
    with table[0].socket() as socket:
        for nonsense in ("", "[1]", "{", "[" * 5000, b"\x00", json.dumps({"type": "roll"})):
            socket.wire.send(nonsense)
            assert socket.until(lambda frame: "refused" in frame)["refused"]
        socket.hello(after=["x"], focus=7, panels={"party": []})
        assert "refused" not in socket.do({"type": "say", "text": "Still here"})


def test_simultaneous_commands_and_their_retries_each_apply_once(table):
    people = [table[0], *table[1]]

    def chatter(socket):
        """Each seat has two sockets, which send the same 25 commands without waiting."""
        ids = [socket.send({"id": f"c{n}", "type": "say", "text": "/roll d20"}) for n in range(25)]
        socket.until(lambda frame: frame.get("ack") == ids[-1])

    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        sockets = [stack.enter_context(person.socket()) for person in people * 2]
        before = len(sockets[0].log)
        list(pool.map(chatter, sockets))
        for socket in sockets:
            socket.do({"id": "c0", "type": "say", "text": "/roll d20"})

    assert not [frame for socket in sockets for frame in socket.frames if "refused" in frame]
    assert len(set(sockets[0].log)) == len(sockets[0].log) == before + 4 * 25
    assert all(socket.log == sockets[0].log for socket in sockets)


def test_a_command_sent_again_after_a_restart_is_not_applied_again(server, table):
    ann, roll = table[1][0], {"id": "tap", "type": "say", "text": "/roll d20"}
    with ann.socket() as before:
        before.do(roll)
    server.restart()
    with ann.socket() as after:
        assert "refused" not in after.do(roll)
    assert after.log == before.log


def test_sockets_that_close_in_the_middle_of_play_cost_the_others_nothing(table):
    gm, (ann, ben, _) = table

    def come_and_go():
        for _ in range(15):
            with ann.socket():
                pass

    with ThreadPoolExecutor(3) as pool, gm.socket() as gms, ben.socket() as bens:
        visits = [pool.submit(come_and_go) for _ in range(3)]
        for n in range(150):
            gms.do({"type": "say", "text": f"line {n}"})
        for visit in visits:
            visit.result()
        bens.until(lambda frame: "line 149" in frame.get("log", ""))
    assert bens.log == gms.log

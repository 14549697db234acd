"""A step on a map builds no panels where it can't have changed one."""

from random import Random

import pytest

from birg_site.lib.addresses import Address
from tables.engine import live
from tables.realtime import messages
from tables.realtime.client import Client
from tables.rendering.projection import Projection
from tests.support.cast import Cast
from tests.tables.board.support import stored


def clients_of(cast):
    clients = [Client(person.user.pk, Address("", False)) for person in (cast.gm, *cast.players)]
    for client in clients:
        client.greet(cast.table.pk, {"map": {}})
    messages.refresh(cast.table.pk, clients)
    return clients


def send(cast, clients, id, **message):
    frames = messages.command(cast.table.pk, clients[0], {"id": str(id)} | message, clients)
    assert "refused" not in frames[clients[0]]
    return frames


def test_a_move_sends_its_token_and_builds_no_panel(cast, blank, monkeypatch):
    clients = clients_of(cast)
    monkeypatch.delattr(Projection, "steady_panels")
    monkeypatch.delattr(Projection, "changing_panels")
    token = cast.ann.character
    frames = send(cast, clients, 1, type="move_token", scene=blank, token=token, to=(5, 5))
    for client in clients:
        assert frames[client]["board"]["tokens"]["set"].keys() == {token}


@pytest.mark.parametrize("game", ["birg", "torchbearer", "skirmish"])
def test_after_any_steps_a_socket_has_what_a_new_one_gets(starters, game):
    cast, random = Cast.usual(game), Random(1)
    cast.gm.do("add_scene")
    scene = cast.gm.sync(map={})["board"]["head"]["all"]["id"]
    cast.gm.do("show_scene", scene=scene)
    for n in range(45):  # enough for the layer to have its second row
        cast.gm.do("add_marker", scene=scene, name=f"Rat {n}", at=(n % 15, 5 + n // 15))
    clients = clients_of(cast)
    for step in range(30):
        token = random.choice(sorted(stored(cast, scene).tokens))
        x, y = random.randrange(18), random.randrange(13)
        fog = {"shape": "rectangle", "points": [(x, y), (x + 6, y + 6)], "reveal": step % 3 == 0}
        message = random.choice(
            [
                {"type": "move_token", "token": token, "to": (x, y)},
                {"type": "add_marker", "name": "Bat", "at": (x, y)},
                {"type": "change_token", "token": token, "hidden": random.random() < 0.5},
                {"type": "change_tokens", "tokens": [token], "how": "remove"},
                {"type": "paint_fog"} | fog,
                {"type": "say", "text": "Hello"},
            ]
        )
        send(cast, clients, step, scene=scene, **message)
        if step % 10 == 9:
            live.discard(cast.table.pk)
            for old, new in zip(clients, clients_of(cast), strict=True):
                assert old.digests == new.digests
                assert old.board.sent == new.board.sent

"""The frames that follow a command leave out no panel that it changed."""

from random import Random

from birg_site.lib.addresses import address_for_phones
from tables.realtime import messages
from tables.realtime.client import Client
from tests.contract.monkey import SeededRoller, pick
from tests.support.play import Script

STEPS = 80


def test_after_any_command_a_fresh_look_finds_nothing_more_to_send(cast):
    random, table = Random(1), cast.table.pk
    Script.otherwise = SeededRoller(random)
    address = address_for_phones("http://testserver")
    clients = [Client(one.user.pk, address, seq=0) for one in (cast.gm, *cast.players)]
    panels = {client: frame["panels"] for client, frame in messages.refresh(table, clients).items()}
    applied = 0
    for step in range(STEPS):
        sender = random.choice(clients)
        command = pick(panels[sender].values(), random, lambda kind: kind != "remove_seat")
        frames = messages.command(table, sender, command | {"id": str(step)}, clients)
        for client, frame in frames.items():
            panels[client] |= frame.get("panels", {})
        if "refused" not in frames[sender]:
            applied += 1
            for frame in messages.refresh(table, clients).values():
                assert frame in ({}, {"recast": True}), command
    assert applied > STEPS / 2

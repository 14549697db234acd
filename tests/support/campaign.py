"""A little of everything that a server stores, made as its users would."""

import json
from io import BytesIO

from PIL import Image

from tests.support.remote import Remote


def picture(colour="teal"):
    file = BytesIO()
    Image.new("RGB", (64, 48), colour).save(file, "PNG")
    return file.getvalue()


def play_a_little(server):
    """Returns the GM and a player."""
    gm = Remote.owner(server)
    ann = gm.invited(gm.create_table(), "Ann")
    scene = json.load(gm.open(f"{gm.table}upload?name=Cave.png", picture()))["scene"]
    gm.open(f"{gm.table}upload?as=handout&name=Letter.png", picture("tan")).close()
    with ann.socket() as anns, gm.socket() as gms:
        for socket, command in (
            (anns, anns.offered("pick_ready_made")[0]),
            (gms, {"type": "show_scene", "scene": scene}),
            (anns, {"type": "say", "text": "Grüße 🎲"}),
            (anns, {"type": "say", "text": "/roll 2d6"}),
        ):
            assert "refused" not in (frame := socket.do(command)), frame["refused"]
    return gm, ann

"""Pictures and Universal VTT files, made on the spot."""

import json
from base64 import b64encode
from functools import cache
from io import BytesIO
from random import Random

from PIL import Image, ImageDraw

SQUARE = 100
WEST, EAST = (60, 140, 70), (190, 60, 50)


def encoded(image, kind="PNG", **options):
    output = BytesIO()
    image.save(output, kind, **options)
    return output.getvalue()


def noise(size, seed):
    return Image.frombytes("RGB", size, Random(seed).randbytes(size[0] * size[1] * 3))


def two_rooms():
    """12 by 8 squares: a green room from (1, 1) to (6, 7), and a red one on to (11, 7)."""
    image = Image.new("RGB", (12 * SQUARE, 8 * SQUARE), (90, 85, 75))
    draw = ImageDraw.Draw(image)
    draw.rectangle((100, 100, 600, 700), WEST, "black", 4)
    draw.rectangle((600, 100, 1100, 700), EAST, "black", 4)
    return image


@cache
def _two_rooms_file():
    return encoded(two_rooms())


# The walls of those rooms, with a door between them.
WALLS = [[(6, 3), (6, 1), (1, 1), (1, 7), (6, 7), (6, 4)], [(6, 1), (11, 1), (11, 7), (6, 7)]]
DOORS = [[(6, 3), (6, 4)]]


def universal(image=None, walls=WALLS, doors=DOORS, origin=(0, 0), size=(12, 8), **more):
    def points(line):
        return [{"x": x + origin[0], "y": y + origin[1]} for x, y in line]

    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": points([(0, 0)])[0],
            "map_size": {"x": size[0], "y": size[1]},
            "pixels_per_grid": SQUARE,
        },
        "line_of_sight": [points(line) for line in walls],
        "portals": [{"bounds": points(door), "closed": True} for door in doors],
        "lights": [],
        "image": b64encode(
            encoded(image, compress_level=0) if image else _two_rooms_file()
        ).decode(),
    }
    return json.dumps(document | more).encode()


LIGHT = {"position": {"x": 7.5, "y": 3.5}, "range": 3, "intensity": 1, "color": "ffffad58"}


def boathouse():
    """A hut with a window at x = 1, parted at x = 5.25 by a wall whose door is there twice."""
    outer = [(1, 2), (1, 1), (9, 1), (9, 5), (1, 5), (1, 3)]
    walls = [outer, [(5.25, 1), (5.25, 2)], [(5.25, 3), (5.25, 5)]]
    portals = [
        {"bounds": [{"x": x, "y": y} for y in ys], "closed": closed}
        for x, ys, closed in [(1, (2, 3), False), (5.25, (2, 3), True), (5.25, (3, 2), True)]
    ]
    picture = Image.new("RGB", (12 * SQUARE, 8 * SQUARE), WEST)
    return universal(picture, walls, portals=portals, lights=[LIGHT])


def send(remote, file, route="upload"):
    """Upload to a real server, as a `Remote`. Returns the answer."""
    with remote.open(remote.table + route, file) as response:
        return json.load(response)

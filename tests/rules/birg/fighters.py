"""The book's three fighters, each with Nerve 3 and nothing else: a toss-up of ■■■."""

from rules.games.birg.catalog import Catalog, Descriptor
from rules.games.birg.game import Birg
from rules.games.birg.sheet import Sheet, Taken
from tests.support.play import Play

NAMES = ("Alte", "Berel", "Glikl")


def sheet(name, *descriptors):
    """Each descriptor is (points, measure, abilities raised...)."""
    taken = [
        Taken(descriptor=Descriptor(name=f"d{n}", points=points, measure=measure, raises=raises))
        for n, (points, measure, *raises) in enumerate(descriptors)
    ]
    return Sheet(name=name, descriptors=taken)


def table(*sheets):
    sheets = sheets or [sheet(name, (6, "nerve")) for name in NAMES]
    return Play(Birg(), Catalog(name="Bare"), *sheets)


def move(play, who, dice, **fields):
    """Begin a Nerve move from the sheet and roll it."""
    play.do("start_roll", by=who, character=who, **{"ability": "motion"} | fields)
    return play.do("roll", by=who, call=call_of(play, who).id, dice=dice)


def call_of(play, who):
    return max((c for c in play.state.calls.values() if c.character == who), key=lambda c: c.order)

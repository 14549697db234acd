"""Torchbearer's camp and town events, from the group's own tables."""

import pytest

from rules.models import new_revision
from tables.book import store
from tables.models import Page, Table
from tests.support.cast import Cast

CAMP = "| 2d6 | Event |\n|---|---|\n| 2-7 | A quiet night |\n| 8-12 | Rats in the packs |"
TOWN = "- A fair\n- A hanging"


@pytest.fixture
def cast(starters):
    cast = Cast.usual("torchbearer")
    cast.gm.do("set_points", character=cast.ann.character, points="checks", to=1)
    return cast


def write(cast, title, text):
    page = Page(key=title.lower().replace(" ", "-"), kind="table", title=title, text=text)
    table = Table.objects.get(pk=cast.table.pk)
    store.create_many(table, [page])
    table.revision = new_revision()
    table.save()


@pytest.mark.parametrize(
    ("command", "title", "text", "dice", "event"),
    [
        ("make_camp", "Camp Events", CAMP, [3, 5], "Rats in the packs"),
        ("enter_town", "Town events", TOWN, [2], "A hanging"),
    ],
)
def test_the_gm_alone_reads_the_event(cast, command, title, text, dice, event):
    write(cast, title, text)
    cast.gm.do(command, dice=dice)
    assert event in cast.gm.page()
    assert event not in cast.ann.page()


def test_with_no_table_the_gm_is_told_how_to_have_one(cast):
    cast.gm.do("make_camp", dice=[3, 5])
    assert cast.state.phase == "camp"
    assert "a table called “Camp events”" in cast.gm.page()
    assert "Camp events" not in cast.ann.page()

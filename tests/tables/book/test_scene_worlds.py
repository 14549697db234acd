"""A scene is written and played in a world, which goes with it to another table."""

import json

import pytest

from rules.games.catalog import on_offer
from tables.engine.live import load
from tables.models import Invention, Page, World
from tests.support.cast import Cast
from tests.support.vaults import bring, send, zip_of
from tests.tables.book.test_adventure_files import download, write
from tests.tables.test_campaigns import send as send_for_a_new_table
from tests.tables.test_campaigns import unzipped
from tests.tables.test_worlds import world


@pytest.fixture
def moon(cast, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    key = world(cast, "make_world", name="Moon")
    cast.gm.do("describe_world", world=key, name="Moon", money="cheeses")
    cast.gm.do("leave_out", world=key, section="foes", entry="cave-bear")
    cast.gm.do("invent", section="foes", name="Moon calf", world=key, attacks=["bite"])
    write(cast, "scene", "Crater", {"world": key})
    return key


def test_a_scene_is_written_with_its_worlds_catalog_while_the_party_is_elsewhere(cast, moon):
    cast.gm.do("add_scene_foe", page="crater", name="Moon calf")
    cast.gm.do("add_find", page="crater", what="3 cheeses")
    assert Page.objects.get(title="Moon calf").fields["numbers"]["attacks"] == ["bite"]
    assert Page.objects.get(key="crater").fields["finds"][0]["money"]
    assert "Moon" not in cast.ann.page()
    cast.gm.do("play_part", part="crater")
    assert cast.state.world == moon


def test_a_scene_whose_world_was_removed_is_played_where_the_party_is(cast, moon):
    before = cast.state.world
    cast.gm.do("remove_world", world=moon)
    cast.gm.do("play_part", part="crater")
    assert (cast.state.world, cast.state.adventure.part) == (before, "crater")


def test_its_world_goes_with_it_once(cast, moon):
    content, other = download(cast.gm, "crater"), Cast(host="other")
    for _ in range(2):
        bring(other.gm, content)
    assert World.objects.filter(table=other.table).count() == 1
    assert Invention.objects.get(table=other.table).world
    other.gm.do("play_part", part="crater")
    catalog = load(other.table.pk).scene.catalog
    foes = {foe.name for foe in on_offer(catalog.foes)}
    assert (catalog.world.money, "Moon calf" in foes, "Cave bear" in foes) == (
        "cheeses",
        True,
        False,
    )


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"setting": "nowhere"}, "this server has no setting “nowhere”"),
        ({"facts": {"accent": "plaid"}}, "The world “Moon” has a fault at “accent”"),
        ({"catalog": {"spells": [{}]}}, "has no “spells”"),
    ],
)
def test_a_world_that_cannot_be_added_is_named(cast, moon, change, said):
    files, other = unzipped(download(cast.gm, "crater")), Cast(host="other")
    manifest = json.loads(files["manifest.json"])
    manifest["worlds"][0] |= change
    answer = send(other.gm, zip_of(files | {"manifest.json": json.dumps(manifest)}))
    assert said in answer.text
    assert not World.objects.filter(table=other.table)


def test_a_new_table_says_so_too(cast, moon, outsider):
    files = unzipped(download(cast.gm, "crater"))
    manifest = json.loads(files["manifest.json"])
    manifest["worlds"][0]["setting"] = "nowhere"
    answer = send_for_a_new_table(outsider, zip_of(files | {"manifest.json": json.dumps(manifest)}))
    assert answer.context["made"].name == "Crater"
    assert "The world “Moon” is left out" in answer.text

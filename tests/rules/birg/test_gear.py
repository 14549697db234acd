"""Sections 4.2 and 4.3: what is worn, what fits where, and moving it about."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.games.birg import packing
from rules.games.birg.creation import ready_made_sheet
from rules.games.birg.outfit import PLACES, Item, Outfit
from rules.games.birg.views.gear import outfit_view
from tests.rules.birg.campaign import (
    begin,
    catalog,
    gear,
    pale,
    person,
    pool_of,
    preview,
    refused,
    table,
)


def filled(holder, *things, ridden=False):
    inside = [Item(id=str(n), gear=gear(name), place="it") for n, name in enumerate(things)]
    return Outfit(items=[Item(id="it", gear=gear(holder), place="down", ridden=ridden), *inside])


def layout(outfit):
    names = {item.id: item.gear.name for item in outfit.items}
    return {item.gear.name: names.get(item.place, item.place) for item in outfit.items}


@pytest.mark.parametrize(
    ("holder", "things", "ridden"),
    [
        ("pack", ["rope"] * 4, False),
        ("pack", ["rope", "rope", "blanket"], False),
        ("pack", ["blanket", "waterskin", "lockpicks"], False),
        ("belt", ["sword", "pouch"], False),
        ("pouch", ["knife", "coins"], False),
        ("harness", ["pack"], False),
        ("harness", ["large tent"], False),
        ("harness", ["rope", "rope"], False),
        ("harness", ["blanket"], False),
        ("bandolier", ["knife"] * 3, False),
        ("purse", ["knife"] * 3, False),
        ("basket", ["bread"] * 3, False),
        ("overcoat", ["knife"] * 2, False),
        ("carrying-pole", ["pack"] * 2, False),
        ("donkey", ["pack"] * 2, False),
        ("donkey", [], True),
        ("horse", ["pack"] * 4, False),
        ("horse", ["pack"] * 2, True),
        ("bicycle", ["pack"] * 2, True),
    ],
)
def test_exactly_full(holder, things, ridden):
    assert packing.warnings(filled(holder, *things, ridden=ridden)) == []
    (warning,) = packing.warnings(filled(holder, *things, "rope", ridden=ridden))
    assert f"The {holder} is overloaded" in warning


@pytest.mark.parametrize(
    ("holder", "thing"),
    [("pack", "sword"), ("pack", "plate armour"), ("pack", "qazan"), ("belt", "halberd"),
     ("purse", "blanket"), ("bandolier", "waterskin")],
)  # fmt: skip
def test_the_wrong_thing_warns(holder, thing):
    (warning,) = packing.warnings(filled(holder, thing))
    assert warning.startswith(f"The {thing} ")


def test_overloading_warns_and_never_blocks():
    play = table(person("A", "harness", "plate armour", "pike", "knife"))
    for thing, to in (("plate armour", "worn"), ("pike", "hands"), ("knife", "hands")):
        play.do("move_item", by="A", character="A", item=thing, to=to)
    assert play.panels("A")["gear"].own.warnings == (
        "Only one of these can be worn at a time: harness and plate armour.",
        "That takes 3 hands.",
    )


def test_a_waterskin_takes_two_spaces_only_while_full():
    play = table(person("A", "pack", "waterskin"))
    play.do("deprive", character="A", need="water")
    skin = {"by": "A", "character": "A", "item": "waterskin"}

    def load():
        outfit = play.sheet("A").outfit
        return packing.load(outfit, outfit.item("pack"))

    play.do("consume", **skin)
    assert (load(), play.sheet("A").wants.deprivations) == (1, [])
    refused(play, "nothing to eat or drink", "consume", **skin)
    play.do("fill", **skin)
    assert load() == 2


@pytest.mark.parametrize("ready", catalog().ready_mades, ids=lambda ready: ready.name)
def test_ready_mades_arrive_dressed_and_packed_and_lend_their_kit(ready):
    outfit = ready_made_sheet(ready, catalog()).outfit
    assert sorted(item.gear.name for item in outfit.items) == sorted(ready.gear)
    assert (packing.warnings(outfit), outfit.at("down")) == ([], [])
    play = table(person("A"))
    play.do("take_kit", by="A", character="A", like=ready.name)
    assert layout(play.sheet("A").outfit) == layout(outfit)


def test_a_pack_travels_with_its_contents_between_people_and_mounts():
    play = table(person("A", "harness", "pack", "bread"), person("B", "harness"))
    play.do("take_gear", by="B", character="B", query="MUL")
    play.do("move_item", by="A", character="A", item="pack", to="baggage")
    assert layout(play.state.baggage) == {"mule": "down", "pack": "mule", "bread": "pack"}
    pack = play.state.baggage.items[1].id
    play.do("move_item", by="B", character="B", item=pack, to="harness")
    refused(play, "no longer there", "move_item", by="A", character="A", item=pack, to="hands")
    pack = play.sheet("B").outfit.at("harness")[0].id
    play.do("move_item", by="B", character="B", item=pack, to="give:A")
    assert layout(play.sheet("A").outfit) == {"harness": "worn", "pack": "harness", "bread": "pack"}
    assert [len(o.items) for o in (play.sheet("B").outfit, play.state.baggage)] == [1, 1]


def test_refusals_and_discarding():
    play = table(person("A", "pack", "pouch", "rope"), person("B"))
    refused(play, "Only A", "move_item", by="B", character="A", item="rope", to="give:B")
    refused(play, "Tap a thing first", "move_item", character="A", to="hands")
    refused(play, "inside itself", "move_item", character="A", item="pack", to="pouch")
    refused(play, "doesn’t hold", "move_item", character="A", item="pouch", to="rope")
    refused(play, "no “zither”", "take_gear", character="A", query="zither")
    refused(play, "what it covers", "make_gear", character="A", name="Charm", protects=["devilry"])
    refused(play, "can’t be ridden", "ride", character="A", item="rope", on=True)
    play.do("discard", by="A", character="A", item="pack")
    assert layout(play.sheet("A").outfit) == {"pouch": "down", "rope": "pouch"}


def test_gear_of_ones_own_making_works():
    play = table(person("A"))
    charm = {"slot": "ornament", "covers": ["torso"], "protects": ["devilry"]}
    play.do("make_gear", by="A", character="A", name="Charm", **charm)
    play.do("call_save", who=["A"], danger="miasma")
    assert pale(play, "A") == "□"


@pytest.mark.parametrize(
    ("source", "pool"), [("gloves", "■■"), ("kick", "■◆◆"), ("heavy", "◆◆□"), ("burden", "◆◆◇")]
)
def test_gear_offers_its_dice(source, pool):
    play = table(person("A", "gloves", "hard-toed boots"))
    for unwieldy in (False, True):
        play.do("set_burden", by="A", character="A", on=True, unwieldy=unwieldy)
    call = begin(play, "A")
    assert pool_of(play, "A") == "◆◆"
    play.do("count_source", by="A", call=call, source=source, on=True)
    assert pool_of(play, "A") == pool


def test_the_catalog_is_searched_best_match_first():
    play = table(person("A"))
    assert preview(play, "take_gear", query="pack").gear[0] == ("pack", "bulky · 4 spaces")
    assert "belt" in dict(preview(play, "take_gear", group="Containers").gear)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["pack", "belt", "horse", "harness", "rope", "waterskin"]),
            st.sampled_from([*"012345", *PLACES, "nowhere"]),
        ),
        max_size=6,
    )
)
def test_every_item_of_any_imported_outfit_is_drawn_once(things):
    items = [{"id": str(n), "gear": gear(g), "place": at} for n, (g, at) in enumerate(things)]
    outfit = Outfit.model_validate({"items": items})
    view = outfit_view(outfit)
    drawn = [*view.worn, *(thing for place in view.places for thing in place.things)]
    reached = [i for place in PLACES for top in outfit.at(place) for i in outfit.with_contents(top)]
    for found in (drawn, reached):
        assert sorted(thing.id for thing in found if thing.id) == [item["id"] for item in items]


@pytest.mark.parametrize("ids", [("a", "a"), ("worn",)])
def test_an_outfit_with_clashing_ids_is_refused(ids):
    with pytest.raises(ValidationError, match="id of its own"):
        Outfit(items=[Item(id=id, gear=gear("pack")) for id in ids])

"""Loot, money and the stash, in every game."""

import pytest

from rules.book.things import counted
from rules.games import piles
from rules.refusal import Refusal
from tables.book import store
from tables.engine.execute import execute_for_server
from tables.engine.live import load
from tests.support.cast import Cast

GAMES = ("birg", "torchbearer", "skirmish")


@pytest.fixture(params=GAMES)
def any_cast(starters, request):
    return Cast.usual(request.param)


def write(cast, kind, title, fields=None, **columns):
    def run(context):
        context.reply["key"] = store.create(context, kind, title, fields, **columns).key

    return execute_for_server(cast.table.pk, "write", run).reply["key"]


def said(event):
    return [entry["text"] for entry in event.entries]


def lots(pile):
    return [piles.amount(lot.name, lot.number, lot.is_money) for lot in piles.in_order(pile)]


def lot(cast, name):
    [found] = (one for one in (cast.state.loot | cast.state.stash).values() if one.name == name)
    return found.id


def held(cast, person, name):
    return [one for one in cast.table.game.carrying.held(cast.sheet(person)) if one.name == name]


def take(cast, person, name, **fields):
    return person.do("take_lot", character=person.character, lot=lot(cast, name), **fields)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Rope", ("1", "Rope")),
        ("3 torches", ("3", "torches")),
        ("2d6 x 10 old marks", ("2d6*10", "old marks")),
        ("1,200 gp", ("1200", "gp")),
        ("Rope × 3", ("3", "Rope")),
        ("2x Axe", ("2", "Axe")),
        ("2 xylophones", ("2", "xylophones")),
    ],
)
def test_how_many_of_what(typed, read):
    assert counted(typed) == read


def test_if_two_grab_the_last_one_then_one_gets_it(any_cast):
    cast = any_cast
    cast.gm.do("hand_out", what="Brass key")
    key = lot(cast, "Brass key")
    cast.ann.do("take_lot", character=cast.ann.character, lot=key)
    with pytest.raises(Refusal, match="Someone else got to it first"):
        cast.ben.do("take_lot", character=cast.ben.character, lot=key)
    assert [len(held(cast, one, "Brass key")) for one in cast.players] == [1, 0]
    cast.undo()
    assert (lots(cast.state.loot), held(cast, cast.ann, "Brass key")) == (["Brass key"], [])


def test_money_under_any_name_is_shared_passed_and_spent(any_cast):
    cast, ann = any_cast, any_cast.ann.character
    cast.gm.do("hand_out", what="2d6 cowries", money=True, dice=(6, 5))
    cast.gm.do("hand_out", what="2 Cowries")  # known to be money by now
    assert lots(cast.state.loot) == ["13 cowries"]
    shared = cast.ben.do("share_money", lot=lot(cast, "cowries"))
    assert said(shared) == ["Ben shares out 13 cowries: 6 each, and 1 in the stash."]
    cast.ann.do("pass_money", character=ann, name="COWRIES", number=2, to=cast.ben.character)
    cast.ann.do("pass_money", character=ann, name="cowries", number=3, to="gone")
    with pytest.raises(Refusal, match="has only 1 cowry"):
        cast.ann.do("pass_money", character=ann, name="cowries", number=2, to="stash")
    take(cast, cast.ann, "cowries", number=50)
    assert [cast.sheet(one).money for one in cast.players] == [{"cowries": 2}, {"cowries": 8}]
    assert not cast.state.stash


def test_all_that_a_sheet_holds_goes_to_the_stash_and_comes_back_the_same(any_cast):
    cast, carrying = any_cast, any_cast.table.game.carrying

    def things():
        return sorted(repr((one.item, one.number)) for one in carrying.held(cast.sheet(cast.ann)))

    before = things()
    while left := carrying.held(cast.sheet(cast.ann)):
        holders = {one.place.lower() for one in left}
        one = next(one for one in left if one.name.lower() not in holders)
        cast.ann.do("pass_thing", character=cast.ann.character, item=one.id, to="stash")
    for one in piles.in_order(cast.state.stash):
        cast.ann.do("take_lot", character=cast.ann.character, lot=one.id, number=one.number)
    assert before
    assert things() == before


def test_every_piece_of_the_catalogs_gear_can_be_found(any_cast):
    carrying, catalog = any_cast.table.game.carrying, load(any_cast.table.pk).scene.catalog
    for like, name in carrying.offered(catalog).items():
        assert carrying.describe(carrying.make(catalog, name, like))
        assert carrying.describe(carrying.make(catalog, "Heirloom", like))


def test_players_touch_only_their_own(cast):
    cast.gm.do("hand_out", what="3 coins", to=cast.ben.character)
    cast.gm.do("hand_out", what="Gem")
    for kind, fields in [
        ("take_lot", {"lot": lot(cast, "Gem")}),
        ("pass_money", {"name": "coins", "to": cast.ann.character}),
        ("pass_thing", {"item": cast.sheet(cast.ben).outfit.items[0].id, "to": "gone"}),
        ("add_money", {"name": "coins", "number": 1}),
    ]:
        with pytest.raises(Refusal, match="player or the GM"):
            cast.ann.do(kind, character=cast.ben.character, **fields)
    with pytest.raises(Refusal, match="Choose a character"):
        cast.seat("Cy").do("stash_loot", lots=[lot(cast, "Gem")])
    with pytest.raises(Refusal, match="no longer at the table"):
        cast.ben.do("pass_money", character=cast.ben.character, name="coins", to="loot")


@pytest.mark.parametrize("what", ["0 gems", "9999999999 coins", "1d0 gems"])
def test_a_number_that_makes_no_sense_is_refused(cast, what):
    with pytest.raises(Refusal, match="ow many"):
        cast.gm.do("hand_out", what=what)


def test_birg_offers_experience_once_a_haul_and_again_for_keeping_it(cast):
    assert cast.sheet(cast.ann).arc_kind == "rogue"
    cast.gm.do("hand_out", what="3 Pearl")
    take(cast, cast.ann, "Pearl")
    [award] = cast.state.awards
    assert (award.who, award.xp) == ([cast.ann.character], 1)
    cast.gm.do("settle_awards", awards=[award.id])
    take(cast, cast.ann, "Pearl")
    assert cast.sheet(cast.ann).career.in_hand == 1
    assert [(one.words, one.later) for one in cast.state.awards] == [("held on to the loot", True)]


def test_birg_stacks_small_things_and_warns_of_what_does_not_fit(cast):
    pearl = write(cast, "thing", "Pearl", {"gear": {"size": "small"}})
    for _ in range(2):
        cast.gm.do("give_thing", page=pearl, number="200", to=cast.ann.character)
    [stack] = held(cast, cast.ann, "Pearl")
    assert (stack.number, stack.place) == (400, "tucked away")
    cast.ann.do("pass_thing", character=cast.ann.character, item=stack.id, number=150, to="stash")
    assert (lots(cast.state.stash), held(cast, cast.ann, "Pearl")[0].number) == (
        ["Pearl × 150"],
        250,
    )
    heap = cast.gm.do("hand_out", what="12 bricks", to=cast.ann.character)
    assert "There is no room for it." in said(heap)[0]


def test_a_things_fields_make_it_a_weapon(cast):
    fields = {"like": "gear/sword", "gear": {"danger": "dangers/knife", "size": "ordinary"}}
    cast.gm.do("give_thing", page=write(cast, "thing", "Stub", fields), to=cast.ann.character)
    [gear] = (one.gear for one in cast.sheet(cast.ann).outfit.weapons() if one.gear.name == "Stub")
    assert (gear.strikes.name, gear.size, gear.key) == ("knife", "ordinary", "")


def test_torchbearer_sets_down_what_has_no_slot(starters):
    cast = Cast.usual("torchbearer")
    given = cast.gm.do("hand_out", what="9 ropes", to=cast.ann.character)
    assert "With no slot free" in said(given)[0]
    assert "set down" in {one.place for one in held(cast, cast.ann, "Rope")}


def test_in_the_skirmish_new_armour_sends_the_old_to_the_stash(starters):
    cast = Cast.usual("skirmish")
    old = cast.sheet(cast.ann).armour.name
    page = write(cast, "thing", "Rune mail", {"gear": {"kind": "armour", "rating": "12"}})
    cast.gm.do("give_thing", page=page)
    take(cast, cast.ann, "Rune mail")
    assert (cast.sheet(cast.ann).armour.rating, lots(cast.state.stash)) == (12, [old])


def test_a_scenes_things_are_found_once_and_outlast_their_pages(cast):
    scene, key = write(cast, "scene", "The vault"), write(cast, "thing", "Strongroom key")
    for what in ("strongroom KEY", "2d6 marks", "2 swords"):
        cast.gm.do("add_find", page=scene, what=what)
    finds = store.read(cast.table, store.GM, scene).fields.finds
    assert [(f.page, f.like, f.money) for f in finds] == [
        (key, "", False),
        ("", "", True),
        ("", "gear/sword", False),
    ]
    cast.gm.do("leave_finds", page=scene, row=finds[1].id, dice=(3, 4))
    execute_for_server(cast.table.pk, "bin", lambda context: store.bin_pages(context, [key]))
    cast.gm.do("leave_finds", page=scene)
    assert lots(cast.state.loot) == ["7 marks", "Strongroom key", "sword × 2"]
    with pytest.raises(Refusal, match="found already"):
        cast.gm.do("leave_finds", page=scene)


def test_the_stash_is_sent_only_while_it_is_open_and_names_no_secret_thing(cast):
    write(cast, "thing", "Cursed ring")
    cast.gm.do("hand_out", what="Old boot", to="stash")
    assert "stash" not in cast.ann.sync()["panels"]
    assert "Old boot" in (drawer := cast.ann.sync(stash=True)["panels"]["stash"])
    assert "Cursed ring" not in drawer
    assert "Cursed ring" in cast.gm.sync(stash=True)["panels"]["stash"]

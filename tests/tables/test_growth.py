"""What an action stores, sends and asks of the database, at the usual size and far beyond it."""

import pytest

from rules.games.scene import only_seat
from tables.engine.live import load
from tables.models import Event
from tables.rendering import log
from tests.support import sizes
from tests.tables.test_campaigns import exported

pytestmark = pytest.mark.usefixtures("starters")


def costs(action, *at):
    return [sizes.typical(action(size), 1) for size in at]


def test_an_items_move_costs_the_same_however_long_the_list():
    usual, long = costs(sizes.item_move, 30, 300)
    assert long.stored <= min(4000, usual.stored + 20)
    assert long.sent <= usual.sent + 1000
    assert long.queries == usual.queries


def test_a_move_that_was_stored_as_two_whole_lists_is_undone():
    table = sizes.Seated()
    table.add_items(30)
    character, before = table.ann.character, table.sheet(table.ann)
    event = table.ann.do("move_item", character=character, item="i0", to="hands")
    old, new = (s.model_dump(mode="json") for s in (before, table.sheet(table.ann)))
    whole = {"before": old["outfit"]["items"], "after": new["outfit"]["items"]}
    change = {"path": ["sheets", character, "outfit", "items"]} | whole
    table.table.events.filter(seq=event.seq).update(changes=[change])
    table.undo()
    assert table.sheet(table.ann) == before


@pytest.mark.parametrize(("action", "most"), [(sizes.roll, 2500), (sizes.chat_roll, 1000)])
def test_a_roll_among_sixty_foes_stores_and_sends_nothing_of_them(action, most):
    few, many = costs(action, 1, 60)
    assert max(many.stored, many.sent) <= most
    assert many.queries == few.queries


def test_a_toss_up_costs_so_much_a_fighter():
    [cost] = costs(sizes.toss_up, 30)
    assert cost.stored <= 30 * 750
    assert cost.sent <= 30 * 1700


def test_a_toss_up_at_a_full_table_builds_no_sheet_again(monkeypatch):
    toss_up = sizes.toss_up(100)
    toss_up()
    monkeypatch.delattr("rules.games.birg.views.sheet.view_of")
    monkeypatch.delattr("rules.games.birg.views.gear.outfit_view")
    assert toss_up().sent


def test_the_character_list_makes_no_query_for_a_row():
    one, many = costs(sizes.character_list, 1, 20)
    assert many.queries == one.queries


def test_the_character_list_names_each_ones_table(cast):
    assert "at <bdi>The Salt Road" in cast.ann.client.get("/characters/").content.decode()


def test_connecting_behind_secrets_takes_no_more_queries():
    few, many = costs(sizes.connecting, 400, 4000)
    assert many.queries == few.queries


def test_the_database_passes_over_what_a_seat_cant_hear(cast):
    ann, ben = (load(cast.table.pk).seat_of(p.user.pk).viewer() for p in cast.players)
    cast.table.events.all().delete()
    audiences = [
        ["all"],
        ["gm"],
        only_seat(ann.seat),
        only_seat(ann.seat * 10),
        only_seat(ben.seat),
    ]
    for seq, audience in enumerate(audiences):
        entry = {"kind": "note", "text": 'Say "all".', "audience": audience, "data": {}}
        Event.objects.create(table=cast.table, seq=seq, key=seq, entries=[entry])
    assert sorted(event.seq for event in log.logged_for(cast.table.pk, ann)) == [0, 2]


def test_an_export_leaves_no_map_in_memory(cast):
    cast.gm.do("add_scene")
    exported(cast)
    assert load(cast.table.pk).assets.boards == {}

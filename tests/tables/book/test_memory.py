"""A session's page, "Last time", and people's own entries."""

import re

import pytest

from rules.book.chronicle import Written
from rules.games.scene import Viewer
from rules.refusal import Refusal
from tables.book import store
from tables.engine.execute import execute_for_server
from tables.engine.live import load
from tests.support.cast import Cast
from tests.tables.book.pages import fetch, listed, read
from tests.tables.book.test_things import said
from tests.tables.test_campaigns import exported, imported


def end(cast):
    return cast.gm.do("end_session").entries[-1]["data"]["page"]


def as_player(cast, key):
    return store.read(cast.table, Viewer(cast.ann.seat.pk, "Ann"), key)


def rewrite(cast, key, change, publish=False):
    def run(context):
        page = store.rows(context.table).get(key=key)
        page.text = change(page.text)
        store.save(context, page, publish)

    execute_for_server(cast.table.pk, "edit", run)


def test_a_session_ends_with_a_page_of_what_happened_and_was_not_undone(cast):
    gm, ann = cast.gm, cast.ann.character
    gm.do("start_session")
    gm.do("say", text="Closed.", speaker="other", name="Mrs Umber")
    gm.do("say", text="Psst.", speaker="other", name="The spy", to=cast.ben.seat.pk)
    for name in ("Wolf", "Bear", "Boar"):
        gm.do("add_foe", name=name)
    gm.do("add_foe", name="Lurker", hidden=True)
    for foe in cast.state.foes:
        gm.do("mark_down", who=foe.id)
    gm.do("mark_down", who=cast.state.foes[1].id, down=False)
    gm.do("mark_down", who=ann)
    gm.do("injure", character=ann, cause="a bite")
    gm.do("treat", character=ann, injury=cast.sheet(cast.ann).injuries[0].id)
    gm.do("hand_out", what="*Star* gem", to=ann)
    gm.do("hand_out", what="Mistake", to=ann)
    cast.undo()
    gm.do("award", xp=2, who=[ann], why="100%% nerve")
    name = cast.sheet(cast.ann).name
    assert as_player(cast, end(cast)).text.split("\n\n") == [
        *("## People met", "- [[Mrs Umber]]", "## Foes beaten", "- Wolf\n- Boar"),
        *("## Went down", f"- {name}", "## Treated", f"- {name} (a bite)"),
        *("## Loot", f"- \\*Star\\* gem, for {name}"),
        *("## Experience", f"- 2 xp for {name}: 100%\\% nerve"),
        *("## As it went", f"- {name} is injured (a bite)."),
    ]


@pytest.mark.parametrize("game", ["birg", "torchbearer", "skirmish"])
def test_the_next_session_opens_with_last_time_as_players_have_it(starters, game):
    cast = Cast.usual(game)
    assert said(cast.gm.do("start_session")) == ["Session 1 begins"]
    cast.gm.do("hand_out", what="5 coins", to="stash")
    key = end(cast)
    cast.ann.do("add_entry", page=key, text="We owe **Umber** a boot.")
    rewrite(cast, key, lambda text: f"A wet night. %% She lied. %%\n\n{text}", publish=True)
    rewrite(cast, key, lambda text: f"Half-typed secret\n\n{text}")
    assert said(cast.gm.do("start_session"))[1] == (
        "Last time. A wet night. Loot: 5 coins, for the stash. Ann: We owe Umber a boot."
    )
    assert "Last time" in cast.ben.page()


def test_ending_again_after_an_undo_keeps_what_people_wrote(cast):
    cast.gm.do("start_session")
    cast.gm.do("hand_out", what="Gem", to="stash")
    key = end(cast)
    cast.ann.do("add_entry", page=key, text="Mine")
    rewrite(cast, key, lambda text: f"Not shown yet.\n\n{text}")
    cast.undo()
    cast.gm.do("hand_out", what="Cup", to="stash")
    assert end(cast) == key
    page = store.read(cast.table, store.GM, key)
    assert page.text == "Not shown yet.\n\n## Loot\n\n- Gem, for the stash\n- Cup, for the stash\n"
    assert [entry.text for entry in page.fields.entries] == ["Mine"]
    assert "Not shown" not in as_player(cast, key).text


def test_undoing_the_end_takes_away_a_page_that_nobody_has_written_in(cast):
    cast.gm.do("start_session")
    cast.gm.do("hand_out", what="Gem", to="stash")
    end(cast)
    cast.undo()
    assert "Session 1" not in listed(cast.gm) + listed(cast.ann)
    cast.ann.do("add_entry", page=end(cast), text="Mine")
    cast.undo()
    assert listed(cast.ann) == ["Session 1"]


def test_a_long_journal_is_listed_in_runs_and_a_search_opens_the_right_one(cast):
    key = cast.ben.sync(command={"id": "j", "type": "open_journal"})["page"]
    for number in range(70):
        aside = " %% Day 40. %%" if number == 2 else ""
        cast.ben.do("add_entry", page=key, text=f"Day {number}.{aside}")

    def days(html):
        return [int(day) for day in re.findall(r"<p>\s*Day (\d+)", html)]

    def pressed(html, words):
        view = re.search(rf'data-view="([^"]*)"\s*>\s*{words}', html)[1]
        return cast.ann.client.get(f"/t/{cast.table.pk}/book/{view}").text

    newest = read(cast.ann, key)
    earlier = pressed(newest, "Earlier entries")
    oldest = pressed(earlier, "Earlier entries")
    assert [days(html) for html in (newest, earlier, oldest)] == [
        list(range(start, start + 30)) for start in (40, 10, 0)
    ]
    assert ("New entry" in newest, "New entry" in earlier) == (True, False)
    assert pressed(earlier, "Later entries") == newest
    assert days(pressed(fetch(cast.ann, "search", q="day 17.").text, ""))[0] == 17
    assert "upto" not in fetch(cast.ann, "search", q="day 40.").text


def test_torchbearer_remembers_conflicts_recoveries_and_rewards(starters):
    cast = Cast.usual("torchbearer")
    gm, ann, ben = cast.gm, cast.ann.character, cast.ben.character
    anns, bens = (cast.sheet(one).name for one in cast.players)

    def roll(success):
        test = cast.state.tests_in_order[-1].id
        gm.do("roll_test", test=test, dice=[5 if success else 1] * 30)
        if test in cast.state.tests:  # they could still spend on it
            gm.do("let_stand", test=test)

    gm.do("start_session")
    gm.do("start_conflict", kind="kill", who=[ann, ben], foe="Ghoul", foe_disposition=6)
    roll(True)
    gm.do("set_fighter", side="party", fighter=ben, hit_points=0)
    gm.do("set_fighter", side="foes", fighter="0", hit_points=0)
    gm.do("end_conflict", conflict=cast.state.conflict.id)
    gm.do("call_test", character=ann, rating="will", ob=9)
    roll(False)
    gm.do("succeed_at_a_price", failure=cast.state.failures[0].id, condition="angry")
    gm.do("enter_town")
    gm.do("recover", character=ann)
    roll(True)
    gm.do("award", who=[ann], fate=[1], persona=[2])
    assert as_player(cast, end(cast)).text.split("\n\n")[:8] == [
        *("## Foes beaten", "- Ghoul", "## Went down", f"- {bens}"),
        *("## Treated", f"- {anns} (no longer angry)"),
        *("## Experience", f"- {anns} earns 1 fate and 2 persona"),
    ]


def test_a_full_book_does_not_keep_a_session_from_ending(cast, monkeypatch):
    monkeypatch.setattr(store, "MAX_PAGES", 0)
    cast.gm.do("start_session")
    assert (end(cast), cast.state.in_session) == ("", False)


def test_everyone_shares_one_journal_and_changes_only_their_own_entries(cast):
    cast.ann.do("open_journal")
    cast.ben.do("open_journal")
    [key] = store.rows(cast.table).filter(kind="journal").values_list("key", flat=True)
    cast.ann.do("add_entry", page=key, text="First")
    cast.ben.do("add_entry", page=key, text="Second")
    anns, bens = (entry.id for entry in as_player(cast, key).fields.entries)
    for person, kind in [
        (cast.ben, "edit_entry"),
        (cast.ben, "remove_entry"),
        (cast.gm, "edit_entry"),
    ]:
        with pytest.raises(Refusal, match="Only Ann can"):
            person.do(kind, page=key, entry=anns, text="Forged")
    cast.ann.do("edit_entry", page=key, entry=anns, text="First!")
    cast.gm.do("remove_entry", page=key, entry=bens)
    assert [entry.text for entry in as_player(cast, key).fields.entries] == ["First!"]


def test_on_another_server_an_entry_goes_by_name_and_not_by_seat():
    entry = Written(id="e", table="old", seat=5, name="Ann")
    assert entry.is_by("new", 9, "Ann")
    assert not entry.is_by("new", 5, "Ben")
    assert not entry.is_by("old", 9, "Ann")


def test_a_secret_in_the_gms_entry_is_not_in_the_players_copy(cast):
    cast.gm.do("start_session")
    key = end(cast)
    cast.gm.do("add_entry", page=key, text="Well played. %% Ben is the spy. %%")
    assert "spy" not in str(store.rows(cast.table).get(key=key).shown)


def test_a_skirmish_is_remembered_and_its_loot_waits_for_the_fights_end(starters):
    cast = Cast.usual("skirmish")
    gm, ann = cast.gm, cast.ann.character
    gm.do("start_session")
    gm.do("show_scene", scene=gm.do("add_scene").key[:10] + "1")
    gm.do("add_foes", key="bandit", number=2)
    gm.do("start_fight")
    gm.do("hand_out", what="Axe")
    with pytest.raises(Refusal, match="until the fight is over"):
        cast.ann.do("take_lot", character=ann, lot=next(iter(cast.state.loot)))
    first, second = sorted(cast.state.foes, key=lambda id: cast.state.foes[id].number)
    for who in (first, second, ann):
        gm.do("mark_out", who=who)
    gm.do("bring_back", who=second)
    gm.do("award_experience", who=[ann])
    name = cast.sheet(cast.ann).name
    assert as_player(cast, end(cast)).text.split("\n\n") == [
        *("## Foes beaten", "- Bandit", "## Went down", f"- {name}"),
        *("## Experience", f"- A roll for {name}"),
    ]


def test_money_loot_entries_and_a_session_under_way_travel_with_the_campaign(cast, outsider):
    cast.gm.do("start_session")
    cast.gm.do("add_entry", page=end(cast), text="A good night.")
    cast.gm.do("start_session")
    cast.gm.do("hand_out", what="9 coins", to=cast.ann.character)
    cast.gm.do("hand_out", what="2 swords")
    gm = imported(outsider, exported(cast))
    scene = load(gm.table.pk).scene
    assert scene.state.loot == cast.state.loot
    assert [member.sheet.money for member in scene.party.values()] == [{"coins": 9}, {}]
    gm.do("end_session")
    first, second = store.rows(gm.table).filter(kind="session").order_by("title")
    assert first.fields["entries"][0]["text"] == "A good night."
    assert "9 coins, for" in second.text

"""A process's copy of an open table: cheap when warm, never stale, and given back when idle."""

import gc
import weakref

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from birg_site.lib.addresses import Address
from characters.models import Character
from rules.games.scene import Turn
from rules.models import Setting
from rules.refusal import Refusal
from tables.engine import live, queries
from tables.engine.execute import execute_for_server
from tables.models import Event, Page, Seat, Table
from tables.realtime import messages
from tables.realtime.client import Client
from tables.rendering.projection import Projection
from tests.support.cast import Cast


def sockets(cast):
    people = (cast.gm, *cast.players)
    clients = [Client(person.user.pk, Address("", False), seq=0) for person in people]
    messages.refresh(cast.table.pk, clients)
    return clients


def statements(work):
    with CaptureQueriesContext(connection) as caught:
        work()
    return [q["sql"].split()[0] for q in caught.captured_queries if "SAVEPOINT" not in q["sql"]]


@pytest.mark.parametrize("game", ["birg", "torchbearer", "skirmish"])
def test_a_command_on_a_warm_table_makes_four_queries_with_every_seats_frame(starters, game):
    cast = Cast(game)
    clients, frames = sockets(cast), {}
    roll = {"id": "a", "type": "say", "text": "/roll 2d6"}
    made = statements(
        lambda: frames.update(messages.command(cast.table.pk, clients[1], roll, clients))
    )
    assert made == ["SELECT", "SELECT", "INSERT", "UPDATE"]
    assert all("2d6" in frames[client]["log"] for client in clients)
    assert statements(lambda: messages.refresh(cast.table.pk, clients)) == ["SELECT"]


def test_what_is_written_elsewhere_is_noticed_and_only_that_is_read_again(cast):
    table, ann, ben = cast.table.pk, cast.ann.character, cast.ben.character
    first = live.load(table)
    assert live.load(table) is first

    sheet = Character.objects.get(pk=ann).sheet | {"name": "Zelda"}
    Character.objects.filter(pk=ann).update(sheet=sheet, revision="elsewhere")
    edited = live.load(table)
    assert edited.party[ann].name == "Zelda"
    assert edited.party[ben] is first.party[ben]

    Table.objects.filter(pk=table).update(name="Renamed")
    assert live.load(table).table.name == "Renamed"
    Setting.objects.filter(pk=cast.table.setting_id).revise()
    assert live.load(table).table.setting.revision != first.table.setting.revision
    user = cast.ben.user.pk
    cast.ben.user.delete()
    assert live.load(table).seat_of(user) is None


def test_a_command_that_is_rolled_back_leaves_no_trace(cast):
    with transaction.atomic():
        cast.gm.do("start_session")
        assert cast.state.in_session
        transaction.set_rollback(True)
    assert not cast.state.in_session


def test_a_refused_command_leaves_no_trace(cast):
    def half_done(context):
        context.table.name, context.turn.state.session = "Changed", 9
        Seat.objects.filter(table=cast.table, name="Ann").update(name="Changed")
        context.reseated()
        raise Refusal("No.")

    with pytest.raises(Refusal):
        execute_for_server(cast.table.pk, "test", half_done)
    assert "Changed" not in cast.gm.page()
    assert cast.state.session == 0


def test_an_idle_table_gives_its_memory_back_and_a_used_one_stays(cast, stranger):
    sockets(cast)
    memo = weakref.ref(live.load(cast.table.pk).memo)
    used = live.load(stranger.table.pk)
    live._tables[cast.table.pk].used -= live.IDLE + 1
    live.drop_idle()
    gc.collect()
    assert memo() is None
    assert live.load(stranger.table.pk) is used
    assert "Ann" in cast.gm.page()


def test_asking_for_a_table_that_does_not_exist_keeps_nothing(db):
    assert live.load("abcdef012345") is None
    assert not live._tables


def test_a_command_that_changes_a_shared_sheet_fails_the_test(cast):
    def scribble(context):
        turn: Turn = context.turn
        turn.party[cast.ann.character].sheet.notes = "Not through turn.edit"

    with pytest.raises(AssertionError, match=r"without `turn\.edit`"):
        execute_for_server(cast.table.pk, "test", scribble)


def test_the_log_is_searched_by_columns_that_words_cannot_fake(cast):
    cast.ann.do("say", text='"thrown" "handout-1"')
    cast.ann.do("say", text="/roll d6")
    cast.gm.do("add_note", title="A letter")
    cast.gm.do("show_handout", handout=Page.objects.get().key, everyone=True)
    newest = Event.objects.filter(table=cast.table).order_by("-seq")[:4]
    assert list(newest.values_list("rolled", "exhibits"))[::-1] == [
        (False, False),
        (True, False),
        (False, False),
        (False, True),
    ]


def test_a_page_from_another_release_is_told_to_reload_before_its_command_is_run(cast):
    command = {"id": "queued", "type": "say", "text": "Once"}
    page = {"panels": {}, "gm": False, "command": command}
    assert cast.ann.sync(**page) == cast.ann.sync(**page, release="0.1") == {"recast": True}
    assert "Once" not in cast.gm.page()
    release = cast.ann.client.get(cast.table.get_absolute_url()).context["release"]
    assert cast.ann.sync(**page, release=release)["ack"] == "queued"


def test_a_roll_builds_none_of_the_panels_that_it_cannot_change(cast, monkeypatch):
    clients, table = sockets(cast), cast.table.pk
    monkeypatch.delattr(Projection, "steady_panels")
    start = {"id": "a", "type": "start_roll", "character": cast.ann.character, "ability": "motion"}
    frames = messages.command(table, clients[1], start, clients)
    assert "Roll</button>" in frames[clients[1]]["panels"]["prompts"]


def test_the_invite_follows_a_change_of_network_though_a_command_comes_first(cast, settings):
    settings.LAN_URLS = ["http://192.168.1.5:8000"]
    gm = Client(cast.gm.user.pk, Address("", False), seq=0, origin="http://127.0.0.1:8000")
    assert "192.168.1.5" in messages.refresh(cast.table.pk, [gm])[gm]["panels"]["invite"]
    settings.LAN_URLS = ["http://10.0.0.7:8000"]
    frames = messages.command(cast.table.pk, gm, {"id": "a", "type": "say", "text": "Hi"}, [gm])
    assert "10.0.0.7" in frames[gm]["panels"]["invite"]


@pytest.mark.one_lock
def test_a_tables_revisions_are_found_without_reading_a_sheet(cast):
    assert "COVERING INDEX revisions_of_sheets" in queries._head(cast.table.pk).explain()

"""A co-GM runs the table, and the table stays its own GM's."""

import pytest

from characters.models import Character
from rules.games.registry import GAMES
from rules.refusal import Refusal
from tables.board import uploads
from tables.campaigns import deleting
from tables.models import Map, Seat
from tables.realtime.client import RECAST
from tests.contract.torchbearer_secrets import in_public
from tests.support.campaign import picture
from tests.support.cast import Cast
from tests.support.remote import commands_in
from tests.tables.board.support import Onlooker, stored, upload
from tests.tables.test_campaigns import exported, imported


def appoint(cast, *people):
    for person in people:
        cast.gm.do("appoint_co_gm", seat=person.seat.pk)


@pytest.mark.parametrize("game", GAMES)
def test_a_guest_becomes_a_co_gm_and_a_player_again_with_the_same_character(starters, game):
    cast = Cast.usual(game)
    ann, character = cast.ann, cast.ann.character
    cast.gm.do("say", text="/gmroll d6 # an ambush")
    appoint(cast, ann)
    ann.do("start_session")
    assert "an ambush" in ann.page()
    assert "Ann</bdi>, co-GM" in cast.ben.page()
    assert ann.client.post("/", {"name": "Mine", "game": game}).status_code == 403

    cast.gm.do("dismiss_co_gm", seat=ann.seat.pk)
    assert "an ambush" not in ann.page()
    assert ann.character == character
    with pytest.raises(Refusal, match="Only the GM"):
        ann.do("end_session")


def test_an_open_page_is_told_at_once_and_gets_no_further_secret(cast):
    assert "recast" not in cast.ann.sync(gm=False)
    appoint(cast, cast.ann)
    assert cast.ann.sync(gm=False) == RECAST
    cast.gm.do("add_scene", name="The lair")
    deaf = Onlooker(cast.ann)  # a page that never says what it was made for
    assert "The lair" in str(deaf.look())

    cast.gm.do("dismiss_co_gm", seat=cast.ann.seat.pk)
    cast.gm.do("say", text="/gmroll d6 # lurking")
    cast.gm.do("add_foe", name="lurking", hidden=True)
    cast.gm.do("add_note", title="lurking")
    cast.gm.do("add_scene", name="lurking")
    assert cast.ann.sync(gm=True) == RECAST
    assert "lurking" not in str(deaf.look())


@pytest.mark.parametrize("command", ["dismiss_co_gm", "remove_seat", "offer_handover"])
def test_nobody_unseats_the_tables_own_gm_and_only_that_gm_another_co_gm(cast, command):
    appoint(cast, cast.ann, cast.ben)
    for person in (cast.gm, cast.ann):
        with pytest.raises(Refusal, match="the GM’s seat"):
            person.do(command, seat=cast.gm.seat.pk)
    with pytest.raises(Refusal, match="own GM"):
        cast.ann.do(command, seat=cast.ben.seat.pk)
    assert [c["seat"] for c in commands_in(cast.ann.page(), command)] == [cast.ann.seat.pk]
    assert cast.gm.do(command, seat=cast.ben.seat.pk)
    assert cast.ann.do(command, seat=cast.ann.seat.pk)


def test_who_may_be_made_a_co_gm_and_by_whom(cast, stranger):
    cast.gm.do("add_seat", name="Dov")
    appoint(cast, cast.ann)
    refusals = [
        (cast.ann, "appoint_co_gm", cast.ben.seat, "own GM"),
        (cast.gm, "appoint_co_gm", cast.ann.seat, "already a co-GM"),
        (cast.gm, "appoint_co_gm", cast.gm.seat, "the GM’s seat"),
        (cast.gm, "appoint_co_gm", Seat.objects.get(name="Dov"), "no phone"),
        (cast.gm, "appoint_co_gm", stranger.seat, "has been removed"),
        (cast.gm, "dismiss_co_gm", cast.ben.seat, "not a co-GM"),
    ]
    for person, command, seat, words in refusals:
        with pytest.raises(Refusal, match=words):
            person.do(command, seat=seat.pk)


def test_only_the_tables_own_gm_exports_deletes_or_brings_it_back(cast):
    appoint(cast, cast.ann)
    table = f"/t/{cast.table.pk}/"
    assert f"{table}export" not in cast.ann.page()
    assert cast.ann.client.get(f"{table}export").status_code == 403
    assert cast.ann.client.post(f"{table}delete").status_code == 403
    deleting.delete(cast.table.pk)
    assert cast.ann.client.post(f"{table}bring-back").status_code == 403
    assert cast.gm.client.post(f"{table}bring-back").status_code == 302


def test_a_co_gm_is_exported_as_a_player(cast, outsider):
    appoint(cast, cast.ann)
    seats = imported(outsider, exported(cast)).table.seats
    assert list(seats.values_list("name", "is_gm", "is_co_gm")) == [
        ("GM", True, False),
        ("Ann", False, False),
        ("Ben", False, False),
    ]
    assert seats.get(name="Ann").character


def test_a_whisper_is_for_one_seat_and_a_gmroll_for_every_gm(cast):
    cast.gm.do("start_session")
    for _ in range(2):
        cast.ben.do("say", text="/roll d6 # hushed", to=cast.gm.seat.pk)
    appoint(cast, cast.ann)
    cast.ben.do("say", text="/w GM hushed")
    cast.ben.do("say", text="/roll d6 # hushed", to=cast.ann.seat.pk)
    assert cast.ann.page().count("hushed") == 1
    assert cast.gm.page().count("hushed") == 3
    assert "Undo: Session 1 begins" in cast.ann.page()
    cast.ben.do("say", text="/gmroll d6 # for both")
    assert all("for both" in person.page() for person in (cast.gm, cast.ann))


def test_a_change_of_role_ends_the_links_that_would_get_round_it(cast):
    cast.gm.do("offer_handover", seat=cast.ann.seat.pk)
    appoint(cast, cast.ann)
    assert not cast.ann.seat.handover

    cy = cast.seat("Cy")
    appoint(cast, cy)
    for person in (cast.ben, cy):
        cast.gm.do("offer_handover", seat=person.seat.pk)
    assert cast.ben.seat.handover in cast.ann.page()
    assert cy.seat.handover not in cast.ann.page()
    cast.gm.do("remove_seat", seat=cast.ann.seat.pk)
    assert not cast.ben.seat.handover


def test_rights_over_characters_follow_the_role(cast):
    bens = Character.objects.get(pk=cast.ben.character)

    def rights():
        return [cast.ann.user.has_perm(f"characters.{a}_character", bens) for a in actions]

    actions = ("view", "change", "rule_on")
    appoint(cast, cast.ann)
    assert rights() == [True, True, True]
    cast.ann.do("dismiss_co_gm", seat=cast.ann.seat.pk)
    assert rights() == [True, False, False]


def test_a_co_gm_is_on_the_gms_side_of_a_conflict(starters):
    cast = Cast("torchbearer", players=("Ann", "Ben", "Cy"))
    appoint(cast, cast.ben)
    cast.gm.do("start_session")
    for _ in in_public(cast):
        pass
    assert "Feint (Ghoul" in cast.ben.page()
    assert f"Feint ({cast.sheet(cast.players[2]).name})" in cast.ann.page()
    assert f"Feint ({cast.sheet(cast.players[2]).name})" not in cast.ben.page()


def shown_scene(cast):
    cast.gm.do("add_scene")
    scene = Map.objects.get().pk
    cast.gm.do("show_scene", scene=scene)
    return scene


def test_a_player_again_cannot_undo_what_they_did_to_the_map_as_a_gm(cast):
    scene = shown_scene(cast)
    appoint(cast, cast.ann)
    cast.ann.do("paint_fog", scene=scene, shape="all", reveal=False)
    cast.gm.do("add_marker", scene=scene, name="Hoard", at=(1, 1))
    cast.gm.do("dismiss_co_gm", seat=cast.ann.seat.pk)
    with pytest.raises(Refusal, match="nothing to undo"):
        cast.ann.do("undo_on_map", scene=scene)
    assert "Hoard" not in str(cast.ann.sync(map={}))
    assert cast.gm.do("undo_on_map", scene=scene)


def test_a_co_gms_undo_takes_back_all_of_a_step_that_moved_their_own_token(cast):
    scene = shown_scene(cast)
    appoint(cast, cast.ann)
    before = stored(cast, scene)
    cast.ann.do("align_grid", scene=scene, square=before.layout.square * 2, grid=True)
    cast.ann.do("undo_on_map", scene=scene)
    assert vars(stored(cast, scene)) == vars(before)


@pytest.mark.parametrize("command", ["dismiss_co_gm", "remove_seat"])
def test_an_upload_is_refused_if_its_sender_stopped_being_a_gm_meanwhile(
    cast, command, monkeypatch, settings, tmp_path
):
    settings.MEDIA_ROOT, cut = tmp_path, uploads.cut_up

    def slowly(*args):
        cast.gm.do(command, seat=cast.ann.seat.pk)
        return cut(*args)

    appoint(cast, cast.ann)
    monkeypatch.setattr(uploads, "cut_up", slowly)
    assert upload(cast.ann, picture()) == {"refused": "Only the GM can do that."}
    assert not Map.objects.exists()
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_co_gm_brings_a_character_from_its_own_page(cast):
    appoint(cast, cast.ann)
    character, client = cast.ann.character, cast.ann.client
    client.post(f"/characters/{character}/move")
    assert cast.ann.seat.character is None
    assert "The Salt Road" in client.get(f"/characters/{character}/").text
    client.post(f"/characters/{character}/move", {"table": cast.table.pk})
    assert cast.ann.character == character


def test_the_home_page_names_the_role(cast):
    appoint(cast, cast.ann)
    assert "you are a co-GM" in cast.ann.client.get("/").text
    assert "you are the GM" in cast.gm.client.get("/").text


def test_a_captain_who_becomes_a_co_gm_is_no_longer_sent_the_partys_script(starters):
    cast = Cast("torchbearer", players=("Ann", "Ben", "Cy"))
    cast.gm.do("start_session")
    for _ in in_public(cast):
        pass
    last = f"Feint ({cast.sheet(cast.players[2]).name})"
    assert last in cast.ann.page()
    appoint(cast, cast.ann)
    assert last not in cast.ann.page()

"""The faces of foes and markers, and the top of a sheet."""

import re

import pytest

from rules.faces import icons
from rules.games.registry import GAMES
from rules.models import birg
from rules.refusal import Refusal
from tables.board import face_uploads
from tables.engine.live import load
from tests.characters.support import picture, upload
from tests.contract.face_secrets import send
from tests.support.cast import Cast
from tests.support.screen import SharedScreen
from tests.tables.book.test_adventure_files import write
from tests.tables.test_campaigns import exported, imported


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def add_foe(cast, name, **fields):
    cast.gm.do("add_foe", name=name, **fields)
    return cast.state.foes[-1].id


def faces(table):
    snapshot = load(table.pk)
    pieces = sorted(snapshot.game.pieces(snapshot.scene), key=lambda piece: piece.hidden)
    return [piece.avatar.portrait for piece in pieces if piece.avatar.foe]


def fetches(person, face):
    return person.client.get(f"/t/{person.table.pk}/{face}").status_code == 200


def post(person, **fields):
    return person.client.post(f"/t/{person.table.pk}/faces", fields).json()


def test_a_face_goes_to_copies_but_not_from_a_hidden_foe_to_a_seen_one(cast):
    first, _, _ = (add_foe(cast, name) for name in ("Wolf", "Wolf", "Wolf rider"))
    lurker = add_foe(cast, "Wolf", hidden=True)  # Wolf A
    dog, cat, rat, rider = (icons.address(n, "foe") for n in ("dog", "cat", "rat", "chess-knight"))
    cast.gm.do("set_face", piece=first, face="cat", alike=True)
    assert faces(cast.table) == [cat, cat, rider, cat]
    cast.gm.do("set_face", piece=lurker, face="rat", alike=True)
    assert faces(cast.table) == [cat, cat, rider, rat]
    cast.gm.do("set_face", piece=first)
    assert faces(cast.table) == [dog, cat, rider, rat]
    cast.gm.do("remove_foe", foe=lurker)
    assert lurker not in cast.state.faces
    cast.undo()
    assert faces(cast.table) == [dog, cat, rider, rat]


def test_what_is_no_face_or_no_foe_is_refused(cast):
    wolf, elsewhere = add_foe(cast, "Wolf"), send(Cast(players=(), host="other").gm)
    for piece, face, why in [
        (wolf, "no-such", "no icon called"),
        (wolf, elsewhere, "picture has been deleted"),
        (cast.ann.character, "cat", "foe has been removed"),
    ]:
        with pytest.raises(Refusal, match=why):
            cast.gm.do("set_face", piece=piece, face=face)


def test_only_the_gm_fetches_the_picture_of_a_hidden_foe(cast):
    tv, face, wolf = SharedScreen(cast), send(cast.gm), add_foe(cast, "Wolf", hidden=True)
    cast.gm.do("set_face", piece=wolf, face=face)

    def who_fetches():
        return [fetches(cast.gm, face), fetches(cast.ann, face), tv.get(face).status_code == 200]

    assert who_fetches() == [True, False, False]
    assert tv.get(face).url == tv.get("face/0123456789abcdef").url
    assert face not in cast.ann.page()
    cast.gm.do("hide_foe", foe=wolf, hidden=False)
    assert who_fetches() == [True, True, True]
    assert face in cast.ann.page()


def test_a_persons_picture_is_fetched_by_those_who_are_shown_their_page(cast):
    tv, face = SharedScreen(cast), send(cast.gm)
    write(cast, "person", "Agnes", {"face": face, "known": "A verger."}, text="A grandmother.")

    def who_fetches():
        return [fetches(cast.ann, face), fetches(cast.ben, face), tv.get(face).status_code == 200]

    assert who_fetches() == [False, False, False]
    cast.gm.do("show_handout", handout="agnes", seats=[cast.ann.seat.pk])
    assert who_fetches() == [True, False, False]
    cast.gm.do("show_handout", handout="agnes", everyone=True)
    assert who_fetches() == [True, True, True]
    assert [words in tv.page() for words in (face, "verger", "grandmother")] == [True, True, False]
    cast.gm.do("show_handout", handout="agnes")
    assert who_fetches() == [False, False, False]


def test_a_skirmish_foe_that_is_not_in_sight_keeps_its_picture_secret(starters):
    cast = Cast.usual("skirmish")
    cast.gm.do("add_foes", key="warlord", where="off")
    assert faces(cast.table) == [icons.address("crown", "foe")]
    cast.gm.do("set_face", piece=next(iter(cast.state.foes)), face=(face := send(cast.gm)))
    assert faces(cast.table) == [face]
    assert not fetches(cast.ann, face)


def test_a_markers_picture_is_fetched_only_while_players_see_it(cast):
    gm, face = cast.gm, send(cast.gm)
    scene = gm.do("add_scene").key[:10] + "1"
    token = gm.do("add_marker", scene=scene, name="Hoard", at=(2, 2)).key[:10] + "1"
    gm.do("set_marker_face", scene=scene, token=token, face=face)
    gm.do("paint_fog", scene=scene, shape="all", reveal=True)
    assert not fetches(cast.ann, face)
    gm.do("show_scene", scene=scene)
    assert fetches(cast.ann, face)
    assert face in str(cast.ann.sync(map={}))
    gm.do("paint_fog", scene=scene, shape="all", reveal=False)
    assert not fetches(cast.ann, face)
    assert "Hoard, on" in post(gm, delete=face)["refused"]


def test_the_gm_keeps_a_limited_list_of_pictures(cast, monkeypatch):
    monkeypatch.setattr(face_uploads, "MAX_FACES", 2)
    red, blue = send(cast.gm, "red"), send(cast.gm, "blue")
    assert send(cast.gm, "red") == red
    assert "at most 2 pictures" in post(cast.gm, picture=upload(picture()))["refused"]
    assert "refused" in post(cast.gm, picture=upload(b"words"))
    assert post(cast.ann, delete=blue) == {"refused": "Only the GM can do that."}
    cast.gm.do("set_face", piece=add_foe(cast, "Wolf"), face=red)
    assert post(cast.gm, delete=red)["refused"].startswith("Wolf has that picture")
    assert post(cast.gm, delete=blue) == {"faces": [red]}


def test_a_foes_picture_goes_with_the_campaign(cast):
    face = send(cast.gm)
    cast.gm.do("set_face", piece=add_foe(cast, "Wolf"), face=face)
    gm = imported(cast.gm, exported(cast))
    [copied] = faces(gm.table)
    assert copied != face
    assert fetches(gm, copied)
    assert post(gm)["faces"] == [copied]


def test_a_curator_chooses_a_foes_icon_by_a_word(cast, admin_client):
    page = f"/admin/rules/foe/{birg.Foe.objects.get(name='Cave bear').pk}/change/"
    form = admin_client.get(page).context["adminform"].form
    fields = {field.name: field.value() for field in form if field.value() is not None}
    assert "No icon goes by that" in admin_client.post(page, fields | {"icon": "qqq"}).text
    assert admin_client.post(page, fields | {"icon": "dragon"}).status_code == 302
    cast.gm.do("add_foe", like="Cave bear")
    assert faces(cast.table) == [icons.address("flame", "foe")]


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_opens_on_the_face_the_best_rolls_and_what_is_carried(starters, game):
    cast = Cast.usual(game)
    cast.seat("Cy")

    def sheet(person):
        return person.page(f"?sheet={cast.ann.character}").partition('data-pane="sheet"')[2]

    own = sheet(cast.ann)
    order = [own.index(part) for part in (cast.sheet(cast.ann).portrait, "Tap to", "Carrying")]
    assert order == sorted(order)
    assert "Change the face" in own
    assert not re.search("Change the face|Tap to (roll|test)", sheet(cast.ben))
    assert '<span class="avatar' not in cast.gm.page()

import json
import zipfile
from base64 import b64encode
from io import BytesIO
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains

from birg_site.lib.archives import stored_files
from characters.models import Character
from rules.games.registry import GAMES
from rules.models import Setting
from tables.board.frames import Boards
from tables.engine.live import load
from tables.models import Picture, PutAside, Table
from tables.realtime.frames import FrameBuilder
from tests.support.campaign import picture
from tests.support.cast import Cast, Person


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def furnish(cast):
    def upload(query):
        url = f"/t/{cast.table.pk}/upload?{query}"
        return cast.gm.client.post(url, picture(), content_type="image/png").json()

    scene, letter = upload("name=Cave.png")["scene"], upload("as=handout&name=Letter")["handout"]
    cast.gm.do("show_scene", scene=scene)
    cast.gm.do("place_pieces", scene=scene, pieces=[cast.ann.character], at=[0, 0])
    cast.gm.do("show_handout", handout=letter, seats=[cast.ann.seat.pk])
    portrait = {"picture": SimpleUploadedFile("me.png", picture("red"))}
    cast.ann.client.post(f"/characters/{cast.ann.character}/portrait", portrait)
    cast.ann.do("say", text="/roll 2d6 # for all to see", dice=[3, 4])
    cast.ann.do("say", text="between the GM and Ann", to=cast.gm.seat.pk)
    cast.ann.do("say", text="between Ann and Ben", to=cast.ben.seat.pk)
    return cast


def exported(cast):
    async def read(response):
        return b"".join([chunk async for chunk in response.streaming_content])

    return async_to_sync(read)(cast.gm.client.get(f"/t/{cast.table.pk}/export"))


def unzipped(content):
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def send(person, content, **fields):
    file = SimpleUploadedFile("c.zip", content)
    return person.client.post("/import/", {"file": file, **fields}, follow=True)


def imported(person, content):
    response = send(person, content)
    assert "refusal" not in response.context, response.context["refusal"]
    return Person(person.user, response.context["made"])


def take_seat(gm, name, user):
    seat = gm.table.seats.get(name=name)
    gm.do("offer_handover", seat=seat.pk)
    seat.refresh_from_db()
    player = Person(user, gm.table)
    player.client.post(f"/seat/{seat.handover}")
    return player


def everything():
    rows = (Table.objects, Setting.objects, Character.with_deleted)
    return [manager.count() for manager in rows], sorted(stored_files())


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_plays_on_as_a_new_table_and_keeps_its_secrets(starters, outsider, game):
    cast = furnish(Cast(game))
    content = exported(cast)
    for secret in ("between Ann and Ben", cast.table.invite, cast.ann.user.username):
        assert secret.encode() not in b"".join(unzipped(content).values())

    gm = imported(outsider, content)
    ann, ben = take_seat(gm, "Ann", cast.ann.user), take_seat(gm, "Ben", cast.ben.user)
    copy = load(gm.table.pk)
    assert copy.table.setting == cast.table.setting
    assert ann.character != cast.ann.character
    assert copy.scene.party[ann.character].sheet == cast.sheet(cast.ann)
    assert set(copy.scene.board.tokens) == {ann.character, ben.character}
    assert Character.objects.get(pk=ann.character).owner == ann.user
    portrait = copy.scene.party[ann.character].portrait
    assert ben.client.get(f"/t/{copy.table.pk}/{portrait}").status_code == 200
    assert all("for all to see" in person.page() for person in (gm, ann, ben))
    assert ["the GM and Ann" in person.page() for person in (gm, ann, ben)] == [True, True, False]
    first = (
        table.events.filter(type="join").earliest("seq").at for table in (cast.table, gm.table)
    )
    assert len(set(first)) == 1

    base = f"/t/{gm.table.pk}"
    letter = f"{base}/handout/{Picture.objects.get(table=gm.table).pk}"
    assert [person.client.get(letter).status_code for person in (ann, ben)] == [200, 404]
    assert gm.client.get(f"{base}/map/{copy.table.shown}/0/0/0?v=all").status_code == 200
    assert ann.do("say", text="Here again")


def test_characters_that_are_put_aside_and_nobodys_go_with_the_campaign(cast, outsider):
    gm = imported(outsider, exported(cast))
    ann, ben = (gm.table.seats.get(name=name) for name in ("Ann", "Ben"))
    gm.do("put_character_aside", seat=ann.pk)
    gm.do("remove_seat", seat=ben.pk)
    content = exported(SimpleNamespace(gm=gm, table=gm.table))
    waiting = PutAside.objects.filter(seat__table=imported(outsider, content).table)
    assert {(str(aside.character), aside.seat.name) for aside in waiting} == {
        (str(ann.character), "Ann"),
        (str(ben.character), cast.gm.seat.name),
    }


@pytest.mark.parametrize("drawer", [FrameBuilder, Boards])
def test_a_table_that_cant_be_drawn_is_refused_and_leaves_nothing(
    cast, outsider, monkeypatch, drawer
):
    content = exported(furnish(cast))
    Setting.objects.filter(pk=cast.table.setting_id).update(budget=3)
    before = everything()
    monkeypatch.setattr(drawer, "_frame" if drawer is FrameBuilder else "frame", None)
    assertContains(send(outsider, content), "a fault in the table as a whole")
    assert everything() == before


def test_a_setting_that_differs_here_is_added_beside_it(cast, outsider):
    content = exported(cast)
    Setting.objects.filter(pk=cast.table.setting_id).update(budget=3)
    table = imported(outsider, content).table
    assert (table.setting.slug != "starter", table.setting.budget) == (True, 10)
    assert imported(outsider, content).table.setting == table.setting


def test_only_its_gm_exports_and_only_a_gm_imports(cast, outsider, client):
    for person in (cast.ann, outsider):
        assert person.client.get(f"/t/{cast.table.pk}/export").status_code == 403
    assert send(cast.ann, exported(cast)).status_code == client.get("/import/").status_code == 403


def test_an_export_waits_while_the_game_keeps_something_from_the_gm(cast, monkeypatch):
    monkeypatch.setattr(type(cast.table.game), "kept_from_gm", lambda game, state: "their plan")
    response = cast.gm.client.get(f"/t/{cast.table.pk}/export")
    assertContains(response, "would show you their plan", status_code=409)


def test_a_bad_file_is_refused_by_its_cause_and_leaves_nothing(cast, outsider, settings):
    parts = unzipped(exported(furnish(cast)))
    settings.TABLE_QUOTA_MB = 0
    assertContains(send(outsider, zipped(parts)), "over a table’s 0 MB")
    settings.TABLE_QUOTA_MB, before = 10, everything()
    tile = next(name for name in parts if name.endswith("0-0-0.png"))
    for change, cause in (
        ({"manifest.json": '{"format": "birg-table-backup"}'}, "isn’t an exported campaign"),
        ({"manifest.json": parts["manifest.json"].replace(b": 3", b": 4")}, "version is 4"),
        ({"../escape": ""}, "unsafe path"),
        ({tile: "<script>"}, "the map “Cave”"),
        ({"seats.jsonl": ""}, "one GM"),
        ({"events.jsonl": parts["events.jsonl"].replace(b'"chat"', b'"base"')}, "events.jsonl"),
        ({"table.jsonl": json.dumps({"name": "a\0", "state": {}})}, "NUL"),
        ({"table.jsonl": json.dumps({"name": "a", "state": {"session": 10_001}})}, "0 to 10,000"),
        ({"table.jsonl": json.dumps({"name": "a", "state": {"session": -1}})}, "0 to 10,000"),
    ):
        assertContains(send(outsider, zipped(parts | change)), cause)
        assert everything() == before
    assertContains(send(outsider, zipped(parts)[:-50]), "cut short")


def test_a_disk_that_fills_during_an_import_leaves_nothing(cast, outsider, monkeypatch):
    content, save = exported(furnish(cast)), default_storage.save
    before, room = everything(), iter([save])

    def full(*args, **kwargs):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(default_storage, "save", lambda *a, **k: next(room, full)(*a, **k))
    assert "disk is full" in send(outsider, content).json()["refused"]
    assert everything() == before


@pytest.mark.parametrize(
    "data",
    [
        {},
        {"lines": [1, None, ["a"]]},
        {"lines": None},
        {"thrown": [{"by": "x", "who": "", "real": False, "sides": 6, "faces": [1, 7]}]},
    ],
)
def test_odd_data_in_an_imported_log_breaks_neither_the_recap_nor_the_dice_page(
    cast, outsider, data
):
    cast.gm.do("start_session")
    cast.gm.do("end_session")
    parts = unzipped(exported(cast))
    *_, event = map(json.loads, parts["events.jsonl"].splitlines())
    event["entries"][-1]["data"] = {"session": 1} | data
    gm = imported(outsider, zipped(parts | {"events.jsonl": json.dumps(event)}))
    assertContains(gm.client.get(f"/t/{gm.table.pk}/recap/1.md"), "Session 1 ends")
    assert gm.client.get(f"/t/{gm.table.pk}/dice").status_code == 200


def test_a_picture_that_is_deleted_as_it_is_fetched_is_not_found(cast):
    snapshot = load(furnish(cast).table.pk)
    for name in list(stored_files(f"tables/{cast.table.pk}")):
        default_storage.delete(name)
    for route in (f"map/{snapshot.table.shown}/0/0/0", f"handout/{Picture.objects.get().pk}"):
        assert cast.gm.client.get(f"/t/{cast.table.pk}/{route}").status_code == 404


@pytest.mark.parametrize("fog", [b"no picture", picture()], ids=["garbage", "another size"])
def test_the_fog_of_a_scene_that_is_not_shown_yet_is_checked_too(cast, outsider, fog):
    cast.gm.do("add_scene", name="Cave")
    parts = unzipped(exported(cast))
    scene = json.loads(parts["maps.jsonl"])
    scene["board"]["fog"] = b64encode(fog).decode()
    refused = send(outsider, zipped(parts | {"maps.jsonl": json.dumps(scene)}))
    assertContains(refused, "a fault in the map “Cave”")

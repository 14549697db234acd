"""An adventure leaves as a zip of Markdown, and comes back whole."""

import json

import pytest
import yaml
from asgiref.sync import async_to_sync
from django.core.files.storage import default_storage

from birg_site.lib.archives import stored_files
from rules.games.registry import GAMES
from tables.board import face_uploads
from tables.book import store
from tables.engine.execute import execute_for_server
from tables.engine.live import load
from tables.models import Page, Picture, Table, Upload
from tables.worlds import layer
from tests.support import sounds, vaults
from tests.support.campaign import picture
from tests.support.cast import Cast
from tests.support.vaults import bring, send, zip_of
from tests.tables.board.test_features import made
from tests.tables.test_campaigns import imported, unzipped


def write(cast, kind, title, fields=None, **columns):
    key = title.lower().replace(" ", "-").strip("?")
    execute_for_server(
        cast.table.pk,
        "write",
        lambda context: store.create(context, kind, title, fields, key=key, **columns),
    )


def change(cast, key, **columns):
    def run(context):
        page = store.rows(context.table).get(key=key)
        vars(page).update(columns)
        store.save(context, page)

    execute_for_server(cast.table.pk, "change", run)


def download(person, key=""):
    async def read(response):
        return b"".join([chunk async for chunk in response.streaming_content])

    return async_to_sync(read)(person.client.get(f"/t/{person.table.pk}/book/export?page={key}"))


def prepare(cast, **scene):
    write(
        cast,
        "adventure",
        "The Toll",
        {"pitch": "No: 1"},
        text="---\nmood: grim\n---\nSee [[Gate]].",
    )
    write(cast, "note", "Gate", text="Near [[Capital]], kept by [[Troll]].", aliases=["Arch"])
    write(cast, "note", "Capital")
    write(cast, "person", "Troll", {"known": "Large."})
    write(cast, "person", "Goat")
    write(cast, "person", "King")
    fields = {"aloud": "Stop.\n\nPay.", "foes": [{"id": "a", "person": "goat"}], **scene}
    write(cast, "scene", "Who goes there?", fields, parent="the-toll", text="%% A trap %%")
    write(cast, "scene", "Across", parent="the-toll")


def contents(table):
    pages = Page.objects.filter(table=table).order_by("parent", "order")
    columns = ("kind", "parent", "title", "aliases", "text", "fields")
    return {key: rest for key, *rest in pages.values_list("key", *columns)}


def files_of(table):
    folders = (upload.folder for upload in Upload.objects.filter(table=table))
    return sorted(default_storage.open(name).read() for f in folders for name in stored_files(f))


@pytest.mark.parametrize("game", GAMES)
def test_an_adventure_goes_with_what_it_uses_and_makes_a_table_of_its_game(
    starters, outsider, game
):
    cast = Cast(game)
    prepare(cast)
    content = download(cast.gm, "the-toll")
    files = unzipped(content)
    assert sorted(files) == [
        "Gate.md",
        "Goat.md",
        "The Toll.md",
        "The Toll/Across.md",
        "The Toll/Who goes there.md",
        "Troll.md",
        "manifest.json",
    ]
    assert json.loads(files["manifest.json"])["format"] == "birg-table-adventure"
    assert yaml.safe_load(files["Gate.md"].split(b"---")[1])["aliases"] == ["Arch"]
    there = imported(outsider, zip_of(files, "Unpacked/")).table
    assert (there.name, there.game.slug) == ("The Toll", game)
    expected = {
        key: page for key, page in contents(cast.table).items() if key not in ("king", "capital")
    }
    assert contents(there) == expected
    assert [key for key in contents(there) if expected[key][1]] == ["who-goes-there", "across"]


def test_a_map_brings_its_props_and_the_map_that_its_stairs_lead_to(cast):
    def upload(purpose, name):
        url = f"/t/{cast.table.pk}/upload?as={purpose}&name={name}"
        return cast.gm.client.post(url, picture(), content_type="image/png").json()[purpose]

    cellar, hall, _ = (upload("scene", name) for name in ("Cellar", "Hall", "Town"))
    barrel, _ = (upload("prop", name) for name in ("Barrel", "Cart"))
    cast.gm.do("add_stairs", scene=hall, to=cellar, at=[0.5, 0.5])
    cast.gm.do("add_prop", scene=cellar, prop=barrel, ends=[[0, 0], [1, 1]])
    prepare(cast, map=hall)

    other = Cast(host="another")
    bring(other.gm, download(cast.gm, "the-toll"))
    assets = load(other.table.pk).assets
    ids, [prop] = {name: id for id, name in assets.names.items()}, assets.media
    assert (sorted(ids), prop.kind, prop.title) == (["Cellar", "Hall"], "prop", "Barrel")
    links = {one.kind: one.link for one in assets.board(ids["Cellar"]).features.values()}
    assert links == {"stairs": ids["Hall"], "prop": prop.id}
    assert list(stored_files(Upload.objects.get(pk=prop.id).folder))


def test_what_is_pinned_on_its_maps_goes_with_it(cast):
    hall, cellar, town = (made(cast.gm.do("add_scene")) for _ in range(3))
    cast.gm.do("add_stairs", scene=hall, to=cellar, at=[0.5, 0.5])
    prepare(cast, map=hall)
    write(cast, "note", "Well", text="Dug by [[King]], of [[Capital]].")
    write(cast, "note", "Market")
    write(cast, "note", "Rubble")
    write(cast, "scene", "Another story")
    pins = {"well": cellar, "market": town, "rubble": hall, "another-story": hall}
    for page, scene in pins.items():
        cast.gm.do("add_pin", scene=scene, page=page, at=[2, 2])
    cast.gm.do("delete_page", page="rubble")

    other = Cast(host="another")
    bring(other.gm, download(cast.gm, "the-toll"))
    linked = {"the-toll", "who-goes-there", "across", "gate", "goat", "troll"}
    assert contents(other.table).keys() == linked | {"well", "king"}


def test_maps_pictures_and_sounds_arrive_byte_for_byte_under_new_ids(cast):
    def upload(purpose, content):
        url = f"/t/{cast.table.pk}/upload?as={purpose}&name=Ford"
        return cast.gm.client.post(url, content, content_type="image/png").json()[purpose]

    ids = {"map": upload("scene", picture()), "backdrop": upload("backdrop", picture("blue"))}
    prepare(cast, sound=upload("sound", sounds.mp3()), **ids)
    face = face_uploads.address(face_uploads.add(cast.table.pk, picture("green")))
    change(cast, "troll", fields={"face": face})
    bring(cast.gm, zip_of(vaults.NOTES))
    change(
        cast, "gate", text="![[granary plan.png]] [[Troll]]", picture_id=Picture.objects.get().pk
    )
    cast.gm.do("show_scene", scene=ids["map"])
    content = download(cast.gm, "the-toll")
    assert cast.ann.character.encode() not in b"".join(unzipped(content).values())

    other = Cast(host="another")
    bring(other.gm, content)
    assert files_of(other.table) == files_of(cast.table)
    pages, assets = contents(other.table), load(other.table.pk).assets
    scene = pages["who-goes-there"][-1]
    assert [scene["map"]] == list(assets.names) != [ids["map"]]
    assert {scene["backdrop"], scene["sound"]} == {one.id for one in assets.media}
    assert pages["troll"][-1]["face"] == face_uploads.address(
        face_uploads.of_table(other.table.pk).get()
    )
    gate = Page.objects.get(table=other.table, key="gate")
    assert Picture.objects.get(pk=gate.picture_id).name == "Millbrook/art/granary plan.png"
    assert bring(other.gm, content).summary == "6 pages unchanged."
    assert bring(cast.gm, content).summary == "6 pages unchanged."


def test_edits_made_in_the_files_join_those_made_at_their_own_table(cast):
    prepare(cast)
    files = unzipped(download(cast.gm, "the-toll"))
    scene = contents(cast.table)["who-goes-there"][-1]
    change(cast, "who-goes-there", fields=scene | {"minutes": 5})
    change(cast, "gate", text="Rebuilt")
    path = "The Toll/Who goes there.md"
    files[path] = files[path].replace(b"Stop.", b"Halt.").replace(b"A trap", b"A pit")
    files["The Toll/Across 1.md"] = files["The Toll/Across.md"]
    report = bring(cast.gm, zip_of(files))
    assert (report.summary, report.clashes) == (
        "1 page added, 1 page updated, 5 pages unchanged.",
        [],
    )
    pages = contents(cast.table)
    assert pages["who-goes-there"][-2:] == [
        "%% A pit %%",
        scene | {"minutes": 5, "aloud": "Halt.\n\nPay."},
    ]
    assert pages["gate"][-2] == "Rebuilt"


def test_another_games_adventure_and_a_page_that_has_gone_are_refused(cast):
    prepare(cast)
    other = Cast("torchbearer", host="another")
    assert "It is for BIRG" in send(other.gm, download(cast.gm)).context["refusal"]
    assert cast.gm.client.get(f"/t/{cast.table.pk}/book/export?page=none").status_code == 409


def test_a_players_private_page_is_in_no_export(cast):
    prepare(cast)
    write(cast, "note", "Diary", text="I took it", author_id=cast.ann.seat.pk)
    assert b"I took it" not in b"".join(unzipped(download(cast.gm)).values())
    assert cast.gm.client.get(f"/t/{cast.table.pk}/book/export?page=diary").status_code == 409


def test_a_foes_invented_attack_goes_into_the_other_tables_own_catalog(cast):
    dangers = load(cast.table.pk).scene.catalog.dangers
    butt = dangers[0].written() | {"key": "butt", "name": "Butt"}
    execute_for_server(cast.table.pk, "invent", lambda c: layer.adopt(c, {"dangers": [butt]}))
    prepare(cast)
    change(cast, "goat", fields={"fights": True, "numbers": {"attacks": ["butt"]}})
    files = unzipped(download(cast.gm, "the-toll"))
    assert json.loads(files["manifest.json"])["catalog"] == {"dangers": [butt]}
    other, third = Cast(host="another"), Cast(host="third")
    broken = files["manifest.json"].replace(b'"Butt"', b'""')
    assert (
        "can’t be read"
        in send(other.gm, zip_of(files | {"manifest.json": broken})).context["refusal"]
    )
    assert not contents(other.table)
    bring(other.gm, zip_of(files))
    assert load(other.table.pk).scene.catalog.dangers[-1].written() == butt
    assert load(third.table.pk).scene.catalog.dangers == dangers


def test_the_built_in_adventure_travels_like_any_other(outsider, starters):
    outsider.client.post("/", {"adventure": "birg/lost-property"})
    outsider.table = Table.objects.get()
    content = download(outsider)
    there = imported(outsider, content).table
    [here_map], [there_map] = (load(table.pk).assets.names for table in (outsider.table, there))
    assert json.dumps(contents(there), sort_keys=True) == json.dumps(
        contents(outsider.table), sort_keys=True
    ).replace(here_map, there_map)
    assert files_of(there) == files_of(outsider.table)
    boards = load(there.pk).assets.board(there_map), load(outsider.table.pk).assets.board(here_map)
    assert vars(boards[0]) == vars(boards[1])
    assert boards[0].walls

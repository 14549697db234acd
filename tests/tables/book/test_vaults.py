"""Folders of Markdown: `birg book check`, importing, and importing again."""

import json
import unicodedata
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from birg_site.lib.archives import stored_files
from rules.book.text import shared_text
from rules.games.scene import Viewer
from rules.refusal import Refusal
from tables.book import store
from tables.book.outline import outline_of
from tables.campaigns.books import importing
from tables.engine.execute import execute_for_server
from tables.engine.live import load
from tables.models import Media, Page, Picture, Upload
from tests.support import sounds
from tests.support.campaign import picture
from tests.support.server import birg
from tests.support.vaults import MILL, NOTES, TITLES, bring, folder_of, send, zip_of

WORDS = {name: content for name, content in NOTES.items() if not name.endswith(".png")}


def check(path):
    printed, failed = StringIO(), False
    try:
        call_command("book", "check", str(path), "--json", stdout=printed)
    except CommandError:
        failed = True
    found = json.loads(printed.getvalue())
    assert failed == bool(found["problems"])
    return {page.pop("title"): page for page in found["pages"]}, found["problems"]


def check_zip(tmp_path, content, name="notes.zip"):
    return check(folder_of({name: content}, tmp_path) / name)


def tree(cast):
    outline = outline_of(load(cast.table.pk).table, store.GM)
    return ["/".join(outline.path(heading.key)) for heading in outline.descendants("")]


def page(cast, title):
    return Page.objects.get(table=cast.table, title=title)


def edit(cast, title, old, new):
    def run(context):
        row = page(cast, title)
        assert old in row.text
        row.text = row.text.replace(old, new)
        store.save(context, row)

    execute_for_server(cast.table.pk, "edit", run)


def test_check_gives_each_pages_links_and_what_players_would_get(tmp_path):
    pages, problems = check(folder_of(NOTES, tmp_path / "Millbrook"))
    assert (sorted(pages), problems) == (TITLES, [])
    assert pages["The silent mill"] == {
        "kind": "note",
        "links": ["Miller", "Granary", "Chaff"],
        "missing": ["The reeve"],
        "shared_text": (
            "The silent mill\nRead aloud\nThe wheel has stopped, and the race runs dry.\n"
            "Ask the miller, or climb to Granary › The hoist.\n"
            "A search finds Chaff and 2d6 pennies. Nobody has met The reeve."
        ),
    }
    assert pages["Miller"]["shared_text"] == "He hums.\nSee the granary."
    assert (pages["Granary"]["links"], pages["Chaff"]["kind"]) == (["Miller"], "table")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_notes_saved_on_windows_read_the_same(tmp_path, encoding):
    saved = {
        name.replace("/", "\\"): text.replace("\n", "\r\n").encode(encoding)
        for name, text in WORDS.items()
    }
    saved |= {"Thumbs.db": b"\0", "Folk\\desktop.ini": b"\0"}
    assert check_zip(tmp_path, zip_of(saved, "")) == check_zip(tmp_path, zip_of(WORDS))


def test_a_macs_zip_has_its_accents_and_none_of_its_litter(tmp_path):
    name = unicodedata.normalize("NFD", "Café: 1").encode()
    files = {"V/xxxxxxxxx.md": "", "V/A.MD": "[[CAFÉ: 1]]", "__MACOSX/V/._A.md": b"\0\5"}
    pages, problems = check_zip(tmp_path, zip_of(files, "").replace(b"xxxxxxxxx", name))
    assert (sorted(pages), pages["A"]["links"], problems) == (["A", "Café: 1"], ["Café: 1"], [])


def test_check_names_a_tables_gaps_and_reads_one_file(tmp_path):
    table = "| d6 | A |\n|-|-|\n| 1-3 | [[1d4]] |\n| 3-5 | b |"
    pages, problems = check_zip(tmp_path, table, "Finds.md")
    assert (pages["Finds"]["kind"], pages["Finds"]["missing"]) == ("table", [])
    assert [problem[:17] for problem in problems] == ["Finds.md: Gap: no", "Finds.md: Overlap"]
    assert "No such file" in check(tmp_path / "nothing")[1][0]


MANIFEST = {"format": "birg-table-adventure", "version": 1, "game": "birg"}


def adventure(text="", **manifest):
    return zip_of({"manifest.json": json.dumps(MANIFEST | manifest), "A.md": text})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "notes.zip: It is empty"),
        (b"Rar!\x1a", "not a zip"),
        (picture(), "isn’t a zip, a folder or a Markdown file"),
        (zip_of(WORDS)[:300], "damaged or cut short"),
        (zip_of({"a.txt": "a"}), "no Markdown files"),
        (zip_of({"a.md": "a", "../b.md": "b"}, ""), "unsafe path, '../b.md'"),
        (zip_of({"a.md": "a" * 200_001}), "a.md: A page holds up to 200,000"),
        (zip_of({"a.md": "a", "b.md": picture()}), "b.md: "),
        (zip_of({"a.md": "![[b.png]]", "b.png": picture()[:60]}), "b.png: "),
        (zip_of({"a.md": "![[b.mp3]]", "b.mp3": "words"}), "b.mp3: "),
        (zip_of({"manifest.json": '{"format": "birg-table-adv', "a.md": ""}), "manifest.json"),
        (zip_of({"manifest.json": '{"format": "birg-table-",\n}', "a.md": ""}), "at line 2"),
        (adventure(format="birg-table-campaign"), "whole campaign"),
        (adventure(version=9), "may need upgrading"),
        (adventure(game="chess"), "doesn’t have its game"),
        (adventure(maps=[{"id": "a" * 16, "name": "A", "board": "a.json"}]), "a.json: It is miss"),
        (adventure("---\nbirg:\n  kind: spell\n---"), "A.md: Its kind, “spell”"),
        (adventure("\n--- \nbirg: \n  kind: spell \n--- "), "A.md: Its kind, “spell”"),
        (adventure("---\nbirg:\n  kind: [\n---"), "isn’t valid YAML"),
        (adventure("---\nbirg:\n  a: &a [1]\n  b: *a\n---"), "YAML’s references"),
        (adventure("---\nbirg:\n  kind: scene\n  fields: {minutes: x}\n---"), "“minutes”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name_and_cause_and_adds_nothing(cast, tmp_path, content, cause):
    context = send(cast.gm, content).context
    assert cause in str(context.get("refusal") or context["bad"]) or not content
    assert not [*Page.objects.all(), *Upload.objects.all(), *stored_files()]
    assert cause in check_zip(tmp_path, content)[1][0]


def test_a_manifests_version_may_be_typed_in_quotes(cast):
    assert bring(cast.gm, adventure(version="1")).added == 1


def test_the_rest_can_be_imported_without_a_bad_file(cast):
    content = zip_of({"a.md": "a", "b.md": picture()})
    assert b"Import the rest" in send(cast.gm, content).content
    assert bring(cast.gm, content, rest="yes").notes[0].startswith("b.md: ")
    assert tree(cast) == ["Millbrook", "Millbrook/a"]


def test_folders_become_the_tree_and_all_arrives_private(cast):
    more = {
        "Sites/Sites.md": "Where to go. ![[rain.mp3]] ![[lost.png]] ![[a.svg]]",
        "Sites/Room 10.md": "",
        "Sites/Room 2.md": "",
        "Folk.md": "Who lives here",
        "art/rain.mp3": sounds.mp3(),
        "art/a.svg": "<svg/>",
        "art/unused.png": picture(),
        "Map.excalidraw.md": "%% drawing",
    }
    before = cast.ann.page()
    report = bring(cast.gm, zip_of(NOTES | more))
    assert [path.removeprefix("Millbrook/") for path in tree(cast)] == [
        "Millbrook",
        "Folk",
        "Folk/Miller",
        "Lists",
        "Lists/Chaff",
        "Sites",
        "Sites/Granary",
        "Sites/Room 2",
        "Sites/Room 10",
        "The silent mill",
    ]
    assert report.summary == "8 pages added, 1 picture added, 1 sound added."
    assert all(word in " ".join(report.notes) for word in ("lost.png", "a.svg", "Excal", "1 png"))
    assert (page(cast, "The silent mill").text, page(cast, "Folk").text) == (MILL, "Who lives here")
    assert page(cast, "Miller").aliases == ["Old Dusty"]
    assert Picture.objects.get().name == "Millbrook/art/granary plan.png"
    assert Media.objects.get().title == "rain"
    assert not outline_of(load(cast.table.pk).table, Viewer(cast.ann.seat.pk, "Ann")).pages
    assert "Millbrook" not in before + cast.ann.page()
    assert bring(cast.gm, zip_of(NOTES | more)).summary == "8 pages unchanged."
    assert Upload.objects.count() == 2


def test_importing_again_keeps_both_sides_changes_and_shows_a_clash(cast):
    bring(cast.gm, zip_of(WORDS))
    edit(cast, "The silent mill", "runs dry", "runs red")
    edit(cast, "The silent mill", "2d6", "3d6")
    edit(cast, "Miller", "hums", "sings")
    changed = MILL.replace("the ferryman", "the reeve").replace("2d6`", "1d6` %% or none")
    again = zip_of(WORDS | {"The silent mill.md": changed, "Folk/Reeve.md": "New"})
    report = bring(cast.gm, again)
    assert report.summary == "1 page added, 1 page updated, 3 pages unchanged."
    [(_, title, [clash])] = report.clashes
    assert (title, "3d6" in clash.kept, "1d6" in clash.other) == ("The silent mill", True, True)
    text = page(cast, title).text
    assert all(words in text for words in ("thief: the reeve", "runs red", "3d6", "1d6"))
    assert "1d6" not in shared_text(text)
    assert "sings" in page(cast, "Miller").text
    assert "Millbrook/Folk/Reeve" in tree(cast)
    assert not bring(cast.gm, again).clashes
    assert page(cast, title).text == text


def test_a_vault_is_known_again_however_it_is_moved_or_sent(cast):
    bring(cast.gm, zip_of(WORDS))
    before, miller = tree(cast), WORDS["Folk/Miller.md"]
    bring(cast.gm, zip_of(WORDS, ""), name="Archive (2).zip")
    bring(cast.gm, miller.replace("hums", "snores").encode(), name="Miller.md")
    assert "snores" in page(cast, "Miller").text
    moved = {name.replace("Folk/", "Sites/"): text for name, text in WORDS.items()}
    bring(cast.gm, zip_of(moved, "Millbrook copy/"))
    assert tree(cast) == before
    bring(cast.gm, zip_of(dict.fromkeys(WORDS, "Another story"), "Other/"))
    assert len(tree(cast)) == 2 * len(before)


def test_a_changed_picture_takes_the_old_ones_place_and_the_bin_stays_shut(cast):
    bring(cast.gm, zip_of(NOTES))
    old = Picture.objects.get().pk
    binned = [page(cast, "Chaff").key]
    execute_for_server(cast.table.pk, "bin", lambda context: store.bin_pages(context, binned))
    report = bring(cast.gm, zip_of(NOTES | {"art/granary plan.png": picture("red")}))
    assert Picture.objects.get().pk == Upload.objects.get().pk != old
    assert report.notes == ["Left in the bin: Chaff."]


def test_limits_and_failures_leave_nothing_behind(cast, settings, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(store, "MAX_PAGES", 5)
        assert "at most 5 pages" in send(cast.gm, zip_of(WORDS)).context["refusal"]
    noisy = {"a.md": "![[b.mp3]]", "b.mp3": sounds.mp3(100)}
    settings.TABLE_QUOTA_MB = 1
    assert "1 MB of storage" in send(cast.gm, zip_of(noisy)).context["refusal"]

    def fail(*_):
        raise Refusal("No.")

    monkeypatch.setattr(importing._Import, "_finish", fail)
    assert send(cast.gm, zip_of(NOTES)).context["refusal"] == "notes.zip: No."
    assert not [*Page.objects.all(), *Upload.objects.all()]


def test_a_failed_import_leaves_a_page_that_took_one_of_its_keys_meanwhile(cast, monkeypatch):
    insert = importing.insert

    def overtaken(table, pages):
        insert(table, [Page(table=table, key=pages[0].key, title="First")])
        raise Refusal("No.")

    monkeypatch.setattr(importing, "insert", overtaken)
    assert send(cast.gm, zip_of({"a.md": "a"})).context["refusal"] == "notes.zip: No."
    assert [page.title for page in Page.objects.all()] == ["First"]


def test_only_a_gm_of_the_table_imports_or_exports(cast, outsider):
    bring(cast.gm, zip_of({"a.md": "a"}))
    outsider.table = cast.table
    for person in (cast.ann, outsider):
        assert send(person, zip_of(WORDS)).status_code == 403
        assert person.client.get(f"/import/?table={cast.table.pk}").status_code == 403
        assert person.client.get(f"/t/{cast.table.pk}/book/export").status_code == 403
    assert Page.objects.count() == 2


def test_check_needs_no_data_folder(tmp_path):
    done = birg(tmp_path / "data", "book", "check", folder_of(WORDS, tmp_path / "Millbrook"))
    assert (done.returncode, "4 pages." in done.stdout) == (0, True)
    assert not (tmp_path / "data").exists()

"""A campaign's file carries the Book, but for players' private pages."""

import json

import pytest

from tables.models import Page, PageVersion, Picture
from tests.support.vaults import NOTES, bring, zip_of
from tests.tables.book.test_adventure_files import change, contents, prepare, write
from tests.tables.test_campaigns import (
    everything,
    exported,
    imported,
    send,
    take_seat,
    unzipped,
    zipped,
)


def opened(person, key):
    return person.client.get(f"/t/{person.table.pk}/book/page/{key}").content.decode()


def test_pages_keep_their_readers_versions_pictures_and_source(cast, outsider):
    prepare(cast)
    bring(cast.gm, zip_of(NOTES))
    granary = Page.objects.get(title="Granary")
    cast.gm.do("show_handout", handout=granary.key, seats=[cast.ann.seat.pk])
    unshown = granary.text + "Not shown yet"
    change(cast, granary.key, text=unshown)
    cast.gm.do("delete_page", page="king")
    expected = contents(cast.table)
    write(cast, "note", "Diary", text="I took it", author_id=cast.ann.seat.pk)
    content = exported(cast)
    assert not any(words in b"".join(unzipped(content).values()) for words in (b"I took", b"Diary"))

    gm = imported(outsider, content)
    ann, ben = take_seat(gm, "Ann", cast.ann.user), take_seat(gm, "Ben", cast.ben.user)
    assert contents(gm.table) == expected
    assert [page.key for page in Page.objects.filter(table=gm.table).exclude(deleted=None)] == [
        "king"
    ]
    picture = Picture.objects.get(table=gm.table).pk
    assert picture in opened(ann, granary.key)
    assert ["The hoist" in opened(one, granary.key) for one in (gm, ann, ben)] == [
        True,
        True,
        False,
    ]
    assert ["Not shown yet" in opened(one, granary.key) for one in (gm, ann)] == [True, False]
    versions = PageVersion.objects.filter(page__table=gm.table, page__key=granary.key)
    assert [version.text for version in versions.order_by("pk")] == [granary.text, unshown]
    assert bring(gm, zip_of(NOTES)).summary == "4 pages unchanged."


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"parent": "across"}, "inside itself"),
        ({"key": "king"}, "Another page has its key"),
        ({"kind": "spell"}, "no such kind"),
        ({"picture_id": "a" * 16}, "picture is missing"),
        ({"fields": {"minutes": "x"}}, "“minutes”"),
        ({"shown": {"title": "A"}}, "“shown › text”"),
    ],
)
def test_a_damaged_page_is_refused_and_nothing_is_added(cast, outsider, changed, cause):
    prepare(cast)
    files, before = unzipped(exported(cast)), everything()
    *lines, last = files["pages.jsonl"].decode().splitlines()
    files["pages.jsonl"] = "\n".join([*lines, json.dumps(json.loads(last) | changed)])
    assert cause in str(send(outsider, zipped(files)).context["refusal"])
    assert everything() == before

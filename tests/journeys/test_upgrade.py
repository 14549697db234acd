"""The code of release 0.2.0 serves an evening, and this version takes over its folder and port."""

import json
import re
import shutil

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from playwright.sync_api import expect

from tests.journeys.steps import button, live, log
from tests.support.campaign import play_a_little
from tests.support.release import OldServer, unpack_release
from tests.support.server import HOST


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """A stopped server of the old release, with the GM and the guest who played there."""
    folder = tmp_path_factory.mktemp("release")
    with OldServer(unpack_release(folder / "source"), folder / "data") as server:
        gm, ann = play_a_little(server)
        assert "data-release" not in ann.get(ann.table), "This is not the old release."
    return server, gm, ann


@pytest.fixture
def old(evening, tmp_path):
    played = evening[0]
    return OldServer(played.source, shutil.copytree(played.data_dir, tmp_path / "old"))


def test_the_folder_opens_the_cookie_holds_the_seat_and_a_retry_applies_nothing(evening, old):
    _, gm, ann = evening
    unanswered = {"id": "the answer was lost", "type": "say", "text": "/roll d20 # unanswered"}
    with old, gm.at(old).socket() as gms, ann.at(old).socket() as anns:
        anns.do(unanswered)
        gms.do({"type": "add_foe", "name": "Toll warden"})
        [handout] = set(re.findall(r"handout/\w+", str(gms.hello(notes=True)["panels"])))
        letter = gm.at(old).open(gm.table + handout).read()
        note = gms.do({"type": "add_note", "title": "Toll", "text": "Two **coins**."})["handout"]
        gms.do({"type": "show_handout", "handout": note, "everyone": True})
        before = anns.hello(map={})

    with old.upgraded() as new, gm.at(new).socket() as gms, ann.at(new).socket() as anns:
        after = anns.hello(map={})
        ids = [re.findall(r'<li id="e-\w+"', frame["log"]) for frame in (before, after)]
        assert ids[1] == ids[0]
        assert "Grüße 🎲" in after["log"]
        assert after["board"]["guide"]["all"]["own"] == before["board"]["guide"]["all"]["own"] != ""
        assert after["board"]["tokens"]["all"].keys() == before["board"]["tokens"]["all"].keys()
        assert gm.at(new).open(gm.table + handout).read() == letter
        assert "Two <strong>coins</strong>." in ann.at(new).get(f"{ann.table}book/page/{note}")
        assert "Letter" not in ann.at(new).get(f"{ann.table}book/tree")

        assert "Toll warden" in json.dumps(anns.panels)
        assert "refused" not in gms.do(gms.offered("undo")[0])

        queued = {"id": "never sent", "type": "say", "text": "/roll d20 # queued"}
        for command in (unanswered, queued, queued):
            assert "refused" not in anns.do(command)
        last = anns.hello()
        assert (last["log"].count("unanswered"), last["log"].count("queued")) == (1, 1)
        assert "Toll warden" not in json.dumps(last["panels"])
    assert len(list(old.data_dir.glob("backups/before-upgrade-*.zip"))) == 1


def test_a_page_left_open_reloads_itself_and_its_outbox_is_applied_once(evening, old, browser):
    browser.allow_network_errors()
    _, gm, ann = evening
    phone, tv = browser.phone(), browser.desktop()
    cookies = [{"name": c.name, "value": c.value, "domain": HOST, "path": "/"} for c in ann.cookies]
    phone.context.add_cookies(cookies)
    with old:
        with gm.at(old).socket() as gms:
            gms.do({"type": "link_screen"})
            tv.goto(old.url + re.search(r"/screen/[\w-]+/?", str(gms.panels))[0])
        phone.goto(old.url + ann.table)
        live(phone)
        hero = phone.locator("h1").inner_text()
    expect(phone.locator("#status")).to_have_text("Offline")
    button(phone, "Log").tap()
    for text in ("Typed during the upgrade", "/roll d20 # rolled during the upgrade"):
        phone.get_by_label("Message").fill(text)
        phone.get_by_label("Message").press("Enter")
    outbox = "Object.values(localStorage).filter((item) => item.includes('the upgrade')).length"
    assert phone.evaluate(outbox) == 2

    with old.upgraded() as new:
        for page in (phone, tv):
            expect(page.locator("body[data-release]")).to_be_attached()
        live(phone)
        expect(phone.locator("h1")).to_have_text(hero)
        expect(log(phone).locator("> ol > li", has_text="during the upgrade")).to_have_count(2)
        assert phone.evaluate(outbox) == 0
        with gm.at(new).socket() as gms:
            stored = gms.frames[0]["log"]
        assert 0 < stored.index("Typed during") < stored.index("rolled during")
        assert stored.count("during the upgrade") == 2
        browser.close()


def test_a_table_half_way_through_lost_property_carries_on_and_so_does_its_file(evening, old):
    with old:
        gm = evening[1].at(old)
        gm.table = gm.submit("/", adventure="birg/lost-property")
        ann = gm.invited(re.search(r"/join/[\w-]+", gm.get(gm.table))[0], "Ann")
        with ann.socket() as anns, gm.socket() as gms:
            anns.do(anns.offered("pick_ready_made")[0])
            for part in ("counter", "tea", "keys"):
                assert "refused" not in gms.do({"type": "play_part", "part": part})
        campaign = gm.open(f"{gm.table}export").read()
        # Django logs an error if it is stopped just as that download's connection closes.
        gm.get(gm.table)

    with old.upgraded() as new:
        gm, copy = gm.at(new), gm.at(new)
        body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("c.zip", campaign)})
        made = gm.open("/import/", body, **{"Content-Type": MULTIPART_CONTENT})
        [copy.table] = set(re.findall(r"/t/[\w-]+/", made.url + made.read().decode())) - {gm.table}
        for host in (gm, copy):
            assert "Look in the last place" in host.get(host.table)
            assert host.get(f"{host.table}book/tree").count(">Notice of Disposal<") == 1
            with host.socket() as gms:
                if host is gm:  # a file keeps no Undo
                    for _ in ("keys", "tea"):
                        assert "refused" not in gms.do(gms.offered("undo")[0])
                    assert "Win her over" in gm.get(gm.table)
                    assert "Notice" not in ann.at(new).get(f"{gm.table}book/tree")
                for part in ("tea", "sorting"):
                    assert "refused" not in gms.do({"type": "play_part", "part": part})
                assert len(gms.hello(map={})["board"]["tokens"]["all"]) == 4
        assert "Notice of Disposal" in ann.at(new).get(f"{gm.table}book/tree")

"""What a server leaves out of its memory until it is needed."""

import re

from django.contrib import admin
from django.urls import reverse

from rules.catalogs import store
from rules.games.base import compact
from rules.games.birg.outfit import Item
from rules.games.registry import GAMES, NAMES
from tables.models import Table
from tests.rules.birg.campaign import catalog
from tests.support.remote import Remote
from tests.support.server import Server

HEAVY = {
    "OpenSSL",
    "PIL",
    "autobahn.wamp.message",
    "cryptography",
    "hyperlink",
    "ifaddr",
    "markdown_it",
    "numpy",
    "openpyxl",
    "rules.admin",
    "rules.games.skirmish.game",
    "rules.games.torchbearer.game",
    "rules.games.torchbearer.sheet",
    "tables.campaigns.books.reading",
    "tables.campaigns.reading",
    "tinytag",
    "yaml",
}


def imported(server):
    return set(re.findall(r"^import '([\w.]+)'", server.log, re.MULTILINE))


def test_an_evening_of_rolls_imports_nothing_heavy(data_dir):
    with Server(data_dir, settings="birg_site.settings", PYTHONVERBOSE="1") as server:
        owner = Remote.owner(server)
        player = owner.invited(owner.create_table(), "Ann")
        with owner.socket(), player.socket() as socket:
            socket.do(socket.offered("pick_ready_made")[0])
            socket.do(next(start for start in socket.offered("start_roll") if "kind" not in start))
            assert "log" in socket.do(socket.offered("roll")[0])
        assert imported(server) & HEAVY == set()

        assert "Torchbearer" in owner.get("/admin/")
        owner.create_table("skirmish")
        assert {"rules.admin", "rules.games.skirmish.game"} <= imported(server)


def test_each_game_is_found_by_its_slug():
    assert {game.slug: game.name for game in GAMES.values()} == NAMES
    assert "chess" not in GAMES
    assert GAMES.get("chess") is None


def test_a_compact_sheet_is_the_same_sheet():
    game = GAMES["birg"]
    stored = next(iter(game.ready_mades(catalog()).values())).model_dump(mode="json")
    sheet = game.sheet_type.model_validate(stored)
    first, second, *_ = sheet.outfit.items
    sheet.outfit.items.append(bare := Item(id="bare", gear=first.gear))
    before = sheet.model_dump(exclude_unset=True)
    compact(sheet)
    assert first.model_fields_set is second.model_fields_set
    assert bare.model_fields_set == {"id", "gear"}
    assert sheet.model_dump(exclude_unset=True) == before


def test_an_edit_of_a_shared_item_reaches_no_other_sheet():
    game = GAMES["birg"]
    stored = next(iter(game.ready_mades(catalog()).values())).model_dump(mode="json")
    ours, theirs = (game.sheet_type.model_validate(stored) for _ in range(2))
    assert compact(ours) == compact(theirs)
    assert ours.outfit.items[0] is theirs.outfit.items[0]
    assert ours.descriptors[0] is theirs.descriptors[0]
    edited = ours.model_copy(deep=True)  # as `turn.edit` does
    edited.outfit.items[0].place, edited.descriptors[0].waiver = "down", "asked"
    assert theirs.model_dump(mode="json") == stored


def test_tables_that_open_together_keep_one_catalog(cast, monkeypatch):
    setting, found = cast.table.setting, []

    def overtaken(setting, real=store.read):
        monkeypatch.setattr(store, "read", real)
        found.append(store.catalog_of(setting))
        return real(setting)

    monkeypatch.setattr(store, "_snapshots", {})
    monkeypatch.setattr(store, "read", overtaken)
    assert store.catalog_of(setting) is found[0]


def test_the_admin_passes_its_checks_once_it_is_loaded():
    assert reverse("admin:index") == "/admin/"
    assert admin.site.is_registered(Table)
    assert admin.site.check(None) == []


def test_the_admin_passes_djangos_checks_once_it_is_loaded():
    admin.autodiscover()
    assert admin.site.is_registered(Table)
    assert admin.site.check(None) == []

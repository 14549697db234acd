"""A table's worlds, and crossing between them."""

import pytest
from django.contrib.auth.models import Group

from characters.models import Character
from rules.catalogs import starter, upgrade
from rules.games.birg import pools
from rules.games.birg.building.updates import updates
from rules.games.birg.customs import strangeness
from rules.games.birg.sources import total
from rules.games.birg.views import abroad
from rules.games.birg.views.sheet import warnings
from rules.games.catalog import on_offer
from rules.games.copies import retired
from rules.games.registry import GAMES
from rules.games.scene import Viewer
from rules.models import Setting
from rules.refusal import Refusal
from tables.engine.live import load
from tables.models import Invention, Media, World
from tests.characters.support import begin, do, stored, upload, url
from tests.rules.catalogs.support import MILL, fresh, imported
from tests.support.cast import Cast
from tests.tables.test_campaigns import exported
from tests.tables.test_campaigns import imported as brought_in

GLOW = {"section": "descriptors", "name": "glowing", "points": "3", "measure": "frame"}
STEAM = {"section": "dangers", "name": "steam", "pale6": ["2", "0"], "pale8": ["0", "1"]}


def scene(cast):
    return load(cast.table.pk).scene


def offered(cast, section):
    return {entry.name: entry for entry in on_offer(getattr(scene(cast).catalog, section))}


def world(cast, command, **fields):
    cast.gm.do(command, **fields)
    return World.objects.filter(table=cast.table).last().key


def book(person, key):
    return person.client.get(f"/t/{person.table.pk}/book/page/world-{key}").text


@pytest.fixture
def hush(cast):
    upgrade.install_world(starter.world_files("birg")[0])
    return world(cast, "add_world", setting="hush")


def test_crossing_changes_the_offers_and_no_sheet_and_is_one_step(cast, hush):
    cast.gm.do("take_gear", character=cast.ann.character, name="torch")
    before, state = cast.sheet(cast.ann), cast.state
    assert "still-blooded" not in offered(cast, "descriptors")
    cast.gm.do("cross_over", world=hush)
    catalog = scene(cast).catalog
    assert catalog.money == "breaths"
    assert {"Glass crab", "Seam-hound"} <= offered(cast, "foes").keys()
    assert "Cave bear" not in offered(cast, "foes")
    assert "torch" not in offered(cast, "gear")
    assert cast.sheet(cast.ann) == before
    assert not retired(before, catalog)
    assert not updates(before, catalog)
    with pytest.raises(Refusal, match="already in Hush"):
        cast.gm.do("cross_over", world=hush)
    with pytest.raises(Refusal, match="Cross over to another world first"):
        cast.gm.do("remove_world", world=hush)
    cast.ann.do("settle_in", character=cast.ann.character)
    cast.undo()
    assert (cast.state, scene(cast).catalog) == (state, fresh(cast.table.setting))


def needs_can_wait(cast):
    return abroad.panels(scene(cast), Viewer(0, "GM", is_gm=True))["arrivals"].can_wait


def test_the_question_about_needs_waits_behind_a_challenge(cast, hush):
    cast.gm.do("cross_over", world=hush)
    assert not needs_can_wait(cast)
    cast.gm.do("pose", text="Find the air", who=[cast.ann.character])
    assert needs_can_wait(cast)


def test_in_an_adventure_only_relief_is_offered_before_the_rest(cast, hush, monkeypatch):
    monkeypatch.setattr(abroad, "is_led", lambda scene: True)
    cast.gm.do("cross_over", world=hush)
    assert needs_can_wait(cast)
    cast.gm.do("deprive", character=cast.ann.character, need="air")
    cast.gm.do("cross_over", world="home")
    assert not needs_can_wait(cast)


def test_what_is_strange_is_offered_and_never_applied(cast, hush):
    ann = cast.ann.character
    cast.gm.do("cross_over", world=hush)
    strange = strangeness(cast.sheet(cast.ann), scene(cast).catalog)
    assert (strange.unmet, strange.lacks) == (("air",), ("still-blooded", "hand-talker"))
    assert "You are in <bdi>Hush" in cast.ann.page()
    assert "lack of air" in cast.gm.page()
    pale = []
    for stranger in (False, True):
        cast.gm.do("call", kind="move", ability="charisma", who=[ann], stranger=stranger)
        call = max(cast.state.calls.values(), key=lambda call: call.order)
        pale.append(total(pools.call_sources(scene(cast), call), call.toggled).pale6)
    assert pale == [0, 1]
    cast.gm.do("deprive", character=ann, need="air")
    cast.gm.do("take_gear", character=ann, name="air flask")
    cast.gm.do("grant", character=ann, descriptor="hush-hand-talker")
    cast.gm.do("cross_over", world="home")
    assert "has air again" in cast.gm.page()
    assert strangeness(cast.sheet(cast.ann), scene(cast).catalog).extraordinary == ("hand-talker",)
    assert "air flask" not in offered(cast, "gear")
    assert not retired(cast.sheet(cast.ann), scene(cast).catalog)
    assert "still-blooded" in offered(cast, "descriptors")


def test_a_world_made_at_the_table_has_its_own_facts_foes_and_gear(cast):
    moon = world(cast, "make_world", name="Moon")
    cast.gm.do(
        "describe_world", world=moon, name="Moon", money="cheeses", unmet="Air", rumours="A\n\nB"
    )
    cast.gm.do("mark_in_world", world=moon, among="expected", entry="winged")
    cast.gm.do("mark_in_world", world=moon, among="strange", entry="walker")
    cast.gm.do("leave_out", world=moon, section="foes", entry="cave-bear")
    cast.gm.do("invent", section="foes", name="Moon calf", world=moon, attacks=["bite"])
    cast.gm.do("invent", section="gear", name="ladder")
    assert "Moon calf" not in offered(cast, "foes")
    assert "Moon" not in cast.ann.page() + book(cast.ann, moon)
    assert book(cast.ann, moon) == book(cast.ann, "nothing")
    assert cast.gm.do("roll_rumour", world=moon, dice=[2]).entries[0]["text"].endswith("2): B")
    cast.gm.do("cross_over", world=moon)
    strange = strangeness(cast.sheet(cast.ann), scene(cast).catalog)
    assert (strange.lacks, strange.extraordinary, strange.unmet) == (
        ("winged",),
        ("walker",),
        ("air",),
    )
    assert "Moon calf" in offered(cast, "foes")
    assert "Cave bear" not in offered(cast, "foes")
    assert "ladder" in offered(cast, "gear")
    cast.gm.do("cross_over", world="home")
    cast.gm.do("remove_world", world=moon)
    cast.undo()
    assert scene(cast).catalog.visit.name == "Starter setting"
    assert [one.name for one in Invention.objects.all()] == ["ladder"]


def test_a_world_with_keys_of_its_own_and_later_edits(cast, django_capture_on_commit_callbacks):
    mill = Setting(slug="mill", name="Mill")
    cook, knife = (
        {"name": "cook", "points": 9, "measure": "nerve"},
        {"name": "knife", "size": "long"},
    )
    more = {"descriptors": [*MILL["descriptors"], cook], "gear": [*MILL["gear"], knife]}
    imported(mill, MILL | more | {"world": {"expected": ["cook"]}})
    cast.gm.do("cross_over", world=world(cast, "add_world", setting="mill"))
    assert offered(cast, "gear").keys() == {"quern", "loaf", "knife"}
    assert offered(cast, "descriptors")["cook"].points == 1
    assert scene(cast).catalog.world.expected[0] == "cook"
    assert not updates(cast.sheet(cast.ann), scene(cast).catalog)
    with django_capture_on_commit_callbacks(execute=True):
        imported(mill, {"gear": [{"name": "sack"}]})
    assert "sack" in offered(cast, "gear")
    cast.gm.do("cross_over", world="home")
    assert offered(cast, "gear")["knife"].key == "knife"


@pytest.mark.parametrize("game", ["torchbearer", "skirmish"])
def test_the_other_games_cross_over_too(starters, game):
    cast = Cast.usual(game)
    deep = world(cast, "make_world", name="The Deep")
    cast.gm.do("describe_world", world=deep, name="The Deep", accent="sea")
    assert "Cross over" in book(cast.gm, deep)
    cast.gm.do("cross_over", world=deep)
    assert 'data-accent="sea"' in cast.ann.page()


def test_worlds_and_inventions_go_with_the_campaign(cast, hush, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    moon = world(cast, "make_world", name="Moon", builds_on="hush")
    cast.gm.do("invent", section="gear", name="rock", danger="skystone", world=moon)
    cast.gm.do("invent", **GLOW)
    cast.gm.do("cross_over", world=moon)
    content, catalog = exported(cast), scene(cast).catalog
    imported(Setting.objects.get(slug="hush"), {"world": {"money": "gasps"}})
    table = brought_in(cast.gm, content).table
    assert load(table.pk).scene.catalog == catalog
    assert {row.setting.slug for row in World.objects.filter(table=table)} == {"hush-2"}


def test_a_curator_promotes_an_invention_and_a_world(cast, client):
    curator = client
    curator.force_login(
        Group.objects.get(name="Curators").user_set.create(username="c", is_staff=True)
    )
    cast.gm.do("invent", **STEAM)
    cast.gm.do("invent", section="gear", name="kettle", danger="steam")
    world(cast, "make_world", name="Moon")
    setting, kettle = cast.table.setting, Invention.objects.get(name="kettle")
    chosen = {"action": "promote", "_selected_action": kettle.pk}
    assert "Promote them to" in curator.post("/admin/tables/invention/", chosen).text
    assert curator.get(f"/admin/tables/invention/{kettle.pk}/change/").status_code == 403
    curator.post("/admin/tables/invention/", chosen | {"setting": setting.pk})
    assert fresh(setting).gear[-1] == offered(cast, "gear")["kettle"]
    curator.post("/admin/tables/world/", chosen | {"_selected_action": World.objects.get().pk})
    assert Setting.objects.get(slug="moon").parent == setting


def test_a_table_with_worlds_can_be_deleted_in_the_admin(cast, hush, admin_client):
    cast.gm.do("invent", **GLOW)
    admin_client.post(f"/admin/tables/table/{cast.table.pk}/delete/", {"post": "yes"})
    assert not World.objects.exists()


def test_changing_what_this_world_leaves_out_keeps_it_on_offer_at_home(cast):
    moon = world(cast, "make_world", name="Moon")
    cast.gm.do("invent", section="gear", name="ladder")
    ladder = offered(cast, "gear")["ladder"].key
    for key in (ladder, "torch"):
        cast.gm.do("leave_out", world=moon, section="gear", entry=key)
    cast.gm.do("cross_over", world=moon)
    cast.gm.do("invent", section="gear", name="steps", key=ladder)
    cast.gm.do("paste_inventions", text='{"gear": [{"name": "torch", "text": "Ours."}]}')
    assert not {"steps", "torch"} & offered(cast, "gear").keys()
    cast.gm.do("cross_over", world="home")
    assert {"steps", "torch"} <= offered(cast, "gear").keys()


def test_a_new_picture_of_the_present_world_shows_unless_another_backdrop_does(cast):
    for title in ("Craters", "Tavern"):
        cast.gm.do("show_title", title=title)
    craters, tavern = Media.objects.order_by("title").values_list("pk", flat=True)
    moon = world(cast, "make_world", name="Moon")

    def shown_with(backdrop):
        cast.gm.do("describe_world", world=moon, name="Moon", backdrop=backdrop)
        return [one.id for one in load(cast.table.pk).assets.media if one.since]

    cast.gm.do("cross_over", world=moon)
    assert shown_with(f"picture:{craters}") == [craters]
    assert shown_with("airless") == []
    cast.gm.do("show_backdrop", backdrop=tavern)
    assert shown_with(f"picture:{craters}") == [tavern]


def test_a_native_of_another_world_keeps_working_at_any_table(cast, hush):
    cy = cast.seat("Cy")
    cast.gm.do("cross_over", world=hush)
    native = begin(cy.client, table=cast.table.pk)
    for command, name in (("choose_background", "Deepwell"), ("take", "ice-miner")):
        assert "refused" not in do(cy, native, command, name=name)
    Character.objects.filter(pk=native).update(finished=True)
    cy.client.post(url(native, "move"), {"table": cast.table.pk})
    cast.gm.do("invent", **GLOW, character=native)
    cast.gm.do("take_gear", character=native, name="crater-glass knife")
    before, faults = stored(native), list(warnings(stored(native), scene(cast).catalog))
    assert strangeness(before, scene(cast).catalog).extraordinary == ("glowing",)

    other = Cast(players=(), host="other")
    guest = other.seat("Cy")
    file = upload(cy.client.get(url(native, "export")).content)
    twin = guest.client.post("/characters/import", {"file": file}).url.split("/")[2]
    guest.client.post(url(twin, "move"), {"table": other.table.pk})
    sheet, catalog = other.sheet(guest), scene(other).catalog
    assert (sheet.descriptors, sheet.background) == (before.descriptors, before.background)
    assert list(warnings(sheet, catalog)) == faults
    assert not updates(sheet, catalog)
    assert not retired(sheet, catalog)
    for page in ("", "print", "build/background"):
        assert "Deepwell" in guest.client.get(url(twin, page)).text, page
    assert "ice-miner" in guest.client.get(url(twin, "build/descriptors")).text
    assert "crater-glass knife" in guest.page().lower()
    other.gm.do("call", kind="move", ability="strength", who=[twin])
    assert "refused" not in do(guest, twin, "take", name="hardy")
    assert not {"glowing", "ice-miner"} & offered(other, "descriptors").keys()


def test_a_torchbearer_setting_with_no_ready_mades_offers_the_starters(starters):
    """Release 0.2.0 had them in its code, so its settings and their files hold none."""
    whole = starter.starter_catalog("torchbearer")
    sections = ("skills", "conditions", "lights", "gear", "conflict_types")
    old = Setting(game="torchbearer", slug="old", name="Old")
    file = {s: [entry.written() for entry in getattr(whole, s)] for s in sections}
    assert imported(old, file).problems == []
    imported(old, {"game": "torchbearer", "skills": [{"key": "fighter", "name": "Brawler"}]})
    cast = Cast("torchbearer", players=())
    cast.gm.do("choose_setting", setting="old")
    ann = cast.seat("Ann")
    assert all(ready.name in ann.page() for ready in whole.ready_mades)
    ann.do("pick_ready_made", key="brannoch")
    sheet = cast.sheet(ann)
    assert (sheet.skills["fighter"].name, len(sheet.skills), len(sheet.items)) == ("Brawler", 6, 9)
    imported(old, {"game": "torchbearer", "ready_mades": [{"name": "Ours", "key": "ours"}]})
    assert list(GAMES["torchbearer"].ready_mades(fresh(old))) == ["ours"]


@pytest.mark.parametrize("only_here", [False, True])
def test_players_are_not_sent_the_name_of_an_invented_danger(cast, hush, only_here):
    cast.gm.do("cross_over", world=hush)
    cast.gm.do("invent", **STEAM | {"name": "ambush"}, world=hush if only_here else "")
    cast.gm.do("paste_inventions", text='{"dangers": [{"name": "mace", "text": "Ours."}]}')
    assert "ambush" in cast.gm.page()
    assert "ambush" not in cast.ann.page()
    assert '<option value="mace">' in cast.ann.page()

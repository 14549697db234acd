import re
from pathlib import Path

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils.text import slugify

from characters.models import Character
from rules.games.torchbearer import inventory
from rules.games.torchbearer.game import Torchbearer
from rules.games.torchbearer.sheet import Sheet
from rules.refusal import Refusal
from tests.rules.torchbearer.party import CATALOG, GEAR, Party, hero
from tests.support.cast import Cast

GAME = Torchbearer()


def places(party, who="Ann"):
    return {item.gear.key or item.gear.name: item.place for item in party.sheet(who).items}


def test_four_ready_mades_carry_all_their_gear_and_a_light():
    sheets = GAME.ready_mades(CATALOG).values()
    assert len(sheets) == 4
    for sheet in sheets:
        assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet
        assert GAME.editor.faults(sheet, CATALOG) == inventory.at(sheet, inventory.GROUND) == []
        assert len(sheet.skills) >= 5
        assert any(item.gear.light for item in sheet.items)


def test_gear_goes_where_it_fits_and_else_on_the_ground():
    party = Party(hero(gear=["backpack", "cloak", "satchel", "rope", "pole"]))
    assert places(party) == {
        "backpack": "torso",
        "cloak": "torso",
        "satchel": "carried",
        "rope": "backpack",
        "pole": "ground",
    }


@pytest.mark.parametrize(
    ("item", "place", "cause"),
    [
        ("rope", "head", "can’t go there"),
        ("rope", "belt", "can’t go there"),
        ("pole", "carried", "takes 2 slots, and “Hands, carried” has 1 free"),
        ("small-sack", "small-sack", "can’t go there"),
        ("small-sack", "satchel", "Empty the small sack"),
        ("rope", "nowhere", "container is gone"),
    ],
)
def test_slots_are_kept_to(item, place, cause):
    party = Party(hero(gear=["small-sack", "rope", "satchel", "pole"]))
    with pytest.raises(Refusal, match=cause):
        party.do("stow_item", by="Ann", character="Ann", item=item, place=place)


def test_loot_is_handed_over_and_a_discarded_pack_spills():
    party = Party(hero(gear=["satchel", "rope"]), hero("Ben"))
    party.do("pack_other", by="Ann", character="Ann", name="Crown", worn="head")
    party.do("hand_over", by="Ann", character="Ann", item=party.sheet("Ann").items[-1].id, to="Ben")
    party.do("discard_item", by="Ann", character="Ann", item="satchel")
    assert (places(party), places(party, "Ben")) == ({"rope": "ground"}, {"Crown": "head"})
    with pytest.raises(Refusal, match="Only Ben’s player"):
        party.do("pack_gear", by="Ann", character="Ben", gear="rope")


def test_an_admins_change_to_gear_waits_to_be_taken():
    party = Party(hero(gear=["satchel", "rope"]))
    party.catalog = CATALOG.model_copy(
        update={"gear": (GEAR["rope"].model_copy(update={"packed": 4}),)}
    )
    [rope] = party.panels("Ann")["inventory"].places[-1].items
    assert (rope.slots, rope.update) == (2, "packed: 2 → 4")
    party.do("update_item", character="Ann", item="rope")
    assert GAME.editor.faults(party.sheet("Ann"), party.catalog) == ["“Satchel” is over by 1 slot."]


@pytest.mark.parametrize(
    ("command", "fields", "cause"),
    [
        ("set_rating", {"rating": "will", "to": 7}, "Will runs from 1 to 6"),
        ("set_rating", {"rating": "juggler", "to": 2}, "not in this setting"),
        ("set_current_nature", {"to": 4}, "above its maximum"),
        ("set_condition", {"condition": "fresh", "on": True}, "while angry"),
        ("add_trait", {"name": "Odd", "level": 4}, "Level"),
        ("forget", {"quirk": "gone"}, "no longer on the sheet"),
    ],
)
def test_a_bad_edit_is_refused(command, fields, cause):
    with pytest.raises(Refusal, match=cause):
        Party(hero(conditions=["angry"])).do(command, character="Ann", **fields)


def test_a_sheet_is_printed_exported_and_imported(starters):
    ann = Cast.usual("torchbearer").ann
    printed = ann.client.get(reverse("character-print", args=[ann.character])).text
    assert all(part in printed for part in ("Fighter 4", "Dogged", "Torches (4)", "comes home"))
    file = ann.client.get(reverse("character-export", args=[ann.character])).content
    ann.client.post(reverse("character-import"), {"file": SimpleUploadedFile("b.json", file)})
    original, copy = Character.objects.filter(owner=ann.user)
    assert (copy.sheet, copy.setting) == (original.sheet, original.setting)


def test_every_rules_term_opens_at_an_entry_of_the_reference():
    folder = Path(settings.ASSETS_DIR, "templates/games/torchbearer")
    entries = " ".join(re.findall('data-terms="(.*?)"', (folder / "reference.html").read_text()))
    pages = "".join(path.read_text() for path in folder.rglob("*.html"))
    terms = {slugify(term) for term in re.findall('{% term "(.*?)"', pages)}
    assert terms | {"prologue", "camp", "town"} <= set(entries.split())

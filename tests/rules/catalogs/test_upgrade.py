import pytest

from rules.catalogs import install_starters
from rules.catalogs import starter as data
from rules.catalogs.games.birg import SCHEMA
from rules.catalogs.starter import starter_catalog
from rules.catalogs.upgrade import install_starter
from rules.games.birg.catalog import Catalog
from rules.games.registry import GAMES
from rules.models import Setting, birg
from tests.rules.catalogs.support import fresh


@pytest.fixture
def ship(monkeypatch):
    """Install a later edition, given as changes to descriptors by key."""

    def install(**changes):
        edition = starter_catalog().model_dump()
        by_key = {descriptor["key"]: descriptor for descriptor in edition["descriptors"]}
        for key, fields in changes.items():
            by_key[key] = by_key.get(key, {"name": key, "key": key}) | fields
        edition["descriptors"] = list(by_key.values())
        monkeypatch.setattr(data, "starter_catalog", lambda game: Catalog.model_validate(edition))
        monkeypatch.setattr(data, "edition", lambda game: f"edition {hash(str(changes))}")
        install_starter(SCHEMA)

    return install


def edit(old_name, **fields):
    assert birg.Descriptor.objects.filter(name=old_name).update(**fields) == 1


def test_the_stored_starter_is_the_shipped_one(starter):
    assert fresh(starter) == starter_catalog()


def test_a_second_start_costs_one_query_a_game(starter, django_assert_num_queries):
    with django_assert_num_queries(len(GAMES)):
        install_starters()


def test_untouched_entries_are_updated_and_new_ones_added(starter, ship):
    ship(cook={"points": 2}, baker={"points": 1, "measure": "craft"})
    assert fresh(starter).descriptor_named["cook"].points == 2
    assert "baker" in fresh(starter).descriptor_named
    ship(cook={"points": 3})
    assert fresh(starter).descriptor_named["cook"].points == 3


def test_edits_renames_and_retirements_survive_upgrades(starter, ship):
    edit("cook", text="Ours.")
    edit("smith", name="farrier")
    edit("potter", retired=True)
    birg.Background.objects.get(name="Forest band").ordinary.clear()
    Setting.objects.update(budget=14)
    before = fresh(starter)
    for points in (5, 6):
        ship(**{key: {"points": points} for key in ("cook", "smith", "potter")})
        assert fresh(starter) == before


def test_upgrades_follow_an_admins_rename(starter, ship):
    edit("smeller", name="nosed")
    baker = {"points": 1, "measure": "craft", "requires_descriptors": ["smeller"]}
    ship(cook={"points": 2}, baker=baker)
    named = fresh(starter).descriptor_named
    assert named["cook"].points == 2
    assert named["cook"].requires_descriptors == named["baker"].requires_descriptors == ("nosed",)


def test_an_admins_own_entry_keeps_its_name(starter, ship):
    for name in ("Baker", "angler"):
        birg.Descriptor.objects.create(setting=starter, name=name, measure="nerve", points=7)
    ship(
        baker={"points": 1, "measure": "craft"}, **{"door-opener": {"name": "angler", "points": 2}}
    )
    named = fresh(starter).descriptor_named
    assert "baker" not in named
    assert [named[name].points for name in ("Baker", "angler", "door-opener")] == [7, 7, 2]

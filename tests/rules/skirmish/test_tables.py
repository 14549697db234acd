"""The known answers, and every row of the reference sheet's tables of numbers."""

from fractions import Fraction

import pytest
from pydantic import ValidationError

from rules.games.skirmish import charts
from rules.games.skirmish.blows import Severity
from rules.games.skirmish.catalog import Weapon
from rules.games.skirmish.checks import check_of, recovery
from rules.games.skirmish.house import USUAL
from rules.games.skirmish.ratings import Sum, rating
from rules.games.skirmish.terms import STATS, TRAITS
from rules.games.skirmish.weapons import Way, parry_damages
from rules.refusal import Refusal
from tests.rules.skirmish.arena import CATALOG, GAME, KIT, fighter


def changes(sheet):
    found = {stat: rating(sheet, stat, USUAL).total - sheet.stats[stat] for stat in STATS}
    return {stat: change for stat, change in found.items() if change}


def test_the_ten_levels_and_their_odds():
    assert list(charts.LEVELS) == list(range(6, 25, 2))
    assert ", ".join(charts.LEVELS.values()) == (
        "Simple, Easy, Average, Difficult, Very Difficult, Extremely Difficult, Minor Heroic,"
        " Moderate Heroic, Major Heroic, Superheroic"
    )
    odds = [check_of(fighter("A"), CATALOG, USUAL, "BD", level).chance for level in charts.LEVELS]
    assert odds == [Fraction(n, 10) for n in (10, 8, 6, 4, 2, 0, 0, 0, 0, 0)]


@pytest.mark.parametrize("trait", TRAITS)
def test_a_trait_adds_to_a_save_and_a_casual_roll_halves_only_the_stat(trait):
    sheet = fighter("A")
    sheet.traits[trait] = 3
    assert check_of(sheet, CATALOG, USUAL, "CH", 10, trait, casual=True).bonus.total == 5


def test_skills():
    by_stat = {}
    for skill in CATALOG.skills:
        by_stat.setdefault(skill.stat, []).append(skill.name)
    assert by_stat == {
        "AG": ["Athletic", "Stealth", "Gymnastic", "Killing", "Animal"],
        "IN": ["Medical", "Craft", "Survival", "Nature Lore", "Academic", "Military", "Language"],
        "CH": ["Social"],
        "PW": ["Magical"],
        "SE": ["Perception"],
    }
    starred = [use for skill in CATALOG.skills for use in skill.each_use if "*" in use]
    assert starred == ["Boat*", "Pick Lock*", "Read/Write* Languages"]
    with pytest.raises(Refusal, match="needs the Athletic skill"):
        check_of(fighter("A"), CATALOG, USUAL, "athletic/Boat*", 10)
    orrek = GAME.ready_mades(CATALOG)["orrek-dunn"]
    assert str(check_of(orrek, CATALOG, USUAL, "athletic/Boat*", 10).bonus).endswith("Athletic +2")
    assert len(GAME.ready_mades(CATALOG)) == 6


@pytest.mark.parametrize(
    ("build", "reach", "aim", "force", "follow_up"),
    [
        ({}, 1, 0, 6, 0),
        ({"lever": True}, 1, 0, 9, 2),
        ({"two_handed": True}, 1, 0, 9, 0),
        ({"lever": True, "two_handed": True}, 1, 0, 12, 2),
        ({"length": "small"}, 1, 0, 6, 0),
        ({"length": "small", "flight": "thrown"}, 12, 0, 3, 0),
        ({"length": "small", "flight": "crossbow"}, 30, -1, 4, None),
        ({"length": "long"}, 2, -1, 6, 0),
        ({"length": "very long"}, 3, -2, 6, 0),
        ({"length": "very long", "lever": True}, 3, -4, 9, 2),
        ({"length": "very long", "pick": True, "sharp": False}, 3, -4, 6, 4),
        ({"flight": "missile"}, 30, -2, 6, 4),
        ({"flight": "composite bow"}, 30, -1, 6, 2),
        ({"flight": "crossbow"}, 30, -1, 9, None),
        ({"blunt": True}, 1, -1, 6, 0),
        ({"blunt": True, "pick": True}, 1, -2, 6, 0),
    ],
)
def test_weapon_properties_at_body_6(build, reach, aim, force, follow_up):
    weapon = Weapon(name="W", **{"sharp": True} | build)
    way = Way(weapon, weapon.heads[0], ranged=bool(weapon.flight))
    found = way.reach(6, USUAL), way.aim(Sum(), USUAL).total, way.force(6), way.follow_up
    assert found == (reach, aim, force, follow_up)


def test_heads_and_throws():
    ways = [Way(KIT["Sword"], head) for head in ("sharp", "blunt", "pick")]
    assert [(way.armour_null(8), way.bleeding(10)) for way in ways] == [(0, 2), (2, 0), (4, 1)]
    thrown = Way(KIT["Javelin"], "sharp", ranged=True)
    assert (thrown.reach(5, USUAL), thrown.falls_off(8)) == (10, 2)


@pytest.mark.parametrize(
    "more", [{"lever": True}, {"flight": "missile"}, {"flight": "composite bow"}]
)
def test_what_a_small_weapon_cannot_be(more):
    with pytest.raises(ValidationError, match="small weapon"):
        Weapon(name="W", sharp=True, length="small", **more)


def test_shields_and_armour():
    assert {s.name: (s.value, s.agility_penalty, s.hits) for s in CATALOG.shields} == {
        "Pelta": (2, 0, 7), "Target": (2, 0, 9), "Buckler": (2, 1, 11),
        "Taka": (3, 1, 7), "Theuros": (3, 2, 9), "Hoplon": (3, 3, 11),
        "Spara": (4, 2, 7), "Scutum": (4, 3, 9), "Body": (4, 4, 11),
    }  # fmt: skip
    assert {a.abbreviation: (a.rating, *a.changes.values()) for a in CATALOG.armour} == {
        "LNM": (3, 0, -1, 0), "HNM": (6, -1, -2, 0), "LM": (7, 0, -2, 0), "HM": (10, -1, -3, -1),
    }  # fmt: skip
    assert changes(fighter("A", "Hoplon", armour="Heavy metal")) == {"DF": -1, "AT": -1, "AG": -6}


@pytest.mark.parametrize(
    ("parrying", "attacking", "margins"),
    [
        ("Bronze sword", "Sword", [0, 1, 2, 3, 4]),
        ("Bronze sword", "Axe", [0, 1, 2]),
        ("Bronze sword", "Spear", [0]),
        ("Sword", "Sword", []),
        ("Sword", "Mace", [0]),
        ("Bronze sword", "Mace", [0]),
        ("Sword", "Club", []),
        ("Axe", "Bronze sword", [0, 1, 2, 3, 4]),
        ("Spear", "Axe", [0, 1, 2]),
        ("Pike", "Mace", [0]),
        ("Pike", "Staff", []),
    ],
)
def test_the_parries_that_damage_a_weapon(parrying, attacking, margins):
    way = Way(KIT[attacking], KIT[attacking].heads[0])
    assert [by for by in range(10) if parry_damages(KIT[parrying], way, by)] == margins


@pytest.mark.parametrize(
    ("damage", "sharp", "found"),
    [(9, True, ""), (10, True, "sh"), (14, False, "s"), (15, False, "sh"), (15, True, "shm"),
     (19, False, "sh"), (20, False, "shm")],
)  # fmt: skip
def test_shock_hurt_and_mortal_at_body_5(damage, sharp, found):
    assert Severity.of(damage, 5, sharp) == Severity(*(letter in found for letter in "shm"))


def test_hurt_and_mortal_wounds():
    sheet = fighter("A", AG=8)
    rows = [changes(sheet.model_copy(update={"wounds": [roll]})) for roll in range(1, 11)]
    assert rows == [
        {"AG": -4, "BD": -2, "AT": -2, "DF": -2}, {"AG": -1, "BD": -1, "DF": -1},
        {"BD": -2, "AT": -1}, {"AT": -1}, {"IN": -2, "CH": -2}, {"IN": -1, "CH": -1},
        {"BD": -3}, {"BD": -2}, {"DF": -2, "AG": -2, "BD": -1}, {"DF": -1, "AG": -1},
    ]  # fmt: skip
    sheet.health.hurt = True
    assert changes(sheet) == {"BD": -2, "AG": -2, "AT": -2, "DF": -2}


@pytest.mark.parametrize(
    ("out_on", "times", "hurt", "turn", "tenths"),
    [(4, 1, False, 5, 7), (3, 1, False, 4, 10), (4, 3, False, 12, 5), (4, 1, True, 5, None),
     (4, 1, False, 13, None), (4, 1, False, 4, None)],
)  # fmt: skip
def test_recovery(out_on, times, hurt, turn, tenths):
    sheet = fighter("A")
    sheet.health.out, sheet.health.out_on = True, out_on
    sheet.health.times_out, sheet.health.hurt = times, hurt
    check = recovery(sheet, turn, USUAL)
    assert (check and check.chance * 10) == tenths


def test_buildings():
    rows = [tuple(vars(row).values())[1:] for row in charts.BUILDINGS.values()]
    assert rows == [(6, 6, 5, 5, 11), (8, 8, 8, 6, 14), (10, 10, 10, 7, 17)]


def test_experience():
    widths = {
        "BD": 4, "AG": 4, "IN": 4, "CH": 4, "AT": 4, "DF": 4, "PW": 6, "AC": 4, "SE": 2, "RE": 2,
        "ability": 5, "ability table": 32, "lowest stat": 10, "skill": 3, "trait": 3, "spell": 4,
        "chosen stat": 5,
    }  # fmt: skip
    expected = [gain for gain, width in widths.items() for _ in range(width)]
    assert [charts.experience(roll) for roll in range(1, 101)] == expected

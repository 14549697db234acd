"""Chapter 3: dangers, defences, injuries, falls and cold."""

import pytest

from rules.games.birg import exposure, pools
from rules.games.birg.sources import total
from tests.rules.birg.campaign import begin, call_of, pale, person, pool_of, refused, roll, table

BOOK = {
    ("knife",): {"piercing": "□"},
    ("arrow", "javelin"): {"piercing": "◇"},
    ("lance", "pike"): {"piercing": "□◇"},
    ("cudgel", "slingstone", "staff"): {"crushing": "□□"},
    ("crowbar", "hammer", "mace"): {"crushing": "□◇"},
    ("axe (thrown)",): {"crushing": "□", "piercing": "□"},
    ("handaxe", "halberd", "sword"): {"crushing": "□", "piercing": "□□"},
    ("daneaxe",): {"crushing": "□", "piercing": "□◇"},
    ("torch", "hot poker"): {"burning": "□", "crushing": "□"},
    ("musketball",): {"piercing": "□"},
    ("soft-tipped bullet",): {"piercing": "□□"},
    ("solid-core bullet",): {"piercing": "□◇"},
    ("acid", "lye"): {"burning": "□"},
    ("blowtorch",): {"burning": "□◇"},
    ("explosive device",): {"crushing": "◇◇", "burning": "□"},
    ("hand grenade",): {"crushing": "□◇", "piercing": "□"},
    ("bursting shell",): {"crushing": "◇◇", "piercing": "◇"},
    ("choking gas", "smoke"): {"burning": "◇", "poison": "□"},
    ("tainted draught",): {"poison": "□□"},
    ("toxic chemicals", "venomous bite"): {"poison": "◇"},
    ("toxic chemicals (strong)", "venomous bite (strong)"): {"poison": "◇◇"},
    ("passing omen",): {"devilry": "□"},
    ("breaking a taboo",): {"devilry": "◇"},
    ("miasma", "specific omen"): {"devilry": "□□"},
    ("bedeviling",): {"devilry": "□◇"},
}


def struck(sheet, danger, **fields):
    play = table(sheet)
    play.do("call_save", who=[sheet.name], danger=danger, **fields)
    return play


def damage(play, who="A"):
    sources = pools.call_sources(play.scene, call_of(play, who))
    return {s.key.removeprefix("danger-"): str(s.dice) for s in sources if "danger-" in s.key}


def with_foe(play, might=2, **fields):
    play.do("add_foe", name="Foe")
    foe = play.state.foes[0].id
    play.do("edit_foe", foe=foe, name="Foe", might=might, full6=1, **fields)
    return foe


@pytest.mark.parametrize(("name", "dice"), [(n, d) for row, d in BOOK.items() for n in row])
def test_every_row_of_the_damage_tables_reaches_the_pool(name, dice):
    assert damage(struck(person("A"), name)) == dice


@pytest.mark.parametrize(
    ("danger", "worn", "part", "dice"),
    [
        ("sword", (), "torso", "□□□"),
        ("sword", ("mail byrnie",), "torso", "□□"),
        ("sword", ("padding",), "torso", "□□"),
        ("sword", ("mail byrnie", "padding"), "torso", "□"),
        ("sword", ("mail byrnie", "padding"), "forearms", "□□□"),
        ("sword", ("mail byrnie", "arm-guards"), "forearms", "□□"),
        ("sword", ("hooded mail byrnie", "helmet"), "head", "□"),  # sources don't stack
        ("lance", ("mail byrnie",), "torso", "◇"),
        ("lance", ("plate armour",), "torso", "◇"),
        ("lance", ("mail byrnie", "plate armour"), "torso", "□"),
        ("lance", ("helmet",), "head", "□"),
        ("arrow", ("mail byrnie",), "torso", "◇"),
        ("mace", ("impact armour",), "torso", "◇"),
        ("mace", ("impact armour", "padding"), "torso", "□"),
        ("blowtorch", ("leather jacket",), "torso", "◇"),
        ("blowtorch", ("fireproof coat",), "torso", "□"),
        ("knife", ("sandals",), "soles", ""),
        ("knife", ("sandals",), "feet", "□"),
        ("knife", ("ballistic vest", "padding"), "torso", "□"),
        ("miasma", ("mail byrnie", "padding", "overcoat"), "torso", "□□"),
    ],
)
def test_armour(danger, worn, part, dice):
    assert pale(struck(person("A", *worn), danger, part=part), "A") == dice


def test_armour_that_is_not_worn_does_nothing_and_armour_can_be_struck_out():
    play = struck(person("A", "mail byrnie"), "sword")
    play.do("count_source", call=call_of(play, "A").id, source="armour-piercing", on=False)
    assert pale(play, "A") == "□□□"
    play = struck(person("A", "mail byrnie"), "sword")
    play.do("move_item", character="A", item="mail byrnie", to="hands")
    assert pale(play, "A") == "□□□"


def test_a_ballistic_vest_turns_a_die_to_crushing_which_padding_stops():
    vest = struck(person("A", "ballistic vest"), "soft-tipped bullet")
    assert damage(vest) == {"piercing": "□", "crushing": "□"}
    padded = struck(person("A", "ballistic vest", "padding"), "soft-tipped bullet")
    assert damage(padded) == {"piercing": "□"}


def test_might_over_force_adds_the_difference():
    assert pale(struck(person("A", force=1), "knife", might=3), "A") == "□" + "□□"
    assert pale(struck(person("A", force=3), "knife", might=3), "A") == "□"


def test_a_firearm_has_its_own_might_unless_the_gm_names_one():
    play = table(person("A"))
    play.do("call_save", who=["A"], danger="soft-tipped bullet", foe=with_foe(play, might=9))
    assert pale(play, "A") == "□□" + "□"
    assert pale(struck(person("A"), "soft-tipped bullet", might=2), "A") == "□□"
    assert pale(struck(person("A"), "soft-tipped bullet", might=4), "A") == "□□" + "□□"


def test_a_foes_might_weighs_on_every_save_against_it_unless_removed():
    play = table(person("A"))
    play.do("call_save", who=["A"], danger="bedeviling", foe=with_foe(play, might=4))
    assert pale(play, "A") == "□□□◇"
    play.do("count_source", call=call_of(play, "A").id, source="might", on=False)
    assert pale(play, "A") == "□◇"


def test_mass_caps_physical_damage_but_not_spirit_or_firearms():
    big = person("A", mass=4)
    assert damage(struck(big, "daneaxe", might=2)) == {"crushing": "□", "piercing": "◇"}
    assert damage(struck(big, "daneaxe", might=3)) == {"crushing": "□", "piercing": "□◇"}
    assert damage(struck(big, "solid-core bullet", might=2)) == {"piercing": "□◇"}
    composed = struck(big, "", name="dire bite", pale6=[0, 2, 0, 0, 2], might=1)
    assert damage(composed) == {"crushing": "□", "poison": "□□"}
    # The cap comes before protection.
    assert damage(struck(person("A", "padding", mass=4), "cudgel", might=2)) == {}


def test_running_onto_set_points_adds_a_die():
    assert pale(struck(person("A"), "pike", set_against=True), "A") == "□□◇"


@pytest.mark.parametrize(
    ("weapon", "force", "foe", "pool"),
    [
        ("knife", 2, {}, "■■◆◆"),
        ("knife", 1, {"might": 3}, "■■◆◆□□"),
        ("knife", 3, {}, "■◆◆◆"),
        ("knife", 2, {"protected": ["piercing"]}, "■◆◆"),
        ("knife", 2, {"protected": ["crushing"]}, "■■◆◆"),
        ("", 2, {"protected": ["crushing"]}, "■◆◆"),
        ("knife", 2, {"proof": ["piercing"]}, "■■■"),
        ("sword", 2, {"protected": ["piercing", "crushing"]}, "◆◆"),
        ("light bow", 3, {}, "■■◆◆□"),  # the lower of its might and their force
        ("war bow", 2, {}, "■■◆◆"),
        ("high-powered rifle", 1, {"might": 3}, "■◆◆◆"),
    ],
)
def test_attacks_on_foes(weapon, force, foe, pool):
    play = table(person("A", *filter(None, [weapon]), force=force, arms=4))
    play.do("aim", by="A", foe=with_foe(play, **foe), call=begin(play, "A", "arms"), weapon=weapon)
    assert pool_of(play, "A") == pool


def test_a_pike_may_be_set_and_a_bow_takes_strength():
    play = table(person("A", "pike", "war bow", arms=2, strength=2))
    foe, call = with_foe(play), begin(play, "A", "arms")
    play.do("aim", by="A", call=call, foe=foe, weapon="pike")
    play.do("count_source", by="A", call=call, source="set", on=True)
    assert pool_of(play, "A") == "■◆◆"
    play.do("aim", by="A", call=call, foe=foe, weapon="war bow")
    assert "strength 3" in play.panels("A")["prompts"].calls[0].attack.warning


@pytest.mark.parametrize(
    ("feet", "dice"), [(4.9, 0), (5, 1), (9.9, 1), (10, 3), (18, 3), (19, 6), (25, 6), (26, 9)]
)
def test_the_table_of_falls(feet, dice):
    assert exposure.fall_dice(feet, mass=3) == dice


def test_a_fall_is_split_with_what_it_lands_on():
    play = table(person("A", mass=3), person("B"))
    play.do("call_fall", who=["A"], height=30, unit="ft", onto="B")
    assert (pale(play, "A"), pale(play, "B")) == ("□" * 5, "□" * 4)
    play.do("call_fall", who=["A"], height=6, unit="m")
    assert pale(play, "A") == "□" * 3
    play.state.switches = ["hard_ground"]
    play.do("call_fall", who=["A"], height=30, unit="ft")
    assert pale(play, "A") == "□" * 9
    refused(play, "no harm", "call_fall", who=["A"], height=4, unit="ft")
    refused(play, "both fall", "call_fall", who=["A"], height=9, unit="ft", onto="A")


@pytest.mark.parametrize(
    ("temperature", "unit", "dice", "saves"),
    [(9, "F", "□", 1), (-15, "F", "□", 1), (-16, "F", "◇", 2), (-30, "F", "◇", 2),
     (-31, "F", "□◇", 12), (-13, "C", "□", 1), (-40, "C", "□◇", 12)],
)  # fmt: skip
def test_an_hour_of_cold(temperature, unit, dice, saves):
    play = table(person("A"))
    play.do("call_cold", who=["A"], temperature=temperature, unit=unit, minutes=60)
    for _ in range(saves):
        assert pale(play, "A") == dice
        roll(play, "A", 6, 8, *[1] * len(dice))
    assert not play.state.calls


def test_mild_or_brief_cold_calls_for_nothing():
    play = table(person("A"))
    refused(play, "no harm", "call_cold", who=["A"], temperature=10, unit="F", minutes=600)
    refused(play, "after 60", "call_cold", who=["A"], temperature=0, unit="F", minutes=59)


def failed_save(danger="knife"):
    play = table(person("A"), person("B"))
    play.do("call_save", who=["A"], danger=danger)
    roll(play, "A", 2, 2, 3)  # a result of zero
    return play, next(iter(play.state.harms))


def test_the_gm_rules_on_a_failure_or_offers_the_choice():
    play, harm = failed_save()
    refused(play, "for the GM", "suffer", by="A", harm=harm, result="down")
    play.do("offer_choice", harm=harm)
    refused(play, "for the GM", "suffer", by="A", harm=harm, result="unharmed")
    refused(play, "Only A", "suffer", by="B", harm=harm, result="down")
    play.do("suffer", by="A", harm=harm, result="down")
    assert (play.state.down, play.sheet("A").injuries) == (["A"], [])
    refused(play, "ruled on", "suffer", harm=harm, result="injured")


def test_an_injury_weighs_until_treated_and_shock_for_one_roll():
    play, harm = failed_save()
    play.do("suffer", harm=harm, result="injured")
    injury = {"character": "A", "injury": play.sheet("A").injuries[0].id}
    begin(play, "A")
    assert pale(play, "A") == "□◇"
    roll(play, "A", 2, 2, 2, 2)
    begin(play, "A")
    assert pale(play, "A") == "□"
    refused(play, "not been treated", "reopen", **injury)
    refused(play, "Only A", "treat", by="B", **injury)
    play.do("treat", by="A", **injury)
    assert pale(play, "A") == ""
    play.do("reopen", **injury)
    assert pale(play, "A") == "□"
    refused(play, "Only the GM", "heal", by="A", **injury)
    play.do("heal", **injury)
    assert pale(play, "A") == ""


def test_fire_and_acid_stand_until_cleared():
    play, _ = failed_save("acid")
    assert play.panels()["prompts"].harms[0].lingers == "acid"
    for kind in ("acid", "fire"):
        play.do("set_lingering", character="A", kind=kind, on=True)
    begin(play, "A")
    assert pale(play, "A") == "◇◇"
    play.do("set_lingering", by="A", character="A", kind="fire", on=False)
    assert pale(play, "A") == "◇"


def test_deprivation_is_per_need_and_reaches_toss_ups():
    play = table(person("A"))
    play.do("deprive", character="A", need="water", stage=2)
    play.do("deprive", character="A", need="food")
    begin(play, "A")
    assert pale(play, "A") == "□□◇"
    assert str(total(pools.toss_up_sources(play.scene, play.sheet("A")))) == "□□◇"
    chips = play.game.status(play.scene, play.party["A"]).chips
    assert {chip.text for chip in chips} == {"hunger", "severe thirst"}
    refused(play, "Only the GM", "deprive", by="A", character="A", need="food", stage=0)
    play.do("deprive", character="A", need="water", stage=0)
    assert pale(play, "A") == "□"


def test_shock_skips_toss_ups_under_the_house_rule():
    play = table(person("A"))
    play.do("set_shock", character="A", on=True)
    assert str(total(pools.toss_up_sources(play.scene, play.sheet("A")))) == "◇"
    play.state.switches = ["shock_skips_toss_ups"]
    assert str(total(pools.toss_up_sources(play.scene, play.sheet("A")))) == ""


def test_calls_for_saves_are_refused_with_their_cause():
    play = table(person("A"))
    refused(play, "Choose who", "call_save", danger="knife")
    refused(play, "no longer in the setting", "call_save", who=["A"], danger="spoon")
    refused(play, "Only the GM", "call_save", by="A", who=["A"], danger="knife")


@pytest.mark.parametrize(
    ("footwear", "part", "dice"),
    [("boots", "soles", ""), ("boots", "feet", "□"), ("hard-toed boots", "feet", "")],
)
def test_footwear_stops_a_point_at_the_sole_unless_it_is_hard_toed(footwear, part, dice):
    assert pale(struck(person("A", footwear), "knife", part=part), "A") == dice


def test_a_foe_who_goes_down_leaves_the_pool_and_cant_be_aimed_at():
    play = table(person("A"))
    play.do("add_foe", name="Ogre")
    foe = play.state.foes[0].id
    play.do("edit_foe", foe=foe, name="Ogre", might=5)
    call = begin(play, "A")
    play.do("aim", by="A", call=call, foe=foe)
    assert pool_of(play, "A") == "◆◆□□□"
    play.do("mark_down", who=foe)
    assert pool_of(play, "A") == "◆◆"
    refused(play, "Ogre is down", "aim", by="A", call=call, foe=foe)


@pytest.mark.parametrize(("switches", "harms"), [([], 0), (["save_snake_eyes"], 1)])
def test_the_house_rule_fails_a_positive_save_with_snake_eyes_and_no_hit(switches, harms):
    play = table(person("A", resistance=4))
    play.state.switches = switches
    play.do("start_roll", by="A", character="A", kind="save", ability="resistance")
    roll(play, "A", 1, 1, 2, 3)
    assert len(play.state.harms) == harms

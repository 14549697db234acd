from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.games.scene import REAL_DICE
from rules.games.torchbearer.terms import TIRELESS_TRAITS
from rules.games.torchbearer.versus import Hand, totals, versus_odds
from rules.games.torchbearer.views.rolls import pool_view
from rules.refusal import Refusal
from tests.rules.torchbearer.party import Party, hero, roll_of


@pytest.mark.parametrize(
    ("faces", "extras", "ob", "outcome"),
    [
        ([1, 2, 2, 4, 5], [], 2, "2 successes, passed"),
        ([4, 5, 6, 4, 5], [], 3, "5 successes, passed by 2"),
        ([1, 2, 3, 1, 2], [], 3, "0 successes, failed by 3"),
        ([4, 4, 1, 1, 1], ["+1s"], 3, "2 successes, failed by 1"),
        ([4, 4, 4, 1, 1], ["-1s", "+1s"], 3, "2 successes, failed by 1"),
        ([4, 4, 4, 1, 1], ["+1s"], 3, "4 successes, passed by 1"),
    ],
)
def test_known_rolls(faces, extras, ob, outcome):
    party = Party(hero(skills={"scout": 5})).call(ob=ob)
    for amount in extras:
        party.on_test("add_extra", amount=amount)
    assert party.on_test("roll_test", dice=faces)[0].endswith(outcome)


@pytest.mark.parametrize(("dice", "ob", "odds"), [(5, 3, "1/2"), (6, 4, "11/32")])
def test_known_odds(dice, ob, odds):
    party = Party(hero(skills={"scout": dice})).call(ob=ob)
    assert pool_view(party.scene, party.test).odds.exact == odds


def test_beginners_luck_halves_help_but_not_fresh_traits_or_persona():
    party = Party(hero(conditions=["fresh"], trait=1, persona=2), hero("Ben")).call("sailor")
    party.on_test("offer_help", by="Ben", helper="Ben")
    assert party.pool.dice == 4
    party.on_test("choose", option="supplies")
    assert party.pool.dice == 4
    party.on_test("use_trait", trait="bold", use="for")
    party.on_test("choose", persona=1)
    party.on_test("choose", option="tap")
    assert party.pool.dice == 4 + 1 + 1 + 3


def test_a_skill_opens_at_two_after_as_many_tries_as_maximum_nature():
    party = Party(hero(tax=2))
    for tries in range(3):
        assert (
            party.sheet("Ann").skills.get("cook") is None
            or not party.sheet("Ann").skills["cook"].rating
        )
        said = party.call("cook", ob=1, free=True).roll(tries % 2)
    assert "Ann learns Cook at 2." in said
    assert party.sheet("Ann").will.passes == 0


def test_a_rating_advances_on_its_passes_and_one_fewer_fails():
    party = Party()
    for successes in (2, 2, 2, 2, 0):
        party.call(free=True).roll(successes)
    party.call(ob=0, free=True).roll(0)
    assert party.sheet("Ann").skills["scout"].model_dump(include={"rating", "passes", "fails"}) == {
        "rating": 3,
        "passes": 3,
        "fails": 1,
    }
    assert "Ann advances Scout to 4." in party.call(free=True).roll(0)
    assert party.sheet("Ann").skills["scout"].passes == 0


@pytest.mark.parametrize(("fields", "ob"), [({}, 0), ({"conditions": ["sick"]}, 1)])
def test_obstacle_zero_and_sickness_earn_no_mark(fields, ob):
    party = Party(hero(**fields))
    party.call(ob=ob).roll(2)
    assert party.sheet("Ann").skills["scout"].passes == 0


def test_nature_advances_by_its_maximum():
    party = Party(hero(tax=2))
    for successes in (1, 1, 0, 0):
        party.call("nature", ob=1, free=True).roll(successes)
    assert party.sheet("Ann").nature.rating == 3
    party.call("nature", ob=1, free=True).roll(1)
    assert (party.sheet("Ann").nature.rating, party.sheet("Ann").current_nature) == (4, 2)


@pytest.mark.parametrize(
    ("option", "within", "successes", "nature"),
    [
        ("as_nature", True, 1, (5, 5)),
        ("as_nature", False, 1, (3, 5)),
        ("as_nature", False, 3, (5, 5)),
        ("tap", True, 3, (5, 5)),
        ("tap", False, 3, (4, 5)),
        ("tap", True, 1, (3, 5)),
    ],
)
def test_nature_is_taxed(option, within, successes, nature):
    party = Party(hero(nature=5, persona=1)).call("cook", ob=3)
    party.on_test("choose", option=option)
    party.on_test("choose", option="within_nature", on=within)
    assert party.pool.dice == (5 if option == "as_nature" else 2 + 5)
    party.roll(successes)
    assert (party.sheet("Ann").current_nature, party.sheet("Ann").nature.rating) == nature


def test_nature_taxed_to_nothing_returns_one_lower():
    party = Party(hero(tax=1, conditions=["afraid"])).call("cook", ob=4)
    assert party.pool.sources[0].label == "Nature"
    party.roll(0)
    assert (party.sheet("Ann").current_nature, party.sheet("Ann").nature.rating) == (2, 2)


@pytest.mark.parametrize(
    ("condition", "rating", "dice", "ob"),
    [
        ("fresh", "scout", 4, 2),
        ("exhausted", "scout", 3, 3),
        ("exhausted", "circles", 1, 2),
        ("injured", "will", 3, 2),
        ("injured", "circles", 1, 2),
        ("sick", "nature", 2, 2),
    ],
)
def test_conditions_feed_the_pool(condition, rating, dice, ob):
    pool = Party(hero(conditions=[condition])).call(rating).pool
    assert (pool.dice, pool.obstacle.ob) == (dice, ob)


def test_a_backpack_is_a_factor_that_costs_a_success_in_a_versus_test():
    party = Party(hero(gear=["backpack"]))
    assert party.call("scout").pool.obstacle.ob == 2
    assert party.call("fighter").pool.obstacle.ob == 3
    assert party.call("fighter", against="foe").pool.obstacle.minus == 1
    party.on_test("weigh_source", source="burden", on=False)
    party.roll(4, theirs=roll_of(0, 4))
    assert {"label": "Backpack −1s", "dice": (), "removed": True} in party.log[-2].data["lines"]


@pytest.mark.parametrize(
    ("level", "house_rule", "uses"), [(1, False, 1), (2, False, 2), (2, True, 4), (3, False, 4)]
)
def test_a_trait_helps_as_often_as_its_level_allows(level, house_rule, uses):
    party = Party(hero(trait=level))
    party.state.switches = [TIRELESS_TRAITS.key] * house_rule
    for _ in range(uses):
        party.call(free=True).on_test("use_trait", trait="bold", use="for")
        assert (party.pool.dice, party.pool.obstacle.plus) == ((3, 1) if level == 3 else (4, 0))
        party.roll(2)
    if uses < 4:
        with pytest.raises(Refusal, match="this session"):
            party.call().on_test("use_trait", trait="bold", use="for")


def test_a_trait_against_yourself_earns_checks():
    party = Party(hero(trait=1))
    party.call().on_test("use_trait", trait="bold", use="against")
    assert party.pool.dice == 2
    party.roll(2)
    party.call(against="foe", their_dice=1).on_test("use_trait", trait="bold", use="opponent")
    party.roll(1, theirs=roll_of(3, 3))
    assert party.sheet("Ann").checks == 3


def test_fate_rerolls_sixes_again_and_again_before_successes_are_lost():
    party = Party(hero(fate=2)).call(ob=3)
    party.on_test("add_extra", amount="-1s")
    party.on_test("roll_test", dice=[6, 4, 1])
    assert party.state.turn == 0
    said = party.on_test("reroll", by="Ann", way="sixes", dice=[6, 5])
    assert said[0].endswith("3 successes, passed")
    assert (party.sheet("Ann").fate, party.sheet("Ann").fate_spent, party.state.turn) == (1, 1, 1)


def test_a_wise_rerolls_failed_dice_and_is_marked():
    party = Party(hero(fate=1, persona=1, wise=True), hero("Ben", wise=True)).call(ob=4)
    party.on_test("offer_help", by="Ben", helper="Ben", wise="rats")
    party.roll(1)
    party.on_test("reroll", way="one", wise="rats", dice=[5])
    party.on_test("reroll", way="all", wise="rats", dice=[4, 2])
    assert [party.sheet(who).wises[0].uses for who in ("Ann", "Ben")] == [
        ["fate", "persona"],
        ["fail"],
    ]
    assert party.state.failures


def test_a_pass_counts_at_once_and_only_once_if_its_margin_is_raised():
    party = Party(hero(fate=1)).call()
    party.on_test("roll_test", dice=[6, 4, 1])
    assert party.state.turn == 1
    assert party.on_test("reroll", way="sixes", dice=[4])[0].endswith("passed by 1")
    assert (party.state.turn, party.sheet("Ann").skills["scout"].passes, party.state.tests) == (
        1,
        1,
        {},
    )


def test_a_failure_waits_for_a_twist_or_a_condition():
    party = Party(hero(conditions=["fresh"]))
    for _ in range(2):
        party.call().roll(0)
    first, second = (failure.id for failure in party.state.failures)
    assert party.do("twist", failure=first, text="Rats.") == ["A twist for Ann: Rats."]
    party.do("succeed_at_a_price", failure=second, condition="afraid")
    assert party.sheet("Ann").conditions == ["afraid"]
    with pytest.raises(Refusal, match="already been ruled on"):
        party.do("twist", failure=second)


def test_a_tie_is_conceded_for_two_checks():
    party = Party(hero(trait=1)).call(against="foe")
    party.roll(2, theirs=roll_of(2, 4))
    party.on_test("concede", by="Ann", trait="bold")
    assert (party.sheet("Ann").checks, len(party.state.failures), party.state.turn) == (2, 1, 1)


def test_a_tiebreak_is_unhelped_goes_on_until_it_is_won_and_is_the_same_turn():
    party = Party(hero(), hero("Ben")).call(against="foe")
    party.roll(2, theirs=roll_of(2, 4))
    for successes in (1, 3):
        party.on_test("break_tie", by="Ann", ability="will")
        with pytest.raises(Refusal, match="gets no help"):
            party.on_test("offer_help", helper="Ben")
        party.roll(successes, theirs=roll_of(1, 4))
    assert (party.sheet("Ann").skills["scout"].passes, party.state.turn, party.state.tests) == (
        1,
        1,
        {},
    )


def test_two_characters_test_against_each_other_in_one_turn():
    party = Party(hero(fate=1), hero("Ben")).call(against="rival", rival="Ben", rival_rating="will")
    anns = party.test.rival
    party.roll(2)
    party.do("roll_test", by="Ann", test=anns, dice=[6, 1, 1])
    party.do("reroll", by="Ann", test=anns, way="sixes", dice=[6, 4])
    assert [failure.character for failure in party.state.failures] == ["Ben"]
    assert (party.state.turn, party.state.tests) == (1, {})


@settings(derandomize=True, deadline=None, max_examples=40)
@given(*[st.builds(Hand, st.integers(0, 4), st.integers(0, 2), st.integers(0, 2))] * 2)
def test_versus_odds_equal_a_count_of_every_roll(ours, theirs):
    margins = []
    for coins in product((0, 1), repeat=ours.count + theirs.count):
        a = max(0, sum(coins[: ours.count]) - ours.minus)
        b = max(0, sum(coins[ours.count :]) - theirs.minus)
        margins.append(a + ours.plus * (a >= b) - b - theirs.plus * (b >= a))
    wins, ties = sum(margin > 0 for margin in margins), margins.count(0)
    assert versus_odds(ours, theirs) == (Fraction(wins, len(margins)), Fraction(ties, len(margins)))


def test_bonus_successes_break_a_tie_but_never_save_a_loss():
    assert totals(Hand(2, plus=1), Hand(2)) == (3, 2)
    assert totals(Hand(2, plus=3), Hand(3)) == (2, 3)


def test_real_dice_for_both_sides():
    party = Party().call(against="foe", their_dice=2)
    with pytest.raises(Refusal, match="real dice"):
        party.on_test("roll_test", faces="4 4 4")
    party.state.switches = [REAL_DICE]
    party.on_test("roll_opponent", faces="6 1")
    assert pool_view(party.scene, party.test).odds.exact == "1/2"
    with pytest.raises(Refusal, match="Too few faces"):
        party.on_test("roll_test", faces="4 4")
    assert "passed by 2 (real dice)" in party.on_test("roll_test", faces="4 4 4")[0]


@pytest.mark.parametrize(
    ("by", "command", "fields", "cause"),
    [
        ("Ben", "roll_test", {}, "Only Ann’s player"),
        ("Ann", "offer_help", {"helper": "Ben"}, "Only Ben’s player"),
        ("Ann", "offer_help", {"helper": "Ann"}, "is making this test"),
        ("Ben", "offer_help", {"helper": "Ben"}, "afraid, and can’t help"),
        ("Ben", "offer_help", {"helper": "Ben", "wise": "rats"}, "angry, and can’t use a wise"),
        ("Ann", "use_trait", {"trait": "bold", "use": "for"}, "angry"),
        ("Ann", "use_trait", {"trait": "bold", "use": "opponent"}, "no opponent"),
        ("Ann", "choose", {"persona": 2}, "only 1 persona"),
        ("Ann", "choose", {"option": "tap"}, "Resources or Circles"),
        ("Ann", "choose", {"option": "as_nature"}, "missing skill"),
        ("Ann", "choose", {"rating": "fighter"}, "can’t be made with that"),
        ("Ann", "set_terms", {"ob": 0}, "Only the GM"),
        ("Ann", "withdraw_test", {}, "Only the GM"),
        ("Ann", "reroll", {"way": "sixes"}, "not been rolled"),
    ],
)
def test_refusals(by, command, fields, cause):
    ann = hero(trait=1, persona=1, conditions=["angry"])
    party = Party(ann, hero("Ben", wise=True, conditions=["afraid", "angry"])).call("circles")
    with pytest.raises(Refusal, match=cause):
        party.on_test(command, by=by, **fields)


def test_choices_lapse_if_they_become_impossible_before_the_roll():
    party = Party(hero(persona=2), hero("Ben")).call()
    party.on_test("choose", persona=2)
    party.on_test("offer_help", helper="Ben")
    party.do("set_points", character="Ann", points="persona", to=1)
    party.do("set_condition", character="Ben", condition="afraid", on=True)
    assert party.pool.dice == 4
    party.roll(2)
    assert party.sheet("Ann").persona == 0


def test_dice_given_to_an_opponent_who_has_rolled_them_are_paid_for():
    party = Party(hero(trait=1)).call(against="foe", their_dice=1)
    party.on_test("use_trait", trait="bold", use="opponent")
    party.on_test("roll_opponent", dice=[1, 1, 1])
    with pytest.raises(Refusal, match="already rolled the dice"):
        party.on_test("weigh_source", source="trait", on=False)
    party.roll(1)
    assert party.sheet("Ann").checks == 2

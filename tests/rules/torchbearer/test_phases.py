import pytest

from rules.games.scene import Turn
from rules.games.torchbearer.light import lighting
from rules.refusal import Refusal
from tests.rules.torchbearer.party import HUNGRY, Party, hero
from tests.support.play import Script


def test_turn_four_exhausts_someone_who_is_already_hungry():
    party = Party(hero(conditions=[HUNGRY]), hero("Ben", conditions=["fresh"]))
    party.turns(3)
    party.call(free=True).roll(2)
    assert party.sheet("Ben").conditions == ["fresh"]
    party.call().roll(2)
    assert party.sheet("Ann").conditions == ["exhausted", HUNGRY]
    assert party.sheet("Ben").conditions == [HUNGRY]


def test_the_grind_goes_in_order_and_the_gm_confirms_a_death():
    party, taken = Party(), []
    for _ in range(7):
        party.turns(4)
        taken += set(party.sheet("Ann").conditions) - set(taken)
    assert taken == [HUNGRY, "exhausted", "angry", "sick", "injured", "afraid"]
    party.do("rule_on_death", character="Ann", dies=False)
    party.turns(4)
    assert party.do("rule_on_death", character="Ann", dies=True) == ["Ann dies."]
    with pytest.raises(Refusal, match="is dead"):
        party.call()


def test_a_second_tap_does_not_pass_a_second_turn():
    party = Party()
    party.turns(1)
    with pytest.raises(Refusal, match="already passed"):
        party.do("pass_turn", after=0)


@pytest.mark.parametrize(
    ("kind", "turns", "people"), [("candle", 4, 1), ("torch", 2, 2), ("lantern", 3, 3)]
)
def test_lights_reach_so_far_and_last_so_long(kind, turns, people):
    party = Party(*(hero(name) for name in "ABCDEFG"))
    party.do("set_ambient", ambient="dark")
    party.do("give_light", character="G", kind=kind)
    party.turns(turns - 1)
    where = lighting(party.scene)
    assert where["G"] == "light"
    assert [list(where.values()).count(at) for at in ("light", "dim")] == [people, people]
    party.turns(1)
    assert set(lighting(party.scene).values()) == {"dark"}


def test_light_feeds_the_pool_and_darkness_bars_reading():
    party = Party(hero(gear=["candles"]), hero("Ben"), hero("Cy"))
    party.do("set_ambient", ambient="dark")
    party.do("kindle", by="Ann", character="Ann", item="candles")
    assert party.sheet("Ann").items[0].uses == 3
    assert [party.call("scholar", who).pool.obstacle.ob for who in party.party] == [2, 3, 3]
    with pytest.raises(Refusal, match="in darkness"):
        party.roll(0)
    party.do("step_up", by="Cy", character="Cy")
    assert lighting(party.scene) == {"Ann": "light", "Ben": "dark", "Cy": "dim"}
    party.do("place_in_light", character="Cy", where="light")
    assert lighting(party.scene) == {"Ann": "light", "Ben": "dim", "Cy": "light"}


def camp(*sheets):
    party = Party(*sheets)
    party.turns(2)
    assert "7" in party.do("make_camp", dice=[3, 4])[1]
    return party


def test_camp_needs_a_check():
    with pytest.raises(Refusal, match="takes a check"):
        Party().do("make_camp")


def test_tests_in_camp_cost_checks_and_take_turns_about():
    party = camp(hero(checks=3), hero("Ben"))
    party.call().roll(2)
    with pytest.raises(Refusal, match="twice running"):
        party.call().roll(2)
    with pytest.raises(Refusal, match="Ben has none"):
        party.call(character="Ben").roll(2)
    party.do("give_check", by="Ann", character="Ann", to="Ben")
    party.roll(2)
    party.call().roll(2)
    assert [party.sheet("Ann").checks, party.sheet("Ben").checks, party.state.turn] == [0, 0, 2]
    party.do("break_camp")
    assert party.state.turn == 0


def test_recovery_goes_in_order_unhelped_and_unhindered_until_it_fails():
    ailing = [HUNGRY, "angry", "exhausted", "injured"]
    party = camp(hero(checks=9, conditions=ailing, gear=["rations"]), hero("Ben", checks=9))
    with pytest.raises(Refusal, match="eat and drink first"):
        party.do("recover", character="Ann")
    party.do("eat", by="Ann", character="Ann", item="rations")
    for rating, ob, successes in (("will", 2, 2), ("health", 3, 2)):
        party.do("recover", by="Ann", character="Ann")
        assert (party.test.rating, party.pool.dice, party.pool.obstacle.ob) == (rating, 4, ob)
        with pytest.raises(Refusal, match="gets no help"):
            party.on_test("offer_help", helper="Ben")
        party.roll(successes)
        party.call(character="Ben").roll(2)
    assert (party.sheet("Ann").conditions, party.state.failures) == (["exhausted", "injured"], [])
    with pytest.raises(Refusal, match="blocks the rest"):
        party.do("recover", character="Ann")
    party.do("break_camp")
    party.do("enter_town")
    party.do("recover", character="Ann")
    assert party.test.condition == "exhausted"


def test_only_those_who_leave_town_paid_up_untaxed_and_well_are_fresh():
    names = ("Paid", "Owing", "Taxed", "Angry", "Frugal")
    quirks = ({}, {}, {"tax": 1}, {"conditions": ["angry"]}, {})
    party = Party(*(hero(name, resources=3, **q) for name, q in zip(names, quirks, strict=True)))
    party.do("enter_town")
    for name in names[:2]:
        party.do("add_expense", by=name, character=name, what="Inn", cost=2)
    party.call(character="Owing").roll(2)
    party.do("present_bills")
    assert [(t.character, t.rating, t.ob) for t in party.state.tests_in_order] == [
        ("Paid", "resources", 2),
        ("Owing", "resources", 3),
    ]
    party.roll(2)
    party.roll(2)
    party.do("leave_town")
    assert [name for name in names if "fresh" in party.sheet(name).conditions] == ["Paid", "Frugal"]


def test_a_session_runs_from_its_prologue_to_its_awards():
    ann = hero(trait=1)
    ann.traits[0].used = 1
    party = Party(ann, hero("Ben"))

    def hook(name):
        turn = Turn(party.state, party.party, party.catalog, party.viewer(), Script(), name)
        return getattr(party.game, name)(turn)

    hook("start_session")
    assert (party.state.now, party.sheet("Ann").traits[0].used) == ("prologue", 0)
    party.do("recount", by="Ben", character="Ben")
    party.do("end_prologue")
    party.turns(4)
    party.do("award", who=["Ann", "Ben"], fate=[2, 0], persona=[1, 0])
    assert (party.sheet("Ann").fate, party.sheet("Ann").persona) == (2, 1)
    assert hook("end_session")[:4] == [
        "Ben tells the story so far.",
        "Ann earns 2 fate and 1 persona.",
        "The party stops on turn 4.",
        "Ann is hungry and thirsty.",
    ]

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.games.scene import REAL_DICE
from rules.games.torchbearer import disposition
from rules.games.torchbearer.state import Fighter, Side
from rules.games.torchbearer.terms import ACTIONS
from rules.games.torchbearer.views.rolls import pool_view
from rules.refusal import Refusal
from tests.rules.torchbearer.party import HUNGRY, Party, hero, roll_of


class Fight(Party):
    """Ann and Ben, with 7 disposition, against a ghoul with 6 and four dice."""

    def __init__(self, *sheets, kind="kill", **foe):
        super().__init__(*(sheets or (hero(), hero("Ben"))))
        self.do(
            "start_conflict", kind=kind, who=list(self.party), foe="Ghoul", foe_disposition=6, **foe
        )
        self.roll(3)

    @property
    def conflict(self):
        return self.state.conflict

    @property
    def score(self):
        return self.conflict.party.disposition, self.conflict.foes.disposition

    def now(self, command, **fields):
        return self.do(command, moment=self.conflict.moment, **fields)

    def write(self, side, *actions, who=None, **by):
        picks = {f"action{n}": a for n, a in enumerate((actions * 3)[:3], 1)}
        who = who or ["Ann" if side == "party" else "0"] * 3
        return self.now("write_script", side=side, who=who, **picks, **by)

    def scripts(self, ours, theirs, who=None):
        self.write("party", *ours.split(), who=who, by="Ann")
        self.write("foes", *theirs.split())
        return self

    def exchange(self, ours, theirs):
        """Reveal a pair and roll these successes. None is a side that doesn't roll."""
        pair = {self.conflict.party.script[0].action, self.conflict.foes.script[0].action}
        versus = pair in (
            {"attack", "defend"},
            {"attack", "maneuver"},
            {"defend", "maneuver"},
            {"feint"},
        )
        dice = (
            []
            if theirs is None
            else roll_of(theirs, self.conflict.dice - self.conflict.foes.impeded)
        )
        self.now("reveal", dice=[] if versus else dice)
        if ours is not None:
            self.roll(ours, theirs=dice if versus else [])


MATRIX = {"attack": "IVIV", "defend": "VI-V", "feint": "-IVI", "maneuver": "VVII"}


@pytest.mark.parametrize("ours", ACTIONS)
@pytest.mark.parametrize("theirs", ACTIONS)
def test_the_matrix_sets_up_both_sides_rolls(ours, theirs):
    fight = Fight().scripts(ours, theirs)
    fight.state.switches = [REAL_DICE]
    fight.now("reveal")
    tests = fight.state.tests_in_order
    assert "".join("V" if test.foe else "I" for test in tests) == MATRIX[ours][
        ACTIONS.index(theirs)
    ].strip("-")
    assert bool(fight.conflict.exchanges[0].foe) == (MATRIX[theirs][ACTIONS.index(ours)] == "I")
    for test in tests:
        assert test.rating == ("fighter" if ours in ("attack", "feint") else "health")
        assert test.ob == (3 if ours == theirs == "defend" else 0)


def test_disposition_is_successes_and_an_ability_shared_evenly():
    assert [fighter.hit_points for fighter in Fight().conflict.party.fighters] == [4, 3]


def test_hunger_and_exhaustion_each_lower_disposition_once():
    worn_out = {"conditions": [HUNGRY, "exhausted"]}
    assert Fight(hero(**worn_out), hero("Ben", **worn_out)).score == (5, 6)


def test_foes_roll_for_disposition_and_help_each_other():
    party = Party()
    party.do("start_conflict", kind="flee", who=["Ann"], number=3, their_dice=2, dice=roll_of(3, 4))
    assert [foe.hit_points for foe in party.state.conflict.foes.fighters] == [2, 2, 1]
    assert (party.test.rating, party.test.choices) == ("scout", ["scout", "rider"])


def test_attacks_land_together_and_a_defence_restores_no_more_than_the_start():
    fight = Fight().scripts("attack defend feint", "attack attack defend")
    fight.exchange(2, 1)
    assert fight.score == (6, 4)
    fight.exchange(4, 1)
    assert fight.score == (7, 4)
    fight.exchange(1, None)
    assert (fight.score, fight.conflict.round) == ((7, 3), 2)
    assert fight.sheet("Ann").skills["fighter"].passes == 0  # all at Ob 0


def test_one_mark_a_skill_and_one_turn_for_a_whole_conflict():
    fight = Fight().scripts("attack", "defend")
    for _ in range(3):
        fight.exchange(3, 1)
    assert (fight.sheet("Ann").skills["fighter"].passes, fight.state.turn) == (1, 0)
    said = fight.do("end_conflict", conflict=fight.conflict.id)
    assert said == ["Kill: Ghoul. The party wins, and owes no compromise.", "Turn 1."]


def test_someone_steps_in_for_a_fighter_who_is_knocked_out():
    fight = Fight().scripts("feint attack", "attack", who=["Ben"] * 3)
    fight.exchange(None, 4)
    assert [fighter.hit_points for fighter in fight.conflict.party.fighters] == [3, 0]
    fight.now("reveal", dice=roll_of(0, 4))
    assert fight.test.character == "Ann"
    with pytest.raises(Refusal, match="out of the conflict"):
        fight.on_test("offer_help", helper="Ben")


def test_a_maneuver_buys_dice_for_the_next_action_only():
    fight = Fight().scripts("maneuver attack attack", "defend")
    fight.exchange(4, 1)
    with pytest.raises(Refusal, match="still to be spent"):
        fight.now("reveal")
    with pytest.raises(Refusal, match="costs more"):
        fight.now("spend_margin", side="party", effects=["impede", "disarm"])
    fight.now("spend_margin", by="Ben", side="party", effects=["impede", "position"])
    for ours, theirs in ((6, 3), (4, 4)):
        fight.now("reveal")
        assert (fight.pool.dice, fight.test.foe.dice) == (ours, theirs)
        fight.roll(1, theirs=roll_of(1, theirs))


def test_a_disarm_lasts():
    fight = Fight().scripts("attack", "maneuver defend defend")
    fight.exchange(0, 3)
    with pytest.raises(Refusal, match="Only that side"):
        fight.now("spend_margin", by="Ann", side="foes")
    fight.now("spend_margin", side="foes", effects=["disarm"])
    fight.exchange(0, 0)
    fight.now("reveal")
    assert fight.pool.dice == 3


@pytest.mark.parametrize(
    ("kind", "might", "score"), [("kill", 1, (6, 3)), ("kill", 4, (5, 5)), ("flee", 1, (6, 5))]
)
def test_greater_might_adds_successes_in_some_conflicts(kind, might, score):
    fight = Fight(kind=kind, might=might).scripts("attack", "attack")
    fight.exchange(1, 1)
    assert fight.score == score


@pytest.mark.parametrize(
    ("left", "result"),
    [
        (5, "wins, and owes a minor"),
        (3, "wins, and owes a half"),
        (2, "wins, and owes a major"),
        (0, "each owes a major"),
    ],
)
def test_the_compromise_follows_the_disposition_lost(left, result):
    fight = Fight(their_dice=7).scripts("attack", "attack")
    fight.do("set_fighter", side="foes", fighter="0", hit_points=1)
    fight.exchange(1, 7 - left)
    assert result in fight.do("end_conflict", conflict=fight.conflict.id)[0]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(1, 6), st.integers(1, 20), st.lists(st.integers(-8, 8), max_size=8))
def test_hit_points_always_add_up_to_the_disposition(team, start, changes):
    side = Side(name="Us", fighters=[Fighter(id=str(n), name="") for n in range(team)])
    disposition.share_out(side, start)
    expected = start
    for at, change in enumerate(changes):
        (disposition.restore if change > 0 else disposition.wound)(
            side, side.fighters[at % team], abs(change)
        )
        expected = max(0, min(start, expected + change))
        assert side.disposition == expected
        assert all(0 <= fighter.hit_points <= fighter.share for fighter in side.fighters)


def test_only_a_side_writes_its_script_and_only_before_a_reveal():
    fight = Fight()
    for side, by, cause in (("foes", "Ann", "Only the GM"), ("party", "Ben", "Ann is the captain")):
        with pytest.raises(Refusal, match=cause):
            fight.write(side, "attack", by=by)
    with pytest.raises(Refusal, match="write their scripts first"):
        fight.now("reveal")
    stale = fight.scripts("attack", "defend").conflict.moment
    with pytest.raises(Refusal, match="already written"):
        fight.write("party", "feint")
    fight.exchange(1, 1)
    with pytest.raises(Refusal, match="start of a round"):
        fight.write("party", "feint", by="Ann")
    with pytest.raises(Refusal, match="moved on"):
        fight.do("reveal", moment=stale)


def test_the_gm_goes_on_without_the_captain():
    fight = Fight()
    fight.now("draw_script", dice=[3, 1, 4])
    assert fight.panels("Ben")["conflict"].script == (
        "Feint (Ann)",
        "Attack (Ben)",
        "Maneuver (Ann)",
    )
    assert fight.panels()["conflict"].script == ()
    fight.do("make_captain", character="Ben")
    assert fight.write("party", "attack", by="Ben") == []


def test_a_conflict_outlives_a_character_who_leaves_in_the_middle_of_it():
    fight = Fight().scripts("attack", "defend")
    fight.now("reveal")
    del fight.party["Ann"]
    fight.do("set_turn", number=0)
    fight.now("reveal")
    assert (fight.test.character, fight.score) == ("Ben", (3, 6))


def test_an_independent_action_shows_its_odds_of_a_margin():
    fight = Fight().scripts("attack", "feint")
    fight.now("reveal")
    assert pool_view(fight.scene, fight.test).odds.exact == "15/16"


def test_tokens_show_hit_points_and_who_acts_only_once_it_is_revealed():
    fight = Fight().scripts("attack", "defend", who=["Ben"] * 3)
    assert fight.game.kept_from_gm(fight.state)
    assert not any(piece.acts for piece in fight.game.pieces(fight.scene))
    fight.now("reveal")
    tokens = [(p.avatar.name, p.badge, p.acts) for p in fight.game.pieces(fight.scene)]
    assert tokens == [("Ann", "4", False), ("Ben", "3", True), ("Ghoul", "6", True)]
    fight.do("end_conflict", conflict=fight.conflict.id)
    assert not fight.game.kept_from_gm(fight.state)

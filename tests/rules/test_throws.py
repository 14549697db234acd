"""Each game records every die that it shows once, as its thrower's."""

from rules.games.throws import KEY
from tests.rules.birg.fighters import call_of, table
from tests.rules.skirmish.arena import Arena, fighter
from tests.rules.torchbearer.party import Party, hero


def faces(play, real=False):
    """By character; those of the GM and foes are under ""."""
    found = {}
    for throw in (throw for entry in play.log for throw in entry.data.get(KEY, ())):
        if throw["real"] == real:
            found.setdefault(throw["by"], []).extend(throw["faces"])
    return found


def test_opposed_moves_count_once_whoever_presses_roll():
    play = table()
    play.state.switches = ["real_dice"]
    play.do("call", kind="opposed", ability="arms", who=["Alte", "Berel"])
    play.do("roll", by="Berel", call=call_of(play, "Berel").id, faces="5 6 2")
    play.do("roll", call=call_of(play, "Alte").id, dice=[5, 2, 2])
    assert play.log[-1].kind == "opposed"
    assert (faces(play), faces(play, real=True)) == ({"Alte": [5, 2, 2]}, {"Berel": [5, 6, 2]})


def test_every_try_of_a_toss_up_counts():
    play = table()
    play.do("start_sequence", kind="fray", who=["Alte", "Berel"])
    play.do("toss_up", round=play.state.sequence.round_id, dice=[*[1] * 6, 2, 3, 4, 6, 6, 5])
    assert faces(play) == {"Alte": [1, 1, 1, 2, 3, 4], "Berel": [1, 1, 1, 6, 6, 5]}


def test_a_reroll_adds_only_its_new_dice():
    party = Party(hero(fate=1, persona=1, wise=True)).call(ob=9)
    party.on_test("roll_test", dice=[6, 2, 1])
    party.on_test("reroll", way="sixes", dice=[3])
    party.on_test("reroll", way="all", wise="rats", dice=[4, 6, 1, 5])
    assert faces(party) == {"Ann": [6, 2, 1, 3, 4, 6, 1, 5]}


def test_an_opponents_dice_are_the_gms_though_a_player_sets_them_rolling():
    party = Party().call(against="foe", their_dice=2)
    party.on_test("roll_test", by="Ann", dice=[4, 5, 6, 1, 2])
    assert faces(party) == {"Ann": [4, 5, 6], "": [1, 2]}


def test_the_defence_die_of_an_attack_is_the_defenders():
    arena = Arena(fighter("Ann", "Bronze sword", DX=15), fighter("Ben"))
    arena.attack("Ben", 9, 2, 1)
    assert faces(arena) == {"Ann": [9, 1], "Ben": [2]}

"""Section 1.3: bargains that outlast a move, opposed moves, and rolls that are left waiting."""

import pytest

from rules.games.birg.state import (
    MAX_CHRONICLE,
    MAX_HARMS,
    MAX_MARKED,
    MAX_UNPRICED,
    State,
)
from rules.refusal import Refusal
from tests.rules.birg.campaign import refused
from tests.rules.birg.fighters import call_of, move, table

SNAKE_EYES = [1, 1, 5]


def cards(play, who=None):
    return play.panels(who)["prompts"].bargains


def test_the_gms_card_for_unpriced_threats_outlasts_the_players_next_move():
    play = table()
    move(play, "Alte", SNAKE_EYES)
    [first] = cards(play)
    move(play, "Alte", [5, 5, 2])
    assert (cards(play), cards(play, "Alte")) == ((first,), ())
    refused(play, "settled", "give_up", by="Alte", move=first.id, hits=1)
    play.do("offer", move=first.id, text="You slip.")
    assert [card.offer for card in cards(play, "Alte")] == ["You slip."]
    move(play, "Alte", [5, 5, 2])
    assert cards(play) == ()


def test_the_gm_lets_several_moves_stand_at_once():
    play = table()
    for name in ("Alte", "Berel", "Alte"):
        move(play, name, SNAKE_EYES)
    assert [card.who for card in cards(play)] == ["Alte", "Alte", "Berel"]
    moves = [card.id for card in cards(play)]
    play.do("settle", move=moves[0])
    play.do("settle_all", moves=moves)
    assert cards(play) == ()
    refused(play, "are settled", "settle_all", moves=moves)


@pytest.fixture
def opposed():
    """Alte has rolled 2 hits and a threat against Berel, whose move is waiting."""
    play = table()
    play.do("call", kind="opposed", ability="arms", who=["Alte", "Berel"], pale6=1)
    play.do("roll", by="Alte", call=call_of(play, "Alte").id, dice=[5, 6, 2, 5])
    return play


def answer(play):
    play.do("roll", by="Berel", call=call_of(play, "Berel").id, dice=[5, 2, 2, 2])


def pairs(play):
    sides = (entry.data["sides"] for entry in play.log if entry.kind == "opposed")
    return [[side["phrases"][0]["text"] for side in pair] for pair in sides]


@pytest.mark.parametrize("answered_after", range(3))
def test_opposed_moves_are_shown_as_they_stand_after_the_bargain(opposed, answered_after):
    [card] = cards(opposed, "Alte")
    steps = [
        lambda: opposed.do("give_up", by="Alte", move=card.id, hits=1),
        lambda: opposed.do("settle", by="Alte", move=card.id),
    ]
    steps.insert(answered_after, lambda: answer(opposed))
    for step in steps:
        assert pairs(opposed) == []
        step()
    assert pairs(opposed) == [["1 hit", "1 hit"]]
    assert not any("needed" in entry.text for entry in opposed.log)
    assert (opposed.state.opposed, opposed.state.phase.successes) == ([], {})


def test_an_opposed_move_is_measured_against_its_rival_and_no_set_number(opposed):
    assert cards(opposed)[0].measured.text == "opposed"
    odds = opposed.panels("Berel")["prompts"].calls[0].pool.odds
    assert (odds.goal, odds.exact) == ("to top 2 hits", "1/27")
    answer(opposed)
    assert cards(opposed)[0].measured.text == "against Berel’s 1 hit"


def test_a_pair_is_shown_when_its_bargainer_moves_on_and_again_if_it_then_changes(opposed):
    answer(opposed)
    [card] = cards(opposed)
    move(opposed, "Alte", [2, 2, 2])
    assert list(opposed.state.phase.successes.values()) == ["Alte"]
    opposed.do("give_up", move=card.id, hits=1)
    assert pairs(opposed) == [["2 hits", "1 hit"], ["1 hit", "1 hit"]]
    assert opposed.state.phase.successes == {}


def test_half_a_pair_that_an_older_release_stored_is_completed(opposed):
    stored = opposed.state.model_dump(mode="json")
    for call in stored["calls"].values():
        call["rival_rolled"] = {key: call["rival_rolled"][key] for key in ("who", "shown")}
    opposed.state = State.model_validate(stored)
    answer(opposed)
    assert pairs(opposed) == [["2 hits", "1 hit"]]


def test_with_tempo_lost_a_move_waits_to_be_seized_and_one_that_the_gm_allows_is_marked():
    play = table()
    play.do("set_tempo", lost=True)
    play.do("start_roll", by="Alte", character="Alte", ability="motion")
    call = call_of(play, "Alte").id
    with pytest.raises(Refusal, match="Seize the moment first"):
        play.do("roll", by="Alte", call=call)
    play.do("allow_roll", call=call)
    [rolled] = play.do("roll", by="Alte", call=call, dice=[2] * 3)
    assert rolled.endswith("without seizing the moment")
    assert "seizing" not in move(play, "Alte", [5, 5, 2], kind="mettle")[0]
    assert play.state.tempo_lost
    play.do("start_roll", character="Alte", ability="motion")
    play.do("seize", call=call_of(play, "Alte").id, way="stakes")
    assert "without" not in play.do("roll", call=call_of(play, "Alte").id, dice=[2] * 4)[0]


def test_a_characters_unpriced_moves_and_successes_are_limited():
    play = table()
    play.do("call", kind="move", ability="motion", who=["Berel"])
    for _ in range(MAX_UNPRICED + 3):
        move(play, "Alte", SNAKE_EYES)
    assert len(play.state.unpriced) == MAX_UNPRICED
    for _ in range(5):
        move(play, "Berel", [5, 5, 2])
    assert list(play.state.phase.successes.values()) == ["Berel"] * 2


def test_a_move_leaves_earlier_bargains_where_they_were_and_shares_them():
    play = table()
    for name in ("Alte", "Berel", "Alte", "Berel"):
        move(play, name, SNAKE_EYES)
    earlier, card = play.state.unpriced, cards(play)[0]
    move(play, "Alte", SNAKE_EYES)
    assert [id(bargain) for bargain in play.state.unpriced[:2]] == [*map(id, earlier)]
    assert cards(play)[0] is card
    play.do("offer", move=card.id, text="You slip.")
    assert (earlier[0].offer, play.state.unpriced[0].offer) == ("", "You slip.")


def test_failed_saves_wait_for_the_gm_up_to_a_limit():
    play = table()
    play.do("call_cold", who=["Alte"], temperature=0, unit="F", minutes=6000)
    for _ in range(MAX_HARMS):
        play.do("roll", call=call_of(play, "Alte").id, dice=[6])
    refused(play, "must first rule", "roll", call=call_of(play, "Alte").id)


def test_a_table_stored_with_longer_lists_opens_and_is_cut_as_it_is_played():
    play, many = table(), [str(n) for n in range(3000)]
    play.state = State.model_validate({"in_session": True, "chronicle": many, "down": many})
    assert play.state.chronicle == play.state.down == many
    play.do("injure", character="Alte", cause="a fall")
    assert (len(play.state.chronicle), len(play.state.down)) == (MAX_CHRONICLE, MAX_MARKED)
    assert play.state.chronicle[-1] == "Alte is injured (a fall)."

"""Section 2.2: earning, spending and burning experience."""

import pytest

from rules.games.birg import creation, ratings
from rules.games.birg.catalog import Descriptor
from rules.games.scene import Turn
from tests.rules.birg.campaign import (
    begin,
    call_of,
    catalog,
    person,
    pool_of,
    preview,
    refused,
    roll,
    table,
)

POINTS = (2, 6, 10, 16, 23, 29, 37, 46, 54, 63, 72, 84, 94)
RAISES = (11, 22, 33, 44, 55, 66, 77, 88, 99)
SAVE_DICE = (4, 16, 36, 64)


def career(play, who="A"):
    return play.sheet(who).career


def rest(play):
    if play.state.phase.kind == "players":
        play.do("change_phase", to="challenge")
    play.do("change_phase", to="players")


def proposed(play):
    return [(who, xp) for _, who, xp, _ in play.panels()["offers"].awards]


def award_all(play):
    play.do("settle_awards", awards=play.panels()["offers"].award_ids)


def answer(play, grant=True, by=None):
    lesson = play.state.lessons["A"].id
    play.do("settle_lesson", by=by, character="A", lesson=lesson, grant=grant)


def new_session(play):
    play.game.start_session(Turn(play.state, play.party, play.catalog, play.viewer(), None, ""))


def test_a_whole_career_follows_the_books_table_in_26_phases():
    play = table(person("A", career={"in_hand": 100}))
    gained = {"points": [], "raises": [], "save_dice": []}
    for _ in range(26):
        rest(play)
        before = career(play)
        play.do("take_reward", by="A", character="A", ability="force")
        for kind, spent in gained.items():
            spent += [career(play).spent] * (getattr(before, kind) != getattr(career(play), kind))
    assert tuple(map(tuple, gained.values())) == (POINTS, RAISES, SAVE_DICE)
    done = career(play)
    assert (done.points, len(done.raises), done.save_dice, done.in_hand) == (13, 9, 4, 1)
    assert "conclusion" in play.state.chronicle[-1]
    rest(play)
    refused(play, "complete", "take_reward", character="A")
    refused(play, "complete", "award", who=["A"], xp=1)
    refused(play, "complete", "claim", by="A", character="A", feat="loot")


def test_one_reward_a_players_phase_so_the_two_at_16_queue():
    play = table(person("A", career={"in_hand": 5, "spent": 11, "rewards": 5}), person("B"))
    refused(play, "players’ phase", "take_reward", by="A", character="A")
    rest(play)
    refused(play, "Only A", "take_reward", by="B", character="A")
    refused(play, "2 more xp", "take_reward", by="B", character="B")
    play.do("take_reward", by="A", character="A")
    refused(play, "One reward", "take_reward", by="A", character="A")
    rest(play)
    assert play.do("take_reward", by="A", character="A") == [
        "A spends 0 xp on a ■ on saving throws."
    ]


def test_save_dice_and_free_raises_reach_the_pool():
    play = table(person("A", career={"in_hand": 1, "spent": 10, "rewards": 4}))
    rest(play)
    refused(play, "Choose the ability", "take_reward", character="A")
    refused(play, "no new ability", "take_reward", character="A", ability="aim")
    play.do("take_reward", character="A", ability="resistance")
    assert ratings.ability_sources(play.sheet("A"))["resistance"] == ["body", "free raise"]
    begin(play, "A", "resistance", kind="mettle")
    assert pool_of(play, "A") == "◆◆"
    play.do("call_save", who=["A"], danger="knife")
    assert pool_of(play, "A") == "■◆◆□"


def test_the_table_proposes_standing_and_being_stymied_once_a_session():
    play = table(*map(person, "ABC"))
    play.do("start_sequence", kind="fray", who=["A", "B"])
    play.do("mark_down", who="B")
    play.do("end_sequence")
    for who in ("AB", "BC", "ABC"):
        play.do("pose", text="The ford", who=list(who))
        play.do("end_challenge", challenge=play.state.challenges[0].id, outcome="mixed")
    assert proposed(play) == [("A", 1), ("A and B", 1), ("C", 1)]
    ids = play.panels()["offers"].award_ids
    refused(play, "Only the GM", "settle_awards", by="A", awards=ids)
    play.do("settle_awards", awards=ids[2:], grant=False)
    award_all(play)
    refused(play, "settled", "settle_awards", awards=ids)
    assert [career(play, who).in_hand for who in "ABC"] == [2, 1, 0]
    new_session(play)
    play.do("set_tempo", lost=True)
    assert proposed(play) == [("A, B and C", 1)]


@pytest.mark.parametrize(
    ("arc", "feat", "now", "kept"),
    [("rogue", "loot", 1, 1), ("rogue", "wonder", 1, 0), ("beyond", "bond", 3, 0),
     ("depths", "secret", 2, 0), ("depths", "esoterica", 0, 2), ("better", "tale", 2, 0)],
)  # fmt: skip
def test_the_checklist_of_each_arc(arc, feat, now, kept):
    play = table(person("A", arc=arc), person("B", arc="beyond" if arc == "rogue" else "rogue"))
    refused(play, "not how", "claim", character="B", feat=feat)
    play.do("claim", by="A", character="A", feat=feat)
    refused(play, "yet to answer", "claim", by="A", character="A", feat=feat)
    assert career(play).in_hand == 0
    award_all(play)
    assert (career(play).in_hand, proposed(play)) == (now, [])
    rest(play)
    assert proposed(play) == [("A", kept)] * bool(kept)


def test_the_gm_approves_a_descriptor_which_leaves_creation_alone():
    sheet = creation.ready_made_sheet(catalog().ready_mades[0], catalog())
    sheet.name, sheet.career.points, sheet.career.in_hand = "A", 1, 2
    play = table(sheet)
    refused(play, "players’ phase", "learn", by="A", character="A", descriptor="cook")
    rest(play)
    dear = next(d for d in catalog().descriptors if d.points > 1 and not sheet.taken(d.name))
    refused(play, "A has 1", "learn", by="A", character="A", descriptor=dear.name)
    refused(play, "already has", "learn", by="A", character="A", descriptor="smeller")
    play.do("learn", by="A", character="A", descriptor="cook")
    answer(play, grant=False)
    play.do("learn", by="A", character="A", descriptor="cook")
    lesson = play.state.lessons["A"].id
    refused(play, "Only the GM", "settle_lesson", by="A", character="A", lesson=lesson, grant=True)
    answer(play)
    learned = play.sheet("A")
    assert (learned.career.points, ratings.ability_rating(learned, "care")) == (0, 1)
    assert creation.faults(learned) == []
    assert creation.points_spent(learned) == creation.points_spent(sheet)
    play.do("take_reward", by="A", character="A")  # spending points was no reward


def test_the_search_sends_a_handful_of_two_thousand():
    play = table(person("A", career={"points": 1}))
    many = [Descriptor(name=f"lore {n}", points=1 + n % 2, measure="sense") for n in range(2000)]
    play.catalog = type(play.catalog)(name="Vast", descriptors=many)
    rest(play)
    found = preview(play, "learn", by="A", character="A")
    assert (len(found.found), found.more) == (8, 992)
    (dear,) = preview(play, "learn", by="A", character="A", query="LORE 1999").found
    assert (dear.allowed, dear.warning) == (False, "You have 1 point.")


def test_one_from_beyond_reveals_a_talent_once_a_session_and_pays_for_it():
    play = table(person("A", arc="beyond", career={"in_hand": 2}))
    refused(play, "A has 0", "learn", by="A", character="A", descriptor="cook")
    play.do("award", who=["A"], xp=2)
    play.do("learn", by="A", character="A", descriptor="cook")
    assert "Requires smeller" in play.panels()["offers"].requests[0].descriptor.warning
    answer(play)
    assert play.sheet("A").taken("cook")
    now = career(play)
    assert (now.in_hand, now.spent, now.burnt, now.points) == (1, 2, 1, 0)
    play.do("set_career", character="A", points=5)
    refused(play, "once a session", "learn", by="A", character="A", descriptor="rider")
    new_session(play)
    play.do("learn", character="A", descriptor="rider")
    assert (career(play).in_hand, career(play).burnt) == (0, 2)


def test_a_master_plan_seizes_the_moment():
    play = table(person("A", arc="depths", career={"in_hand": 1}), person("B"))
    play.do("set_tempo", lost=True)
    refused(play, "peer into depths", "reveal_plan", character="B", text="A bribe")
    play.do("reveal_plan", by="A", character="A", text="A bribe", call=begin(play, "A"))
    roll(play, "A", 2, 2, 2)
    assert (career(play).burnt, career(play).spent, play.state.tempo_lost) == (1, 0, False)
    assert play.sheet("A").preparations == []
    refused(play, "none in hand", "reveal_plan", by="A", character="A", text="Another")


def test_beginners_luck_unlocks_a_descriptor():
    play = table(person("A", arc="better", care=3, career={"in_hand": 3, "points": 1}))
    cook = {"by": "A", "character": "A", "descriptor": "cook"}
    rest(play)
    refused(play, "first pass", "learn", **cook)
    play.do("try_luck", **cook)
    assert (pool_of(play, "A"), career(play).burnt) == ("◆◆◆□", 0)
    refused(play, "another kind", "adjust", call=call_of(play, "A").id, kind="mettle")
    roll(play, "A", 8, 2, 2, 2)
    assert (career(play).lucky, career(play).burnt) == ([], 1)
    play.do("try_luck", **cook)
    move = call_of(play, "A").id
    roll(play, "A", 8, 8, 2, 6)
    play.do("give_up", by="A", move=move, hits=1)
    assert career(play).lucky == []
    play.do("give_up", by="A", move=move, hits=0)
    refused(play, "already passed", "try_luck", **cook)
    play.do("learn", **cook)
    answer(play)
    assert play.sheet("A").taken("cook")


def test_loot_claimed_before_the_players_phase_has_been_kept_until_it():
    play = table(person("A"))
    play.do("claim", by="A", character="A", feat="loot")
    rest(play)
    play.do("settle_awards", awards=[play.state.awards[0].id])
    assert [(award.xp, award.later) for award in play.state.awards] == [(1, False)]


def test_a_player_cannot_lower_the_bar_for_their_own_luck():
    play = table(person("A", arc="better", career={"in_hand": 1}))
    play.do("try_luck", by="A", character="A", descriptor="cook")
    refused(play, "Only the GM", "adjust", by="A", call=call_of(play, "A").id, need=1)

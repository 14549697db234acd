from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.dice.judging import Mettle, Move
from rules.dice.notation import parse
from rules.dice.odds import MoveOdds, mettle_odds, move_odds
from rules.dice.pool import Pool
from rules.dice.shown import Die
from rules.refusal import Refusal

POOLS = [Pool(*counts) for counts in product((0, 1, 3), (0, 2), (0, 3), (0, 1))]


def oracle(pool, score, zero=0):
    """icepool's distribution of the sum of `score(face, pale)` over the pool."""
    dice = ([score(face, die.pale) for face in range(1, die.sides + 1)] for die in pool.dice)
    return sum(map(icepool.Die, dice), icepool.Die([zero]))


def chance(die, holds):
    return Fraction(sum(n for outcome, n in die.items() if holds(outcome)), die.denominator())


def total(face, pale):
    return 1 - face if pale else face - 1


def hit(face, pale):
    return int(face >= 5 and not pale)


@pytest.mark.parametrize(
    ("text", "odds"),
    [
        ("move ■◆◆", {"success": "5/12"}),
        ("move ■■◆◆□□", {"success": "5/9", "clean": "2003/6912"}),
        ("move ■ need 1 # note", {"success": "1/3", "clean": "1/3"}),
        ("move vs 2d6", {"success": "0", "clean": "0"}),
        ("mettle ■■◆□□□", {"success": "5635/10368"}),
        ("mettle 0d6", {"success": "0"}),
        ("test 5D ob 3", {"success": "1/2"}),
        ("test 6D ob 4", {"success": "11/32"}),
        ("test 5D +2s ob 3", {"success": "1/2"}),
        ("test 6D -1s ob 3", {"success": "11/32"}),
        ("test 2D ob 0", {"success": "1"}),
        ("test 2D ob 1000000", {"success": "0"}),
    ],
)
def test_known_odds(text, odds):
    found = parse(text).odds()
    assert {name: str(found[name]) for name in odds} == odds


@pytest.mark.parametrize("pale_ones", [True, False])
@pytest.mark.parametrize("pool", POOLS, ids=lambda pool: str(pool.counts))
def test_birg_odds_equal_icepool(pool, pale_ones):
    def one(face, pale):
        return int(face == 1 and (pale_ones or not pale))

    def rolls(first):
        def score(*die):
            return icepool.Vector([first(*die), hit(*die), one(*die)])

        return oracle(pool, score, icepool.Vector([0, 0, 0]))

    moves = rolls(lambda face, pale: int(face >= 5 and pale))
    for need in (1, 2, 3):
        assert move_odds(pool, need, pale_ones) == MoveOdds(
            chance(moves, lambda v, need=need: v[1] >= need),
            chance(moves, lambda v, need=need: v[1] - v[0] - v[2] // 2 >= need),
        )
    mettles = rolls(total)
    assert mettle_odds(pool, False, pale_ones) == chance(mettles, lambda v: v[0] > 0)
    assert mettle_odds(pool, True, pale_ones) == chance(
        mettles, lambda v: v[0] > 0 and (v[1] or v[2] < 2)
    )


@pytest.mark.parametrize("pool", [Pool(10, 10, 10, 10), Pool(0, 40), Pool(0, 1, 0, 39)], ids=str)
def test_the_largest_pools_equal_icepool(pool):
    assert mettle_odds(pool) == chance(oracle(pool, total), lambda result: result > 0)
    assert move_odds(pool, 9).success == chance(oracle(pool, hit), lambda hits: hits >= 9)


@pytest.mark.parametrize(("dice", "ob"), [(1, 1), (7, 2), (12, 9), (40, 20)])
def test_test_odds_equal_icepool(dice, ob):
    successes = dice @ icepool.Die([0, 0, 0, 1, 1, 1])
    assert parse(f"test {dice}D ob {ob}").odds() == {"success": successes.probability(">=", ob)}


def test_odds_count_the_very_rolls_that_are_judged_a_success():
    pool = Pool.of("■■◆□")
    faces = ([Die(d.sides, face + 1, d.pale) for face in range(d.sides)] for d in pool.dice)
    rolls = [(Move(dice), Mettle(dice)) for dice in product(*faces)]
    clean = sum(move.hits - move.threats >= 2 for move, _ in rolls)
    safe = sum(save.passed and not (move.snake_eyes and not move.hits) for move, save in rolls)
    assert move_odds(pool).clean == Fraction(clean, len(rolls))
    assert mettle_odds(pool, snake_eyes_fail=True) == Fraction(safe, len(rolls))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("move 40d6 vs □", "40 dice at most"),
        ("mettle 41d8", "40 dice at most"),
        ("test 41D ob 1", "40 dice at most"),
        ("2d6+3", "a move, a mettle or a test"),
    ],
)
def test_odds_that_are_not_offered(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse(text).odds()

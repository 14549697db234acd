from collections import Counter
from random import Random

import pytest

from rules.dice.fairness import Spread, chi_squared_tail


@pytest.mark.parametrize(
    ("statistic", "freedom", "chance"),
    [(3.841, 1, 0.05), (9.21, 2, 0.01), (11.07, 5, 0.05), (24.322, 7, 0.001), (36.191, 19, 0.01)],
)
def test_the_tail_matches_the_printed_tables(statistic, freedom, chance):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(chance, rel=1e-3)


def test_the_extremes():
    assert Spread(range(1, 7), Counter(dict.fromkeys(range(1, 7), 5))).chance == 1
    assert Spread(range(1, 21), Counter({20: 1_000_000})).chance == 0


def test_a_large_die_is_gathered_into_bands_that_are_due_their_share():
    spread = Spread(range(1, 26), Counter(range(1, 26)))
    assert [face for band in spread.bands for face in band.faces] == list(range(1, 26))
    assert [(band.seen, band.due) for band in spread.bands] == [(2, 2), (3, 3)] * 5
    assert (spread.needed, spread.chance, spread.average) == (63, None, 13)


@pytest.mark.parametrize(("sides", "dice"), [(6, 30), (8, 200), (25, 63)])
def test_fair_dice_are_called_uneven_about_1_time_in_20(sides, dice):
    random, faces = Random(1), range(1, sides + 1)
    chances = [Spread(faces, Counter(random.choices(faces, k=dice))).chance for _ in range(2000)]
    assert 0.035 < sum(chance < 0.05 for chance in chances) / 2000 < 0.065

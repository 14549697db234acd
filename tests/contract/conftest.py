import pytest

from rules.games.registry import GAMES
from tests.support.cast import Cast


@pytest.fixture(params=GAMES)
def cast(request, starters):
    """Every test here runs for every game."""
    return Cast.usual(request.param, players=("Ann", "Ben", "Cy"))

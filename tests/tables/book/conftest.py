import pytest

from rules.games.registry import GAMES
from tests.tables.book.writing import Writing


@pytest.fixture(autouse=True)
def _own_storage(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"


@pytest.fixture
def no_rate_limits(settings):
    settings.RATES = dict.fromkeys(settings.RATES, (10**6, 10**6))


@pytest.fixture(params=GAMES)
def table(request, starters):
    return Writing.usual(request.param)


@pytest.fixture
def birg(starters):
    return Writing.usual()

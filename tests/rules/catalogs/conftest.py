import pytest

from rules.catalogs import install_starters
from rules.models import Setting
from tests.rules.catalogs.support import MILL, imported


@pytest.fixture
def starter(db):
    install_starters()
    return Setting.objects.get(slug="starter")


@pytest.fixture
def mill(db):
    """A small setting, with an entry of every kind."""
    setting = Setting.objects.create(slug="mill", name="The mill")
    assert imported(setting, MILL).problems == []
    return setting

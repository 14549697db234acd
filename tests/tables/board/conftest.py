import pytest

from tests.support import maps
from tests.tables.board.support import upload


@pytest.fixture(autouse=True)
def _own_storage(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"


@pytest.fixture
def blank(cast):
    """A shown grid of 20 by 15, with Ann at (1, 1) and Ben at (2, 1)."""
    cast.gm.do("add_scene")
    scene = cast.gm.sync(map={})["board"]["head"]["all"]["id"]
    for person, x in ((cast.ann, 1), (cast.ben, 2)):
        cast.gm.do("place_pieces", scene=scene, pieces=[person.character], at=(x, 1))
    cast.gm.do("show_scene", scene=scene)
    return scene


@pytest.fixture
def rooms(cast):
    """Two rooms, not yet shown, with only the western one revealed."""
    scene = upload(cast.gm, maps.universal())["scene"]
    cast.gm.do("paint_fog", scene=scene, shape="all", reveal=False)
    cast.gm.do("paint_fog", scene=scene, shape="room", reveal=True, points=[(3, 3)])
    return scene

"""Every adventure that ships is whole, starts from the home page, and plays."""

import pytest

from birg_site.accounts.models import User
from rules.catalogs import install_worlds
from rules.games.birg.house_rules import METRIC
from rules.games.forecast import tally
from rules.games.registry import GAMES
from tables.book import store
from tables.book.scenes import current
from tables.campaigns.books import checking
from tables.engine.assets import BOARD
from tables.engine.atlas import atlas_of
from tables.engine.live import load
from tables.forecast.views import _of_scene
from tables.models import Page, Table
from tests.support.cast import Cast, Person

SHIPPED = {
    f"{slug}/{name}": adventure
    for slug, game in GAMES.items()
    for name, adventure in game.adventures().items()
}
TIDE = "birg/the-tide-is-out"


class Started(Cast):
    def __init__(self, choice, players=4):
        if choice == TIDE:
            install_worlds()
        self.gm = Person(User.objects.create(username="gm", is_gm=True))
        assert self.gm.client.post("/", {"adventure": choice}).status_code == 302
        self.table = self.gm.table = Table.objects.get()
        self.scenes = {
            one.title: one.key for one in current.scenes_of(self.table, SHIPPED[choice].key)
        }
        self.offered = list(current.cast(self.table, self.now.scene).value)
        self.players = []
        self.add(players)

    def add(self, players):
        for key in self.offered[len(self.players) :][:players]:
            self.players.append(self.seat(f"Player {len(self.players)}"))
            self.players[-1].do("pick_ready_made", key=key)

    @property
    def now(self):
        return load(self.table.pk)

    def play(self, title):
        self.gm.do("play_part", part=self.scenes[title])
        return self.now.scene

    def stage(self):
        """All that Undo takes back. Ground stays explored."""
        now = self.now
        board = now.scene.board and BOARD.dump_python(now.scene.board)["tokens"]
        media = [one.id for one in now.assets.media if one.since]
        shown = {page.key: page.audience for page in Page.objects.filter(table=self.table)}
        return now.scene.state, now.table.shown, board, media, shown


@pytest.fixture(autouse=True)
def _uploads_of_its_own(settings, tmp_path):
    settings.RATES = dict.fromkeys(settings.RATES, (10**6, 10**6))
    settings.MEDIA_ROOT = tmp_path


def test_each_game_has_one_and_the_first_evening_is_listed_first():
    assert {choice.partition("/")[0] for choice in SHIPPED} == set(GAMES)
    assert next(iter(SHIPPED)) == "birg/lost-property"


@pytest.mark.parametrize("choice", SHIPPED)
def test_its_folder_is_clean(choice):
    checked = checking.check(SHIPPED[choice].folder)
    assert (checked.problems, checked.notes) == ([], [])
    assert checked.pages
    assert [page.missing for page in checked.pages if page.missing] == []


@pytest.mark.parametrize("choice", [one for one in SHIPPED if one != "birg/lost-property"])
def test_its_links_lead_somewhere_and_every_scene_plays_and_undoes(starters, choice):
    table = Started(choice, players=2)
    for page in store.rows(table.now.table):
        drawn = table.gm.client.get(f"/t/{table.table.pk}/book/page/{page.key}").text
        assert f'data-key="{page.key}"' in drawn
        assert "book-chip missing" not in drawn, page.title
        assert "no longer in the catalog" not in drawn, page.title
    assert len(table.scenes) >= 4
    for title, key in table.scenes.items():
        before = table.stage()
        table.play(title)
        table.undo()
        assert table.stage() == before, title
        assert table.play(title).state.adventure.title == title
        fields = store.fields_of(table.table, store.find(table.table, key))
        assert table.now.table.shown == fields.map or not fields.map
        if table.state.adventure.foes_wait:
            table.gm.do("bring_on_foes", part=key)
        assert bool(table.state.adventure.foes) == bool(fields.foes), title
        if fields.finds:
            table.gm.do("leave_finds", page=key)
            assert table.state.loot


def test_the_tide_crosses_two_worlds_by_a_journey_and_a_dark_palace(starters):
    table = Started(TIDE, players=2)
    assert [place.name for place in atlas_of(table.now.table).places.values()][1:] == [
        "The Brine",
        "Vigil",
    ]
    assert table.play("Low Water").catalog.visit.name == "The Brine"
    assert "Vigil" not in table.players[0].page()

    table.gm.do("set_switch", switch=METRIC.key, on=True)
    journey = table.play("The Long Mud").state.journey
    assert (journey.miles, journey.days_left) == (pytest.approx(40), 2)

    scene = table.play("The Drowned Palace")
    board = scene.board
    assert (board.vision.on, board.vision.light, board.vision.solid) == (True, "dark", True)
    assert [board.tokens[id].light for id in scene.party] == [5, 5]
    assert [wall.kind for wall in board.walls.values() if wall.hidden] == ["door"]
    assert len(board.lights) == 2
    assert [foe.hidden for foe in scene.state.foes] == [True, True]

    scene = table.play("The Dreaming Room")
    assert scene.catalog.visit.name == "Vigil"
    assert all(foe.entry.attacks for foe in scene.state.foes)
    assert table.play("High Water").catalog.visit.name == "The Brine"


def test_a_skirmish_asks_for_no_map_while_its_adventure_leads(starters):
    table = Started("skirmish/both-ends-of-the-bridge", players=1)
    table.play("The Reeds")
    assert "No fight" not in table.gm.page()
    assert "Roll a skill or save" in table.players[0].page()
    table.gm.do("put_adventure_away")
    assert "Choose a map" in table.gm.page()


def test_the_fight_in_the_dreaming_room_is_hard_for_the_ready_made_party(starters):
    table, verdicts = Started(TIDE, players=2), {}
    for players in (3, 4, 5, 6):
        table.add(1)
        result = tally(_of_scene(table.now, table.scenes["The Dreaming Room"]), fights=400)
        verdicts[players] = result.verdict
        print(players, result)
    assert verdicts == dict.fromkeys((3, 4, 5, 6), "Hard")


def test_the_gm_alone_is_told_of_a_world_that_this_server_lacks(starters, monkeypatch):
    monkeypatch.setattr(f"{__name__}.install_worlds", lambda: None)
    table = Started(TIDE, players=1)
    assert "is left out, as this server has no setting" in table.gm.page()
    assert "is left out" not in table.players[0].page()

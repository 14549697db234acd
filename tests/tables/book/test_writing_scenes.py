"""Writing scenes and people in the Book, beforehand or from play, in every game."""

from fractions import Fraction

import pytest

from rules.games import staging
from tables.book import store
from tables.book.scenes import current
from tests.tables.book.writing import Writing

pytestmark = pytest.mark.usefixtures("no_rate_limits")


@pytest.mark.parametrize(
    ("game", "terms", "chance"),
    [
        ("birg", {"ability": "force", "measure": "frame"}, Fraction(5, 12)),
        ("torchbearer", {"rating": "health", "ob": 3}, Fraction(1, 2)),
        ("skirmish", {"what": "BD", "level": 10}, Fraction(3, 5)),
    ],
)
def test_a_ways_odds_are_the_known_answers(starters, monkeypatch, game, terms, chance):
    table = Writing(game)
    scene, director = table.now.scene, table.table.game.director
    sheet = table.sheet(table.ann).model_copy(deep=True)
    if game == "birg":  # ■◆◆
        monkeypatch.setattr("rules.games.birg.pools.measure_rating", lambda *_: 3)
        monkeypatch.setattr("rules.games.birg.pools.ability_rating", lambda *_: 2)
    elif game == "torchbearer":  # 5D
        sheet.health.rating, sheet.conditions = 5, []
    else:
        sheet.stats["BD"] = 5
    member = scene.party[table.ann.character]
    party = {"x": type(member)("x", 1, sheet)}
    alone = type(scene)(scene.state, party, scene.catalog)
    assert director.chance(alone, director.way_type(**terms), "x") == chance


def test_with_nobody_seated_the_odds_are_the_ready_mades(starters):
    table = Writing(players=())
    scene = table.add("scene", "The Wall")
    table.add_row(scene, "ways", reason="Climb it")
    page = table.open(scene)
    assert "Best of the ready-made characters" in page
    assert "%</b>" in page


def test_a_person_starts_from_the_catalog_and_fights_with_its_numbers(table):
    director, catalog = table.table.game.director, table.now.scene.catalog
    entry = director.bestiary(catalog)[0]
    scene = table.add("scene", "Ambush", map=table.add_map())
    row = table.add_foes(scene, entry.name.upper())
    table.set(scene, **{f"foes__{row}__each_player": True})
    fields = store.fields_of(table.table, table.row(scene))
    people = current.people_in(table.table, fields)
    assert len(staging.expected(table.table.game.director, table.now.scene, fields, people)) == 2
    table.play(scene)
    on_stage = director.improvised(table.now.scene).foes.values()
    assert [foe.numbers for foe in on_stage] == [director.numbers_of(entry, catalog)] * 2


def test_a_name_is_enough_in_mid_scene_and_numbers_can_follow(table):
    table.gm.do("show_scene", scene=table.add_map())
    table.gm.do("add_person", name="Old Marrow", fights=True)
    [foe], key = table.foes, table.key_of("Old Marrow")
    assert foe.id in table.now.scene.board.tokens
    number = {"birg": "might", "torchbearer": "nature", "skirmish": "body"}[table.table.game.slug]
    table.set(key, **{f"numbers__{number}": "9"})
    table.gm.do("set_person_face", page=key, face="ghost")
    table.gm.do("refit_person", page=key)
    now = table.table.game.director.improvised(table.now.scene).foes[foe.id]
    assert (getattr(now.numbers, number), now.face) == (9, "ghost")
    table.gm.do("add_person", name="old marrow")
    table.gm.do("keep_foe", piece=foe.id)
    assert store.rows(table.table).filter(kind="person").count() == 1


def test_what_was_improvised_is_saved_and_playing_it_does_not_double_it(table):
    table.gm.do("show_scene", scene=(map := table.add_map()))
    table.gm.do("add_person", name="Rat", fights=True)
    table.gm.do("bring_person", page=table.key_of("Rat"))
    table.gm.do("add_clock", name="Dawn", size=3)
    places = sorted(table.now.scene.board.tokens[foe.id].at for foe in table.foes)
    table.gm.do("save_scene", title="The Cellar")
    scene = table.key_of("The Cellar")
    fields = table.row(scene).fields
    assert (fields["map"], [row["number"] for row in fields["foes"]]) == (map, [2])
    table.play(scene)
    assert sorted(table.now.scene.board.tokens[foe.id].at for foe in table.foes) == places
    assert [clock.name for clock in table.state.clocks.values()] == ["Dawn"]


def test_a_challenge_is_saved_with_the_moves_called_for_and_foes_become_people(birg):
    birg.gm.do("pose", text="Cross the ford", who=[birg.ann.character])
    birg.gm.do(
        "call", kind="move", ability="water", who=[birg.ann.character], reason="Swim", pale6=2
    )
    birg.gm.do("add_foe", like="Toll bandit", number=2, hits=3)
    birg.gm.do("save_scene")
    fields = store.fields_of(birg.table, birg.row(scene := birg.key_of("Cross the ford")))
    assert [(way.reason, way.ability, way.pale) for way in fields.ways] == [("Swim", "water", 2)]
    assert birg.row(birg.key_of("Toll bandit")).fields["numbers"]["hits"] == 3
    birg.play(scene)
    assert [challenge.text for challenge in birg.state.challenges] == ["Cross the ford"]
    assert [foe.avatar.name for foe in birg.foes] == ["Toll bandit", "Toll bandit 2"]


def test_another_map_forgets_the_places(birg):
    scene = birg.add("scene", "Ford", map=birg.add_map())
    birg.gm.do("place_in_scene", page=scene, what=birg.add_foes(scene, "Eel"), x=99, y=99)
    birg.set(scene, minutes="5")
    assert birg.row(scene).fields["foes"][0]["places"] == [[1, 1]]
    birg.set(scene, map=birg.add_map())
    assert birg.row(scene).fields["foes"][0]["places"] == []

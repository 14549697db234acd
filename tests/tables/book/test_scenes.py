"""Playing the Book's scenes, in every game."""

import json

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from rules.refusal import Refusal
from tables.book import store
from tests.support import sounds
from tests.support.campaign import picture
from tests.tables.board.support import upload
from tests.tables.book.writing import Writing

CUES = {"birg": "N/motion", "torchbearer": "Scout Ob 3", "skirmish": "Climb 12"}

pytestmark = pytest.mark.usefixtures("no_rate_limits")


def test_a_scene_is_one_step_with_its_map_foes_clock_and_handout(table):
    note, map = table.add("note", "A warning"), table.add_map()
    scene = table.add("scene", "The Ford", map=map, foes_wait=False, aloud="Cold water.")
    wolves = table.add_foes(scene, "Marsh wolf", "marsh wolf")
    table.add_row(scene, "clocks", name="The flood", size=0)
    table.gm.do("show_in_scene", page=scene, title="a warning")
    table.gm.do("place_in_scene", page=scene, what=wolves, nth=1, x=64 * 9.5, y=64 * 3.5)
    table.gm.do("place_in_scene", page=scene, what="party", x=64 * 2.5, y=64 * 2.5)
    before = table.stored()
    table.gm.do("play_part", part=scene)

    tokens = table.now.scene.board.tokens
    assert all(foe.avatar.name.startswith("Marsh wolf") for foe in table.foes)
    places = sorted(tokens[foe.id].at for foe in table.foes)
    assert len(places) == len(set(places)) == 2
    assert (9, 3) in places
    assert tokens[table.ann.character].at == (2, 2)
    assert [(c.name, c.size) for c in table.state.clocks.values()] == [("The flood", 2)]
    assert table.row(note).audience == ["all"]
    assert "Cold water." in table.panel("story")
    table.undo()
    assert table.stored() == before


def test_the_next_scene_takes_the_lasts_foes_and_undo_brings_them_back(table):
    first = table.add("scene", "One", map=table.add_map())
    second = table.add("scene", "Two", map=table.add_map())
    table.add_foes(first, "Ogre")
    table.add_foes(second, "Imp", "Imp")
    table.play(first)
    if table.table.game.slug == "skirmish":
        table.gm.do("start_fight")
    before = table.stored()
    table.gm.do("play_part", part=second)
    assert "Ogre" not in [foe.avatar.name for foe in table.foes]
    table.undo()
    assert table.stored() == before


def test_a_scenes_backdrop_and_sound_go_with_it_and_the_gms_own_sound_stays(birg):
    backdrop = upload(birg.gm, picture(), "as=backdrop")["backdrop"]
    rain = upload(birg.gm, sounds.mp3(), "as=sound")["sound"]
    storm, calm = (
        birg.add("scene", "Storm", backdrop=backdrop, sound=rain),
        birg.add("scene", "Calm"),
    )
    birg.play(storm)
    assert birg.stored()[-1] == [backdrop, rain]
    birg.play(calm)
    assert birg.stored()[-1] == []
    assert "Calm" in birg.panel("backdrop", birg.ann)
    birg.undo()
    assert birg.stored()[-1] == [backdrop, rain]
    birg.undo()
    assert birg.stored()[-1] == []
    birg.gm.do("play_sound", sound=rain)
    birg.play(calm)
    assert birg.stored()[-1] == [rain]


def test_a_way_is_asked_for_or_offered_and_an_edit_reaches_the_scene_in_play(table):
    scene, ann = table.add("scene", "The Wall"), table.ann
    climb = table.add_row(scene, "ways", reason="Climb it")
    table.play(scene)
    assert "Climb it" not in ann.page()
    with pytest.raises(Refusal, match="has ended"):
        ann.do("try_way", character=ann.character, reason="Climb it")
    table.gm.do("offer_way", part=scene, way=climb, offered=True)
    assert "Climb it" in table.panel("ideas", ann)
    with pytest.raises(Refusal, match="player or the GM"):
        ann.do("try_way", character=table.ben.character, reason="Climb it")
    ann.do("try_way", character=ann.character, reason="Climb it")
    dig = table.add_row(scene, "ways", reason="Dig under it")
    assert "Dig under it" in table.panel("ways")
    table.gm.do("ask_way", part=scene, way=dig, who=table.ben.character)
    assert sorted(table.waiting) == ["Climb it", "Dig under it"]
    table.undo()
    table.gm.do("ask_way", part=scene, way=dig, who="all")
    assert table.waiting.count("Dig under it") == 2


def test_an_outcome_says_where_the_story_goes(table):
    adventure = table.add("adventure", "The Flood")
    one, two, three = (table.add("scene", title, adventure) for title in ("One", "Two", "Three"))
    table.set(one, outcomes__failure__leads_to=three, outcomes__failure__aloud="Swept away.")
    table.add_foes(two, "Eel")
    table.set(two, **{f"foes__{table.row(two).fields['foes'][0]['id']}__unless": one})
    table.gm.do("begin_adventure", page=adventure)
    assert "Begin: One" in table.panel("step")
    table.play(one)
    assert "Next: Two" in table.panel("step")
    table.gm.do("end_scene", part=one, outcome="failure")
    assert "Next: Three" in table.panel("step")
    assert "Swept away." in table.panel("step")
    with pytest.raises(Refusal, match="outcome already"):
        table.gm.do("end_scene", part=one, outcome="success")
    table.undo()
    table.gm.do("end_scene", part=one, outcome="success")
    table.play(two)
    assert table.foes == []
    with pytest.raises(Refusal, match="no longer being played"):
        table.gm.do("end_scene", part=one, outcome="success")


def test_rolls_in_the_notes_are_buttons_for_the_gm_and_in_a_handout_for_a_player(table):
    words = CUES[table.table.game.slug]
    text = f"[{words}]" if "/" in words else f"[[{words}]]"
    scene, note = table.add("scene", "Cliff", text=text), table.add("note", "Sign", text=text)
    table.play(scene)
    assert f'data-cue="{words}"' in table.panel("story")
    who = table.gm.client.get(f"/t/{table.table.pk}/book/rollers", {"words": words}).text
    assert who.count("roll_cue") == 3
    table.gm.do("roll_cue", words=words, who=table.ben.character)
    table.gm.do("show_handout", handout=note, everyone=True)
    assert "roll_cue" in table.open(note, table.ann)
    table.ann.do("roll_cue", words=words)
    assert len(table.waiting) == 2
    for path in ("rollers", "names"):
        assert table.ann.client.get(f"/t/{table.table.pk}/book/{path}").status_code == 403


def test_a_danger_in_the_notes_calls_for_a_saving_throw_and_only_the_gm_may(birg):
    birg.play(birg.add("scene", "Forge", text="Mind the [[Hot poker]]."))
    assert 'data-cue="Hot poker"' in birg.panel("story")
    with pytest.raises(Refusal, match="no such roll"):
        birg.ann.do("roll_cue", words="Hot poker")
    birg.gm.do("roll_cue", words="Hot poker", who=birg.ann.character)
    [save] = birg.state.calls.values()
    assert (save.kind, save.blow.danger.key) == ("save", "hot-poker")


def test_torchbearers_twists_wait_for_a_failure_and_its_conflict_for_the_gm(starters):
    table = Writing("torchbearer")
    scene = table.add("scene", "The Sump", conflict="flee", stakes="Their skins")
    way = table.add_row(scene, "ways", reason="Wade", ob=20)
    table.add_row(scene, "twists", text="The torch goes out")
    table.add_foes(scene, "Leech")
    table.set(table.key_of("Leech"), numbers__conflicts="Flee 6\nKill 4: +1")
    assert "A line is left out" in table.open(table.key_of("Leech"))
    table.gm.do("play_part", part=scene)
    assert table.state.conflict is None
    assert "torch goes out" not in table.panel("twists")
    table.gm.do("ask_way", part=scene, way=way, who=table.ann.character)
    table.ann.do("roll_test", test=(test := next(iter(table.state.tests))))
    if test in table.state.tests:
        table.ann.do("let_stand", test=test)
    assert "torch goes out" in table.panel("twists")
    table.gm.do("bring_on_foes", part=scene)
    conflict = table.state.conflict
    assert (conflict.kind.key, conflict.stakes, conflict.foes.start) == ("flee", "Their skins", 6)
    with pytest.raises(Refusal, match="already"):
        table.gm.do("bring_on_foes", part=scene)


def test_players_get_only_what_they_know_of_a_person(table):
    key = table.add("person", "Mr Grey %%the killer%%", text="He did it.", known="A clerk.")
    table.set(key, fights=True)
    table.gm.do("speak_as", page=key, text="Good evening.")
    assert "avatar foe" not in table.ann.page()
    assert "Mr Grey" not in table.open(key, table.ann)
    table.gm.do("show_handout", handout=key, everyone=True)
    seen = table.open(key, table.ann) + table.ann.page()
    assert "A clerk." in seen
    assert "Good evening." in seen
    assert not [secret for secret in ("killer", "He did it", "numbers/") if secret in seen]


@pytest.mark.parametrize("game", ["birg", "skirmish"])
def test_hidden_foes_secret_clocks_and_notes_change_nothing_for_a_player(starters, game):
    table = Writing(game)
    scene = table.add("scene", "The Hall", map=table.add_map())
    table.set(scene, **({"sequence": "fray"} if game == "birg" else {"fight": True}))
    table.add_foes(scene, "Guard")
    table.add_row(scene, "clocks", name="Dawn")
    table.ann.sync()

    def seen(secrets):
        with transaction.atomic():
            if secrets:
                table.set(scene, text="The guard is a ghost.")
                lurker = table.add_row(scene, "foes", person=table.key_of("Guard"), hidden=True)
                clock = table.add_row(scene, "clocks", name="Doom", secret=True)
                for path in (f"foes/{lurker}", f"clocks/{clock}"):
                    first = table.row(scene).fields[path.partition("/")[0]][0]["id"]
                    table.gm.do("move_page_row", page=scene, path=path, before=first)
                table.add_row(scene, "ways", reason="Say the password")
            table.play(scene, id="play")
            frame = table.ann.sync(map={})
            assert len(table.foes) == 1 + secrets
            transaction.set_rollback(True)
        return json.dumps([frame["panels"], frame["board"]])

    assert seen(secrets=True) == seen(secrets=False)


def test_a_foe_placed_out_of_sight_comes_unseen(birg):
    map = birg.add_map()
    birg.gm.do("paint_fog", scene=map, shape="rectangle", reveal=False, points=[[10, 0], [20, 15]])
    scene = birg.add("scene", "Two rooms", map=map, sequence="fray")
    for name, x in (("Guard", 5), ("Lurker", 15)):
        birg.gm.do("place_in_scene", page=scene, what=birg.add_foes(scene, name), x=64 * x, y=99)
    birg.gm.do("place_in_scene", page=scene, what="party", x=99, y=99)
    birg.play(scene)
    assert [(foe.avatar.name, foe.hidden) for foe in birg.foes] == [
        ("Guard", False),
        ("Lurker", True),
    ]
    assert "Lurker" not in birg.ann.page()


def test_a_scene_plays_without_what_has_been_deleted(table):
    scene = table.add("scene", "Ruin", map=(map := table.add_map()))
    table.add_foes(scene, "Ghoul")
    table.gm.do("show_in_scene", page=scene, title=table.row(note := table.add("note", "N")).title)
    table.gm.do("delete_scene", scene=map)
    for page in (note, table.key_of("Ghoul")):
        table.gm.do("delete_page", page=page)
    assert "until their page is back" in table.open(scene)
    table.play(scene)
    assert table.foes == []
    table.gm.do("delete_page", page=scene)
    assert "Put the scene away" in table.panel("step")
    with pytest.raises(Refusal, match="no such scene"):
        table.play(scene)


def test_an_adventure_offers_its_own_cast(table):
    adventure = table.add("adventure", "The Flood")
    table.add("scene", "One", adventure)
    table.gm.do("add_role", page=adventure, character=table.ready_mades[2])
    [role] = table.row(adventure).fields["cast"]
    table.gm.do("begin_adventure", page=adventure)
    cy = table.seat("Cy")
    assert cy.page().count("pick_ready_made") == 1
    cy.do("pick_ready_made", key=role["name"])
    assert table.sheet(cy).name == role["name"]


def test_foes_who_wait_can_be_brought_on_during_a_challenge_and_leave_with_the_scene(birg):
    scene = birg.add("scene", "Parley", challenge="Keep the peace", foes_wait=True, sequence="fray")
    birg.add_foes(scene, "Guard")
    birg.gm.do("play_part", part=scene)
    birg.gm.do("add_person", name="Dog", fights=True)
    assert "Bring on the foes" in birg.panel("story")
    birg.gm.do("bring_on_foes", part=scene)
    assert len(birg.state.sequence.fighters) == 3
    birg.play(birg.add("scene", "After"))
    assert birg.foes == []


def test_the_sessions_page_has_its_scenes_and_the_people_shown(birg):
    scene = birg.add("scene", "The Ford %%a trap%%")
    birg.add("person", "The ferryman")
    birg.gm.do("show_in_scene", page=scene, title="The ferryman")
    birg.play(scene)
    birg.gm.do("end_session")
    page = birg.open(store.rows(birg.table).get(kind="session").key, birg.ann)
    assert ("The Ford" in page, "The ferryman" in page, "trap" in page) == (True, True, False)


def test_a_scene_in_play_costs_a_warm_command_no_more_queries(table):
    def queries():
        with CaptureQueriesContext(connection) as made:
            table.gm.do("say", text="/roll d6")
            table.gm.sync()
        return len(made)

    without = min(queries(), queries())
    scene = table.add("scene", "The Wall", text="See [[Nowhere]].")
    table.add_row(scene, "ways", reason="Climb it", offered=True)
    table.gm.do("play_part", part=scene)
    assert min(queries(), queries()) == without

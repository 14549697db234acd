"""Exploring the small dungeon: what is uncovered, remembered, walked round and forgotten."""

from io import BytesIO
from unittest.mock import Mock

import pytest
from PIL import Image

from rules.board import paths
from rules.board.board import Seen
from rules.board.sight import Sight
from rules.games.skirmish.fighters import Fighter
from rules.games.skirmish.targets import reaches
from rules.refusal import Refusal
from tables.campaigns.books.staging import bare
from tables.engine.live import load
from tests.support import dungeon
from tests.support.cast import Cast
from tests.tables.board.support import sections, stored, tile, upload
from tests.tables.board.test_features import made
from tests.tables.test_campaigns import exported, imported

DOOR = (6, 3.5)


class Delve:
    """A table in the dungeon's hall, with Ann at (3, 3) and Ben at (2, 2)."""

    def __init__(self, cast, file=None):
        self.cast, self.ann, self.ben = cast, cast.ann, cast.ben
        small = dungeon.picture().reduce(2)
        self.scene = upload(cast.gm, file or dungeon.file(small))["scene"]
        self.gm("start_exploring", at=(3, 3))
        self.gm("move_token", token=self.ben.character, to=(2, 2))
        self.gm("move_token", token=self.ann.character, to=(3, 3))

    def gm(self, command, **fields):
        return self.cast.gm.do(command, scene=self.scene, **fields)

    def walk(self, to, who=None):
        who = who or self.ann
        who.do("move_token", scene=self.scene, token=who.character, to=to)
        return self.board.tokens[who.character].at

    def enter_the_crypt(self):
        self.walk((5, 3))
        self.ann.do("open_door", scene=self.scene, at=DOOR, open=True)
        self.walk((7, 3))

    def foe_at(self, at, name="Ghoul", **fields):
        self.cast.gm.do("add_foe", name=name, **fields)
        foe = self.cast.state.foes[-1].id
        self.gm("place_pieces", pieces=[foe], at=at)
        return foe

    @property
    def board(self):
        return stored(self.cast, self.scene)

    def explored(self, point):
        return Sight(self.board).shows(point)

    def doors(self):
        return [w["open"] for w in sections(self.ann)["walls"].values() if w["kind"] == "door"]


@pytest.fixture
def delve(cast):
    return Delve(cast)


def log_of(person):
    return person.sync(after="gone")["log"]


def test_opening_a_door_uncovers_as_far_as_the_torch_reaches(delve):
    assert delve.explored((5.5, 3.5))
    assert not delve.explored((3.5, 8))
    delve.walk((5, 3))
    assert not delve.explored((6.5, 3.5))
    delve.ann.do("open_door", scene=delve.scene, at=DOOR, open=True)
    assert delve.explored((10, 3.5))
    assert not delve.explored((11, 3.5))


def test_a_latecomer_is_given_a_torch_like_the_others(delve):
    cy = delve.cast.seat("Cy")
    cy.do("pick_ready_made", key=delve.cast.ready_mades[2])
    assert delve.board.tokens[cy.character].light == 5


def test_a_walk_uncovers_its_whole_way_and_undo_leaves_that_explored(delve):
    delve.gm("set_token_sight", token=delve.ann.character, light=2)
    delve.enter_the_crypt()
    assert delve.walk((14, 3)) == (14, 3)
    assert delve.explored((11, 2.5))
    assert not Sight(delve.board).sees((11, 2.5))
    delve.ann.do("undo_on_map", scene=delve.scene)
    assert delve.board.tokens[delve.ann.character].at == (7, 3)
    assert delve.explored((14.5, 3.5))


def test_a_way_goes_round_known_walls_and_stops_at_the_first_unknown_one(delve):
    assert delve.walk((8, 3)) == (5, 3)
    with pytest.raises(Refusal, match="in the way"):
        delve.walk((8, 3))
    delve.gm("open_door", at=DOOR, open=True)
    assert delve.walk((7, 1), delve.ben) == (7, 1)
    delve.gm("draw_wall", ends=[(13, 1), (13, 7)])
    board = delve.board
    way = paths.plan(Sight(board), board.tokens[delve.ben.character], (14, 1))
    assert way == [(x, 1) for x in range(7, 15)]
    assert delve.walk((14, 1), delve.ben) == (12, 1)
    assert any(w["ends"][0][0] == 13 for w in sections(delve.ben)["walls"].values())


def test_a_hidden_wall_becomes_known_to_whoever_walks_into_it(delve):
    delve.gm("draw_wall", ends=[(5, 2), (5, 5)], hidden=True)
    before = sections(delve.ann)["walls"]
    assert delve.walk((5, 3)) == (4, 3)
    assert len(sections(delve.ann)["walls"]) > len(before)
    assert delve.walk((5, 3)) == (5, 3)


def test_walls_stop_tokens_without_sight_and_only_while_the_switch_is_on(delve):
    delve.gm("set_sight", on=False)
    delve.gm("paint_fog", shape="all", reveal=True)
    assert delve.walk((8, 3)) == (5, 3)
    delve.gm("set_sight", solid=False)
    assert delve.walk((8, 3)) == (8, 3)


def test_a_foe_is_hidden_until_seen_and_then_known_without_a_place(delve):
    cast = delve.cast
    ghoul = delve.foe_at((14, 3), hidden=True)
    cast.gm.do("hide_foe", foe=ghoul, hidden=False)
    assert "Ghoul" not in cast.ann.page()
    delve.enter_the_crypt()
    assert ghoul not in sections(cast.ann)["tokens"]
    delve.walk((10, 3))
    assert ghoul in sections(cast.ann)["tokens"]
    assert "Ghoul appears" in log_of(cast.ben)
    delve.walk((7, 3))
    assert delve.explored((14.5, 3.5))
    assert ghoul not in sections(cast.ann)["tokens"]
    assert not cast.state.foes[0].hidden


def test_a_foe_that_the_gm_hides_stays_hidden_in_full_view_and_sheds_no_light(delve):
    delve.enter_the_crypt()
    ghoul = delve.foe_at((11, 3), hidden=True)
    delve.gm("set_token_sight", token=ghoul, light=4)
    assert ghoul not in sections(delve.ann)["tokens"]
    assert not delve.explored((14, 3.5))
    delve.gm("set_token_sight", token=ghoul, awaited=True)
    assert sections(delve.ann)["tokens"][ghoul]["light"] == 0
    assert delve.explored((14, 3.5))


def test_copies_that_arrive_unseen_take_no_number(delve):
    cast = delve.cast
    first = delve.foe_at((14, 3), hidden=True)
    delve.gm("set_token_sight", token=first, awaited=True)
    cast.gm.do("copy_foe", foe=first)
    delve.enter_the_crypt()
    delve.gm("move_token", token=cast.state.foes[1].id, to=(8, 3))
    assert [(f.entry.name, f.hidden) for f in cast.state.foes] == [
        ("Ghoul", True),
        ("Ghoul", False),
    ]


def test_unshared_each_sees_foes_by_their_own_eyes_and_the_gm_by_anyones(delve):
    cast = delve.cast
    delve.enter_the_crypt()
    ghoul = delve.foe_at((8, 1))
    assert ghoul in sections(cast.ben)["tokens"]
    assert ghoul not in sections(cast.gm, asPlayer=True, eyes=cast.ben.character)["tokens"]
    delve.gm("set_sight", shared=False)
    anns, bens = sections(cast.ann), sections(cast.ben)
    assert ghoul in anns["tokens"]
    assert set(bens["tokens"]) == {cast.ann.character, cast.ben.character}
    assert anns["fog"] == bens["fog"]
    assert ghoul in sections(cast.gm, asPlayer=True)["tokens"]
    assert set(sections(cast.gm, asPlayer=True, eyes=ghoul)["tokens"]) == {
        ghoul,
        cast.ann.character,
    }


def test_the_gms_ruler_reaches_only_those_who_see_both_of_its_ends(delve):
    cast = delve.cast
    delve.enter_the_crypt()
    delve.gm("paint_fog", shape="all", reveal=True)

    def told(person, *points):
        person.do("point_out", scene=delve.scene, points=points)
        lists = [sections(one)["signals"].values() for one in (cast.ann, cast.ben)]
        return [any(tuple(one["points"][0]) == points[0] for one in got) for got in lists]

    assert told(cast.gm, (14.5, 3.5), (7.5, 3.5)) == [False, False]
    assert told(cast.ann, (14.5, 4.5)) == [True, True]
    assert told(cast.gm, (8.5, 1.5), (7.5, 3.5)) == [True, True]
    delve.gm("set_sight", shared=False)
    assert told(cast.gm, (9.5, 1.5), (7.5, 3.5)) == [True, False]
    delve.walk((8, 2), cast.ben)
    assert len(sections(cast.ben)["signals"]) == 1


def test_a_token_may_see_in_the_dark(delve):
    delve.enter_the_crypt()
    delve.gm("set_token_sight", token=delve.ann.character, light=0, darksight=7)
    assert delve.explored((14, 3.5))


def test_a_door_out_of_view_stays_as_it_was_last_seen(delve):
    delve.enter_the_crypt()
    delve.gm("remove_token", token=delve.ben.character)
    delve.walk((14, 3))
    before = sections(delve.ann)["walls"]
    delve.gm("open_door", at=DOOR, open=False)
    delve.gm("draw_wall", ends=[(2, 1), (3, 1)], kind="door")
    assert sections(delve.ann)["walls"] == before
    assert delve.walk((4, 3)) == (6, 3)
    assert delve.doors() == [False]


def test_the_gm_has_a_slip_forgotten_until_another_move_uncovers_more(delve):
    cast = delve.cast
    ghoul = delve.foe_at((14, 3), hidden=True)
    delve.gm("set_token_sight", token=ghoul, awaited=True)
    before = sections(cast.ann)
    delve.gm("move_token", token=cast.ann.character, to=(12, 3))
    delve.walk((2, 3), cast.ben)
    delve.walk((2, 2), cast.ben)
    assert sections(cast.gm)["vision"]["slip"]
    delve.gm("forget_move")
    assert sections(cast.ann) == before
    assert cast.state.foes[0].hidden
    with pytest.raises(Refusal, match="No move"):
        delve.gm("forget_move")


def test_the_gm_reveals_by_hand_and_resets(delve):
    delve.gm("add_marker", name="Hoard", at=(3, 8))
    delve.gm("paint_fog", shape="room", reveal=True, points=[(3, 8)])
    assert delve.explored((3.5, 8))
    assert len(sections(delve.ann)["tokens"]) == 2
    delve.gm("reset_sight")
    assert not delve.explored((3.5, 8))
    assert delve.explored((3.5, 3.5))
    delve.gm("undo_on_map")
    assert delve.explored((3.5, 8))


def test_blocks_of_a_tile_have_the_fog_painted_in(delve):
    hall, crypt = 5 * 16 + 5, 5 * 16 + 12
    wanted = 1 << hall | 1 << crypt
    blocks = "".join(f"{wanted >> 4 * n & 15:x}" for n in range(64))
    strip = Image.open(BytesIO(tile(delve.ann, delve.scene, "0/0/0", f"1&blocks={blocks}").content))
    assert strip.size == (64, 32)
    assert strip.getpixel((16, 16)) == pytest.approx(dungeon.HALL, abs=4)
    assert max(strip.getpixel((48, 16))) < 25
    assert tile(delve.ann, delve.scene, "0/0/0", "1&blocks=zz").status_code == 200
    assert tile(delve.ann, delve.scene, "9/0/0").status_code == 404


def test_torchbearers_torches_light_the_map_until_the_clock_puts_them_out(starters):
    delve = Delve(cast := Cast.usual("torchbearer"))
    assert not delve.explored((5.5, 5.5))
    torch = next(k for k in catalog(cast).lights if k.name == "Torch")
    cast.gm.do("give_light", character=cast.ann.character, kind=torch.key)
    assert Sight(delve.board).sees((5.5, 5.5))
    cast.gm.do("start_session")
    cast.gm.do("end_prologue")
    for after in range(2):
        cast.gm.do("pass_turn", after=after)
    assert not Sight(delve.board).sees((5.5, 5.5))
    assert delve.explored((5.5, 5.5))


def test_hexes_are_explored_and_walked_as_squares_are(delve):
    delve.gm("align_grid", square=50, grid=True, shape="pointed")
    assert delve.board.layout.shape == "pointed"
    x, _ = delve.walk((9, 3))
    assert 4 < x < 5.6
    assert not delve.explored((7, 3.5))
    delve.gm("open_door", at=delve.board.walls["w12"].ends[0], open=True)
    assert delve.explored((7, 3.5))


def test_a_token_left_on_a_map_sees_nothing_for_whoever_goes_back(delve):
    cast = delve.cast
    cast.gm.do("show_scene", scene=cast.gm.do("add_scene").key[:10] + "1")
    delve.gm("move_token", token=cast.ben.character, to=(3, 8))
    cast.gm.do("send_to_map", character=cast.ann.character, scene=delve.scene)
    assert set(sections(cast.ann)["tokens"]) == {cast.ann.character}
    assert not delve.explored((3.5, 8))
    delve.enter_the_crypt()
    assert delve.explored((11, 3.5))


def test_whoever_is_back_up_the_stairs_by_undo_sees_again(delve):
    cast = delve.cast
    below = made(cast.gm.do("add_scene"))
    stairs = made(delve.gm("add_stairs", to=below, at=(3.5, 2.5)))
    cast.ann.do("take_stairs", scene=delve.scene, stairs=stairs)
    before = sections(cast.ben)
    step = cast.ben.do("take_stairs", scene=delve.scene, stairs=stairs)
    cast.gm.do("undo", event=step.key)
    assert sections(cast.ben) == before


def test_a_foe_that_appears_when_seen_does_so_in_a_scene_that_is_saved(delve):
    cast = delve.cast
    delve.gm("set_token_sight", token=delve.foe_at((14, 3), hidden=True), awaited=True)
    delve.foe_at((14, 4), "Wraith", hidden=True)
    page = cast.gm.sync(command={"id": "s", "type": "save_scene"})["page"]
    cast.gm.do("play_part", part=page)
    if cast.state.adventure.foes_wait:
        cast.gm.do("bring_on_foes", part=page)
    assert "Ghoul" not in cast.ann.page()
    delve.gm("move_token", token=cast.ann.character, to=(12, 3))
    assert {foe.entry.name: foe.hidden for foe in cast.state.foes} == {
        "Ghoul": False,
        "Wraith": True,
    }


def test_an_exported_campaign_sees_as_it_did(delve, outsider):
    delve.enter_the_crypt()
    delve.foe_at((9, 3))
    before = sections(delve.cast.gm, asPlayer=True)
    after = sections(imported(outsider, exported(delve.cast)), asPlayer=True)
    assert [after[name] for name in ("fog", "view", "walls")] == [
        before[name] for name in ("fog", "view", "walls")
    ]


def test_an_adventures_file_has_its_dungeon_unexplored(delve):
    delve.enter_the_crypt()
    delve.ann.do("draw_shape", scene=delve.scene, kind="line", ends=[(2, 2), (4, 4)])
    board = bare(delve.board)
    assert delve.explored((7.5, 3.5))
    assert (Sight(board).explored.mask.getbbox(), board.seen) == (None, Seen())
    assert [feature.seat for feature in board.features.values()] == [0]


def catalog(cast):
    return load(cast.table.pk).scene.catalog


def test_a_skirmish_foe_in_the_dark_is_no_target_and_keeps_its_place_once_seen(starters):
    delve = Delve(cast := Cast.usual("skirmish"))
    delve.enter_the_crypt()
    key = next(fighter.key for fighter in catalog(cast).fighters if fighter.foe)
    cast.gm.do("add_foes", key=key, where="off")
    [foe] = cast.state.foes
    delve.gm("place_pieces", pieces=[foe], at=(14, 3))

    def knows_and_reaches():
        scene = load(cast.table.pk).scene
        ann, other = Fighter(scene, cast.ann.character), Fighter(scene, foe)
        far = Mock(reach=lambda body, house: 99)
        return other.seen, reaches(scene.board, ann, far, other)

    assert knows_and_reaches() == (False, False)
    delve.gm("move_token", token=foe, to=(11, 3))
    assert knows_and_reaches() == (True, True)
    cast.gm.do("start_fight")
    delve.gm("move_token", token=foe, to=(14, 3))
    assert knows_and_reaches() == (True, False)
    frame = cast.ann.sync(map={})
    assert foe in frame["panels"]["strip"]
    assert foe not in frame["board"]["tokens"]["all"]

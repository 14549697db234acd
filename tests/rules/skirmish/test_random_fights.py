"""Fighters who do whatever the page offers them, but lean towards the enemy."""

import json
from functools import cache
from random import Random

import pytest

from rules.board.board import Token
from rules.board.reach import distance, reachable
from rules.games.skirmish.fighters import everyone
from rules.games.skirmish.play.turns import verdict
from rules.games.skirmish.ratings import hits
from rules.games.skirmish.sheet import Sheet
from rules.games.skirmish.views.turn import actions
from tests.contract.test_random_play import SeededRoller
from tests.rules.skirmish.arena import CATALOG, GAME, Arena
from tests.support.play import Script

WALLS = [((7, 2), (7, 7))]


@cache
def steps_from(square):
    return reachable(Arena(walls=WALLS, start=False).board, Token("", square), 20, ())


def take_an_action(arena, random):
    guide, who = arena.guide(), arena.go.who
    extras = actions(arena.scene, arena.viewer(None)).actions
    fighters = {f.id: f for f in everyone(arena.scene)}
    urgent = [action for action in extras if action.urgent]
    if extras and (urgent or random.random() < 0.12):
        action = random.choice(urgent or extras)
        whom = {"target": who} if action.targets else {}
        if not action.targets or fighters[who].rating("PW").total > 1:
            return arena.do(**json.loads(action.command) | whom)
    if guide and guide.taps:
        return arena.do(**random.choice(guide.taps).command)
    side = fighters[who].with_party
    enemies = [f.token for f in fighters.values() if f.with_party != side and not f.out]
    if guide and guide.squares and enemies and arena.go.attack:
        goal = min(enemies, key=lambda token: distance(token, fighters[who].token))
        away = steps_from(goal.square)
        return arena.move(who, min(sorted(guide.squares), key=lambda square: away.get(square, 99)))
    return arena.act("end_go")


def assert_valid(arena, things):
    fighters = everyone(arena.scene)
    assert len({f.token.square for f in fighters}) == len(fighters)
    assert sum(len(f.sheet.items) for f in fighters) + len(arena.state.ground) == things
    assert arena.state.ground.keys() <= arena.board.tokens.keys()
    for fighter in fighters:
        sheet = Sheet.model_validate(fighter.sheet.model_dump())
        assert hits(sheet, arena.state.house) > 0 or fighter.out
        assert sum(item.hands for item in sheet.in_hand) <= 2
        assert all(item.wear != "broken" for item in sheet.in_hand)
    assert all(go.count >= 0 for go in arena.state.fight.goes)


@pytest.mark.parametrize("seed", range(30))
def test_a_random_fight_ends_and_is_never_invalid(seed):
    random = Random(seed)
    Script.otherwise = SeededRoller(random)
    sheets = random.sample(list(GAME.ready_mades(CATALOG).values()), 2)
    arena = Arena(*sheets, walls=WALLS, start=False)
    arena.do("change_side", who=sheets[1].name)
    for foe in random.choices([f for f in CATALOG.fighters if f.foe], k=2):
        arena.do("add_foes", key=foe.key)
    arena.do("start_fight")
    things = sum(len(f.sheet.items) for f in everyone(arena.scene))
    while not verdict(arena.scene):
        assert arena.state.fight.turn < 200
        take_an_action(arena, random)
        assert_valid(arena, things)
    arena.do("end_fight")
    assert sum(len(f.sheet.items) for f in everyone(arena.scene)) == things

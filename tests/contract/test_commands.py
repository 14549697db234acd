"""Every command is on a page and works from there, and only those who may can send it."""

from importlib import import_module

import pytest

from rules.refusal import Refusal
from tables.dispatch import TABLE_COMMANDS
from tests.contract import table_tour
from tests.contract.tour import SheetTour, Tour
from tests.support.cast import Cast


@pytest.fixture
def route(cast):
    return import_module(f"tests.contract.{cast.table.game.slug}_tour")


@pytest.fixture(autouse=True)
def _no_hurry_and_own_uploads(settings, tmp_path, long_memory):
    settings.RATES = dict.fromkeys(settings.RATES, (10**6, 10**6))
    settings.MEDIA_ROOT = tmp_path


def test_every_command_of_the_game_is_offered_and_runs(cast, route):
    tour = Tour(cast, cast.table.game.commands)
    route.at_the_table(tour)
    assert not tour.left, tour.report


def test_every_edit_of_a_sheet_is_offered_and_runs(cast, route):
    tour = SheetTour(cast, [*cast.table.game.editor.commands, *getattr(route, "ALSO", ())])
    route.on_the_sheet(tour)
    assert not tour.left, tour.report


def test_every_command_of_the_table_is_offered_and_runs(starters):
    tour = Tour(Cast.usual(), TABLE_COMMANDS)
    table_tour.at_the_table(tour)
    assert not tour.left, tour.report


def test_players_are_refused_every_command_that_is_not_listed_as_theirs(cast, route):
    def is_for_the_gm(kind):
        try:
            cast.ann.do(kind)
        except Refusal as refusal:
            return str(refusal) == "Only the GM can do that."
        return False

    commands = [*cast.table.game.commands, *TABLE_COMMANDS]
    theirs = {kind for kind in commands if not is_for_the_gm(kind)}
    assert theirs == {*route.PLAYERS_MAY.split(), *table_tour.PLAYERS_MAY.split()}


def test_the_games_commands_and_the_tables_have_different_names(cast):
    taken = {*TABLE_COMMANDS, "hello", "look", "ping"}
    assert not taken & cast.table.game.commands.keys()

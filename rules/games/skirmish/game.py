"""The skirmish behind the `Game` interface."""

from collections.abc import Hashable

from rules.board.board import Board, Token
from rules.board.geometry import Point
from rules.games import beaten
from rules.games.catalog import on_offer
from rules.games.commands import Commands
from rules.games.game import Game, Status
from rules.games.pieces import Guide, Piece, Strip
from rules.games.scene import Member, Viewer
from rules.games.skirmish.carrying import SkirmishCarrying
from rules.games.skirmish.catalog import Catalog
from rules.games.skirmish.director import SkirmishDirector
from rules.games.skirmish.editor import SkirmishEditor
from rules.games.skirmish.fighters import Fighter
from rules.games.skirmish.play import (
    advancing,
    attacks,
    battering,
    fights,
    foes,
    moving,
    overrides,
    powers,
    rolling,
    things,
)
from rules.games.skirmish.play.tidying import tidy
from rules.games.skirmish.sheet import Sheet, ready_made_sheet
from rules.games.skirmish.state import SkirmishScene, SkirmishTurn, State
from rules.games.skirmish.views import board as on_board
from rules.games.skirmish.views import stage
from rules.games.skirmish.views.panels import panels
from rules.games.skirmish.views.previews import previews
from rules.games.skirmish.views.screen import screen_panels
from rules.games.skirmish.views.sheet import chips, summary

_TOPICS = (advancing, attacks, battering, fights, foes, moving, overrides, powers, rolling, things)


class Skirmish(Game[State, Sheet, Catalog]):
    slug = "skirmish"
    state_type = State
    sheet_type = Sheet
    commands = Commands.of(*(topic.commands for topic in _TOPICS), beaten.commands)
    previews = previews
    hides_by_place = needs_squares = True
    carrying = SkirmishCarrying()
    editor = SkirmishEditor()
    director = SkirmishDirector()

    def ready_mades(self, catalog: Catalog) -> dict[str, Sheet]:
        offered = (ready for ready in on_offer(catalog.fighters) if not ready.foe)
        return {ready.key: ready_made_sheet(ready, catalog) for ready in offered}

    def summary(self, sheet: Sheet) -> str:
        return summary(sheet)

    def status(self, scene: SkirmishScene, member: Member[Sheet]) -> Status:
        return Status(summary(member.sheet), chips(Fighter(scene, member.id)))

    def panels(self, scene: SkirmishScene, viewer: Viewer) -> dict[str, Hashable]:
        return panels(scene, viewer)

    def screen_panels(self, scene: SkirmishScene) -> dict[str, Hashable]:
        return screen_panels(scene)

    def tidy(self, turn: SkirmishTurn) -> None:
        tidy(turn)

    def pieces(self, scene: SkirmishScene) -> list[Piece]:
        return on_board.pieces(scene)

    def places_latecomers(self, scene: SkirmishScene) -> bool:
        return not scene.state.fight  # in a fight, they appear on an edge

    def strip(self, scene: SkirmishScene, viewer: Viewer) -> Strip | None:
        return stage.strip(scene, viewer)

    def card(self, scene: SkirmishScene, viewer: Viewer, piece: str) -> Hashable:
        return stage.card(scene, viewer, piece)

    def guide(self, scene: SkirmishScene, viewer: Viewer, board: Board) -> Guide | None:
        return on_board.guide(scene, viewer, board)

    def move_token(self, turn: SkirmishTurn, token: Token, to: Point) -> None:
        if moving.counts_moves(turn, token):
            moving.move_token(turn, token, to)
        else:
            super().move_token(turn, token, to)


GAME = Skirmish()

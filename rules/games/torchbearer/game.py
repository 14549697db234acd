"""Torchbearer behind the `Game` interface."""

from collections.abc import Hashable

from rules.games import beaten
from rules.games.commands import Commands
from rules.games.game import Game, Status
from rules.games.in_play import in_play
from rules.games.pieces import Piece, Strip, Tap
from rules.games.scene import Member, Viewer
from rules.games.torchbearer import light
from rules.games.torchbearer.building import packing
from rules.games.torchbearer.building.editor import ANYWHERE, TorchbearerEditor
from rules.games.torchbearer.carrying import TorchbearerCarrying
from rules.games.torchbearer.catalog import Catalog
from rules.games.torchbearer.director import TorchbearerDirector
from rules.games.torchbearer.play import (
    arming,
    calls,
    casting,
    conflicts,
    exchanges,
    grind,
    hiding,
    joining,
    phases,
    rolling,
    sessions,
    settling,
)
from rules.games.torchbearer.play.tidying import tidy
from rules.games.torchbearer.ready_mades import ready_mades
from rules.games.torchbearer.sheet import Sheet
from rules.games.torchbearer.state import State, TorchScene, TorchTurn
from rules.games.torchbearer.terms import TIRELESS_TRAITS
from rules.games.torchbearer.views import gm_forms, stage
from rules.games.torchbearer.views.panels import panels
from rules.games.torchbearer.views.phases import chips
from rules.games.torchbearer.views.pieces import pieces
from rules.games.torchbearer.views.screen import screen_panels
from rules.games.torchbearer.views.sheet import summary

_TOPICS = (
    calls,
    rolling,
    settling,
    grind,
    phases,
    sessions,
    conflicts,
    exchanges,
    hiding,
    joining,
    arming,
    casting,
    beaten,
)


class Torchbearer(Game[State, Sheet, Catalog]):
    slug = "torchbearer"
    state_type = State
    sheet_type = Sheet
    switches = (TIRELESS_TRAITS,)
    carrying = TorchbearerCarrying()
    editor = TorchbearerEditor()
    director = TorchbearerDirector()
    reads_board = False
    commands = Commands.of(
        *(topic.commands for topic in _TOPICS), in_play(ANYWHERE), packing.between_characters
    )
    previews = gm_forms.previews

    def ready_mades(self, catalog: Catalog) -> dict[str, Sheet]:
        return ready_mades(catalog)

    def summary(self, sheet: Sheet) -> str:
        return summary(sheet)

    def status(self, scene: TorchScene, member: Member[Sheet]) -> Status:
        sheet = member.sheet
        line = f"{summary(sheet)} · {sheet.fate}\xa0fate, {sheet.persona}\xa0persona"
        return Status(line, chips(scene, member))

    def panels(self, scene: TorchScene, viewer: Viewer) -> dict[str, Hashable]:
        return panels(scene, viewer)

    def screen_panels(self, scene: TorchScene) -> dict[str, Hashable]:
        return screen_panels(scene)

    def pieces(self, scene: TorchScene) -> list[Piece]:
        return pieces(scene)

    def strip(self, scene: TorchScene, viewer: Viewer) -> Strip | None:
        return scene.once("strip", stage.strip)

    def taps(self, scene: TorchScene, viewer: Viewer) -> tuple[Tap, ...]:
        return stage.taps(scene, viewer)

    def card(self, scene: TorchScene, viewer: Viewer, piece: str) -> Hashable:
        return stage.card(scene, viewer, piece)

    def hide_piece(self, turn: TorchTurn, piece: str, hidden: bool) -> bool:
        return hiding.hide_piece(turn, piece, hidden)

    def follow_tokens(self, scene: TorchScene) -> None:
        hiding.follow_tokens(scene)

    def lights(self, scene: TorchScene) -> dict[str, float]:
        return light.reaches(scene)

    def kept_from_gm(self, state: State) -> str:
        hidden = state.conflict and state.conflict.party.script
        return "the party’s script for this conflict" if hidden else ""

    def tidy(self, turn: TorchTurn) -> None:
        tidy(turn)

    def start_session(self, turn: TorchTurn) -> None:
        sessions.start_session(turn)

    def end_session(self, turn: TorchTurn) -> list[str]:
        return sessions.end_session(turn)


GAME = Torchbearer()

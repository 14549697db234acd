"""BIRG behind the `Game` interface."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import Any

from rules.dice.expression import Expression
from rules.dice.rollers import Roller
from rules.dice.shown import Shown
from rules.games.birg import house_rules
from rules.games.birg.building import in_play
from rules.games.birg.building.editor import BirgEditor
from rules.games.birg.carrying import BirgCarrying
from rules.games.birg.catalog import Catalog
from rules.games.birg.creation import ready_made_sheet
from rules.games.birg.director import BirgDirector
from rules.games.birg.play import crossing, foes, sessions
from rules.games.birg.play.all import commands
from rules.games.birg.play.tidying import tidy
from rules.games.birg.sheet import Sheet
from rules.games.birg.state import BirgScene, BirgTurn, State
from rules.games.birg.views import cards, gm_forms
from rules.games.birg.views.panels import backdrop_of, panels, status
from rules.games.birg.views.pieces import pieces, strip, taps, target_of
from rules.games.birg.views.screen import screen_panels
from rules.games.birg.views.sheet import summary
from rules.games.catalog import Entry, on_offer
from rules.games.commands import Commands
from rules.games.game import Game, Status
from rules.games.menus import Use
from rules.games.pieces import Piece, Strip, Tap
from rules.games.scene import Member, Viewer


def _pale_ones(state: State) -> bool:
    return house_rules.FULL_SNAKE_EYES.key not in state.switches


class Birg(Game[State, Sheet, Catalog]):
    slug = "birg"
    state_type = State
    sheet_type = Sheet
    switches = house_rules.SWITCHES
    reads_board = False
    commands = Commands.of(commands, in_play.commands)
    carrying = BirgCarrying()
    editor = BirgEditor()
    director = BirgDirector()
    previews = gm_forms.previews

    def ready_mades(self, catalog: Catalog) -> dict[str, Sheet]:
        offered = on_offer(catalog.ready_mades)
        return {ready.key or ready.name: ready_made_sheet(ready, catalog) for ready in offered}

    def summary(self, sheet: Sheet) -> str:
        return summary(sheet)

    def status(self, scene: BirgScene, member: Member[Sheet]) -> Status:
        return status(scene, member)

    def panels(self, scene: BirgScene, viewer: Viewer) -> dict[str, Hashable]:
        return panels(scene, viewer)

    def screen_panels(self, scene: BirgScene) -> dict[str, Hashable]:
        return screen_panels(scene)

    def pieces(self, scene: BirgScene) -> list[Piece]:
        return pieces(scene)

    def strip(self, scene: BirgScene, viewer: Viewer) -> Strip | None:
        aimed_at = target_of(scene, viewer)
        return backdrop_of(scene).once(("strip", aimed_at), strip, aimed_at)

    def taps(self, scene: BirgScene, viewer: Viewer) -> tuple[Tap, ...]:
        return taps(scene, viewer)

    def card(self, scene: BirgScene, viewer: Viewer, piece: str) -> Hashable:
        return cards.card(scene, viewer, piece)

    def hide_piece(self, turn: BirgTurn, piece: str, hidden: bool) -> bool:
        return foes.hide_piece(turn, piece, hidden)

    def follow_tokens(self, scene: BirgScene) -> None:
        foes.follow_tokens(scene)

    def cross_over(self, turn: BirgTurn, left: Catalog) -> None:
        crossing.cross_over(turn, left)

    def uses_of(self, scene: BirgScene, kind: type[Entry]) -> tuple[Use, ...]:
        return crossing.uses_of(scene, kind)

    def use_invention(self, turn: BirgTurn, entry: Entry, form: Mapping[str, Any]) -> None:
        crossing.use_invention(turn, entry, form)

    def tidy(self, turn: BirgTurn) -> None:
        tidy(turn)

    def start_session(self, turn: BirgTurn) -> None:
        sessions.start_session(turn)

    def end_session(self, turn: BirgTurn) -> list[str]:
        return sessions.end_session(turn)

    def roll(self, state: State, expression: Expression, roller: Roller) -> Shown:
        return expression.roll(roller, _pale_ones(state)).shown

    def odds(self, state: State, expression: Expression) -> dict[str, Fraction]:
        return expression.odds(_pale_ones(state))


GAME = Birg()

"""The stage's panels: the turn strip, the faces on the backdrop, and a tapped piece's card."""

import json
from collections.abc import Hashable
from dataclasses import dataclass

from django.utils.functional import cached_property

from rules.games.clocks import ClockView, clock_of, view_of
from rules.games.game import AnyScene
from rules.games.pieces import Piece
from rules.games.scene import Viewer
from tables.engine.snapshot import Snapshot
from tables.rendering import clocks


@dataclass(frozen=True)
class Face:
    """A piece in the turn strip."""

    piece: Piece
    number: str
    state: str
    my_turn: bool  # and not just whose it is, so that most seats share one strip
    target: bool


@dataclass(frozen=True)
class StripView:
    title: str
    detail: str
    faces: tuple[Face, ...]


@dataclass(frozen=True)
class Cast:
    """Who stands on the backdrop, and whether a map covers it."""

    party: tuple[Piece, ...]
    foes: tuple[Piece, ...]
    has_map: bool
    for_gm: bool


@dataclass(frozen=True)
class Card:
    piece: Piece
    template: str  # the game's part of it
    view: Hashable
    for_gm: bool
    clock: ClockView | None


def _cast(
    scene: AnyScene, viewer: Viewer, pieces: dict[str, Piece], has_map: bool
) -> dict[str, Hashable]:
    party = tuple(piece for id, piece in pieces.items() if id in scene.party)
    foes = {id: piece for id, piece in pieces.items() if id not in scene.party}
    views: dict[str, Hashable] = {"cast": Cast(party, tuple(foes.values()), has_map, viewer.is_gm)}
    if viewer.seat and not viewer.is_gm:
        others = tuple((p.id, p.avatar) for p in party if p.id != viewer.character)
        views["companions"] = others or None
    return views | clocks.panels(scene.state, foes, viewer.is_gm)


class StagePanels:
    """One snapshot's stage. A player gets nothing of a hidden piece."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.game, self.scene = snapshot, snapshot.game, snapshot.scene

    @cached_property
    def _all(self) -> dict[str, Piece]:
        return {piece.id: piece for piece in self.snapshot.pieces}

    @cached_property
    def _public(self) -> dict[str, Piece]:
        return {id: piece for id, piece in self._all.items() if not piece.hidden}

    def pieces(self, viewer: Viewer) -> dict[str, Piece]:
        return self._all if viewer.is_gm else self._public

    def steady_panels(self, viewer: Viewer) -> dict[str, Hashable]:
        has_map = bool(self.snapshot.map_of(viewer))
        key = ("stage", viewer, has_map)
        return self.snapshot.steady.once(key, _cast, viewer, self.pieces(viewer), has_map)

    def changing_panels(self, viewer: Viewer, selected: str = "") -> dict[str, Hashable]:
        pieces = self.pieces(viewer)
        taps = tuple(
            (tap.on, tap.label, json.dumps(tap.command))
            for tap in self.game.taps(self.scene, viewer)
            if tap.on in pieces
        )
        return {
            "strip": self._strip(viewer),
            "taps": taps or None,
            "card": self._card(viewer, pieces[selected]) if selected in pieces else None,
        }

    def _strip(self, viewer: Viewer) -> StripView | None:
        if (strip := self.game.strip(self.scene, viewer)) is None:
            return None
        pieces = self.pieces(viewer)
        faces = tuple(
            Face(
                pieces[place.piece],
                place.number,
                place.state,
                place.piece == viewer.character and pieces[place.piece].acts,
                place.target,
            )
            for place in strip.places
            if place.piece in pieces
        )
        return StripView(strip.title, strip.detail, faces)

    def _card(self, viewer: Viewer, piece: Piece) -> Card:
        view = self.game.card(self.scene, viewer, piece.id)
        clock = view_of(clock_of(self.scene.state, piece.id), viewer.is_gm)
        return Card(piece, f"games/{self.game.slug}/panels/card.html", view, viewer.is_gm, clock)

"""The board's part of a frame, for a browser that draws the map.

It is made of sections, each a mapping. One that the browser has had on this socket goes as
`{"set": ..., "drop": ...}`; any other goes as `{"all": ..., "digest": ...}`, unless the browser
has named that digest. After a new grid, many walls go as a `shift`, to be made before the rest.
Nothing in a player's is counted or numbered.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic_core import to_jsonable_python

from birg_site.lib import plain_json
from rules.board.board import MAX_TOKENS, Board, Layout, Shift, Token
from rules.board.geometry import Point
from rules.board.looks import id_of
from rules.board.patched import Recent, differing, mapped
from rules.board.sight import Sight
from rules.games.pieces import Guide, Piece
from rules.games.scene import ONLOOKER, Avatar, Viewer
from rules.memo import memoized
from rules.same import Same
from tables.board import features, looking, steps, tiles
from tables.engine.snapshot import Snapshot
from tables.models import Media

Section = Mapping[str, Any]
NOTHING: Section = {}
_LAYERS = ("tokens", "walls", "marks", "signals")  # sent as the viewer knows them
_NAMES = (
    "head",
    "fog",
    "tiles",
    "pieces",
    "markers",
    "guide",
    "features",
    *_LAYERS,
    *looking.NAMES,
)
MANY_WALLS = 300
_FEW = 20  # items in a section that is quicker to compare whole
_marker = memoized(MAX_TOKENS)(Avatar.of_marker)


@dataclass
class BoardSubscription:
    """What one browser looks at, and what it has."""

    open: bool = False
    # The map that a GM is preparing. Empty, it is the one that is shown; unsaid, that or the first.
    scene: str | None = None
    asked: int = 0  # numbers a question: what would the map's undo take back?
    as_player: bool = False
    eyes: str = ""  # the token that a GM looks through, as a player
    digests: Section = field(default_factory=dict)
    sent: dict[str, Section] = field(default_factory=dict)
    traced: set[int] = field(default_factory=set)  # the seats whose drags it is showing

    def look(self, wish: object) -> None:
        self.open = isinstance(wish, dict)
        if isinstance(wish, dict):
            self.scene = str(wish["scene"]) if "scene" in wish else None
            self.as_player = bool(wish.get("asPlayer"))
            self.eyes = str(wish.get("eyes") or "")
            self.asked = wish["asks"] if isinstance(wish.get("asks"), int) else 0
            self.digests = wish["has"] if isinstance(wish.get("has"), dict) else {}


def _face_of(token: Token) -> Avatar | None:
    return _marker(token.marker, token.colour, token.face) if token.marker else None


@memoized(16)
def _recent_faces(for_gm: bool, eyes: str) -> Recent[Token, Mapping[str, Avatar]]:
    return Recent(2)


@memoized(4)
def _head(layout: Layout, scene: str, for_gm: bool) -> Section:
    sizes = {"levels": layout.levels, "columns": layout.columns, "rows": layout.rows}
    return vars(layout) | {"id": scene, "secrets": for_gm} | sizes


def _whole(section: Section) -> dict[str, Any]:
    # Sorted, since the order in which things were stored would tell of hidden ones.
    # One by one, so that other threads run in between.
    items = {key: to_jsonable_python(section[key]) for key in sorted(section)}
    digest = hashlib.blake2b(plain_json.dumps(items), digest_size=6).hexdigest()
    return {"all": items, "digest": digest}


@memoized(8)
def _whole_once(section: Same[Section]) -> dict[str, Any]:
    return _whole(section.value)


def _shift(old: Section, new: Section) -> Shift | None:
    """Between two heads, if they are one map's under two grids."""
    if not (old and new and (old["id"], old["secrets"]) == (new["id"], new["secrets"])):
        return None
    grids = [Layout(1, 1, head["square"], head["left"], head["top"]) for head in (old, new)]
    return Shift.between(*grids) if grids[0] != grids[1] else None


@memoized(2)
def _shifted(walls: Same[Section], shift: Shift, for_gm: bool) -> Section:
    moved = {id: shift.of_wall(wall) for id, wall in walls.value.items()}
    return moved if for_gm else {id_of(wall.ends): wall for wall in moved.values()}


class Boards:
    """One snapshot's boards. What seats have in common is worked out once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.table = snapshot, snapshot.table
        self._shared: dict[
            tuple[str, bool, str, bool], tuple[Board | None, dict[str, Section]]
        ] = {}
        self._pieces: dict[str, dict[str, Piece]] = {}
        self._patches: dict[tuple[Same[Section], Same[Section]], dict[str, Any]] = {}

    def frame(self, watch: BoardSubscription, viewer: Viewer) -> dict[str, Any]:
        frame, sections, shift = {}, self._sections(watch, viewer), None
        if len(walls := watch.sent.get("walls", NOTHING)) > MANY_WALLS and (
            shift := _shift(watch.sent["head"], sections["head"])
        ):
            watch.sent["walls"] = _shifted(Same(walls), shift, sections["head"]["secrets"])
        had, watch.sent = watch.sent, watch.sent | sections
        for name, section in sections.items():
            old = had.get(name)
            if old is section or (len(section) <= _FEW and old == section):
                continue
            if old is None:
                # Polling asks again and again, and these two may be large.
                whole = (
                    _whole_once(Same(section)) if name in ("walls", "marks") else _whole(section)
                )
                if whole["digest"] != watch.digests.get(name):
                    frame[name] = whole
            elif patch := self._patch(old, section):
                frame[name] = patch
        if shift:
            frame["walls"] = {"shift": shift, "set": {}, "drop": []} | frame.get("walls", {})
        # It takes queries, so it is told only when the browser has a reason to ask.
        if watch.asked and viewer.seat:
            frame["undo"] = _whole({"asked": watch.asked} | self._step_names(watch.sent, viewer))
            watch.asked = 0
        return frame

    def _step_names(self, sections: dict[str, Section], viewer: Viewer) -> dict[str, str]:
        if not (scene := sections["head"].get("id")):
            return {"name": ""}
        names = {id: piece.avatar.name for id, piece in sections["pieces"].items()}
        names |= {id: token.marker for id, token in sections["tokens"].items() if token.marker}
        names |= {id: feature.kind for id, feature in sections["features"].items()}
        last = steps.last_step(self.table, scene, viewer.seat)
        told = {"name": steps.name_of(last, names) if last else ""}
        if undone := steps.next_step(self.table, scene, viewer.seat, last):
            told["redo"] = steps.name_of(undone, names)
        return told

    def _patch(self, old: Section, new: Section) -> dict[str, Any]:
        key = Same(old), Same(new)
        if (patch := self._patches.get(key)) is None:
            patch = self._patches[key] = {}
            if keys := differing(old, new):
                patch["set"] = to_jsonable_python({k: new[k] for k in keys if k in new})
                patch["drop"] = [k for k in keys if k not in new]
        return patch

    def _sections(self, watch: BoardSubscription, viewer: Viewer) -> dict[str, Section]:
        scene, previews = self.snapshot.map_of(viewer), viewer.is_gm and watch.as_player
        extra: dict[str, Section] = {}
        if viewer.is_gm:
            names = self.snapshot.assets.names
            if watch.scene is None:
                scene = scene or next(iter(names), "")
            elif watch.scene in names:
                scene = watch.scene
            extra["scenes"] = {"names": tuple(names.items()), "shown": self.table.shown}
            extra["apart"] = self.snapshot.state.elsewhere
            extra["props"] = self._props
            viewer = ONLOOKER if watch.as_player else viewer
        eyes = watch.eyes if previews else self._own_eyes(scene, viewer)
        if (key := (scene, viewer.is_gm, eyes, previews)) not in self._shared:
            self._shared[key] = self._common(*key)
        board, sections = self._shared[key]
        if board is None:
            return sections | extra
        extra["features"] = features.with_titles(sections["features"], self.snapshot, viewer)
        shown = scene == self.table.shown
        guide = self.snapshot.game.guide(self.snapshot.scene, viewer, board) if shown else None
        own = {"own": viewer.character or "", "seat": viewer.seat}
        return sections | extra | {"guide": own | (_offered(guide, board, viewer) if guide else {})}

    @property
    def _props(self) -> Section:
        return {one.id: one.title for one in self.snapshot.assets.media if one.kind == Media.PROP}

    def _own_eyes(self, scene: str, viewer: Viewer) -> str:
        board = self.snapshot.assets.board(scene)
        if board and board.vision.on and not (board.vision.shared or viewer.is_gm):
            return viewer.character or ""
        return ""

    def _pieces_on(self, map_id: str, board: Board) -> dict[str, Piece]:
        """A game may hide a piece by where it stands, so each map has its own."""
        if map_id not in self._pieces:
            pieces = self.snapshot.pieces
            if map_id != self.table.shown:
                there = replace(self.snapshot.scene, board=board, map_id=map_id)
                pieces = self.snapshot.game.pieces(there)
            self._pieces[map_id] = {piece.id: piece for piece in pieces}
        return self._pieces[map_id]

    def _common(
        self, scene: str, for_gm: bool, eyes: str, previews: bool
    ) -> tuple[Board | None, dict[str, Section]]:
        board, empty = self.snapshot.assets.board(scene), dict.fromkeys(_NAMES, NOTHING)
        if board is None:
            return None, empty
        pieces = self._pieces_on(scene, board)
        if previews or (for_gm and scene not in self.snapshot.maps_in_play):
            there = replace(self.snapshot.scene, board=board, map_id=scene)
            board = looking.as_if_shown(self.snapshot.game, there, board, eyes)
        layout, sight = board.layout, Sight(board, for_gm, eyes)
        pretends = previews and board.vision.on  # its fog may be one that no tile was cut by
        if not for_gm:
            known = {id for id, piece in pieces.items() if not piece.hidden}
            if pretends:
                known |= {eyes, *(id for id, t in board.tokens.items() if t.sighting == "awaited")}
            board = sight.known(known)
            pieces = {id: piece for id, piece in pieces.items() if id in board.tokens}
        fogged = layout.pictured and not sight.unfogged
        cut = Sight(board, sees_all=True) if pretends else sight
        return board, empty | {
            "head": _head(layout, scene, for_gm),
            "fog": {"png": board.fog},
            "tiles": tiles.versions(cut.explored) if fogged else NOTHING,
            "pieces": pieces,
            "features": features.known(sight),
            "markers": mapped(board.tokens, _face_of, _recent_faces(for_gm, eyes)),
            **{name: getattr(board, name) for name in _LAYERS},
            **looking.sections(self.snapshot.game, sight),
        }


def _offered(guide: Guide, board: Board, viewer: Viewer) -> dict[str, Any]:
    """The guide's section. Whatever a game offers, a player gets none that is out of sight."""
    sight = Sight(board, sees_all=viewer.is_gm)

    def visible(on: str | Point) -> bool:
        return on in board.tokens if isinstance(on, str) else sight.touches(on)

    mover = guide.mover if visible(guide.mover) else ""
    return {
        "caption": guide.caption,
        "mover": mover,
        "squares": sorted(cell for cell in guide.squares if visible(board.grid.middle(cell))),
        "taps": sorted((tap for tap in guide.taps if visible(tap.on)), key=lambda t: str(t.on)),
    }

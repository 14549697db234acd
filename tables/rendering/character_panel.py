"""The part of an open sheet that is the same in every game."""

from dataclasses import dataclass
from typing import Any

from rules.games.scene import Member, Viewer
from rules.memo import EACH_SEAT, memoized
from tables.engine.snapshot import Snapshot


@dataclass(frozen=True)
class CharacterView:
    id: str
    notes: str
    may_edit: bool = False
    private_notes: str = ""
    has_portrait: bool = False


def character_view(snapshot: Snapshot, viewer: Viewer) -> CharacterView | None:
    member = snapshot.scene.in_focus(viewer)
    return _view(member, viewer.plays(member.id)) if member else None


@memoized(EACH_SEAT)
def _view(member: Member[Any], plays: bool) -> CharacterView:
    sheet = member.sheet
    if not plays:
        return CharacterView(member.id, sheet.notes)
    return CharacterView(member.id, sheet.notes, True, sheet.private_notes, bool(member.portrait))

"""The face that a log entry keeps of whoever it names, so that it outlasts their leaving."""

from typing import Any

from rules.games.game import AnyGame, AnyTurn
from rules.games.memory import MOMENTS
from rules.games.pieces import Piece
from rules.games.scene import GM_ONLY, Entry


def stored_entries(game: AnyGame, turn: AnyTurn) -> list[dict[str, Any]]:
    """A turn's entries. A hidden piece lends its face only to one that the GM alone hears."""
    if not turn.entries:
        return []
    party = [Piece(member.id, member.avatar) for member in turn.party.values()]
    named = {entry.data["who"] for entry in turn.entries if _lacks_face(entry)}
    # Most entries name a character, and building every piece takes longer than a roll.
    pieces = party if named <= {piece.avatar.name for piece in party} else game.pieces(turn)
    stored = []
    for entry in turn.entries:
        data = entry.data
        if _lacks_face(entry):
            known = (p for p in pieces if not p.hidden or entry.audience == GM_ONLY)
            if piece := next((p for p in known if p.avatar.name == data["who"]), None):
                data = {**data, "avatar": vars(piece.avatar)}
        stored.append(vars(entry) | {"data": data})
    if turn.moments:
        stored[0]["data"] = {**stored[0]["data"], MOMENTS: [vars(m) for m in turn.moments]}
    return stored


def _lacks_face(entry: Entry) -> bool:
    return "who" in entry.data and "avatar" not in entry.data

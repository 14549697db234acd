"""A side's disposition as hit points, and the compromise that losing them earns."""

from rules.games.torchbearer.state import Compromise, Conflict, Fighter, Side

# What each effect of a maneuver costs, of its margin.
MANEUVERS = {"impede": 1, "position": 2, "disarm": 3}


def share_out(side: Side, disposition: int) -> None:
    """Evenly, and the odd points to the first in line."""
    each, odd = divmod(disposition, len(side.fighters))
    side.start = disposition
    for index, fighter in enumerate(side.fighters):
        fighter.hit_points = fighter.share = each + (index < odd)


def wound(side: Side, first: Fighter | None, points: int) -> int:
    """The one who acted loses first, and then whoever has most. Returns what was lost."""
    lost = min(points, side.disposition)
    for _ in range(lost):
        hit = max(reversed(side.standing), key=lambda f: (f is first, f.hit_points))
        hit.hit_points -= 1
    return lost


def restore(side: Side, first: Fighter | None, points: int) -> int:
    """The one who acted gains first, and then whoever has least. Returns what was regained."""
    regained = 0
    while regained < points and side.disposition < (side.start or 0):
        hurt = [fighter for fighter in side.fighters if fighter.hit_points < fighter.share]
        if not hurt:
            break
        min(hurt, key=lambda f: (f is not first, f.hit_points)).hit_points += 1
        regained += 1
    return regained


def winner(conflict: Conflict) -> Side | None:
    """None while both sides stand, and if both fall together."""
    sides = (conflict.party, conflict.foes)
    return next((side for side in sides if side.disposition), None) if conflict.decided else None


def compromise(conflict: Conflict) -> Compromise:
    """By thirds of the winner's disposition."""
    if not (side := winner(conflict)):
        return "major" if conflict.decided else "no"
    start = side.start or 0
    if (lost := start - side.disposition) <= 0:
        return "no"
    return "minor" if 3 * lost <= start else "half" if 3 * lost <= 2 * start else "major"

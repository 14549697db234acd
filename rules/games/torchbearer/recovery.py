"""Which condition a character may try to shake off next."""

from rules.games.torchbearer import conditions
from rules.games.torchbearer.catalog import Condition
from rules.games.torchbearer.state import Stay, TorchScene


def next_recovery(scene: TorchScene, character: str) -> tuple[Condition | None, str]:
    """The first in order, and why it can't be tested for now."""
    member = scene.party[character]
    first = next((c for c in conditions.ailments(member.sheet, scene.catalog) if c.recovery), None)
    if first is None or conditions.is_dead(member.sheet, scene.catalog):
        return None, f"{member.name} has nothing to recover from."
    name = first.name.lower()
    if scene.state.now not in ("camp", "town"):
        return first, "Recovery waits for camp or town."
    if first.recovery == "meal":
        return first, f"{member.name} is {name}, and must eat and drink first."
    if first.key in scene.state.stays.get(character, Stay()).tried:
        return first, f"{member.name} has had this phase’s try at {name}, which blocks the rest."
    return first, ""

"""The adventures that ship with a game. Each is a folder, just as the Book exports one."""

import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Adventure:
    """As the home page lists it."""

    key: str  # of its page
    name: str
    pitch: str
    folder: Path


def shipped_with(game: str) -> dict[str, Adventure]:
    """By their folders' names."""
    found = {}
    for path in sorted(Path(__file__).with_name(game).glob("adventures/*/manifest.json")):
        manifest = json.loads(path.read_bytes())
        found[path.parent.name] = Adventure(
            manifest["key"], manifest["title"], manifest["pitch"], path.parent
        )
    return found

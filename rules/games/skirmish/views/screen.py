"""What the shared screen shows of the scene."""

from collections.abc import Hashable

from rules.games.scene import ONLOOKER
from rules.games.skirmish.state import SkirmishScene
from rules.games.skirmish.views.panels import panels


def screen_panels(scene: SkirmishScene) -> dict[str, Hashable]:
    views, fight = panels(scene, ONLOOKER), scene.state.fight
    return {
        "turn": views["turn"] if fight else None,
        "order": views["order"],
        "foes": None if fight else views["foes"],
    }

"""What the shared screen shows of the scene."""

from collections.abc import Hashable

from rules.games.birg.state import BirgScene
from rules.games.birg.views.panels import panels
from rules.games.scene import ONLOOKER


def screen_panels(scene: BirgScene) -> dict[str, Hashable]:
    views = panels(scene, ONLOOKER)
    # Foes who are in the sequence are listed there.
    foes = None if views["sequence"] else views["foes"]
    return {name: views[name] for name in ("flags", "sequence", "phase", "road")} | {"foes": foes}

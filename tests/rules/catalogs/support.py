import json

from rules.catalogs import catalog_of, files, importing
from rules.catalogs.merge import merge
from rules.games.birg.catalog import Catalog
from rules.models import Setting

MILL = {
    "descriptors": [
        {"name": "sack-hauler", "points": 2, "measure": "frame", "raises": ["strength", "force"]},
        {
            "name": "miller",
            "points": 1,
            "measure": "craft",
            "group": "Trades",
            "requires_descriptors": ["sack-hauler"],
            "raises": ["dynamics"],
            "text": "Mind the gears.",
        },
    ],
    "backgrounds": [{"name": "Riverside", "expected": ["sack-hauler"], "ordinary": ["miller"]}],
    "aspects": [{"name": "Floury", "unexpected": ["sack-hauler"]}],
    "arcs": [{"name": "Drifter"}],
    "dangers": [{"name": "millstone", "damage": [{"type": "crushing", "dice": "□◇"}]}],
    "gear": [{"name": "quern", "danger": "millstone"}, {"name": "loaf", "meals": 2}],
    "foes": [{"name": "Runaway wheel", "mayhem": True, "attacks": ["millstone"]}],
    "ready_mades": [
        {
            "name": "Hob",
            "background": "Riverside",
            "descriptors": ["sack-hauler", "miller"],
            "raises": ["strength", "dynamics"],
            "gear": ["loaf", "loaf", "quern"],
        }
    ],
}


def draft_of(content, filename="file"):
    if isinstance(content, dict):
        content = json.dumps(content)
    return files.read(content.encode() if isinstance(content, str) else content, filename)


def checked(content, filename="file"):
    return merge(Catalog(name="Empty"), draft_of(content, filename))


def imported(setting, content, filename="file"):
    return importing.apply(setting, draft_of(content, filename))


def fresh(setting):
    return catalog_of(Setting.objects.get(pk=setting.pk))

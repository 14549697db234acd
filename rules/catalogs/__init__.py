"""Settings' catalogs: stored, checked, imported and exported."""

from rules.catalogs import store, upgrade
from rules.catalogs.games import SCHEMAS
from rules.games.catalog import BaseCatalog
from rules.games.registry import GAMES
from rules.models import Setting

__all__ = ["catalog_of", "install_starters"]

# One snapshot a setting, so that a long evening of edits does not pile them up.
_snapshots: dict[int, tuple[str, BaseCatalog]] = {}


def catalog_of(setting: Setting) -> BaseCatalog:
    """The setting as plain values, retired entries included. No query unless it has changed."""
    revision, catalog = _snapshots.get(setting.pk, ("", None))
    if catalog is None or revision != setting.revision:
        catalog = store.read(setting)
        _snapshots[setting.pk] = (setting.revision, catalog)
    return catalog


def install_starters() -> None:
    """Create or upgrade each game's starter setting, leaving admins' edits alone."""
    for game in GAMES:
        upgrade.install_starter(SCHEMAS[game])

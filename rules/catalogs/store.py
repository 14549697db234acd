"""Between a catalog's rows and its plain values."""

from collections import defaultdict

from django.db import transaction

from rules.catalogs import layers
from rules.catalogs.batches import Batch, columns
from rules.catalogs.games import SCHEMAS
from rules.catalogs.kinds import Fields, Kind
from rules.catalogs.news import announced
from rules.games.catalog import BaseCatalog
from rules.games.world import World
from rules.models import Setting

# One snapshot a setting, so that a long evening of edits does not pile them up.
_snapshots: dict[int, tuple[str, BaseCatalog]] = {}


def catalog_of(setting: Setting) -> BaseCatalog:
    """The setting as plain values, with what it inherits and what is retired.

    It makes no query unless the setting, or one that it builds on, has changed.
    """
    if (catalog := _kept(setting)) is None:
        fresh = read(setting)
        # Tables that open together all read it, and would each hold on to a copy.
        catalog = _kept(setting) or fresh
        _snapshots[setting.pk] = (setting.revision, catalog)
    return catalog


def _kept(setting: Setting) -> BaseCatalog | None:
    revision, catalog = _snapshots.get(setting.pk, ("", None))
    return catalog if revision == setting.revision else None


def read(setting: Setting) -> BaseCatalog:
    """The catalog as it stood at one moment. No lock is taken: it is read again if it changed."""
    stored = Setting.objects.filter(pk=setting.pk)
    while True:
        row = stored.select_related("parent").first() or setting
        kinds = SCHEMAS[row.game].kinds
        base = inherited(row)
        layer = {section: _read_kind(kind, row) for section, kind in kinds.items()}
        if not stored.exclude(revision=row.revision).exists():
            return layers.overlay(base, layer, **_heading(row, base))


def inherited(setting: Setting) -> BaseCatalog:
    """What the setting would be with nothing of its own."""
    if setting.parent:
        return catalog_of(setting.parent)
    return SCHEMAS[setting.game].catalog(name=setting.name)


def _heading(setting: Setting, base: BaseCatalog) -> Fields:
    fields = {field: getattr(setting, field) for field in SCHEMAS[setting.game].heading}
    if setting.world is not None:
        fields["world"] = World.model_validate(dict(base.world) | setting.world)
    return {field: value for field, value in fields.items() if value is not None}


def _read_kind(kind: Kind, setting: Setting) -> list[Fields]:
    """A setting's own entries, which name others by key."""
    named = {f.name: f"{f.name}__key" if f.is_relation else f.name for f in columns(kind)}
    rows = kind.model.objects.filter(setting=setting).order_by("pk")
    entries: dict[int, Fields] = {
        pk: defaultdict(list, zip(named, row, strict=True))
        for pk, *row in rows.values_list("pk", *named.values())
    }
    if not entries:
        return []
    # Only the links of the rows above: an admin may add an entry between two queries.
    ours = rows.filter(pk__lte=max(entries))
    for field in kind.model._meta.many_to_many:
        owner, target = field.m2m_field_name(), field.m2m_reverse_field_name()
        links = field.remote_field.through.objects.filter(**{f"{owner}__in": ours})
        for pk, key in links.order_by("pk").values_list(owner, f"{target}__key"):
            entries[pk][field.name].append(key)
    kind.finish_reading(entries, ours)
    return [dict(entry) for entry in entries.values()]


def own_keys(setting: Setting) -> dict[str, set[str]]:
    """By section, the keys of the entries that a setting adds, changes or leaves out."""
    return {
        section: set(kind.model.objects.filter(setting=setting).values_list("key", flat=True))
        for section, kind in SCHEMAS[setting.game].kinds.items()
    }


def write(setting: Setting, catalog: BaseCatalog) -> None:
    """Store the entries that are new or changed, found by their keys. Nothing is deleted."""
    with announced(setting):
        Batch(setting, read(setting), catalog).save(inherited(setting))


def create(setting: Setting, catalog: BaseCatalog) -> None:
    """Store a new setting. The database is locked only while its rows go in."""
    base = inherited(setting)
    batch = Batch(setting, base, catalog)
    with transaction.atomic():
        batch.save(base)

"""What importing a draft would do to a catalog. It adds and changes, and never removes."""

import re
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ValidationError

from rules import faults
from rules.catalogs import cells, layers
from rules.catalogs.draft import Draft, Record
from rules.catalogs.games import schema_of
from rules.catalogs.kinds import Kind
from rules.games.catalog import BaseCatalog, Entry
from rules.games.world import World
from rules.models.entry import new_key
from rules.names import folded

# Looking for a near miss costs a pass over every name, so only the first few faults get one.
_SUGGESTIONS = 10
_FAULTS_TOLD = 10  # of one entry


@dataclass(frozen=True)
class Difference:
    """One field, before and after."""

    field: str
    old: str
    new: str


@dataclass(frozen=True)
class Change:
    """An entry, or a setting's own fields, as an import would leave them."""

    noun: str
    entry: Entry | BaseCatalog
    differences: tuple[Difference, ...] = ()
    card: str = ""  # see `Kind`


@dataclass
class Plan:
    """All that an import would do."""

    catalog: BaseCatalog  # as it would be
    notes: list[str]
    problems: list[str] = field(default_factory=list)  # if there is one, nothing may be stored
    added: list[Change] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    unchanged: int = 0

    @property
    def summary(self) -> str:
        return f"{len(self.added)} added, {len(self.changed)} changed, {self.unchanged} unchanged"


def merge(current: BaseCatalog, draft: Draft, every_problem: bool = True) -> Plan:
    """Without `every_problem` it stops at the first, since explaining thousands takes seconds."""
    plan = Plan(current, draft.notes)
    heading = _heading(current, draft, plan)
    kinds = schema_of(current).kinds
    names = _Names(kinds)
    sections = {}
    for section, kind in kinds.items():
        records = [record for record in draft.records if record.section == section]
        sections[section] = _merge_kind(kind, current, records, names, plan, every_problem)
        if not every_problem and any(record.faults for record in records):
            break
    plan.catalog = heading.model_copy(update=sections | {"world": current.world})
    if draft.world is not None and not any(record.faults for record in draft.records):
        _merge_world(draft.world, names, plan)
    plan.problems += [problem for record in draft.records for problem in record.problems]
    return plan


def _heading(current: BaseCatalog, draft: Draft, plan: Plan) -> BaseCatalog:
    old = type(current)(**current.model_dump(include=set(schema_of(current).heading)))
    try:
        # A setting keeps its own name, or importing another's export would leave two alike.
        new = type(current).model_validate(dict(old) | draft.heading | {"name": old.name})
    except ValidationError as error:
        plan.problems += [f"The setting’s {fault}." for fault in _faults(error)]
        return old
    if new != old:
        plan.changed.append(Change("setting", new, differences(old, new)))
    return new


def _merge_world(given: dict[str, Any], names: "_Names", plan: Plan) -> None:
    """A file's world takes the place of the setting's as a whole."""
    catalog = plan.catalog
    customs, keys = schema_of(catalog).customs, layers.keys_by_name(catalog)

    def key_of(section: str, name: str) -> str | None:
        if (found := names.find(section, name)) is None:
            plan.problems.append(f"In the world, {names.unknown(section, name)}.")
        return keys.get((section, found or ""))

    try:
        world = World.model_validate(given).relinked(customs, key_of)
    except ValidationError as error:
        plan.problems += [f"The world’s {fault}." for fault in _faults(error)]
        return
    if world != catalog.world:
        called = layers.names_by_key(catalog)
        old, new = (w.relinked(customs, lambda *k: called.get(k)) for w in (catalog.world, world))
        plan.catalog = catalog.model_copy(update={"world": world})
        plan.changed.append(Change("world", plan.catalog, differences(old, new)))


class _Names:
    """The names that entries will have, and the spellings by which a file may refer to them."""

    def __init__(self, kinds: dict[str, Kind]) -> None:
        self._kinds = kinds
        self.renamed: dict[tuple[str, str], str] = {}
        self._exact: dict[str, dict[str, str]] = {section: {} for section in kinds}
        self._loose: dict[tuple[str, str], set[str]] = {}
        self._suggested = 0

    def add(self, section: str, name: str) -> bool:
        """Notes a name. False if it is taken."""
        if (spelling := folded(name)) in self._exact[section]:
            return False
        self._exact[section][spelling] = name
        self._loose.setdefault((section, _squeezed(name)), set()).add(name)
        return True

    def find(self, section: str, name: str) -> str | None:
        if exact := self._exact[section].get(folded(name)):
            return exact
        loose = self._loose.get((section, _squeezed(name)), set())
        return min(loose) if len(loose) == 1 else None

    def apart(self, section: str, name: str) -> list[str]:
        """Two names from "smeller and deft", unless that is itself a name."""
        parts = re.split(r"(?:^| )and ", name)
        return [name] if self.find(section, name) else [part for part in parts if part] or [name]

    def unknown(self, section: str, name: str) -> str:
        self._suggested += 1
        known = self._exact[section].values() if self._suggested <= _SUGGESTIONS else ()
        noun = self._kinds[section].noun
        return f"there is no {noun} {cells.quoted(name)}{cells.suggestion(name, known)}"


def _squeezed(name: str) -> str:
    """The name without hyphens and spaces, which text copied from a PDF loses."""
    return re.sub(r"[-‐‑– ]", "", folded(name))


def _merge_kind(
    kind: Kind,
    current: BaseCatalog,
    records: list[Record],
    names: _Names,
    plan: Plan,
    every_problem: bool,
) -> tuple[Entry, ...]:
    section = kind.section
    stored = {entry.key: entry for entry in kind.entries(current)}
    matched = _match(stored, records)
    for key, entry in stored.items():
        if key not in matched:
            names.add(section, entry.name)
    for key, record in matched.items():
        if not names.add(section, record.name):
            record.faults.append(f"another {kind.noun} has that name")
        if key in stored:
            names.renamed[section, stored[key].name] = record.name
    entries = {
        key: kind.relinked(entry, lambda *named: names.renamed.get(named, named[1]))
        for key, entry in stored.items()
    }
    for key, record in matched.items():
        old = entries.get(key)
        new = _entry(kind, old, key, record, names, plan)
        if record.faults and not every_problem:
            break
        if not new:
            continue
        entries[key] = new
        if old is None:
            plan.added.append(Change(kind.noun, new, card=kind.card))
        elif new.written() != old.written():
            plan.changed.append(Change(kind.noun, new, differences(old, new)))
        else:
            plan.unchanged += 1
    return tuple(entries.values())


def _match(stored: dict[str, Entry], records: list[Record]) -> dict[str, Record]:
    """Each record by the key of its entry: the same key, or else the same name, or a new one."""
    given = {record.fields.get("key") for record in records}
    by_name = {folded(entry.name): entry for entry in stored.values() if entry.key not in given}
    matched: dict[str, Record] = {}
    seen: dict[str, Record] = {}
    for record in records:
        if not record.name:
            continue
        key = record.fields.get("key")
        if key not in stored and (namesake := by_name.get(folded(record.name))):
            key, record.fields["name"] = namesake.key, namesake.name
        if (first := seen.setdefault(folded(record.name), record)) is not record:
            record.faults.append(f"the name is also used at {first.where.lower()}")
        elif (first := matched.setdefault(key or new_key(), record)) is not record:
            record.faults.append(f"its key is also used at {first.where.lower()}; clear one")
    return matched


def _entry(
    kind: Kind, old: Entry | None, key: str, record: Record, names: _Names, plan: Plan
) -> Entry | None:
    if record.faults:
        return None
    fields: dict[str, Any] = dict(old or {}) | record.fields | {"key": key}
    fields |= dict.fromkeys(kind.value.derived)  # the catalog fills these in afresh
    try:
        entry = kind.value.model_validate({f: v for f, v in fields.items() if v is not None})
    except ValidationError as error:
        record.faults += _faults(error)
        return None
    own = [link for link, section in kind.links.items() if section == kind.section]
    for link in own:
        named = [part for name in getattr(entry, link) for part in names.apart(kind.section, name)]
        others = tuple(name for name in named if names.find(kind.section, name) != entry.name)
        if len(others) < len(named) and link in record.fields:
            _names_itself(record, link, plan)
        entry = entry.model_copy(update={link: others if link in record.fields else tuple(named)})
    unknown = [named for named in kind.references(entry) if not names.find(*named)]
    record.faults += [names.unknown(*named) for named in unknown[:_FAULTS_TOLD]]
    return kind.relinked(entry, lambda *named: names.find(*named) or named[1])


def _names_itself(record: Record, link: str, plan: Plan) -> None:
    """A fault, except in an export, which has keys: what release 0.2.0 allowed must still open."""
    cause = f"{link.replace('_', ' ')}: it names itself"
    if record.fields.get("key"):
        plan.notes.append(f"{record.where} ({record.name}): {cause}, which was left out.")
    else:
        record.faults.append(f"{cause}. A cycle like that can never be met")


def _faults(error: ValidationError) -> list[str]:
    found = []
    for fault in error.errors(include_url=False, include_input=False)[:_FAULTS_TOLD]:
        path = [part.replace("_", " ") for part in faults.path(fault) if isinstance(part, str)]
        cause = "none given" if fault["type"] == "missing" else faults.cause(fault)
        found.append(": ".join([*path, cause[0].lower() + cause[1:]]))
    return found


def differences(old: BaseModel, new: BaseModel) -> tuple[Difference, ...]:
    before, after = old.model_dump(mode="json"), new.model_dump(mode="json")
    return tuple(
        Difference(name.replace("_", " "), _shown(before[name]), _shown(value))
        for name, value in after.items()
        if value != before[name] and name not in getattr(new, "derived", ())
    )


def _shown(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case list():
            return ", ".join(map(_shown, value))
        case dict():
            return " ".join(map(_shown, value.values()))
    return "" if value is None else str(value)

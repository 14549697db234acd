"""Where the catalog has changed since a sheet copied from it. Nothing changes until accepted."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

from rules.games.birg.building.choices import BirgEdit
from rules.games.birg.building.index import index_of
from rules.games.birg.catalog import Catalog
from rules.games.birg.sheet import Sheet
from rules.games.catalog import Entry
from rules.games.commands import Commands, Ids
from rules.refusal import Refusal
from rules.words import listed

commands = Commands()


@dataclass(frozen=True)
class Difference:
    part: str
    before: str
    after: str


@dataclass(frozen=True)
class Update:
    id: str  # of this very wording, so that nobody accepts one that they haven't seen
    name: str
    differences: tuple[Difference, ...]


def _outdated(sheet: Sheet, catalog: Catalog) -> Iterator[tuple[object, str, Entry, Update]]:
    """For each outdated copy: what holds it, in which attribute, the new entry and the offer."""
    keyed = index_of(catalog).keyed
    places: list[tuple[object, str]] = [(sheet, part) for part in ("background", "aspect", "arc")]
    places += [(taken, "descriptor") for taken in sheet.descriptors]
    places += [(item, "gear") for item in sheet.outfit.items]
    for holder, part in places:
        old = getattr(holder, part)
        new = keyed.get((type(old), old.key)) if old else None
        if new and new != old and (differences := tuple(_differences(old, new))):
            digest = hashlib.blake2b(new.model_dump_json().encode(), digest_size=6).hexdigest()
            yield holder, part, new, Update(digest, old.name, differences)


def _differences(old: Entry, new: Entry) -> Iterator[Difference]:
    for part, before in old:
        after = getattr(new, part)
        if before == after or part == "retired":
            continue
        if isinstance(before, tuple) and sorted(before) == sorted(after):
            continue
        if part in ("expected", "ordinary"):  # long lists, of which little changes
            had, has = set(before), set(after)
            before, after = tuple(sorted(had - has)), tuple(sorted(has - had))
        yield Difference(part.replace("_", " "), _worded(before), _worded(after))


def _worded(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)


def updates(sheet: Sheet, catalog: Catalog) -> tuple[Update, ...]:
    """As many as one command can accept. Any others are offered after those."""
    return tuple({update.id: update for *_, update in _outdated(sheet, catalog)}.values())[:100]


@commands.anyone
def accept_updates(edit: BirgEdit, ids: Ids) -> None:
    sheet, names = edit.sheet, []
    for holder, part, new, update in list(_outdated(sheet, edit.catalog)):
        if update.id in ids:
            setattr(holder, part, new)
            names.append(update.name)
    if not names:
        raise Refusal("That entry has changed again, or is already up to date.")
    if len({taken.descriptor.name for taken in sheet.descriptors}) < len(sheet.descriptors):
        raise Refusal("That would give two descriptors one name. Update or remove the other first.")
    edit.summary = f"Accepted the catalog’s update to {listed(dict.fromkeys(names))}."

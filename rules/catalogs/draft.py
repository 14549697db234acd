"""What a file says, before it is compared with any setting."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from rules.catalogs import cells
from rules.catalogs.kinds import Schema
from rules.games.catalog import MAX_NAMED
from rules.memo import memoized
from rules.refusal import Refusal

MAX_BYTES = 10 * 1024 * 1024
MAX_ENTRIES = 20_000

_ANY_ENTRY = {"name": cells.name, "key": cells.name, "text": cells.text, "group": cells.name}


def check_count(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Refusal(f"The file has more than {MAX_ENTRIES:,} entries. Split it into parts.")


@memoized(256)  # every entry of a file has the same few
def field_name(heading: str) -> str:
    """`requires_abilities`, from "Requires Abilities:", "requiresAbilities" and the like."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:100])
    return "_".join(re.findall(r"[^\W_]+", spaced.lower()))


@dataclass
class Record:
    """One entry. It has only the fields that the file gave: an import leaves the others alone."""

    section: str
    where: str  # as a person would find it: "Row 4"
    fields: dict[str, Any] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return str(self.fields.get("name", ""))

    @property
    def problems(self) -> list[str]:
        named = f" ({self.name[:80]})" if self.name else ""
        return [f"{self.where}{named}: {fault}." for fault in self.faults]


@dataclass
class Draft:
    """The entries that a file gives."""

    schema: Schema  # of the game that is expected, unless JSON names another
    heading: dict[str, Any] = field(default_factory=dict)
    records: list[Record] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was skipped or assumed
    builds_on: str = ""  # the short name of a setting, if the file is only a layer on that
    world: dict[str, Any] | None = None  # the fields of a `World`, naming entries by name

    def afresh(self) -> "Draft":
        """A copy, since comparing a draft with a setting writes on it."""
        records = [Record(r.section, r.where, dict(r.fields), [*r.faults]) for r in self.records]
        return replace(self, records=records, notes=[*self.notes])

    @property
    def game(self) -> str:
        return self.schema.game

    def add(self, section: str, where: str, given: dict[str, Any]) -> Record:
        check_count(len(self.records) + 1)
        record = Record(section, where)
        columns = self.schema.columns
        readers = columns.readers if columns and columns.section == section else _ANY_ENTRY
        for name, value in given.items():
            try:
                if isinstance(value, list | dict) and len(value) > MAX_NAMED:
                    raise ValueError(f"this may have at most {MAX_NAMED:,} items")
                record.fields[name] = readers[name](value) if name in readers else value
            except ValueError as error:
                record.faults.append(f"{name.replace('_', ' ')}: {error}")
        if not record.name:
            record.faults.append("it has no name")
        self.records.append(record)
        return record

"""Descriptors as rows under a header, which CSV and XLSX share."""

from collections.abc import Iterable, Iterator, Sequence

from rules.catalogs import cells
from rules.catalogs.draft import Draft, field_name
from rules.games.birg.catalog import Catalog
from rules.refusal import Refusal

HEADER_WITHIN = 50  # rows of titles and remarks may come first
_ALIASES = {
    "descriptor": "name",
    "descriptor_name": "name",
    "cost": "points",
    "pts": "points",
    "requires": "requires_descriptors",
    "requires_descriptor": "requires_descriptors",
    "required_descriptors": "requires_descriptors",
    "requires_ability": "requires_abilities",
    "required_abilities": "requires_abilities",
    "raises_abilities": "raises",
    "description": "text",
    "category": "group",
}
_COLUMNS = {
    heading.replace("_", ""): column
    for heading, column in ({name: name for name in cells.DESCRIPTOR} | _ALIASES).items()
}


def _column(heading: str) -> str | None:
    return _COLUMNS.get(field_name(heading).replace("_", ""))


def is_header(row: Sequence[str]) -> bool:
    columns = {_column(heading) for heading in row[:200]} - {None}
    return "name" in columns and len(columns) > 1


def read(rows: Iterable[Sequence[str]], draft: Draft, label: str = "Row") -> bool:
    """Add the rows below the header to the draft. False if there is no header."""
    numbered = enumerate(rows, start=1)
    for number, header in numbered:
        if is_header(header):
            break
        if number >= HEADER_WITHIN:
            return False
    else:
        return False
    columns = _columns(header, f"{label} {number}", draft)
    width = max(index for index, heading in enumerate(header) if heading.strip()) + 1
    for number, row in numbered:
        if not "".join(row).strip() or row == header:
            continue
        given = {name: row[index] if index < len(row) else "" for name, index in columns.items()}
        record = draft.add("descriptors", f"{label} {number}", given)
        if extra := "".join(row[width:]).strip():
            record.faults.append(
                f"{cells.quoted(extra)} is beyond the last heading; "
                "in CSV, a cell that holds the separator needs quotes around it"
            )
    return True


def _columns(header: Sequence[str], where: str, draft: Draft) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(header[:200]):
        name = _column(heading)
        if name in columns:
            raise Refusal(f"{where}: two columns give the {name.replace('_', ' ')}. Remove one.")
        if name:
            columns[name] = index
        elif heading.strip():
            # A misspelt heading would otherwise drop its whole column without a word.
            known = [name.replace("_", " ") for name in cells.DESCRIPTOR]
            hint = cells.suggestion(heading.strip().lower(), known)
            if hint and not any(f"“{h.strip().lower()}”" in hint for h in header):
                raise Refusal(f"{where}: the heading {cells.quoted(heading)} is unknown{hint}.")
            draft.notes.append(f"The column {cells.quoted(heading)} was ignored.")
    return columns


def write(catalog: Catalog) -> Iterator[list[str | int]]:
    yield [name.replace("_", " ") for name in cells.DESCRIPTOR]
    for descriptor in catalog.descriptors:
        yield [_cell(getattr(descriptor, name)) for name in cells.DESCRIPTOR]


def _cell(value: str | int | tuple[str, ...]) -> str | int:
    if isinstance(value, bool):
        return "yes" if value else ""
    return cells.joined(value) if isinstance(value, tuple) else value

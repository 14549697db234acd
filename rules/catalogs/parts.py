"""Rows that belong to an entry, such as its links."""

from typing import Any

from rules.catalogs.kinds import Fields

# Well under SQLite's limit on the variables of one query.
_BATCH = 500


def replace_rows(model: Any, owner: str, owners: list[int], rows: list[Fields]) -> None:
    for start in range(0, len(owners), _BATCH):
        model.objects.filter(**{f"{owner}__in": owners[start : start + _BATCH]}).delete()
    model.objects.bulk_create([model(**row) for row in rows])

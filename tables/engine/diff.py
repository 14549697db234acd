"""The parts of a JSON document that a command changed, and how to put them back.

A change is `{"path": [...], "before": ..., "after": ...}`. It has no "before" where the part is
new, and no "after" where it was removed. Dicts are compared key by key; a list is one part.

Of a long list whose items have ids, a change keeps only the items that differ, each with its place,
as "removed" and "added". Its "ids" stands for the ids of the whole list, before and after.
"""

import hashlib
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import Any

Change = dict[str, Any]
_ABSENT = object()
_SHORT = 3  # items in a list that may as well be kept whole


def between(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        keys = [key for key, part in after.items() if before.get(key, _ABSENT) != part]
        for key in sorted([*keys, *(before.keys() - after.keys())]):
            yield from between(before.get(key, _ABSENT), after.get(key, _ABSENT), (*path, key))
    elif (old := _ids(before)) and (new := _ids(after)) and len(old) > _SHORT:
        edits = _edits(before, after, _matches(old, new))
        yield {"path": list(path), "ids": [_digest(old), _digest(new)]} | edits
    else:
        sides = {"before": before, "after": after}
        yield {"path": list(path)} | {k: v for k, v in sides.items() if v is not _ABSENT}


def _ids(items: Any) -> list[str]:
    """Empty, unless it is a list of things that each have an id."""
    if not isinstance(items, list):
        return []
    ids = [str(item["id"]) for item in items if isinstance(item, dict) and "id" in item]
    return ids if len(ids) == len(items) else []


def _digest(ids: list[str]) -> str:
    return hashlib.blake2b("\n".join(ids).encode(), digest_size=8).hexdigest()


def _matches(old: list[str], new: list[str]) -> Iterable[tuple[int, int]]:
    """The places, before and after, of the ids that have kept their order."""
    both = set(old) & set(new)
    if [id for id in old if id in both] == [id for id in new if id in both]:  # as is usual
        places = ([at for at, id in enumerate(ids) if id in both] for ids in (old, new))
        return zip(*places, strict=True)
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return [(was + n, now + n) for was, now, size in blocks for n in range(size)]


def _edits(before: list[Any], after: list[Any], matches: Iterable[tuple[int, int]]) -> Change:
    removed, added = dict(enumerate(before)), dict(enumerate(after))
    for old, new in matches:
        if before[old] is after[new] or before[old] == after[new]:
            del removed[old], added[new]
    return {"removed": [*map(list, removed.items())], "added": [*map(list, added.items())]}


def _has_items(items: Any, ids: str, placed: list[list[Any]]) -> bool:
    return _digest(_ids(items)) == ids and all(_holds(items[at], item) for at, item in placed)


def inverse(changes: list[Change]) -> list[Change]:
    """The changes that take these back."""
    other = {"path": "path", "before": "after", "after": "before"}
    return [{other[side]: value for side, value in change.items()} for change in changes]


def overlap(these: list[Change], those: list[Change]) -> bool:
    """Whether any part of one is, holds or lies inside a part of the other."""
    return any(
        all(a == b for a, b in zip(this["path"], that["path"], strict=False))
        for this in these
        for that in those
    )


def _find(document: Any, path: list[str]) -> Any:
    for key in path:
        document = document.get(key, _ABSENT) if isinstance(document, dict) else _ABSENT
    return document


def _holds(value: Any, recorded: Any) -> bool:
    """Equal, but for fields that a later version of the game added to its data."""
    if isinstance(value, dict) and isinstance(recorded, dict):
        return all(_holds(value.get(key, _ABSENT), part) for key, part in recorded.items())
    if isinstance(value, list) and isinstance(recorded, list):
        return len(value) == len(recorded) and all(map(_holds, value, recorded))
    return bool(value == recorded)


def clash(document: dict[str, Any], changes: list[Change]) -> list[str] | None:
    """The path of a part that no longer holds what the changes left in it."""
    for change in changes:
        path: list[str] = change["path"]
        has_parent = isinstance(_find(document, path[:-1]), dict)
        if not (has_parent and _is_as_left(_find(document, path), change)):
            return path
    return None


def _is_as_left(part: Any, change: Change) -> bool:
    if "ids" in change:
        return _has_items(part, change["ids"][1], change["added"])
    return _holds(part, change.get("after", _ABSENT))


def _is_back(part: Any, change: Change) -> bool:
    if "ids" in change:
        return _has_items(part, change["ids"][0], change["removed"])
    return bool(part == change.get("before", _ABSENT))


def outstanding(document: dict[str, Any], changes: list[Change]) -> list[Change]:
    """The changes whose parts are not already back as they were."""
    return [c for c in changes if not _is_back(_find(document, c["path"]), c)]


def revert(document: dict[str, Any], changes: list[Change]) -> None:
    for change in changes:
        *parents, key = change["path"]
        parent = _find(document, parents)
        if "ids" in change:
            added = {at for at, _ in change["added"]}
            parent[key] = [item for at, item in enumerate(parent[key]) if at not in added]
            for at, item in change["removed"]:
                parent[key].insert(at, item)
        elif "before" in change:
            parent[key] = change["before"]
        else:
            del parent[key]

"""The version of a stored shape, and the chain of functions that brings an older one up to date."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

# Takes the JSON of one version and returns that of the next, leaving its argument as it was.
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


def newest(upgrades: Sequence[Upgrade]) -> int:
    """The first upgrade takes version 1 to 2, the second 2 to 3, and so on."""
    return len(upgrades) + 1


def is_readable(version: object, latest: int) -> bool:
    """Of a file's version, which whoever edits it may have put in quotes."""
    return any(version in (number, str(number)) for number in range(1, latest + 1))


def upgraded(stored: Mapping[str, Any], upgrades: Sequence[Upgrade]) -> dict[str, Any]:
    """`stored` in its newest version. With no `version` it is the first. Raises `ValueError`."""
    version = stored.get("version", 1)
    if type(version) is not int or version < 1:
        raise ValueError("Its version is not a whole number from 1 up")
    if version > newest(upgrades):
        raise ValueError("It was saved by a later version of BIRG Table. This one needs upgrading")
    data = dict(stored)
    for number, upgrade in enumerate(upgrades[version - 1 :], version):
        try:
            data = upgrade(data)
        except (LookupError, TypeError, AttributeError) as error:
            # Files come from anywhere, and are checked only after this.
            raise ValueError(f"It doesn’t have the shape of version {number}") from error
    return data | {"version": newest(upgrades)}

"""JSON from outside, limited to what every database can store and every page can draw."""

import json
import math
from collections.abc import Callable
from typing import Any

from pydantic_core import to_json

from rules.faults import json_fault
from rules.refusal import Refusal

MAX_DEPTH = 32
MAX_VALUES = 200_000
NO_NUL = "That holds a NUL character, which can’t be stored."
_TOO_DEEP = f"That JSON is nested more than {MAX_DEPTH} deep."
_OBJECT_VALUES = 8
_AT_ONCE = 500  # items
_STRETCH = 16_384  # characters that are counted at once


def loads(text: str | bytes, **options: Any) -> Any:
    """`json.loads`, with a hook: the parser lets other threads run only when it calls Python."""
    return json.loads(text, object_hook=lambda found: found, **options)


def dumps(value: Any, dump: Callable[[Any], bytes] = to_json) -> bytes:
    """What `dump` gives. A long list or dict goes in parts, between which other threads run."""
    if not isinstance(value, list | dict) or len(value) <= _AT_ONCE:
        return dump(value)
    kind, items = (dict, list(value.items())) if isinstance(value, dict) else (list, value)
    parts = [dump(kind(items[at : at + _AT_ONCE])) for at in range(0, len(items), _AT_ONCE)]
    return b"%b%b%b" % (parts[0][:1], b",".join(part[1:-1] for part in parts), parts[0][-1:])


def check_size(text: str | bytes, most: int = MAX_VALUES) -> int:
    """Count the values in JSON without parsing it, and refuse too many.

    Parsed, three bytes of `[],` take 64. An object counts as several, since checking an empty
    one finds a fault for each field that it lacks.
    """
    if isinstance(text, bytes):
        text = text.decode(json.detect_encoding(text), "replace")
    values, in_string, escape = 0, False, ""
    for at in range(0, len(text), _STRETCH):
        stretch = (escape + text[at : at + _STRETCH]).replace("\\\\", "").replace('\\"', "")
        escape = "\\" if stretch.endswith("\\") else ""
        parts = stretch.split('"')  # which lie in and out of strings by turns
        outside = parts[1::2] if in_string else parts[::2]
        in_string ^= len(parts) % 2 == 0
        strings = len(outside) if in_string else len(outside) - 1
        bare = "".join(outside)
        values += strings + bare.count(",") + bare.count("[") + bare.count("{") * _OBJECT_VALUES
        if values > most:
            raise Refusal("That holds far more values than it can need.")
    return values


def limit_size(text: str | bytes, most: int) -> None:
    """As `check_size`, without counting where the text is too short to hold so many."""
    if len(text) > most // _OBJECT_VALUES:
        check_size(text, most)


def read_object(text: str | bytes | None, what: str, most: int = MAX_VALUES) -> dict[str, Any]:
    """A JSON object, parsed. `check` is apart, so that a caller can first see whom to answer."""
    text = text or ""
    limit_size(text, most)
    try:
        found = loads(text)
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise Refusal(f"{what} must be a JSON object, but {json_fault(error)}.") from None
    except ValueError:
        found = None
    if not isinstance(found, dict):
        raise Refusal(f"{what} must be a JSON object.")
    return found


def parse(text: str, **options: Any) -> Any:
    """JSON whose size has been checked, parsed and checked. `options` are `json.loads`'s."""
    try:
        found = loads(text, **options)
    except json.JSONDecodeError as error:
        raise Refusal(f"That isn’t valid JSON: {json_fault(error)}.") from None
    except RecursionError:
        raise Refusal(f"That isn’t valid JSON: it is nested more than {MAX_DEPTH} deep.") from None
    except ValueError:
        raise Refusal("That holds a number that is too long to read.") from None
    check(found)
    return found


def check(value: Any, depth: int = 0) -> None:
    """Refuse what can't be stored."""
    if isinstance(value, str):
        if "\0" in value:
            raise Refusal(NO_NUL)
        try:
            value.encode()
        except UnicodeEncodeError:
            raise Refusal("That holds half of a character, which can’t be stored.") from None
    elif isinstance(value, float) and not math.isfinite(value):
        raise Refusal("That holds a number that isn’t finite.")
    elif isinstance(value, dict | list):
        if depth >= MAX_DEPTH:
            raise Refusal(_TOO_DEEP)
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            check(part, depth + 1)

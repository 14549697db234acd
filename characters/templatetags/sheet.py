"""Tags for sheets, wherever they are shown."""

import hashlib
import json
from collections.abc import Iterable

from django import template
from django.urls import reverse

from rules.games.fields import as_typed

register = template.Library()


@register.inclusion_tag("characters/field.html")
def field(
    character: object,
    *path: str,
    value: object,
    label: str,
    rows: int = 0,
    choices: Iterable[str] = (),
    limit: int = 80,
    hint: str = "",
) -> dict[str, object]:
    """A control that saves as it is typed in, such as `{% field id "name" value=… label=… %}`.

    It is a text area if given `rows`, a list if given `choices`, and otherwise follows the value.
    """
    where = json.dumps(path)
    return {
        "id": hashlib.blake2b(f"{character}{where}".encode(), digest_size=5).hexdigest(),
        "url": reverse("character-field", args=[character]),
        "path": where,
        "type": {bool: "checkbox", int: "number"}.get(type(value), "text"),
        "value": as_typed(value),
        "label": label,
        "rows": rows,
        "choices": choices,
        "limit": limit,
        "hint": hint,
    }

"""Right-to-left names and words inside our left-to-right sentences.

Left alone, such a name draws the numbers, commas and names after it into its own direction. The
log stores whole sentences, so the names are found again by their script.
"""

import re
from html import escape

from django.utils.safestring import SafeString, mark_safe

_LETTER = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_NAME = rf"{_LETTER}(?:[ '’\u200c\u200d-]*(?:{_LETTER}|\((?:{_LETTER}| )+\)))*"
# What someone typed, in quotes or after a colon, stays whole with its own commas and numbers.
_TYPED = rf"(?<=“){_LETTER}[^A-Za-z“”]*(?=”)|(?<=: ){_LETTER}[^A-Za-z:]*$"
_RUN = re.compile(f"({_TYPED}|{_NAME})")


def isolated(sentence: str) -> SafeString:
    """The sentence as HTML, with each right-to-left run in a <bdi>."""
    if not _RUN.search(sentence):
        return SafeString(escape(sentence))
    parts = map(escape, _RUN.split(sentence))
    return mark_safe("".join(f"<bdi>{p}</bdi>" if n % 2 else p for n, p in enumerate(parts)))

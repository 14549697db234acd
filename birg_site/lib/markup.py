"""Templates' text."""

import re


def unindented(source: str) -> str:
    return re.sub(r"\n +", "\n", source)

"""One spelling for the names and text of catalog entries, however they were typed."""

import re
import unicodedata

# Control characters, which no spreadsheet can hold, and invisible ones that pasting brings along.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ufffe\uffff]")


def tidy_text(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text.strip()
    lines = _UNPRINTABLE.sub("", text).replace("\xa0", " ").splitlines()
    return unicodedata.normalize("NFC", "\n".join(lines)).strip()


def tidy_name(name: str) -> str:
    return " ".join(tidy_text(name).split())


def folded(name: str) -> str:
    """A name without its case, so that two spellings of it compare equal."""
    return tidy_name(unicodedata.normalize("NFKC", name)).casefold().replace("’", "'")

"""Catalogs as files: any setting as JSON; BIRG's descriptors as CSV, XLSX or blocks of text."""

import re
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from rules.catalogs.draft import MAX_BYTES, Draft
from rules.catalogs.files import blocks, document, encoding, spreadsheet, workbook
from rules.catalogs.games import SCHEMAS
from rules.refusal import Refusal

WRITERS: dict[str, Callable[[Any], bytes]] = {
    "json": document.write,
    "csv": spreadsheet.write,
    "xlsx": workbook.write,
}
_NOT_READ = {
    b"%PDF": "This is a PDF. Open it, copy the descriptor blocks and paste them as text.",
    b"\xd0\xcf\x11\xe0": "This is an old or password-protected Office file. Save it as XLSX.",
    b"{\\rtf": "This is rich text. Save it as plain text.",
    b"\x1f\x8b": "This file is compressed. Unpack it first.",
}


def read(content: bytes, filename: str, game: str = "birg") -> Draft:
    """Goes by the content, since files are often misnamed. Refuses one that can't be read.

    `game` is the one that is expected. A JSON file may turn out to be another's.
    """
    if len(content) > MAX_BYTES:
        raise Refusal(f"The file is larger than {MAX_BYTES >> 20} MB. Split it into parts.")
    for signature, advice in _NOT_READ.items():
        if content.startswith(signature):
            raise Refusal(advice)
    draft = Draft(game)
    if SCHEMAS[game].formats == ("json",):
        if content.startswith(b"PK") or PurePath(filename).suffix.lower() in (".csv", ".tsv"):
            raise Refusal("This game’s catalog is read only from JSON. Export one to see its form.")
        if content.strip():
            document.read(encoding.decode(content, draft.notes), draft)
    elif content.startswith(b"PK\x03\x04"):
        workbook.read(content, draft)
    else:
        _read_text(encoding.decode(content, draft.notes), PurePath(filename).suffix.lower(), draft)
    if not draft.records and not draft.heading:
        raise Refusal("The file has no entries.")
    return draft


def _read_text(text: str, suffix: str, draft: Draft) -> None:
    if not text.strip():
        raise Refusal("The file is empty.")
    if re.match(r'\s*(\{|\[\s*[{\]"])', text):
        document.read(text, draft)
    elif separator := spreadsheet.separator(text):
        spreadsheet.read(text, separator, draft)
    elif suffix == ".json":
        document.read(text, draft)
    elif not blocks.read(text, draft):
        raise Refusal(spreadsheet.NO_HEADER if suffix in (".csv", ".tsv") else blocks.NO_BLOCKS)

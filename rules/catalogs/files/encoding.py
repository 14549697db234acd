"""Text from bytes, in the encodings that editors and spreadsheets save."""

import codecs
import re

from rules.refusal import Refusal

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_RESAVE = "Save it as UTF-8 and try again."
# What Windows-1252 makes of other encodings: "cafŽ" from a Mac, "caf‚" from DOS, "Ïîâàð".
_GARBLED = re.compile("[a-z][ŽŠŒŸƒˆ‡‚„]|[À-ÿ]{4}|[ÃÂ][\xa0-¿]|â[€†]")


def decode(content: bytes, notes: list[str]) -> str:
    try:
        text = content.decode(_declared(content))
    except UnicodeDecodeError:
        text = _legacy(content)
        notes.append("The file is not UTF-8, so it was read as Windows-1252. Check its accents.")
    # DOS programs end a file with Ctrl-Z.
    text = re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").rstrip("\x1a\x00")
    if "\x00" in text:
        line = text.count("\n", 0, text.index("\x00")) + 1
        raise Refusal(f"Line {line} has a NUL character: the file is damaged, or is not text.")
    # Text copied from a chat or a web page may bring its code fence along.
    return re.sub(r"(?m)^```\w*$", "", text)


def _declared(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    if content[1:4:2] == b"\0\0":
        return "utf-16-le"
    return "utf-16-be" if content[0:3:2] == b"\0\0" else "utf-8"


def _legacy(content: bytes) -> str:
    if b"\0" in content:
        raise Refusal("The file is damaged, or is not a text, CSV, JSON or XLSX file.")
    text = content.decode("cp1252", errors="replace")
    if odd := re.search("\ufffd", text) or _GARBLED.search(text):
        line = len(text[: odd.end()].splitlines())
        raise Refusal(f"Line {line} is in an encoding that can’t be told for sure. {_RESAVE}")
    return text

"""Descriptor blocks in the book's layout, with the damage that copying from a PDF does."""

import re
from dataclasses import dataclass, field

from rules.catalogs.draft import Draft, check_count, field_name
from rules.names import tidy_name
from rules.words import count

NO_BLOCKS = (
    "No descriptor blocks or header row were found. A block begins with a line such as "
    "“Cook 1 → C”; a spreadsheet has a row that names its columns."
)

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st"})
_ARROW = " ?(?:[→⇒⟶➔➝➞]|[-–—=]{1,2}>) ?"
_HEADING = re.compile(
    rf"(?P<name>.*?) ?(?P<points>[-−]?\d[\d.,]{{0,8}}){_ARROW}(?P<measure>[^\W\d]+)"
)
# A faulty block of its own, and not more text for the block above.
_POINTLESS_HEADING = re.compile(rf"(?P<name>.*?){_ARROW}(?P<points>)(?P<measure>[CFNS])")
# Page numbers, and running heads such as "3.1. DAMAGE 26".
_FURNITURE = re.compile(r"(?i:page )?\d+(?: of \d+)?|\d+\.\d+\.? [A-Z ]+ \d+|\d+ CHAPTER [^a-z]+")
_LABEL = r"(?i:requires?\s*(?:descriptors?|abilit(?:y|ies))?|raises)\s*:"
# A list ends at its full stop or, if that was left out, where a new line starts a sentence.
_CLAUSE = re.compile(
    rf"\s*(?P<label>{_LABEL})\s*(?P<list>.*?)(?:\.(?!\S)|\.?(?={_LABEL})|(?<!,)\n(?=[A-Z])|$)",
    re.DOTALL,
)


@dataclass
class _Block:
    line: int
    heading: dict[str, str]
    lines: list[str] = field(default_factory=list)


def read(text: str, draft: Draft) -> bool:
    """Add the blocks to the draft. False if there are none."""
    if not re.search(_ARROW, text):
        return False
    text = text.translate(_LIGATURES).replace("\xad\n", "-\n")
    preface, *blocks = _blocks(text)
    # A hyphen at the end of a line is kept only if the word has one elsewhere too.
    compounds = set(re.findall(r"(?=\b(\w{1,40}-\w{1,40}))", text.lower()))
    if blocks and preface.lines:
        if re.search(_LABEL, "\n".join(preface.lines)):
            blocks.insert(0, preface)
        else:
            draft.notes.append(
                f"Ignored {count(len(preface.lines), 'line')} above the first block."
            )
    for block in blocks:
        _add(block, compounds, draft)
    return bool(blocks)


def _blocks(text: str) -> list[_Block]:
    blocks = [_Block(1, {})]
    for number, raw in enumerate(text.split("\n"), start=1):
        if not raw or not (line := tidy_name(raw)) or _FURNITURE.fullmatch(line):
            continue
        if (
            len(line) < 200
            and re.search(_ARROW, line)
            and (match := _HEADING.fullmatch(line) or _POINTLESS_HEADING.fullmatch(line))
        ):
            heading = match.groupdict()
            # The points stand at the right margin, and may be copied as a line of their own.
            if not heading["name"] and blocks[-1].lines:
                heading["name"] = blocks[-1].lines.pop()
            check_count(len(blocks))
            blocks.append(_Block(number, heading))
        else:
            blocks[-1].lines.append(line)
    return blocks


def _add(block: _Block, compounds: set[str], draft: Draft) -> None:
    def rejoined(match: re.Match[str]) -> str:
        compound = f"{match[1]}-{match[2]}"
        return compound if compound.lower() in compounds else match[1] + match[2]

    body = re.sub(r"\b(\w+)[-‐]\n([a-z]\w*)", rejoined, "\n".join(block.lines))
    lists: dict[str, str] = {}
    while (clause := _CLAUSE.match(body)) and (name := _list_name(clause["label"])) not in lists:
        lists[name] = clause["list"].replace("\n", " ")
        body = body[clause.end() :]
    given = dict.fromkeys(("requires_descriptors", "requires_abilities", "raises"), "") | lists
    given |= block.heading | {"text": tidy_name(body)}
    given["name"] = _uncapitalised(given.get("name", ""))
    record = draft.add("descriptors", f"Line {block.line}", given)
    if stray := re.search(rf"(?m)^\s*({_LABEL})", body):
        record.faults.append(
            f"“{tidy_name(stray[1])}” is out of place; if another block begins there, "
            "its first line should read like “Cook 1 → C”"
        )


def _list_name(label: str) -> str:
    name = field_name(label)
    if name == "raises":
        return name
    return "requires_abilities" if "abilit" in name else "requires_descriptors"


def _uncapitalised(name: str) -> str:
    """The book capitalises a name only as a heading. "EVA drill" is left as it is."""
    return name.lower() if name.istitle() or name == name.capitalize() else name

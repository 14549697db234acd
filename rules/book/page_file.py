"""A page as a Markdown file. What its text can't say goes under `birg` in the front matter."""

import json
import re
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rules import faults
from rules.book.secrets import split_front_matter
from rules.refusal import Refusal

MAX_FACTS = 1_000_000  # characters
_PLAIN_FRONT_MATTER = re.compile(r"---\n((?:.*\n)+?)---(?=\n|\Z)")
# As an editor may leave it. `write` keeps such front matter apart from ours.
_SAVED_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n((?:.*\n)+?)---[ \t]*(?=\n|\Z)")
_BLOCK = r"(?:(?:[ \t].*|- .*|)\n)*"  # the lines of one key's value
# Aliases that come straight after it were written for Obsidian, and not by the page's author.
_OURS = re.compile(rf"^birg:[ \t]*\n{_BLOCK}(?:aliases:.*\n{_BLOCK})?", re.MULTILINE)
_UNSAFE = re.compile(r'[<>:"/\\|?*#^\[\]\x00-\x1f]')
_DEVICES = re.compile(r"(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?:\.|$)", re.IGNORECASE)


class Facts(BaseModel):
    """What is known of a page beside its text."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    key: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{0,40}$")] = ""
    kind: str = Field("", max_length=20)
    order: float | None = Field(None, ge=-1e9, le=1e9, allow_inf_nan=False)
    title: str = ""  # where a file's name can't say it
    picture: str = ""  # a file's path
    aliases: list[str] = Field([], max_length=100)
    fields: dict[str, Any] = {}


def file_name(title: str) -> str:
    """The nearest to a title that every system, and Obsidian, takes for a file's name."""
    name = " ".join(_UNSAFE.sub("", title).split()).encode()[:100].decode(errors="ignore")
    name = name.strip(". ") or "Untitled"
    return f"_{name}" if _DEVICES.match(name) else name


def _yaml(data: dict[str, Any]) -> str:
    import yaml

    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=10**6)


def write(text: str, facts: Facts) -> str:
    """`read` gives both back exactly."""
    found = _PLAIN_FRONT_MATTER.match(text)
    if found and found[0] == split_front_matter(text)[0] and not _OURS.search(found[1]):
        theirs, rest = found[1], text[found.end() :]
    else:
        theirs, rest = "", f"\n{text}"
    data = facts.model_dump(exclude_defaults=True)
    ours: dict[str, Any] = {"birg": data}
    if facts.aliases and not re.search(r"(?im)^alias(?:es)?:", theirs):
        ours["aliases"] = data.pop("aliases")
    return f"---\n{theirs}{_yaml(ours)}---{rest}"


def _parsed(source: str) -> Any:
    import yaml

    if len(source) > MAX_FACTS:
        raise Refusal(f"Its front matter is over {MAX_FACTS:,} characters.")
    try:
        # A few of YAML's references to earlier values can stand for gigabytes.
        if "*" in source and any(isinstance(e, yaml.AliasEvent) for e in yaml.parse(source)):
            raise Refusal("Its front matter uses YAML’s references. Write each value out.")
        return json.loads(json.dumps(yaml.safe_load(source), default=str))
    except yaml.MarkedYAMLError as error:
        line = source.split("\n")[error.problem_mark.line] if error.problem_mark else ""
        raise Refusal(f"Its front matter isn’t valid YAML, at “{line.strip():.60}”.") from None
    except (yaml.YAMLError, RecursionError, TypeError, ValueError):
        raise Refusal("Its front matter isn’t valid YAML.") from None


def read(content: str) -> tuple[str, Facts]:
    """A file's own text, and what `write` added to it, if anything."""
    found = _SAVED_FRONT_MATTER.match(content)
    ours = _OURS.search(found[1]) if found else None
    if not (found and ours):
        return content, Facts()
    data = _parsed(ours[0])
    try:
        facts = Facts.model_validate(data["birg"] or {})
        lifted = Facts.model_validate({"aliases": data.get("aliases") or []})
    except ValidationError as error:
        raise Refusal(f"Its front matter has a fault at {faults.located(error)}.") from None
    facts.aliases += lifted.aliases
    theirs, rest = found[1].replace(ours[0], "", 1), content[found.end() :]
    return (f"---\n{theirs}---{rest}" if theirs else rest.removeprefix("\n")), facts

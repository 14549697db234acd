"""Limits that keep the source easy to find one's way in, and to read."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("birg_site", "tables", "characters", "rules")


@pytest.fixture(scope="module")
def nodes():
    """(place, node) for every node of the source."""
    files = (file for package in PACKAGES for file in sorted((ROOT / package).rglob("*.py")))
    kinds = ast.Name | ast.Attribute | ast.BinOp | ast.Subscript
    return [
        (f"{name}:{node.lineno}", node)
        for name in (str(file.relative_to(ROOT)) for file in files)
        for node in ast.walk(ast.parse((ROOT / name).read_bytes()))
        if isinstance(node, kinds)
    ]


def last_name(node):
    return getattr(node, "id", None) or getattr(node, "attr", "")


def is_condition(node):
    if isinstance(node, ast.Call):
        return last_name(node.func) in ("bool", "any", "all") or is_condition(node.func)
    if isinstance(node, ast.BoolOp):
        return any(map(is_condition, node.values))
    if isinstance(node, ast.UnaryOp):
        return isinstance(node.op, ast.Not)
    return isinstance(node, ast.Compare) or last_name(node).startswith(("is_", "has_", "can_"))


def stands_for_an_if(node):
    """By its shape alone, so a product with a flag that is not named like one gets past."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        return is_condition(node.left) or is_condition(node.right)
    if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Tuple | ast.List):
        return len(node.value.elts) == 2 and not isinstance(node.slice, ast.Slice)
    return False


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ("entries * viewer.is_gm", True),
        ("'s' * (n != 1)", True),
        ("[x] * bool(y)", True),
        ("(not hurt) * 2", True),
        ("('a', 'b')[flag]", True),
        ("'■' * dice", False),
        ("width * (scale or 1)", False),
        ("('low', 'middle', 'high')[rank]", False),
    ],
)
def test_what_stands_for_an_if_is_told_from_arithmetic(code, found):
    assert stands_for_an_if(ast.parse(code, mode="eval").body) == found


def test_a_choice_is_written_as_an_if(nodes):
    found = [f"{place}: {ast.unparse(node)}" for place, node in nodes if stands_for_an_if(node)]
    assert not found, "\n".join(found)


def test_few_caches_last_as_long_as_the_process(nodes):
    """What belongs to one table goes in its memo, which is dropped with the table."""
    caches = [place for place, node in nodes if last_name(node) in ("lru_cache", "cache")]
    assert len(caches) <= 15, "\n".join(caches)


@pytest.mark.parametrize("package", ["tables", "birg_site"])
def test_a_package_has_few_loose_modules(package):
    loose = [file.name for file in (ROOT / package).glob("*.py") if file.name != "__init__.py"]
    assert len(loose) <= 8, loose


def test_few_template_lines_are_long():
    files = [file for file in (ROOT / "templates").rglob("*") if file.is_file()]
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    assert sum(len(line) > 120 for line in lines) / len(lines) < 0.03

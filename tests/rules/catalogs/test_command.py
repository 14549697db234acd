import json

import pytest
from django.core.management import CommandError, call_command

from rules.models import Setting
from tests.rules.catalogs.support import fresh
from tests.support.server import birg


def catalog(*words):
    call_command("catalog", *map(str, words))


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "trades.txt"
    path.write_text("Baker 2 → C\nRaises: care.\nUp before dawn.", encoding="utf-8")
    return path


def test_check_needs_no_database(file, tmp_path):
    result = birg(tmp_path / "data", "catalog", "check", str(file), "--json")
    baker = {
        "name": "baker",
        "points": 2,
        "measure": "craft",
        "requires_descriptors": [],
        "requires_abilities": [],
        "raises": ["care"],
        "text": "Up before dawn.",
    }
    assert json.loads(result.stdout) == {"descriptors": [baker], "problems": []}
    assert result.returncode == 0
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [("A 1 -> C\nRequires descriptors: a.", "A cycle"), ("A 1 -> Q", "Line 1"), ("", "is empty")],
)
def test_check_fails_and_still_prints_its_problems(file, capsys, content, cause):
    file.write_text(content)
    with pytest.raises(CommandError, match=cause):
        catalog("check", file, "--json")
    assert cause in json.loads(capsys.readouterr().out)["problems"][-1]


def test_a_dry_run_saves_nothing(db, file, capsys):
    catalog("import", file, "--setting", "village", "--dry-run")
    assert "+ setting village\n+ descriptor baker\n" in capsys.readouterr().out
    assert not Setting.objects.filter(slug="village").exists()


def test_the_starter_goes_out_and_comes_back_equal(starter, tmp_path, capsys):
    path = tmp_path / "all.JSON"
    catalog("export", path, "--setting", "starter")
    catalog("check", path)
    catalog("import", path, "--setting", "mine")
    assert fresh(Setting.objects.get(slug="mine")) == fresh(starter)
    capsys.readouterr()
    catalog("import", path, "--setting", "mine")
    assert capsys.readouterr().out.startswith("0 added, 0 changed")


def test_a_faulty_file_makes_no_setting(db, file):
    file.write_text("A 1 -> Q")
    with pytest.raises(CommandError, match="Nothing was imported"):
        catalog("import", file, "--setting", "village")
    assert not Setting.objects.filter(slug="village").exists()


@pytest.mark.parametrize(
    ("action", "name", "slug", "cause"),
    [
        ("import", "absent.csv", "starter", "Can’t read"),
        ("import", "trades.txt", "no spaces", "can’t be made"),
        ("export", "out.pdf", "starter", "must end in"),
        ("export", "out.csv", "absent", "no setting “absent”, only starter"),
        ("export", "absent/out.csv", "starter", "Can’t write"),
    ],
)
def test_mistakes_get_a_plain_message(db, file, action, name, slug, cause):
    with pytest.raises(CommandError, match=cause):
        catalog(action, file.parent / name, "--setting", slug)

import json
import stat

import pytest

from tests.support.server import birg


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


def assert_plain_error(done, cause):
    assert done.returncode != 0
    assert done.stdout == ""
    [line] = done.stderr.splitlines()
    assert cause in line
    assert "Error" not in line


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["roll", "move ■■◆◆□□", "--faces", "5,1,7,3,6,2"], {"hits": 2, "threats": 1}),
        (["roll", "-1+3dF", "--faces", "-1,0,-1"], {"total": -3, "faces": [-1, 0, -1]}),
        (["roll", "test 5D ob 3", "--faces", "4,5,6,1,3"], {"successes": 3}),
        (["roll", "200d1"], {"total": 200}),
        (["odds", "move", "2d6+2d8", "vs", "2d6"], {"success": "5/9", "clean": "2003/6912"}),
    ],
)
def test_dice_commands_print_json_and_make_no_data_folder(folder, words, expected):
    assert expected.items() <= json.loads(birg(folder, *words, "--json").stdout).items()
    assert not folder.exists()


def test_dice_commands_echo_what_they_read(folder):
    roll = birg(folder, "roll", "3D6 k2", "--faces", "4 1 6")
    assert roll.stdout == "3d6kh2 (4, dropped 1, 6): total 10\n"
    assert birg(folder, "odds", "test 6d ob4").stdout == "test 6D ob 4\nsuccess: 11/32 (34.4%)\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["roll", "6d10>7"], "position 5"),
        (["roll", "2d6", "--faces", "1,2,3"], "Too many faces"),
        (["roll", "2d6", "--faces", ""], "Too few faces"),
        (["odds", "move 41d6"], "40 dice"),
        (["serve", "--port", "70000"], "0 to 65535"),
        (["serve", "--public-url", "table.example.org"], "a scheme and a host"),
        (["migrate", "nonsense"], "nonsense"),
    ],
)
def test_errors_are_one_plain_line(folder, words, cause):
    assert_plain_error(birg(folder, *words), cause)


def test_a_data_folder_that_cannot_be_made_is_named(folder):
    folder.write_text("a file is in the way")
    assert_plain_error(birg(folder / "below", "serve"), f"Can't use the data folder {folder}")


def test_a_damaged_database_is_named(folder):
    folder.mkdir()
    (folder / "birg.sqlite3").write_text("not a database" * 100)
    assert_plain_error(birg(folder, "serve", "--port", "0"), "Can't use the database")


def test_help_makes_no_data_folder(folder):
    assert "--public-url" in birg(folder, "serve", "--help").stdout
    assert not folder.exists()


def test_other_commands_get_one_lasting_secret_that_only_its_owner_reads(folder):
    show_key = ["shell", "-v0", "-c", "from django.conf import settings as s; print(s.SECRET_KEY)"]
    keys = {birg(folder, *show_key).stdout.strip() for _ in range(2)}
    assert keys == {(folder / "secret").read_text()}
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert stat.S_IMODE((folder / "secret").stat().st_mode) == 0o600


def test_a_catalog_is_exported_from_a_new_data_folder_and_checked_without_one(folder, tmp_path):
    file = str(tmp_path / "catalog.json")
    assert birg(tmp_path / "new", "catalog", "export", file, "--setting", "starter").stderr == ""
    assert "no problems" in birg(folder, "catalog", "check", file).stdout
    assert not folder.exists()

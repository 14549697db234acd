import json
import os
import sqlite3
import stat
import time
import zipfile
from contextlib import closing
from io import BytesIO

import pytest

from birg_site.backups import making
from birg_site.lib import archives
from rules.refusal import Refusal
from tests.birg_site.test_cli import assert_plain_error
from tests.support.campaign import play_a_little
from tests.support.server import PATIENCE, ROOT, Server, birg, copy_of, with_static_files
from tests.support.services import new_database


@pytest.fixture(scope="module")
def played(prepared_data_dir, tmp_path_factory):
    folder = copy_of(prepared_data_dir, tmp_path_factory.mktemp("played") / "data")
    with Server(folder) as server:
        server.gm, server.ann = play_a_little(server)
        server.backup = folder.parent / "backup.zip"
        assert birg(folder, "backup", server.backup).stderr == ""
    return server


@pytest.fixture
def folder(played, tmp_path):
    return copy_of(played.data_dir, tmp_path / "data")


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def contents(path):
    """PostgreSQL orders JSON keys, and text, in its own way."""
    found = parts(path)
    del found["manifest.json"]
    for name in (name for name in found if name.startswith("rows/")):
        rows = map(json.loads, found[name].splitlines())
        found[name] = sorted(json.dumps(row, sort_keys=True) for row in rows)
    return found


def zipped(found):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in found.items():
            archive.writestr(name, content)
    return file.getvalue()


def dumped(folder):
    """Not the file's bytes, which leave out what is still in the write-ahead log."""
    with closing(sqlite3.connect(folder / "birg.sqlite3")) as database:
        return list(database.iterdump())


def backed_up(folder, **env):
    return birg(folder, "backup", **env).stdout.removeprefix("Backed up to ").strip()


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_backup_restores_whole_and_play_goes_on(played, tmp_path, request, database):
    new, env = tmp_path / "new", {}
    if database == "postgres":
        env = {"DATABASE_URL": new_database(request.getfixturevalue("postgres"))}
    assert birg(new, "restore", played.backup, **env).stderr == ""
    assert contents(backed_up(new, **env)) == contents(played.backup)
    assert any(name.startswith("uploads/") for name in parts(played.backup))
    assert stat.S_IMODE(played.backup.stat().st_mode) == 0o600
    assert birg(new, "restore", played.backup, "--replace", **env).stderr == ""
    with_static_files(played.data_dir, new)
    with Server(new, **env) as server, played.ann.at(server).socket() as socket:
        assert "Grüße 🎲" in socket.frames[0]["log"]
        assert "refused" not in socket.do({"type": "say", "text": "/roll d6"})


def test_nothing_is_overwritten_silently(played, folder):
    assert_plain_error(birg(folder, "backup", played.backup), "exists already")
    assert_plain_error(birg(folder, "restore", played.backup), "--replace")
    with Server(folder) as server:
        played.gm.at(server).create_table()
        assert_plain_error(birg(folder, "restore", played.backup, "--replace"), "server is using")
    assert "is kept in" in birg(folder, "restore", played.backup, "--replace").stdout
    [kept] = folder.glob("backups/before-restore-*.zip")
    assert len(contents(kept)["rows/tables_table.jsonl"]) == 2
    assert len(contents(backed_up(folder))["rows/tables_table.jsonl"]) == 1


def test_a_damaged_database_is_kept_and_replaced(played, folder):
    (folder / "birg.sqlite3").write_text("not a database" * 100)
    assert "Restored" in birg(folder, "restore", played.backup, "--replace").stdout
    assert next(folder.glob("backups/unreadable-*/birg.sqlite3")).read_text().startswith("not a")


def with_manifest(found, **fields):
    return {"manifest.json": json.dumps(json.loads(found["manifest.json"]) | fields)}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda found: with_manifest(found, version=2), "version is 2"),
        (lambda found: with_manifest(found, migrations=[["tables", "9999_x"]]), "newer version"),
        (lambda found: with_manifest(found, uploads=99), "should have 99 files"),
        (lambda found: {"uploads/../outside": b""}, "unsafe path"),
        (lambda found: {"uploads/..\\outside": b""}, "unsafe path"),
        (lambda found: {"/outside": b""}, "unsafe path"),
        (lambda found: {"padding": bytes(11 * 2**20)}, "over the limit of 10 MB"),
        (lambda found: {"rows/tables_seat.jsonl": b""}, "should have 2 rows"),
        (lambda found: {"rows/tables_table.jsonl": b"[1]\n"}, "rows don’t fit"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(played, folder, tmp_path, change, cause):
    found, bad = parts(played.backup), tmp_path / "bad.zip"
    bad.write_bytes(zipped(found | change(found)))
    before = dumped(folder)
    done = birg(folder, "restore", bad, "--replace", "--max-mb", "10")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert cause in done.stderr
    assert dumped(folder) == before


STRAYS = [".DS_Store", "tables/Thumbs.db", "portraits/desktop.ini", "Icon\r", "map 12:30.txt"]


def test_a_backup_holds_the_files_that_rows_name_and_nothing_else(played, folder):
    uploads = folder / "uploads"
    [tile, *_] = ours = [file for file in uploads.rglob("*") if file.is_file()]
    orphan = tile.parents[1] / "0123456789abcdef" / tile.name
    inside = [tile.with_name(name) for name in (".DS_Store", f"._{tile.name}", "Icon\r")]
    for stray in (*(uploads / name for name in STRAYS), orphan, *inside):
        stray.parent.mkdir(exist_ok=True)
        stray.write_text("not ours")
    (uploads / "broken link").symlink_to("nowhere")
    held = {name for name in parts(backed_up(folder)) if name.startswith("uploads/")}
    assert held == {file.relative_to(folder).as_posix() for file in ours}


def test_an_older_backup_that_counted_stray_files_restores_unless_it_lacks_a_real_one(tmp_path):
    found = parts(ROOT / "tests/fixtures/0.2.0/backup.zip")
    ours = sorted(name for name in found if name.startswith("uploads/"))
    found |= with_manifest(found, uploads=len(ours) + len(STRAYS))
    found |= {f"uploads/{name}": b"not ours" for name in STRAYS}
    new, file = tmp_path / "new", tmp_path / "old.zip"
    file.write_bytes(zipped(found))
    assert birg(new, "restore", file).stderr == ""
    restored = [path.relative_to(new).as_posix() for path in new.glob("uploads/**/*.*")]
    assert sorted(restored) == ours
    del found[ours[0]]
    file.write_bytes(zipped(found))
    assert_plain_error(birg(new, "restore", "--check", file), "incomplete")


@pytest.mark.django_db
def test_a_backup_that_would_not_restore_is_refused_and_displaces_none(
    settings, tmp_path, monkeypatch
):
    settings.DATA_DIR = tmp_path
    good = making.in_folder("daily", keep=1)
    monkeypatch.setattr(archives.Writer, "add_lines", lambda *args: 0)
    with pytest.raises(Refusal, match=r"failed its check.*incomplete"):
        making.in_folder("daily", keep=1)
    assert list(making.folder().iterdir()) == [good]


def test_checking_finds_a_flipped_bit_and_a_cut_file(played, tmp_path):
    whole, file = played.backup.read_bytes(), tmp_path / "copy.zip"
    at = whole.index(b"uploads/") + 100
    flipped = whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]
    for content, said in ((whole, "Nothing is wrong"), (flipped, "damaged"), (whole[:-99], "cut")):
        file.write_bytes(content)
        done = birg(tmp_path / "data", "restore", "--check", file)
        assert said in done.stdout + done.stderr
    assert not (tmp_path / "data" / "birg.sqlite3").exists()


def test_an_upgrade_is_backed_up_first_and_that_older_backup_migrates_forward(folder, tmp_path):
    assert birg(folder, "migrate", "axes", "0005").returncode == 0
    with Server(folder):
        [older] = folder.glob("backups/before-upgrade-*.zip")
    assert birg(tmp_path / "new", "restore", older).stderr == ""
    assert birg(tmp_path / "new", "migrate", "--check").returncode == 0
    restored = contents(backed_up(tmp_path / "new"))
    assert restored.keys() > contents(older).keys()
    assert restored["rows/tables_event.jsonl"] == contents(older)["rows/tables_event.jsonl"]


def test_daily_backups_come_once_a_day_and_rotate(folder):
    (folder / "backups").mkdir()
    for name in ("daily-2020-01-01.zip", "daily-2020-01-02.zip", "manual-2019.zip"):
        (folder / "backups" / name).touch()
        os.utime(folder / "backups" / name, (0, 0))
    for _ in range(2):
        assert birg(folder, "upkeep", BIRG_DAILY_BACKUPS="2").stderr == ""
    older, newest, manual = sorted((folder / "backups").iterdir())
    assert (older.name, manual.name) == ("daily-2020-01-02.zip", "manual-2019.zip")
    assert birg(folder, "restore", "--check", newest).returncode == 0


def test_a_running_server_makes_its_daily_backup(folder):
    with Server(folder, settings="tests.birg_site.prompt_upkeep"):
        deadline = time.monotonic() + PATIENCE
        while not list(folder.glob("backups/daily-*.zip")):
            assert time.monotonic() < deadline
            time.sleep(0.1)

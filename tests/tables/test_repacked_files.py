"""Exports and backups that were unpacked on a desktop, looked at and zipped again."""

from io import BytesIO
from zipfile import ZipFile

from tests.fixtures.test_old_files import RELEASES
from tests.support.server import birg
from tests.tables.test_campaigns import imported


def repacked(file):
    again = BytesIO()
    with ZipFile(file) as original, ZipFile(again, "w") as archive:
        archive.mkdir("Café night")
        for name in original.namelist():
            content = original.read(name)
            if name.endswith(".jsonl"):
                content = content.replace(b"\n", b"\r\n") + b"\r\n"
            archive.writestr(f"Café night/{name}", content)
            archive.writestr(f"__MACOSX/Café night/{name}", b"\0\5\26\7")
        archive.writestr("Café night/uploads/.DS_Store", b"\0")
    return again.getvalue()


def test_a_campaign_imports(starters, outsider, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    assert "Grüße 🎲" in imported(outsider, repacked(RELEASES[0] / "campaign.zip")).page()


def test_a_backup_is_found_whole(tmp_path):
    (tmp_path / "again.zip").write_bytes(repacked(RELEASES[0] / "backup.zip"))
    files = (RELEASES[0] / "backup.zip", tmp_path / "again.zip")
    original, again = (birg(tmp_path / "data", "restore", "--check", file) for file in files)
    assert (again.returncode, again.stderr, again.stdout) == (0, "", original.stdout)

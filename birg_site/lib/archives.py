"""Zip files with a versioned manifest. Nothing in one is ever unpacked to a path that it names."""

import io
import json
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.core.files import File
from django.core.files.storage import default_storage

from birg_site.lib import plain_json
from rules.refusal import Refusal

MB = 2**20
MANIFEST = "manifest.json"
MAX_LINE_MB = 64
_ESCAPING = re.compile(r"(^|[/\\])\.{0,2}([/\\]|$)")
_ODD = re.compile(r"[\\:\0-\x1f]|^.{251}")
# What desktops and file servers leave in any folder that they show.
LITTER = re.compile(
    r"(^|/)(__MACOSX|@eaDir|\.AppleDouble)/"
    r"|(^|/)(\._[^/]*|\.DS_Store|\.directory|Icon\r|(eh)?Thumbs\.db|desktop\.ini)$",
    re.IGNORECASE,
)
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)


def _is_stray(name: str) -> bool:
    """Whether a path is none of ours: litter, or a file among the uploads with an odd name."""
    return bool(LITTER.search(name) or ("uploads/" in name and _ODD.search(name)))


class Writer(zipfile.ZipFile):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, "w", zipfile.ZIP_DEFLATED)

    def add_lines(self, name: str, rows: Iterable[Any]) -> int:
        return self.add_json_lines(name, (json.dumps(row, separators=(",", ":")) for row in rows))

    def add_json_lines(self, name: str, lines: Iterable[str]) -> int:
        count = 0
        # Buffered: a thread that lets go of the interpreter for a moment at every line starves
        # the others, which ask for it only after a whole interval.
        with io.BufferedWriter(self.open(name, "w", force_zip64=True), MB) as part:
            for line in lines:
                part.write(line.encode() + b"\n")
                count += 1
        return count

    def add_stored(self, name: str, stored: str) -> None:
        """Add an upload as it is, since pictures are compressed already."""
        with default_storage.open(stored) as source, self.open(zipfile.ZipInfo(name), "w") as part:
            shutil.copyfileobj(source, part, MB)

    def add_manifest(self, format: str, version: int, **fields: Any) -> None:
        manifest = {"format": format, "version": version, **fields}
        self.writestr(MANIFEST, json.dumps(manifest, indent=2))


class Reader(zipfile.ZipFile):
    manifest: dict[str, Any]
    strays: list[str]  # the names of the files that `unwrap` dropped

    def unwrap(self) -> None:
        """Drop stray files, and a folder around all the rest.

        Safari unpacks a download. Zipped again, it is in a folder, with a desktop's litter.
        """
        self.strays = [p.filename for p in self.filelist if _is_stray(p.filename)]
        parts = [part for part in self.filelist if not _is_stray(part.filename)]
        tops = {"".join(part.filename.partition("/")[:2]) for part in parts}
        if len(tops) == 1 and (top := tops.pop()).endswith("/"):
            parts = [part for part in parts if part.filename != top]
            for part in parts:
                part.filename = part.filename.removeprefix(top)
            self.strays = [name.removeprefix(top) for name in self.strays]
        self.filelist, self.NameToInfo = parts, {part.filename: part for part in parts}

    def lines(self, name: str) -> Iterator[Any]:
        if name not in self.NameToInfo:
            raise Refusal(f"The file is incomplete: it has no “{name}”.")
        with self.open(name) as part:
            while line := part.readline(MAX_LINE_MB * MB):
                if line.isspace():
                    continue
                try:
                    yield json.loads(line)
                except (ValueError, RecursionError):
                    raise Refusal(f"The file is damaged: “{name}” isn’t JSON lines.") from None

    def under(self, folder: str) -> list[str]:
        """What follows `folder` in the names of the files in it."""
        files = (info.filename for info in self.infolist() if not info.is_dir())
        return [name.removeprefix(folder) for name in files if name.startswith(folder)]

    def store(self, name: str, stored: str) -> None:
        with self.open(name) as part:
            file = File(part)
            file.size = self.getinfo(name).file_size
            default_storage.save(stored, file)


@contextmanager
def reading(
    file: IO[bytes], what: str, format: str, version: int, most_mb: int
) -> Iterator[Reader]:
    """An open archive whose names, sizes, checksums and format have all been checked."""
    try:
        archive = Reader(file)
    except (*DAMAGE, OSError, ValueError):
        raise Refusal(f"That isn’t {what}, or it is cut short.") from None
    with archive:
        _check_parts(archive, most_mb)
        archive.unwrap()
        if MANIFEST not in archive.NameToInfo or archive.getinfo(MANIFEST).file_size > 8 * MB:
            raise Refusal(f"That isn’t {what}: it has no {MANIFEST}.")
        archive.manifest = plain_json.read_object(archive.read(MANIFEST), MANIFEST)
        plain_json.check(archive.manifest)
        if archive.manifest.get("format") != format:
            raise Refusal(f"That isn’t {what}: its “format” should be “{format}”.")
        if archive.manifest.get("version") not in range(1, version + 1):
            raise Refusal(
                f"The file’s version is {archive.manifest.get('version')!r:.20}, but this server"
                f" reads up to version {version}. It may need upgrading."
            )
        yield archive


def _check_parts(archive: Reader, most_mb: int) -> None:
    parts = archive.infolist()
    # Reading stops at a part's stated size, so a false one gains nothing.
    if sum(part.file_size for part in parts) > most_mb * MB:
        raise Refusal(f"Unpacked, that is over the limit of {most_mb} MB.")
    if len(parts) != len(archive.NameToInfo):
        raise Refusal("The file is damaged: it holds one name twice.")
    for part in parts:
        name = part.filename.removesuffix("/")
        if _ESCAPING.search(name) or (_ODD.search(name) and not _is_stray(name)):
            raise Refusal(f"The file holds an unsafe path, {part.filename[:80]!a}.")
        try:
            # Other methods can't be unpacked a little at a time.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise NotImplementedError
            with archive.open(part) as content:
                while content.read(MB):
                    pass
        except (*DAMAGE, RuntimeError, OSError, ValueError):
            raise Refusal(f"The file is damaged at “{part.filename}”.") from None


def stored_files(folder: str = "") -> Iterator[str]:
    """The paths of the files in and below a folder of the uploads' storage, but for strays."""
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    prefix = f"{folder}/" if folder else ""
    yield from (prefix + name for name in files if not _is_stray(f"uploads/{prefix}{name}"))
    for name in folders:
        yield from stored_files(prefix + name)

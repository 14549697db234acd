"""Static files: named by their content, compressed once, and served without entering Django."""

import hashlib
import re
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

from birg_site.server import minifying

_IMPORT = re.compile(rb'^@import "([\w-]+\.css)";', re.MULTILINE)
# Other versions, and the unminified ones that only DEBUG serves: half of all the bytes.
_UNUSED = ["htmax-*", "htmx-2*", "htmx-4.js", "jquery.js", "select2.full.js", "xregexp.js"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    max_post_process_passes = 20  # one for each link in the longest chain of imports

    def post_process(self, paths: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        """On a slow phone each request and each byte counts.

        So our stylesheets' imports are written in place, and our files are minified.
        """
        for name in [name for name in paths if name.startswith(("css/", "js/"))]:
            path = Path(self.path(name))
            minify = minifying.script if path.suffix == ".js" else minifying.stylesheet
            whole = _IMPORT.sub(self._imported, path.read_bytes())
            path.write_bytes(minify(whole.decode()).encode())
            paths[name] = (self, name)
        return super().post_process(paths, *args, **kwargs)

    def _imported(self, line: re.Match[bytes]) -> bytes:
        return _IMPORT.sub(self._imported, Path(self.path(f"css/{line[1].decode()}")).read_bytes())

    def url_converter(self, name: str, *args: Any, **kwargs: Any) -> Any:
        # Comments in htmx's files look like imports of files that don't exist.
        if name.startswith("django_htmx"):
            return lambda match: match[0]
        return super().url_converter(name, *args, **kwargs)


def collect() -> None:
    """Fill STATIC_ROOT, unless it was last filled from these very sources."""
    root = Path(settings.STATIC_ROOT)
    stamp, fingerprint = root / ".sources", _fingerprint()
    if stamp.is_file() and stamp.read_text() == fingerprint:
        return
    root.mkdir(exist_ok=True)
    ignored = (f"--ignore={pattern}" for pattern in _UNUSED)
    call_command("collectstatic", *ignored, interactive=False, clear=True, verbosity=0)
    stamp.write_text(fingerprint)


class _Files(ServeStaticASGI):  # type: ignore[misc]
    """Works out a file's headers when it is first asked for. Most never are."""

    def update_files_dictionary(self, root: str, prefix: str) -> None:
        files = (file for file in Path(root).rglob("*") if file.suffix != ".gz" and file.is_file())
        self._unasked = {prefix + file.relative_to(root).as_posix(): str(file) for file in files}

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if file := self._unasked.pop(scope["path"], None):
            self.add_file_to_dictionary(scope["path"], file)
        await super().__call__(scope, receive, send)


def serving(application: Any) -> Any:
    return _Files(
        application,
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
    )


def _fingerprint() -> str:
    digest = hashlib.sha256(f"{version('birg-table')} {version('servestatic')}".encode())
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()

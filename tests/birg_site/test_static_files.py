import gzip
import json
import re
from urllib.parse import urljoin

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage
from pygments.lexers import JavascriptLexer
from pygments.token import Keyword, Literal, Name

from birg_site.server import static_files
from rules.games.registry import GAMES
from tests.bench.__main__ import TARGETS
from tests.bench.latency import seat_table
from tests.support.cast import Cast
from tests.support.remote import Remote
from tests.support.server import ROOT

HASH = re.compile(r"\.[0-9a-f]{12}(?=\.js)")
IMPORTED = re.compile(r'(?:from|import\(?)"(\.[^"]+)"')
FIRST_FRAME = 3500  # bytes, at a table of seven


@pytest.fixture
def root(settings, tmp_path):
    """A folder of static sources, which `collect` reads in place of ours."""
    settings.STATICFILES_DIRS = [tmp_path / "sources"]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATIC_ROOT = tmp_path / "static"
    settings.STORAGES = {"staticfiles": {"BACKEND": "birg_site.server.static_files.Storage"}}
    return tmp_path / "sources"


def test_a_script_is_served_minified(settings, root):
    (root / "js").mkdir(parents=True)
    (root / "js" / "a.js").write_text('// Why.\nif (a) {\n  // How.\n  go("http://b"); // c\n}\n')
    static_files.collect()
    served = settings.STATIC_ROOT / staticfiles_storage.stored_name("js/a.js")
    assert served.read_text() == 'if(a){go("http://b");}'


def served(data_dir, folder):
    """Each of our files in a folder: its name, its source, and what a browser gets."""
    cache = data_dir / "static-cache"
    names = json.loads((cache / "staticfiles.json").read_text())["paths"]
    ours = [name for name in names if name.startswith(folder)]
    assert ours
    for name in ours:
        yield name, *(p.read_text("utf-8") for p in (ROOT / "static" / name, cache / names[name]))


def words(script):
    """Its names, and its literals with their spaces, as a real lexer reads them."""
    tokens = JavascriptLexer().get_tokens(script)
    return [text for kind, text in tokens if kind in Name or kind in Literal or kind in Keyword]


def test_minifying_changes_no_word_of_a_script_and_each_import_is_hashed(prepared_data_dir):
    for name, source, script in served(prepared_data_dir, "js/"):
        assert words(HASH.sub("", script)) == words(source), name
        assert all(HASH.search(path) for path in IMPORTED.findall(script)), name


def test_minifying_keeps_the_spaces_that_mean_something_in_a_stylesheet(prepared_data_dir):
    before_pseudo_class = r"(?<=[\w)\]*])\s+(:[:a-z-]+)"
    in_sum = r"(?:(?<=\dpx)|(?<=\drem)|(?<=\d%)|(?<=\dem))\s+([+-])\s"
    for name, source, sheet in served(prepared_data_dir, "css/"):
        if "@import" not in source:
            rules = re.sub(r"(?s)/\*.*?\*/", "", source)
            for space in (before_pseudo_class, in_sum):
                assert re.findall(space, sheet) == re.findall(space, rules), name


def test_what_a_players_table_fetches_leaves_room_for_its_first_frame(server):
    """The benchmark counts the same in a browser, with the socket's frames."""
    player = seat_table(Remote.owner(server))[1]
    sizes, waiting = {}, {player.table}
    while waiting:
        path = waiting.pop()
        with player.open(path, **{"Accept-Encoding": "gzip"}) as response:
            body = response.read()
            sizes[path] = len(body) + len(response.headers.as_bytes())
            text = (
                gzip.decompress(body) if "Content-Encoding" in response.headers else body
            ).decode()
        named = re.findall(r'(?:src|href)="(/static/[^"]+\.(?:js|css))"', text)
        named += re.findall(r'(?:from|import)"(\.[^"]+)"', text)
        if "/js/table." in path:  # which fetches these at once, but doesn't wait for them
            named += IMPORTED.findall(text)
        waiting |= {urljoin(path, name) for name in named} - sizes.keys()
    assert any("/js/link." in path for path in sizes)
    assert sum(sizes.values()) <= TARGETS["first_load_bytes"] - FIRST_FRAME, sizes


def test_imports_are_written_in_place_and_the_name_follows_their_edits(settings, root):
    sources = root / "css"
    sources.mkdir(parents=True)
    (sources / "some.css").write_text('@import "part.css";')
    (sources / "all.css").write_text('@import "some.css";\nb { order: 0 }')
    names = set()
    for rule in ("a{order:1}", "a{order:2}"):
        (sources / "part.css").write_text(rule)
        static_files.collect()
        names.add(name := staticfiles_storage.stored_name("css/all.css"))
        assert (settings.STATIC_ROOT / name).read_text() == rule + "b{order:0}"
    assert len(names) == 2


@pytest.mark.parametrize("game", GAMES)
def test_a_players_table_asks_for_one_stylesheet(starters, game):
    assert Cast.usual(game).ann.page().count('rel="stylesheet"') == 1

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.utils.text import slugify

from rules.games.registry import GAMES

TERM = r'(?:{% term |{{ term\()"([^"]+)"'


@pytest.mark.parametrize("game", GAMES)
def test_every_rules_term_has_an_entry_in_the_quick_reference(client, game):
    reference = client.get(f"/games/{game}/reference").content.decode()
    known = " ".join(re.findall(r'data-terms="([^"]*)"', reference)).split()
    templates = Path(settings.ASSETS_DIR, "templates", "games", game).rglob("*.html*")
    terms = {term for t in templates for term in re.findall(TERM, t.read_text())}
    assert len(terms) > 5
    assert {slugify(term) for term in terms} - set(known) == set()


def test_an_unknown_game_has_no_reference(client):
    assert client.get("/games/chess/reference").status_code == 404

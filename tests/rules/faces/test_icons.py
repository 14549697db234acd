import pytest
from lucide.templatetags.lucide import lucide

from rules.catalogs.starter import starter_catalog
from rules.faces import icons, words
from rules.games.registry import GAMES
from rules.games.scene import Avatar
from rules.templatetags import icons as tags
from tests.support import adventure


def test_our_words_lead_to_icons_that_exist():
    assert {*words.ICON_OF.values(), *words.ICON_OF_THING.values()} <= icons.NAMES


def test_every_icon_is_hidden_from_screen_readers():
    for name in icons.NAMES:
        assert tags.icon(name).split(">")[0].endswith(' aria-hidden="true" class="icon"')


def test_an_inline_icon_is_what_lucides_own_tag_draws():
    theirs = lucide("dices", size=None, aria_hidden="true", **{"class": "icon"})
    assert tags.icon("dices").split() == theirs.split()


@pytest.mark.parametrize(
    ("name", "icon"),
    [
        ("Bandit 2", "venetian-mask"),
        ("Bandit X", "venetian-mask"),
        ("Bandit archer", "bow-arrow"),
        ("Archer of the Crown", "bow-arrow"),
        ("Pack of wolves", "dog"),
        ("Giant spiders", "bug"),
        ("Angry snail", "snail"),
        ("Grüßgott", "swords"),
        ("ذئب", "swords"),
    ],
)
def test_a_foes_name_finds_its_icon(name, icon):
    assert Avatar.of_foe(name).portrait == icons.address(icon, "foe")


def test_an_icon_that_lucide_has_dropped_gives_way_to_the_name():
    assert Avatar.of_foe("Wolf", "qq-zz") == Avatar.of_foe("Wolf", "dog")


def test_a_search_puts_the_best_first(client):
    def found(text):
        return [name for name, _ in client.get("/games/icons/search", {"q": text}).json()["icons"]]

    assert found("Dragon")[0] == found("drag")[0] == "flame"
    assert found("tree-pine")[0] == "tree-pine"
    assert "umbrella" in found("umbr")
    assert found("qqq") == []
    assert len(found("")) == len(found("s")) == icons.MAX_FOUND
    assert "currentColor" not in client.get(icons.address("flame", "foe")).text


def test_all_who_ship_with_a_game_have_a_face_of_their_own():
    birg, skirmish = starter_catalog("birg"), starter_catalog("skirmish")
    foes = [*birg.foes, *(fighter for fighter in skirmish.fighters if fighter.foe)]
    sheets = list(adventure.sheets(birg).values())
    for slug, game in GAMES.items():
        sheets += game.ready_mades(starter_catalog(slug)).values()
    assert {person.face for person in adventure.PEOPLE.values()} <= icons.NAMES
    assert [foe.name for foe in foes if foe.icon not in icons.NAMES] == []
    assert [sheet.name for sheet in sheets if not sheet.face] == []
    assert len({sheet.portrait for sheet in sheets}) == len(sheets) == 24

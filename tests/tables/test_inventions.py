"""A table's own layer of the catalog: inventing and granting."""

import pytest

from rules.catalogs import inventing
from rules.catalogs.games import SCHEMAS
from rules.games.birg.attacks import attacks_of
from rules.games.birg.views.sheet import warnings
from rules.games.registry import GAMES
from rules.refusal import Refusal
from tables.engine.execute import execute_for_server
from tables.models import Invention
from tables.worlds import layer
from tests.characters.support import url
from tests.rules.catalogs.support import fresh
from tests.support.cast import Cast
from tests.tables.test_worlds import GLOW, STEAM, book, offered, scene


def test_an_invention_reaches_this_table_and_its_builder_and_no_other(cast):
    other = Cast(players=["Cy"], host="other")
    cast.gm.do("invent", **GLOW, raises="care, Care", requires_descriptors="breather")
    assert offered(cast, "descriptors")["glowing"].raises == ("care", "care")
    for person, sees in ((cast.ann, True), (other.ann, False)):
        page = person.client.get(url(person.character, "build/descriptors?q=glow&show=all")).text
        assert ("Glowing" in page) == sees
    assert "glowing" not in fresh(cast.table.setting).descriptor_named


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (GLOW | {"name": "Cook"}, "already a descriptor called “Cook”"),
        (GLOW | {"name": "\u200b"}, "Give the descriptor a name"),
        (GLOW | {"raises": "cair"}, "“cair” is not an ability"),
        (GLOW | {"points": "21"}, "Points"),
        (GLOW | {"requires_descriptors": "glowing"}, "names itself"),
        (GLOW | {"character": "gone"}, "no longer at the table"),
        (GLOW | {"world": "gone"}, "world has been removed"),
        (GLOW | {"key": "cook"}, "invention has been removed"),
        (STEAM | {"pale6": ["many"]}, "from 0 to 20 dice"),
        ({"section": "gear", "name": "wand", "danger": "zap"}, "no danger “zap”"),
        ({"section": "arcs", "name": "Loop"}, "can’t be made at the table"),
    ],
)
def test_a_bad_invention_is_refused_and_leaves_nothing(cast, fields, cause):
    with pytest.raises(Refusal, match=cause):
        cast.gm.do("invent", **fields)
    assert not Invention.objects.exists()
    assert scene(cast).catalog == fresh(cast.table.setting)


def test_a_foes_new_attack_outlives_a_rename(cast):
    cast.gm.do("add_foe", like="Cave bear")
    cast.gm.do("invent", **STEAM, foe=cast.state.foes[0].id)
    steam = offered(cast, "dangers")["steam"]
    assert [str(part) for part in steam.damage] == ["□□ burning", "◇ crushing"]
    cast.gm.do("invent", **STEAM | {"name": "scald", "key": steam.key})
    assert [d.name for d in attacks_of(scene(cast), cast.state.foes[0])][-1] == "scald"
    cast.undo()
    assert "scald" in offered(cast, "dangers")
    assert len(attacks_of(scene(cast), cast.state.foes[0])) == 2


def test_a_grant_brings_no_warning_and_can_be_undone(cast):
    before = cast.sheet(cast.ann)
    cast.gm.do("invent", **GLOW, character=cast.ann.character)
    cast.gm.do("grant", character=cast.ann.character, descriptor="amphibious")
    assert not list(warnings(cast.sheet(cast.ann), scene(cast).catalog))
    with pytest.raises(Refusal, match="already has amphibious"):
        cast.gm.do("grant", character=cast.ann.character, descriptor="amphibious")
    cast.undo()
    cast.undo()
    assert cast.sheet(cast.ann) == before


def test_a_pasted_block_changes_an_entry_until_it_is_removed(cast):
    cast.gm.do(
        "paste_inventions", text="Cook 4 → C\nStew.\n\nBaker 1 → C\nRequires descriptors: cook."
    )
    assert offered(cast, "descriptors")["cook"].points == 4
    with pytest.raises(Refusal, match="already has all of that"):
        cast.gm.do("paste_inventions", text="Cook 4 → C\nStew.")
    cast.gm.do("remove_invention", section="descriptors", key="cook")
    assert offered(cast, "descriptors")["cook"].points == 1
    assert offered(cast, "descriptors")["baker"].requires_descriptors == ("cook",)


@pytest.mark.parametrize("game", GAMES)
def test_every_small_form_gives_back_the_entry_that_it_shows(starters, game):
    cast = Cast(game, players=())
    catalog = scene(cast).catalog
    for kind in (kind for kind in SCHEMAS[game].kinds.values() if kind.quick):
        assert f"New {kind.noun}" in book(cast.gm, "inventions")
        for entry in kind.entries(catalog)[-3:]:
            sent = {}
            for one in inventing.inputs(kind, kind.quick + kind.more, catalog, entry):
                if one.name == "damage":
                    for die in ("pale6", "pale8"):
                        sent[die] = [getattr(pool, die, 0) for _, pool in one.value]
                elif one.value not in ("", []) and one.value is not False:
                    sent[one.name] = one.value if one.type == "checks" else str(one.value)
            [fields] = inventing.from_form(catalog, kind, sent, entry.key)[kind.section]
            execute_for_server(
                cast.table.pk, "t", lambda c, made={kind.section: [fields]}: layer.keep(c, made)
            )
    assert scene(cast).catalog == catalog


def test_an_adventures_entries_keep_their_keys(cast):
    entries = {
        "dangers": [{"name": "bite", "key": "theirs"}, {"name": "slap", "key": "fists"}],
        "foes": [{"name": "Imp", "key": "imp", "attacks": ["bite", "slap"]}],
    }
    execute_for_server(cast.table.pk, "import", lambda context: layer.adopt(context, entries))
    assert offered(cast, "foes")["Imp"].named_in() == {"theirs": "bite (2)", "fists": "fists"}


def test_a_torchbearer_gm_invents_a_weapon_that_a_player_can_take(starters):
    cast = Cast.usual("torchbearer")
    hook = {"name": "Boathook", "carried": "1", "weapon": "true", "attack": "+1D"}
    cast.gm.do("invent", section="gear", **hook)
    gear = offered(cast, "gear")["Boathook"]
    assert (gear.weapon, gear.attack) == (True, "+1D")
    assert "Boathook" in cast.ann.client.get(url(cast.ann.character, "build/gear")).text

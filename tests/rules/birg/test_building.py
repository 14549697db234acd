"""Making a character (1.2), and taking the catalog's updates."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.catalogs.starter import starter_catalog
from rules.games.birg import creation, ratings
from rules.games.birg.building.browsing import PAGE, results
from rules.games.birg.building.updates import Difference, updates
from rules.games.birg.catalog import Background, Catalog, Descriptor
from rules.games.birg.game import Birg
from rules.games.birg.sheet import Sheet
from rules.games.birg.views.sheet import status_line
from rules.games.editing import Edit
from rules.games.scene import Viewer
from rules.refusal import Refusal
from tests.support.play import Play, Script

GAME, STARTER = Birg(), starter_catalog()
seeded = settings(derandomize=True, deadline=None, max_examples=60)


class Build:
    def __init__(self, background="Gaslight city", catalog=STARTER):
        self.sheet, self.catalog = Sheet(), catalog
        if background:
            self.do("choose_background", name=background)

    def do(self, command, /, seed="", finished=False, **fields):
        sheet, actor = self.sheet.model_copy(deep=True), Viewer(2, "Ann")
        edit = Edit(sheet, self.catalog, actor, Script(), seed, finished)
        GAME.editor.commands[command].run(edit, actor, fields)
        self.sheet = Sheet.model_validate(edit.sheet.model_dump())
        return edit.summary

    @property
    def names(self):
        return {taken.descriptor.name for taken in self.sheet.descriptors}

    def found(self, **query):
        return [row.descriptor.name for row in results(self.sheet, self.catalog, query).rows]

    def row(self, name):
        return results(self.sheet, self.catalog, {"q": name}).rows[0]


def entry(name, points=1, needs=(), abilities=(), raises=(), **more):
    requirements = {"requires_descriptors": needs, "requires_abilities": abilities}
    fields = {"name": name, "key": name, "points": points, "measure": "craft", "raises": raises}
    return Descriptor(**fields | requirements | more)


FORGE = Catalog(
    name="Forge",
    descriptors=(
        entry("whittler", raises=["artifice"]),
        entry("apprentice", 2, raises=["artifice"]),
        entry("smith", 3, abilities=["artifice"], raises=["artifice", "strength"]),
        entry("armourer", 2, needs=["smith"]),
        entry("hen", needs=["egg"]),
        entry("egg", needs=["hen"]),
        entry("self-taught", abilities=["aim"], raises=["aim"]),
        entry("alchemist", retired=True),
        entry("gilder", needs=["alchemist"]),
    ),
    backgrounds=(Background(name="Town", ordinary=("apprentice", "smith")),),
)


def edited(catalog, key, **changes):
    entries = (d.model_copy(update=changes) if d.key == key else d for d in catalog.descriptors)
    return Catalog(**dict(catalog) | {"descriptors": tuple(entries)})


def test_changing_origins_swaps_what_is_expected_and_keeps_what_was_chosen():
    build = Build()
    build.do("take", name="scholar")
    city = build.names
    build.do("choose_aspect", name="Half-grown")
    assert build.names == city - {"full-grown"} | {"slight"}
    build.do("choose_aspect")
    build.do("choose_background", name="Steppe riders")
    # Literate is no longer expected, but a scholar needs it.
    assert build.names == city | {"rider"}
    build.do("choose_background", name="Gaslight city")
    assert build.names == city


def test_an_expected_descriptor_may_be_left_out_and_stays_out():
    build = Build()
    build.do("drop", name="smeller")
    build.do("choose_background", name="Far orbit")
    assert "smeller" not in build.names
    assert (build.row("smeller").standing, build.row("smeller").cost) == ("expected", 0)


def test_what_is_missing_is_named_and_added_by_the_ordinary_way():
    build = Build("Town", FORGE)
    row = build.row("armourer")
    assert (row.standing, row.lacks) == ("extraordinary", "smith")
    assert (row.brings, row.cost) == ("apprentice and smith", 7)
    with pytest.raises(Refusal, match="armourer requires smith"):
        build.do("take", name="armourer")
    summary = build.do("take", name="armourer", with_requirements=True)
    assert summary == "Took apprentice, smith and armourer."


@pytest.mark.parametrize("name", ["hen", "self-taught", "gilder"])
def test_a_cycle_or_a_retired_requirement_leaves_only_a_waiver(name):
    build = Build("Town", FORGE)
    assert build.row(name).lacks
    assert not build.row(name).brings
    with pytest.raises(Refusal, match="waiver"):
        build.do("take", name=name, with_requirements=True)


def test_every_starter_descriptor_can_be_added_with_what_it_needs():
    for descriptor in STARTER.descriptors:
        build = Build(None)
        build.do("take", name=descriptor.name, with_requirements=True)
        assert not creation.unsupported(build.sheet.descriptors)


def test_removing_shows_and_takes_what_depends_on_it():
    build = Build("Town", FORGE)
    build.do("take", name="armourer", with_requirements=True)
    build.do("set_raise", ability="strength", on=True)
    assert build.row("apprentice").dependents == "smith, armourer and your raise to strength"
    build.do("take", name="whittler")
    assert build.row("apprentice").dependents == ""
    build.do("drop", name="smith")
    assert (build.names, build.sheet.raises) == ({"apprentice", "whittler"}, [])


def test_raises_go_to_two_different_abilities_already_rated():
    build = Build()
    with pytest.raises(Refusal, match="no descriptor"):
        build.do("set_raise", ability="seat", on=True)
    for ability in ("mass", "motion", "motion", "force"):
        build.do("set_raise", ability=ability, on=True)
    assert build.sheet.raises == ["motion", "force"]


def test_refusals():
    build = Build("Town", FORGE)
    build.do("take", name="whittler")
    build.sheet.descriptors[0].learned = True
    for command, fields, cause in [
        ("take", {"name": "whittler"}, "already have"),
        ("take", {"name": "alchemist"}, "no longer in this setting"),
        ("choose_arc", {"name": "Hero"}, "no longer in this setting"),
        ("drop", {"name": "smith"}, "no longer on the sheet"),
        ("drop", {"name": "whittler"}, "bought with experience"),
        ("ask_waiver", {"name": "smith"}, "needs no waiver"),
        ("surprise_me", {"finished": True}, "finished"),
    ]:
        with pytest.raises(Refusal, match=cause):
            build.do(command, **fields)


def test_search_filters_and_pages():
    build = Build()
    assert build.found(q=" COOK ")[0] == "cook"
    assert build.row("cook").raises == (("care", 0, 1),)
    rows = results(build.sheet, STARTER, {"measure": "nerve", "ability": "aim"}).rows
    wanted = {d.name for d in STARTER.descriptors if d.measure == "nerve" and "aim" in d.raises}
    assert {row.descriptor.name for row in rows} == wanted
    assert set(build.found(show="yours")) == build.names
    pages = range(1, len(STARTER.descriptors) // PAGE + 2)
    everything = [name for page in pages for name in build.found(page=str(page))]
    assert set(everything) == {d.name for d in STARTER.descriptors}
    assert build.found(page="x") == build.found(page="0") == everything[:PAGE]
    assert "alchemist" not in Build("Town", FORGE).found()


@pytest.mark.parametrize("granted", [True, False])
def test_the_gm_rules_on_a_waiver_at_the_table(granted):
    build = Build("Town", FORGE)
    build.do("ask_waiver", name="smith")
    play = Play(GAME, FORGE, build.sheet.model_copy(update={"name": "Ann"}))
    assert [(w.name, w.lacks) for w in play.panels()["waivers"]] == [("smith", "artifice 1")]
    assert "waivers" not in play.panels("Ann")
    ruling = {"character": "Ann", "name": "smith", "granted": granted}
    with pytest.raises(Refusal, match="Only the GM"):
        play.do("rule_on_waiver", by="Ann", **ruling)
    play.do("rule_on_waiver", **ruling)
    assert play.panels()["waivers"] is None
    shown = [(d.name, d.standing) for d in play.panels("Ann")["sheet"].descriptors]
    assert shown == [("smith", "extraordinary")] * granted
    assert not creation.unsupported(play.sheet("Ann").descriptors)


def test_a_request_for_a_waiver_lapses_once_the_requirement_is_met():
    build = Build("Town", FORGE)
    build.do("ask_waiver", name="smith")
    build.do("take", name="whittler")
    assert build.sheet.taken("smith").waiver == ""


def test_an_update_is_found_by_key_and_changes_nothing_until_it_is_accepted():
    build = Build("Town", FORGE)
    build.do("take", name="whittler")
    build.sheet.descriptors[0].explanation = "Long winters."
    assert updates(build.sheet, edited(FORGE, "whittler", retired=True)) == ()
    build.catalog = edited(FORGE, "whittler", name="carver", points=3)
    [update] = updates(build.sheet, build.catalog)
    assert update.differences == (
        Difference("name", "whittler", "carver"),
        Difference("points", "1", "3"),
    )
    assert ratings.measure_rating(build.sheet, "craft") == 1
    with pytest.raises(Refusal, match="older name"):
        build.do("take", name="carver")

    seen, build.catalog = build.catalog, edited(build.catalog, "whittler", points=9)
    with pytest.raises(Refusal, match="changed again"):
        build.do("accept_updates", ids=[update.id])
    build.catalog = seen
    build.do("accept_updates", ids=[update.id])
    assert ratings.measure_rating(build.sheet, "craft") == 2
    assert build.sheet.taken("carver").explanation == "Long winters."
    assert updates(build.sheet, seen) == ()


def test_only_the_player_or_the_gm_accepts_an_update_at_the_table():
    build = Build("Town", FORGE)
    build.do("take", name="whittler")
    ann = build.sheet.model_copy(update={"name": "Ann"})
    play = Play(GAME, edited(FORGE, "whittler", points=3), ann, Sheet(name="Ben"))
    ids = [update.id for update in play.panels("Ann")["sheet"].updates]
    with pytest.raises(Refusal, match="Only Ann’s player"):
        play.do("accept_updates", by="Ben", character="Ann", ids=ids)
    said = play.do("accept_updates", by="Ann", character="Ann", ids=ids)
    assert said == ["Ann: Accepted the catalog’s update to whittler."]


def check_sensible(sheet):
    assert GAME.editor.faults(sheet, STARTER) == []
    assert STARTER.budget - 1 <= creation.points_spent(sheet) <= STARTER.budget
    assert all(sheet.taken(name) for name in creation.expected(sheet))
    assert not any(sheet.taken(name) for name in (sheet.aspect.unexpected if sheet.aspect else ()))
    best = max(map(len, ratings.ability_sources(sheet).values()))
    assert best == 3


@seeded
@given(st.text(max_size=8))
def test_a_surprise_is_legal_and_sensible(seed):
    build = Build(None)
    build.do("surprise_me", seed=seed)
    check_sensible(build.sheet)


@pytest.mark.parametrize("background", [b.name for b in STARTER.backgrounds])
def test_chance_finishes_every_background_aspect_and_arc_legally(background):
    for aspect, arc in product(["", *(a.name for a in STARTER.aspects)], STARTER.arcs):
        build = Build(background)
        build.sheet.name = "Ann"
        build.do("choose_aspect", name=aspect)
        build.do("choose_arc", name=arc.name)
        build.do("choose_the_rest", seed=background + aspect + arc.name)
        check_sensible(build.sheet)


def test_a_surprise_keeps_a_typed_name_and_copes_with_an_empty_setting():
    build = Build(None, Catalog(name="Empty"))
    build.sheet.name = "Dvoshe"
    build.do("surprise_me")
    assert build.sheet == Sheet(name="Dvoshe")


def test_a_character_is_summed_up_in_words():
    odile = next(s for s in GAME.ready_mades(STARTER).values() if s.name == "Odile Harrowgate")
    guard = "Caravan guard, between caravans"
    assert GAME.summary(odile) == f"{guard} · best at arms, force and initiative"
    rated = "craft 2, frame 4, nerve 3, sense 2"
    assert status_line(odile).replace("\xa0", " ") == f"{guard} · {rated}"
    assert GAME.summary(Sheet()) == "No abilities yet"

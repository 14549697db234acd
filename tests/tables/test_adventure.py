"""Starting a table from an adventure, and setting up its parts."""

import json
import re
from pathlib import Path

import pytest
from django.conf import settings as django_settings

from birg_site.accounts.models import User
from rules.board.fog import fog_of
from rules.catalogs import catalog_of, store
from rules.catalogs.starter import starter_catalog
from rules.games.birg import creation, ratings
from rules.games.birg.terms import MEASURES
from rules.games.clocks import clock_of, in_order
from rules.models import Setting
from rules.refusal import Refusal
from tables.engine import live
from tables.engine.assets import BOARD
from tables.engine.live import load
from tables.models import Page, Table
from tests.support.adventure import ADVENTURE, BIRG, FIELDS, KEY, PEOPLE, SCENES, TEXTS, sheets
from tests.support.cast import Cast, Person
from tests.tables.test_campaigns import exported, send

PARTS = list(SCENES)


class Evening(Cast):
    def __init__(self, players=2):
        self.gm = Person(User.objects.create(username="gm", is_gm=True))
        assert self.gm.client.post("/", {"adventure": f"birg/{KEY}"}).status_code == 302
        self.table = self.gm.table = Table.objects.get()
        self.players = [self.seat(f"Player {n}") for n in range(players)]
        for player, role in zip(self.players, FIELDS.cast, strict=False):
            player.do("pick_ready_made", key=role.name)

    def play(self, *parts):
        for part in parts:
            self.gm.do("play_part", part=part)

    @property
    def foes(self):
        return [foe.entry.name for foe in self.state.foes]

    @property
    def notice(self):
        return tuple(Page.objects.get(table=self.table, key="notice").audience)

    def stored(self):
        snapshot = load(self.table.pk)
        stage = snapshot.assets
        boards = [BOARD.dump_python(stage.board(id)) for id in stage.names]
        return snapshot.scene.state, snapshot.table.shown, self.notice, boards


@pytest.fixture(autouse=True)
def _uploads_of_its_own(settings, tmp_path):
    settings.RATES = dict.fromkeys(settings.RATES, (10**6, 10**6))
    settings.MEDIA_ROOT = tmp_path


@pytest.fixture
def evening(starters):
    return Evening()


@pytest.mark.parametrize("role", FIELDS.cast, ids=lambda role: role.name)
def test_each_of_the_cast_is_legal_whole_and_good_at_something(role):
    catalog, chosen = starter_catalog(), role.choices
    sheet = sheets(catalog)[role.name]
    assert creation.faults(sheet) == []
    assert creation.points_spent(sheet) <= catalog.budget
    assert set(chosen["descriptors"]) <= {taken.descriptor.key for taken in sheet.descriptors}
    assert sorted(item.gear.key for item in sheet.outfit.items) == sorted(chosen["gear"])
    assert (sheet.arc.key, sheet.aspect and sheet.aspect.key) == (
        chosen["arc"],
        chosen.get("aspect"),
    )
    assert max(map(len, ratings.ability_sources(sheet).values())) in (2, 3)
    assert max(ratings.measure_rating(sheet, measure) for measure in MEASURES) >= 3


def test_it_names_only_what_exists():
    dangers = {danger.key for danger in starter_catalog().dangers}
    assert {key for person in PEOPLE.values() for key in person.numbers.attacks} <= dangers
    assert ADVENTURE.pitch == FIELDS.pitch
    for scene in SCENES.values():
        assert set(scene.needs().pages) <= TEXTS.keys()
        endings = [ending for _, ending in scene.outcomes if ending.aloud]
        assert len(endings) == (3 if scene.challenge else 0)


def test_it_is_an_ordinary_adventure_whose_links_all_lead_somewhere(evening):
    for key in TEXTS:
        page = evening.gm.client.get(f"/t/{evening.table.pk}/book/page/{key}").text
        assert f'data-key="{key}"' in page
        assert "book-chip missing" not in page


def test_the_notes_name_real_buttons():
    folder = Path(django_settings.ASSETS_DIR, "templates")
    pages = "".join(
        f.read_text() for d in ("games/birg", "tables") for f in (folder / d).rglob("*.html*")
    )
    pages += f">{BIRG.director.ways_title}<"
    notes = " ".join(TEXTS[key] for key in (KEY, *PARTS))
    named = {
        re.sub("chase|fray|mayhem", "{{ toss.kind }}", name) for name in notes.split("**")[1::2]
    }
    assert len(named) > 25
    assert [n for n in named if not re.search(rf'[>}}"]\s*{re.escape(n)}[<{{",\s]', pages)] == []


def test_each_part_is_one_step_that_undo_takes_back_with_its_map_and_handout(evening):
    before = []
    for part in PARTS:
        before.append(evening.stored())
        evening.play(part)
    assert {bool(shown) for _, shown, _, _ in before} == {True, False}
    assert {audience for _, _, audience, _ in before} == {(), ("all",)}
    while before:
        evening.undo()
        assert evening.stored() == before.pop()
    with pytest.raises(Refusal, match="nothing to undo"):
        evening.undo()


def test_no_note_reaches_a_player_and_the_handout_only_when_shown(evening):
    player, seen, shown = evening.players[0], "", ""
    for part in PARTS:
        assert ("Rule 9" in seen) == (PARTS.index(part) > PARTS.index("tea"))
        evening.play(part)
        frame = player.sync(book={}, map={})
        seen += player.page() + json.dumps(frame, ensure_ascii=False)
        for key in TEXTS:
            seen += player.client.get(f"/t/{evening.table.pk}/book/page/{key}").text
        shown += evening.gm.page()
    secrets = [text for scene in SCENES.values() for text in scene.aloud.split("\n\n")]
    secrets += [ending.aloud for s in SCENES.values() for _, ending in s.outcomes if ending.aloud]
    notes = (line for part in PARTS for line in TEXTS[part].splitlines())
    secrets += [line[3:] for line in notes if len(line) > 60 and not set(line) & set("[*")]
    for secret in (*secrets, FIELDS.cast[0].thread):
        assert secret in shown
        assert secret not in seen


@pytest.mark.parametrize(
    ("players", "outcome", "porters"),
    [
        (2, "success", ["Tin porter"]),
        (2, "mixed", ["Tin porter", "Head porter"]),
        (8, "success", ["Tin porter", "Tin porter 2", "Stoker"]),
    ],
)
def test_the_fray_fits_the_party_and_how_they_came_in(starters, players, outcome, porters):
    evening = Evening(players)
    evening.play("keys")
    evening.gm.do("end_challenge", challenge=evening.state.challenges[0].id, outcome=outcome)
    assert (
        SCENES["keys"].outcomes.of(outcome).aloud in evening.gm.page().split('id="step"')[1][:2000]
    )
    evening.play("sorting")
    assert evening.foes == ["Auditor", *porters]
    tokens = load(evening.table.pk).scene.board.tokens
    assert tokens.keys() == {fighter.id for fighter in evening.state.sequence.fighters}
    assert len({token.at for token in tokens.values()}) == players + len(evening.foes)
    assert all(1 <= token.at[0] < 13 for token in tokens.values())


def clocks(evening):
    return [(c.name, c.filled, c.size) for c in in_order(evening.state) if not c.piece]


def test_each_part_brings_its_own_clocks_and_leaves_the_gms(evening):
    evening.gm.do("add_clock", name="Bedtime", size=2)
    evening.play("umbrellas")
    hesper = evening.players[0]
    hesper.do("start_roll", character=hesper.character, ability="arms")
    hesper.do("roll", call=next(iter(evening.state.calls)), dice=[5, 6, 2])
    assert clocks(evening) == [("Bedtime", 0, 2), ("To the door", 2, 5)]
    evening.play("sorting")
    assert clocks(evening) == [("Bedtime", 0, 2), ("His sums", 0, 3), ("The belt", 0, 5)]
    assert [clock_of(evening.state, foe.id).size for foe in evening.state.foes] == [4, 2, 2]
    evening.play("avalanche")
    assert clocks(evening)[1:] == [("Things saved", 0, 2), ("Its actions", 0, 3)]
    assert len(evening.state.clocks) == 3
    assert "Its actions" not in hesper.page()


def test_a_table_that_reached_the_fray_before_there_were_clocks_carries_on(evening):
    evening.play("sorting")
    state = evening.state.model_dump(mode="json")
    newer = {"clocks", "strike", "letter", "spared", "fallen", "clock", "weapon"}
    older = json.loads(
        json.dumps(state), object_hook=lambda part: {k: part[k] for k in part.keys() - newer}
    )
    Table.objects.update(state=older)
    live.discard(evening.table.pk)
    hesper, auditor = evening.players[0], evening.state.foes[0].id
    assert not evening.state.clocks
    hesper.do("attack", character=hesper.character, foe=auditor)
    hesper.do("roll", call=next(iter(evening.state.calls)))
    evening.gm.do("add_clock", size=4, piece=auditor)
    assert "Threats put someone on the belt" in evening.gm.page()
    evening.play("avalanche")
    assert [name for name, _, _ in clocks(evening)] == ["Things saved", "Its actions"]


def test_a_phone_offers_its_best_plain_ways_and_never_a_riddles_answer(evening):
    hesper = evening.players[0]
    evening.play("counter")
    best, others = hesper.page().split("Other ways")
    assert (best.count("try_way"), others.count("try_way")) == (2, 2)
    hesper.do("try_way", character=hesper.character, reason="Slip the latch of the staff door")
    [move] = evening.state.calls.values()
    assert (move.ability, str(move.added[0].dice)) == ("bypass", "□")
    evening.play("keys")
    assert "last place" not in hesper.page()
    for reason in ("Look in the last place", "Win her over"):
        with pytest.raises(Refusal, match="challenge has ended"):
            hesper.do("try_way", character=hesper.character, reason=reason)


def test_four_foes_arrive_in_one_step_on_free_squares_in_sight_and_in_the_fray(evening):
    evening.play("sorting")
    before = evening.stored()
    fields = {"like": "Toll bandit", "number": 4, "hits": 2, "place": True, "join": True}
    evening.gm.do("add_foe", **fields)
    board = load(evening.table.pk).scene.board
    assert board.tokens.keys() == {fighter.id for fighter in evening.state.sequence.fighters}
    assert len({token.at for token in board.tokens.values()}) == 9
    assert all(1 <= token.at[0] < 13 for token in board.tokens.values())
    evening.undo()
    assert evening.stored() == before

    # Where they stand must not show that others hide there.
    evening.gm.do("add_foe", **fields, hidden=True)
    frame = evening.players[0].sync(map={})
    assert "bandit" not in json.dumps([frame["panels"], frame["board"]])
    evening.gm.do("add_foe", **fields)
    tokens = load(evening.table.pk).scene.board.tokens
    seen = {tokens[fighter.id].at for fighter in evening.state.sequence.fighters}
    assert seen == {token.at for token in board.tokens.values()}


def test_the_next_part_clears_the_last_but_not_the_gms_own_foes(evening):
    evening.play("sorting")
    evening.gm.do("add_foe", name="A cat")
    evening.gm.do("mark_down", who=evening.players[0].character)
    assert load(evening.table.pk).scene.board.fog
    evening.play("avalanche")
    assert evening.foes == ["A cat", "Avalanche of lost things"]
    assert len(evening.state.sequence.fighters) == 3
    board = load(evening.table.pk).scene.board
    assert (len(board.tokens), board.fog) == (3, "")


def test_the_map_hides_two_rooms_and_each_can_be_lit_alone(evening):
    def lit():
        fog = fog_of(load(evening.table.pk).scene.board)
        return [fog.shows(point) for point in ((5, 5), (15, 9), (15, 3))]

    evening.play("sorting")
    assert lit() == [True, False, False]
    scene = load(evening.table.pk).table.shown
    evening.gm.do("paint_fog", scene=scene, shape="room", reveal=True, points=[[15, 9]])
    assert lit() == [True, True, False]


def test_what_cant_be_played_is_refused(starters):
    evening = Evening(players=0)
    with pytest.raises(Refusal, match="picked a character"):
        evening.play("counter")
    assert not evening.state.in_session
    evening.seat("Ann").do("pick_ready_made", key="Pim")
    evening.play("counter")
    for part, why in (("counter", "already under way"), ("../x", "no such scene")):
        with pytest.raises(Refusal, match=why):
            evening.play(part)
    evening.gm.do("put_adventure_away")
    assert "Read aloud" not in evening.gm.page()
    with pytest.raises(Refusal, match="not playing an adventure"):
        evening.gm.do("put_adventure_away")
    for gm in (Cast(host="other").gm, Cast("skirmish", host="third").gm):
        with pytest.raises(Refusal, match="no such scene"):
            gm.do("play_part", part="tea")


def test_only_a_gm_starts_one_and_a_failure_leaves_no_table(starters, settings):
    guest = Person(User.objects.create(username="guest", is_guest=True))
    assert guest.client.post("/", {"adventure": f"birg/{KEY}"}).status_code == 403
    gm = Person(User.objects.create(username="gm", is_gm=True))
    assert "no such adventure" in gm.client.post("/", {"adventure": "birg"}).text
    settings.TABLE_QUOTA_MB = 0
    assert "MB of storage" in gm.client.post("/", {"adventure": f"birg/{KEY}"}).text
    assert not Table.objects.exists()


def test_it_plays_after_an_admin_renames_and_retires_everything(starters):
    setting = Setting.objects.get(game="birg")
    catalog = catalog_of(setting)
    for model in (kind.model for kind in store.SCHEMAS["birg"].kinds.values()):
        for row in model.objects.filter(setting=setting):
            model.objects.filter(pk=row.pk).update(name=f"Old {row.name}", retired=True)
    setting.save()
    assert catalog_of(setting) != catalog
    evening = Evening()
    sheet = evening.sheet(evening.players[0])
    assert creation.faults(sheet) == []
    assert sheet.taken("Old swordhand")
    evening.play("sorting")
    assert evening.state.foes[0].entry.attacks == ("Old knife", "Old passing omen")
    evening.gm.do("call_save", who=[evening.players[0].character], danger="Old knife")


def test_it_plays_without_its_map_and_handout(evening):
    evening.gm.do("delete_scene", scene=next(iter(load(evening.table.pk).assets.names)))
    evening.gm.do("delete_handout", handout="notice")
    evening.play(*PARTS)
    assert evening.state.adventure.part == "home"


def test_an_imported_campaign_goes_on_where_it_stopped(evening):
    evening.play("counter")
    send(evening.gm, exported(evening))
    evening.table = evening.gm.table = Table.objects.exclude(pk=evening.table.pk).get()
    assert "Win her over" in evening.gm.page()
    evening.play("tea", "sorting")
    snapshot = load(evening.table.pk)
    assert evening.notice == ("all",)
    assert len(snapshot.scene.board.tokens) == 5


def test_a_table_that_was_half_way_through_before_there_was_a_book_carries_on(evening):
    evening.play("counter")
    [map] = load(evening.table.pk).assets.names
    state = evening.state.model_dump(mode="json")
    old = {key: state["adventure"][key] for key in ("key", "part", "challenge", "foes", "outcomes")}
    state["adventure"] = old | {"props": {"sorting-room": map, "notice": "0123456789abcdef"}}
    Page.objects.exclude(key="notice").delete()
    Page.objects.update(key="0123456789abcdef", source=None, text="As the GM rewrote it.")
    Table.objects.update(state=state, book_revision="old", tree_revision="old")
    live.discard(evening.table.pk)

    assert "Win her over" in evening.gm.page()
    evening.players[0].page()
    assert Page.objects.count() == len(TEXTS)
    evening.gm.do("end_challenge", challenge=old["challenge"], outcome="success")
    evening.play("tea", "sorting")
    notice = Page.objects.get(kind="note")
    assert (notice.audience, notice.text) == (["all"], "As the GM rewrote it.")
    assert (
        list(load(evening.table.pk).assets.names) == [load(evening.table.pk).table.shown] == [map]
    )
    assert evening.foes == ["Auditor", "Tin porter", "Head porter"]

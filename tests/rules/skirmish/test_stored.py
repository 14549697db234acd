"""The skirmish with a database: its admin, its files, and Undo in a fight."""

from random import Random

import pytest
from django.urls import reverse

from birg_site.accounts.models import User
from characters import files
from characters.access import Access
from characters.models import Character
from characters.writer import run_command
from rules.models.skirmish import SkirmishFighter, SkirmishShield, SkirmishWeapon
from rules.refusal import Refusal
from tables.engine.live import load
from tests.contract.test_random_play import SeededRoller
from tests.support.cast import Cast
from tests.support.play import Script


@pytest.fixture
def cast(starters):
    return Cast.usual("skirmish")


def test_the_admin_refuses_an_impossible_weapon_and_sheets_are_offered_its_changes(cast, client):
    client.force_login(User.objects.create(username="root", is_staff=True, is_superuser=True))
    sword = SkirmishWeapon.objects.get(name="Sword")
    url = reverse("admin:rules_skirmishweapon_change", args=[sword.pk])
    form = {"name": "Sword", "sharp": "on", "lever": "on", "material": "rune metal"}
    refused = client.post(url, form | {"length": "small"}).content.decode()
    assert "A small weapon can’t be a lever" in refused
    assert client.post(url, form | {"length": "melee"}).status_code == 302
    assert cast.sheet(cast.ann).wielded.weapon.material == "iron"
    page = cast.ann.client.get(reverse("character", args=[cast.ann.character])).content.decode()
    assert "<ins>Sword: sharp, lever, melee, rune metal</ins>" in page
    for row in (SkirmishFighter.objects.first(), SkirmishShield.objects.first()):
        url = reverse(f"admin:rules_{row._meta.model_name}_change", args=[row.pk])
        assert row.name in client.get(url).content.decode()


def test_a_fighter_survives_export_and_import(cast):
    written = files.write(Character.objects.get(pk=cast.ann.character), "skirmish")
    assert files.read(written).sheet == cast.sheet(cast.ann)


def test_every_attack_of_a_fight_undoes_exactly(cast):
    def stored():
        scene = load(cast.table.pk).scene
        return scene.state, [m.sheet for m in scene.party.values()], scene.board.tokens

    gm, Script.otherwise = cast.gm, SeededRoller(Random(3))
    gm.do("show_scene", scene=gm.do("add_scene", columns=2, rows=2).key[:10] + "1")
    gm.do("add_foes", key="bandit", number=2)
    gm.do("start_fight")
    undone = 0
    for _ in range(16):
        snapshot, go = load(cast.table.pk), cast.state.fight.goes[0]
        guide = snapshot.game.guide(
            snapshot.scene, snapshot.seats[0].viewer(), snapshot.scene.board
        )
        if not (guide and guide.taps):
            gm.do("end_go", who=go.who, go=go.id)
            continue
        before, command = stored(), dict(guide.taps[0].command)
        kind = command.pop("type")
        gm.do(kind, **command)
        cast.undo()
        assert stored() == before
        undone += 1
        gm.do(kind, **command)
    assert undone > 5


@pytest.mark.parametrize(
    "edit",
    [
        {"type": "hold_item", "item": "i1", "held": True},
        {"type": "remove_item", "item": "i0"},
        {"type": "add_weapon", "key": "maul"},
        {"type": "add_shield", "key": "hoplon"},
        {"type": "compose_weapon", "name": "Flail", "heads": ["blunt"]},
        {"type": "mend_item", "item": "i0"},
        {"type": "wear_armour", "key": "heavy-metal"},
        {"type": "take_updates"},
    ],
    ids=lambda edit: edit["type"],
)
def test_a_player_changes_no_arms_on_their_own_page_in_a_fight(cast, edit):
    def send(person, id):
        character = Character.objects.get(pk=cast.ann.character)
        run_command(Access(character, person.user), edit | {"id": id})

    gm, url = cast.gm, reverse("character", args=[cast.ann.character])
    gm.do("show_scene", scene=gm.do("add_scene").key[:10] + "1")
    gm.do("add_foes", key="bandit")
    gm.do("start_fight")
    with pytest.raises(Refusal, match="until the fight is over"):
        send(cast.ann, "early")
    assert "A fight is going on" in cast.ann.client.get(url).content.decode()
    assert "A fight is going on" not in gm.client.get(url).content.decode()
    gm.do("end_fight")
    send(cast.ann, "late")

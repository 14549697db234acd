"""Seeded nonsense gets a refusal: never a server error, and never half of a change."""

import json
from base64 import b64encode
from io import BytesIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction

from birg_site.backups import making, restoring
from birg_site.lib.addresses import Address
from characters.models import Character
from rules.catalogs import catalog_of, files, importing
from rules.catalogs.games import SCHEMAS
from rules.games.registry import GAMES
from rules.refusal import Refusal
from tables.board import image_worker
from tables.dispatch import TABLE_COMMANDS
from tables.models import Layer, Map, Page, Seat, Table
from tables.realtime import messages
from tables.realtime.client import Client
from tests.contract.monkey import pick
from tests.support.campaign import picture
from tests.support.cast import Cast
from tests.tables import test_campaigns as campaigns

ODD = [
    *(None, True, 0, -1, 1.5, 2**31, 10**30, 1e308, float("nan"), float("inf")),
    *("", " ", "\0", "\ud800", "-1", "9" * 30, "²", "%s", "../..", "<b>", "x" * 5000, "all"),
    *([], [[]], [None], [1e308, 1e308], ["a", 1], {}, {"": {}}, {"scene": []}),
]
NOTATION = [
    *("d", "d6", "2d8", "d%", "dF", "999999999999", "0", "kh", "kl", "!", "+", "-", "*", "(", ")"),
    *(" ", "vs", "ob", "move ", "test ", "mettle ", "■", "◆", "□", "#", "faces", ",", "²", "٣"),
]


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"


def bent(value, random):
    """With one part, at any depth, dropped or replaced."""
    if not (isinstance(value, dict | list) and value) or random.random() < 0.08:
        return random.choice(ODD)
    copy = value.copy()
    key = random.choice(sorted(copy) if isinstance(copy, dict) else range(len(copy)))
    if random.random() < 0.1:
        del copy[key]
    else:
        copy[key] = bent(copy[key], random)
    return copy


def scratched(content, random):
    at = random.randrange(len(content))
    middle = random.choice([b"", b"\0", b'"', random.randbytes(random.randint(1, 4))])
    return content[:at] + middle + content[at + random.choice([0, 1, 4, 200, len(content)]) :]


def damaged(content, random):
    if content[:1] in (b"{", b"[") and random.random() < 0.8:
        return json.dumps(bent(json.loads(content), random)).encode()
    return scratched(content, random)


def damaged_archive(parts, random):
    if random.random() < 0.1:
        return scratched(campaigns.zipped(parts), random)
    name = random.choice(sorted(name for name in parts if parts[name]))
    lines = parts[name].splitlines() if name.endswith(".jsonl") else [parts[name]]
    at = random.randrange(len(lines))
    lines[at] = damaged(lines[at], random)
    return campaigns.zipped(parts | {name: b"\n".join(lines)})


def stored():
    found = []
    with connection.cursor() as cursor:
        for model in (Table, Seat, Character, Map, Layer, Page):
            cursor.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY 1")
            found.append(cursor.fetchall())
    return found


@pytest.mark.parametrize("game", GAMES)
def test_socket_messages(starters, long_memory, game, caplog):
    random, cast = Random(1), campaigns.furnish(Cast.usual(game))
    table, here = cast.table.pk, Address("", False)
    watchers = [Client(person.user.pk, here) for person in (cast.gm, *cast.players)]
    panels, outcomes = {watcher: {} for watcher in watchers}, set()
    scene = Map.objects.get().pk
    known = {"scene": scene, "token": cast.ann.character, "at": [0, 0], "points": [[0, 0], [1, 1]]}
    kinds = sorted({*TABLE_COMMANDS, *cast.table.game.commands} - {"remove_seat"})
    for n in range(300):
        sender = random.choice(watchers)
        hello = bent({"after": "", "panels": {}, "focus": "", "map": {"has": {}}}, random)
        sender.greet(table, hello if isinstance(hello, dict) else {})
        panels[sender] |= messages.refresh(table, [sender])[sender].get("panels", {})
        message = pick(panels[sender].values(), random, lambda kind: kind in kinds)
        if random.random() < 0.3:
            message = known | message | {"type": random.choice(kinds)}
        if random.random() < 0.7:
            message = bent(message | {"id": f"m{n}"}, random)
        before = stored()
        try:
            message = {"id": f"m{n}"} | messages.read_message(json.dumps(message))
        except Refusal:
            continue
        frame = messages.command(table, sender, message, watchers)[sender]
        assert not caplog.records, message
        assert "refused" not in frame or stored() == before, message
        outcomes.add("refused" in frame)
    assert outcomes == {True, False}


def test_dice_notation(cast):
    random, rolled = Random(2), 0
    for _ in range(600):
        text = "".join(random.choices(NOTATION, k=random.randint(1, 5)))
        try:
            rolled += bool(cast.ann.do("say", text=f"/roll {text}"))
        except Refusal:
            continue
    assert rolled > 5
    assert cast.table.events.filter(type="say").count() == rolled


@pytest.mark.parametrize("game", GAMES)
def test_character_files(starters, game):
    random, cast = Random(3), Cast.usual(game)
    content = cast.ann.client.get(f"/characters/{cast.ann.character}/export").content
    for _ in range(60):
        before = Character.objects.count()
        file = SimpleUploadedFile("c.json", damaged(content, random))
        response = cast.ann.client.post("/characters/import", {"file": file}, follow=True)
        assert response.status_code == 200
        assert Character.objects.count() - before == len(response.redirect_chain[:1])


@pytest.mark.parametrize("game", GAMES)
def test_catalog_files(starters, game):
    random, setting = Random(4), Cast(game, players=()).table.setting
    refused = 0
    for kind in SCHEMAS[game].formats:
        content = files.WRITERS[kind](catalog_of(setting))
        for _ in range(12):
            with transaction.atomic():
                try:
                    draft = files.read(damaged(content, random), f"catalog.{kind}", game)
                    refused += bool(importing.apply(setting, draft).problems)
                except Refusal:
                    refused += 1
                transaction.set_rollback(True)
    assert refused


def test_campaign_files(cast, outsider):
    random, outcomes = Random(5), set()
    parts = campaigns.unzipped(campaigns.exported(campaigns.furnish(cast)))
    for _ in range(50):
        before = campaigns.everything()
        context = campaigns.send(outsider, damaged_archive(parts, random)).context
        if "refusal" in context:
            assert campaigns.everything() == before
        else:
            assert outsider.client.get(context["made"].get_absolute_url()).status_code == 200
        outcomes.add("refusal" in context)
    assert outcomes == {True, False}


def test_backup_files(cast, tmp_path):
    random, file, refused = Random(6), tmp_path / "backup.zip", 0
    making.write(file)
    whole = file.read_bytes()
    parts = campaigns.unzipped(whole)
    for _ in range(20):
        manifest = {"manifest.json": damaged(parts["manifest.json"], random)}
        file.write_bytes(
            random.choice([scratched(whole, random), campaigns.zipped(parts | manifest)])
        )
        try:
            with restoring.checked(file, 100):
                pass
        except Refusal:
            refused += 1
    assert refused > 10


def test_maps_and_pictures(tmp_path):
    random, refused = Random(7), 0
    wall, door = [{"x": 0, "y": 0}, {"x": 2, "y": 1}], [{"x": 1, "y": 1}, {"x": 2, "y": 1}]
    universal = {
        "format": 0.3,
        "resolution": {"map_size": {"x": 4, "y": 3}, "pixels_per_grid": 16},
        "line_of_sight": [wall],
        "portals": [{"bounds": door, "closed": True}],
        "image": b64encode(picture()).decode(),
    }

    def cut(content):
        return image_worker.cut_up(BytesIO(content), "scene", tmp_path).pieces[0].board

    for content in (json.dumps(universal).encode(), picture()):
        assert cut(content).layout.width == 64
        for _ in range(150):
            try:
                cut(damaged(content, random))
            except Refusal:
                refused += 1
    assert refused > 100

"""The fixed cast: a GM, two players with characters, another table's player, and an outsider."""

import json
from copy import copy, deepcopy
from functools import partial

import pytest
from django.apps import apps
from django.test import Client

from birg_site.accounts.models import User
from rules.dice.rollers import SystemRoller
from rules.models import Setting
from tables.commands.seats import seat_player
from tables.dispatch import execute
from tables.engine import live
from tables.engine.execute import execute_for_server
from tables.engine.live import load
from tables.models import Seat, Table
from tests.support.copies import Rows
from tests.support.play import Script, guarded

_usual = {}


class Person:
    def __init__(self, user, table=None):
        self.user, self.table = user, table
        self.client = Client()
        self.client.force_login(user)
        self._sent = 0

    def twin(self, table):
        """The same person, in a copy of the database."""
        twin = copy(self)
        twin.user, twin.table, twin.client = User.objects.get(pk=self.user.pk), table, Client()
        twin.client.cookies = deepcopy(self.client.cookies)
        return twin

    @property
    def seat(self):
        return Seat.objects.get(table=self.table, user=self.user)

    @property
    def character(self):
        return str(self.seat.character_id)

    def do(self, command, /, dice=(), **fields):
        """Apply a command, which raises Refusal if it is refused. Returns its event."""
        Script.queue[:] = dice
        message = {"id": f"c{self._sent}", "type": command} | fields
        self._sent += 1
        return execute(self.table.pk, self.user.pk, message).event

    def sync(self, **hello):
        """One frame, as a polling browser gets it."""
        url = f"/t/{self.table.pk}/sync"
        return self.client.post(url, json.dumps(hello), content_type="application/json").json()

    def page(self, query=""):
        response = self.client.get(self.table.get_absolute_url() + query)
        assert response.status_code == 200
        return response.content.decode()


class Cast:
    def __init__(self, game="birg", players=("Ann", "Ben"), host="gm"):
        setting = Setting.objects.filter(game=game).first()
        self.table = Table.objects.create(name="The Salt Road", setting=setting)
        self.gm = Person(User.objects.create(username=host, is_gm=True), self.table)
        Seat.objects.create(table=self.table, user=self.gm.user, name="GM", is_gm=True)
        snapshot = load(self.table.pk)
        self.ready_mades = list(snapshot.game.ready_mades(snapshot.scene.catalog))
        self.players = [self.seat(name) for name in players]
        for player, key in zip(self.players, self.ready_mades, strict=False):
            player.do("pick_ready_made", key=key)
        self.ann, self.ben = (*self.players, None, None)[:2]

    @classmethod
    def usual(cls, *args, **options):
        """As `cls(...)`, for a test's first step after `starters`. Later tests get a copy."""
        if User.objects.exists():
            return cls(*args, **options)
        key = cls, repr((args, options)), *Setting.objects.values_list("revision")
        if key not in _usual:
            first = cls(*args, **options)
            labels = ("birg_site", "sessions", "characters", "tables")
            rows = Rows(model for app in labels for model in apps.get_app_config(app).get_models())
            _usual[key] = first._twin(first.table.pk), rows
            live._tables.clear()  # as for a copy, so that the order of tests changes nothing
            return first
        kept, rows = _usual[key]
        table_id = Table().pk  # who is connected is remembered by it
        rows.insert(renamed=(kept.table.pk, table_id))
        return kept._twin(table_id)

    def _twin(self, table_id):
        twin = copy(self)
        twin.table = Table.objects.get(pk=table_id)
        twin.gm, *twin.players = (person.twin(twin.table) for person in (self.gm, *self.players))
        twin.ann, twin.ben = (*twin.players, None, None)[:2]
        twin.ready_mades = list(self.ready_mades)
        return twin

    def seat(self, name):
        user = User.objects.create(
            username=f"{name}-{self.table.pk}", first_name=name, is_guest=True
        )
        execute_for_server(self.table.pk, "join", lambda act: seat_player(act, name, user))
        return Person(user, self.table)

    @property
    def state(self):
        return load(self.table.pk).scene.state

    def sheet(self, person):
        return load(self.table.pk).scene.party[person.character].sheet

    def undo(self):
        self.table.refresh_from_db()
        return self.gm.do("undo", event=self.table.undo_key)


@pytest.fixture(autouse=True)
def _guarded_commands(monkeypatch):
    monkeypatch.setattr("tables.engine.execute.apply", partial(guarded, last_seen={}))
    yield
    live._tables.clear()


@pytest.fixture(autouse=True)
def _fair_dice():
    yield
    Script.queue.clear()
    Script.otherwise = SystemRoller()


@pytest.fixture
def cast(starters):
    return Cast.usual()


@pytest.fixture
def stranger(starters):
    """A player at another table."""
    return Cast(players=["Cy"], host="other-gm").players[0]


@pytest.fixture
def outsider(db):
    return Person(User.objects.create(username="outsider", is_gm=True))

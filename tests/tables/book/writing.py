"""A cast whose GM writes scenes and plays them."""

from tables.book import store
from tables.engine.assets import BOARD
from tables.engine.live import load
from tests.support.cast import Cast


class Writing(Cast):
    def row(self, key):
        return store.rows(self.table).get(key=key)

    def key_of(self, title):
        return store.rows(self.table).get(title=title).key

    def add(self, kind, title, parent="", **fields):
        self.gm.do("add_page", kind=kind, title=title, parent=parent)
        self.set(key := self.key_of(title), **fields)
        return key

    def set(self, page, **fields):
        for path, value in fields.items():
            path = "/text" if path == "text" else path.replace("__", "/")
            self.gm.do("edit_page", page=page, path=path, value=value)

    def add_row(self, page, path, **row):
        self.gm.do("add_page_row", page=page, path=path, row=row)
        return self.row(page).fields[path][-1]["id"]

    def add_foes(self, page, *names):
        for name in names:
            self.gm.do("add_scene_foe", page=page, name=name)
        return self.row(page).fields["foes"][-1]["id"]

    def add_map(self):
        return self.gm.do("add_scene").key[:10] + "1"

    def play(self, page, **message):
        self.gm.do("play_part", part=page, **message)
        if self.state.adventure.foes_wait:
            self.gm.do("bring_on_foes", part=page, **{k: f"{v}+" for k, v in message.items()})

    def open(self, page, person=None):
        return (person or self.gm).client.get(f"/t/{self.table.pk}/book/page/{page}").text

    def panel(self, name, person=None):
        return (person or self.gm).sync()["panels"][name]

    @property
    def now(self):
        return load(self.table.pk)

    @property
    def foes(self):
        return [piece for piece in self.now.pieces if piece.id not in self.now.party]

    @property
    def waiting(self):
        """The reasons of the rolls that wait."""
        state = self.state
        rolls = state.tests if self.table.game.slug == "torchbearer" else state.calls
        return [roll.reason for roll in (rolls.values() if isinstance(rolls, dict) else rolls)]

    def stored(self):
        now = self.now
        boards = [BOARD.dump_python(now.assets.board(id)) for id in now.assets.names]
        shown = sorted(store.rows(self.table).values_list("key", "audience"))
        on = [one.id for one in now.assets.media if one.since]
        return now.scene.state, now.table.shown, boards, shown, on

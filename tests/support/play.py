"""A game played without a database, and the scripted dice that in-process tests inject."""

from itertools import count

from rules.dice.rollers import SystemRoller
from rules.games.apply import action, apply
from rules.games.scene import Member, Scene, Viewer


class Script:
    """The test settings' roller: the faces in `queue`, and then those of `otherwise`."""

    queue = []
    otherwise = SystemRoller()

    def roll(self, sides):
        if not self.queue:
            return self.otherwise.roll(sides)
        face = self.queue.pop(0)
        assert 1 <= face <= sides, f"The script has {face} next, for a d{sides}."
        return face


def guarded(game, scene, *rest, last_seen=None):
    """`apply`, failing the test if the command changes what the scene shares with others.

    Where nothing may change a sheet between commands either, `last_seen` keeps each sheet with
    its JSON from one call to the next.
    """
    last_seen = {} if last_seen is None else last_seen

    def written(sheet, afresh):
        if afresh or id(sheet) not in last_seen:
            last_seen[id(sheet)] = sheet, sheet.model_dump_json()
        return last_seen[id(sheet)][1]

    def shared(afresh):
        return {
            "the scene's own state": scene.state.model_dump_json(),
            "the board without `turn.edit_board`": scene.board and dict(vars(scene.board)),
            "a sheet without `turn.edit`": [written(m.sheet, afresh) for m in scene.party.values()],
        }

    before = shared(afresh=False)
    try:
        return apply(game, scene, *rest)
    finally:
        for what, value in shared(afresh=True).items():
            assert value == before[what], f"The command changed {what}."


class Play:
    """A character's id is its name. Commands come from the GM unless `by` names a character."""

    def __init__(self, game, catalog, *sheets):
        self.game, self.catalog = game, catalog
        self.state = game.state_type()
        self.party = {s.name: Member(s.name, seat, s) for seat, s in enumerate(sheets, 2)}
        self.log = []
        self._keys = count()

    @property
    def scene(self):
        return Scene(self.state, self.party, self.catalog)

    def viewer(self, who=None):
        if who is None:
            return Viewer(1, "GM", is_gm=True)
        return Viewer(self.party[who].seat, who, character=who)

    def sheet(self, who):
        return self.party[who].sheet

    def panels(self, who=None):
        return self.game.panels(self.scene, self.viewer(who))

    def do(self, command, /, by=None, dice=(), **fields):
        """Every face in `dice` must be rolled. Returns what was logged, as sentences."""
        Script.queue[:] = dice
        key = f"{next(self._keys):010}"
        command = action(self.game.commands, fields | {"type": command})
        turn = guarded(self.game, self.scene, self.viewer(by), command, Script(), key).turn
        assert not Script.queue, f"These faces were not rolled: {Script.queue}"
        self.state = turn.state
        self.party = turn.party
        self.log += turn.entries
        return [entry.text for entry in turn.entries]

"""A party with plain numbers, and short ways to make it do things."""

from rules.catalogs.starter import starter_catalog
from rules.games.torchbearer import inventory
from rules.games.torchbearer.game import Torchbearer
from rules.games.torchbearer.pools import pool_of
from rules.games.torchbearer.sheet import Item, Rating, Sheet, Skill, Trait, Wise
from rules.games.torchbearer.terms import ABILITIES
from tests.support.play import Play

CATALOG = starter_catalog("torchbearer")
GEAR = {gear.key: gear for gear in CATALOG.gear}
HUNGRY = "hungry-and-thirsty"


def hero(name="Ann", skills=None, trait=0, wise=False, gear=(), **fields):
    """Will 4, Health 4, Nature 3, Fighter 4 and Scout 3, unless told otherwise."""
    sheet = Sheet(
        name=name, **{k: Rating(rating=v) if k in ABILITIES else v for k, v in fields.items()}
    )
    for key, rating in (skills or {"fighter": 4, "scout": 3}).items():
        sheet.skills[key] = Skill(name=key, rating=rating)
    sheet.traits = [Trait(id="bold", name="Bold", level=trait)] if trait else []
    sheet.wises = [Wise(id="rats", name="Rat-wise")] if wise else []
    for key in gear:
        inventory.stow(sheet, Item(id=key, gear=GEAR[key], place="", uses=GEAR[key].uses))
    return sheet


def roll_of(successes, dice):
    return [4] * successes + [1] * (dice - successes)


class Party(Play):
    def __init__(self, *sheets):
        super().__init__(Torchbearer(), CATALOG, *(sheets or [hero()]))

    @property
    def test(self):
        """The newest."""
        return self.state.tests_in_order[-1]

    @property
    def pool(self):
        return pool_of(self.scene, self.test)

    def call(self, rating="scout", character="Ann", **terms):
        self.do("call_test", character=character, rating=rating, **terms)
        return self

    def on_test(self, command, **fields):
        return self.do(command, test=self.test.id, **fields)

    def roll(self, successes, theirs=()):
        dice = [*roll_of(successes, self.pool.dice), *theirs]
        return self.on_test("roll_test", by=self.test.character, dice=dice)

    def turns(self, number):
        for _ in range(number):
            self.do("pass_turn", after=self.state.turn)

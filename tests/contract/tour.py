"""A tour of a table: a few scripted steps, between which every new button on a page is tried.

A command counts as run only when a page offered it and the server applied it. So a new command
needs no test code if one of a tour's stops offers it, and otherwise a `press` or two that lead
there. All that is random is seeded by the command's name, so that one step can't disturb another.
"""

from collections import namedtuple
from contextlib import contextmanager
from itertools import count
from random import Random

from django.apps import apps
from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Concat

from birg_site.lib.addresses import Address
from characters.writer import save_sheet
from rules.models import Setting
from rules.models.entry import Entry
from rules.refusal import Refusal
from tables.engine.live import load
from tables.realtime import messages
from tables.realtime.client import Client
from tests.characters.support import post, url
from tests.contract.monkey import SeededRoller, filled, offers_in
from tests.support.play import Script

TRIES = 25  # at filling in one command's form
Offer = namedtuple("Offer", "person command controls address", defaults=[None])


def stored(cast):
    scene = load(cast.table.pk).scene
    sheets = {id: member.sheet.model_dump(mode="json") for id, member in scene.party.items()}
    return scene.state.model_dump(mode="json"), sheets


class Tour:
    """Of the table's page, as the GM and Ann have it, for the commands in `wanted`."""

    def __init__(self, cast, wanted):
        self.cast, self.gm, self.ann = cast, cast.gm, cast.ann
        self.left = set(wanted)
        self.refusals = {}  # the latest for each command
        self._ids = count()

    @property
    def report(self):
        return "\n".join(
            f"{kind}: {self.refusals.get(kind, 'no stop offers it')}" for kind in sorted(self.left)
        )

    def offers(self):
        table = load(self.cast.table.pk)
        people = {Client(p.user.pk, Address("", False)): p for p in (self.ann, self.gm)}
        for client in people:
            focus = next(iter(table.scene.party), None)
            client.greet(table.table.pk, {"map": {}, "focus": focus})
            client.seq = table.table.seq  # the log has no buttons
        for client, frame in messages.refresh(table.table.pk, people).items():
            if frame.get("gone"):
                continue
            person = people[client]
            for command, controls in offers_in(frame["panels"].values()):
                yield Offer(person, command, controls)
            for tap in frame["board"]["guide"]["all"].get("taps", ()):
                yield Offer(person, tap["command"], [])

    def send(self, offer, kind, fields):
        return offer.person.do(kind, **fields)

    def press(self, kind, /, *, to_reach=None, **fields):
        """Fill in a form that is on offer, with `fields` and the rest at random, and send it.

        With `to_reach`, the form and the dice are tried until a page then offers that command.
        """
        offers = list(self.offers())
        assert self._try(kind, offers, fields, to_reach), self._stuck(kind, to_reach)

    def wander(self, kinds, *, to_reach, **fields):
        """Press whichever of these are on offer, until a page offers the command `to_reach`."""
        random = Random(to_reach)
        for step in range(100):
            offers = list(self.offers())
            offered = {offer.command["type"] for offer in offers}
            if to_reach in offered:
                return
            if not (ways := sorted(offered & set(kinds))):
                break
            self._try(random.choice(ways), offers, fields, seed=step)
        raise AssertionError(f"No page came to offer {to_reach}. Refusals: {self.refusals}")

    def explore(self, offers=None):
        """Try each command on offer that has not run yet, and all that it leads to."""
        self._explore(offers or list(self.offers()), refused=set())

    def explore_page(self, person, path="", **fields):
        """The buttons of a page under the table's address, with `fields` typed or added."""
        page = person.client.get(self.cast.table.get_absolute_url() + path).text
        self.explore(
            [
                Offer(person, command | fields, [c for c in controls if c["name"] not in fields])
                for command, controls in offers_in([page])
            ]
        )

    def explore_card(self, piece):
        """The buttons on the GM's card of a piece."""
        card = self.gm.sync(selected=piece)["panels"]["card"]
        self.explore([Offer(self.gm, *offer) for offer in offers_in([card])])

    def explore_preview(self, kind, /, **fields):
        """The buttons that come into one of Ann's forms as she fills it in."""
        preview = post(self.ann.client, f"/t/{self.cast.table.pk}/preview", type=kind, **fields)
        self.explore([Offer(self.ann, *offer) for offer in offers_in([preview.text])])

    @contextmanager
    def detour(self):
        """What happens within is rolled back."""
        with transaction.atomic():
            yield
            transaction.set_rollback(True)

    def edit_sheet(self, kind, /, **fields):
        """As Ann does on her character's own page."""
        self._post(self.ann, url(self.ann.character), kind, fields)

    @contextmanager
    def sheet_of_ann(self):
        """To change by hand, where play would take long to bring something about."""
        sheet = self.cast.sheet(self.ann).model_copy(deep=True)
        yield sheet
        save_sheet(self.ann.character, sheet, "The tour", "")

    def rename_the_catalog(self):
        """As a curator might, which leaves the copies on sheets out of date."""
        for model in apps.get_models():
            if issubclass(model, Entry):
                model.objects.update(name=Concat("name", Value(" II")))
        Setting.objects.all().revise()

    def _post(self, person, address, kind, fields):
        answer = post(person.client, address, id=str(next(self._ids)), type=kind, **fields)
        if refusal := answer.json().get("refused"):
            raise Refusal(refusal)
        return answer

    def _explore(self, offers, refused):
        """A button that was `refused` at this stop is not tried again further down."""
        for kind in sorted({offer.command["type"] for offer in offers} & self.left):
            buttons = str([offer.command for offer in offers if offer.command["type"] == kind])
            if kind in self.left and buttons not in refused:
                with self.detour():
                    self._explore_by(kind, offers, refused)
                refused.add(buttons)

    def _explore_by(self, kind, offers, refused):
        before = stored(self.cast)
        if not (done := self._try(kind, offers, {})):
            return
        self._explore(list(self.offers()), refused)
        if getattr(done, "label", "") and kind != "undo":
            self.cast.undo()
            assert stored(self.cast) == before, f"Undoing {kind} was not exact."

    def _try(self, kind, offers, fields, to_reach=None, seed=0):
        """What `send` gave, or None if no try worked."""
        offers = [offer for offer in offers if offer.command["type"] == kind]
        random = Random(f"{kind} {seed}")
        Script.otherwise = SeededRoller(random)
        for _ in range(TRIES * 2 if to_reach else TRIES) if offers else ():
            offer = random.choice(offers)
            command = offer.command | filled(random, offer.controls) | fields
            with transaction.atomic():
                try:
                    done = self.send(offer, command.pop("type"), command)
                except Refusal as refusal:
                    self.refusals[kind] = f"refused: {refusal}"
                    continue
                if not to_reach or any(o.command["type"] == to_reach for o in self.offers()):
                    self.left.discard(kind)
                    return done
                transaction.set_rollback(True)
        return None

    def _stuck(self, kind, to_reach):
        why = self.refusals.get(kind, "it is not on offer, or leads elsewhere")
        return f"The tour is stuck at {kind}, on its way to {to_reach or 'a stop'}: {why}"


class SheetTour(Tour):
    """Of the pages of Ann's character: the sheet, and each step of the builder."""

    def offers(self):
        sheet = url(self.ann.character)
        steps = self.cast.table.game.editor.steps(self.cast.sheet(self.ann))
        pages = [(self.ann, sheet), *((self.ann, f"{sheet}build/{step.key}") for step in steps)]
        for person, address in [*pages, (self.gm, sheet)]:
            for command, controls in offers_in([person.client.get(address).text]):
                yield Offer(person, command, controls, address)

    def send(self, offer, kind, fields):
        return self._post(offer.person, offer.address, kind, fields)

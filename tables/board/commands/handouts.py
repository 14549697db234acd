"""Notes and handouts: the GM's own until they are shown."""

from typing import Annotated

from pydantic import Field

from rules.games.commands import Commands, Id, Name
from rules.games.scene import EVERYONE, GM_ONLY, only_seat
from rules.refusal import Refusal
from tables.act import Act
from tables.models import Handout, Upload

commands = Commands()

MAX_HANDOUTS = 200
Markdown = Annotated[str, Field(max_length=15_000)]


def add_handout(
    act: Act, id: str, title: str, text: str = "", upload: Upload | None = None
) -> None:
    if len(act.snapshot.stage.handouts) >= MAX_HANDOUTS:
        raise Refusal(f"A table holds up to {MAX_HANDOUTS} notes and handouts. Delete one first.")
    Handout.objects.create(pk=id, table=act.table, title=title, text=text, upload=upload)
    act.reply["handout"] = id
    act.restage()


def _handout(act: Act, id: str) -> Handout:
    if (found := Handout.objects.filter(table=act.table, pk=id).first()) is None:
        raise Refusal("That note has been deleted.")
    act.restage()
    return found


@commands.gm
def add_note(act: Act, title: Name, text: Markdown = "") -> None:
    add_handout(act, act.turn.new_id(), title, text)


@commands.gm
def edit_note(act: Act, handout: Id, title: Name, text: Markdown = "") -> None:
    found = _handout(act, handout)
    found.title, found.text = title, text
    found.save()


@commands.gm
def show_handout(
    act: Act,
    handout: Id,
    everyone: bool = False,
    seats: Annotated[tuple[int, ...], Field(max_length=100)] = (),
) -> None:
    """To these and no others."""
    found = _handout(act, handout)
    chosen = [group for seat in sorted(set(seats)) for group in only_seat(act.sitter(seat).id)]
    before, found.audience = found.audience, list(EVERYONE) if everyone else chosen
    found.save()
    new = tuple(group for group in found.audience if group not in before)
    if new and before != list(EVERYONE):
        audience = EVERYONE if everyone else GM_ONLY + new
        act.announce(f"handout-{found.pk}", f"The GM shows “{found.title}”.", audience)


@commands.gm
def delete_handout(act: Act, handout: Id) -> None:
    found = _handout(act, handout)
    (found.upload or found).delete()

"""Storing the sheets that a command changed."""

from dataclasses import dataclass

from characters import writer
from characters.models import Character
from rules.games.scene import EVERYONE
from rules.refusal import Refusal
from tables.engine import diff
from tables.engine.context import CommandContext


@dataclass(frozen=True)
class Edit:
    sheet: writer.Checked
    changes: list[diff.Change]


def edits_in(context: CommandContext) -> dict[str, Edit]:
    """By character. It writes nothing, and so needs no lock."""
    turn, edits = context.turn, {}
    for id, old in context.snapshot.party.items():
        if id in turn.edited and (sheet := turn.party[id].sheet) != old.sheet:
            new, before = writer.checked(sheet), old.sheet.model_dump(mode="json")
            edits[id] = Edit(new, list(diff.between(before, new.json, ("sheets", id))))
    return edits


def save(context: CommandContext, edits: dict[str, Edit]) -> None:
    turn = context.turn
    if not turn.edited:
        return
    rows = Character.objects.select_for_update().filter(pk__in=turn.edited).order_by("pk")
    revisions = {str(pk): revision for pk, revision in rows.values_list("pk", "revision")}
    # A sheet's history is read by more people than may hear some entries.
    summary = next((entry.text for entry in turn.entries if entry.audience == EVERYONE), "")
    saved = {}
    for seat in context.snapshot.seats:
        if not ((old := seat.member) and old.id in revisions):
            continue
        # Where the database locks rows one by one, an edit may have landed since it was read.
        is_newer = revisions[old.id] != seat.row.sheet_revision
        if is_newer and old.sheet != type(old.sheet).model_validate(rows.get(pk=old.id).sheet):
            raise Refusal(f"{old.name}’s sheet changed at the same moment. Try again.")
        if edit := edits.get(old.id):
            writer.save_checked(old.id, edit.sheet, turn.actor.name, summary)
            saved[old.id] = edit.sheet.reread
    context.snapshot.reload_seats(saved)

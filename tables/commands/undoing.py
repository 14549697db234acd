"""Undo: newest first, and only where the parts that a step changed are as it left them."""

from typing import Any

from rules.games.commands import Commands, Id
from rules.games.game import AnyTurn
from rules.games.scene import EVERYONE, GM_ONLY, Viewer, only_seat
from rules.refusal import Refusal
from tables import changes, log
from tables.act import Act
from tables.board import editing
from tables.models import Event

commands = Commands()


def _target(act: Act, event: str) -> Event:
    if not act.table.undo_key:
        raise Refusal("There is nothing to undo.")
    if event != act.table.undo_key:
        raise Refusal(f"Something else came first: {act.table.undo_label}")
    return act.table.events.get(key=event)


def _step_back(act: Act, target: Event) -> None:
    steps = act.table.events.filter(seq__lt=target.seq, undone=False).exclude(label="")
    earlier = steps.order_by("-seq").values_list("key", "label").first()
    act.table.undo_key, act.table.undo_label = earlier or ("", "")
    act.undoable = False


def keep_whispers_from(act: Act, gm: Viewer) -> None:
    """Let whispered rolls stand that a new GM didn't hear, since Undo would show them."""
    for step in act.table.events.filter(type="say", undone=False).exclude(label=""):
        if not any(log.heard(step, gm)):
            _let_stand(act, step)


def _let_stand(act: Act, step: Event) -> None:
    act.table.events.filter(pk=step.pk).update(label="", changes=None)
    if step.key == act.table.undo_key:
        _step_back(act, step)


def _name_clash(act: Act, path: list[str]) -> str:
    if path[0] == "state":
        return f"the table’s “{path[1].replace('_', ' ')}” changed"
    if path[0] == "boards":
        return "the map changed"
    if path[1] not in act.turn.party:
        return "a character in it left the table"
    return f"{act.turn.party[path[1]].name}’s “{path[2].replace('_', ' ')}” changed"


def _tell(turn: AnyTurn, undone: Event, characters: list[str]) -> None:
    """Everyone who saw it happen is told, in words that they saw."""
    firsts = {tuple(entry["audience"]): entry["text"] for entry in reversed(undone.entries or [])}
    if EVERYONE in firsts:
        firsts = {EVERYONE: firsts[EVERYONE]}
    for audience, text in (firsts or {GM_ONLY: undone.label}).items():
        turn.say(f"The GM undoes: {text}", audience)
    for member in (turn.party[character] for character in characters if not firsts):
        turn.say(f"The GM undoes a change to {member.name}’s sheet.", only_seat(member.seat))


@commands.gm
def undo(act: Act, event: Id) -> None:
    turn, target = act.turn, _target(act, event)
    parts = target.changes or []
    # Adjustments that are no step of their own, such as a die added to a called roll, go with it.
    later = act.table.events.filter(seq__gt=target.seq, label="", undone=False)
    riders = [
        rider
        for rider in later.filter(changes__isnull=False).order_by("-seq")
        if changes.overlap(rider.changes or [], parts)
    ]
    touched = {part["path"][1] for part in parts if part["path"][0] == "sheets"} & set(turn.party)
    document: dict[str, Any] = {
        "state": turn.state.model_dump(mode="json"),
        "sheets": {c: turn.party[c].sheet.model_dump(mode="json") for c in touched},
        "boards": editing.documents(act, parts),
    }
    for step in (*riders, target):
        # An earlier undo may have tidied an adjustment away, such as an aim at a removed foe.
        left = parts if step is target else changes.outstanding(document, step.changes or [])
        if path := changes.clash(document, left):
            raise Refusal(
                f"That can’t be undone: {_name_clash(act, path)} since. To undo what came"
                " before it, choose “Keep it” in the Table menu."
            )
        changes.revert(document, left)

    turn.state = type(turn.state).model_validate(document["state"])
    for character, data in document["sheets"].items():
        turn.rewrite(character, act.snapshot.game.sheet_type.model_validate(data))
    editing.restore(act, document["boards"])
    act.table.events.filter(pk__in=[step.pk for step in (*riders, target)]).update(undone=True)
    _tell(turn, target, sorted(touched))
    act.undoes = target.seq
    _step_back(act, target)


@commands.gm
def keep(act: Act, event: Id) -> None:
    """Let the newest step stand for good, so that Undo reaches the one before."""
    _let_stand(act, _target(act, event))

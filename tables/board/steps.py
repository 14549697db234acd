"""The steps of a map's own undo, and what its button calls them."""

from collections.abc import Mapping

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from birg_site.lib import plain_json
from tables.engine.diff import Change
from tables.models import Event, Table

_OF_TOKENS = {
    "place_pieces": "Place",
    "add_marker": "Place",
    "move_token": "Move",
    "move_tokens": "Move",
    "change_tokens": "Remove",
    "change_token": "Resize",
    "remove_token": "Remove",
}
_OTHERS = {
    "paint_fog": "Change the fog",
    "draw_wall": "Draw a wall",
    "erase_wall": "Erase a wall",
    "change_wall": "Change a wall or door",
    "draw_mark": "Draw a mark",
    "add_prop": "Place a prop",
    "add_pin": "Place a pin",
    "add_stairs": "Place stairs",
    "erase_marks": "Erase marks",
    "set_sight": "Change sight",
    "forget_move": "Forget a move",
    "reset_sight": "Reset what is explored",
    "add_light": "Add a light",
    "change_light": "Change a light",
    "remove_light": "Remove a light",
    "set_token_sight": "Change a token’s sight",
    "align_grid": "Set the grid",
    "set_marker_face": "Change a marker’s face",
}
_OF_FEATURES = {"draw_shape": "Draw", "change_feature": "Change", "erase_feature": "Erase"}


def _first(events: QuerySet[Event]) -> Event | None:
    """Its changes may be megabytes, and Django would parse those without a pause."""
    step = events.defer("changes").annotate(text=Cast("changes", TextField())).first()
    if step:
        step.changes = plain_json.loads(step.text or "null")
    return step


def last_step(table: Table, scene: str, seat: int) -> Event | None:
    """The seat's own newest change to that map that still stands."""
    return _first(table.events.filter(map=scene, seat=seat, undone=False).order_by("-seq"))


def next_step(table: Table, scene: str, seat: int, last: Event | None) -> Event | None:
    """The one that redo would make again, where `last` is the `last_step`."""
    undone = table.events.filter(map=scene, seat=seat, undone=True, seq__gt=last.seq if last else 0)
    return _first(undone.order_by("seq"))


def forget_undone_before(step: Event) -> None:
    """Those that were taken back before this step was made can't be made again."""
    own = Event.objects.filter(table=step.table_id, map=step.map, seat=step.seat_id)
    own.filter(undone=True, seq__lt=step.seq).update(map="")


def _feature_in(change: Change, kinds: Mapping[str, str]) -> str:
    whole = change.get("after", change.get("before"))
    kind = whole["kind"] if isinstance(whole, dict) else kinds.get(change["path"][3], "shape")
    return kind if kind == "stairs" else f"a {kind}"


def name_of(step: Event, names: Mapping[str, str]) -> str:
    """`names` has those of the tokens and the kinds of the features, by id."""
    changes: list[Change] = step.changes or []
    # Not by the foes that it brought into view, nor the fog that it lifted.
    own = [c for c in changes if c["path"][2] != "fog" and c["path"][-1] != "sighting"]
    changes = own or changes
    if step.type == "open_door":
        return "Open a door" if changes[0]["after"] else "Shut a door"
    if step.type in _OF_FEATURES:
        return f"{_OF_FEATURES[step.type]} {_feature_in(changes[0], names)}"
    if step.type not in _OF_TOKENS:
        return _OTHERS.get(step.type, "Change the map")
    verb, first = _OF_TOKENS[step.type], changes[0]
    if first["path"][-1] == "hidden":
        verb = "Hide" if first["after"] else "Unhide"
    ids = {change["path"][3] for change in changes}
    if len(ids) > 1:
        return f"{verb} {len(ids)} tokens"
    gone = first["before"]["marker"] if verb == "Remove" else ""
    return f"{verb} {gone or names.get(ids.pop(), 'a token')}"

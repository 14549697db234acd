"""A map's rows: one for each layer of its board.

A layer that may be large has a second row for its latest changes, so that drawing one wall doesn't
write thousands.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, get_type_hints

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json, to_jsonable_python

from birg_site.lib import plain_json
from rules.board.board import Board
from rules.board.patched import differing, picked
from tables.engine import diff, queries
from tables.models import Layer, Map

_ADAPTERS = {name: TypeAdapter(kind) for name, kind in get_type_hints(Board).items()}
# The items beyond which a layer has that second row, and the most that the row holds.
LARGE = {"tokens": 40, "walls": 300, "marks": 10}
_HOLDS_FEWER = {"tokens": 12}  # since every move reads and writes it
_LATEST = "+"  # ends its name


class Row(NamedTuple):
    map_id: str
    name: str
    json: str


def _text(name: str, layer: object) -> str:
    return plain_json.dumps(layer, _ADAPTERS[name].dump_json).decode()


def encoded(board: Board) -> dict[str, str]:
    """Its layers' JSON. For a large board, that is too slow to make under the lock."""
    return {name: _text(name, getattr(board, name)) for name in _ADAPTERS}


def create(map: Map, texts: Mapping[str, str]) -> None:
    Layer.objects.bulk_create(Layer(map=map, name=name, json=text) for name, text in texts.items())


def create_layers(map: Map, board: Board) -> None:
    create(map, encoded(board))


def read(map_id: str) -> dict[str, Any]:
    """The board's JSON, which is empty if the map has been deleted."""
    rows = Layer.objects.filter(map=map_id).values_list("name", "json")
    layers = {name: plain_json.loads(text) for name, text in rows}
    for name in LARGE:
        if latest := layers.pop(name + _LATEST, None):
            layers[name] = {key: item for key, item in (layers[name] | latest).items() if item}
    return layers


def put(rows: list[Row]) -> None:
    for row in rows:
        queries.run(
            "INSERT INTO tables_layer (map_id, name, json) VALUES (%s, %s, %s)"
            " ON CONFLICT (map_id, name) DO UPDATE SET json = excluded.json",
            row,
        )


def _latest(map_id: str, name: str) -> dict[str, Any]:
    query = "SELECT json FROM tables_layer WHERE map_id = %s AND name = %s"
    found = queries.run(query, [map_id, name + _LATEST])
    return dict(from_json(found[0][0])) if found else {}


def _noted(
    map_id: str, name: str, layer: Mapping[str, Any], keys: list[str]
) -> dict[str, Any] | None:
    """A large layer's second row with these changes added, if it can hold them."""
    most = _HOLDS_FEWER.get(name, LARGE[name])
    if len(layer) > LARGE[name] and len(keys) <= most:
        latest = _latest(map_id, name) | {key: layer.get(key) for key in keys}
        if len(latest) <= most:
            return latest
    return None


def changes(map_id: str, old: Board, new: Board, rows: list[Row]) -> Iterator[diff.Change]:
    """Those of the layers that differ. The rows that would store them are added to `rows`."""
    for name in _ADAPTERS:
        before, after = getattr(old, name), getattr(new, name)
        if before is after:
            continue
        latest, path = None, ("boards", map_id, name)
        if isinstance(after, Mapping):
            keys = differing(before, after)
            if name in LARGE and max(len(before), len(after)) > LARGE[name]:
                latest = _noted(map_id, name, after, keys)
                rows.append(Row(map_id, name + _LATEST, to_json(latest or {}).decode()))
            for key in keys:  # one by one, so that other threads run in between
                sides = to_jsonable_python((picked(before, [key]), picked(after, [key])))
                yield from diff.between(sides[0], sides[1], path)
        else:
            yield from diff.between(to_jsonable_python(before), to_jsonable_python(after), path)
        if latest is None:
            rows.append(Row(map_id, name, _text(name, after)))

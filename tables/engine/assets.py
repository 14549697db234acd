"""A table's maps, backdrops and sounds. They are read once for each revision, and only if they are
needed, so a command that doesn't touch them pays nothing for them."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass

from django.utils.functional import cached_property

from rules.board.board import VERSION, Board
from rules.board.stored import BOARD as BOARD
from tables.engine import diff, layers
from tables.models import Layer, Map, Media


@dataclass(frozen=True)
class MediaView:
    id: str
    kind: str
    title: str
    media_type: str
    seconds: float
    since: float  # a timestamp while it is shown or played, and otherwise 0

    @property
    def length(self) -> str:
        return "{}:{:02}".format(*divmod(round(self.seconds), 60)) if self.seconds else ""


class TableAssets:
    """A table's maps, backdrops and sounds at one `stage_revision`."""

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.boards: dict[str, Board] = {}
        self.outdated: set[str] = set()  # those whose rows hold an older version

    @cached_property
    def names(self) -> dict[str, str]:
        """Of its maps, by id, oldest first."""
        return dict(Map.objects.filter(table=self.table_id).values_list("pk", "name"))

    @cached_property
    def media(self) -> tuple[MediaView, ...]:
        return tuple(
            MediaView(
                m.pk,
                m.kind,
                m.title,
                m.media_type,
                m.seconds,
                m.since.timestamp() if m.since else 0,
            )
            for m in Media.objects.filter(table=self.table_id)
        )

    def board(self, map_id: str) -> Board | None:
        is_unread = map_id not in self.boards and map_id and map_id in self.names
        if is_unread and (stored := layers.read(map_id)):
            if stored["layout"].get("version") != VERSION:
                self.outdated.add(map_id)
            self.boards[map_id] = BOARD.validate_python(stored)
        return self.boards.get(map_id)

    def with_boards(self, boards: Mapping[str, Board]) -> "TableAssets":
        """The next revision, where only these boards have changed."""
        changed = copy(self)
        changed.boards = self.boards | dict(boards)
        changed.outdated = self.outdated - boards.keys()
        return changed

    def changes(self, map_id: str, board: Board, rows: list[layers.Row]) -> list[diff.Change]:
        """How a copy of one of its boards differs. The rows that would store it join `rows`."""
        if map_id in self.outdated:  # a map's rows are never of two versions
            Layer.objects.filter(map=map_id).delete()
            layers.create_layers(Map(pk=map_id), self.boards[map_id])
        return list(layers.changes(map_id, self.boards[map_id], board, rows))

"""Copying an adventure that ships with a game into a table's Book."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rules.games.adventure import Adventure
from rules.games.base import Progress
from rules.games.scene import GM_ONLY
from rules.refusal import Refusal
from tables.engine.context import CommandContext, Undo
from tables.engine.execute import execute_for_server
from tables.engine.snapshot import Snapshot
from tables.models import Table

if TYPE_CHECKING:
    from tables.campaigns.books.reading import Bundle


def furnish(table: Table, adventure: Adventure) -> None:
    """Give a new table the adventure, and begin it."""
    from tables.campaigns.books import folders, importing, reading

    with folders.at(adventure.folder) as folder:
        report = importing.add_to(table.pk, reading.read(folder))

    def begin(context: CommandContext) -> None:
        context.turn.state.adventure, context.undo = Progress(key=adventure.key), Undo.NEVER
        for note in report.notes:  # such as that a curator has deleted one of its worlds
            context.turn.say(note, GM_ONLY)

    execute_for_server(table.pk, "adventure", begin)


def lacks_its_pages(snapshot: Snapshot) -> bool:
    """Whether it began an adventure in release 0.2.0, which had no Book."""
    progress = snapshot.state.adventure
    return bool(progress and progress.props)


def add_its_pages(snapshot: Snapshot) -> None:
    """Such a table has the adventure's maps and handouts already, and keeps them as they are."""
    from tables.campaigns.books import folders, importing, reading

    table, progress = snapshot.table, snapshot.state.adventure

    def finish(context: CommandContext) -> None:
        context.turn.state.adventure.props, context.undo = {}, Undo.NEVER

    # If another request is doing the same, that one finishes it.
    with suppress(Refusal):
        if adventure := table.game.adventures().get(progress.key):
            with folders.at(adventure.folder) as folder:
                bundle = reading.read(folder)
                importing.add_to(table.pk, bundle, _leave_out(bundle, progress.props))
        execute_for_server(table.pk, "adventure", finish)


def _leave_out(bundle: "Bundle", props: dict[str, str]) -> dict[str, str]:
    """Drop the pages that were handouts, and give the table's ids for the bundle's maps."""
    bundle.pages[:] = [page for page in bundle.pages if page.key not in props]
    for page in bundle.pages:
        for row in page.fields.get("shows", ()):
            row["page"] = props.get(row["page"], row["page"])
    maps = bundle.manifest.maps if bundle.manifest else ()
    return {one.id: props[name] for one in maps if (name := Path(one.board).stem) in props}

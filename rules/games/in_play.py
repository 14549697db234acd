"""A sheet's edit commands as a table's commands, so that one form serves in both places."""

from typing import Any

from pydantic import BaseModel, create_model

from rules.games.commands import Command, Commands, Id
from rules.games.editing import at_table
from rules.games.game import AnyTurn


def in_play(edits: Commands) -> Commands:
    """Each gains the field `character`, is logged and can be undone."""
    return Commands({name: _at_table(name, command) for name, command in edits.items()})


def _at_table(name: str, command: Command) -> Command:
    def handler(turn: AnyTurn, character: str, **fields: Any) -> None:
        with at_table(turn, character) as edit:
            command.handler(edit, **fields)

    def describe() -> type[BaseModel]:
        return create_model(name, __base__=command.fields, character=(Id, ...))

    return Command(handler, describe, command.gm_only)

"""The pause card: anyone may stop play, and nobody is told who did."""

from rules.games.commands import Commands, Id
from rules.refusal import Refusal
from tables.act import Act

commands = Commands()

# `tables.execute` forgets who sent these as soon as it has seen that they have a seat.
ANONYMOUS = frozenset({"raise_pause"})


def _set(act: Act, card: str, news: str) -> None:
    act.table.pause = card
    act.table.save(update_fields=["pause"])
    act.turn.say(news)
    act.undoable = False


@commands.anyone
def raise_pause(act: Act) -> None:
    # A second raising is not refused: its event keeps a late retry from raising the card again.
    if not act.table.pause:
        _set(act, act.turn.key, "The pause card is raised.")


@commands.gm
def lower_pause(act: Act, card: Id) -> None:
    if not act.table.pause:
        raise Refusal("The pause card is already down.")
    if card != act.table.pause:
        raise Refusal("The pause card has been raised again since that tap.")
    _set(act, "", "The GM lowers the pause card.")

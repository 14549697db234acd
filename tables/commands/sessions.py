"""Play sessions: one evening at the table."""

from rules.games.commands import Commands
from rules.games.scene import Entry
from rules.refusal import Refusal
from tables.act import Act

commands = Commands()


@commands.gm
def start_session(act: Act) -> None:
    state = act.turn.state
    if state.in_session:
        raise Refusal(f"Session {state.session} has already started.")
    state.session += 1
    state.in_session = True
    act.turn.log(Entry("heading", f"Session {state.session} begins"))
    act.snapshot.game.start_session(act.turn)


@commands.gm
def end_session(act: Act) -> None:
    state = act.turn.state
    if not state.in_session:
        raise Refusal("No session is in progress.")
    act.turn.label = title = f"Session {state.session} ends"
    lines = act.snapshot.game.end_session(act.turn)
    state.in_session = False
    act.turn.log(Entry("recap", title, data={"session": state.session, "lines": lines}))

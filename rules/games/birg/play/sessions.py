"""What a play session means in BIRG."""

from rules.games.birg.state import BirgTurn


def start_session(turn: BirgTurn) -> None:
    turn.state.chronicle, turn.state.stymied, turn.state.revealed = [], [], []


def end_session(turn: BirgTurn) -> list[str]:
    lines = turn.state.chronicle
    if journey := turn.state.journey:
        lines.append(f"Still on the way to {journey.to}.")
    start_session(turn)
    return lines

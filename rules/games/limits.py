"""Every stored list has a limit, so that no sheet or state grows without end."""

from collections.abc import Sized

from rules.refusal import Refusal


def check_room(
    held: Sized,
    most: int,
    plural: str,
    holder: str = "A sheet",
    more: int = 1,
    remedy: str = "Remove some first.",
) -> None:
    if len(held) + more > most:
        raise Refusal(f"{holder} holds at most {most} {plural}. {remedy}")

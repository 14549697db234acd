import json
from fractions import Fraction
from typing import Any

from birg_site.management.base import DiceCommand
from rules.dice.notation import parse


class Command(DiceCommand):
    help = "Work out the exact odds of a move, a mettle or a test."

    def handle(self, *args: str, **options: Any) -> str:
        expression = parse(" ".join(options["expression"]))
        odds = expression.odds()
        if options["json"]:
            chances = {name: str(chance) for name, chance in odds.items()}
            return json.dumps({"expression": str(expression), **chances})
        lines = (f"{name}: {chance} ({_percent(chance)})" for name, chance in odds.items())
        return "\n".join([str(expression), *lines])


def _percent(chance: Fraction) -> str:
    """Rounding never makes a roll look certain or hopeless when it isn't."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    return "over 99.9%" if 0.999 < chance < 1 else f"{float(chance):.1%}"

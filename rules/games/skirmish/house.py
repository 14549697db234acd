"""The numbers in our house rules, which the GM may change. The sheet gives none of them."""

from typing import Any

from pydantic import Field

from rules.games.base import Stored


def _number(usual: int, title: str, least: int = 0, most: int = 20) -> Any:
    return Field(usual, title=title, ge=least, le=most)


class House(Stored):
    casual_divisor: int = _number(2, "A casual roll divides the stat by", 1, 10)
    least_move: int = _number(1, "A move is AG squares, and at least", 1)
    precision: int = _number(2, "AT that a precision attack adds")
    hits_per_body: int = _number(4, "Hits for each point of BD", 1)
    follow_switch: int = _number(1, "AC to follow up damage with another type of attack", 1)
    follow_bonus: int = _number(2, "AT that such a follow-up adds")
    follow_press: int = _number(3, "AC to follow up damage with the same attack", 1)
    follow_other: int = _number(5, "AC for any other follow-up", 1)
    fumble_face: int = _number(1, "An attack can fumble on a natural roll of up to", 0, 10)
    fumble_margin: int = _number(5, "It fumbles if it misses by at least")
    recovered_hits: int = _number(1, "Hits on recovering, for each point of BD", 1)
    damaged_weapon: int = _number(1, "AT that a damaged weapon loses")
    fallen: int = _number(2, "AT and DF lost while fallen down")
    missile_range: int = _number(30, "Squares that a bow or sling reaches", 1, 200)
    first_aid: int = _number(10, "The roll that first aid needs", 1, 30)


USUAL = House()

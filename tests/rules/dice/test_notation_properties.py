import random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice.notation import parse
from rules.dice.rollers import ScriptedRoller
from rules.refusal import Refusal

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)

PIECES = "move mettle test vs need ob d D F % ! kh kl dl >= > ( ) [ ] # + - * / s ■ ◇ 0 1 2 6 8 d6"
soup = st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=8).map("".join)
handfuls = st.builds(
    "{}d{}{}".format,
    st.integers(2, 5),
    st.sampled_from([4, 6, 20, "%"]),
    st.sampled_from(["", "!", "kh", "kl2", "dl1", "dh", ">=3"]),
)


def arithmetic(leaves):
    def join(terms):
        forms = st.sampled_from(["{}+{}", "{}-{}", "{}*{}", "({}+{})", "-({}-{})", "{}/3+{}"])
        return st.builds(str.format, forms, terms, terms)

    return st.recursive(leaves, join, max_leaves=5)


numbers = st.integers(0, 99).map(str)
sums = arithmetic(handfuls | numbers)


class SeededRoller(random.Random):
    def roll(self, sides):
        return self.randint(1, sides)


@seeded
@given(soup | st.text(max_size=20) | sums)
def test_any_text_is_refused_or_echoed_as_notation_that_rolls_the_same(text):
    try:
        result = parse(text).roll(SeededRoller(1))
    except Refusal as refusal:
        result = str(refusal)
    if isinstance(result, str):
        assert result.startswith(("At position ", "Say what to roll"))
    else:
        assert parse(result.shown.title).roll(SeededRoller(1)) == result


@seeded
@given(arithmetic(numbers))
def test_arithmetic_agrees_with_python(text):
    assert parse(text).roll(SeededRoller()).values == {"total": eval(text.replace("/", "//"))}


@seeded
@given(sums, st.integers())
def test_typing_in_the_faces_shown_gives_the_same_roll(text, seed):
    result = parse(text).roll(SeededRoller(seed))
    typed = ScriptedRoller(die.face for die in result.shown.dice)
    assert parse(text).roll(typed) == result
    typed.finish()

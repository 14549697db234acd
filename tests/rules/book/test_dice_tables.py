import random
from fractions import Fraction

import pytest

from rules.book import dice_tables
from rules.book.dice_tables import is_dice_table, read, roll
from rules.dice.rollers import ScriptedRoller, SystemRoller
from rules.refusal import Refusal
from tests.rules.book.test_secrets import WAYS_TO_HIDE

MARKDOWN = "| d6 | Found |\n|---|---|\n| 1–3 | Weed |\n| 4-5 | Rope |\n| 6 | A letter |\n"


def as_markdown(table):
    rows = [(table.dice, "Result"), ("---", "---"), *((row.rolls, row.text) for row in table.rows)]
    return "".join("| {} | {} |\n".format(rolls, text.replace("|", r"\|")) for rolls, text in rows)


def rows(text):
    table = read(text)
    return table.dice, [(row.rolls, row.text) for row in table.rows], table.problems


@pytest.mark.parametrize(
    "text",
    [
        MARKDOWN,
        f"# Found\n\nRoll at low tide.\n\n{MARKDOWN}^found\n\n| Another | table |\n| a | b |",
        "d6 | Found\n--|--\n1–3 | Weed\n4-5 | Rope\n**6** | A letter",
        "d6\tFound\r\n1-3\tWeed\r\n4-5\tRope\r\n6\tA letter\r\n",
        "\ufeff1-3\tWeed\t\n4 - 5\tRope\t\n6\tA letter\t",
        'Roll,Found\n1-3,Weed\n4-5,"Rope"\n6,A letter',
        "1-3;Weed\n4-5;Rope\n6;A letter",
        "sep=;\nRoll;Found\n1-3;Weed\n4-5;Rope\n6,0;A letter\n;\n;",
        "At low tide,\n,\nd6,Found\n1-3,Weed\n4-5,Rope\n6,A letter",
        "Shore\tSpring\nRoll\tFound\n1-3\tWeed\n4-5\tRope\n6\tA letter",
        "At low tide,\nFound,Weight\nWeed,3.0\nRope,2.00\nA letter,1.0\nTotal,6",
        "1-3 Weed\n4-5 Rope\n6 A letter",
        "Roll a d6:\n- 1–3: Weed\n- 4–5: Rope\n- 6: A letter",
        "Found\tWeight\nWeed\t3\nRope\t2\nA letter\t1",
        "| Weight | Found |\n|-|-|\n| 3 | Weed |\n| 2 | Rope |\n| | A letter |",
        "- Weed ^3\n- Rope (weight 2)\n- A letter %% from the abbot %%",
    ],
)
def test_one_table_as_people_paste_it(text):
    assert rows(text) == ("d6", [("1–3", "Weed"), ("4–5", "Rope"), ("6", "A letter")], ())


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("Rain\nSun\n\nFog, thick", ["Rain", "Sun", "Fog, thick"]),
        ("What is it like?\n* Rain\n* Sun\n* Fog", ["Rain", "Sun", "Fog"]),
        ("1. Rain\n1. Sun\n1. Fog", ["Rain", "Sun", "Fog"]),
        ("3 goblins\n10 coins\n2 wolves", ["3 goblins", "10 coins", "2 wolves"]),
        ("1d4 rats\n2 bats\nNothing", ["1d4 rats", "2 bats", "Nothing"]),
        ("Rats, few\n2d6, or so\nBats, many", ["Rats, few", "2d6, or so", "Bats, many"]),
        ("Age\told\nWeight\tgreat\nHair\tred", ["Age · old", "Weight · great", "Hair · red"]),
        ("[[A|b]]\n[[C|d]]\nE", ["[[A|b]]", "[[C|d]]", "E"]),
    ],
)
def test_a_plain_list_has_equal_chances(text, results):
    assert rows(text) == ("d3", list(zip("123", results, strict=True)), ())


def test_several_columns_keep_their_names_and_links_their_bars():
    text = "| d2 | Who | Wants |\n|-|-|-|\n| 1 | [[Ada\\|her]] | tea |\n| 2 | [[Bo|him]] | |"
    assert rows(text)[1] == [("1", "Who: [[Ada|her]] · Wants: tea"), ("2", "Who: [[Bo|him]]")]


def test_gaps_and_overlaps_are_named():
    assert read("d12\n1-3 a\n3-5 b\n7 c\n11 d\n14 e").problems == (
        "Gap: no row has 6, 8–10 and 12.",
        "Overlap: more than one row has 3. The first is used.",
        "Without a modifier, d12 never rolls 14.",
    )
    assert read("d2\tx\n1\ta\n2\tb\n03-Jan\tc").problems == ("“c” has no number.",)
    assert read("d2,x\n1,a\n2,b\n03-Jan,c").problems == ("“c” has no number.",)


@pytest.mark.parametrize("weight", ["0.5", "n/a", "1,000", "-2"])
def test_a_weight_that_cannot_be_read_is_named(weight):
    said = f"“Rope” counts as 1, since “{weight}” is no whole weight."
    expected = "d4", [("1–3", "Weed"), ("4", "Rope")], (said,)
    assert rows(f"Found\tWeight\nWeed\t3\nRope\t{weight}") == expected


@pytest.mark.parametrize(
    ("text", "dice", "chance"),
    [
        ("2-6: a\n7: b\n8-12: c", "2d6", Fraction(15, 36)),
        ("01-40 a\n41-00 b", "d100", Fraction(2, 5)),
        ("11-26 a\n31-66 b", "d66", Fraction(1, 3)),
        ("d10\n1-8 a\n9-0 b", "d10", Fraction(4, 5)),
        ("2d6\n4 or less: a\n5-9: b\n10+: c", "2d6", Fraction(1, 6)),
        ("\n".join(f"row {n}" for n in range(66)), "1d66", Fraction(1, 66)),
    ],
)
def test_the_dice_and_the_first_rows_chance(text, dice, chance):
    table = read(text)
    assert (table.dice, table.rows[0].chance, table.problems) == (dice, chance, ())
    assert read(as_markdown(table)) == table


def test_only_a_page_that_is_just_a_table_with_dice_is_one():
    assert is_dice_table(f"---\ntags: [x]\n---\n# Found\n{MARKDOWN}")
    assert not is_dice_table(f"The shore at dawn.\n\n{MARKDOWN}")
    assert not is_dice_table("| Year | Event |\n|-|-|\n| 1 | Flood |\n| 2 | Fire |")
    assert not is_dice_table("1. Buy rope\n2. Find the bell")


def test_dice_and_tables_in_a_row_are_rolled():
    pages = {"Coins": "- [[2d6]] marks\n- `dice: 1d4*10` pence", "Ada": "", "d4": ""}
    table = read("1d4+1 rats, [[Coins]], [[Ada|a friend]], [[d4]] and [[Nobody]]\nNothing")
    rolled = roll(table, ScriptedRoller([1, 3, 2, 4]), pages.get)
    assert rolled.text == "4 rats, 40 pence, [[Ada|a friend]], [[d4]] and [[Nobody]]"
    assert rolled.steps == ("1d4+1: 4", "d2: 2", "1d4*10: 40")


def test_tables_that_call_each_other_stop_and_say_so():
    rolled = roll(read("again [[Loop]]"), SystemRoller(), lambda link: "again [[Loop]]")
    assert rolled.text == "again " * 6 + "[[Loop]]"
    assert rolled.steps[-1] == "Tables call tables 5 deep at most."
    wide = "[[Loop]] " * 50
    rolled = roll(read(wide), SystemRoller(), lambda link: wide)
    assert "Stopped after 100 rolls." in rolled.steps
    assert len(rolled.text) <= dice_tables.MAX_RESULT + 1


def test_a_modifier_stops_at_the_ends_and_a_gap_gives_nothing():
    assert roll(read(MARKDOWN), ScriptedRoller([5]), modifier=4).text == "A letter"
    assert roll(read(MARKDOWN), ScriptedRoller([1]), modifier=-2).text == "Weed"
    assert roll(read("1: a\n3: b"), ScriptedRoller([2])).text == "nothing (no row for 2)"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows"),
        ("x\n" * 1001, "at most 1,000 rows"),
        ("a ^600\nb ^600", "add up to 1,200"),
        ("d5000\n1: a\n2: b", "with d5000"),
    ],
)
def test_what_cannot_be_rolled_on_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        roll(read(text), SystemRoller())


@pytest.mark.parametrize("blank", ["[[ ]]", "`dice: []`"])
def test_a_blank_link_in_a_row_stays_as_it_is(blank):
    assert roll(read(MARKDOWN.replace("Weed", blank)), ScriptedRoller([1])).text == blank


def test_any_text_is_read_and_chances_never_pass_one():
    chance = random.Random(1)
    bits = [*'|\t\n\n\n,;"-+:. #', "1", "2-4", "00", "0", "d6", "2d6", "x", "[[", "]]", "^2", "---"]
    for _ in range(1500):
        table = read("".join(chance.choices(bits, k=chance.randrange(30))))
        assert sum(row.chance for row in table.rows) <= 1
        if table.dice:
            roll(table, SystemRoller())


@pytest.mark.parametrize("hidden", WAYS_TO_HIDE)
@pytest.mark.parametrize("table", ["Rain\nSun", "- Rain\n- Sun", "Rain\t1\nSun\t2", MARKDOWN])
def test_no_secret_can_be_rolled(table, hidden):
    for text in (f"{hidden}\n\n{table}", f"{table}\n\n{hidden}"):
        assert "SECRET" not in repr(read(text))


@pytest.mark.parametrize(
    "top", ["--- \nwho: Ann\n--- ", "\n---\nwho: Ann\n...", "+++\nwho = 1\n+++"]
)
def test_nor_can_front_matter(top):
    assert rows(f"{top}\nRain\nSun") == ("d2", [("1", "Rain"), ("2", "Sun")], ())

import pytest

from rules.directions import isolated


@pytest.mark.parametrize(
    "marked",
    [
        "Alte wins with 7.",
        "[דבורה בת־שבע]: 3 hits.",
        "1 xp for [דבורה], [عبد الرحمن] and Alte.",
        "The grind: [דבורה], [مريم] and Alte are hungry.",
        "[דבורה (הרוכלת)] 2, Alte ([مريم]) 1",
        "[مريم] prepares: [חבל, 3 נרות ולחם!]",
        "The GM shows “[מכתב, חלק 2]”.",
    ],
)
def test_right_to_left_runs_are_isolated(marked):
    sentence = marked.replace("[", "").replace("]", "")
    assert isolated(sentence) == marked.replace("[", "<bdi>").replace("]", "</bdi>")


def test_text_stays_text():
    assert isolated("<b>: א <&>") == "&lt;b&gt;: <bdi>א &lt;&amp;&gt;</bdi>"

import re

import pytest

from rules.refusal import Refusal
from tables.realtime import frames
from tables.rendering import log


def heard(person, words):
    return words in person.page() and words in person.sync()["log"]


def unheard(person, words):
    return words not in person.page() and words not in str(person.sync())


def test_a_retry_never_rolls_twice(cast):
    first = cast.ann.do("say", text="/roll d20", id="tap", dice=[17])
    assert "17" in first.entries[0]["text"]
    assert cast.ann.do("say", text="/roll d20", id="tap") is None
    assert cast.ben.do("say", text="/roll d20", id="tap") is not None  # ids are each seat's own
    assert cast.table.events.filter(type="say").count() == 2


@pytest.mark.parametrize("text", ["/w Ben the keys", "/whisper ben: the keys", "/W BEN, the keys"])
def test_a_whisper_reaches_two_seats_and_not_the_gm(cast, text):
    cast.ann.do("say", text=text)
    assert heard(cast.ann, "the keys")
    assert heard(cast.ben, "the keys")
    assert unheard(cast.gm, "the keys")


def test_a_whisper_finds_a_character_by_first_name(cast):
    cast.gm.do("say", text=f"/w {cast.sheet(cast.ben).name.split()[0]} the keys")
    assert heard(cast.ben, "the keys")
    assert unheard(cast.ann, "the keys")


def test_a_roll_whispered_between_players_stays_off_the_undo_button(cast):
    cast.ann.do("say", text="/roll d20 # the keys", to=cast.ben.seat.pk)
    assert heard(cast.ben, "the keys")
    assert unheard(cast.gm, "the keys")


def test_a_gm_roll_is_for_the_gm_and_whoever_rolled(cast):
    cast.ann.do("say", text="/gmroll 2d6 # the keys")
    assert heard(cast.ann, "the keys")
    assert heard(cast.gm, "the keys")
    assert unheard(cast.ben, "the keys")


@pytest.mark.parametrize(
    ("text", "dice", "result"),
    [
        ("/r 2d6+3", [2, 5], "total 10"),
        ("/move ■■◆◆□□", [5, 1, 7, 3, 6, 2], "2 hits, 1 threat, 1 opening"),
        ("/METTLE 1d6 vs 1d8", [4, 2], "+2"),
        ("/test 5D ob 3", [1, 2, 2, 4, 5], "2 successes"),
    ],
)
def test_the_message_box_rolls(cast, text, dice, result):
    assert result in cast.ann.do("say", text=text, dice=dice).entries[0]["text"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("/rol 2d6", "There is no /rol"),
        ("/roll 6d10>8", ">="),
        ("/w Nobody hello", "GM, Ann or Ben"),
        ("   ", "can’t be empty"),
        ("x" * 4001, "at most 4000"),
        ("/roll 2d6 faces 1 2", "doesn’t allow real dice"),
    ],
)
def test_a_message_that_is_not_understood_is_never_sent_as_chat(cast, text, message):
    with pytest.raises(Refusal, match=message):
        cast.ann.do("say", text=text)


def test_real_dice_are_marked_and_checked(cast):
    cast.gm.do("set_switch", switch="real_dice", on=True)
    cast.ann.do("say", text="/roll 2d6+1 faces 3, 5 # three faces")
    assert heard(cast.ben, "real dice, typed in")
    assert heard(cast.ben, "total 9")
    for faces, message in (("3", "Too few"), ("3 5 1", "Too many"), ("3 7", "can't show 7")):
        with pytest.raises(Refusal, match=message):
            cast.ann.do("say", text=f"/roll 2d6 faces {faces}")


def test_users_text_stays_text(cast):
    text = '<img src=x onerror="alert(1)">'
    cast.ann.do("rename_seat", name=text)
    cast.ann.do("say", text=text)
    cast.ann.do("say", text=f"/roll d6 # {text}")
    cast.gm.do("rename_table", name=text)
    for person in (cast.gm, cast.ann, cast.ben):
        assert "<img src=x" not in person.page()
        assert "&lt;img src=x" in person.page()


def test_paging_back_gives_every_entry_once_and_in_order(cast):
    for n in range(70):
        cast.ann.do("say", text=f"line-{n}")
        for _ in range(n % 3):
            cast.gm.do("say", text="/gmroll d6")
    page = cast.ben.page()
    lines, earlier = re.findall(r"line-(\d+)", page), re.search(r'data-before="(\w*)"', page)[1]
    assert len(lines) == log.PAGE_SIZE
    while earlier:
        more = cast.ben.client.get(f"/t/{cast.table.pk}/log?before={earlier}").json()
        lines, earlier = re.findall(r"line-(\d+)", more["log"]) + lines, more["earlier"]
    assert lines == [str(n) for n in range(70)]


def test_a_browser_catches_up_or_if_far_behind_starts_again(cast, monkeypatch):
    keys = [cast.ann.do("say", text=f"line-{n}").key for n in range(6)]
    assert re.findall(r"line-(\d)", cast.ben.sync(after=keys[3])["log"]) == ["4", "5"]
    assert "log" not in cast.ben.sync(after=keys[-1])
    assert cast.ben.sync(after="unknown")["restart"]
    monkeypatch.setattr(frames, "CATCH_UP", 3)
    frame = cast.ben.sync(after=keys[0])
    assert frame["restart"]
    assert re.findall(r"line-(\d)", frame["log"]) == list("012345")
    for _ in range(4):
        cast.gm.do("say", text="/gmroll d6")
    frame = cast.ben.sync(after=keys[3])
    assert "restart" not in frame
    assert re.findall(r"line-(\d)", frame["log"]) == ["4", "5"]


def test_only_panels_that_differ_are_sent(cast):
    panels = cast.ann.sync()["panels"]
    digests = {name: re.search(r'data-digest="(\w+)"', html)[1] for name, html in panels.items()}
    assert "panels" not in cast.ann.sync(panels=digests)
    cast.gm.do("call", kind="move", ability="arms", who=[cast.ann.character])
    assert list(cast.ann.sync(panels=digests)["panels"]) == ["prompts"]


@pytest.mark.parametrize(
    "command",
    [
        {},
        {"id": 1, "type": "say"},
        {"id": "1", "type": ["say"]},
        {"id": "1", "type": "\ud800"},
        {"id": "\ud800", "type": "say", "text": "\ud800"},
        {"id": "1", "type": "say", "text": {"a": 1}},
        {"id": "1", "type": "say", "text": "x", "to": 10**30},
    ],
)
def test_a_malformed_command_is_refused_cleanly(cast, command, caplog):
    assert cast.ann.sync(command=command)["refused"]
    assert not caplog.records


def test_a_recap_holds_its_session_as_plain_text_for_its_reader(cast):
    cast.ann.do("say", text="before it")
    cast.gm.do("start_session")
    cast.ann.do("say", text="# [link](x) <b> *loud*\n- item")
    cast.ann.do("say", text="/w gm the keys")
    cast.ann.do("say", text="/roll d6", dice=[4])
    cast.undo()
    cast.gm.do("end_session")
    cast.gm.do("rename_table", name='Salt "Road"\r\nX-Evil: é')
    url = f"/t/{cast.table.pk}/recap/1.md"

    response = cast.ben.client.get(url)
    text = response.content.decode()
    assert r"- Ann: \# \[link\](x) \<b\> \*loud\* - item" in text
    assert re.search(r"- ~~Ann, .*total 4~~", text)
    assert "before it" not in text
    assert "the keys" not in text
    assert "the keys" in cast.gm.client.get(url).content.decode()
    assert "\n" not in response["Content-Disposition"]
    assert cast.ben.client.get(url.replace("1.md", "2.md")).status_code == 404


def test_a_right_to_left_name_keeps_to_itself_in_a_sentence(cast):
    cast.gm.do("add_seat", name="דבורה")
    assert "<bdi>דבורה</bdi>" in cast.ann.sync()["log"]


@pytest.mark.parametrize("part", ["face", "mark", "sides"])
def test_a_die_from_an_imported_log_stays_text(cast, part):
    event = cast.ann.do("say", text="/roll d20", dice=[17])
    event.entries[0]["data"]["dice"][0][part] = '"><b id=probe>'
    cast.table.events.filter(key=event.key).update(entries=event.entries)
    page = cast.ben.page()
    assert "&lt;b id=probe&gt;" in page
    assert "<b id=probe>" not in page


def test_a_roll_from_an_imported_log_may_have_null_for_its_parts(cast):
    event = cast.ann.do("say", text="/roll d20", dice=[17])
    event.entries[0]["data"]["parts"] = None
    cast.table.events.filter(key=event.key).update(entries=event.entries)
    assert 'aria-label="d20 17"' in cast.ben.page()

"""What players get of the Book, what they keep in it, and what a search finds."""

import re

import pytest
from django.utils.html import strip_tags

from characters.models import Character
from rules.models import new_revision
from rules.refusal import Refusal
from tables.models import Picture, Upload
from tests.support.campaign import picture
from tests.tables.board.support import upload
from tests.tables.book.pages import Reading, edit, fetch, linked, listed, read, row, show, write


def test_changes_reach_players_only_when_they_are_shown(cast):
    key = write(cast.gm, "Bell", "It rings.")
    show(cast, key)
    socket = Reading(cast.ann, key)
    edit(cast.gm, key, "It rings. Oda rang it.")
    edit(cast.gm, key, "Oda’s bell", "/title")
    cast.gm.do("show_handout", handout=key, seats=[cast.ann.seat.pk])
    assert not socket.look()
    assert "Oda" not in read(cast.ann, key) + fetch(cast.ann, "tree").text
    assert "Show changes" in read(cast.gm, key)
    cast.gm.do("show_changes", page=key)
    assert socket.look()["book"]
    assert "Oda rang it" in read(cast.ann, key)
    assert "Show changes" not in read(cast.gm, key)
    assert read(cast.ben, key) == read(cast.ben, "never-was")


def test_showing_a_page_to_more_players_shows_none_of_its_changes(cast):
    key = write(cast.gm, "Bell", "It rings.")
    cast.gm.do("show_handout", handout=key, seats=[cast.ann.seat.pk])
    edit(cast.gm, key, "It rings. Oda ra")
    show(cast, key)
    for player in cast.players:
        assert ("It rings." in read(player, key), "Oda" in read(player, key)) == (True, False)


@pytest.mark.parametrize("hidden_between", [False, True])
def test_a_new_reader_cannot_find_a_page_by_a_title_that_only_others_saw(cast, hidden_between):
    key = write(cast.gm, "The traitor")
    cast.gm.do("show_handout", handout=key, seats=[cast.ben.seat.pk])
    edit(cast.gm, key, "Mrs Umber", "/title")
    cast.gm.do("show_changes", page=key)
    assert "Umber" in fetch(cast.ben, "suggest", q="traitor").text
    if hidden_between:
        cast.gm.do("show_handout", handout=key)
    show(cast, key)
    assert "Umber" not in fetch(cast.ann, "suggest", q="traitor").text


def test_dangers_are_suggested_to_the_gm_alone(cast):
    assert 'data-title="hot poker"' in fetch(cast.gm, "suggest", q="poke").text.lower()
    assert "New page" not in fetch(cast.gm, "suggest", q="hot poker").text
    assert "poker" not in fetch(cast.ann, "suggest", q="poke").text


def test_reveal_gives_one_secret_and_no_other_change(cast):
    text = "Door.\n\n> [!secret]\n> A key.\n\n> [!gm]\n> A trap.\n\nEnd."
    key = write(cast.gm, "Hall", text)
    show(cast, key)
    edit(cast.gm, key, text.replace("End.", "Half typed"))
    first, _ = re.findall(r"secret&quot;: &quot;(\w+)", read(cast.gm, key))
    cast.gm.do("reveal_secret", page=key, secret=first)
    theirs = read(cast.ann, key)
    assert [word in theirs for word in ("A key", "A trap", "Half")] == [True, False, False]
    with pytest.raises(Refusal, match="changed or revealed"):
        cast.gm.do("reveal_secret", page=key, secret=first)


def test_as_players_see_it_has_no_secret_and_no_link_to_a_secret_page(cast):
    inn, _ = write(cast.gm, "Inn"), write(cast.gm, "Lair")
    show(cast, inn)
    key = write(cast.gm, "Road", "[[Inn]] [[Lair]] %% ambush %%")
    preview = read(cast.gm, key, players="")
    assert (linked(preview), "ambush" in preview) == ([inn], False)
    assert read(cast.ann, key, players="") == read(cast.ann, "never-was")


def test_a_player_cannot_try_names_that_only_the_gm_knows(cast):
    umber = write(cast.gm, "Mrs Umber", "---\naliases: [The traitor]\n---\nKind.")
    show(cast, umber)
    guess = write(cast.ann, "Guess", "[[The traitor]]")
    assert linked(read(cast.ann, guess) + read(cast.ann, umber)) == []
    for part in ("suggest", "search"):
        assert "Umber" not in fetch(cast.ann, part, q="traitor").text


def test_a_picture_is_served_only_once_a_shown_copy_has_it(cast):
    key = write(cast.gm, "Plan", "See:")
    show(cast, key)
    id = upload(cast.gm, picture(), f"as=handout&name=plan.png&page={key}&text=1")["handout"]

    def status(person):
        return person.client.get(f"/t/{cast.table.pk}/handout/{key}?picture={id}").status_code

    assert (row(key).text, status(cast.gm), status(cast.ann)) == (
        "See:\n\n![[plan.png]]\n",
        200,
        404,
    )
    cast.gm.do("show_changes", page=key)
    assert (id in read(cast.ann, key), status(cast.ann)) == (True, 200)
    other = upload(cast.gm, picture("red"), "as=handout&name=plan.png")["handout"]
    assert Picture.objects.get(pk=other).name == "plan 2.png"
    cast.gm.do("delete_page", page=other)
    cast.gm.do("empty_bin")
    assert list(Upload.objects.values_list("pk", flat=True)) == [id]
    cast.gm.do("delete_picture", picture=id)
    assert ("<img" in read(cast.ann, key), status(cast.ann)) == (False, 404)


def test_a_private_page_is_its_authors_alone(cast):
    gms = Reading(cast.gm)
    key = write(cast.ann, "Diary", "I took the zither.", kind="person")
    assert not gms.look()
    assert (listed(cast.ann), row(key).kind) == (["Diary"], "note")
    assert "zither" in fetch(cast.ann, "search", q="took zither").text.replace("<mark>", "")
    for other in (cast.gm, cast.ben):
        assert read(other, key) == read(other, "never-was")
        assert "Diary" not in fetch(other, "search", q="zither").text + fetch(other, "tree").text
        assert fetch(other, f"page/{key}/versions").status_code == 404
        for command in ("delete_page", "duplicate_page", "edit_page"):
            with pytest.raises(Refusal, match="deleted"):
                other.do(command, page=key, path="/text")
    with pytest.raises(Refusal, match="deleted"):
        show(cast, key)
    cast.ann.do("delete_page", page=key)
    assert "Diary" not in fetch(cast.gm, "bin").text
    cast.gm.do("empty_bin")
    cast.ann.do("bring_back_page", page=key)


def test_a_player_cannot_change_a_page_that_they_are_shown(cast):
    key = write(cast.gm, "Bell")
    show(cast, key)
    for command in ("edit_page", "delete_page", "duplicate_page", "restore_page"):
        with pytest.raises(Refusal, match="Only the GM"):
            cast.ann.do(command, page=key, path="/text", version="any")
    for part in (f"page/{key}/versions", f"page/{key}/move", "pictures"):
        assert fetch(cast.ann, part).status_code == 404


def found(person, words):
    items = re.findall(r"<li>(.*?)</li>", fetch(person, "search", q=words).text, re.DOTALL)
    return [" ".join(strip_tags(item).split()) for item in items]


def test_one_search_covers_pages_sheets_rules_and_the_log(cast):
    show(cast, write(cast.gm, "Inn", "Kept by **Éowyn** <b>. %% Éowyn lies. %%"))
    write(cast.gm, "Éowyn")
    cast.ann.do("say", text="Where is ÉOWYN?")
    cast.ben.do("say", text="I know Éowyn", to=cast.gm.seat.pk)
    bens = Character.objects.filter(pk=cast.ben.character)
    sheet = bens.get().sheet | {"name": "Bo", "private_notes": "Owes Éowyn."}
    bens.update(sheet=sheet, revision=new_revision())

    page, talk = found(cast.ann, "éowyn")
    assert page == "InnKept by Éowyn &lt;b&gt;."
    assert talk.endswith("Where is ÉOWYN?")
    gms = found(cast.gm, "éowyn")
    assert (len(gms), gms[0], gms[2]) == (5, "Éowyn", "BoOwes Éowyn.")
    assert found(cast.ann, "éowyn lies") == []
    assert found(cast.ann, "pale dice")[0].startswith("Dice")


def test_search_leaves_out_a_comment_in_another_players_entry(cast):
    journal = cast.ben.sync(command={"id": "j", "type": "open_journal"})["page"]
    cast.ben.do("add_entry", page=journal, text="We met Zeno. %% I robbed him. %%")
    assert found(cast.ann, "zeno") == ["Party journalWe met Zeno."]

"""The forecast's card, and the process that plays its fights."""

import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from birg_site.lib import workers
from rules.games.forecast import tally
from rules.refusal import Refusal
from tables.forecast import jobs
from tests.rules.forecast import fights
from tests.tables.book.writing import Writing

FOES = {"birg": "Oathbound knight", "torchbearer": "Deserter", "skirmish": "Bandit"}


def fetch(person, scene=""):
    return person.client.get(f"/t/{person.table.pk}/forecast/{scene}")


def win(card):
    return int(re.search(r"(\d+)%</b> win", card)[1]) if "</b> win" in card else 0


@pytest.fixture
def played(monkeypatch):
    """The matchups whose fights have been played: a few, and in this process."""
    matchups = []

    def play(job):
        matchups.append(job.matchup)
        return tally(job.matchup, 150)

    monkeypatch.setattr(jobs.Job, "_play", play)
    return matchups


@pytest.mark.parametrize("game", FOES)
def test_a_scenes_forecast_follows_its_foes_and_then_the_stage(starters, played, game):
    table = Writing(game)
    scene = table.add("scene", "The Ford")
    assert fetch(table.gm, scene).text == fetch(table.gm).text == ""
    table.add_foes(scene, FOES[game])
    few = fetch(table.gm, scene).text
    table.set(scene, aloud="Brown water.")
    assert (fetch(table.gm, scene).text, len(played)) == (few, 1)
    table.add_foes(scene, *[FOES[game]] * 3)
    many = fetch(table.gm, scene).text
    assert win(few) > win(many) + 10
    if game == "skirmish":
        table.set(scene, map=table.add_map())
    table.play(scene)
    assert win(fetch(table.gm).text) == win(many)


def test_only_the_gm_gets_a_forecast(starters, played):
    table = Writing()
    table.add_foes(scene := table.add("scene", "The Ford"), "Toll bandit")
    assert [fetch(table.ann, key).status_code for key in ("", scene, "none")] == [403] * 3
    assert "forecast" not in table.ann.page()
    assert fetch(table.gm, "none").text == fetch(table.gm, table.key_of("Toll bandit")).text == ""
    assert not played


def test_it_uses_the_sheets_as_they_are_and_ready_mades_at_an_empty_table(starters, played):
    table = Writing(players=())
    table.add_foes(scene := table.add("scene", "The Ford"), "Cave bear")
    assert "Forecast for ready-mades" in fetch(table.gm, scene).text
    ann = table.seat("Ann")
    ann.do("pick_ready_made", key=table.ready_mades[0])
    well = fetch(table.gm, scene).text
    table.gm.do("injure", character=ann.character)
    assert "Forecast for this party" in well
    assert win(fetch(table.gm, scene).text) < win(well)


def test_what_has_no_forecast_says_why(starters, played):
    table = Writing()
    scene = table.add("scene", "The Ford", sequence="chase")
    assert "A chase has no forecast" in fetch(table.gm, scene).text
    table.set(scene, sequence="fray")
    for n in range(6):
        table.set(scene, **{f"foes__{table.add_foes(scene, f'Rat {n}')}__number": 20})
    assert "100 foes at most, and these are 120" in fetch(table.gm, scene).text


def matchup(play):
    return play.game.director.fight_on_stage(play.scene)


def start_instead(monkeypatch, code):
    """Gives the processes that are started, and an event that is set by the first."""
    processes, started = [], threading.Event()

    def start(module):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        processes.append(subprocess.Popen([sys.executable, "-c", code], **pipes))
        started.set()
        return processes[-1]

    monkeypatch.setattr(workers, "start", start)
    return processes, started


def test_a_newer_request_kills_the_older_ones_process_and_gets_its_own(monkeypatch):
    processes, started = start_instead(monkeypatch, "import time; time.sleep(60)")
    asker, duel = jobs.Asker(), matchup(fights.duel())
    with ThreadPoolExecutor(1) as pool:
        older = pool.submit(asker.ask(matchup(fights.fray())).tally)
        assert started.wait(20)
        monkeypatch.undo()
        newer = asker.ask(duel)
        with pytest.raises(jobs.Replaced):
            older.result(20)
    assert processes[0].returncode
    assert newer.tally() == tally(duel)


def test_a_worker_that_fails_gives_its_place_back(monkeypatch):
    processes, _ = start_instead(monkeypatch, "raise SystemExit(1)")
    job = jobs.Job(matchup(fights.duel()))
    for _ in range(jobs.AT_ONCE + 1):
        with pytest.raises(Refusal, match="failed"):
            job.tally()
    assert len(processes) == jobs.AT_ONCE + 1


def test_with_every_place_taken_it_says_that_the_server_is_busy(monkeypatch):
    monkeypatch.setattr(jobs, "_places", threading.Semaphore(0))
    monkeypatch.setattr(jobs, "PATIENCE", 0.1)
    with pytest.raises(Refusal, match="too busy"):
        jobs.Job(matchup(fights.duel())).tally()

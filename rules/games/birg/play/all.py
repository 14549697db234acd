"""Every command of a BIRG table."""

from rules.games.birg.play import (
    advancement,
    adventuring,
    awards,
    bargaining,
    calls,
    dangers,
    foes,
    gear,
    injuries,
    journeys,
    phases,
    provisions,
    rolling,
    rounds,
    sequences,
)
from rules.games.commands import Commands

ACTION = (bargaining, calls, dangers, foes, injuries, rolling, rounds, sequences)
CAMPAIGN = (advancement, adventuring, awards, gear, journeys, phases, provisions)
commands = Commands.of(*(topic.commands for topic in (*ACTION, *CAMPAIGN)))

"""What is wrong with a well-formed BIRG catalog. Retired entries don't count."""

import re
from collections import defaultdict, deque
from graphlib import CycleError, TopologicalSorter

from rules.games.birg import creation
from rules.games.birg.catalog import Catalog
from rules.games.birg.terms import ABILITIES, MEASURES
from rules.games.catalog import on_offer
from rules.words import listed

_MAX_CYCLES = 20
_MOVE = re.compile(r"\[(\w+)/(\w+)\]")
_MEASURE_WORDS = {*MEASURES, *(measure[0] for measure in MEASURES)}


def findings(catalog: Catalog) -> dict[str, list[str]]:
    return {
        "Unknown references": unknown_moves(catalog),
        "Cycles": cycles(catalog),
        "Descriptors that nobody can reach": unreachable(catalog),
        "Abilities that nothing raises": unraised(catalog),
        "Ready-made characters that break the rules": illegal_ready_mades(catalog),
    }


def unknown_moves(catalog: Catalog) -> list[str]:
    return [
        f"“{descriptor.name}” offers the move {move[0]}, which is not a measure and an ability."
        for descriptor in on_offer(catalog.descriptors)
        for move in _MOVE.finditer(descriptor.text)
        if move[1].lower() not in _MEASURE_WORDS or move[2].lower() not in ABILITIES
    ]


def cycles(catalog: Catalog) -> list[str]:
    graph = {
        d.name: d.requires_descriptors
        for d in on_offer(catalog.descriptors)
        if d.requires_descriptors
    }
    found: list[str] = []
    while len(found) < _MAX_CYCLES:
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            first, *rest = reversed(error.args[1])
            chain = ", which requires ".join(f"“{name}”" for name in rest[:10])
            found.append(f"A cycle: “{first}” requires {chain}{'…' if rest[10:] else '.'}")
            for name in rest:
                del graph[name]
        else:
            break
    return found


def unreachable(catalog: Catalog) -> list[str]:
    """Descriptors whose requirements no order of choices can meet."""
    offered = on_offer(catalog.descriptors)
    # Quotes tell a descriptor from an ability of the same name.
    lacks = {
        d.name: {*(f"“{name}”" for name in d.requires_descriptors), *d.requires_abilities}
        for d in offered
    }
    waiting = defaultdict(list)
    for descriptor in offered:
        for need in lacks[descriptor.name]:
            waiting[need].append(descriptor)
    ready = deque(descriptor for descriptor in offered if not lacks[descriptor.name])
    while ready:
        taken = ready.popleft()
        for met in (f"“{taken.name}”", *taken.raises):
            for descriptor in waiting.pop(met, ()):
                lacks[descriptor.name].remove(met)
                if not lacks[descriptor.name]:
                    ready.append(descriptor)
    return [
        f"“{name}” can’t be reached: nobody can get {listed(sorted(lack))} first."
        for name, lack in lacks.items()
        if lack
    ]


def unraised(catalog: Catalog) -> list[str]:
    raised = {
        ability for descriptor in on_offer(catalog.descriptors) for ability in descriptor.raises
    }
    missing = [ability for ability in ABILITIES if ability not in raised]
    return [f"Nothing raises {listed(missing, 'or')}."] if missing else []


def illegal_ready_mades(catalog: Catalog) -> list[str]:
    return [
        f"{ready.name}: {fault}"
        for ready in on_offer(catalog.ready_mades)
        for fault in creation.faults(creation.ready_made_sheet(ready, catalog))
    ]

from rules.catalogs import health
from rules.catalogs.games import birg_health
from rules.games.birg.catalog import Background, Catalog, Descriptor, ReadyMade


def descriptor(name, *requires, **fields):
    return Descriptor(name=name, points=1, measure="craft", requires_descriptors=requires, **fields)


def catalog(*descriptors, **sections):
    return Catalog(name="Sickly", descriptors=descriptors, **sections)


def test_cycles_are_named_in_order():
    sick = catalog(
        descriptor("a", "b"), descriptor("b", "c"), descriptor("c", "a"), descriptor("d", "d")
    )
    assert birg_health.cycles(sick) == [
        "A cycle: “a” requires “b”, which requires “c”, which requires “a”.",
        "A cycle: “d” requires “d”.",
    ]


def test_a_descriptor_cant_meet_its_own_requirement():
    sick = catalog(
        descriptor("archer", requires_abilities=["aim"], raises=["aim"]),
        descriptor("sniper", "archer"),
        descriptor("nurse", requires_abilities=["care"]),
        descriptor("kind", raises=["care"]),
    )
    assert birg_health.unreachable(sick) == [
        "“archer” can’t be reached: nobody can get aim first.",
        "“sniper” can’t be reached: nobody can get “archer” first.",
    ]
    [unraised] = birg_health.unraised(sick)
    assert unraised.startswith("Nothing raises arms, artifice, bypass, charisma,")


def test_what_is_retired_counts_as_gone():
    sick = catalog(
        descriptor("old", raises=["aim"], retired=True),
        descriptor("new", "old", text="Try [C/aim] or [C/aym]."),
    )
    assert health.unknown_references(sick) == [
        "The descriptor “new” names “old”, which is retired.",
        "“new” offers the move [C/aym], which is not a measure and an ability.",
    ]
    assert len(birg_health.unreachable(sick)) == 1
    assert birg_health.unraised(sick)[0].startswith("Nothing raises aim,")


def test_a_very_long_chain_is_sound():
    chain = [descriptor(str(n), str(n + 1)) for n in range(3000)]
    sound = catalog(*chain, descriptor("3000"))
    assert birg_health.cycles(sound) == birg_health.unreachable(sound) == []


def test_an_illegal_ready_made_is_named():
    sick = catalog(
        backgrounds=[Background(name="Here")], ready_mades=[ReadyMade(name="Al", background="Here")]
    )
    assert birg_health.illegal_ready_mades(sick) == ["Al: Raise two different abilities."]

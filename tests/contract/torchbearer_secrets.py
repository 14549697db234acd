"""For Torchbearer: things that everyone sees, and things that Ann must not learn of."""

SCRIPT = {"action1": "attack", "action2": "defend", "action3": "feint", "who": ["0", "1", "0"]}


def _write(cast, **fields):
    cast.gm.do("write_script", moment=cast.state.conflict.moment, side="foes", **fields)


def in_public(cast):
    gm, ann = cast.gm, cast.ann
    who = [player.character for player in cast.players]
    gm.do("start_conflict", kind="kill", who=who, foe="Ghoul", number=2, id="conflict")
    yield
    [test] = cast.state.tests
    ann.do("roll_test", test=test, id="disposition")
    if cast.state.tests:
        ann.do("let_stand", test=test, id="stand")
    yield
    _write(cast, id="foes", **SCRIPT)
    yield
    moment = cast.state.conflict.moment
    ann.do("write_script", moment=moment, side="party", id="party", **SCRIPT | {"who": who})
    yield
    gm.do("reveal", moment=moment, id="reveal")
    yield


def in_secret(cast):
    """The GM's second and third actions, which are never revealed, become others."""
    conflict = cast.state.conflict
    if conflict and conflict.foes.script and not conflict.exchanges:
        _write(cast, action1="attack", action2="maneuver", action3="attack", who=["0", "0", "1"])

"""For the skirmish: things that everyone sees, and things that Ann must not learn of."""


def in_public(cast):
    gm = cast.gm
    scene = gm.do("add_scene", id="scene").key[:10] + "1"
    gm.do("show_scene", scene=scene, id="show")
    yield
    gm.do("add_foes", key="bandit", number=2, veiled=True, id="foes")
    yield
    gm.do("start_fight", id="fight")
    yield
    gm.do("call_check", what="athletic/Climb", who=[cast.ann.character], id="call")
    yield
    cast.ann.do("answer_call", call=cast.state.calls[0].id, id="roll")
    yield
    while cast.state.fight.turn == 1:
        go = cast.state.fight.goes[0]
        gm.do("end_go", who=go.who, go=go.id, id=f"end {go.who}")
    yield


def in_secret(cast):
    gm, ben = cast.gm, cast.ben
    gm.do("call_check", what="SE", who=[ben.character], secret=True)
    ben.do("answer_call", call=cast.state.calls[-1].id)
    cast.table.refresh_from_db()
    if not cast.table.shown:
        return
    for id, foe in cast.state.foes.items():
        if foe.veiled:
            stats = [9, 9, 9, 9, 9, 9, 9, 5, 9, 9]  # the order of play shows how AC compares
            gm.do("edit_foe", foe=id, name="Bandit", stats=stats, veiled=True, armour="heavy-metal")
    known = set(cast.state.foes)
    gm.do("add_foes", key="bandit", where="hidden")
    [lurker] = set(cast.state.foes) - known
    gm.do("roll_check", who=lurker, what="stealth/Hide")
    gm.do("set_health", who=lurker, hits=9, bleeding=1)
    if cast.state.fight:
        gm.do("give_go", who=lurker)
        gm.do("end_go", who=lurker, go=cast.state.fight.goes[0].id)

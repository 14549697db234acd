"""What a game can do with the board."""

from random import Random

import pytest

from rules.board import walls
from rules.board.board import Token
from rules.board.reach import reachable
from rules.games.commands import Commands
from rules.games.pieces import Guide, Tap
from rules.refusal import Refusal
from tests.contract.test_random_play import SeededRoller
from tests.support.play import Script
from tests.tables.board.support import sections, stored


@pytest.fixture
def tactical(cast, monkeypatch):
    """The table's game, changed to count moves and to break walls."""
    game, commands = cast.table.game, Commands()

    @commands.anyone
    def smash(turn, fumble: bool = False):
        board = turn.edit_board()
        walls.breach(board, (3, 1.5), turn.new_id)
        board.put(Token(turn.new_id(), (1, 2), marker="Axe"))
        if fumble:
            raise Refusal("The axe slips.")
        turn.state.down.append(turn.actor.character)
        turn.say("The wall falls.")

    def move_token(turn, token, to):
        if not turn.actor.is_gm:
            if to not in reachable(turn.board, token, 2):
                raise Refusal("That is too far.")
            turn.label = "A move"
        turn.edit_board().move(token.id, to)

    def guide(scene, viewer, board):
        if token := board.tokens.get(viewer.character):
            # Careless, so that the table has something to keep from the player.
            taps = tuple(Tap(id, "Attack", {"type": "smash"}) for id in scene.board.tokens)
            return Guide("Your move", token.id, frozenset(reachable(board, token, 2)), taps)

    monkeypatch.setattr(game, "commands", Commands.of(game.commands, commands))
    monkeypatch.setattr(game, "move_token", move_token)
    monkeypatch.setattr(game, "guide", guide)


def test_a_command_changes_state_and_board_together_and_undo_restores_both(cast, blank, tactical):
    cast.gm.do("draw_wall", scene=blank, ends=[(3, 0), (3, 5)])
    before = vars(stored(cast, blank))
    with pytest.raises(Refusal, match="slips"):
        cast.ann.do("smash", fumble=True)
    assert vars(stored(cast, blank)) == before
    assert len(sections(cast.ann)["tokens"]) == 2

    cast.ann.do("smash")
    assert len(stored(cast, blank).walls) == 2
    assert len(sections(cast.ann)["tokens"]) == 3
    with pytest.raises(Refusal, match="nothing to undo"):
        cast.ann.do("undo_on_map", scene=blank)
    cast.gm.do("show_scene")
    cast.undo()
    assert (vars(stored(cast, blank)), cast.state.down) == (before, [])


def test_a_game_vetoes_or_takes_over_a_move(cast, blank, tactical):
    move = {"scene": blank, "token": cast.ann.character}
    with pytest.raises(Refusal, match="too far"):
        cast.ann.do("move_token", to=(9, 9), **move)
    cast.ann.do("move_token", to=(1, 3), **move)
    cast.gm.do("move_token", to=(1, 4), **move)  # an adjustment, which goes with it
    cast.undo()
    assert stored(cast, blank).token(cast.ann.character).at == (1, 1)


def test_a_players_undo_is_no_way_round_the_game(cast, blank, request):
    cast.ann.do("move_token", scene=blank, token=cast.ann.character, to=(9, 9))
    request.getfixturevalue("tactical")
    with pytest.raises(Refusal, match="too far"):
        cast.ann.do("undo_on_map", scene=blank)


def test_a_guide_is_for_one_seat_and_holds_nothing_out_of_sight(cast, blank, tactical):
    gm = cast.gm
    gm.do("paint_fog", scene=blank, shape="rectangle", reveal=False, points=[(0, 2), (20, 15)])
    gm.do("change_token", scene=blank, token=cast.ben.character, hidden=True)
    guide = sections(cast.ann)["guide"]
    assert guide["squares"] == [[x, y] for x in range(4) for y in range(2)]
    assert [tap["on"] for tap in guide["taps"]] == [cast.ann.character]
    assert "squares" not in sections(gm)["guide"]


def test_birg_shows_tick_tokens_the_actor_and_who_is_down(cast, blank):
    cast.gm.do("add_foe", name="Warden")
    foe = cast.state.foes[0].id
    cast.gm.do("place_pieces", scene=blank, pieces=[foe], at=(5, 5))
    cast.gm.do("mark_down", who=foe, down=True)
    cast.gm.do("start_sequence", kind="fray", who=[cast.ann.character, cast.ben.character])
    cast.gm.do("set_fighter", fighter=cast.ben.character, tokens=2)
    bens = sections(cast.ann)["pieces"][cast.ben.character]
    assert (bens["badge"], bens["chips"][0]["text"]) == ("2", "2 tick tokens")
    Script.otherwise = SeededRoller(Random(1))
    cast.gm.do("toss_up", round=cast.state.sequence.round_id)
    pieces, [deed] = sections(cast.ann)["pieces"], cast.state.sequence.deeds
    assert pieces[foe]["down"]
    assert [id for id, piece in pieces.items() if piece["acts"]] == [deed.by]

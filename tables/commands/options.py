"""The table's settings."""

from rules.games.commands import Commands, Id, Name
from rules.games.game import AnyGame, Switch
from rules.games.scene import REAL_DICE
from rules.models import Setting
from rules.refusal import Refusal
from tables.act import Act
from tables.models import new_token

commands = Commands()


def switches_of(game: AnyGame) -> tuple[Switch, ...]:
    return (Switch(REAL_DICE, "Allow real dice, with faces typed in", False), *game.switches)


@commands.gm
def set_switch(act: Act, switch: Id, on: bool) -> None:
    found = next((s for s in switches_of(act.snapshot.game) if s.key == switch), None)
    if found is None:
        raise Refusal("This game has no such setting.")
    others = set(act.turn.state.switches) - {switch}
    act.turn.state.switches = sorted(others | {switch} if on else others)
    kind = "House rule" if found.house_rule else "Setting"
    act.turn.say(f"{kind} {'on' if on else 'off'}: {found.label}.")


@commands.gm
def rename_table(act: Act, name: Name) -> None:
    act.table.name = name
    act.table.save(update_fields=["name"])


@commands.gm
def choose_setting(act: Act, setting: Id) -> None:
    chosen = Setting.objects.filter(slug=setting, game=act.snapshot.game.slug).first()
    if chosen is None:
        raise Refusal("That setting doesn’t exist for this game.")
    act.table.setting = chosen
    act.table.save(update_fields=["setting"])
    act.turn.say(f"The table now plays in {chosen.name}.")
    act.undoable = False


@commands.gm
def renew_invite(act: Act) -> None:
    act.table.invite = new_token()
    act.table.save(update_fields=["invite"])


@commands.gm
def link_screen(act: Act, on: bool = True) -> None:
    """Make a new link for the shared screen, or have none. Either way the old one stops."""
    act.table.screen = new_token() if on else ""
    act.table.save(update_fields=["screen"])

"""What tables do when something happens elsewhere."""

from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver

from birg_site.accounts.models import User
from birg_site.lib.signals import guest_signed_in
from characters.access import Place
from characters.models import Character
from characters.signals import (
    character_changed,
    places_asked,
    seat_wanted,
    sheet_edited,
    tables_asked,
)
from rules.catalogs import catalog_of
from rules.catalogs.news import catalog_changed
from rules.games.catalog import BaseCatalog
from rules.games.world import HOME
from rules.models import Setting
from rules.refusal import Refusal
from tables.commands.moving import merge_guest
from tables.commands.party import put_character_aside, seat_character
from tables.engine import live
from tables.engine.atlas import catalog_at
from tables.engine.context import CommandContext, Undo
from tables.engine.execute import NotSeated, execute_for_server
from tables.models import Seat, Table, World
from tables.realtime.pubsub import nudge
from tables.worlds import layer


@receiver(character_changed)
def show_edit(character: Character, **kwargs: object) -> None:
    for table_id in Seat.objects.filter(character=character).values_list("table", flat=True):
        nudge(table_id)


def _tell(table_id: str, kind: str, lines: list[str]) -> None:
    def run(context: CommandContext) -> None:
        for line in lines:
            context.turn.say(line)
        context.undo = Undo.NEVER

    with suppress(NotSeated):  # the table was deleted meanwhile
        execute_for_server(table_id, kind, run)


@receiver(sheet_edited)
def log_edit(character: Character, author: str, line: str, **kwargs: object) -> None:
    """Log a change made on a seated character's own page."""
    seats = Seat.at_live_tables().filter(character=character)
    for table_id in seats.values_list("table", flat=True):
        _tell(table_id, "sheet_edited", [f"{author}, on {character}’s sheet: {line}"])


@receiver(catalog_changed)
def tell_of_catalog(setting: Setting, news: list[str], **kwargs: object) -> None:
    """Log what applies at once, and let open pages offer the rest as updates."""
    tables = Table.objects.filter(setting=setting, deleted=None)
    for table_id in list(tables.values_list("pk", flat=True)):
        catalog_of(setting)  # here, so that no table reads it while others wait for its lock
        if news:
            _tell(table_id, "catalog_changed", news)
        nudge(table_id)


@receiver(catalog_changed)
def follow_world(setting: Setting, **kwargs: object) -> None:
    """A table watches only its own setting's revision, so it is told of its other worlds'."""

    def run(context: CommandContext) -> None:
        layer.revise(context)
        context.undo = Undo.NEVER

    for table_id in set(World.objects.filter(setting=setting).values_list("table", flat=True)):
        catalog_of(setting)  # before the table is locked
        with suppress(NotSeated):
            execute_for_server(table_id, "world_changed", run, even_deleted=True)
        nudge(table_id)


def _catalog(table: Table) -> BaseCatalog:
    if not table.layer_revision:
        return catalog_of(table.setting)
    with live.memo_of(table.pk).in_use():
        return catalog_at(table, table.state.get("world", HOME), table.state.get("worlds_seen", []))


@receiver(places_asked)
def name_places(character: Character, user: User, **kwargs: object) -> list[Place]:
    plays = Q(is_gm=False) | Q(is_co_gm=True)
    open_to = plays & Q(user=user, table__setting__game=character.setting.game)
    seats = (
        Seat.at_live_tables()
        .filter(Q(character=character) | open_to)
        .select_related("table__setting")
    )
    seated = {seat.table_id for seat in seats if seat.character_id == character.pk}
    return [
        Place(
            table.pk,
            table.name,
            table.get_absolute_url(),
            table.setting,
            partial(_catalog, table),
            table.pk in seated,
            character.game.editor.is_busy(table.state),
        )
        for table in dict.fromkeys(seat.table for seat in seats)
    ]


@receiver(tables_asked)
def name_tables(owner: User, **kwargs: object) -> dict[object, str]:
    seats = Seat.at_live_tables().filter(character__owner=owner)
    return dict(seats.values_list("character", "table__name"))


@receiver(seat_wanted)
def move_character(character: Character, user: User, table: str, **kwargs: object) -> None:
    """Both halves of a move happen, or neither."""
    held = Seat.at_live_tables().filter(character=character).first()
    if held and held.table_id == table:
        return

    def leave(context: CommandContext) -> None:
        seat = next((s for s in context.snapshot.seats if held and s.id == held.pk), None)
        if seat and seat.member and seat.member.id == str(character.pk):
            context.turn.actor = seat.viewer()
            put_character_aside(context)

    def arrive(context: CommandContext) -> None:
        seat = context.snapshot.seat_of(user.pk)
        if seat is None or seat.owns_table:
            raise NotSeated
        if not character.finished or character.game is not context.snapshot.game:
            raise Refusal(f"That table needs a finished {context.snapshot.game.name} character.")
        seat_character(context, seat, character)

    with transaction.atomic():
        if held:
            execute_for_server(held.table_id, "put_character_aside", leave)
        if table:
            execute_for_server(table, "bring_character", arrive)
    for table_id in filter(None, (held and held.table_id, table)):
        nudge(str(table_id))


@receiver(guest_signed_in)
def keep_seats(guest: User, user: User, **kwargs: object) -> None:
    """The account takes the guest's characters and seats."""
    tables = list(guest.seats.order_by("table").values_list("table", flat=True))
    for table_id in tables:
        execute_for_server(table_id, "sign_in", lambda c: merge_guest(c, guest, user), True)
        transaction.on_commit(partial(nudge, table_id))
    Character.with_deleted.filter(owner=guest).update(owner=user)
    Seat.objects.filter(claimant=guest).update(claimant=None)

"""Storing a checked campaign as a new table. Its players' seats wait for their phones."""

import json
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import ProtectedError
from django.utils import timezone

from birg_site.accounts.models import User
from birg_site.lib import rows
from birg_site.lib.addresses import Address
from birg_site.lib.archives import stored_files
from characters.deleting import KEPT_FOR
from characters.models import Change, Character
from rules.games.catalog import BaseCatalog
from rules.memo import Memo
from rules.models import Setting, new_revision
from tables.board.frames import Boards
from tables.book import pictures
from tables.book.store import create_many, touch
from tables.campaigns import deleting, parts, worlds
from tables.campaigns.lines import blamed_on
from tables.campaigns.reading import Campaign
from tables.engine import assets, layers, live
from tables.engine.context import CommandContext
from tables.engine.execute import execute_for_server
from tables.models import Event, Map, Media, Page, PutAside, Seat, Table, Upload
from tables.realtime.client import Client
from tables.realtime.frames import FrameBuilder

_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{11,16}")
_NAME_NOTHING = ("walls", "marks", "lights")  # a board's large layers, which need no new ids
_BATCH_BYTES = 30_000
_LEFT_FOR = timedelta(days=1)  # before upkeep erases what a crash left


def create_table(campaign: Campaign, gm: User, table_id: str) -> None:
    """Store a campaign. If the id is taken, it raises `IntegrityError` and harms nothing."""
    _Import(campaign, table_id).run(gm)


def _hand_over(context: CommandContext, gm: User) -> None:
    context.table.deleted = None
    context.table.seats.filter(is_gm=True).update(user=gm)
    context.reseated()
    touch(context.table)


def _insert_events(batch: list[dict[str, Any]]) -> None:
    with rows.one_of_many():
        rows.load(Event, list(batch[0]), (list(row.values()) for row in batch))


class _Import:
    """One import in progress, with the new id of everything in the file."""

    def __init__(self, campaign: Campaign, table_id: str) -> None:
        self.campaign = campaign
        old_ids = [*campaign.map_ids, *(handout.id for handout in campaign.handouts)]
        old_ids += [one.id for one in campaign.media]
        old_ids += [picture.id for picture in campaign.book.pictures]
        self.ids = {old: new_revision() for old in old_ids}
        self.ids |= {str(character.id): str(uuid4()) for character in campaign.characters}
        self.seats: dict[int, int] = {}
        self.table = Table(pk=table_id, name=campaign.table.name, stage_revision=new_revision())
        self.uploads = {
            old: Upload(pk=self.ids[old], table=self.table, size=sum(sizes.values()))
            for old, sizes in campaign.files.items()
        }
        for face in (one for one in campaign.media if one.kind == Upload.FACE):
            self.uploads[face.id].kind = Upload.FACE
        for picture in campaign.book.pictures:
            self.uploads[picture.id].key = picture.digest
        self.portraits: list[Character] = []
        self.new_settings: list[Setting] = []

    def run(self, gm: User) -> None:
        """Store it, a piece at a time, since other tables wait for every transaction."""
        table, inserted = self.table, False
        try:
            for old, upload in self.uploads.items():
                for name in self.campaign.files[old]:
                    self.campaign.archive.store(f"uploads/{old}/{name}", f"{upload.folder}/{name}")
            table.setting = self._setting(self.campaign.catalog)
            with transaction.atomic():
                self._add_table()
            inserted = True
            self.campaign.worlds.store(table, self._renamed, self._setting)
            self._add_maps()
            self.campaign.book.store(table, self._renamed, self._audience)
            with blamed_on("the table as a whole"):
                self._try_every_seat()
            self._add_log()
            execute_for_server(table.pk, "import", partial(_hand_over, gm=gm), even_deleted=True)
        except BaseException:
            self._clear_up(inserted)
            raise

    def _clear_up(self, inserted: bool) -> None:
        for upload in self.uploads.values():
            for name in list(stored_files(upload.folder)):
                default_storage.delete(name)
        for character in self.portraits:
            character.portrait.delete(save=False)
        if inserted:
            deleting.erase(self.table.pk)
        for setting in self.new_settings:
            with suppress(ProtectedError):  # someone has begun to use it
                setting.delete()

    def _renamed(self, data: Any) -> Any:
        """The data with new ids, wherever a game has put the old ones."""
        return json.loads(_ID.sub(lambda old: self.ids.get(old[0], old[0]), json.dumps(data)))

    def _audience(self, groups: list[str]) -> list[str]:
        """The groups, by the new seats. One that has gone is left out, lest another hear."""
        names = {f"seat:{old}": f"seat:{new}" for old, new in self.seats.items()}
        return [names.get(g, g) for g in groups if g in names or not g.startswith("seat:")]

    def _setting(self, catalog: BaseCatalog) -> Setting:
        """One that is here already if it is just the same, or a new one."""
        game = self.campaign.game.slug
        if found := worlds.find_setting(game, catalog):
            return found
        self.new_settings.append(worlds.make_setting(game, catalog))
        return self.new_settings[-1]

    def _add_table(self) -> None:
        campaign, table = self.campaign, self.table
        table.state, table.shown = self._renamed([campaign.table.state, campaign.table.shown])
        table.seq = campaign.counts["events"]
        # Until it is whole it is hidden and nobody's. If a crash leaves it, upkeep erases it.
        table.deleted = timezone.now() - KEPT_FOR + _LEFT_FOR
        table.save(force_insert=True)
        for seat in campaign.seats:
            character = self._add_character(seat.character) if seat.character else None
            fields = seat.model_dump(include={"name", "is_gm", "colour"})
            self.seats[seat.id] = Seat.objects.create(table=table, character=character, **fields).pk
        gms = next(self.seats[seat.id] for seat in campaign.seats if seat.is_gm)
        for aside in campaign.put_aside:
            character = self._add_character(aside.character)
            PutAside.objects.create(character=character, seat_id=self.seats.get(aside.seat, gms))
        Upload.objects.bulk_create(self.uploads.values())
        notes = []  # a file from before the Book has handouts
        for order, note in enumerate(campaign.handouts):
            if upload := self.uploads.get(note.id):
                pictures.add(table, upload, note.title)
            fields = {"title": note.title, "text": note.text, "order": order, "picture": upload}
            notes.append(
                Page(key=self.ids[note.id], audience=self._audience(note.audience), **fields)
            )
        create_many(table, notes)
        for one in (one for one in campaign.media if one.kind != Upload.FACE):
            fields = one.model_dump(exclude={"id", "on"}) | self._prepared(one.id)
            Media.objects.create(since=timezone.now() if one.on else None, **fields)

    def _add_maps(self) -> None:
        for scene in self.campaign.maps():
            naming = {name: part for name, part in scene.board.items() if name not in _NAME_NOTHING}
            board = assets.BOARD.validate_python(scene.board | self._renamed(naming))
            marks = board.marks.items()
            board.marks = {id: replace(m, seat=self.seats.get(m.seat, 0)) for id, m in marks}
            board.features = {
                id: replace(feature, seat=self.seats.get(feature.seat, 0))
                for id, feature in board.features.items()
            }
            board.signals = {}
            texts = layers.encoded(board)
            with rows.one_of_many():
                layers.create(
                    Map.objects.create(name=scene.name, **self._prepared(scene.id)), texts
                )

    def _prepared(self, old: str) -> dict[str, Any]:
        return {"pk": self.ids[old], "table": self.table, "upload": self.uploads.get(old)}

    def _add_character(self, part: parts.Character) -> Character:
        found = self.campaign.sheets[part.id]
        mended = self.campaign.game.editor.mended(found.sheet, self.campaign.catalog)
        sheet = self._renamed(mended.model_dump(mode="json"))
        character = Character(pk=self.ids[str(part.id)], setting=self.table.setting, sheet=sheet)
        if found.portrait:
            name = f"{secrets.token_hex(8)}.png"
            character.portrait.save(name, ContentFile(found.portrait), save=False)
            self.portraits.append(character)
        character.save(force_insert=True)
        history = ([character.pk, c.author, c.summary, "", c.at] for c in part.history)
        rows.load(Change, ["character_id", "author", "summary", "key", "at"], history)
        return character

    def _try_every_seat(self) -> None:
        """Draw what each seat would be sent, and every map."""
        snapshot = live.load(self.table.pk, even_deleted=True)
        assert snapshot
        snapshot = replace(snapshot, seats=[replace(s, user=s.id) for s in snapshot.seats])
        frames = FrameBuilder(snapshot)
        for seat in snapshot.seats:
            client = Client(seat.id, Address("", False))
            client.greet(self.table.pk, {"map": {}})
            frames.frame(client)
        gm = next(seat for seat in snapshot.seats if seat.is_gm).viewer()
        for scene in snapshot.assets.names:
            # Each by itself, so that they are never all in memory.
            alone = replace(snapshot, assets=assets.TableAssets(self.table.pk), memo=Memo())
            client.greet(self.table.pk, {"map": {"scene": scene}})
            with alone.memo.in_use():
                Boards(alone).frame(client.board, gm)
        live.discard(self.table.pk)

    def _add_log(self) -> None:
        """Store the log, without what Undo needs: what a step changed can hold secrets."""
        batch: list[dict[str, Any]] = []
        size = 0
        for row in self._events():
            batch.append(row)
            size += len(json.dumps(row["entries"]))
            if size > _BATCH_BYTES:
                _insert_events(batch)
                batch, size = [], 0
        if batch:
            _insert_events(batch)

    def _events(self) -> Iterator[dict[str, Any]]:
        for seq, event in enumerate(self.campaign.events(), start=1):
            entries = [vars(e) | {"audience": self._audience(e.audience)} for e in event.entries]
            fresh = {"seq": seq, "key": secrets.token_hex(10), "label": "", "map": ""}
            fresh |= Event.search_columns(entries)
            yield (
                vars(event) | fresh | {"table_id": self.table.pk, "entries": self._renamed(entries)}
            )

"""The one writer of sheets."""

import hashlib
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple

from django.conf import settings
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string
from pydantic import ValidationError

from birg_site.accounts.models import User
from birg_site.lib import plain_json
from characters.access import Access
from characters.deleting import discard_portrait
from characters.models import Change, Character
from characters.signals import character_changed, sheet_edited
from rules.faces import features
from rules.games.base import BaseSheet
from rules.games.commands import explain
from rules.games.editing import AnyEdit, Edit, waive
from rules.games.fields import set_field
from rules.models import Setting, new_revision
from rules.refusal import Refusal

# Fields save as they are typed in. Saves this close together make one line of history.
ONE_SITTING = timedelta(minutes=10)


class Checked(NamedTuple):
    """A sheet that is fit to be stored."""

    json: dict[str, Any]
    reread: BaseSheet  # as it will open


def checked(sheet: BaseSheet) -> Checked:
    """Whatever is stored must open again."""
    data = sheet.model_dump(mode="json")
    plain_json.check(data)
    try:
        return Checked(data, type(sheet).model_validate(data))
    except ValidationError as error:
        raise Refusal(explain(error)) from None


def create_character(
    setting: Setting,
    sheet: BaseSheet,
    owner: User | None,
    author: str,
    summary: str,
    *,
    finished: bool = True,
    bound_for: str = "",
) -> Character:
    character = Character.objects.create(
        setting=setting,
        owner=owner,
        sheet=checked(sheet).json,
        finished=finished,
        bound_for=bound_for,
    )
    Change.objects.create(character=character, author=author, summary=summary)
    return character


def save_sheet(
    character_id: str, sheet: BaseSheet, author: str, summary: str, key: str = ""
) -> None:
    """Store a sheet and a line of its history. The caller holds the character's lock."""
    save_checked(character_id, checked(sheet), author, summary, key)


def save_checked(
    character_id: str, sheet: Checked, author: str, summary: str, key: str = ""
) -> None:
    Character.objects.filter(pk=character_id).update(sheet=sheet.json, revision=new_revision())
    summary = summary or "Changed the sheet."
    Change.objects.create(character_id=character_id, author=author, summary=summary, key=key)


@contextmanager
def _locked(access: Access) -> Iterator[Character]:
    """Locks the character alone, and tells its table once the change is committed."""
    with transaction.atomic():
        rows = Character.objects.select_related("setting").select_for_update(of=["self"])
        character = rows.filter(pk=access.character.pk).first()
        if character is None:
            raise Refusal("That character has been deleted.")
        access.character = character
        yield character
        transaction.on_commit(lambda: character_changed.send(Character, character=character))


@contextmanager
def _editing(
    access: Access, key: str, path: Sequence[str] = (), was: str = ""
) -> Iterator[AnyEdit]:
    """An edit of the sheet, saved at the end. `path` and `was` are those of a typed field."""
    catalog, actor = access.catalog, access.actor
    with _locked(access) as character:
        before = character.game.sheet_type.model_validate(character.sheet)
        roller = import_string(settings.ROLLER)()
        sheet = before.model_copy(deep=True)
        edit = Edit(sheet, catalog, actor, roller, key, character.finished, access.busy)
        yield edit
        if edit.sheet.name != before.name and not edit.sheet.face:
            edit.sheet.face = features.written(before.features)  # which the old name gave
        if edit.sheet != before:
            editor = character.game.editor
            editor.check_edit(before, edit)
            save_sheet(str(character.pk), edit.sheet, actor.name, edit.summary, key)
            character.sheet = edit.sheet.model_dump(mode="json")
            if line := editor.log_line(edit, path, was):
                told = {"character": character, "author": actor.name, "line": line}
                transaction.on_commit(partial(sheet_edited.send, Character, **told))


def _key(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:20]


def run_command(access: Access, message: Mapping[str, Any]) -> None:
    """Apply one of the game's edit commands, once however often it is sent."""
    commands, kind = access.character.game.editor.commands, message["type"]
    if kind not in commands:
        raise Refusal(f"There is no command {kind[:40]!a}. Reload the page.")
    plain_json.check(dict(message))
    with _editing(access, _key(access.user.pk, message["id"])) as edit:
        if not access.character.changes.filter(key=edit.key).exists():
            commands[kind].run(edit, edit.actor, message)


def type_in(access: Access, path: Sequence[str], was: str, value: str) -> None:
    """Save one typed field. Raises `Clash` unless it still holds `was`."""
    plain_json.check([*path, value])
    key = _key(access.user.pk, list(path))
    with transaction.atomic():
        with _editing(access, key, path, was) as edit:
            set_field(access.character.game.editor, edit, path, was, value)
        sitting = access.character.changes.filter(key=key, at__gt=timezone.now() - ONE_SITTING)
        sitting.exclude(pk__in=list(sitting.values_list("pk", flat=True)[:1])).delete()


def waive_faults(access: Access) -> None:
    with _editing(access, "") as edit:
        waive(edit, access.character.game.editor.faults(edit.sheet, edit.catalog))


def finish(access: Access) -> str:
    """Mark the character as built. Returns the id of the table that it was built for, if any."""
    with _locked(access) as character:
        table = character.bound_for
        if not character.sheet.get("name", "").strip():
            raise Refusal("Give your character a name first.")
        if not character.finished:
            character.finished, character.bound_for = True, ""
            _save(access, "Finished building.", "finished", "bound_for")
    return table


def set_portrait(access: Access, picture: bytes | None) -> None:
    """Store or remove the portrait. The caller prepares it, which is too slow for a lock."""
    with _locked(access) as character:
        discard_portrait(character)
        character.portrait = ContentFile(picture, f"{secrets.token_hex(8)}.png") if picture else ""
        _save(access, "Changed the portrait." if picture else "Removed the portrait.", "portrait")


def set_face(access: Access, face: str) -> None:
    """Store a drawn face, in place of any uploaded portrait."""
    try:
        face = features.written(features.parsed(face))
    except ValueError as error:
        raise Refusal(f"That is no face: {error}.") from None
    with transaction.atomic():
        with _editing(access, "", ["face"]) as edit:
            edit.sheet.face, edit.summary = face, "Changed the face."
        if access.character.portrait:
            set_portrait(access, None)


def delete(access: Access) -> None:
    with _locked(access) as character:
        # Asked afresh, now that it is locked.
        if table := Access(character, access.user).table:
            raise Refusal(f"{character} is at the table “{table.name}”. Put them aside first.")
        Character.objects.filter(pk=character.pk).update(deleted=timezone.now())


def _save(access: Access, summary: str, *fields: str) -> None:
    character = access.character
    character.revision = new_revision()
    character.save(update_fields=["revision", *fields])
    Change.objects.create(character=character, author=access.actor.name, summary=summary)

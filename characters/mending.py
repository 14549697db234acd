"""Brings the sheets that an earlier release stored up to date, before any catalog is edited."""

import logging
from pathlib import Path

from django.apps import apps
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Q

from characters.models import Change, Character
from rules.catalogs import catalog_of
from rules.games.registry import GAMES
from rules.models import new_revision

logger = logging.getLogger(__name__)


def mend_sheets(**_: object) -> None:
    """Runs after migrations, since it needs today's models to read the catalogs."""
    if not _is_migrated():
        return
    outdated = Q(pk=None)
    for slug in GAMES:
        if Character.with_deleted.filter(setting__game=slug).exists():
            outdated |= Q(setting__game=slug, sheet__version__lt=GAMES[slug].sheet_type().version)
    with transaction.atomic():
        for pk in list(Character.with_deleted.filter(outdated).values_list("pk", flat=True)):
            _mend(Character.with_deleted.select_related("setting").get(pk=pk))


def _mend(character: Character) -> None:
    game = character.game
    try:
        sheet = game.sheet_type.model_validate(character.sheet)
    except ValueError:
        logger.exception("The sheet of character %s can't be read.", character.pk)
        return
    mended = game.editor.mended(sheet, catalog_of(character.setting)).model_dump(mode="json")
    Character.with_deleted.filter(pk=character.pk).update(sheet=mended, revision=new_revision())
    lists = ((was, mended[name]) for name, was in character.sheet.items() if isinstance(was, list))
    if any(len(now) < len(was) for was, now in lists):
        summary = "Removed what a rename in the catalog had put on the sheet twice."
        Change.objects.create(character=character, author="An upgrade", summary=summary)


def _is_migrated() -> bool:
    """False after a migration backwards, or one that stopped short."""
    applied = MigrationRecorder(connection).applied_migrations()
    return all(
        (label, file.stem) in applied
        for label in ("rules", "characters")
        for file in Path(apps.get_app_config(label).path, "migrations").glob("[!_~]*.py")
    )

"""What the entries of any game's catalog share."""

import secrets
from collections.abc import Iterable
from typing import Any, ClassVar, Self, TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, MaxValueValidator
from django.db import models, transaction

from rules.models.setting import Setting, visible_name
from rules.names import folded, tidy_text

Row = TypeVar("Row", bound=models.Model)

SMALL = [MaxValueValidator(20)]


def new_key() -> str:
    return secrets.token_hex(8)


class EntryQuerySet(models.QuerySet[Row]):
    """Entries whose bulk writes revise the setting themselves, since those send no signals."""

    @transaction.atomic
    def update(self, **values: Any) -> int:
        Setting.objects.filter(pk__in=self.values("setting")).revise()
        return super().update(**values)

    @transaction.atomic
    def bulk_create(self, objs: Iterable[Any], *args: Any, **options: Any) -> list[Row]:
        rows = list(objs)
        Setting.objects.filter(pk__in={row.setting_id for row in rows}).revise()
        return super().bulk_create(rows, *args, **options)

    def ids_by_key(self, lineage: list[Setting]) -> dict[str, int]:
        """The primary key of the nearest layer's row for each entry."""
        ids: dict[str, int] = {}
        for setting in reversed(lineage):
            ids.update(self.filter(setting=setting).values_list("key", "pk"))
        return ids

    def seen_from(self, setting: Setting) -> Self:
        """The setting's own rows, and those that it inherits unchanged."""
        lineage, seen = setting.lineage(), models.Q(setting=setting)
        for depth, layer in enumerate(lineage[1:], start=1):
            nearer = self.model._base_manager.filter(setting__in=lineage[:depth])
            seen |= models.Q(setting=layer) & ~models.Q(key__in=nearer.values("key"))
        return self.filter(seen)


class Entry(models.Model):
    """One thing in a setting's catalog."""

    setting = models.ForeignKey(Setting, models.CASCADE)
    name = models.CharField(max_length=80)
    key = models.CharField(max_length=100, default=new_key, editable=False)
    text = models.TextField(blank=True, max_length=4000, validators=[MaxLengthValidator(4000)])
    retired = models.BooleanField(
        default=False, help_text="No longer offered. Characters who have it keep it."
    )

    objects = EntryQuerySet.as_manager()

    class Meta:
        abstract = True
        ordering = ["name"]
        default_permissions = ("add", "change", "view")
        constraints = [
            models.UniqueConstraint(fields=["setting", "name"], name="%(class)s_name_in_setting"),
            models.UniqueConstraint(fields=["setting", "key"], name="%(class)s_key_in_setting"),
        ]

    def __str__(self) -> str:
        return f"{self.name} (retired)" if self.retired else self.name

    def clean(self) -> None:
        # Browsers send CRLF, which would make every saved entry differ from its export.
        self.text = tidy_text(self.text)
        self.name = visible_name(self.name)
        if folded(self.name) in self.other_names():
            kind = self._meta.verbose_name
            raise ValidationError({"name": f"Another {kind} in this setting has that name."})

    def other_names(self) -> set[str]:
        """The names of the others of its kind, folded here: SQLite folds only ASCII."""
        rows: EntryQuerySet[Any] = EntryQuerySet(type(self))
        others = rows.seen_from(self.setting).exclude(key=self.key)
        return {folded(name) for name in others.values_list("name", flat=True)}


class Part(models.Model):
    """A row that belongs to an entry."""

    owner_field: ClassVar[str]  # its foreign key to that entry

    class Meta:
        abstract = True

    def owners(self) -> models.QuerySet[Any]:
        """Its entry, or nothing if that has just been deleted."""
        field: Any = self._meta.get_field(self.owner_field)
        rows: models.QuerySet[Any] = field.related_model.objects.all()
        return rows.filter(pk=field.value_from_object(self))


def face_field() -> "models.CharField[str, str]":
    advice = "Such as “hair12 skin3 beard1”. Adjust any character’s portrait, and copy its recipe."
    return models.CharField(max_length=200, blank=True, default="", help_text=advice)


def icon_field() -> "models.CharField[str, str]":
    advice = "A word such as wolf, or a Lucide icon’s name. Left empty, the name finds one."
    return models.CharField(max_length=40, blank=True, default="", help_text=advice)

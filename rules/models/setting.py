import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, MaxValueValidator
from django.db import models

from rules.games.registry import first_game
from rules.names import tidy_name, tidy_text

MAX_LAYERS = 10


def new_revision() -> str:
    """A token that changes with every edit, so that a cached copy is known to be current."""
    return secrets.token_hex(8)


def visible_name(typed: str) -> str:
    """The name, tidied. One of only invisible characters passes a form's checks, but not this."""
    if typed and not tidy_name(typed):
        raise ValidationError({"name": "Give it a name that can be seen."})
    return tidy_name(typed)


class SettingQuerySet(models.QuerySet["Setting"]):
    def update(self, **values: Any) -> int:
        changed = list(self.values_list("pk", flat=True))
        updated = super().update(**{"revision": new_revision(), **values})
        _revise_below(changed)
        return updated

    def revise(self) -> None:
        """Note that something in these settings' catalogs has changed."""
        self.update()


def _below(parents: list[int]) -> list["Setting"]:
    """All that builds on these settings, the nearest first."""
    found: list[Setting] = []
    for _ in range(MAX_LAYERS):
        if not (children := list(Setting.objects.filter(parent__in=parents))):
            break
        found += children
        parents = [child.pk for child in children]
    return found


def _revise_below(parents: list[int]) -> None:
    """A setting's revision covers what it inherits, so that one look tells if a copy is current."""
    if below := _below(parents):
        plain: models.QuerySet[Setting] = models.QuerySet(Setting)
        plain.filter(pk__in=[setting.pk for setting in below]).update(revision=new_revision())


class Setting(models.Model):
    """One game's catalog for one world. A table picks one.

    One that has a parent holds only what it adds, changes or leaves out.
    """

    game = models.SlugField(default=first_game)
    name = models.CharField(max_length=80)
    slug = models.SlugField(
        "short name", unique=True, help_text="For file names and the command line."
    )
    text = models.TextField(
        "description", blank=True, max_length=4000, validators=[MaxLengthValidator(4000)]
    )
    budget = models.PositiveSmallIntegerField(
        default=10,
        null=True,  # the parent's
        blank=True,
        validators=[MaxValueValidator(1000)],
        help_text="Points that a new character should spend, beyond the expected descriptors.",
    )
    parent = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="+", verbose_name="builds on"
    )
    # The fields of a `rules.games.world.World` that differ from its parent's.
    world = models.JSONField(null=True, blank=True, editable=False)
    revision = models.CharField(max_length=16, default=new_revision, editable=False)

    objects = SettingQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.revision = new_revision()
        if fields := options.get("update_fields"):
            options["update_fields"] = {*fields, "revision"}
        super().save(**options)
        _revise_below([self.pk])

    def clean(self) -> None:
        self.name, self.text = visible_name(self.name), tidy_text(self.text)
        if self.parent and (fault := self.fault_in_building_on(self.parent)):
            raise ValidationError(fault)

    @classmethod
    def starter_of(cls, game: str) -> "Setting | None":
        settings = cls.objects.filter(game=game)
        return settings.filter(parent=None).exclude(starter=None).first() or settings.first()

    def lineage(self) -> list["Setting"]:
        """This setting, its parent, and so on."""
        found = [self]
        while (parent := found[-1].parent) and parent not in found:
            found.append(parent)
        return found

    def descendants(self) -> list["Setting"]:
        return _below([self.pk]) if self.pk else []

    def fault_in_building_on(self, parent: "Setting") -> str:
        if parent.game != self.game:
            return f"“{self}” can’t build on “{parent}”, which is for another game."
        above = parent.lineage()
        if self in above:
            chain = ", which builds on ".join(f"“{one}”" for one in above[: above.index(self) + 1])
            return f"That would be a cycle: “{self}” would build on {chain}."
        below = (one.lineage().index(self) for one in self.descendants())
        if len(above) + 1 + max(below, default=0) > MAX_LAYERS:
            return f"Settings may be stacked {MAX_LAYERS} deep, and this would be deeper."
        return ""


class Starter(models.Model):
    """What was last shipped into a setting, by which an upgrade tells an admin's edits."""

    setting = models.OneToOneField(Setting, models.CASCADE)
    edition = models.CharField(max_length=64)
    fingerprints = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.edition


class PendingImport(models.Model):
    """A file, kept between its preview and the curator's yes."""

    setting = models.ForeignKey(Setting, models.CASCADE)
    revision = models.CharField(max_length=16)  # of the setting, when it was previewed
    filename = models.CharField(max_length=255)
    content = models.BinaryField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.filename

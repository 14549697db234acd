import uuid
from pathlib import PurePath
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from rules.faces import features
from rules.games.game import AnyGame
from rules.games.registry import GAMES
from rules.models import Setting, new_revision


class LiveCharacters(models.Manager["Character"]):
    def get_queryset(self) -> models.QuerySet["Character"]:
        return super().get_queryset().filter(deleted=None)


def protect_unless_deleted(collector: Any, field: Any, characters: Any, using: str) -> None:
    """A deleted character holds up no setting. If it is brought back, it uses another."""
    if live := characters.filter(deleted=None):
        models.PROTECT(collector, field, live, using)
    for character in characters:
        gone = character.setting
        others = Setting.objects.filter(game=gone.game).exclude(pk=gone.pk)
        if (other := gone.parent or others.first()) is None:
            models.PROTECT(collector, field, characters, using)
        collector.add_field_update(field, other, [character])


class Character(models.Model):
    """A player's character. Only `characters.writer` and an upgrade's `mending` write its sheet."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # None while the GM holds it for a seat that has no phone yet.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="characters"
    )
    setting = models.ForeignKey(Setting, protect_unless_deleted, related_name="+")
    sheet = models.JSONField()
    finished = models.BooleanField(default=True)  # False while it is being built
    # The id of the table that it is being built for, where finishing will seat it.
    bound_for = models.CharField(max_length=40, blank=True)
    portrait = models.ImageField(upload_to="portraits", blank=True)
    revision = models.CharField(max_length=16, default=new_revision, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    deleted = models.DateTimeField(null=True, editable=False)  # see characters.deleting

    objects = LiveCharacters()
    with_deleted = models.Manager["Character"]()

    class Meta:
        ordering = ["created"]
        # Every command asks for revisions, and to find one in its row SQLite reads the whole sheet.
        indexes = [models.Index(fields=["id", "revision"], name="revisions_of_sheets")]

    def __str__(self) -> str:
        return str(self.sheet.get("name") or "Unnamed")

    def get_absolute_url(self) -> str:
        return reverse("character" if self.finished else "character-build", args=[self.pk])

    @property
    def game(self) -> AnyGame:
        return GAMES[self.setting.game]

    @property
    def portrait_name(self) -> str:
        """Of its uploaded picture. A new picture has a new one, so browsers may keep it."""
        return PurePath(self.portrait.name or "").stem

    @property
    def portrait_url(self) -> str:
        """Of its uploaded picture, if it has one, at an avatar's size."""
        if not self.portrait_name:
            return ""
        return reverse("character-portrait", args=[self.pk, self.portrait_name])

    @property
    def features(self) -> dict[str, int]:
        """Of its drawn face."""
        return features.whole(self.sheet.get("face", ""), self.sheet.get("name", ""))

    @property
    def face_url(self) -> str:
        """Of its uploaded picture, or else of its drawn face."""
        return self.portrait_url or features.address(self.features)

    @property
    def large_face_url(self) -> str:
        return f"{self.portrait_url}?large" if self.portrait_name else self.face_url


class Change(models.Model):
    """One line in a sheet's history."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="changes")
    author = models.CharField(max_length=150)
    summary = models.TextField()
    # Made from a command's id, by which a retry is known, or from a typed field's path.
    key = models.CharField(max_length=20, blank=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.author}: {self.summary}"

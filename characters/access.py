"""The gate in front of every page of a character."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, Literal, cast
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from birg_site.accounts.models import User
from characters.models import Character
from characters.signals import places_asked
from rules.catalogs import catalog_of
from rules.games.catalog import BaseCatalog
from rules.games.editing import Look
from rules.games.scene import Viewer
from rules.models import Setting

View = Callable[..., HttpResponse]
Right = Literal["view", "change", "rule_on", "delete"]


@dataclass(frozen=True)
class Place:
    """A table where the character sits, or where the user could bring it."""

    id: str
    name: str
    url: str
    setting: Setting
    catalog: Callable[[], BaseCatalog]  # the setting's, with what the table adds
    seated: bool
    busy: bool = False  # see Editor.is_busy


@dataclass
class Access:
    """A character, as one user has it open."""

    character: Character
    user: User

    def may(self, right: Right) -> bool:
        if self.is_owner and right != "rule_on":
            return True
        return f"characters.{right}_character" in self._granted

    @cached_property
    def _granted(self) -> set[str]:
        # Not has_perm, which says yes to the server's owner whatever the table.
        return self.user.get_all_permissions(self.character)

    @property
    def is_owner(self) -> bool:
        return self.character.owner_id == self.user.pk

    @cached_property
    def places(self) -> list[Place]:
        answers = places_asked.send(Character, character=self.character, user=self.user)
        return [place for _, places in answers for place in cast(list[Place], places)]

    @property
    def table(self) -> Place | None:
        return next((place for place in self.places if place.seated), None)

    @property
    def busy(self) -> bool:
        return bool(self.table and self.table.busy)

    @property
    def destination(self) -> Place | None:
        """The table that it is being built for."""
        return next((place for place in self.places if place.id == self.character.bound_for), None)

    @property
    def setting(self) -> Setting:
        place = self.table or self.destination
        return place.setting if place else self.character.setting

    @property
    def catalog(self) -> BaseCatalog:
        place = self.table or self.destination
        return place.catalog() if place else catalog_of(self.character.setting)

    @property
    def actor(self) -> Viewer:
        name, is_gm = self.user.display_name, self.may("rule_on")
        return Viewer(0, f"{name} (GM)" if is_gm else name, is_gm, str(self.character.pk))

    def look(self, query: dict[str, str]) -> Look[Any, Any]:
        character = self.character
        return Look(
            str(character.pk),
            character.game.sheet_type.model_validate(character.sheet | {"private_notes": ""}),
            self.catalog,
            self.may("change"),
            self.may("rule_on"),
            character.finished,
            query,
            self.busy,
        )


def needs(right: Right) -> Callable[[View], View]:
    """Hand the view an `Access` in place of the character's id, or turn the caller away."""

    def decorate(view: View) -> View:
        @wraps(view)
        def gate(request: HttpRequest, pk: UUID, **kwargs: Any) -> HttpResponse:
            character = Character.objects.select_related("setting").filter(pk=pk).first()
            user = request.user
            access = Access(character, user) if character and isinstance(user, User) else None
            if not (access and access.may(right)):
                # The same answer whether or not the character exists.
                raise PermissionDenied("That character isn’t yours, or has been deleted.")
            response = view(request, access, **kwargs)
            if "Cache-Control" not in response:
                add_never_cache_headers(response)
            return response

        return gate

    return decorate

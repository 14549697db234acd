"""The admin's menu, with settings first and everything under plain names."""

from typing import Any

from axes.apps import AppConfig as AxesConfig
from django.apps import AppConfig
from django.contrib import admin
from django.contrib.admin.apps import SimpleAdminConfig
from django.http import HttpRequest
from django.urls import URLResolver
from django.urls.resolvers import RoutePattern

from rules.games.registry import NAMES
from rules.words import capitalised

_SETTINGS = ("rules.Setting", "tables.Invention", "tables.World")
_AFTER_THE_GAMES = {
    "tables": "Tables",
    "birg_site": "People",
    "auth": "People",
    "axes": "Signing in",
}


class Site(admin.AdminSite):
    site_header = site_title = "BIRG Table"
    index_title = "Settings, people and tables"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        # This imports models, and this module is loaded before there can be any.
        from rules.catalogs.games import SCHEMAS

        places = dict.fromkeys(_SETTINGS, ("Settings", ""))
        for game, schema in SCHEMAS.items():
            for kind in schema.kinds.values():
                places[kind.model._meta.label] = (NAMES[game], capitalised(kind.plural))
        listed = {
            model["model"]._meta.label: (app, model)
            for app in super().get_app_list(request, app_label)
            for model in app["models"]
        }
        for app in _AFTER_THE_GAMES:
            theirs = (label for label in listed if label.startswith(f"{app}."))
            places |= {
                label: (_AFTER_THE_GAMES[app], "") for label in theirs if label not in places
            }
        groups: dict[str, dict[str, Any]] = {}
        for label in sorted(listed, key=[*places, *listed].index):
            app, model = listed[label]
            group, name = places.get(label, (app["name"], ""))
            groups.setdefault(group, app | {"name": group, "models": []})
            groups[group]["models"].append(model | {"name": name or model["name"]})
        return list(groups.values())


class Admin(SimpleAdminConfig):
    default_site = f"{__name__}.Site"


class Pages(URLResolver):
    """The admin's addresses. Django would load them, and the whole admin, to reverse any other."""

    def __init__(self) -> None:
        super().__init__(
            RoutePattern("admin/"), f"{__package__}.admin_urls", None, "admin", "admin"
        )

    def _populate(self) -> None:
        """Nothing reads what this would fill in: a namespace is reversed from its patterns."""


class People(AppConfig):
    name = "birg_site"
    verbose_name = "People"


class SigningIn(AxesConfig):
    verbose_name = "Signing in"

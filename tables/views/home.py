"""The home page: your tables, and a new one."""

from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from birg_site.accounts.models import User
from rules.games.adventure import Adventure, shipped_with
from rules.games.registry import GAMES, NAMES, game_choices
from rules.models import Setting
from rules.refusal import Refusal
from tables.campaigns.adventures import furnish
from tables.campaigns.deleting import deleted_by, erase
from tables.models import Seat, Table


class SettingSelect(forms.Select):
    """Each option names its game, for js/home.js."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-game"] = value.instance.game
        return option


class NewTable(forms.Form):
    name = forms.CharField(label="Table name", max_length=80)
    game = forms.ChoiceField(label="Game", choices=game_choices)
    setting = forms.ModelChoiceField(
        Setting.objects.all(), required=False, empty_label=None, widget=SettingSelect
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs["autofocus"] = True
        if Setting.objects.count() <= len(GAMES):
            del self.fields["setting"]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "game" in data:
            game = GAMES[data["game"]]
            setting = data.get("setting") or Setting.objects.filter(game=game.slug).first()
            if setting is None:
                raise forms.ValidationError(f"{game.name} has no setting yet. Add one in Admin.")
            if setting.game != game.slug:
                raise forms.ValidationError(f"{setting} is not a setting for {game.name}.")
            data["setting"] = setting
        return data


def _adventures() -> dict[str, Adventure]:
    """By their game's slug and their own key."""
    return {
        f"{slug}/{key}": adventure
        for slug in GAMES
        for key, adventure in shipped_with(slug).items()
    }


def _listed() -> list[tuple[str, str, Adventure]]:
    """Each with what its button sends, and its game's name."""
    return [(key, NAMES[key.partition("/")[0]], one) for key, one in _adventures().items()]


@transaction.atomic
def _create(name: str, setting: Setting, gm: int | None) -> Table:
    table = Table.objects.create(name=name, setting=setting)
    Seat.objects.create(table=table, user_id=gm, name="GM", is_gm=True)
    return table


def _start(choice: str, gm: int | None) -> Table:
    if (adventure := _adventures().get(choice)) is None:
        raise Refusal("There is no such adventure.")
    game = choice.partition("/")[0]
    # It is written for the starter setting, which need not be the game's first.
    settings = Setting.objects.filter(game=game)
    if (setting := settings.exclude(starter=None).first() or settings.first()) is None:
        raise Refusal(f"{NAMES[game]} has no setting yet. Add one in Admin.")
    table = _create(adventure.name, setting, gm)
    try:
        furnish(table, adventure)  # outside a transaction: other tables can't wait for its maps
    except BaseException:
        erase(table.pk)
        raise
    return table


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    user, refusal = request.user, ""
    hosts = isinstance(user, User) and user.hosts
    if request.method == "POST" and not hosts:
        raise PermissionDenied("Only a GM’s account can create a table.")
    choice = request.POST.get("adventure")
    form = NewTable(request.POST if request.method == "POST" and choice is None else None)
    if form.is_valid():
        return redirect(_create(form.cleaned_data["name"], form.cleaned_data["setting"], user.pk))
    if choice is not None:
        try:
            return redirect(_start(choice, user.pk))
        except Refusal as why:
            refusal = str(why)
    seats = Seat.at_live_tables().filter(user=user.pk) if user.pk else Seat.objects.none()
    context = {
        "form": form if hosts else None,
        "adventures": _listed() if hosts else [],
        "admin_page": "/admin/",  # reversing it would load the whole admin
        "refusal": refusal,
        "seats": seats.select_related("table__setting", "character").order_by("-table__created"),
        "deleted": deleted_by(user.pk),
    }
    return render(request, "tables/home.html", context)

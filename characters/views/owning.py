"""Your characters: listed, begun, imported, moved and deleted."""

from typing import cast
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from birg_site.accounts.models import User
from birg_site.lib import resending
from characters import files, writer
from characters.access import Access, needs
from characters.deleting import deleted_by
from characters.models import Character
from characters.signals import seat_wanted, tables_asked
from rules.catalogs import catalog_of
from rules.faces import features
from rules.games.registry import GAMES, NAMES
from rules.models import Setting
from rules.refusal import Refusal

MAX_CHARACTERS = 200


def _check_room(user: User) -> None:
    if user.characters.count() >= MAX_CHARACTERS:
        raise Refusal(f"You have {MAX_CHARACTERS} characters, which is the limit. Delete one.")


def _list(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    user = cast(User, request.user)
    answers = tables_asked.send(Character, owner=user)
    tables = {pk: name for _, names in answers for pk, name in cast(dict[UUID, str], names).items()}
    rows = [
        (c, c.game.summary(c.game.sheet_type.model_validate(c.sheet)), tables.get(c.pk))
        for c in user.characters.select_related("setting").order_by("-created")
    ]
    settings = [(s, NAMES[s.game]) for s in Setting.objects.filter(game__in=GAMES)]
    context = {"rows": rows, "settings": settings, "refusal": refusal, "deleted": deleted_by(user)}
    return render(request, "characters/list.html", context | {"nonce": resending.new_nonce()})


@require_safe
@never_cache
@login_required
def characters(request: HttpRequest) -> HttpResponse:
    return _list(request)


@require_http_methods(["GET", "POST"])
@never_cache
@login_required
def new(request: HttpRequest) -> HttpResponse:
    """A link, as from a table, resumes a half-built character. A form always begins another."""
    user, given = cast(User, request.user), request.POST or request.GET
    if "setting" not in given:
        return redirect("characters")
    setting = get_object_or_404(Setting, slug=given["setting"], game__in=GAMES)
    table = given.get("table", "")[:40]
    with transaction.atomic():
        drafts = user.characters.filter(setting=setting, finished=False, bound_for__in=[table, ""])
        if request.method == "GET" and (draft := drafts.order_by("bound_for", "created").last()):
            drafts.filter(pk=draft.pk).update(bound_for=table)
            return redirect(draft)
        try:
            _check_room(user)
        except Refusal as refusal:
            return _list(request, refusal)
        face = features.written(features.shuffled(resending.new_nonce()))
        blank, author = GAMES[setting.game].sheet_type(face=face), user.display_name
        draft = writer.create_character(
            setting, blank, user, author, "Began building.", finished=False, bound_for=table
        )
    return redirect(draft)


@require_POST
@never_cache
@login_required
def import_file(request: HttpRequest) -> HttpResponse:
    user, upload = cast(User, request.user), request.FILES.get("file")
    try:
        if upload is None:
            raise Refusal("Choose the file of an exported character.")
        _check_room(user)
        key = resending.fingerprint(request, upload)[:20]
        found = files.read(upload.read())
        settings = Setting.objects.filter(game=found.game)
        setting = settings.filter(slug=found.setting).first() or settings.first()
        if setting is None:
            raise Refusal(f"{GAMES[found.game].name} has no setting on this server yet.")
    except Refusal as refusal:
        return _list(request, refusal)
    sheet = GAMES[found.game].editor.mended(found.sheet, catalog_of(setting))
    with transaction.atomic():
        User.objects.select_for_update().get(pk=user.pk)
        # The same post again, as after a reload, finds the character that the first one made.
        if earlier := user.characters.filter(changes__key=key).first():
            return redirect(earlier)
        character = writer.create_character(
            setting, sheet, user, user.display_name, "Imported.", finished=found.finished
        )
        character.changes.update(key=key)
        if found.portrait:
            writer.set_portrait(Access(character, user), found.portrait)
    news = f"Imported {character}."
    if setting.slug != found.setting:
        news += f" Their setting isn’t on this server, so they use {setting}."
    messages.info(request, " ".join([news, *found.notes]))
    return redirect(character)


@require_POST
@needs("delete")
def move(request: HttpRequest, access: Access) -> HttpResponse:
    """To one of the owner's tables or, with none named, aside."""
    character, table = access.character, request.POST.get("table", "")
    try:
        seat_wanted.send(Character, character=character, user=access.user, table=table)
    except Refusal as refusal:
        messages.info(request, str(refusal))
        return redirect(character)
    place = Access(character, access.user).table
    return redirect(place.url if place else character)


@require_http_methods(["GET", "HEAD", "POST"])
@needs("delete")
def delete(request: HttpRequest, access: Access) -> HttpResponse:
    context: dict[str, object] = {"character": access.character}
    if request.method == "POST":
        try:
            writer.delete(access)
        except Refusal as refusal:
            context["refusal"] = refusal
        else:
            messages.info(request, f"Deleted {access.character}.")
            return redirect("characters")
    return render(request, "characters/delete.html", context)


@require_POST
@login_required
def bring_back(request: HttpRequest, pk: UUID) -> HttpResponse:
    user = cast(User, request.user)
    character = get_object_or_404(deleted_by(user), pk=pk)
    try:
        _check_room(user)
    except Refusal as refusal:
        return _list(request, refusal)
    deleted_by(user).filter(pk=pk).update(deleted=None)
    return redirect(character)

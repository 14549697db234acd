"""The builder, the sheet and the printed sheet."""

import hashlib
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from characters import writer
from characters.access import Access, needs
from characters.models import Character
from characters.signals import seat_wanted
from rules.games.editing import unwaived
from rules.refusal import Refusal

Context = dict[str, Any]
RECENT_CHANGES = 5


class _Command(BaseModel):
    model_config = ConfigDict(extra="allow")

    id: str = Field(min_length=1, max_length=64)
    type: str


def _apply(request: HttpRequest, access: Access) -> dict[str, str]:
    """Run the command that was posted, if any. Returns what the answer says about it."""
    if request.method != "POST":
        return {}
    if not access.may("change"):
        raise PermissionDenied("Only this character’s player or the GM can change the sheet.")
    try:
        command = _Command.model_validate_json(request.body)
    except ValidationError:
        return {"refused": "A command needs an id and a type."}
    try:
        if command.type == "finish":
            return {"go": _finish(request, access)}
        if command.type == "waive_faults":
            writer.waive_faults(access)
        else:
            writer.run_command(access, command.model_dump())
    except Refusal as refusal:
        return {"refused": str(refusal)}
    return {}


def _finish(request: HttpRequest, access: Access) -> str:
    if table := writer.finish(access):
        try:
            seat_wanted.send(Character, character=access.character, user=access.user, table=table)
        except Refusal as refusal:
            messages.info(request, f"{access.character} is saved, but not seated. {refusal}")
    place = Access(access.character, access.user).table
    return place.url if place else access.character.get_absolute_url()


def _context(request: HttpRequest, access: Access) -> Context:
    character = access.character
    look = access.look(request.GET.dict())
    return {
        "access": access,
        "character": character,
        "look": look,
        "summary": character.game.summary(look.sheet),
        "faults": unwaived(look.sheet, character.game.editor.faults(look.sheet, look.catalog)),
        "folder": f"games/{character.game.slug}/",
    }


def _live(request: HttpRequest, page: str, context: Context, news: dict[str, str]) -> HttpResponse:
    """The whole page or, to its script, the part that changes, unless the script has it."""
    html = render_to_string(f"characters/{page}_live.html", context)
    # Not the revision, which would tell other players when the private notes change.
    digest = hashlib.blake2b(html.encode(), digest_size=6).hexdigest()
    if "X-Digest" not in request.headers and request.method != "POST":
        context |= {"live": html, "digest": digest}
        return render(request, f"characters/{page}.html", context)
    same = request.headers.get("X-Digest") == digest
    return JsonResponse(news if same else news | {"html": html, "digest": digest})


@require_http_methods(["GET", "HEAD", "POST"])
@ensure_csrf_cookie
@needs("view")
def sheet(request: HttpRequest, access: Access) -> HttpResponse:
    news = _apply(request, access)
    context, character = _context(request, access), access.character
    context["v"] = character.game.editor.sheet_view(context["look"])
    if access.may("change"):
        context["private_notes"] = character.sheet.get("private_notes", "")
        context["changes"] = character.changes.all()[:RECENT_CHANGES]
    return _live(request, "sheet", context, news)


@require_safe
@needs("change")
def resume(request: HttpRequest, access: Access) -> HttpResponse:
    steps = access.character.game.editor.steps(access.look({}).sheet)
    fallback = steps[0 if access.character.finished else -1]
    step = next((step for step in steps if not step.done), fallback)
    return redirect("character-step", access.character.pk, step.key)


@require_http_methods(["GET", "HEAD", "POST"])
@ensure_csrf_cookie
@needs("change")
def build(request: HttpRequest, access: Access, step: str) -> HttpResponse:
    news = _apply(request, access)
    context, editor = _context(request, access), access.character.game.editor
    steps = editor.steps(context["look"].sheet)
    at = next((at for at, found in enumerate(steps) if found.key == step), None)
    if at is None:
        raise Http404
    before, after = steps[:at], steps[at + 1 :]
    context |= {
        "v": editor.step_view(step, context["look"]),
        "steps": steps,
        "step": steps[at],
        "previous": before[-1] if before else None,
        "next": after[0] if after else None,
    }
    return _live(request, "builder", context, news)


@require_safe
@needs("view")
def printed(request: HttpRequest, access: Access) -> HttpResponse:
    context = _context(request, access)
    context["v"] = access.character.game.editor.sheet_view(context["look"])
    return render(request, "characters/print.html", context)


@require_safe
@needs("change")
def history(request: HttpRequest, access: Access) -> HttpResponse:
    changes = Paginator(access.character.changes.all(), 100).get_page(request.GET.get("page"))
    context = {"character": access.character, "changes": changes}
    return render(request, "characters/history.html", context)

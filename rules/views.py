from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.games.registry import GAMES


@require_safe
def reference(request: HttpRequest, game: str) -> HttpResponse:
    """The entries of a game's quick reference, for the dialog at its table."""
    if game not in GAMES:
        raise Http404
    return render(request, f"games/{game}/reference.html")

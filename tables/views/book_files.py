"""Adventures and notes on their way into a Book, and out of it."""

from tempfile import TemporaryFile
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from birg_site.accounts.models import User
from birg_site.lib import upload_token
from rules.games.registry import GAMES
from rules.models import Setting
from rules.refusal import Refusal
from tables.access import seated
from tables.book import store
from tables.campaigns import deleting
from tables.campaigns.books import exporting, folders, importing, reading
from tables.campaigns.books.importing import BadFiles
from tables.engine.snapshot import LoadedSeat, Snapshot
from tables.models import Seat, Table
from tables.views.downloads import zip_download

MOST_LISTED = 50  # problems or clashes, on the page that reports an import


def _only_a_gm(seat: LoadedSeat) -> None:
    if not seat.is_gm:
        raise PermissionDenied("Only the GM can do that.")


@require_safe
@seated
def export(request: HttpRequest, snapshot: Snapshot, seat: LoadedSeat) -> Any:
    _only_a_gm(seat)
    key = request.GET.get("page", "").replace("\0", "")
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        exporting.write(snapshot, key, file)
    except Refusal as refusal:
        file.close()
        context = {"refusal": refusal, "table": snapshot.table}
        return render(request, "tables/no_export.html", context, status=409)
    title = store.rows(snapshot.table).filter(key=key).values_list("title", flat=True).first()
    return zip_download(file, title or f"{snapshot.table.name} Book", "adventure", ".zip")


@seated
def import_into(request: HttpRequest, snapshot: Snapshot, seat: LoadedSeat) -> HttpResponse:
    """`/import/` for a table that exists: the Book's dialog, with what came of a file."""
    _only_a_gm(seat)
    context: dict[str, object] = {"table": snapshot.table, "most": MOST_LISTED}
    if request.method == "POST":
        context |= _import(request, snapshot.table)
    return upload_token.give(render(request, "tables/book/import.html", context))


def _import(request: HttpRequest, table: Table) -> dict[str, object]:
    if (upload := request.FILES.get("file")) is None:
        return {"refusal": "Choose a zip, a folder or a Markdown file."}
    name = request.POST.get("name") or upload.name
    try:
        with folders.sent(upload, upload.name or "") as folder:
            bundle = reading.read(folder)
            return {"report": importing.add_to(table.pk, bundle, rest="rest" in request.POST)}
    except BadFiles as bad:
        return {"bad": bad}
    except Refusal as refusal:
        return {"refusal": f"{name}: {refusal}"}


def is_for_a_book(upload: "UploadedFile[bytes]") -> bool:
    """Whether it holds notes or an adventure, and is no campaign."""
    try:
        with folders.sent(upload, upload.name or "") as folder:
            return "table.jsonl" not in folder.files and any(map(folders.is_markdown, folder.files))
    except Refusal:
        return False
    finally:
        upload.seek(0)


def new_table(upload: "UploadedFile[bytes]", gm: User, table_id: str) -> list[str]:
    """A table of the adventure's own game, with it in the Book. Gives notes on what is left out."""
    try:
        with folders.sent(upload, upload.name or "") as folder:
            bundle = reading.read(folder)
            if bundle.problems:
                raise BadFiles(bundle)
            game = GAMES[bundle.manifest.game] if bundle.manifest else next(iter(GAMES.values()))
            settings = Setting.objects.filter(game=game.slug)
            if (setting := settings.exclude(starter=None).first() or settings.first()) is None:
                raise Refusal(f"{game.name} has no setting yet. Add one in Admin.")
            with transaction.atomic():
                name = min(bundle.pages, key=lambda page: (bool(page.parent), page.order)).title
                table = Table.objects.create(pk=table_id, name=name[:80], setting=setting)
                Seat.objects.create(table=table, user=gm, name="GM", is_gm=True)
            try:
                return importing.add_to(table_id, bundle).notes[:MOST_LISTED]
            except BaseException:
                deleting.erase(table_id)
                raise
    except Refusal as refusal:
        raise Refusal(f"{upload.name}: {refusal}") from None

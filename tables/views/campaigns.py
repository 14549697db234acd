"""A whole table: exported, imported, deleted and brought back.

The code for files takes megabytes, so each view imports its own.
"""

from tempfile import TemporaryFile
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from birg_site.accounts.models import User
from birg_site.lib import resending, upload_token
from rules.refusal import Refusal
from tables.access import seated
from tables.campaigns import deleting
from tables.engine.snapshot import LoadedSeat, Snapshot
from tables.models import Table
from tables.views.downloads import zip_download


def _only_the_gm(seat: LoadedSeat) -> None:
    if not seat.owns_table:
        raise PermissionDenied("Only the table’s own GM can do that.")


@require_safe
@seated
def export(request: HttpRequest, snapshot: Snapshot, seat: LoadedSeat) -> Any:
    from tables.campaigns import exporting

    _only_the_gm(seat)
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        exporting.write(snapshot.table.pk, seat.viewer(), file)
    except Refusal as refusal:
        file.close()
        context = {"refusal": refusal, "table": snapshot.table}
        return render(request, "tables/no_export.html", context, status=409)
    ending = f"-{timezone.now():%Y-%m-%d}.birg.zip"
    return zip_download(file, snapshot.table.name, "campaign", ending)


def export_book(request: HttpRequest, table_id: str) -> Any:
    from tables.views import book_files

    return book_files.export(request, table_id)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def import_campaign(request: HttpRequest) -> HttpResponse:
    from tables.views import book_files

    if table := request.POST.get("table") or request.GET.get("table"):
        return book_files.import_into(request, slugify(table))
    user = request.user
    if not (isinstance(user, User) and user.hosts):
        raise PermissionDenied("Only a GM’s account can import a campaign.")
    if request.method != "POST":
        made = _tables_run_by(user).filter(pk=_made_id(request)).first()
        return upload_token.give(_import_page(request, made=made))
    try:
        if (upload := request.FILES.get("file")) is None:
            raise Refusal("Choose the file of an exported campaign.")
        # The same post again, as after a reload, names the table that the first one made.
        table_id = resending.fingerprint(request, upload)[:12]
        if not Table.objects.filter(pk=table_id).exists():
            for note in _import(upload, user, table_id):
                messages.warning(request, note)
        if not _tables_run_by(user).filter(pk=table_id).exists():
            raise Refusal(
                "An import of that file has begun. If it isn’t on your home page in a few minutes,"
                " it was interrupted: choose the file again."
            )
    except Refusal as refusal:
        return _import_page(request, refusal=refusal)
    return redirect(reverse("table-import", query={"made": table_id}))


def _import(upload: "UploadedFile[bytes]", user: User, table_id: str) -> list[str]:
    """Gives notes on what was left out."""
    from tables.campaigns import importing, reading
    from tables.views import book_files

    try:
        if book_files.is_for_a_book(upload):
            return book_files.new_table(upload, user, table_id)
        with reading.checked(upload) as campaign:
            importing.create_table(campaign, user, table_id)
    except IntegrityError:
        if not Table.objects.filter(pk=table_id).exists():
            raise
    return []


def _made_id(request: HttpRequest) -> str:
    return slugify(request.GET.get("made", ""))


def _tables_run_by(user: User) -> QuerySet[Table]:
    return Table.objects.filter(deleted=None, seats__user=user, seats__is_gm=True)


def _import_page(request: HttpRequest, **context: object) -> HttpResponse:
    return render(request, "tables/import.html", {"nonce": resending.new_nonce(), **context})


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def delete(request: HttpRequest, snapshot: Snapshot, seat: LoadedSeat) -> HttpResponse:
    _only_the_gm(seat)
    if request.method != "POST":
        return render(request, "tables/delete.html", {"table": snapshot.table})
    deleting.delete(snapshot.table.pk)
    messages.info(request, f"Deleted {snapshot.table}.")
    return redirect("home")


@require_POST
def bring_back(request: HttpRequest, table_id: str) -> HttpResponse:
    table = deleting.deleted_by(request.user.pk).filter(pk=table_id).first()
    if table is None:
        raise PermissionDenied("That isn’t a table that you deleted in the last 30 days.")
    deleting.bring_back(table.pk)
    return redirect(table)

"""The admin's pages for importing, with a preview, and exporting."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from acesup_site.planning.admin_pages import page, refusals_shown, staff_with
from acesup_site.planning.files import exports, imports
from acesup_site.planning.files.cells import check_size, read_table
from acesup_site.planning.files.forms import ExportForm, ImportForm
from acesup_site.planning.models import Upload
from acesup_site.planning.repeats import answer_if_repeated, once
from acesup_site.planning.snapshots import OutOfDateError
from game.common.refusals import RefusedError
from game.common.spreadsheets import csv_download
from game.play.secrecy import is_secret
from game.players.models import Player
from leaderboard.verification import sightings

_MOST_SHOWN = 500
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def import_page(request: HttpRequest) -> HttpResponse:
    by = staff_with(request, "deals.add_day", "deals.change_day", "deals.see_deck")
    form = ImportForm(request.POST or None, request.FILES or None)
    context: dict[str, Any] = {"form": form}
    try:
        if form.is_valid():
            context["upload"] = upload = _store_upload(by, form.cleaned_data)
            order, encoding = form.cleaned_data["order"], form.cleaned_data["encoding"]
            context["table"] = table = read_table(bytes(upload.content), encoding)
            rows = imports.plan(table, order)  # slow, so not in the transaction that stores them
            imports.record_sightings(by, rows)
            if "confirm" in request.POST and not form.cleaned_data["file"]:
                with refusals_shown(request):
                    return _confirm(request, upload, rows)
            upload.seen = imports.snapshot_of(rows)
            Upload.objects.filter(pk=upload.pk).update(seen=upload.seen)
            rows.sort(key=lambda row: (not row.warnings, row.effect == "unchanged"))
            context["warned"] = sum(bool(row.warnings) for row in rows)
            context |= {"summary": imports.summary(rows), **_first_of("rows", rows)}
    except RefusedError as error:
        if "upload" in context:
            context |= _first_of("faults", error.reasons)
        else:
            form.add_error("file", str(error))
    return answer_if_repeated(request) or page(request, "import", "Import days", **context)


@once
def _confirm(request: HttpRequest, upload: Upload, rows: list[imports.Row]) -> HttpResponse:
    if request.POST.get("previewed", upload.preview) != upload.preview:
        raise OutOfDateError(["Some of the file's days have changed since that preview."])
    imports.store(upload.by, rows, upload.seen)
    upload.delete()
    messages.success(request, f"Imported: {imports.summary(rows)}.")
    return redirect("admin:deals_day_changelist")


def export_page(request: HttpRequest) -> HttpResponse:
    by, form = staff_with(request, "deals.see_deck"), ExportForm(request.POST or None)
    if not form.is_valid():
        words = "The file holds each deck, so your own games of days still to close won't rank."
        return page(request, "ask", "Export days", form=form, words=words, verb="Download")
    days = form.cleaned_data["days"]
    sightings.record(by, [day for day in days if is_secret(day)])
    if form.cleaned_data["format"] == "csv":
        return csv_download("deals.csv", exports.rows_of(days))
    attachment = {"Content-Disposition": 'attachment; filename="deals.xlsx"'}
    return HttpResponse(exports.as_workbook(days), _XLSX, headers=attachment)


def _store_upload(by: Player, chosen: dict[str, Any]) -> Upload:
    """Store the chosen file in place of ``by``'s last upload. With no file, return that one."""
    if file := chosen["file"]:
        check_size(file.size)
        with transaction.atomic():
            Player.objects.select_for_update(no_key=True).get(
                pk=by.pk
            )  # a double click takes turns
            Upload.objects.filter(by=by).delete()
            return Upload.objects.create(by=by, content=file.read())
    if chosen["upload"] is None:
        raise RefusedError("Choose a file.")
    if (upload := Upload.objects.filter(by=by, pk=chosen["upload"]).first()) is None:
        raise RefusedError("That file has been imported, or replaced by another. Choose it again.")
    return upload


def _first_of(name: str, items: list[Any]) -> dict[str, Any]:
    return {name: items[:_MOST_SHOWN], "more": max(0, len(items) - _MOST_SHOWN)}

"""The glossary: list, add, remove, and CSV in and out."""

import io

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from archive.access import SignedInRequest, requires
from archive.models import Broadcast, Channel, GlossaryEntry, Role
from archive.transcripts import glossary
from retrieval.errors import AirdateError
from retrieval.languages import language_choices

MAX_FILE_BYTES = 5_000_000
PROBLEMS_SHOWN = 10


class ScopeForm(forms.Form):
    language = forms.ChoiceField(choices=language_choices, initial=Broadcast.objects.usual_language)
    channel = forms.ModelChoiceField(Channel.objects.all(), required=False, empty_label="Every channel")


class EntryForm(ScopeForm):
    term = forms.CharField(max_length=100, help_text="As it should be spelled.")
    sounds_like = forms.CharField(max_length=100, required=False, help_text="Optional, in ordinary spelling.")
    field_order = ["term", "sounds_like"]

    def apply(self, request: SignedInRequest) -> None:
        term, is_new = self.cleaned_data["term"], glossary.add_entry(**self.cleaned_data)
        messages.success(request, f"“{term}” is {'now' if is_new else 'already'} in the glossary.")


class FileForm(ScopeForm):
    file = forms.FileField(
        label="CSV file", help_text="Columns: term, sounds like, language, channel. Only the first is needed."
    )
    field_order = ["file"]

    def clean_file(self) -> str:
        upload: UploadedFile = self.cleaned_data["file"]
        if (upload.size or 0) > MAX_FILE_BYTES:
            raise forms.ValidationError(f"The file is larger than {MAX_FILE_BYTES // 1_000_000} MB.")
        try:
            return upload.read().decode("utf-8-sig")
        except UnicodeDecodeError:
            raise forms.ValidationError("The file is not UTF-8 text. Save it as “CSV UTF-8”.") from None

    def apply(self, request: SignedInRequest) -> None:
        data = self.cleaned_data
        report = glossary.import_csv(io.StringIO(data["file"], newline=""), data["language"], data["channel"])
        messages.success(request, f"Added {report.added}; {report.known} known already.")
        for problem in report.problems[:PROBLEMS_SHOWN]:
            messages.error(request, problem)
        if more := report.problems[PROBLEMS_SHOWN:]:
            messages.error(request, f"{len(more)} more lines were not added.")


@requires(Role.EDITOR)
def entries(request: SignedInRequest) -> HttpResponse:
    posted = {request.POST.get("form"): request.POST}
    entry = EntryForm(posted.get("entry"))
    upload = FileForm(
        posted.get("upload"), request.FILES if "upload" in posted else None, auto_id="upload_%s"
    )
    for form in (entry, upload):
        if form.is_valid():
            try:
                form.apply(request)
                return redirect("glossary")
            except AirdateError as error:
                form.add_error(None, str(error))
    wanted = request.GET.get("q", "").strip()
    found = glossary.entries_like(wanted) if wanted else GlossaryEntry.objects.select_related("channel")
    page = Paginator(found, 100).get_page(request.GET.get("page"))
    return render(
        request, "editing/glossary.html", {"entry": entry, "upload": upload, "page": page, "q": wanted}
    )


@requires(Role.EDITOR)
@require_POST
def remove(request: SignedInRequest, pk: int) -> HttpResponse:
    GlossaryEntry.objects.filter(pk=pk).delete()
    return redirect("glossary")


@requires(Role.EDITOR)
def download(request: SignedInRequest) -> HttpResponseBase:
    headers = {"Content-Disposition": 'attachment; filename="glossary.csv"'}
    return StreamingHttpResponse(glossary.export_csv(), "text/csv; charset=utf-8", headers=headers)


urlpatterns = [
    path("glossary/", entries, name="glossary"),
    path("glossary.csv", download, name="glossary-csv"),
    path("glossary/<int:pk>/remove/", remove, name="glossary-remove"),
]

"""Describing, re-transcribing, hiding and deleting broadcasts."""

import shutil
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.template.loader import render_to_string

from archive.access import SignedInRequest
from archive.admin.filters import AirDateFilter, TranscriptFilter
from archive.exports.timing import clock
from archive.jobs.retranscribe import retranscribe_all
from archive.models import Broadcast, Visibility
from archive.models.broadcasts import BroadcastQuerySet
from archive.models.jobs import Job

LISTED_BEFORE_DELETING = 100


class BroadcastForm(forms.ModelForm):
    class Meta:
        widgets = {
            "aired_on": forms.DateInput({"type": "date"}),
            "aired_time": forms.TimeInput({"type": "time", "step": 1}),
        }

    def clean(self) -> None:
        channel, programme = self.cleaned_data.get("channel"), self.cleaned_data.get("programme")
        if programme and programme.channel and programme.channel != channel:
            self.add_error("programme", f"“{programme}” belongs to {programme.channel}.")
        if self.cleaned_data.get("aired_time") is not None and not self.cleaned_data.get("aired_on"):
            self.add_error("aired_time", "A time needs a day.")


@admin.register(Broadcast)
class BroadcastAdmin(admin.ModelAdmin):
    form = BroadcastForm
    list_display = ["title", "channel", "programme", "aired", "length", "language", "visibility"]
    list_filter = [AirDateFilter, "channel", "visibility", "language", TranscriptFilter]
    list_select_related = ["channel", "programme"]
    list_per_page = 50
    search_fields = ["title", "source"]
    show_facets = admin.ShowFacets.NEVER
    ordering = ["-pk"]
    actions = ["second_pass", "everything", "cancel_runs", "restrict", "withdraw", "reinstate"]
    readonly_fields = ["language", "length", "source", "checksum", "created_at"]
    fieldsets = [
        (
            None,
            {"fields": ["title", "channel", "programme", "aired_on", "aired_time", "timezone", "visibility"]},
        ),
        ("Recording", {"fields": [*readonly_fields]}),
    ]

    @admin.display(ordering="aired_on")
    def aired(self, broadcast: Broadcast) -> str:
        return render_to_string("parts/aired.html", {"broadcast": broadcast})

    @admin.display(ordering="duration")
    def length(self, broadcast: Broadcast) -> str:
        return clock(broadcast.duration)

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        return obj.get_absolute_url() if obj and obj.visibility != Visibility.WITHDRAWN else None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # a broadcast begins with its recording

    def save_model(self, request: HttpRequest, obj: Broadcast, form: forms.ModelForm, change: bool) -> None:
        if form.changed_data:
            obj.save(update_fields=form.changed_data)

    @admin.action(description="Re-transcribe: second pass, with today’s news and glossary")
    def second_pass(self, request: SignedInRequest, chosen: BroadcastQuerySet) -> None:
        _retranscribe(request, chosen, everything=False)

    @admin.action(description="Re-transcribe: everything")
    def everything(self, request: SignedInRequest, chosen: BroadcastQuerySet) -> None:
        _retranscribe(request, chosen, everything=True)

    @admin.action(description="Cancel re-transcription")
    def cancel_runs(self, request: HttpRequest, chosen: BroadcastQuerySet) -> None:
        transcribed = chosen.filter(current__isnull=False).values("pk")
        runs = Job.objects.live().filter(kind="transcribe", broadcast__in=transcribed)
        _report(request, "Cancelled the runs of", runs.cancel())

    @admin.action(description="Restrict to editors")
    def restrict(self, request: HttpRequest, chosen: BroadcastQuerySet) -> None:
        _report(request, "Restricted", chosen.change(visibility=Visibility.RESTRICTED))

    @admin.action(description="Withdraw")
    def withdraw(self, request: HttpRequest, chosen: BroadcastQuerySet) -> None:
        _report(request, "Withdrew", chosen.change(visibility=Visibility.WITHDRAWN))

    @admin.action(description="Reinstate for all readers")
    def reinstate(self, request: HttpRequest, chosen: BroadcastQuerySet) -> None:
        _report(request, "Reinstated", chosen.change(visibility=Visibility.OPEN))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list, dict, set, list]:
        """Django's own would load and list every revision, correction and job."""
        names = [f"{each}, with its recording and transcripts" for each in objs[:LISTED_BEFORE_DELETING]]
        return names, {"broadcasts": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Broadcast) -> None:
        obj.delete()
        transaction.on_commit(lambda: _remove_files(obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        for broadcast in queryset:
            self.delete_model(request, broadcast)


def _retranscribe(request: SignedInRequest, chosen: BroadcastQuerySet, everything: bool) -> None:
    count = retranscribe_all(chosen, request.user, everything=everything)
    _report(request, "Queued", count)
    if skipped := chosen.count() - count:
        messages.warning(request, f"Skipped {skipped:,} whose recording is no longer kept.")


def _report(request: HttpRequest, done: str, count: int) -> None:
    messages.success(request, f"{done} {count:,} broadcast{pluralize(count)}.")


def _remove_files(broadcast: Broadcast) -> None:
    from recognizer.pipeline import frame_cache

    if broadcast.folder.exists():
        shutil.rmtree(broadcast.folder)
    for key in (broadcast.checksum, f"{broadcast.checksum}-{broadcast.audio_track}"):
        frame_cache().forget(key)

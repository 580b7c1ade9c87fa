"""The forms for uploads and sources."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings

from archive.models import Broadcast, Channel
from archive.models.sources import ScheduledRecording, WatchedFolder
from retrieval.dates import parse_zone
from retrieval.errors import AirdateError
from retrieval.languages import language_choices
from retrieval.schedules import parse_schedule


def _channel_field() -> forms.CharField:
    return forms.CharField(max_length=200, required=False, widget=forms.TextInput({"list": "channels"}))


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(forms.Form):
    """The view takes the files from the request, one by one."""

    files = forms.Field(  # type: ignore[assignment]
        label="Recordings",
        widget=SeveralFiles,
        help_text="Captions of the same name (SRT, WebVTT or TTML) become the transcript.",
    )
    language = forms.ChoiceField(
        choices=lambda: [("", "As the channel or the file says"), *language_choices()],
        required=False,
    )
    aired = forms.CharField(
        label="Air date",
        max_length=100,
        required=False,
        help_text="Such as 2024-07-31 or 2024-07-31 20:00. Empty takes it from the file's name or tags.",
    )
    title = forms.CharField(max_length=300, required=False, help_text="Empty takes it from the file.")
    channel = _channel_field()
    programme = forms.CharField(max_length=200, required=False)


class SourceForm(forms.ModelForm):
    language = forms.ChoiceField(choices=language_choices)
    channel_name = _channel_field()
    channel_name.label = "Channel"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["channel_name"] = str(self.instance.channel or "")
        if not self.instance.pk:
            self.initial.update(timezone=settings.TIME_ZONE, language=Broadcast.objects.usual_language())

    def clean_timezone(self) -> str:
        try:
            return parse_zone(self.cleaned_data["timezone"]).key
        except AirdateError as error:
            raise forms.ValidationError(str(error)) from None

    def save(self, commit: bool = True) -> Any:
        name, usual = self.cleaned_data["channel_name"], {"timezone": self.instance.timezone}
        self.instance.channel = Channel.objects.named(name).first()
        if name and not self.instance.channel:
            self.instance.channel = Channel.objects.get_or_create(usual, name=name)[0]
        return super().save(commit)


class FolderForm(SourceForm):
    field_order = ["path", "language", "channel_name"]

    class Meta:
        model = WatchedFolder
        fields = ["path", "language", "programme", "timezone", "settle_seconds"]
        help_texts = {
            "path": "Its full path on the server. Subfolders are read too; nothing in it is changed."
        }

    def clean_path(self) -> str:
        path = Path(os.path.expanduser(self.cleaned_data["path"].strip("\"'")))  # noqa: PTH111 (never raises)
        if not (path.is_absolute() and os.path.isdir(path) and os.access(path, os.R_OK | os.X_OK)):  # noqa: PTH112
            raise forms.ValidationError("The server can read no such folder. Give its full path.")
        if path.resolve().is_relative_to(settings.DATA_DIR):
            raise forms.ValidationError("This folder is part of the archive itself.")
        return str(path.resolve())


class RecordingForm(SourceForm):
    programme = forms.CharField(max_length=200)
    field_order = ["programme", "url", "schedule", "timezone", "minutes", "seconds_before", "seconds_after"]

    class Meta:
        model = ScheduledRecording
        fields = [
            "programme",
            "url",
            "schedule",
            "timezone",
            "minutes",
            "seconds_before",
            "seconds_after",
            "language",
        ]
        labels = {"seconds_before": "Start early by (seconds)", "seconds_after": "Run on for (seconds)"}

    def clean_url(self) -> str:
        url = forms.URLField(assume_scheme="https").to_python(self.cleaned_data["url"]) or ""
        if urlsplit(url).scheme not in {"http", "https"} or not urlsplit(url).hostname:
            raise forms.ValidationError("Give an http or https address.")
        return url

    def clean_schedule(self) -> str:
        try:
            parse_schedule(self.cleaned_data["schedule"])
        except AirdateError as error:
            raise forms.ValidationError(str(error)) from None
        return self.cleaned_data["schedule"]

    def clean(self) -> None:
        timing = {name: self.cleaned_data.get(name) for name in ("schedule", "timezone", "minutes")}
        if all(timing.values()) and (recording := ScheduledRecording(**timing)).overlaps_itself():
            words = recording.schedule_in_words
            self.add_error(
                "schedule", f"This means “{words}”, so a run would start before the last one ends."
            )

    def save(self, commit: bool = True) -> Any:
        if {"schedule", "timezone"} & set(self.changed_data):
            self.instance.plan()
        return super().save(commit)

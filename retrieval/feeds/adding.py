"""The two forms that lead to new feeds: an address to look at, and a list to import."""

from typing import Any

from django import forms
from django.conf import settings

from retrieval.dates import parse_zone
from retrieval.feeds.discovery import Found, feed_address, look
from retrieval.feeds.forms import as_form_error
from retrieval.feeds.opml import MAX_OPML_BYTES, Outline, read_opml
from retrieval.feeds.subscribing import Subscriber, Subscription
from retrieval.languages import language_choices
from retrieval.models import MAX_URL

MAX_LOOKS = 100  # while a browser waits


class LookForm(forms.Form):
    address = forms.CharField(
        label="Address of a feed, or of a site that has one",
        max_length=MAX_URL,
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none", "spellcheck": "false"}),
    )
    found: Found

    def clean_address(self) -> str:
        with as_form_error():
            self.found = look(feed_address(self.cleaned_data["address"]), parse_zone(settings.TIME_ZONE))
        return self.found.url


class OpmlForm(forms.Form):
    file = forms.FileField(label="OPML file")
    language = forms.ChoiceField(
        choices=lambda: [("", "Ask each feed"), *language_choices()],
        required=False,
        help_text="For feeds whose language the file does not give.",
    )
    timezone = forms.CharField(
        label="Time zone",
        max_length=64,
        required=False,
        initial=lambda: settings.TIME_ZONE,
        help_text="Where they are published, such as Europe/Berlin.",
    )

    def clean_file(self) -> list[Outline]:
        with as_form_error():
            return read_opml(self.cleaned_data["file"].read(MAX_OPML_BYTES + 1))

    def clean_timezone(self) -> str:
        with as_form_error():
            return parse_zone(self.cleaned_data["timezone"] or settings.TIME_ZONE).key

    def clean(self) -> dict[str, Any]:
        if (
            not self.errors
            and self._subscriber().count_without_language(self.cleaned_data["file"]) > MAX_LOOKS
        ):
            self.add_error(
                "language",
                f"More than {MAX_LOOKS} feeds name no language. Choose one, or use “airdate import_feeds”.",
            )
        return self.cleaned_data

    def save(self) -> list[Subscription]:
        results = self._subscriber().subscribe(self.cleaned_data["file"])
        return sorted(results, key=lambda result: result.outline.line)

    def _subscriber(self) -> Subscriber:
        return Subscriber({name: self.cleaned_data[name] for name in ("language", "timezone")})

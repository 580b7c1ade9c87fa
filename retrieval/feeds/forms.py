"""A feed's settings, checked alike for the pages, OPML and the command."""

import contextlib
from collections.abc import Iterator
from typing import Any

from django import forms
from django.db import transaction
from django.utils.timezone import now

from retrieval.dates import parse_zone
from retrieval.errors import AirdateError
from retrieval.feeds.discovery import feed_address
from retrieval.feeds.polling import next_poll
from retrieval.languages import get_language, language_choices
from retrieval.models import Feed
from retrieval.schedules import parse_schedule


@contextlib.contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except AirdateError as error:
        raise forms.ValidationError(str(error)) from error


class FeedForm(forms.ModelForm):
    language = forms.CharField(widget=forms.Select(choices=[("", "Choose a language"), *language_choices()]))

    class Meta:
        model = Feed
        fields = ["url", "title", "language", "timezone", "schedule", "fetch_pages"]
        fields += ["take_media", "back_catalogue", "channel", "paused"]
        help_texts = {
            "timezone": "Where the feed is published, such as Europe/Berlin. It decides an item's day.",
            "schedule": "An interval such as “every 30 minutes”, or a cron line such as “5 6-22 * * *”.",
            "take_media": "For podcasts. Turn it off for a news feed whose articles come with clips.",
            "back_catalogue": "Of those that the feed lists when it is added.",
            "channel": "For the feed's broadcasts.",
        }
        widgets = {"channel": forms.TextInput({"list": "channels"})}
        error_messages = {"url": {"unique": "This feed is already subscribed."}}

    def clean_url(self) -> str:
        with as_form_error():
            return feed_address(self.cleaned_data["url"])

    def clean_language(self) -> str:
        with as_form_error():
            return get_language(self.cleaned_data["language"]).code

    def clean_timezone(self) -> str:
        with as_form_error():
            return parse_zone(self.cleaned_data["timezone"]).key

    def clean_schedule(self) -> str:
        with as_form_error():
            parse_schedule(self.cleaned_data["schedule"])
        return self.cleaned_data["schedule"]

    @transaction.atomic
    def save(self, commit: bool = True) -> Any:
        feed = self.instance
        if feed.pk and "language" in self.changed_data:
            feed.articles.change_language(feed.language)
        if feed.pk and {"url", "take_media"} & set(self.changed_data):
            feed.etag = feed.last_modified = feed.error = ""
            feed.failures, feed.retry_at, feed.next_poll_at = 0, None, now()
        elif feed.polled_at and {"schedule", "timezone"} & set(self.changed_data):
            feed.next_poll_at = max(now(), next_poll(feed, feed.polled_at))
        return super().save(commit)

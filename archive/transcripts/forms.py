"""What the editing page sends."""

import datetime as dt
from typing import Any

from django import forms

from archive.exports.timing import clock
from archive.models import Revision
from archive.transcripts.corrections import MAX_STORIES, MAX_TITLE_LETTERS


class WordsForm(forms.Form):
    first = forms.IntegerField()
    last = forms.IntegerField()
    text = forms.CharField(required=False)


class MomentField(forms.DurationField):
    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, dt.timedelta):
            seconds, hundredths = divmod(int(round(value.total_seconds() * 100, 3)), 100)
            return f"{clock(seconds)}.{hundredths:02}"
        return value


class StoryForm(forms.Form):
    start = MomentField(error_messages={"invalid": "Write a story’s start like 4:05."})
    title = forms.CharField(max_length=MAX_TITLE_LETTERS, required=False)


StoryFormSet = forms.formset_factory(StoryForm, can_delete=True, can_delete_extra=False, max_num=MAX_STORIES)


def story_forms(revision: Revision, data: Any = None) -> forms.BaseFormSet:
    stories = revision.transcript.stories
    initial = [{"start": dt.timedelta(seconds=story.start), "title": story.title} for story in stories]
    return StoryFormSet(data, initial=initial, prefix="story")

from django import forms

from archive.jobs.retranscribe import MAX_TRACK
from retrieval.languages import language_choices

SCOPES = {
    "second_pass": "Second pass, with today’s news and glossary",
    "everything": "Everything, from the audio",
}


class RetranscribeForm(forms.Form):
    scope = forms.ChoiceField(label="Run", choices=SCOPES, required=False)
    language = forms.ChoiceField(choices=language_choices, required=False)
    track = forms.IntegerField(
        label="Audio track",
        min_value=1,
        max_value=MAX_TRACK,
        required=False,
        help_text="Another language or track runs everything. Corrections are kept.",
    )

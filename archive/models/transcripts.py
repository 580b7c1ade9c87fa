"""Revisions of transcripts, and what editors add to them."""

from functools import cached_property

from django.db import models
from django.db.models.functions import Lower

from archive.models.accounts import User
from archive.models.broadcasts import Broadcast, Channel
from archive.transcripts import overlay
from archive.transcripts.anchoring import Pin
from recognizer.transcript import Transcript, Word


class Correction(models.Model):
    """An editor's decision. It is tied to times, so it applies to later transcriptions too."""

    class Kind(models.TextChoices):
        EDIT = "edit", "Corrected"
        ACCEPT = "accept", "Accepted"
        REJECT = "reject", "Rejected"
        STORIES = "stories", "Edited the stories"

    broadcast = models.ForeignKey(Broadcast, models.CASCADE, related_name="corrections")
    kind = models.CharField(max_length=10, choices=Kind)
    start = models.FloatField(default=0)
    end = models.FloatField(default=0)
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)
    content = models.JSONField()  # words as [text, start, end], or stories as [start, title]
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.after}"

    @property
    def pin(self) -> Pin:
        return Pin(self.start, self.end, [Word(*word) for word in self.content], self.before)

    @pin.setter
    def pin(self, pin: Pin) -> None:
        self.start, self.end = pin.start, pin.end
        self.content = [(word.text, word.start, word.end) for word in pin.words]

    def apply(self, transcript: Transcript) -> None:
        if self.kind == self.Kind.STORIES:
            overlay.pin_stories(transcript, self.content)
        else:
            overlay.pin_words(transcript, self.start, self.end, self.pin.words)


class Revision(models.Model):
    """A state of a transcript that never changes, so that citations of it last."""

    class Kind(models.TextChoices):
        TRANSCRIPTION = "transcription", "Both passes"
        SECOND_PASS = "second_pass", "Second pass"
        CAPTIONS = "captions", "Captions"
        EDIT = "edit", "Edit"
        RESTORE = "restore", "Restored"

    broadcast = models.ForeignKey(Broadcast, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20, choices=Kind)
    author = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    details = models.JSONField(default=dict)  # model, settings and articles used
    change_count = models.PositiveIntegerField(default=0)  # by the second pass

    # A run holds its transcript. An edit points to the run under it, and costs a few bytes.
    data = models.BinaryField(default=b"")
    run = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    correction_ids = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["broadcast", "number"], name="one_revision_per_number")
        ]

    def __str__(self) -> str:
        return f"Revision {self.number}"

    @property
    def base(self) -> "Revision":
        """The run that it is or rests on."""
        return self.run or self

    def uncorrected(self) -> Transcript:
        return Transcript.unpack(bytes(self.base.data))

    def corrections(self) -> list[Correction]:
        """In the order that they were made."""
        found = Correction.objects.in_bulk(self.correction_ids)
        return [found[pk] for pk in self.correction_ids]

    @cached_property
    def transcript(self) -> Transcript:
        """The run's transcript with the editors' corrections laid over it."""
        transcript = self.uncorrected()
        for correction in self.corrections():
            correction.apply(transcript)
        return transcript


class Doubt(models.Model):
    """A place in a current transcript that is worth an editor's ear."""

    broadcast = models.ForeignKey(Broadcast, models.CASCADE, related_name="doubts")
    start = models.FloatField()
    end = models.FloatField()
    text = models.TextField()
    heard = models.TextField(blank=True)  # the first pass's words, if the second pass changed them
    lead_in = models.TextField(blank=True)
    lead_out = models.TextField(blank=True)
    urgency = models.FloatField(db_index=True)

    def __str__(self) -> str:
        return self.text


class GlossaryEntry(models.Model):
    term = models.CharField(max_length=100, db_index=True)
    sounds_like = models.CharField(max_length=100, blank=True, help_text="Optional, in ordinary spelling.")
    language = models.CharField(max_length=8)
    channel = models.ForeignKey(Channel, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        ordering = [Lower("term")]

    def __str__(self) -> str:
        return self.term

"""Where broadcasts come from by themselves. Podcasts are feeds, and belong to `retrieval`."""

from datetime import datetime, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.timezone import now

from archive.models.broadcasts import Broadcast, Channel, validate_timezone
from retrieval.schedules import parse_schedule

TROUBLE_SHOWN_FOR = timedelta(days=7)
STARTS_COMPARED = 24


class Source(models.Model):
    language = models.CharField(max_length=8)
    channel = models.ForeignKey(Channel, models.PROTECT, null=True, blank=True, related_name="+")
    programme = models.CharField(max_length=200, blank=True)
    timezone = models.CharField("time zone", max_length=64, default="UTC", validators=[validate_timezone])
    paused = models.BooleanField(default=False)

    class Meta:
        abstract = True


class WatchedFolder(Source):
    path = models.CharField("folder", max_length=1000, unique=True)
    settle_seconds = models.PositiveIntegerField(
        "seconds of quiet",
        default=60,
        validators=[MinValueValidator(1), MaxValueValidator(86_400)],
        help_text="A file counts as complete once it has not changed for this long.",
    )
    next_scan_at = models.DateTimeField(default=now, editable=False)
    error = models.TextField(blank=True, editable=False)

    def __str__(self) -> str:
        return self.path


class WatchedFile(models.Model):
    """What a scan last saw of a file, so that it is imported once, and only when it is complete."""

    folder = models.ForeignKey(WatchedFolder, models.CASCADE, related_name="files")
    name = models.TextField()  # within the folder
    signature = models.TextField()  # the sizes and times of the file and its sidecars
    steady_since = models.DateTimeField(null=True)  # empty once it has been dealt with
    attempts = models.PositiveSmallIntegerField(default=0)
    broadcast = models.ForeignKey(Broadcast, models.SET_NULL, null=True, related_name="+")
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["folder", "name"], name="one_row_per_watched_file")]

    def __str__(self) -> str:
        return self.name


class ScheduledRecording(Source):
    url = models.CharField("stream address", max_length=2000, help_text="HLS (.m3u8) or Icecast.")
    schedule = models.CharField(
        max_length=100, help_text="A cron line such as “0 20 * * mon-fri”, or an interval."
    )
    minutes = models.FloatField(
        "length in minutes", default=30, validators=[MinValueValidator(0.01), MaxValueValidator(22 * 60)]
    )
    seconds_before = models.PositiveIntegerField(default=60, validators=[MaxValueValidator(3600)])
    seconds_after = models.PositiveIntegerField(default=120, validators=[MaxValueValidator(3600)])
    next_start = models.DateTimeField(null=True, editable=False)  # empty: to be worked out

    def __str__(self) -> str:
        return self.programme or self.url

    @property
    def schedule_in_words(self) -> str:
        return parse_schedule(self.schedule).describe()

    def start_after(self, moment: datetime) -> datetime:
        return parse_schedule(self.schedule).next_run(moment, ZoneInfo(self.timezone))

    def overlaps_itself(self) -> bool:
        """As “* 20 * * *” does, which starts every minute of that hour."""
        start = self.start_after(now())
        for _ in range(STARTS_COMPARED):
            before, start = start, self.start_after(start)
            if start.timestamp() - before.timestamp() < 60 * self.minutes:
                return True
        return False

    def plan(self) -> None:
        """Count from now, so that a pause or an old schedule leaves no missed runs."""
        self.next_start = self.start_after(now())


class RunQuerySet(models.QuerySet["RecordingRun"]):
    def troubled(self) -> Self:
        recent = self.filter(starts_at__gte=now() - TROUBLE_SHOWN_FOR).select_related("recording")
        return recent.exclude(note="").order_by("-starts_at")


class RecordingRun(models.Model):
    class State(models.TextChoices):
        RECORDING = "recording"
        DONE = "done", "Recorded"
        MISSED = "missed"
        FAILED = "failed"

    recording = models.ForeignKey(ScheduledRecording, models.CASCADE, related_name="runs")
    starts_at = models.DateTimeField(db_index=True)  # the programme
    opens_at = models.DateTimeField()  # with the padding
    closes_at = models.DateTimeField()
    state = models.CharField(max_length=10, choices=State, default=State.RECORDING, db_index=True)
    note = models.TextField(blank=True)  # what went wrong
    broadcast = models.ForeignKey(Broadcast, models.SET_NULL, null=True, related_name="+")

    objects = RunQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["recording", "starts_at"], name="one_run_per_start")]

    def __str__(self) -> str:
        return f"{self.recording} at {self.starts_at:%Y-%m-%d %H:%M} UTC"

"""Broadcasts, and the channels and programmes that they belong to."""

import datetime as dt
from pathlib import Path
from typing import Any, Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models

from archive.models.accounts import User

Viewer = User | AnonymousUser | None  # None is the command line, which sees what an editor sees


def validate_timezone(name: str) -> None:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValidationError(f"“{name}” is no time zone. Write it like Europe/Berlin.") from None


class NamedQuerySet(models.QuerySet):
    def named(self, name: str) -> Self:
        """In any letter case. SQLite's `iexact` would take ČT24 and čt24 for two."""
        wanted = name.casefold()
        return self.filter(
            pk__in=[pk for pk, own in self.values_list("pk", "name") if own.casefold() == wanted]
        )


class Channel(models.Model):
    name = models.CharField(max_length=200, unique=True)
    language = models.CharField(max_length=8, blank=True, help_text="For recordings that name none.")
    timezone = models.CharField(max_length=64, default="UTC", validators=[validate_timezone])
    keep_media_days = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="Delete audio and video after this many days, and keep the text. Empty keeps everything.",
    )

    objects = NamedQuerySet.as_manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Programme(models.Model):
    channel = models.ForeignKey(Channel, models.PROTECT, null=True, blank=True, related_name="programmes")
    name = models.CharField(max_length=200)

    objects = NamedQuerySet.as_manager()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["channel", "name"], name="one_programme_per_name")]

    def __str__(self) -> str:
        return self.name


class Visibility(models.TextChoices):
    OPEN = "open", "Open to readers"
    RESTRICTED = "restricted", "Restricted to editors"
    WITHDRAWN = "withdrawn", "Withdrawn"

    @classmethod
    def shown_to(cls, viewer: Viewer) -> list["Visibility"]:
        is_editor = viewer is None or (isinstance(viewer, User) and viewer.is_editor)
        return [cls.OPEN, cls.RESTRICTED] if is_editor else [cls.OPEN]


class BroadcastQuerySet(models.QuerySet["Broadcast"]):
    def visible_to(self, viewer: Viewer) -> Self:
        return self.filter(visibility__in=Visibility.shown_to(viewer))

    def usual_language(self) -> str:
        """What a form proposes: the language of the last broadcast taken in."""
        return self.order_by("pk").values_list("language", flat=True).last() or "en"

    def change(self, **fields: Any) -> int:
        """Update, and mark the search index as behind."""
        return self.update(version=models.F("version") + 1, **fields)

    def unindexed(self) -> Self:
        return self.filter(version__gt=models.F("indexed_version"))


class Broadcast(models.Model):
    title = models.CharField(max_length=300)
    channel = models.ForeignKey(Channel, models.PROTECT, null=True, blank=True, related_name="broadcasts")
    programme = models.ForeignKey(Programme, models.PROTECT, null=True, blank=True, related_name="broadcasts")
    language = models.CharField(max_length=8)
    aired_on = models.DateField(null=True, blank=True, help_text="The local day. Empty if unknown.")
    aired_time = models.TimeField(null=True, blank=True, help_text="The local time. Empty if unknown.")
    timezone = models.CharField(max_length=64, default="UTC", validators=[validate_timezone])
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.OPEN, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    checksum = models.CharField(max_length=64, unique=True, help_text="SHA-256 of the original.")
    source = models.TextField(blank=True, help_text="The file name or address that it came from.")
    original = models.CharField(max_length=255, blank=True)  # file names in `folder`; empty if not there
    playback = models.CharField(max_length=255, blank=True)
    media_dropped_at = models.DateTimeField(null=True, blank=True)
    duration = models.FloatField(default=0)
    has_video = models.BooleanField(default=False)
    audio_track = models.PositiveSmallIntegerField(null=True, blank=True)
    interruptions = models.JSONField(default=list, blank=True)  # [[start, end]] that a recorder missed

    current = models.OneToOneField("Revision", models.SET_NULL, null=True, editable=False, related_name="+")
    version = models.PositiveIntegerField(default=1, editable=False)
    indexed_version = models.PositiveIntegerField(default=0, editable=False)

    objects = BroadcastQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["aired_on", "aired_time"]),
            models.Index(fields=["channel", "aired_on"]),
            models.Index(fields=["version"]),  # search sums it to see whether anything changed
            models.Index(
                fields=["id"], condition=models.Q(version__gt=models.F("indexed_version")), name="unindexed"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Jobs move the transcript and the counters meanwhile, so a stale copy must not write them."""
        if self._state.adding:
            super().save(*args, **kwargs)
            return
        editable = [field.name for field in self._meta.fields if field.editable and not field.primary_key]
        super().save(*args, **{**kwargs, "update_fields": kwargs.get("update_fields") or editable})
        Broadcast.objects.filter(pk=self.pk).change()

    def get_absolute_url(self) -> str:
        return f"/broadcasts/{self.pk}/"  # `reverse` would make commands import every page

    @property
    def aired_at(self) -> dt.datetime | None:
        if self.aired_on is None or self.aired_time is None:
            return None
        return dt.datetime.combine(self.aired_on, self.aired_time, ZoneInfo(self.timezone))

    @property
    def folder(self) -> Path:
        """Holds the original and everything made from it."""
        return settings.DATA_DIR / "media" / self.checksum[:2] / self.checksum

"""Saved searches, and the broadcasts that they have turned up."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils.crypto import salted_hmac

from archive.models.accounts import User
from archive.models.broadcasts import Broadcast


def new_nonce() -> str:
    return secrets.token_hex(16)


class Alert(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="alerts")
    query = models.TextField()
    by_email = models.BooleanField(default=False)
    site = models.CharField(max_length=300)  # the address it was saved at, for links in mail
    nonce = models.CharField(max_length=32, default=new_nonce)
    known = models.JSONField(default=list)  # ids of the broadcasts that matched when it was saved
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.query

    @property
    def feed_key(self) -> str:
        """Made with the site's secret, so that a copy of the database opens no feed."""
        return salted_hmac("alert feed", f"{self.pk} {self.nonce}", algorithm="sha256").hexdigest()[:40]

    @property
    def feed_url(self) -> str:
        return reverse("alert-feed", args=[self.pk, self.feed_key])


class Sighting(models.Model):
    """One for each broadcast, however often it is transcribed."""

    alert = models.ForeignKey(Alert, models.CASCADE, related_name="sightings")
    broadcast = models.ForeignKey(Broadcast, models.CASCADE, related_name="+")
    awaits_mail = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["alert", "broadcast"], name="one_sighting_per_broadcast")
        ]

    def __str__(self) -> str:
        return f"{self.alert} in {self.broadcast}"

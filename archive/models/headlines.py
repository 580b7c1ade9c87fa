"""The stories of current transcripts, so that lists and articles need not open a transcript."""

from typing import Any

from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver

from archive.exports.paragraphs import heading_of
from archive.models.broadcasts import Broadcast
from archive.models.transcripts import Revision
from retrieval.models import Article


class Headline(models.Model):
    broadcast = models.ForeignKey(Broadcast, models.CASCADE, related_name="headlines")
    start = models.FloatField()
    title = models.TextField(blank=True)

    class Meta:
        ordering = ["start"]

    def __str__(self) -> str:
        return self.title


class Coverage(models.Model):
    """An article about the same event as a story."""

    headline = models.ForeignKey(Headline, models.CASCADE, related_name="coverage")
    article = models.ForeignKey(Article, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.headline}: {self.article}"


@receiver(post_save, sender=Revision)
def _refresh(instance: Revision, created: bool, raw: bool, **_: Any) -> None:
    """A new revision is always the current one."""
    if raw or not created:
        return
    stories, words = instance.transcript.stories, instance.transcript.words
    Headline.objects.filter(broadcast=instance.broadcast_id).delete()
    headlines = Headline.objects.bulk_create(
        Headline(broadcast_id=instance.broadcast_id, start=story.start, title=heading_of(story, words))
        for story in stories
    )
    wanted = {pk for story in stories for pk in story.article_ids}
    kept = set(Article.objects.filter(pk__in=wanted).values_list("pk", flat=True))
    Coverage.objects.bulk_create(
        Coverage(headline=headline, article_id=pk)
        for headline, story in zip(headlines, stories, strict=True)
        for pk in kept.intersection(story.article_ids)
    )

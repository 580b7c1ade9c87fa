"""What `jobs/_progress.html` shows."""

from django import template

from archive.jobs.forms import RetranscribeForm
from archive.models import Broadcast
from archive.models.jobs import Job, State

register = template.Library()


@register.simple_tag
def open_jobs(broadcast: Broadcast) -> list[Job]:
    """Work under way and failures. Stills and runs that nobody asked for go on unseen."""
    jobs = broadcast.jobs.exclude(state__in=[State.DONE, State.CANCELLED]).exclude(kind="thumbnails")
    latest = {job.kind: job for job in jobs.order_by("pk") if not job.is_unasked}
    return list(latest.values())


@register.simple_tag
def retranscribe_form(broadcast: Broadcast) -> RetranscribeForm:
    initial = {"scope": "second_pass", "language": broadcast.language, "track": broadcast.audio_track}
    return RetranscribeForm(initial=initial, prefix="again")

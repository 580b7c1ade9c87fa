"""The administrator's news feeds: finding, adding, steering and removing them.

The views import the parsers when called, because any process that makes a link loads every view.
"""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.utils.timezone import localtime, now
from django.views.decorators.http import require_POST

from archive.access import SignedInRequest, requires
from archive.jobs import queue
from archive.models import Channel, Role
from archive.models.jobs import Job
from retrieval.models import Article, Enclosure, Feed

PER_PAGE = 50
ITEMS_PREVIEWED = 5


@requires(Role.ADMINISTRATOR)
def feeds(request: SignedInRequest) -> HttpResponse:
    from retrieval.feeds.adding import LookForm

    page = Paginator(Feed.objects.order_by("title", "url"), PER_PAGE).get_page(request.GET.get("page"))
    shown = list(page)
    articles, episodes = (
        dict(brought.filter(feed__in=shown).values_list("feed").annotate(Count("pk")))
        for brought in (Article.objects.all(), Enclosure.objects.exclude(state=Enclosure.State.SKIPPED))
    )
    polls = Job.objects.live().filter(kind="poll_feed").values_list("arguments", flat=True)
    context = {
        "page": page,
        "rows": [(feed, articles.get(feed.pk, 0), episodes.get(feed.pk, 0)) for feed in shown],
        "polling": {arguments["feed"] for arguments in polls},
        "look": LookForm(),
    }
    return render(request, "feeds/feeds.html", context)


@requires(Role.ADMINISTRATOR)
def preview(request: SignedInRequest) -> HttpResponse:
    from retrieval.feeds.adding import LookForm
    from retrieval.feeds.forms import FeedForm

    look = LookForm(request.POST or None)
    if not look.is_valid():
        return render(request, "feeds/look.html", {"look": look})
    found = look.found
    feed = Feed(
        url=found.url, title=found.contents.title, language=found.language, timezone=settings.TIME_ZONE
    )
    context = {
        "found": found,
        "items": found.contents.items[:ITEMS_PREVIEWED],
        "known": Feed.objects.filter(url=found.url).first(),
        "form": FeedForm(instance=feed),
        "channels": Channel.objects.all(),
    }
    return render(request, "feeds/preview.html", context)


@requires(Role.ADMINISTRATOR)
def edit(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    from retrieval.feeds.forms import FeedForm

    feed = get_object_or_404(Feed, pk=pk) if pk else Feed(timezone=settings.TIME_ZONE)
    heading = str(feed) or "Add a feed"
    form = FeedForm(request.POST or None, instance=feed)
    if form.is_valid():
        messages.success(request, f"Saved “{form.save()}”.")
        return redirect("feeds")
    context = {"form": form, "heading": heading, "channels": Channel.objects.all()}
    return render(request, "feeds/edit.html", context)


def _to_the_list(request: SignedInRequest) -> HttpResponse:
    return redirect(reverse("feeds", query=request.GET))


@requires(Role.ADMINISTRATOR)
@require_POST
def pause(request: SignedInRequest, pk: int) -> HttpResponse:
    Feed.objects.filter(pk=pk).update(paused="resume" not in request.POST)
    return _to_the_list(request)


@requires(Role.ADMINISTRATOR)
@require_POST
def poll(request: SignedInRequest, pk: int) -> HttpResponse:
    feed = get_object_or_404(Feed, pk=pk)
    if feed.retry_at and feed.retry_at > now():
        until = localtime(feed.retry_at, feed.zone)
        messages.warning(request, f"The server of “{feed}” asked to be left until {until:%d %b, %H:%M %Z}.")
    else:
        queue.enqueue("poll_feed", user=request.user, feed=feed.pk)
    return _to_the_list(request)


@requires(Role.ADMINISTRATOR)
def remove(request: SignedInRequest, pk: int) -> HttpResponse:
    feed = get_object_or_404(Feed, pk=pk)
    if request.method != "POST":
        return render(request, "feeds/remove.html", {"feed": feed, "count": feed.articles.count()})
    if "articles" in request.POST:
        feed.articles.all().delete()
    feed.delete()
    messages.success(request, f"Removed “{feed}”.")
    return redirect("feeds")


@requires(Role.ADMINISTRATOR)
def import_opml(request: SignedInRequest) -> HttpResponse:
    from retrieval.feeds.adding import OpmlForm

    form = OpmlForm(request.POST, request.FILES) if request.method == "POST" else OpmlForm()
    results = form.save() if form.is_valid() else []
    context = {
        "form": form,
        "results": results,
        "added": sum(result.is_new for result in results),
        "known": sum(bool(result.feed) and not result.is_new for result in results),
        "problems": [result for result in results if result.problem],
    }
    return render(request, "feeds/import.html", context)


@requires(Role.ADMINISTRATOR)
def export_opml(request: SignedInRequest) -> HttpResponse:
    from retrieval.feeds.opml import write_opml
    from retrieval.feeds.subscribing import outline_of

    document = write_opml(map(outline_of, Feed.objects.order_by("title", "url")))
    headers = {"Content-Disposition": 'attachment; filename="feeds.opml"'}
    return HttpResponse(document, "text/x-opml; charset=utf-8", headers=headers)


urlpatterns = [
    path("feeds/", feeds, name="feeds"),
    path("feeds/preview/", preview, name="preview-feed"),
    path("feeds/new/", edit, name="add-feed"),
    path("feeds/import/", import_opml, name="import-feeds"),
    path("feeds/feeds.opml", export_opml, name="export-feeds"),
    path("feeds/<int:pk>/", edit, name="edit-feed"),
    path("feeds/<int:pk>/pause/", pause, name="pause-feed"),
    path("feeds/<int:pk>/poll/", poll, name="poll-feed"),
    path("feeds/<int:pk>/remove/", remove, name="remove-feed"),
]

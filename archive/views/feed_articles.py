"""What the feeds and imports have brought, for an administrator to look over and weed."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import path, reverse

from archive.access import SignedInRequest, requires
from archive.models import Role
from retrieval.models import Article, Feed

PER_PAGE = 50


@requires(Role.ADMINISTRATOR)
def articles(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    feed = get_object_or_404(Feed, pk=pk) if pk else None
    listed = (feed.articles if feed else Article.objects).order_by("-pk")
    page = Paginator(listed, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "feeds/articles.html", {"feed": feed, "page": page})


@requires(Role.ADMINISTRATOR)
def remove(request: SignedInRequest) -> HttpResponse:
    """A GET asks, and a POST to the same address removes."""
    ids = [pk for pk in request.GET.getlist("article") if pk.isdecimal() and len(pk) < 19]
    chosen = Article.objects.filter(pk__in=ids).order_by("-pk")
    feed = request.GET.get("feed", "")
    origin = reverse("feed-articles", args=[feed] if feed.isascii() and feed.isdecimal() else [])
    if not (count := len(chosen)):
        messages.info(request, "Tick the articles to remove.")
    elif request.method == "POST":
        chosen.delete()
        messages.success(request, f"Removed {count} article{pluralize(count)}.")
    else:
        return render(request, "feeds/remove_articles.html", {"articles": chosen, "origin": origin})
    return redirect(origin)


urlpatterns = [
    path("feeds/articles/", articles, name="feed-articles"),
    path("feeds/<int:pk>/articles/", articles, name="feed-articles"),
    path("feeds/articles/remove/", remove, name="remove-articles"),
]

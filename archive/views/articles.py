"""A news article, and the broadcasts that covered it."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path

from archive.models import Visibility
from archive.models.headlines import Headline
from retrieval.models import Article

PER_PAGE = 30


def article(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Article, pk=pk)
    headlines = (
        Headline.objects.filter(
            coverage__article=shown, broadcast__visibility__in=Visibility.shown_to(request.user)
        )
        .select_related("broadcast__channel")
        .order_by("broadcast__aired_on", "broadcast__aired_time", "broadcast", "start")
    )
    page = Paginator(headlines, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "browse/article.html", {"article": shown, "page": page})


urlpatterns = [path("articles/<int:pk>/", article, name="article")]

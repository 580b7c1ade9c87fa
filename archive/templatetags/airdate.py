"""Tags and filters that pages share."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit

from django import template
from django.core.paginator import Page
from django.template.defaultfilters import pluralize

from archive.exports.timing import clock
from archive.navigation import links_for

register = template.Library()
register.filter(clock)


@register.filter
def length_of_time(seconds: float) -> str:
    """Such as "45 s", "28 min" or "1 h 5 min"."""
    if round(seconds) < 60:
        return f"{round(seconds)} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return " ".join(f"{count:,} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)


@register.filter
def hours(count: float) -> str:
    """Such as "2.5 hours" or "0.02 hours (1 min)"."""
    if 0 < count < 1:
        return f"{count:.2g} hours ({length_of_time(count * 3600)})"
    number = f"{count:,.1f}".removesuffix(".0")
    return f"{number} hour{pluralize(number.replace(',', ''))}"


@register.filter
def colour_number(pk: int | None) -> int:
    """One of the stylesheet's five `series-` colours."""
    return ((pk or 1) - 1) % 5 + 1


@register.filter
def web_address(url: str | None) -> str:
    """The address if it is safe in an `href`, which `javascript:` from a feed is not."""
    return url if url and url.lower().startswith(("http://", "https://")) else ""


@register.filter
def host(url: str | None) -> str:
    try:
        return (urlsplit(url or "").hostname or "").removeprefix("www.")
    except ValueError:
        return ""


@register.filter
def nearby_pages(page: Page) -> Iterable[int | str]:
    return page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)


@register.simple_tag(takes_context=True)
def navigation(context: template.Context) -> dict[str, Any]:
    """Empty on the error pages that are rendered without a request, or before its user is known."""
    user = getattr(context.get("request"), "user", None)
    return links_for(user) if user else {}

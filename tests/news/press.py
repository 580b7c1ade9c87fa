"""Fictional feeds, pages and articles, and ways to ask the archive about them."""

import datetime as dt
import io

from django.core.management import CommandError, call_command

from retrieval.index.search import search_articles
from retrieval.models import Article, Feed
from retrieval.query import parse

MONDAY = "Mon, 01 Jul 2024 10:00:00 GMT"
TUESDAY = "Tue, 02 Jul 2024 10:00:00 GMT"
STORY = [
    "The ferry strike ended on Monday after the crews accepted a new rota for the winter months.",
    "Captain Lindqvist, who led the talks, said that the first boat would leave the harbour at dawn.",
    "Islanders had gone nine days without fresh milk, and the school had moved its lessons online.",
    "The company will refund season tickets, and has promised a second vessel by the spring.",
]


def item(title, text="", link="", guid="", date=MONDAY, more=""):
    """The arguments are XML."""
    parts = {"title": title, "description": text, "link": link, "pubDate": date}
    tags = "".join(f"<{tag}>{value}</{tag}>" for tag, value in parts.items() if value)
    tags += f'<guid isPermaLink="false">{guid}</guid>' if guid else ""
    return f"<item>{tags}{more}</item>"


def episode(title, url, **details):
    return item(title, more=f'<enclosure url="{url}" type="audio/mpeg"/>', **details)


def rss(*items, title="Coast Courier", language="en", encoding="utf-8"):
    head = f'<?xml version="1.0" encoding="{encoding}"?>\n<rss version="2.0"><channel><title>{title}</title>'
    return f"{head}<language>{language}</language>{''.join(items)}</channel></rss>".encode(encoding)


def page(paragraphs=STORY, head='<meta charset="utf-8">'):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    menu = '<nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>'
    return f"<!DOCTYPE html><html><head>{head}</head><body>{menu}<article>{body}</article></body></html>"


def follow(web, *items, path="/feed", **settings):
    return Feed.objects.create(url=web.serve(path, rss(*items)), **{"language": "en"} | settings)


def make_article(text, day="2024-07-01", **fields):
    published = dt.datetime.fromisoformat(f"{day}T12:00Z")
    return Article.objects.create(text=text, published=published, **{"title": "", "language": "en"} | fields)


def stored(field="title"):
    return list(Article.objects.order_by("pk").values_list(field, flat=True))


def found(query, **options):
    return [article.title for article in search_articles(parse(query), **options).articles]


def run(*arguments):
    """A command's output, its messages, and whether it succeeded."""
    out, err = io.StringIO(), io.StringIO()
    try:
        call_command(*map(str, arguments), stdout=out, stderr=err)
    except CommandError as error:
        return out.getvalue(), f"{err.getvalue()}{error}", False
    return out.getvalue(), err.getvalue(), True

import datetime as dt

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.forms import model_to_dict
from django.urls import reverse
from django.utils.timezone import now

from archive.models.jobs import Job
from retrieval.feeds.adding import MAX_LOOKS
from retrieval.feeds.polling import due_feeds, poll
from retrieval.index import writing
from retrieval.models import Feed
from tests.news.press import follow, found, item, make_article, rss, stored

SCRIPT = "<script>alert(1)</script>"


@pytest.fixture
def post(as_administrator):
    return lambda name, *pk, **data: as_administrator.post(reverse(name, args=pk), data, follow=True)


def change(post, feed, **changes):
    return post("edit-feed", feed.pk, **model_to_dict(feed) | changes)


def upload(post, document, **data):
    return post("import-feeds", file=SimpleUploadedFile("feeds.opml", document), **data)


def test_a_preview_subscribes_to_nothing_and_knows_a_feed_that_is_followed(post, web):
    assert "Ferry" in post("preview-feed", address=web.serve("/feed", rss(item("Ferry")))).text
    assert not Feed.objects.exists()
    assert "You already follow" in post("preview-feed", address=follow(web).url).text


def test_a_preview_of_a_private_address_is_refused(post, web, settings):
    settings.FETCH_PRIVATE = False
    assert "is a private address" in post("preview-feed", address=web.serve("/feed", rss())).text
    assert not web.requests


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"schedule": "often"}, "not a schedule"),
        ({"timezone": "Mars"}, "not a time zone"),
        ({"url": "javascript:alert(1)"}, "not an http"),
        ({"language": ""}, "required"),
    ],
)
def test_a_bad_setting_is_explained_and_not_saved(post, web, changes, cause):
    feed = follow(web)
    assert cause in change(post, feed, **changes).text
    assert model_to_dict(Feed.objects.get()) == model_to_dict(feed)


def test_a_new_schedule_or_address_counts_at_once(post, web):
    poll(feed := follow(web))
    change(post, feed, schedule="every 2 hours")
    assert Feed.objects.get().next_poll_at == feed.polled_at + dt.timedelta(hours=2)
    change(post, feed, url=web.url("/other"))
    assert list(due_feeds()) == [feed]


def test_correcting_a_feeds_language_corrects_its_articles(post, web):
    poll(feed := follow(web, item("Die Häuser am Hafen")))
    writing.sync()
    change(post, feed, language="de")
    writing.sync()
    assert (found("Haus"), found("Hafen language:en"), writing.check()) == (["Die Häuser am Hafen"], [], [])


def test_poll_now_queues_one_job_unless_the_server_asked_for_peace(post, web):
    feed, resting = follow(web), follow(web, path="/2", retry_at=now() + dt.timedelta(hours=1))
    for _ in range(2):
        assert "Polling" in post("poll-feed", feed.pk).text
    assert "asked to be left" in post("poll-feed", resting.pk).text
    assert [job.arguments for job in Job.objects.all()] == [{"feed": feed.pk}]


@pytest.mark.parametrize(("choice", "left"), [({}, ["Ferry", "Other"]), ({"articles": "on"}, ["Other"])])
def test_removing_a_feed_keeps_its_articles_unless_asked(post, web, choice, left):
    poll(feed := follow(web, item("Ferry")))
    make_article("", title="Other")
    writing.sync()
    post("remove-feed", feed.pk, **choice)
    writing.sync()
    assert (Feed.objects.count(), stored(), writing.check()) == (0, left, [])


def test_an_exported_list_brings_back_every_setting(as_administrator, post, web):
    details = {"timezone": "Europe/Zagreb", "schedule": "5 * * * *", "channel": "Obala", "back_catalogue": 0}
    follow(web, title='"Luka" & <more>', language="hr", paused=True, fetch_pages=False, **details)
    follow(web, path="/2", title="Plain")
    before = [model_to_dict(feed, exclude=["id"]) for feed in Feed.objects.order_by("url")]
    document = as_administrator.get(reverse("export-feeds")).content
    Feed.objects.all().delete()
    assert "2 added, 0 already here" in upload(post, document).text
    assert [model_to_dict(feed, exclude=["id"]) for feed in Feed.objects.order_by("url")] == before


def test_a_long_list_needs_a_language_so_that_nothing_is_fetched(post, web):
    outlines = "".join(f'<outline xmlUrl="{web.url(f"/{n}")}"/>' for n in range(MAX_LOOKS + 1))
    document = f"<opml>{outlines}</opml>".encode()
    assert "Choose one" in upload(post, document).text
    assert "101 added" in upload(post, document, language="en").text
    assert not web.requests


def test_a_feeds_words_stay_text_on_every_page(as_administrator, post, web):
    feed = follow(web, title=SCRIPT, error=SCRIPT, channel=SCRIPT)
    article = make_article(SCRIPT, title=SCRIPT, source=SCRIPT, feed=feed)
    escaped = "&amp;lt;script&amp;gt;alert(1)"
    addresses = [
        *(reverse(name, args=[feed.pk]) for name in ("edit-feed", "remove-feed", "feed-articles")),
        reverse("feeds"),
        reverse("article", args=[article.pk]),
        reverse("remove-articles", query={"article": article.pk}),
    ]
    for response in (
        *map(as_administrator.get, addresses),
        post("preview-feed", address=web.serve("/2", rss(item(escaped, escaped), title=escaped))),
        post("preview-feed", address=f"x {SCRIPT}"),
        upload(post, b'<opml><outline xmlUrl="&lt;script>alert(1)"/></opml>'),
    ):
        assert "&lt;script&gt;alert" in response.text and "<script>alert" not in response.text


@pytest.mark.parametrize("name", ["feeds", "feed-articles"])
def test_the_lists_need_no_query_for_each_row(as_administrator, web, django_assert_max_num_queries, name):
    for number in range(20):
        make_article("Ferry.", feed=follow(web, path=f"/{number}"))
    with django_assert_max_num_queries(8):
        as_administrator.get(reverse(name))

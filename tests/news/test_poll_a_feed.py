import datetime as dt
import threading

import pytest
from django.utils.timezone import now

from retrieval.feeds import articles, manners
from retrieval.feeds.parsing import MAX_FEED_BYTES
from retrieval.feeds.polling import due_feeds, poll
from retrieval.feeds.together import as_they_finish
from retrieval.models import Article, Enclosure, Feed
from tests.news.press import STORY, TUESDAY, episode, follow, found, item, page, rss, run, stored

pytestmark = pytest.mark.django_db
threaded = pytest.mark.django_db(transaction=True)
TEASER = "Crews accept a new rota."
WALL = ["We and our partners use cookies. Accept all, or manage your consent and privacy choices here."] * 2


def again(web, feed, *items):
    web.serve("/feed", rss(*items))
    return poll(feed)


def minutes_to_next_poll():
    return round((Feed.objects.get().next_poll_at - now()) / dt.timedelta(minutes=1))


def text_with_page(web, *answer, **headers):
    poll(follow(web, item("Ferry strike ends", TEASER, web.serve("/ferry", *answer, **headers))))
    return Article.objects.get().text


@threaded
def test_polling_makes_the_full_text_searchable(web):
    follow(web, item("Ferry strike ends", TEASER, web.serve("/ferry", page())))
    assert run("poll_feeds") == ("Coast Courier: 1 new article, 0 new episodes\n", "", True)
    assert found("Lindqvist") == ["Ferry strike ends"]
    assert stored("text") == ["\n".join([TEASER, *STORY])]


@threaded
def test_a_failing_feed_is_named_a_paused_one_left_and_the_rest_arrive(web):
    follow(web, item("Ferry"))
    follow(web, item("Paused"), path="/paused", paused=True)
    Feed.objects.create(url=web.url("/lost"), language="en")
    _, messages, succeeded = run("poll_feeds")
    assert f"{web.url('/lost')}: 127.0.0.1 answered 404" in messages
    assert (succeeded, stored()) == (False, ["Ferry"])


@threaded
def test_a_stalled_server_holds_up_no_other_feed(web):
    release = threading.Event()
    stalled = Feed.objects.create(url=web.serve("/stalled", lambda _: release.wait(30)), language="en")
    outcomes = as_they_finish(poll, [stalled, follow(web, item("Ferry"))], lambda feed: feed.url)
    assert next(outcomes).articles == 1
    release.set()
    assert next(outcomes).error


def test_a_page_in_a_legacy_encoding_keeps_its_letters(web):
    paragraphs = [f"Ľubica Šťastná povedala, že štrajk sa skončil. {line}" for line in STORY]
    assert paragraphs[0] in text_with_page(
        web, page(paragraphs, '<meta charset="windows-1250">').encode("cp1250")
    )


@pytest.mark.parametrize(
    ("body", "status", "headers"),
    [
        (page(), 403, {}),
        (page(WALL), 200, {}),
        (page(["Ferry strike ends", TEASER, *WALL]), 200, {}),
        (page(["Please sign in to go on reading. Subscribers get every story, every day."]), 200, {}),
        (page(), 200, {"Content_Type": "application/pdf"}),
        (page(), 200, {"Content_Length": articles.MAX_PAGE_BYTES + 1}),
        (page() + "<i></i>" * 100_001, 200, {}),
        ("", 302, {"Location": "/"}),
    ],
    ids=[
        "forbidden",
        "wall",
        "wall with teaser",
        "paywall",
        "pdf",
        "too large",
        "too many tags",
        "front page",
    ],
)
def test_the_feeds_own_text_is_kept_where_the_page_is_of_no_use(web, body, status, headers):
    web.serve("/", page())
    assert text_with_page(web, body, status, **headers) == TEASER


def test_a_page_that_several_items_share_is_not_added_to_each(web):
    live = web.serve("/live", page())
    poll(follow(web, item("Talks begin", "At nine.", f"{live}#1"), item("Talks end", "At ten.", f"{live}#2")))
    assert stored("text") == ["At nine.", "At ten."]


@pytest.mark.parametrize(
    ("robots", "status", "is_fetched"),
    [
        ("User-agent: *\nDisallow: /fer*", 200, False),
        ("User-agent: airdate\nDisallow: /", 200, False),
        ("User-agent: other\nDisallow: /", 200, True),
        ("", 503, False),
    ],
)
def test_robots_txt_decides_whether_a_page_is_fetched(web, robots, status, is_fetched):
    web.serve("/robots.txt", robots, status)
    assert ("Lindqvist" in text_with_page(web, page()), bool(web.asked("/ferry"))) == (is_fetched, is_fetched)


def test_requests_to_a_host_are_spaced_as_it_asks(web, monkeypatch):
    pauses = []
    monkeypatch.setattr(manners.time, "monotonic", lambda: 1000.0)
    monkeypatch.setattr(manners.time, "sleep", pauses.append)
    monkeypatch.setattr(manners, "SECONDS_BETWEEN_REQUESTS", 0.5)
    web.serve("/robots.txt", "User-agent: *\nCrawl-delay: 3")
    poll(follow(web, *(item(name, link=web.url(f"/{name}")) for name in "abc")))
    assert pauses == [0, 0.5, 3.5, 6.5]


def test_a_host_that_says_too_many_is_asked_for_no_more_pages(web):
    poll(follow(web, *(item(name, link=web.serve(f"/{name}", status=429)) for name in "abc")))
    assert [path for path, _ in web.requests] == ["/feed", "/robots.txt", "/a"]
    assert stored() == ["a", "b", "c"]


def test_an_item_is_taken_and_its_page_fetched_once(web):
    feed = follow(web, item("Ferry", TEASER, web.serve("/ferry", page())))
    assert [poll(feed).articles, poll(feed).articles, len(web.asked("/ferry"))] == [1, 0, 1]


def test_a_new_guid_or_tracking_parameter_makes_no_new_article(web):
    poll(feed := follow(web, item("Ferry", TEASER, web.url("/ferry?id=1"), "a")))
    again(web, feed, item("Ferry", TEASER, web.url("/ferry/?utm_medium=rss&amp;id=1#top"), "b"))
    again(web, feed, item("Ferry", TEASER, web.url("/ferry?id=1&amp;visit=77"), "c"))
    poll(follow(web, item("Ferry", "Another teaser.", web.url("/ferry?id=1&amp;fbclid=x")), path="/local"))
    assert stored() == ["Ferry"]


def test_another_story_under_an_old_guid_and_address_is_another_article(web):
    poll(feed := follow(web, item("Ferry", STORY[0], web.url("/lead"), "lead")))
    again(web, feed, item("School", STORY[2], web.url("/lead"), "lead"))
    again(web, feed, item("School", STORY[3], web.url("/lead"), "lead", TUESDAY))
    assert stored("text") == [STORY[0], STORY[2], STORY[3]]


def test_a_correction_replaces_the_text_and_a_rewrite_loses_none(web):
    poll(feed := follow(web, item("Ferry", STORY[1].replace("Lindqvist", "Lindkvist"), guid="1")))
    again(web, feed, item("Ferry is back", STORY[1], guid="1"))
    assert (stored(), stored("text")) == (["Ferry is back"], [STORY[1]])
    again(web, feed, item("Ferry is back", STORY[2], guid="1"))
    assert stored("text") == [f"{STORY[2]}\n{STORY[1]}"]


def test_a_removed_article_does_not_come_back(web):
    poll(feed := follow(web, item("Advert", STORY[0], guid="1")))
    Article.objects.get().delete()
    poll(feed)
    assert stored() == []


def test_an_article_belongs_to_its_local_day_or_is_marked_as_first_seen(web):
    late = item("Late", date="Sun, 30 Jun 2024 22:30:00 GMT")
    poll(follow(web, late, item("Undated", date=""), timezone="Europe/Berlin"))
    assert (stored("published_on")[0], stored("date_is_guessed")) == (dt.date(2024, 7, 1), [False, True])


def test_a_feeds_password_stays_out_of_its_articles(web):
    url = web.serve("/feed", rss(item("Ferry", link="/ferry"))).replace("//", "//reader:secret@")
    poll(Feed.objects.create(url=url, language="en"))
    assert web.asked("/feed")[0]["Authorization"].startswith("Basic ")
    assert stored("url") == [web.url("/ferry")]


def test_an_episode_is_noted_once_whatever_its_token(web):
    poll(feed := follow(web, episode("News", web.url("/1/a.mp3?token=x"), guid="1")))
    second = episode("News", web.url("/2/a.mp3?token=y"), guid="2", date=TUESDAY)
    again(web, feed, episode("News", web.url("/1/a.mp3?token=y"), guid="1"), second)
    urls = Enclosure.objects.order_by("pk").values_list("url", flat=True)
    assert (list(urls), stored()) == ([web.url(f"/{n}/a.mp3?token=y") for n in (1, 2)], [])


def test_an_article_that_comes_with_a_clip_is_kept_as_both(web):
    report = web.serve("/ferry", page([f"Day {day}: {line}" for day in range(5) for line in STORY]))
    clip = episode("Ferry strike ends", web.url("/clip.mp3"), link=report)
    poll(follow(web, clip, *(item(name) for name in "abcd")))
    assert (stored()[0], Enclosure.objects.count()) == ("Ferry strike ends", 1)


def test_only_the_newest_of_the_back_catalogue_are_taken(web):
    episodes = (episode(str(day), web.url(f"/{day}.mp3"), date=f"2024-07-0{day}") for day in range(1, 6))
    poll(follow(web, *episodes, back_catalogue=2))
    assert {each.title for each in Enclosure.objects.filter(state="waiting")} == {"4", "5"}


def test_an_unchanged_feed_is_not_sent_again(web):
    feed = follow(web)
    web.serve("/feed", rss(item("Ferry")), ETag='"v1"', Last_Modified=TUESDAY)
    poll(feed)
    web.serve("/feed", status=304)
    assert not poll(feed).error
    poll(Feed.objects.get())
    asked = web.asked("/feed")[-1]
    assert (asked["If-None-Match"], asked["If-Modified-Since"]) == ('"v1"', TUESDAY)


def test_failures_double_the_wait_and_a_success_ends_it(web):
    feed, waits = follow(web), []
    web.serve("/feed", status=500)
    for _ in range(6):
        poll(feed)
        waits.append(minutes_to_next_poll())
    assert waits == [30, 60, 120, 240, 360, 360]
    again(web, feed)
    assert (minutes_to_next_poll(), Feed.objects.get().error, list(due_feeds())) == (30, "", [])


def test_retry_after_is_obeyed_even_when_asked_to_poll(web):
    feed = Feed.objects.create(url=web.serve("/feed", status=503, Retry_After=7200), language="en")
    poll(feed)
    assert "asked to be left" in poll(feed).error
    assert (minutes_to_next_poll(), len(web.requests)) == (120, 1)


@pytest.mark.parametrize(
    ("status", "target", "kept"), [(301, "/feed", "/feed"), (302, "/feed", "/old"), (301, "/parked", "/old")]
)
def test_a_feed_follows_a_permanent_move_to_a_feed(web, status, target, kept):
    web.serve("/feed", rss())
    web.serve("/parked", page())
    poll(Feed.objects.create(url=web.serve("/old", status=status, Location=target), language="en"))
    assert Feed.objects.get().url == web.url(kept)


def test_a_feed_that_is_gone_or_has_merged_with_another_is_paused(web):
    follow(web)
    for status in (301, 410):
        poll(Feed.objects.create(url=web.serve(f"/{status}", status=status, Location="/feed"), language="en"))
    assert Feed.objects.filter(paused=True, error__endswith="paused.").count() == 2


def test_a_feed_past_the_size_limit_is_refused(web):
    feed = Feed.objects.create(
        url=web.serve("/feed", rss(), Content_Length=MAX_FEED_BYTES + 1), language="en"
    )
    assert "limit of 20 MiB" in poll(feed).error


@threaded
def test_titles_are_found_without_their_accents_and_in_either_script(web):
    for language, title in {"sk": "Ľubica Šťastná", "sr": "Ђурђа Његован"}.items():
        follow(web, item(title), path=f"/{language}", language=language)
    run("poll_feeds")
    assert found("Stastna") + found("Djurdja Njegovan") == ["Ľubica Šťastná", "Ђурђа Његован"]

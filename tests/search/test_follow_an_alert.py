import socket

import feedparser
import pytest
from django.test import Client

from archive.models import Broadcast, User, Visibility
from archive.search import alerts, indexing
from archive.search.alerts import send_alerts
from archive.transcripts.revisions import publish
from retrieval.errors import AirdateError
from tests.factories import make_transcript


@pytest.fixture
def alert(said, reader, as_reader, settings):
    settings.EMAIL_HOST = "127.0.0.1"
    User.objects.filter(pk=reader.pk).update(email="reader@example.org")
    said("an earlier ferry", title="Earlier")
    as_reader.post("/alerts/", {"q": "ferry", "by_email": "on"})
    return reader.alerts.get()


def entries(alert):
    response = Client().get(alert.feed_url)
    feed = feedparser.parse(response.content)
    assert response.status_code == 200 and not feed.bozo
    return feed.entries


def transcribe_again(broadcast, text):
    publish(broadcast, make_transcript(text))
    indexing.sync()
    send_alerts()


def test_a_new_broadcast_arrives_by_feed_and_mail(alert, said, mailoutbox):
    broadcast = said("the ferry sank", title="Late & new")
    send_alerts()
    link = f"http://testserver/broadcasts/{broadcast.pk}/?t=0.5"
    [entry], [mail] = entries(alert), mailoutbox
    assert (entry.title, entry.link) == ("Late & new, 2024-07-01", link)
    assert (mail.to, mail.subject) == (["reader@example.org"], "Airdate alert: ferry")
    assert link in mail.body and "Late & new" in mail.body and "the ferry sank" in mail.body


def test_transcribing_again_does_not_alert_twice(alert, said, mailoutbox):
    broadcast = said("the ferry sank")
    send_alerts()
    [first] = entries(alert)
    transcribe_again(broadcast, "the fairy sank")
    transcribe_again(broadcast, "and then the ferry sank")
    transcribe_again(Broadcast.objects.get(title="Earlier"), "still an earlier ferry")
    assert [(entry.id, entry.updated) for entry in entries(alert)] == [(first.id, first.updated)]
    assert len(mailoutbox) == 1


def test_a_name_that_only_a_later_transcription_gets_right_alerts_then(alert, said, mailoutbox):
    broadcast = said("the fairy sank")
    send_alerts()
    assert not mailoutbox
    transcribe_again(broadcast, "the ferry sank")
    assert len(mailoutbox) == 1


def test_mail_that_failed_is_sent_later_without_what_was_withdrawn_meanwhile(
    alert, said, settings, mailoutbox
):
    said("a ferry", title="Kept")
    withdrawn = said("a ferry", title="Withdrawn")
    working, settings.EMAIL_BACKEND = settings.EMAIL_BACKEND, "django.core.mail.backends.smtp.EmailBackend"
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = refusing.getsockname()[1]
        with pytest.raises(AirdateError, match="could not be sent"):
            send_alerts()
    settings.EMAIL_BACKEND = working
    Broadcast.objects.filter(pk=withdrawn.pk).change(visibility=Visibility.WITHDRAWN)
    send_alerts()
    [mail] = mailoutbox
    assert "Kept" in mail.body and "Withdrawn" not in mail.body


def test_without_a_mail_server_there_is_only_the_feed(alert, said, settings, mailoutbox):
    settings.EMAIL_HOST = ""
    said("a ferry")
    send_alerts()
    assert len(entries(alert)) == 1 and not mailoutbox


def test_text_stays_text_in_the_feed_and_the_subject(alert, said, as_reader, reader, mailoutbox):
    as_reader.post("/alerts/", {"q": "storm\r\nOR Bcc:x@example.org", "by_email": "on"})
    said("<img src=x> storm \x01", title="<b>\x02")
    send_alerts()
    [entry] = entries(reader.alerts.latest("pk"))
    assert "&lt;img" in entry.summary and entry.title.startswith("<b>")
    assert mailoutbox[0].recipients() == ["reader@example.org"] and "\n" not in mailoutbox[0].subject


def test_a_feed_is_private(alert, as_reader, as_editor, reader):
    assert as_editor.post(f"/alerts/{alert.pk}/", {"action": "delete"}).status_code == 404
    assert alert.feed_url not in as_editor.get("/alerts/").text
    as_reader.post(f"/alerts/{alert.pk}/", {"action": "renew"})
    assert Client().get(alert.feed_url).status_code == 404
    alert.refresh_from_db()
    assert entries(alert) == []
    User.objects.filter(pk=reader.pk).update(is_active=False)
    assert Client().get(alert.feed_url).status_code == 404


def test_a_bad_query_a_repeat_or_one_too_many_saves_nothing(alert, as_reader, reader, monkeypatch):
    assert "is no date" in as_reader.post("/alerts/", {"q": "ferry date:x"}).text
    as_reader.post("/alerts/", {"q": "ferry"})
    monkeypatch.setattr(alerts, "MAX_ALERTS", 1)
    assert "the limit" in as_reader.post("/alerts/", {"q": "storm"}).text
    assert reader.alerts.count() == 1

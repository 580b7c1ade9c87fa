import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from tests.factories import make_broadcast
from tests.search.conftest import printed


def search(capsys, *arguments):
    call_command("search", *arguments)
    return capsys.readouterr()


def test_hits_come_as_json_with_no_server_to_index_them(db, capsys):
    broadcast = make_broadcast("The old ferry sank.")
    found = json.loads(search(capsys, "ferry", "--format", "json").out)
    expected = {"broadcast": broadcast.pk, "start": 1.0, "text": "The old ferry sank."}
    assert found["count"] == 1
    assert found["hits"][0].items() >= (expected | {"url": f"/broadcasts/{broadcast.pk}/?t=1.0"}).items()


def test_articles_come_with_their_time_and_offset(db, capsys):
    printed("Ferry sinks", 3, url="https://news.example/ferry")
    found = json.loads(search(capsys, "ferry", "--articles", "--format", "json").out)
    expected = {"title": "Ferry sinks", "published": "2024-07-03T12:00:00+00:00"}
    assert found["count"] == 1
    assert found["hits"][0].items() >= (expected | {"url": "https://news.example/ferry"}).items()


def test_text_is_one_line_a_hit_with_the_summary_apart(db, capsys):
    broadcast = make_broadcast("ferry ferry", title="News\x1b[2J\nat ten")
    printed = search(capsys, "ferry", "--limit", "1")
    assert printed.out == f"{broadcast.pk}\t2024-07-01\tNews [2J at ten\t0:00\tferry ferry\n"
    assert "Hits: 2. Shown: 1" in printed.err


@pytest.mark.parametrize("where", [[], ["--articles"]])
def test_an_empty_archive_has_no_hits(db, capsys, where):
    found = json.loads(search(capsys, "ferry", "--format", "json", *where).out)
    assert (found["count"], found["hits"]) == (0, [])


def test_a_bad_query_fails_in_one_line(db):
    with pytest.raises(CommandError, match="is no date"):
        call_command("search", "ferry date:soon")


def test_more_hits_than_the_limit_are_refused(db):
    with pytest.raises(CommandError, match="from 1 to 1000"):
        call_command("search", "ferry", "--limit", "1001")


def test_it_starts_without_the_recognizer_or_the_pages(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "archive.cli", "search", "ferry"]
    environment = os.environ | {"AIRDATE_DATA": str(tmp_path), "DATABASE_URL": ""}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "archive.search.finding" in imported
    assert not imported & {"onnxruntime", "kenlm", "av", "ninja", "archive.views"}

"""Each input here would take gigabytes or hours. The processes that get it have less than one gigabyte."""

import gzip
import http.client
import resource
import shutil
import struct
from urllib.parse import urlencode

import pytest

from benchmarks.bulletins import write_bulletin
from benchmarks.installation import Installation, until
from tests.web import Web, running

MEMORY = 768 * 2**20
BOMB = gzip.compress(b" " * 2**24) * 256  # 4 GiB
SETTINGS = {"AIRDATE_FETCH_PRIVATE": "1", "OPENBLAS_NUM_THREADS": "1"}  # its buffers grow with the cores
EDITOR = "print(Token.issue(User.objects.create_user('editor', role=2), 'test'))"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not shutil.which("prlimit"):
        pytest.skip("prlimit, which caps the memory, is not on PATH")
    with Installation(tmp_path_factory.mktemp("capped"), **SETTINGS) as site:
        site.program = ["prlimit", f"--data={MEMORY}", *site.program]
        site.serve("--workers", 0)
        site.token = site.run("shell", "--verbosity", 0, "--command", EDITOR).strip()
        assert until(lambda: site.process("site"), "it serves").rlimit(resource.RLIMIT_DATA)[0] == MEMORY
        yield site
        assert "MemoryError" not in site.output


def ask(site, method, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=120)
    connection.request(method, path, headers={"Authorization": f"Bearer {site.token}", **headers})
    reply = connection.getresponse()
    return reply.status, reply.read().decode()


@pytest.mark.parametrize("call", ["search", "articles", "trends"])
@pytest.mark.parametrize(
    ("query", "limit"),
    [("ferry " * 20_000, "1,000"), ("(" * 400 + "ferry" + ")" * 400, "8"), ("a OR " * 150 + "b", "40")],
    ids=["length", "depth", "terms"],
)
def test_a_query_past_a_limit_is_refused_with_the_limit(site, call, query, limit):
    status, text = ask(site, "GET", f"/api/{call}?{urlencode({'q': query})}")
    assert status == 400 and limit in text


def test_an_upload_is_refused_by_its_announced_size(site):
    assert ask(site, "POST", "/api/broadcasts", **{"Content-Length": str(21 * 2**30)})[0] == 413


def test_a_long_clip_is_refused_and_so_are_too_many(site, tmp_path):
    pk = site.run("import_media", write_bulletin(tmp_path / "a.wav", 0), "--language", "en").strip()
    site.run("shell", "--verbosity", 0, "--command", "Broadcast.objects.update(duration=80_000)")
    replies = [ask(site, "GET", f"/broadcasts/{pk}/clip?start=0&end=80000") for _ in range(41)]
    assert replies[0] == (400, "A clip can be at most 10 minutes long.")
    assert 429 in dict(replies)


def test_a_recording_of_two_days_is_refused(site, tmp_path):
    size = 48 * 3600 * 8000
    header = b"RIFF", size + 36, b"WAVEfmt ", 16, 1, 1, 8000, 8000, 1, 8, b"data", size
    with (path := tmp_path / "long.wav").open("wb") as file:
        file.write(struct.pack("<4sI8sIHHIIHH4sI", *header))
        file.truncate(size + 44)  # sparse
    assert "25 hours" in site.attempt("import_media", path, "--language", "en").stderr


def test_a_feed_that_unpacks_to_gigabytes_is_refused(site):
    with running(Web()) as web:
        refusal = site.attempt("import_feeds", web.serve("/feed", BOMB, Content_Encoding="gzip"))
    assert "limit of 20 MiB" in refusal.stderr


def test_an_article_file_that_unpacks_to_gigabytes_is_refused(site, tmp_path):
    (path := tmp_path / "articles.jsonl.gz").write_bytes(BOMB)
    refusal = site.attempt("import_articles", path)
    assert refusal.returncode and "4,000,000" in refusal.stderr

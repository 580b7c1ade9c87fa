"""The door for outbound requests. Every address here is a server of the test's own, on loopback."""

import gzip
import ssl
import time
import tracemalloc
from email.utils import formatdate

import pytest
import trustme
from requests_hardened import ip_filter_adapter

from retrieval.http import FetchError, RefusedAddress, download, fetch
from tests.web import Web, running


def get(url, **options):
    return fetch(url, **{"max_bytes": 1000} | options)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "127.1"])
def test_a_private_address_is_refused_however_it_is_spelled(web, settings, host):
    settings.FETCH_PRIVATE = False
    with pytest.raises(RefusedAddress, match="AIRDATE_FETCH_PRIVATE"):
        get(web.serve("/", "secret").replace("127.0.0.1", host))
    assert not web.requests


def test_a_redirect_to_a_private_address_is_refused(web, settings, monkeypatch):
    settings.FETCH_PRIVATE, check = False, ip_filter_adapter.filter_host

    def one_server_counts_as_public(host, port, allow_loopback):
        return check(host, port, allow_loopback=allow_loopback or port == web.server_port)

    monkeypatch.setattr(ip_filter_adapter, "filter_host", one_server_counts_as_public)
    with running(Web()) as private, pytest.raises(RefusedAddress, match="private"):
        get(web.serve("/", status=302, Location=private.serve("/", "secret")))
    assert (len(web.requests), private.requests) == (1, [])


def test_only_http_is_fetched_also_after_a_redirect(web, tmp_path):
    (file := tmp_path / "feed.xml").write_text("secret")
    for url in (file.as_uri(), str(file), web.serve("/", status=302, Location=file.as_uri())):
        with pytest.raises(RefusedAddress, match="not an http"):
            get(url)


def test_a_certificate_is_verified(web, tmp_path, monkeypatch):
    authority, context, server = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Web()
    authority.issue_cert("127.0.0.1").configure_cert(context)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    url = server.serve("/", "news").replace("http:", "https:")
    with running(server):
        with pytest.raises(FetchError, match="certificate"):
            get(url)
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "authority.pem"))
        assert get(url).body == b"news"
        with pytest.raises(FetchError, match="certificate"):
            get(url.replace("127.0.0.1", "localhost"))


def test_only_the_permanent_redirects_at_the_start_change_an_address(web):
    web.serve("/b", status=302, Location="/c")
    web.serve("/c", status=301, Location=web.serve("/d", "news"))
    reply = get(web.serve("/a", status=308, Location="b"))
    assert (reply.body, reply.url, reply.permanent_url) == (b"news", web.url("/d"), web.url("/b"))


def test_a_circle_of_redirects_ends(web):
    with pytest.raises(FetchError, match="redirects more than"):
        get(web.serve("/", status=302, Location="/"))


def test_the_size_limit_counts_after_decompression_and_holds_no_more(web):
    url = web.serve("/", gzip.compress(bytes(10 * 2**20)) * 100, Content_Encoding="gzip")
    tracemalloc.start()
    with pytest.raises(FetchError, match="limit of 2 MiB"):
        get(url, max_bytes=2 * 2**20)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8 * 2**20


def test_the_size_limit_is_exact(web):
    assert len(get(web.serve("/", bytes(1000))).body) == 1000
    with pytest.raises(FetchError, match="limit"):
        get(web.serve("/", bytes(1001)))


@pytest.mark.parametrize("opening", [b"HTTP/1.0 200 OK\r\nSlow: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_server_that_drips_is_hung_up_on(web, opening):
    def drip(handler):
        handler.wfile.write(opening)
        while not web.closing.wait(0.02):
            handler.wfile.write(b"x")

    with pytest.raises(FetchError, match="too long"):
        get(web.serve("/", drip), seconds=0.3)


def test_waiting_for_a_turn_is_not_held_against_the_server(web):
    assert get(web.serve("/", "news"), seconds=1, approve=lambda _: time.sleep(1.1)).body == b"news"


def test_a_download_that_breaks_off_leaves_no_file(web, tmp_path):
    with pytest.raises(FetchError, match="broke off"):
        download(web.serve("/", "half", Content_Length=100), tmp_path / "file", max_bytes=1000)
    assert not (tmp_path / "file").exists()


def test_retry_after_is_read_as_seconds_or_as_a_date(web):
    for header in ("600", formatdate(time.time() + 600, usegmt=True)):
        with pytest.raises(FetchError, match="429") as failure:
            get(web.serve("/", status=429, Retry_After=header))
        assert failure.value.retry_after == pytest.approx(600, abs=60)

"""Being a good guest: a rate for each host, and its robots.txt."""

import threading
import time
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from protego import Protego

from retrieval.http import USER_AGENT, FetchError, RefusedAddress, fetch

SECONDS_BETWEEN_REQUESTS = 0.5
MAX_CRAWL_DELAY = 10
MAX_ROBOTS_BYTES = 512 * 1024
ROBOTS_SECONDS = 6 * 3600
REST_SECONDS = 300  # for which no pages are asked of a host in trouble
MAX_REST_SECONDS = 24 * 3600


@dataclass
class Host:
    origin: str
    next_turn: float = 0.0
    resting_until: float = 0.0
    robots: Protego = field(default_factory=lambda: Protego.parse(""))
    robots_until: float = 0.0
    robots_lock: threading.Lock = field(default_factory=threading.Lock)


_hosts: dict[str, Host] = {}
_turns = threading.Lock()


def host_of(url: str) -> Host:
    parts = urlsplit(url)
    origin = f"{parts.scheme}://{parts.netloc.lower()}"
    return _hosts.setdefault(origin, Host(origin))


def wait_for_turn(url: str, spacing: float = 0.0) -> None:
    """Only the starts of requests are spaced, so one that stalls holds up no other."""
    host = host_of(url)
    with _turns:
        turn = max(host.next_turn, time.monotonic())
        host.next_turn = turn + max(spacing, SECONDS_BETWEEN_REQUESTS)
    time.sleep(max(0.0, turn - time.monotonic()))


def approve_page(url: str) -> None:
    host = host_of(url)
    with host.robots_lock:
        if time.monotonic() < host.resting_until:
            raise RefusedAddress(f"{host.origin} is being left in peace.")
        if time.monotonic() >= host.robots_until:
            host.robots, host.robots_until = _robots(host), time.monotonic() + ROBOTS_SECONDS
    if not host.robots.can_fetch(url, USER_AGENT):
        raise RefusedAddress("robots.txt forbids the page.")
    wait_for_turn(url, min(host.robots.crawl_delay(USER_AGENT) or 0.0, MAX_CRAWL_DELAY))


def rest(url: str, seconds: float | None = None) -> None:
    host_of(url).resting_until = time.monotonic() + min(seconds or REST_SECONDS, MAX_REST_SECONDS)


def _robots(host: Host) -> Protego:
    """A missing file allows everything, and one that cannot be had allows nothing for now (RFC 9309)."""
    try:
        page = fetch(f"{host.origin}/robots.txt", max_bytes=MAX_ROBOTS_BYTES, seconds=10)
    except FetchError as error:
        if error.status and not error.may_pass:
            return Protego.parse("")
        rest(host.origin, error.retry_after)
        raise RefusedAddress(str(error)) from error
    return Protego.parse(page.body.decode("utf-8-sig", "replace"))

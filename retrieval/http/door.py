"""Requests, their redirects, and the limits on what they bring."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import requests
import urllib3

from retrieval.http.failures import FetchError, RefusedAddress, explained, refusal
from retrieval.http.session import Session
from retrieval.progress import Progress, unwatched

USER_AGENT = "Airdate/1 (news archive)"
MAX_REDIRECTS = 10
PERMANENT_REDIRECTS = {301, 308}
SILENCE_SECONDS = 20
BLOCK_BYTES = 1 << 16

Headers = Mapping[str, str]
Approve = Callable[[str], None]  # is shown each address before it is requested, and may wait or raise


@dataclass(frozen=True)
class Reply:
    url: str  # where the redirects ended
    permanent_url: str  # where the permanent ones among them ended
    status: int
    headers: Headers
    blocks: Iterator[bytes]  # decompressed, as they arrive


@dataclass(frozen=True)
class Page(Reply):
    body: bytes


def fetch(
    url: str,
    *,
    max_bytes: int,
    seconds: float = 30,
    headers: Headers | None = None,
    approve: Approve | None = None,
) -> Page:
    with stream(url, max_bytes=max_bytes, seconds=seconds, headers=headers, approve=approve) as reply:
        return Page(**vars(reply), body=b"".join(reply.blocks))


def download(
    url: str, path: Path, *, max_bytes: int, seconds: float = 4 * 3600, progress: Progress = unwatched
) -> Reply:
    """Save to `path`, which is removed again on any failure."""
    try:
        with stream(url, max_bytes=max_bytes, seconds=seconds) as reply, path.open("wb") as file:
            length = _declared_length(reply.headers)
            for block in reply.blocks:
                file.write(block)
                progress(min(file.tell() / length, 1.0) if length else 0.0)
            return reply
    except BaseException:
        path.unlink(missing_ok=True)
        raise


@contextlib.contextmanager
def stream(
    url: str,
    *,
    max_bytes: int,
    seconds: float,
    silence: float = SILENCE_SECONDS,
    headers: Headers | None = None,
    approve: Approve | None = None,
) -> Iterator[Reply]:
    """Raises FetchError, also while blocks are read: after `seconds` in all, or `silence` with no data."""
    permanent_url = url
    with Session(seconds, silence) as session:
        for _ in range(MAX_REDIRECTS + 1):
            host = _host(url)
            if approve:
                with session.clock_stopped():
                    approve(url)
            with _explaining(session, host):
                response = session.get(
                    url, headers={"User-Agent": USER_AGENT, **(headers or {})}, stream=True
                )
            with response:
                if response.status_code >= 400:
                    raise refusal(response, host)
                if not response.is_redirect:
                    blocks = _blocks(session, response, host, max_bytes)
                    yield Reply(url, permanent_url, response.status_code, response.headers, blocks)
                    return
                with _explaining(session, host):
                    target = urljoin(url, session.get_redirect_target(response))
            if permanent_url == url and response.status_code in PERMANENT_REDIRECTS:
                permanent_url = target
            url = target
    raise FetchError(f"{host} redirects more than {MAX_REDIRECTS} times.", response.status_code)


def _host(url: str) -> str:
    with contextlib.suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in {"http", "https"} and parts.hostname:
            return parts.hostname
    raise RefusedAddress(f"“{url[:100]}” is not an http or https address.")


@contextlib.contextmanager
def _explaining(session: Session, host: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
        if not session.expired:
            raise explained(error, host) from error
    if session.expired:  # hanging up can look like the end of the data
        raise explained(requests.Timeout(), host)


def _blocks(session: Session, response: requests.Response, host: str, max_bytes: int) -> Iterator[bytes]:
    size = 0
    while max(size, _declared_length(response.headers)) <= max_bytes:
        with _explaining(session, host):
            block = response.raw.read1(BLOCK_BYTES, decode_content=True)
        if not block:
            return
        size += len(block)
        if size <= max_bytes:
            yield block
    raise FetchError(
        f"{host} sent more than the limit of {max_bytes / 2**20:,.4g} MiB.", response.status_code
    )


def _declared_length(headers: Headers) -> int:
    length = headers.get("Content-Length", "")
    return int(length[:20]) if length.isdecimal() else 0

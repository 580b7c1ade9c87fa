"""Why a request failed, in words."""

import contextlib
import time
from email.utils import parsedate_to_datetime

import requests
import urllib3
from requests_hardened.ip_filter import InvalidIPAddress

from retrieval.errors import AirdateError


class FetchError(AirdateError):
    def __init__(self, message: str, status: int | None = None, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.status = status  # None if the server gave none
        self.retry_after = retry_after  # seconds

    @property
    def may_pass(self) -> bool:
        """Whether the server is in trouble, as opposed to there being something wrong with the address."""
        return self.status is None or self.status in {408, 429} or self.status >= 500


class RefusedAddress(FetchError):
    """The door does not open for this address."""

    may_pass = False


def refusal(response: requests.Response, host: str) -> FetchError:
    message = f"{host} answered {response.status_code} {(response.reason or '')[:60]}".strip() + "."
    return FetchError(message, response.status_code, _retry_after(response.headers.get("Retry-After", "")))


def _retry_after(header: str) -> float | None:
    with contextlib.suppress(ValueError, OverflowError):
        if header.strip().isdecimal():
            return float(header)
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    return None


def explained(error: Exception, host: str) -> FetchError:
    if isinstance(error, InvalidIPAddress):
        return RefusedAddress(f"{host} is a private address. Set AIRDATE_FETCH_PRIVATE=1 to allow those.")
    if isinstance(error, requests.exceptions.SSLError | urllib3.exceptions.SSLError):
        return FetchError(f"{host} has no valid TLS certificate, or the secure connection failed.")
    if isinstance(error, requests.Timeout | urllib3.exceptions.ReadTimeoutError):
        return FetchError(f"{host} took too long to answer.")
    if isinstance(error, urllib3.exceptions.DecodeError):
        return FetchError(f"{host} sent compressed data that is damaged.")
    if isinstance(error, urllib3.exceptions.ProtocolError):
        return FetchError(f"{host} broke off the connection.")
    if isinstance(error, ValueError):
        return RefusedAddress(f"{host} is not a valid address.")
    if "resolve" in str(error):
        return FetchError(f"The name {host} was not found.")
    return FetchError(f"Could not connect to {host}.")

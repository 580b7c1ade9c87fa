"""Sending files in ranges, so that players can seek."""

import io
import os
import re
from pathlib import Path

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response

OPEN_RANGE_BYTES = 4 * 2**20  # a paused player then holds no connection, and asks again when it goes on
RANGE = re.compile(r"bytes=(\d{0,19})-(\d{0,19})")


class _Slice(io.FileIO):
    """A file that ends early. It stays seekable, so waitress sends it without keeping a thread."""

    stop = 0

    def read(self, size: int | None = -1) -> bytes:
        left = max(self.stop - self.tell(), 0)
        return super().read(left if size is None or size < 0 else min(size, left))


def send_file(request: HttpRequest, path: Path, content_type: str) -> HttpResponseBase:
    try:
        status = path.stat()
    except FileNotFoundError:
        raise Http404 from None
    tag = f'"{status.st_size:x}-{status.st_mtime_ns:x}"'
    response = get_conditional_response(request, etag=tag) or _content(
        request, path, status, tag, content_type
    )
    response["ETag"] = tag
    response["Accept-Ranges"] = "bytes"
    response["Cache-Control"] = "private, no-cache"  # browsers ask each time, so a withdrawal holds at once
    return response


def _content(
    request: HttpRequest, path: Path, status: os.stat_result, tag: str, kind: str
) -> HttpResponseBase:
    size = status.st_size
    is_current = request.headers.get("If-Range", tag) == tag
    asked = _asked_range(request.headers.get("Range", ""), size) if is_current else None
    if asked is not None and not asked:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    sent = asked or range(size)
    file = _Slice(path)
    file.seek(sent.start)
    file.stop = sent.start if request.method == "HEAD" else sent.stop
    response = FileResponse(file, content_type=kind, status=206 if asked else 200)
    response.block_size = 2**18
    response["Content-Length"] = len(sent)
    del response["Content-Disposition"]
    if asked:
        response["Content-Range"] = f"bytes {sent.start}-{sent.stop - 1}/{size}"
    return response


def _asked_range(header: str, size: int) -> range | None:
    """Empty if it lies outside the file. None if it is not one range, which a server may ignore."""
    match = RANGE.fullmatch(header.strip())
    first, last = match.groups() if match else ("", "")
    if not first:
        return range(max(size - int(last), 0), size) if last else None
    stop = int(last) + 1 if last else int(first) + OPEN_RANGE_BYTES
    return range(int(first), min(stop, size)) if stop > int(first) else None

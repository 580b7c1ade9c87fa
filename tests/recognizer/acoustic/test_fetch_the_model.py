import hashlib
import http.server
import random
import threading

import pytest

from recognizer.acoustic import fetching, model
from recognizer.acoustic.fetching import PublishedFile, download
from recognizer.acoustic.model import ModelUnavailable, is_whole, prepare_model, seal
from retrieval.progress import unwatched

CONTENT = random.Random(1).randbytes(300_000)
FILE = PublishedFile("weights", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())


class Hub(http.server.BaseHTTPRequestHandler):
    """Redirects as the real one does. `replies` has the bytes that each connection carries; None is a 503."""

    def do_GET(self):
        server = self.server
        if self.path != "/store":
            return self.begin(302, {"Location": "/store", "Content-Length": 0})
        asked = int(self.headers.get("Range", "bytes=0-")[6:-1])
        server.asked.append(asked)
        if (most := server.replies.pop(0)) is None:
            return self.send_error(503)
        start = asked if server.knows_ranges else 0
        self.begin(206 if start else 200, {"Content-Length": len(server.content) - start})
        return self.wfile.write(server.content[start : start + most])

    def begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    with http.server.HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.content, server.knows_ranges, server.asked = CONTENT, True, []
        server.url = f"http://127.0.0.1:{server.server_port}/file"
        monkeypatch.setattr(fetching, "hf_hub_url", lambda *_, **__: server.url)
        monkeypatch.setattr(fetching, "try_to_load_from_cache", lambda *_, **__: None)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_dropped_connection_is_taken_up_where_it_stopped(hub, tmp_path):
    hub.replies, shown = [100_000] * 3, []
    assert download(hub.url, FILE, tmp_path, shown.append).read_bytes() == CONTENT
    assert hub.asked == [0, 100_000, 200_000]
    assert shown == sorted(shown)
    assert shown[-1] == 1


@pytest.mark.parametrize("knows_ranges", [True, False])
def test_a_later_try_goes_on_after_an_outage(hub, tmp_path, knows_ranges):
    hub.replies, hub.knows_ranges = [100_000, None, FILE.size], knows_ranges
    with pytest.raises(ModelUnavailable, match=r"could not be downloaded: .*503.*resumes"):
        download(hub.url, FILE, tmp_path, unwatched)
    assert download(hub.url, FILE, tmp_path, unwatched).read_bytes() == CONTENT
    assert hub.asked[-1] == 100_000


@pytest.mark.parametrize("content", [CONTENT[::-1], CONTENT + b"more"], ids=["other", "longer"])
def test_a_wrong_file_is_thrown_away(hub, tmp_path, content):
    hub.replies, hub.content = [len(content)], content
    with pytest.raises(ModelUnavailable, match="damaged"):
        download(hub.url, FILE, tmp_path, unwatched)
    assert not list(tmp_path.iterdir())


def test_a_whole_model_needs_no_network_and_a_cut_one_is_fetched_again(hub, tmp_path, monkeypatch):
    folder, hub.replies = tmp_path / "model", [None]
    monkeypatch.setattr(model, "model_folder", lambda: folder)
    folder.mkdir()
    (folder / "joint.weights").write_bytes(CONTENT)
    assert not is_whole(folder)
    seal(folder)
    assert prepare_model() == folder
    assert not hub.asked
    (folder / "joint.weights").write_bytes(CONTENT[:100])
    with pytest.raises(ModelUnavailable):
        prepare_model()
    assert hub.asked

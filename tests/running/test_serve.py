import http.client
import os
import secrets
import signal
import socket
import stat

import psutil
import pytest
from django.urls import reverse
from waitress.adjustments import Adjustments

from archive.models import Token
from archive.server import admission
from benchmarks.installation import Installation, until

SITE = "archive.example"


def request(installation, path, form=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    connection = http.client.HTTPConnection("127.0.0.1", installation.port)
    connection.request("POST" if form else "GET", path, form, headers)
    return connection.getresponse()


def is_zombie(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_server_is_private_stands_alone_and_leaves_nothing_after_ctrl_c(tmp_path):
    with Installation(tmp_path / ("deep" * 30)) as installation:  # too deep for a socket's path
        server = installation.serve("--workers", 0)
        assert installation.welcome_link.startswith(installation.url)
        assert request(installation, "/status/").getheader("Location").startswith(reverse("login"))
        assert request(installation, "/upload/", "file=", Content_Length=str(2**30)).status == 413
        until(lambda: installation.count("archive_job WHERE state = 'done'"), "a worker did a job")
        assert "already running" in installation.attempt("serve", "--port", 0).stderr

        children = psutil.Process(server.pid).children(recursive=True)
        sockets = [each for child in children for each in child.net_connections("inet")]
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
        paths = [installation.data, *installation.data.rglob("*")]
        assert not [path for path in paths if path.exists() and stat.S_IMODE(path.stat().st_mode) & 0o077]

        os.killpg(server.pid, signal.SIGINT)
        assert server.wait() == 0
        assert not any(child.is_running() for child in children)
        assert "Traceback" not in installation.output
        assert installation.count("archive_worker") == 0


def test_a_killed_server_takes_its_processes_with_it(installation):
    server = installation.serve("--workers", 0)
    until(lambda: installation.process("chores worker"), "the workers start")
    children = psutil.Process(server.pid).children()
    server.kill()
    assert until(lambda: all(map(is_zombie, children)), "they end", 30)


def test_only_an_editor_may_send_a_large_body(editor, as_editor, as_reader, monkeypatch):
    monkeypatch.setattr(admission, "close_old_connections", lambda: None)  # would end the test's transaction

    def is_refused(credential):
        parser = admission.Parser(Adjustments(max_request_body_size=2**40))
        lines = ["POST /upload/ HTTP/1.1", "Host: localhost", credential, f"Content-Length: {2**30}", "", ""]
        parser.received("\r\n".join(lines).encode())
        return parser.error is not None and parser.error.code == 413

    assert is_refused("Cookie: sessionid=guessed") and is_refused("Authorization: Bearer guessed")
    assert is_refused(f"Cookie: sessionid={as_reader.session.session_key}")
    assert not is_refused(f"Cookie: sessionid={as_editor.session.session_key}")
    assert not is_refused(f"Authorization: Bearer {Token.issue(editor, 'Uploads')}")


def test_a_taken_port_gets_a_clear_message(installation):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        refusal = installation.attempt("serve", "--port", port)
    assert refusal.returncode
    assert refusal.stderr.splitlines() == [
        f"CommandError: Port {port} is taken by another program. Choose one with --port."
    ]


def test_behind_the_proxy_checks_pass_and_each_visitor_has_a_limit_of_their_own(tmp_path):
    with Installation(tmp_path, AIRDATE_URL=f"https://{SITE}", AIRDATE_PUBLIC="1") as installation:
        assert "no issues" in installation.run("check", "--deploy", "--fail-level", "WARNING")
        installation.serve("--workers", 0)
        assert request(installation, "/", Host=SITE).getheader("Location") == f"https://{SITE}/"

        def is_throttled(visitor):
            proxy = {"Host": SITE, "X_Forwarded_Proto": "https", "X_Forwarded_For": visitor}
            form = {"Origin": f"https://{SITE}", "Cookie": f"csrftoken={'a' * 32}", "X_CSRFToken": "a" * 32}
            body = f"username={secrets.token_hex()}"
            reply = request(installation, reverse("login"), body, **proxy, **form)
            assert reply.status in (200, 429)
            return b"Too many" in reply.read()

        # A visitor's own claim comes first in the header; the proxy appends what it saw.
        assert any(is_throttled(f"198.51.100.{number}, 192.0.2.1") for number in range(100))
        assert not is_throttled("192.0.2.2")


@pytest.mark.parametrize(
    "setting",
    [
        {"AIRDATE_URL": SITE},
        {"AIRDATE_TIMEZONE": "Berlin"},
        {"DATABASE_URL": "archive"},
        {"AIRDATE_FRAME_CACHE_GB": "lots"},
    ],
)
def test_a_wrong_setting_is_named_in_one_line(tmp_path, setting):
    refusal = Installation(tmp_path, **setting).attempt("verify")
    assert refusal.returncode
    assert len(refusal.stderr.splitlines()) == 1


def test_a_damaged_database_is_named_in_one_line(installation):
    installation.data.mkdir()
    (installation.data / "airdate.sqlite3").write_text("noise")
    refusal = installation.attempt("verify")
    assert refusal.stderr == "CommandError: The database cannot be used: file is not a database\n"


def test_a_script_can_create_the_administrator_in_an_empty_folder(installation):
    created = installation.run("createsuperuser", "--noinput", "--username", "ada", "--email", "")
    assert "created successfully" in created


def test_help_shows_each_command_and_loads_no_model_or_queue(tmp_path):
    shown = Installation(tmp_path, PYTHONPROFILEIMPORTTIME="1").attempt("--help")
    assert all(f"  {name} " in shown.stdout for name in ("serve", "import_media", "evaluate", "restore"))
    imported = {line.rpartition("|")[2].strip() for line in shown.stderr.splitlines()}
    assert "django" in imported
    assert not imported & {"onnxruntime", "av", "rq", "trafilatura"}

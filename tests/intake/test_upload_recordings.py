from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from archive.intake import uploads
from archive.models import Broadcast
from tests.media import make_media


def send(client, files, **fields):
    named = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return client.post(reverse("upload"), {"files": named, **fields})


def test_the_form_takes_several_files_without_a_script(as_editor, tmp_path, settings, data_dir):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 1
    files = {name: make_media(tmp_path / name, {}, seconds=1).read_bytes() for name in ("a.m4a", "b.ts")}
    page = send(
        as_editor, files | {"<i>.mp3": b"<html>", "c.srt": b"1"}, aired="31.7.2024", language="sk"
    ).text

    assert page.count("Added: aired 2024-07-31, Slovak, to be transcribed.") == 2
    assert "&lt;i&gt;.mp3" in page and "This is a web page" in page and "like none of the recordings" in page
    assert {(each.folder / each.original).read_bytes() for each in Broadcast.objects.all()} == set(
        files.values()
    )
    assert not list((data_dir / "incoming").iterdir())


def test_each_recording_gets_its_own_sidecars_and_the_captions_in_its_language(as_editor, tmp_path):
    files = {name: make_media(tmp_path / name, {}, seconds=1).read_bytes() for name in ("a.m4a", "a.2.ts")}
    for name in ("a.2.srt", "a.de.srt", "a.en.srt"):
        files[name] = f"00:00:00,000 --> 00:00:01,000\n{name}".encode()
    send(as_editor, files | {"a.json": b'{"title": "Ferry"}'}, language="en")

    texts = {broadcast.title: broadcast.current.transcript.text for broadcast in Broadcast.objects.all()}
    assert texts == {"Ferry": "a.en.srt", "a.2": "a.2.srt"}


def test_an_ambiguous_date_is_refused(as_editor, tmp_path):
    content = make_media(tmp_path / "a.m4a", {}, seconds=1).read_bytes()
    assert "either number could be the month" in send(as_editor, {"a.m4a": content}, aired="01/02/2024").text
    assert not Broadcast.objects.exists()


def test_a_file_over_the_limit_is_refused(as_editor, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_BYTES", 10)
    assert "The file is larger than" in send(as_editor, {"a.mp3": bytes(11)}).text

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from archive.intake.importing import import_recording
from archive.media.playback import make_playback
from archive.models import Broadcast
from tests.intake.kinds import KINDS, make_kind
from tests.media import make_media

# Seeks, plays, and reads the clock of the player at the first loud sample.
FIRST_BEEP = """async ([address, start]) => {
  const video = Object.assign(document.createElement("video"), { src: address, currentTime: start });
  await new Promise((done, fail) => Object.assign(video, { onseeked: done, onerror: fail }));
  const audio = new AudioContext(), meter = audio.createAnalyser(), samples = new Float32Array(meter.fftSize);
  audio.createMediaElementSource(video).connect(meter).connect(audio.destination);
  await video.play();
  while (!video.ended && !samples.some((sample) => sample > 0.1)) {
    await new Promise((done) => setTimeout(done, 10));
    meter.getFloatTimeDomainData(samples);
  }
  return [video.currentTime, video.videoWidth / video.videoHeight];
}"""


def test_several_files_are_uploaded_each_with_its_own_outcome(visit, editor, tmp_path):
    for name, text in {"a.srt": "00:00:00,000 --> 00:00:01,000\nGood evening.", "c.mp3": "<html>"}.items():
        (tmp_path / name).write_text(text)
    make_media(tmp_path / "a.m4a", {}, seconds=1)
    (tmp_path / "b.m4a").write_bytes((tmp_path / "a.m4a").read_bytes())
    page = visit(reverse("upload"), editor)
    page.get_by_label("Recordings").set_input_files(sorted(tmp_path.iterdir()))
    page.get_by_label("Air date").fill("2024-07-31")
    page.get_by_role("button", name="Upload").click()

    outcomes = ["Added: aired 2024-07-31", "Already in the archive", "This is a web page"]
    expect(page.locator("#uploads li")).to_contain_text(outcomes, timeout=60_000)
    assert Broadcast.objects.get().current.transcript.text == "Good evening."


@pytest.mark.parametrize(
    ("name", "shape"), [("long-dropout.ts", 4 / 3), ("anamorphic.mpg", 16 / 9), ("phone.mov", 3 / 4)]
)
def test_the_browser_plays_a_sound_at_its_time_in_the_transcript(visit, reader, tmp_path, name, shape):
    broadcast, beep = import_recording(make_kind(tmp_path, name))[0], KINDS[name][1][-1]
    make_playback(broadcast)
    page = visit(broadcast.get_absolute_url(), reader)
    heard_at, shown = page.evaluate(FIRST_BEEP, [reverse("media", args=[broadcast.pk]), beep - 0.6])

    assert heard_at == pytest.approx(beep, abs=0.4)
    assert shown == pytest.approx(shape, abs=0.03)

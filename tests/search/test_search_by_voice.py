import io
import wave

from archive.search import voice
from archive.views.voice import DICTATIONS_PER_MINUTE


def speak(client, recording, language="en"):
    response = client.post(f"/search/voice?language={language}", recording, "application/octet-stream")
    return response.status_code, response.text


def silence(seconds):
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000 * seconds))
    return file.getvalue()


def test_a_long_recording_is_refused(as_reader):
    assert speak(as_reader, silence(20)) == (400, "A spoken search can be at most 15 seconds long.")
    assert speak(as_reader, bytes(voice.MAX_BYTES + 1))[0] == 413


def test_what_is_no_recording_gets_a_message(as_reader):
    status, message = speak(as_reader, b"<html>Sign in</html>")
    assert status == 400 and "\n" not in message and "recording" in message


def test_one_visitor_speaks_at_a_time(as_reader):
    with voice._one_at_a_time:
        assert speak(as_reader, silence(1))[0] == 429


def test_the_rate_is_limited(as_reader):
    statuses = [speak(as_reader, b"", "klingon")[0] for _ in range(2 * DICTATIONS_PER_MINUTE + 1)]
    assert statuses[0] == 400 and 429 in statuses

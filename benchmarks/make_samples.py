"""Makes the demo's video and the tests' speech from their scripts, with a synthetic voice.

    python -m benchmarks.make_samples --fonts /usr/share/fonts/opentype/inter

Needs piper-tts, Pillow and the Inter typeface. The voice is trained on LJ Speech (public domain).
Synthesis is random, so check the demo's corrections afterwards: tests/recognizer/test_demo_bulletin.py.
"""

import argparse
import json
import textwrap
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from huggingface_hub import hf_hub_download
from PIL import Image, ImageDraw, ImageFont
from piper import PiperVoice, SynthesisConfig

ROOT = Path(__file__).parent.parent
DEMO, FIXTURES = ROOT / "archive" / "demo", ROOT / "tests" / "fixtures"
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
RATE = 22_050
SENTENCE_PAUSE, STORY_PAUSE = 0.45, 1.2
WIDTH, HEIGHT, PICTURES_PER_SECOND = 1280, 720, 10


def speak(voice: PiperVoice, text: str, pause_after: float) -> np.ndarray:
    style = SynthesisConfig(length_scale=1.05, noise_scale=0.4, noise_w_scale=0.5, volume=0.8)
    pause = np.zeros(round(SENTENCE_PAUSE * RATE), np.float32)
    parts = [
        part for sentence in voice.synthesize(text, style) for part in (pause, sentence.audio_float_array)
    ]
    return np.pad(np.concatenate(parts), (0, round(pause_after * RATE)))


def title_card(story: dict[str, str], channel: str, fonts: Path) -> Image.Image:
    def write(x: int, y: int, text: str, weight: str, size: int, color: str, anchor: str = "la") -> None:
        font = ImageFont.truetype(fonts / f"Inter-{weight}.otf", size)
        draw.text((x, y), text, color, font, anchor, spacing=size // 5)

    shade = Image.linear_gradient("L").transpose(Image.Transpose.ROTATE_90).resize((WIDTH, HEIGHT))
    card = Image.composite(
        *(Image.new("RGB", shade.size, color) for color in (story["color"], "#0b1220")), shade
    )
    draw = ImageDraw.Draw(card, "RGBA")
    for radius in range(110, 700, 110):
        draw.circle((1120, 330), radius, "#ffffff08", "#ffffff1c", 2)
    draw.circle((92, 86), 12, "#ff6b57")
    write(118, 86, channel.upper(), "Bold", 28, "white", "lm")
    write(80, 236, story["section"].upper(), "SemiBold", 28, "#ffd479")
    write(76, 284, textwrap.fill(story["headline"], 22), "Bold", 84, "white")
    draw.rounded_rectangle((846, 62, 1200, 110), 24, "#00000066")
    write(1023, 86, "Synthetic voice · fictional news", "Medium", 21, "white", "mm")
    return card


def write_speech(
    container: av.container.OutputContainer, stream: av.AudioStream, samples: np.ndarray
) -> None:
    frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), format="flt", layout="mono")
    frame.sample_rate, frame.pts, frame.time_base = RATE, 0, Fraction(1, RATE)
    container.mux([*stream.encode(frame), *stream.encode()])


def write_video(path: Path, cards: Sequence[Image.Image], speeches: Sequence[np.ndarray]) -> None:
    """Each card stays for its speech, under a line that shows how far that has come."""
    ends = np.cumsum([len(speech) for speech in speeches]) / RATE
    with av.open(path, "w", options={"movflags": "+faststart"}) as container:
        video = container.add_stream(
            "libx264", PICTURES_PER_SECOND, {"crf": "27", "g": "50", "tune": "stillimage"}
        )
        video.width, video.height, video.pix_fmt = WIDTH, HEIGHT, "yuv420p"
        audio = container.add_stream("aac", RATE, layout="mono", bit_rate=56_000)
        write_speech(container, audio, np.concatenate(speeches))
        for seconds in np.arange(0, ends[-1], 1 / PICTURES_PER_SECOND):
            number = int(np.searchsorted(ends, seconds, "right"))
            done = 1 - (ends[number] - seconds) * RATE / len(speeches[number])
            picture = cards[number].copy()
            ImageDraw.Draw(picture).rectangle((80, 540, 81 + 400 * done, 545), "#ffd479")
            container.mux(video.encode(av.VideoFrame.from_image(picture)))
        container.mux(video.encode())


def make_demo(voice: PiperVoice, fonts: Path) -> None:
    bulletin = json.loads((DEMO / "bulletin.json").read_text())
    cards = [title_card(story, bulletin["channel"], fonts) for story in bulletin["script"]]
    write_video(
        DEMO / "bulletin.mp4",
        cards,
        [speak(voice, story["text"], STORY_PAUSE) for story in bulletin["script"]],
    )


def make_fixtures(voice: PiperVoice) -> None:
    for name, text in json.loads((FIXTURES / "speech.json").read_text()).items():
        with av.open(FIXTURES / name, "w") as container:
            stream = container.add_stream("libopus", 24_000, layout="mono", bit_rate=32_000)
            write_speech(container, stream, speak(voice, text, SENTENCE_PAUSE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", type=Path, required=True, help="the folder with Inter-Bold.otf")
    parser.add_argument("--only", choices=["demo", "fixtures"])
    options = parser.parse_args()
    voice = PiperVoice.load(
        *(hf_hub_download("rhasspy/piper-voices", VOICE + ending) for ending in ("", ".json"))
    )
    if options.only != "fixtures":
        make_demo(voice, options.fonts)
    if options.only != "demo":
        make_fixtures(voice)


if __name__ == "__main__":
    main()

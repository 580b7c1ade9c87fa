"""Small recordings with beeps, and a white flash at each beep, so that times can be checked."""

from fractions import Fraction

import av
import numpy as np

from recognizer.audio import SAMPLE_RATE, read_audio

BEEPS = (1.0, 4.0)
BEEP_SECONDS = 0.4


def make_media(path, *tracks, seconds=5, video=None, clock=0, tags=None, options=None, format=None):
    """Each track is a dict of `add_sound`'s arguments, and `video` one of `add_picture`'s."""
    with av.open(str(path), "w", format=format, container_options=options or {}) as output:
        output.metadata.update(tags or {})
        makers = [add_picture(output, seconds, **video)] if video is not None else []
        makers += [add_sound(output, seconds, **track) for track in tracks]
        packets = [packet for make in makers for packet in make()]
        for packet in sorted(packets, key=lambda packet: packet.dts * packet.time_base):
            shift = round(clock / packet.time_base)
            packet.pts, packet.dts = packet.pts + shift, packet.dts + shift
            output.mux(packet)
    return path


def add_sound(
    output, seconds, codec="aac", rate=48_000, layout="mono", gains=(1,), beeps=BEEPS, lost=(0, 0), **marks
):
    """`gains` has one number a channel. The packets of the stretch `lost` are left out."""
    stream = output.add_stream(codec, rate, layout=layout, bit_rate=64_000 * min(len(gains), 4))
    stream.disposition = marks.pop("disposition", av.stream.Disposition(0)).value
    stream.metadata.update(marks)
    time = np.arange(int(seconds * rate)) / rate
    tone = 0.4 * np.sin(2 * np.pi * 500 * time) * is_during(beeps, time)
    frame = av.AudioFrame.from_ndarray(np.outer(tone, gains).astype(np.float32).reshape(1, -1), "flt", layout)
    frame.sample_rate, frame.pts, frame.time_base = rate, 0, Fraction(1, rate)

    def make():
        parts = av.AudioResampler(stream.format, layout, rate, frame_size=rate // 25).resample(frame)
        packets = [packet for part in [*parts, None] for packet in stream.encode(part)]
        return [packet for packet in packets if not lost[0] <= packet.pts * packet.time_base < lost[1]]

    return make


def add_picture(
    output, seconds, codec="libx264", size=(64, 48), pixels="yuv420p", rate=10, beeps=BEEPS, **odd
):
    """The top left corner is white. `odd` takes aspect, rotation, interlaced and the codec's options."""
    stream = output.add_stream(codec, rate, width=size[0], height=size[1], pix_fmt=pixels)
    stream.codec_context.gop_size = rate
    stream.codec_context.sample_aspect_ratio = odd.pop("aspect", Fraction(1))
    if rotation := odd.pop("rotation", 0):
        stream.set_display_rotation(rotation)
    if odd.pop("interlaced", False):
        odd["flags"] = "+ilme+ildct"
    stream.options = odd

    def make():
        packets = []
        for number in range(int(seconds * rate)):
            image = np.full((size[1], size[0], 3), 255 * is_during(beeps, number / rate), np.uint8)
            image[: size[1] // 4, : size[0] // 4] = 255
            frame = av.VideoFrame.from_ndarray(image, "rgb24")
            frame.pts, frame.time_base = number, Fraction(1, rate)
            packets += stream.encode(frame)
        return packets + stream.encode(None)

    return make


def is_during(beeps, time):
    return sum(((start <= time) & (time < start + BEEP_SECONDS) for start in beeps), np.zeros_like(time))


def onsets(times, levels):
    """When a signal rises after a quiet stretch."""
    loud = np.asarray(times)[np.asarray(levels)]
    return list(loud[np.diff(loud, prepend=-np.inf) > 0.25])


def beeps_in(path, **choice):
    samples = np.concatenate(list(read_audio(path, **choice)))
    return onsets(np.arange(len(samples)) / SAMPLE_RATE, abs(samples) > 0.15)


def flashes_in(path):
    with av.open(str(path)) as media:
        frames = [
            (frame.time, frame.to_ndarray(format="gray").mean() > 200) for frame in media.decode(video=0)
        ]
    return onsets(*zip(*frames, strict=True))

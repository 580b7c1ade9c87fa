"""What broadcasters, recorders and publishers produce, each with the times at which its beeps belong."""

from fractions import Fraction

import av
from av.stream import Disposition

from tests.media import BEEPS, make_media

STEREO = {"layout": "stereo", "gains": (1, 1)}
MPEG2 = {"codec": "mpeg2video", "rate": 25}
WRAP_SECONDS = 2**33 / 90_000
KINDS = {}


def kind(name, *tracks, beeps=BEEPS, **arguments):
    KINDS[name] = (lambda path: make_media(path, *tracks, **arguments)), beeps


def made(name, beeps=BEEPS):
    return lambda make: KINDS.setdefault(name, (make, beeps))


kind("podcast.mp3", {"codec": "libmp3lame", **STEREO})
kind("telephone.wav", {"codec": "pcm_mulaw", "rate": 8000})
kind("studio.flac", {"codec": "flac", "rate": 96_000})
kind("stream.ogg", {"codec": "libopus"})
kind("inverted.flac", {"codec": "flac", "layout": "stereo", "gains": (1, -1)})
kind("inverted.m4a", {"layout": "stereo", "gains": (1, -1)})
kind("dead-left.wav", {"codec": "pcm_s16le", "layout": "stereo", "gains": (0, 0.6)})
kind("centre-only.ts", {"codec": "ac3", "layout": "5.1(side)", "gains": (0, 0, 1, 0, 0, 0)}, video={})
kind("sixteen-channels.wav", {"codec": "pcm_s24le", "layout": "hexadecagonal", "gains": (1, 1, *[0] * 14)})
kind("fourth-microphone.wav", {"codec": "pcm_s24le", "layout": "3.1", "gains": (0, 0, 0, 1)})
kind("joined-after-days.ogg", {"codec": "libopus"}, clock=200_000)
kind("web.mp4", STEREO, video={})
kind("tuner.ts", STEREO, video={}, options={"mpegts_flags": "latm"})
kind("fragments.mp4", {}, video={}, options={"movflags": "frag_keyframe+empty_moov"}, clock=900)
kind("clock-at-ten-hours.ts", {}, video={}, clock=36_000)
kind("clock-wraps.ts", {}, video={}, clock=WRAP_SECONDS - 3)
kind("audio-starts-late.mp4", {"lost": (-1, 0.8)}, video={})
kind(
    "audio-starts-very-late.ts",
    {"lost": (-1, 11), "beeps": [12]},
    video={"beeps": [12]},
    seconds=13,
    beeps=[12],
)
kind("dropout.mkv", {"lost": (2, 3.5)}, video={})
kind(
    "long-dropout.ts",
    {"lost": (2, 70), "beeps": [1, 71], "rate": 8000},
    video={"beeps": [1, 71]},
    seconds=72,
    beeps=[1, 71],
)
kind("radio-dropout.ts", {"codec": "mp2", "lost": (2, 3.5)})
kind(
    "described.ts",
    {"beeps": [2], "language": "eng", "disposition": Disposition.visual_impaired},
    {"language": "eng"},
    video={},
)
kind(
    "dubbed.mkv",
    {"beeps": [2], "language": "ger", "disposition": Disposition.default},
    {"language": "eng"},
    video={},
)
kind("two-tracks.mp4", {"beeps": [2], "language": "fra"}, {"language": "eng"}, video={})
kind(
    "spare-track-first.mxf",
    {"codec": "pcm_s24le", "beeps": []},
    {"codec": "pcm_s24le"},
    video=MPEG2 | {"pixels": "yuv422p"},
)
kind("anamorphic.mpg", {"codec": "mp2"}, video=MPEG2 | {"aspect": Fraction(4, 3), "interlaced": True})
kind("interlaced-h264.ts", {}, video={"interlaced": True, "size": (64, 64)})
kind("old-site.wmv", {"codec": "wmav2", "rate": 44_100}, video={"codec": "wmv2"})
kind("old-site.flv", {"codec": "libmp3lame", "rate": 44_100}, video={"codec": "flv"})
kind("live.flv", {}, video={}, clock=5000)
kind("capture.avi", {"codec": "libmp3lame"}, video={"codec": "mpeg4", "bf": "2"})
kind("h264.avi", {"codec": "pcm_s16le"}, video={"rate": 25})
kind("ten-bit.mkv", {}, video={"pixels": "yuv420p10le"})
kind("odd-size.mov", {"codec": "pcm_s16le"}, video={"codec": "mjpeg", "pixels": "yuvj444p", "size": (65, 49)})
kind("screen.mov", {}, video={"codec": "png", "pixels": "rgb24"})
kind("phone.mp4", {}, video={"codec": "mpeg4", "rotation": -90})
kind("phone.mov", {}, video={"rotation": -90})
kind("video.webm", {"codec": "libopus"}, video={"codec": "libvpx-vp9"})


def joined(path, *parts):
    path.write_bytes(b"".join(part.read_bytes() for part in parts))
    return path


def segment(path, name, *tracks, **arguments):
    return make_media(path.with_name(name), *(tracks or [{}]), **arguments)


@made("clock-restarts.ts", [1, 4, 6, 9])
def _(path):
    return joined(path, segment(path, "a.ts", video={}, clock=500), segment(path, "b.ts", video={}))


@made("clock-leaps-and-size-changes.ts", [1, 4, 6, 9])
def _(path):
    return joined(
        path, segment(path, "a.ts", video={}), segment(path, "b.ts", video={"size": (128, 96)}, clock=7200)
    )


@made("stereo-then-surround.ts", [1, 4, 6, 9])
def _(path):
    surround = {"codec": "ac3", "layout": "5.1(side)", "gains": (0, 0, 1, 0, 0, 0)}
    first = segment(path, "a.ts", {"codec": "ac3", **STEREO}, video={}, clock=10)
    return joined(path, first, segment(path, "b.ts", surround, video={}, clock=15))


@made("rate-changes.aac", [1, 4, 6, 9])
def _(path):
    return joined(path, segment(path, "a.aac", STEREO), segment(path, "b.aac", {"rate": 22_050}))


@made("advert-spliced-in.mp3", [1, 4, 6, 9])
def _(path):
    advert = segment(path, "b.mp3", {"codec": "libmp3lame", "rate": 22_050})
    return joined(path, segment(path, "a.mp3", {"codec": "libmp3lame", **STEREO}), advert)


@made("chained.ogg", [1, 4, 6, 9])
def _(path):
    return joined(path, *(segment(path, name, {"codec": "libopus"}) for name in ("a.ogg", "b.ogg")))


@made("multiplex.ts")
def _(path):
    """Two channels in one file. The other one has the larger picture."""
    other = segment(path, "a.ts", {"beeps": [2], "language": "ger"}, video={"beeps": [2], "size": (128, 96)})
    wanted = segment(path, "b.ts", {"language": "eng"}, video={})
    with av.open(str(other)) as first, av.open(str(wanted)) as second, av.open(str(path), "w") as output:
        copies = {
            stream: output.add_stream_from_template(stream) for stream in (*first.streams, *second.streams)
        }
        for stream, copy in copies.items():
            copy.metadata.update(stream.metadata)
        for packet in [packet for source in (first, second) for packet in source.demux() if packet.size]:
            packet.stream = copies[packet.stream]
            output.mux(packet)
    return path


@made("recorder-was-killed.wav")
def _(path):
    """Its header still states the greatest length, here 74 hours."""
    data = bytearray(make_media(path, {"codec": "pcm_u8", "rate": 8000}).read_bytes())
    size = data.index(b"data") + 4
    data[size : size + 4] = (2**31 - 1).to_bytes(4, "little")
    path.write_bytes(data)
    return path


@made("bad-reception.ts")
def _(path):
    data = bytearray(make_media(path, {}, video={}).read_bytes())
    middle = len(data) // 2
    data[middle : middle + 1500] = bytes(range(250)) * 6
    path.write_bytes(data)
    return path


@made("one-timestamp-garbled.ts")
def _(path):
    with av.open(str(segment(path, "a.ts", video=MPEG2))) as source, av.open(str(path), "w") as output:
        copies = {stream: output.add_stream_from_template(stream) for stream in source.streams}
        packets = [packet for packet in source.demux() if packet.size]
        [packet for packet in packets if packet.stream.type == "video"][50].pts += 2**28
        for packet in packets:
            packet.stream = copies[packet.stream]
            output.mux(packet)
    return path


@made("cover-art.mp3")
def _(path):
    source = segment(path, "a.mp3", {"codec": "libmp3lame"})
    with av.open(str(source)) as sound, av.open(str(path), "w") as output:
        audio = output.add_stream_from_template(sound.streams.audio[0])
        cover = output.add_stream("mjpeg", 1, width=32, height=32, pix_fmt="yuvj420p")
        cover.disposition = Disposition.attached_pic.value
        output.mux(cover.encode(av.VideoFrame(32, 32, "yuvj420p")) + cover.encode(None))
        for packet in sound.demux():
            if packet.size:
                packet.stream = audio
                output.mux(packet)
    return path


def make_kind(folder, name):
    return KINDS[name][0](folder / name)

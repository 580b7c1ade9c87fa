"""Cutting a clip from the playable copy, with its subtitles inside."""

import struct
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

import av
from av.container import OutputContainer
from av.packet import Packet
from av.stream import Stream

from archive.exports.cues import Cue
from archive.media.writing import Copy, open_mp4
from recognizer.audio.opening import open_media

MILLISECOND = Fraction(1, 1000)
AUDIO_LEAD_SECONDS = 0.2  # a decoder needs the packets before the first one heard
SUBTITLE_STYLE = b"[Script Info]\nScriptType: v4.00+\n"


def write_clip(source: Path, start: float, end: float, subtitles: Sequence[Cue], target: Path) -> None:
    """Nothing is re-encoded: the file begins at a keyframe, and its edit list has players skip to `start`."""
    with open_media(source) as media, open_mp4(target) as output:
        streams = [*media.streams.video[:1], media.streams.audio[0]]
        tracks = {stream.index: Copy(output, stream) for stream in streams}
        if subtitles:
            _write_subtitles(output, subtitles, end - start)
        media.seek(int(max(start - AUDIO_LEAD_SECONDS, 0) * av.time_base))
        for packet in media.demux(streams):
            if packet.pts is None or packet.dts is None or not tracks:
                break
            if packet.dts * packet.time_base >= end:
                tracks.pop(packet.stream_index, None)
            elif track := tracks.get(packet.stream_index):
                shift = round(start / packet.time_base)
                packet.pts, packet.dts = packet.pts - shift, packet.dts - shift
                track.write(packet)


def _write_subtitles(output: OutputContainer, subtitles: Sequence[Cue], duration: float) -> None:
    stream = output.add_stream("mov_text")
    stream.time_base = stream.codec_context.time_base = MILLISECOND
    stream.codec_context.subtitle_header = SUBTITLE_STYLE
    for cue in subtitles:
        if (packet := _timed_text(stream, cue, duration)).duration:
            output.mux(packet)


def _timed_text(stream: Stream, cue: Cue, duration: float) -> Packet:
    """The text after its length. Writing it directly keeps FFmpeg from reading any of it as markup."""
    text = cue.text.encode()[:2000]
    packet: Packet = Packet(struct.pack(">H", len(text)) + text)
    packet.stream, packet.time_base, packet.is_keyframe = stream, MILLISECOND, True
    packet.pts = packet.dts = round(cue.start * 1000)
    packet.duration = max(round(min(cue.end, duration) * 1000) - packet.pts, 0)
    return packet

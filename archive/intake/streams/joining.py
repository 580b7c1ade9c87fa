"""Joining a stream's pieces into a file in which each outage is a gap of its true length."""

import contextlib
import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

import av
from av.container import InputContainer
from av.packet import Packet
from av.stream import Stream

from archive.intake.streams.spool import PICTURE, SOUND, Piece, Spool
from archive.media.writing import Copy
from recognizer.audio import MediaError, probe
from recognizer.audio.opening import open_media
from recognizer.audio.timeline import TRUE_GAPS_TAG, Recording, clock_for, restamped
from recognizer.audio.tracks import main_video

SHORTEST_GAP = 0.5  # a server's buffer can hide an outage, but the cut is still there
CLOCKS_AGREE_WITHIN = 30


@dataclass
class Part:
    piece: Piece
    origin: float  # of the piece's own clock
    track: int | None = None  # of the sound; None in a piece that has only the picture
    duration: float = 0
    shape: tuple[object, ...] = ()  # what must stay the same within a file
    offset: float = 0  # in the joined file


@dataclass(frozen=True)
class Take:
    path: Path
    start: float  # Unix time
    duration: float
    interruptions: list[list[float]]


def takes(spool: Spool, language: str) -> Iterator[Take]:
    """One, unless the stream came back in another format. The same pieces give the same bytes."""
    sounds = list(filter(None, (_sound(piece, language) for piece in spool.pieces() if piece.kind == SOUND)))
    pictures = list(filter(None, (_picture(piece) for piece in spool.pieces() if piece.kind == PICTURE)))
    for number, (_, group) in enumerate(groupby(sounds, key=lambda part: part.shape)):
        parts = list(group)
        gaps, path = _place(parts), parts[0].piece.path
        own_pictures = [picture for picture in pictures if _nearest(picture, sounds) in parts]
        try:
            if own_pictures or len(parts) > 1:
                path = spool.folder / f"joined-{number}.mkv"
                _write(parts, [_align(picture, _nearest(picture, sounds)) for picture in own_pictures], path)
        except ValueError:  # Matroska cannot hold every codec
            yield from (Take(part.piece.path, part.piece.start, part.duration, []) for part in parts)
        else:
            yield Take(path, parts[0].piece.start, parts[-1].offset + parts[-1].duration, gaps)


def _sound(piece: Piece, language: str) -> Part | None:
    with contextlib.suppress(MediaError), Recording(piece.path, language) as recording:
        audio, video = recording.audio, recording.video
        shape = (audio.codec.id, audio.sample_rate, audio.channels, audio.codec_context.extradata)
        picture = video and (video.codec.id, (video.codec_context.extradata or b"").strip(b"\0"))
        duration = probe(piece.path, track=recording.track).duration
        return Part(piece, recording.clock.origin, recording.track, duration, (shape, picture))
    return None


def _picture(piece: Piece) -> Part | None:
    with contextlib.suppress(MediaError), open_media(piece.path) as container:
        return Part(piece, clock_for(container).origin) if main_video(container) else None
    return None


def _place(parts: list[Part]) -> list[list[float]]:
    """Sets the offsets, and returns the gaps."""
    gaps = []
    for before, part in pairwise(parts):
        part.offset = end = before.offset + before.duration
        if not part.piece.follows:
            part.offset += max(part.piece.start - before.piece.start - before.duration, SHORTEST_GAP)
            gaps.append([round(end, 2), round(part.offset, 2)])
    return gaps


def _nearest(picture: Part, sounds: list[Part]) -> Part:
    begun = [sound for sound in sounds if sound.piece.start <= picture.piece.start + CLOCKS_AGREE_WITHIN]
    return min(begun or sounds, key=lambda sound: abs(sound.piece.start - picture.piece.start))


def _align(picture: Part, sound: Part) -> Part:
    """By their timestamps where they share a clock, and else by when they were sent."""
    by_stamps, by_arrival = picture.origin - sound.origin, picture.piece.start - sound.piece.start
    picture.offset = sound.offset + (
        by_stamps if abs(by_stamps - by_arrival) < CLOCKS_AGREE_WITHIN else by_arrival
    )
    return picture


def _write(sounds: list[Part], pictures: list[Part], target: Path) -> None:
    target.unlink(missing_ok=True)  # it may be linked into the archive already
    with av.open(
        f"file:{target}", "w", format="matroska", container_options={"fflags": "+bitexact"}
    ) as output:
        output.metadata[TRUE_GAPS_TAG] = "1"
        tracks: dict[str, Copy] = {}
        for part in sounds[:1] + pictures[:1]:
            with open_media(part.piece.path) as container:
                tracks |= {
                    stream.type: Copy(output, stream) for stream in _streams(container, part, bool(pictures))
                }
        runs = [_packets(parts, bool(pictures)) for parts in (sounds, pictures)]
        for _, packet in heapq.merge(*runs, key=lambda timed: timed[0]):
            tracks[packet.stream.type].write(packet)


def _streams(container: InputContainer, part: Part, picture_is_apart: bool) -> list[Stream]:
    video = None if part.track and picture_is_apart else main_video(container)
    audio = container.streams.audio[part.track - 1] if part.track else None
    return [stream for stream in (video, audio) if stream]


def _packets(parts: list[Part], picture_is_apart: bool) -> Iterator[tuple[float, Packet]]:
    for part in parts:
        with open_media(part.piece.path) as container:
            for packet in restamped(
                container, _streams(container, part, picture_is_apart), clock_for(container)
            ):
                if packet.pts is not None and packet.dts is not None:
                    shift = round(part.offset / packet.time_base)
                    packet.pts, packet.dts = packet.pts + shift, packet.dts + shift
                    yield float(packet.dts * packet.time_base), packet

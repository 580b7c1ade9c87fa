"""Turning any video frame into a progressive, upright one with square pixels."""

from collections.abc import Iterator
from fractions import Fraction

import av
from av.video.stream import VideoStream

CLOCK = Fraction(1, 90_000)
# By degrees anticlockwise
TURNS = {90: [("transpose", "cclock")], 180: [("hflip", ""), ("vflip", "")], 270: [("transpose", "clock")]}


def shown_size(stream: VideoStream, frame: av.VideoFrame, longest_side: int) -> tuple[int, int]:
    """In even numbers, as H.264 needs."""
    width, height = frame.width * (stream.sample_aspect_ratio or Fraction(1)), Fraction(frame.height)
    if frame.rotation % 180 == 90:
        width, height = height, width
    scale = min(Fraction(1), longest_side / max(width, height))
    return max(2, round(width * scale / 2) * 2), max(2, round(height * scale / 2) * 2)


class Straightener:
    """Frames go in with times in CLOCK ticks. They come out in one size, even if the source's changes."""

    def __init__(self, size: tuple[int, int], rotation: int, pixels: str = "yuv420p") -> None:
        self._filters = [
            ("bwdif", "mode=send_frame:deint=interlaced"),
            *TURNS.get(rotation % 360, []),
            ("scale", f"{size[0]}:{size[1]}:out_range={'pc' if 'j' in pixels else 'tv'}"),
            ("format", pixels),
        ]
        self._shape: tuple[int, int, str] | None = None
        self._graph: av.filter.Graph | None = None

    def push(self, frame: av.VideoFrame | None) -> Iterator[av.VideoFrame]:
        """None brings out the frame that the deinterlacer holds back."""
        shape = (frame.width, frame.height, frame.format.name) if frame else None
        if shape != self._shape:
            yield from self._run(None)
            self._shape, self._graph = shape, self._build(frame) if frame else None
        if frame:
            yield from self._run(frame)

    def _build(self, frame: av.VideoFrame) -> av.filter.Graph:
        graph = av.filter.Graph()
        source = graph.add_buffer(
            width=frame.width, height=frame.height, format=frame.format, time_base=CLOCK
        )
        steps = [graph.add(name, arguments or None) for name, arguments in self._filters]
        graph.link_nodes(source, *steps, graph.add("buffersink")).configure()
        return graph

    def _run(self, frame: av.VideoFrame | None) -> Iterator[av.VideoFrame]:
        if self._graph is None:
            return
        self._graph.vpush(frame)
        while True:
            try:
                yield self._graph.vpull()
            except (BlockingIOError, EOFError):
                return

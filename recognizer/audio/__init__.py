"""Recordings of any make, read onto the one timeline that transcripts and the player share."""

from recognizer.audio.opening import MediaError
from recognizer.audio.probing import MediaInfo, probe
from recognizer.audio.reading import SAMPLE_RATE, read_audio

__all__ = ["SAMPLE_RATE", "MediaError", "MediaInfo", "probe", "read_audio"]

"""Measuring both passes against reference transcripts."""

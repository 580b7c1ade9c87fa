"""Transcripts as files and citations. Nothing here imports Django."""

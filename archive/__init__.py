"""Broadcasts, their media and transcripts, search, jobs, pages and the API."""

"""Revisions of a transcript, and what editors do to them."""

"""Backups, checks and retention."""

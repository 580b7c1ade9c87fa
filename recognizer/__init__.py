"""Audio, date and language in; transcript out."""

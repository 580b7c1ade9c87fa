"""Feeds, articles, their index, and what a word is in each language."""

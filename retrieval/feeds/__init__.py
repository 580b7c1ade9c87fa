"""Feeds: finding, reading and polling them."""

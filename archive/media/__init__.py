"""What is made from a recording for browsers: a playable copy, stills and clips."""

"""The acoustic model: audio to words (the first pass), and how well other words fit the audio."""

"""What the reading pages show: transcripts laid out, lists of broadcasts, quotations."""

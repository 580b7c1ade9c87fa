"""Recording live streams. Bytes go to disk as they come, so an interrupted recording goes on."""

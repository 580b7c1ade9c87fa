"""Articles: telling them apart, extracting them from pages, and importing them from files."""

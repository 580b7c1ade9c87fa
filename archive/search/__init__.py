"""Search, trends and alerts over what was said."""

"""How recordings come in: by hand, from podcasts, from watched folders and from streams."""

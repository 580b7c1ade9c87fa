"""The HTTP API. `archive.views.api` mounts it."""

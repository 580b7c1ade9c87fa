"""Pages, one module per subject. `archive.urls` collects their `urlpatterns`."""

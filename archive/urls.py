"""Each module of `archive.views` brings its own `urlpatterns`."""

import importlib
import pkgutil

from django.contrib import admin
from django.urls import URLPattern, URLResolver, path

from archive import views

admin.autodiscover()

urlpatterns: list[URLPattern | URLResolver] = [
    pattern
    for module in pkgutil.iter_modules(views.__path__, "archive.views.")
    for pattern in getattr(importlib.import_module(module.name), "urlpatterns", [])
]
urlpatterns.append(path("admin/", admin.site.urls))

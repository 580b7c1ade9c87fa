"""The admin as a part of the site. Its styles are in `admin.css`."""

from django.contrib import admin
from django.contrib.auth import admin as _registers_groups  # noqa: F401
from django.contrib.auth.models import Group

admin.site.index_title = "Catalogue"
admin.site.enable_nav_sidebar = False
admin.site.empty_value_display = "–"
admin.site.unregister(Group)  # roles take their place

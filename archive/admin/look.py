"""The admin as a part of the site. Its styles are in `admin.css`."""

from django.contrib import admin
from django.contrib.auth.models import Group

admin.site.index_title = "Catalogue"
admin.site.enable_nav_sidebar = False
admin.site.empty_value_display = "–"
if admin.site.is_registered(Group):
    admin.site.unregister(Group)  # roles take their place

"""Channels and programmes."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from archive.models import Broadcast, Channel, Programme
from retrieval.languages import language_choices


class CountingAdmin(admin.ModelAdmin):
    """Lists the number of broadcasts, as a link to them."""

    search_fields = ["name"]
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        field = str(self.opts.model_name)
        own = Broadcast.objects.filter(**{field: OuterRef("pk")}).values(field).annotate(count=Count("pk"))
        return super().get_queryset(request).annotate(broadcast_count=Subquery(own.values("count")))

    @admin.display(description="broadcasts", ordering="broadcast_count")
    def recorded(self, row: Any) -> str:
        address = (
            f"{reverse('admin:archive_broadcast_changelist')}?{self.opts.model_name}__id__exact={row.pk}"
        )
        return format_html('<a href="{}">{}</a>', address, f"{row.broadcast_count or 0:,}")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list, dict, set, list]:
        """Django's own would list each broadcast that stands in the way."""
        in_use = [f"the broadcasts of {each}" for each in objs if each.broadcast_count]
        return ([], {}, set(), in_use) if in_use else super().get_deleted_objects(objs, request)


class ChannelForm(forms.ModelForm):
    language = forms.ChoiceField(
        choices=lambda: [("", "–"), *language_choices()],
        required=False,
        help_text="For recordings that name none.",
    )


@admin.register(Channel)
class ChannelAdmin(CountingAdmin):
    form = ChannelForm
    list_display = ["name", "language", "timezone", "keep_media_days", "recorded"]


@admin.register(Programme)
class ProgrammeAdmin(CountingAdmin):
    list_display = ["name", "channel", "recorded"]
    list_filter = ["channel"]
    list_select_related = ["channel"]

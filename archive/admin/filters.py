"""Filters for the list of broadcasts."""

import datetime as dt
from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import QuerySet
from django.http import HttpRequest


class AirDateFilter(admin.ListFilter):
    title = "air date"
    template = "admin/date_range_filter.html"
    lookups = {"from": "aired_on__gte", "to": "aired_on__lte"}

    def __init__(self, request: HttpRequest, params: dict[str, list[str]], *args: Any) -> None:
        super().__init__(request, params, *args)
        self.used_parameters = {name: params.pop(name)[-1] for name in self.lookups if name in params}

    def has_output(self) -> bool:
        return True

    def expected_parameters(self) -> list[str | None]:
        return list(self.lookups)

    def choices(self, changelist: Any) -> Iterator[Any]:
        """The other filters, which the form must keep."""
        yield {"others": [pair for pair in changelist.params.items() if pair[0] not in self.lookups]}

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        try:
            days = {
                name: dt.date.fromisoformat(str(day)) for name, day in self.used_parameters.items() if day
            }
        except ValueError as error:
            raise IncorrectLookupParameters(error) from None
        return queryset.filter(**{self.lookups[name]: day for name, day in days.items()})


class TranscriptFilter(admin.SimpleListFilter):
    title = parameter_name = "transcript"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        return [("yes", "Transcribed"), ("no", "No transcript yet")]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(current__isnull=self.value() == "no") if self.value() else queryset

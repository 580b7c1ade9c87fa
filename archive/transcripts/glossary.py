"""The spellings that editors want the second pass to know."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q

from archive.models import Channel, GlossaryEntry
from archive.transcripts.typed import tidied
from recognizer.transcript import GlossaryTerm
from retrieval.errors import AirdateError
from retrieval.languages import get_language, language_choices
from retrieval.spreadsheets import csv_lines, read_rows

MAX_ENTRIES = 20_000
COLUMNS = {
    "term": ["name", "word", "spelling"],
    "sounds like": ["pronunciation", "heard as"],
    "language": ["lang"],
    "channel": [],
}


@dataclass
class ImportReport:
    added: int = 0
    known: int = 0
    problems: list[str] = field(default_factory=list)


def terms_for(language: str, channel: Channel | None = None) -> list[GlossaryTerm]:
    group = get_language(language).group
    codes = [code for code, _ in language_choices() if get_language(code).group == group]
    entries = GlossaryEntry.objects.filter(Q(channel=None) | Q(channel=channel), language__in=codes)
    return [GlossaryTerm(*entry) for entry in entries.values_list("term", "sounds_like")]


def entries_like(text: str) -> list[GlossaryEntry]:
    """In any letter case, which SQLite knows only for A to Z."""
    entries = GlossaryEntry.objects.select_related("channel")
    return [entry for entry in entries if text.casefold() in entry.term.casefold()]


def add_entry(term: str, sounds_like: str, language: str, channel: Channel | None) -> bool:
    """Say whether the entry is new."""
    fields: dict[str, Any] = {
        "term": tidied(term),
        "sounds_like": tidied(sounds_like),
        "language": get_language(language).code,
        "channel": channel,
    }
    if not any(map(str.isalpha, term)):
        raise AirdateError("The term has no letters.")
    try:
        GlossaryEntry(**fields).clean_fields(exclude=["channel"])
    except ValidationError as error:
        raise AirdateError(
            "; ".join(f"{name}: {said[0]}" for name, said in error.message_dict.items())
        ) from None
    return GlossaryEntry.objects.get_or_create(**fields)[1]


@transaction.atomic
def import_csv(lines: Iterable[str], language: str, channel: Channel | None) -> ImportReport:
    """`language` and `channel` apply to the rows that name none."""
    report, room = ImportReport(), MAX_ENTRIES - GlossaryEntry.objects.count()
    channels = {channel.name.casefold(): channel for channel in Channel.objects.all()}
    for line, row in read_rows(lines, COLUMNS, required="term"):
        try:
            if "" in row:
                raise AirdateError("It has more cells than the header.")
            if row["channel"] and row["channel"].casefold() not in channels:
                raise AirdateError(f"There is no channel “{row['channel']}”.")
            own_channel = channels.get(row["channel"].casefold(), channel)
            is_new = add_entry(row["term"], row["sounds like"], row["language"] or language, own_channel)
        except AirdateError as error:
            report.problems.append(f"Line {line}: {error}")
        else:
            report.added += is_new
            report.known += not is_new
        if report.added > room:
            raise AirdateError(f"The glossary holds {MAX_ENTRIES:,} entries at most. Nothing was added.")
    return report


def export_csv() -> Iterator[str]:
    entries = GlossaryEntry.objects.values_list("term", "sounds_like", "language", "channel__name")
    return csv_lines([list(COLUMNS), *entries])

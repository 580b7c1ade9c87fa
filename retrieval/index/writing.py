"""The chores of the whole news index. Each goes part by part, and search stays up meanwhile."""

from django.db.models import F, Sum

from retrieval.index import folders
from retrieval.index.segments import Damaged
from retrieval.index.updating import folder_of, update, writing
from retrieval.models import Article, IndexPart
from retrieval.progress import Progress, unwatched
from retrieval.progress import part as share


def pending_count() -> int:
    """Changes to articles that the index has yet to see."""
    return IndexPart.objects.aggregate(count=Sum(F("changes") - F("indexed_changes"), default=0))["count"]


def sync(progress: Progress = unwatched) -> None:
    """Index what is pending, and make again each part that is missing, damaged or of another version."""
    parts = IndexPart.objects.order_by("-month")
    _update_all([part for part in parts if part.is_behind or _is_damaged(part)], progress, afresh=False)


def rebuild(progress: Progress = unwatched) -> None:
    for group, month in _months_with_news():
        IndexPart.objects.get_or_create(group=group, month=month)
    _update_all(list(IndexPart.objects.order_by("-month")), progress, afresh=True)


def check() -> list[str]:
    """What is wrong with the index: every byte is read, and every article looked for."""
    parts = {(part.group, part.month): part for part in IndexPart.objects.order_by("group", "month")}
    problems = {str(part): _problem(part) for part in parts.values()}
    problems |= {
        f"{group}-{month:%Y-%m}": "it is missing" for group, month in _months_with_news() - set(parts)
    }
    return [f"News index {name}: {problem}." for name, problem in problems.items() if problem]


def _months_with_news() -> set[tuple]:
    days = Article.objects.values_list("group", "published_on").distinct()
    return {(group, day.replace(day=1)) for group, day in days}


def _update_all(parts: list[IndexPart], progress: Progress, afresh: bool) -> None:
    sizes = [part.articles.count() + 1 for part in parts]
    done, total = 0, sum(sizes)
    for part, size in zip(parts, sizes, strict=True):
        update(part, share(progress, done / total, (done + size) / total), afresh)
        done += size


def _is_damaged(part: IndexPart) -> bool:
    try:
        folders.read_segments(folder_of(part))
    except Damaged:
        return True
    return False


def _problem(part: IndexPart) -> str:
    with writing(part) as folder:
        if not part.indexed_changes and part.is_behind:
            return ""
        try:
            segments = folders.read_segments(folder, thoroughly=True)
        except Damaged as damage:
            return str(damage)
        indexed = sorted(stamp for segment in segments for _, stamp in folders.stamps(folder, segment))
        stored = sorted(part.articles.values_list("id", "stamp"))
        part.refresh_from_db()
        if indexed == stored or part.is_behind:
            return ""
        return f"its {len(indexed):,} articles are not the database's {len(stored):,}"

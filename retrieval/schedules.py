"""When something recurs: an interval, or a cron line in a time zone."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo

from retrieval.errors import AirdateError

UNITS = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}
NAMED_INTERVALS = {"hourly": "hour", "daily": "day", "weekly": "week"}
INTERVAL_PART = re.compile(
    r"(\d{1,9}(?:[.,]\d+)?)? ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)"
    r"(?![a-z]),? ?(?:and )?"
)
LONGEST_INTERVAL = timedelta(days=366)
LONGEST_CLOCK_CHANGE = timedelta(hours=2)
EXAMPLES = "Write an interval such as “every 30 minutes”, or a cron line such as “0 20 * * mon-fri”."


class ScheduleError(AirdateError):
    pass


@dataclass(frozen=True)
class Interval:
    length: timedelta

    def describe(self) -> str:
        seconds = round(self.length.total_seconds())
        unit = next(unit for unit, size in UNITS.items() if seconds % size == 0)
        count = seconds // UNITS[unit]
        return f"Every {unit}" if count == 1 else f"Every {count} {unit}s"

    def next_run(self, after: datetime, zone: tzinfo) -> datetime:
        return after.astimezone(UTC) + self.length


@dataclass(frozen=True)
class Cron:
    line: str

    def describe(self) -> str:
        from cron_descriptor import Options, get_description

        return get_description(self.line, Options(use_24hour_time_format=True, locale_code="en_US"))

    def next_run(self, after: datetime, zone: tzinfo) -> datetime:
        """A time that the clock skips runs once it has jumped; one that it repeats runs the first time.

        A line for every hour runs in both of the repeated hours.
        """
        from croniter import croniter

        folds = (0, 1) if self.line.split()[1] == "*" else (0,)
        on_the_wall = after.astimezone(zone).replace(tzinfo=None)
        wall_times = croniter(self.line, on_the_wall - LONGEST_CLOCK_CHANGE)
        runs: list[datetime] = []
        while True:
            wall_time = wall_times.get_next(datetime)
            moments = [wall_time.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in folds]
            runs += [moment for moment in moments if moment > after]
            if runs and min(moments) > min(runs) + LONGEST_CLOCK_CHANGE:
                return min(runs)


Schedule = Interval | Cron


def parse_schedule(text: str) -> Schedule:
    """Reads "every 2 hours", "1h30m", "daily", a number of minutes, "0 20 * * 1-5" and "@daily"."""
    words = " ".join(text.lower().split())
    if schedule := _interval(words) or _cron(words):
        return schedule
    raise ScheduleError(f"“{text}” is not a schedule. {EXAMPLES}")


def _interval(words: str) -> Interval | None:
    words = NAMED_INTERVALS.get(words, words).removeprefix("every ")
    words += "m" if words.isdecimal() else ""
    if not words or INTERVAL_PART.sub("", words):
        return None
    sizes = {unit[0]: size for unit, size in UNITS.items()}
    parts = INTERVAL_PART.findall(words)
    seconds = round(sum(float(count.replace(",", ".") or 1) * sizes[unit[0]] for count, unit in parts))
    if not 1 <= seconds <= LONGEST_INTERVAL.total_seconds():
        raise ScheduleError("An interval must be between a second and a year.")
    return Interval(timedelta(seconds=seconds))


def _cron(words: str) -> Cron | None:
    from croniter import CroniterError, croniter

    named = {"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@weekly": "0 0 * * 0", "@monthly": "0 0 1 * *"}
    cron = Cron(named.get(words, words).upper())
    if len(cron.line.split()) != 5 or not croniter.is_valid(cron.line):
        return None
    try:
        croniter(cron.line).get_next()
        cron.describe()
    except (CroniterError, ValueError) as error:
        raise ScheduleError(f"“{words}” names no time that ever comes. {EXAMPLES}") from error
    return cron

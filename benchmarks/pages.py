"""Times the site's pages: `python -m benchmarks.pages FOLDER [--broadcasts 100000]`.

FOLDER is one that `benchmarks.large_archive` made. With `--broadcasts`, rows without transcripts are
added up to that number for this run only. Times are those of Django's test client, so without a socket.
"""

import argparse
import datetime as dt
import statistics
import time
from pathlib import Path
from typing import Any

from benchmarks.large_archive import DAILY, LAST_DAY, use_archive

ROUNDS = 9
ADMIN = "/admin/archive"
FIVE = "q=president&q=ferry+OR+boat&q=%22white+house%22&q=vaccin*&q=china+trade"
PAGES = [
    "/",
    "/browse/",
    "/browse/?page=last",
    "/browse/?channel=3",
    "/browse/?programme=3&month=2021-03",
    f"/browse/?day={LAST_DAY}",
    "/trends/",
    "/trends/?q=president",
    f"/trends/?{FIVE}",
    f"/trends/?{FIVE}&unit=day&measure=rate&first=2020-05-01",
    f"/trends/?{FIVE}&by_channel=on",
    f"/trends/trend.csv?{FIVE}&by_channel=on",
    "/status/",
    "/broadcasts/1/",
    "/broadcasts/1/cite/?first=100&last=140",
    f"{ADMIN}/broadcast/",
    f"{ADMIN}/broadcast/?q=evening&o=-4",
    f"{ADMIN}/broadcast/?channel__id__exact=3&from=2020-01-01&to=2020-12-31",
    f"{ADMIN}/broadcast/1/change/",
    f"{ADMIN}/channel/",
    f"{ADMIN}/programme/",
]


def pad(count: int) -> None:
    from archive.models import Broadcast, Programme

    programmes = list(Programme.objects.all())
    Broadcast.objects.bulk_create(
        Broadcast(
            title=(programme := programmes[number % len(programmes)]).name,
            channel_id=programme.channel_id,
            programme=programme,
            language="en",
            aired_on=LAST_DAY - dt.timedelta(number // DAILY),
            checksum=f"padding {number}",
            indexed_version=1,
        )
        for number in range(Broadcast.objects.count(), count)
    )


def measure(client: Any, address: str) -> str:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    walls, cpus = [], []
    for _ in range(ROUNDS):
        wall, cpu = time.perf_counter(), time.process_time()
        with CaptureQueriesContext(connection) as queries:
            status = client.get(address).status_code
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
        assert status == 200, (address, status)
    median, cpu_median = (statistics.median(times) * 1000 for times in (walls, cpus))
    return f"{median:6.0f} ms ({cpu_median:4.0f} of CPU) {len(queries):3} queries  {address}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--broadcasts", type=int, default=0)
    options = parser.parse_args()
    use_archive(options.folder)
    from django.db import transaction
    from django.test import Client

    from archive.models import Broadcast, Role, User

    with transaction.atomic():
        pad(options.broadcasts)
        client = Client(SERVER_NAME="localhost")
        client.force_login(User.objects.create(username="pages benchmark", role=Role.ADMINISTRATOR))
        count = Broadcast.objects.count()
        print(f"{count:,} broadcasts, median of {ROUNDS} requests")
        for address in PAGES:
            print(measure(client, address.replace("page=last", f"page={count}")))
        transaction.set_rollback(True)


if __name__ == "__main__":
    main()

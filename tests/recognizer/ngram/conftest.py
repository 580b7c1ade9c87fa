import datetime as dt
import random

import pytest

from recognizer.ngram.corpus import Document

LAST_DAY = dt.date(2024, 7, 30)
VERBS = ["opened", "closed", "visited", "praised", "inspected", "sold", "repaired", "painted"]
PLACES = ["harbour", "bridge", "school", "market", "library", "station", "museum", "theatre", "factory"]
TIMES = ["today", "yesterday", "again", "early", "late", "quietly", "proudly"]


def made_up_name(chance):
    return "".join(chance.choices(["ka", "lo", "mi", "ren", "tu", "vas", "do", "ni"], k=4)).title()


@pytest.fixture(scope="session")
def documents():
    """Fictional news, the newest first. Each day's six articles are about one person and two places."""
    chance, found = random.Random(0), []
    for day in range(20):
        name, places = made_up_name(chance), chance.sample(PLACES, 2)
        for _ in range(6):
            lines = (
                f"{chance.choice(TIMES).title()} {name} {chance.choice(VERBS)} the {chance.choice(places)} "
                f"with mayor {made_up_name(chance)} {chance.choice(TIMES)}."
                for _ in range(5)
            )
            found.append(Document(len(found), LAST_DAY - dt.timedelta(day), " ".join(lines)))
    return found

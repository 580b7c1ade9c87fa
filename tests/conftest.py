import os

import hypothesis
import pytest
from django.core.cache import cache
from django.test import Client

from archive.models import Role, User

PASSWORD = "correct horse battery"

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow, hypothesis.HealthCheck.function_scoped_fixture],
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_dir(settings, tmp_path_factory):
    settings.DATA_DIR = tmp_path_factory.mktemp("data")
    cache.clear()
    return settings.DATA_DIR


def make_user(role):
    return User.objects.create_user(role.name.lower(), password=PASSWORD, role=role)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def reader(db):
    return make_user(Role.READER)


@pytest.fixture
def editor(db):
    return make_user(Role.EDITOR)


@pytest.fixture
def administrator(db):
    return make_user(Role.ADMINISTRATOR)


@pytest.fixture
def as_reader(reader):
    return signed_in(reader)


@pytest.fixture
def as_editor(editor):
    return signed_in(editor)


@pytest.fixture
def as_administrator(administrator):
    return signed_in(administrator)


def pytest_itemcollected(item):
    """Marks the tests that CI runs again on PostgreSQL."""
    uses_database = item.get_closest_marker("django_db") or {"db", "transactional_db"} & {*item.fixturenames}
    if uses_database and "browser" not in item.fixturenames:
        item.add_marker("database")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report

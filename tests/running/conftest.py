import pytest

from benchmarks import services
from benchmarks.installation import Installation


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path, AIRDATE_PUBLIC="1") as installed:
        yield installed
        print(installed.output)


@pytest.fixture(scope="package")
def new_postgres_database():
    if not services.postgres_folder():
        pytest.skip("PostgreSQL is not installed")
    with services.postgres() as new_database:
        yield new_database

"""Runs the database tests on a PostgreSQL of their own: `python -m tests.on_postgres [PYTEST OPTIONS]`."""

import os
import subprocess
import sys

from benchmarks import services

if __name__ == "__main__":
    with services.postgres() as new_database:
        command = [sys.executable, "-m", "pytest", "-m", "database and not model", *sys.argv[1:]]
        sys.exit(subprocess.call(command, env={**os.environ, "TEST_DATABASE_URL": new_database()}))

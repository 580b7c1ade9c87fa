"""The real settings, kept away from any real archive."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("AIRDATE_")]:
    del os.environ[name]
for name in ("DATABASE_URL", "REDIS_URL"):
    os.environ.pop(name, None)
if "TEST_DATABASE_URL" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]
os.environ["AIRDATE_DATA"] = tempfile.mkdtemp(prefix="airdate-")
atexit.register(shutil.rmtree, os.environ["AIRDATE_DATA"], ignore_errors=True)
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running

from archive.settings import *  # noqa: E402, F403
from archive.settings import DATA_DIR, DATABASES  # noqa: E402

# Programs that a test starts have their own archive.
if not os.environ.pop("DATABASE_URL", None):
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # a file, as threads share it
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

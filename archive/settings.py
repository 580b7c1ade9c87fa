"""Settings. Everything that an administrator may change comes from the environment."""

import os
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from archive.jobs.kinds import LANES
from archive.secret import secret_key


def flag(name: str) -> bool:
    return os.environ.get(name, "").strip().lower() in {"1", "true", "yes", "on"}


DATA_DIR = (
    Path(os.environ.get("AIRDATE_DATA") or platformdirs.user_data_dir("airdate")).expanduser().resolve()
)
PUBLIC = flag("AIRDATE_PUBLIC")
FETCH_PRIVATE = flag("AIRDATE_FETCH_PRIVATE")
SITE_URL = os.environ.get("AIRDATE_URL", "").rstrip("/")
PROXY = os.environ.get("AIRDATE_PROXY", "127.0.0.1" if SITE_URL else "")

if not (gigabytes := os.environ.get("AIRDATE_FRAME_CACHE_GB", "").strip() or "10").isdecimal():
    raise ImproperlyConfigured("Write AIRDATE_FRAME_CACHE_GB as a whole number, like 100.")
FRAME_CACHE_BYTES = int(gigabytes) * 2**30

SECRET_KEY = secret_key(DATA_DIR)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
SITE_HOST = urlsplit(SITE_URL).hostname or "localhost"
if SITE_URL:
    if not SITE_URL.startswith(("http://", "https://")) or urlsplit(SITE_URL).path:
        raise ImproperlyConfigured("Write AIRDATE_URL like https://archive.example.org, with no path.")
    ALLOWED_HOSTS.append(SITE_HOST)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if SITE_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "archive",
    "recognizer",
    "retrieval",
    "django.contrib.admin.apps.SimpleAdminConfig",  # the URLs discover it, so commands do not pay for it
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "archive.headers.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "archive.access.AccessMiddleware",
]
ROOT_URLCONF = "archive.urls"

DATABASES = {
    "default": dj_database_url.parse(os.environ["DATABASE_URL"], conn_max_age=60, conn_health_checks=True)
    if os.environ.get("DATABASE_URL")
    else {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "airdate.sqlite3",
        "CONN_MAX_AGE": 60,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {  # the counters of the rate limits, in the site's one process
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

# django_rq is no installed app: only workers and the scheduler need it, and it is slow to import.
REDIS_URL = os.environ.get("REDIS_URL", "")
QUEUE_SOCKET = DATA_DIR / "run" / "queue" / "socket"
RQ_QUEUES = {lane: {"URL": REDIS_URL or f"unix://{quote(str(QUEUE_SOCKET.resolve()))}"} for lane in LANES}

SMTP = urlsplit(os.environ.get("AIRDATE_SMTP_URL", ""))  # smtp://, smtp+tls:// (STARTTLS) or smtps://
if SMTP.geturl() and (SMTP.scheme not in ("smtp", "smtp+tls", "smtps") or not SMTP.hostname):
    raise ImproperlyConfigured("Write AIRDATE_SMTP_URL like smtp+tls://user:password@mail.example.org.")
EMAIL_HOST, EMAIL_TIMEOUT = SMTP.hostname or "", 30
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(SMTP.username or ""), unquote(SMTP.password or "")
EMAIL_USE_SSL = SMTP.scheme == "smtps"
EMAIL_USE_TLS = not EMAIL_USE_SSL and (SMTP.scheme == "smtp+tls" or bool(EMAIL_HOST_PASSWORD))
EMAIL_PORT = SMTP.port or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
DEFAULT_FROM_EMAIL = os.environ.get("AIRDATE_MAIL_FROM") or f"airdate@{SITE_HOST}"

AUTH_USER_MODEL = "archive.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"

# A wheel carries templates/ and static/ inside the package, where Django finds them by itself.
CHECKOUT = Path(__file__).resolve().parent.parent
IN_CHECKOUT = (CHECKOUT / "manage.py").exists()
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [CHECKOUT / "templates"] if IN_CHECKOUT else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [CHECKOUT / "static"] if IN_CHECKOUT else []
WHITENOISE_USE_FINDERS = True

TIME_ZONE = os.environ.get("AIRDATE_TIMEZONE", "UTC")
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}

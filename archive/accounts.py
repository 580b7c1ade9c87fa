"""The one-time link that creates an archive's first administrator."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from archive.models import Role, User


def has_administrator() -> bool:
    return User.objects.filter(role=Role.ADMINISTRATOR, is_active=True).exists()


def _key() -> str:
    """It depends on who has an account, so a link that was used never works again."""
    newest = User.objects.order_by("pk").values_list("pk", "date_joined").last()
    return salted_hmac("first administrator", str(newest), algorithm="sha256").hexdigest()[:32]


def first_administrator_path() -> str | None:
    return None if has_administrator() else reverse("welcome", args=[_key()])


def opens_welcome(key: str) -> bool:
    return not has_administrator() and constant_time_compare(key, _key())

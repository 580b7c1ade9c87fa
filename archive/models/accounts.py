"""People, their roles and their API tokens."""

import hashlib
import secrets
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models


class Role(models.IntegerChoices):
    READER = 1
    EDITOR = 2
    ADMINISTRATOR = 3


class User(AbstractUser):
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.READER)

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and self.is_superuser:  # as `createsuperuser` makes them
            self.role = Role.ADMINISTRATOR
        self.is_staff = self.is_superuser = self.is_administrator
        super().save(*args, **kwargs)

    def has_role(self, role: Role) -> bool:
        return self.role >= role

    @property
    def is_editor(self) -> bool:
        return self.has_role(Role.EDITOR)

    @property
    def is_administrator(self) -> bool:
        return self.has_role(Role.ADMINISTRATOR)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Token(models.Model):
    """Only the digest is kept, so a copy of the database opens nothing."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        secret = secrets.token_urlsafe(32)
        cls.objects.create(user=user, name=name, digest=digest(secret))
        return secret

    @staticmethod
    def owner_of(secret: str) -> User | None:
        return User.objects.filter(tokens__digest=digest(secret), is_active=True).first()

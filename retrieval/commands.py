"""What all of Airdate's commands share."""

from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from retrieval.errors import AirdateError
from retrieval.progress import progress_bar


def migrate_if_needed() -> None:
    """Comparing file names is ten times quicker than loading the migrations."""
    shipped = {
        (app.label, file.stem)
        for app in apps.get_app_configs()
        for file in Path(app.path).glob("migrations/0*.py")
    }
    if shipped <= MigrationRecorder(connection).applied_migrations().keys():
        return
    from filelock import FileLock

    with FileLock(settings.DATA_DIR / "migrate.lock"):
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


class AirdateCommand(BaseCommand):
    """Works on an empty data folder, and reports a failure in one line."""

    requires_system_checks = ()  # they import every page
    suppressed_base_arguments = {
        *("--force-color", "--no-color", "--pythonpath", "--settings"),
        *("--traceback", "--verbosity", "--version"),
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            migrate_if_needed()
            return super().execute(*args, **options)
        except BrokenPipeError:
            raise
        except (AirdateError, OSError) as error:
            raise CommandError(str(error)) from error
        except DatabaseError as error:
            raise CommandError(f"The database cannot be used: {error}") from error

    progress = staticmethod(progress_bar)

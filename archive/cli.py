"""The `airdate` command."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.umask(0o077)  # everything an archive writes is private to its owner
    os.environ["DJANGO_SETTINGS_MODULE"] = "archive.settings"
    execute_from_command_line(sys.argv)

"""The `airdate` command."""

import os
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

OWN_APPS = {"archive", "recognizer", "retrieval"}
USERS_OF_TABLES = {
    "createsuperuser",
    "changepassword",
    "shell",
}  # Django's, which do not migrate by themselves
GROUPS = {
    "Run": ["serve", "worker"],
    "Fill": ["import_feeds", "poll_feeds", "import_articles", "import_media"],
    "Use": ["search", "transcribe", "retranscribe"],
    "Keep": ["backup", "restore", "verify", "reindex"],
}


def main() -> None:
    os.umask(0o077)  # everything an archive writes is private to its owner
    os.environ["DJANGO_SETTINGS_MODULE"] = "archive.settings"
    try:
        run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:  # as with `| head`, which is no error worth a message
        os._exit(141)
    except KeyboardInterrupt:
        sys.exit(130)


def run(arguments: list[str]) -> None:
    if arguments == ["--version"]:
        from importlib.metadata import version

        print(version("airdate"))
        return
    try:
        django.setup()
    except (ImproperlyConfigured, OSError, ValueError) as error:
        sys.exit(f"Airdate cannot start with these settings: {error}")
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print(overview())
        return
    if arguments[0] in USERS_OF_TABLES:
        from retrieval.commands import migrate_if_needed

        migrate_if_needed()
    execute_from_command_line(["airdate", *arguments])


def overview() -> str:
    """Airdate's own commands, which Django would list by bare name among thirty others."""
    apps = {name: app for name, app in get_commands().items() if app in OWN_APPS}
    others = sorted(set(apps).difference(*GROUPS.values()))
    lines = ["usage: airdate COMMAND [options]", "", "A searchable archive of news broadcasts."]
    for heading, names in {**GROUPS, "Measure and tune": others}.items():
        lines += ["", heading]
        for name in filter(apps.__contains__, names):
            summary = load_command_class(apps[name], name).help.partition(". ")[0].rstrip(".")
            lines.append(f"  {name:<17}{summary}")
    lines += [
        "",
        "`airdate COMMAND --help` shows a command's options. `airdate help --commands` lists Django's too.",
        f"The archive is in {settings.DATA_DIR}; set AIRDATE_DATA to use another folder.",
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    main()

"""Tables as JSON Lines that either database reads: a line of column names, then a line a row."""

import base64
import contextlib
import datetime as dt
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, Any

from django.apps.registry import Apps
from django.db import connection, models, transaction

OWN_APPS = ("archive", "recognizer", "retrieval")
BATCH_ROWS = 200
Table = type[models.Model]


def own_tables(apps: Apps) -> list[Table]:
    return [table for table in apps.get_models() if table._meta.app_label in OWN_APPS]


@contextlib.contextmanager
def snapshot() -> Iterator[None]:
    """Reads in the block see one moment, and hold up no writer."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def dump(table: Table, file: IO[bytes]) -> None:
    columns = [field.attname for field in table._meta.concrete_fields]
    file.write(line(columns))
    for row in table._base_manager.order_by("pk").values_list(*columns).iterator(BATCH_ROWS):
        file.write(line(row))


def line(values: Iterable[Any]) -> bytes:
    return json.dumps(values, default=as_text, separators=(",", ":")).encode() + b"\n"


def as_text(value: Any) -> str:
    """What a field's `to_python` reads back exactly."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, dt.date | dt.time) else str(value)


def load(table: Table, file: IO[bytes]) -> None:
    """Plain SQL, as the models would renew time stamps and send signals."""
    by_name = {field.attname: field for field in table._meta.concrete_fields}
    fields = [by_name[name] for name in json.loads(next(file))]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(field.column or "") for field in fields)
    insert = (
        f"INSERT INTO {quote(table._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    )
    rows = ([stored(*cell) for cell in zip(fields, json.loads(text), strict=True)] for text in file)
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH_ROWS)):
            cursor.executemany(insert, batch)


def stored(field: "models.Field[Any, Any]", value: Any) -> Any:
    if connection.vendor == "postgresql":
        value = without_nul(value)
    return field.get_db_prep_save(field.to_python(value), connection)


def without_nul(value: Any) -> Any:
    """SQLite keeps this one character, and PostgreSQL refuses it."""
    if isinstance(value, list):
        return [without_nul(item) for item in value]
    if isinstance(value, dict):
        return {key: without_nul(item) for key, item in value.items()}
    return value.replace("\0", "") if isinstance(value, str) else value

"""CSV files as spreadsheets save them, and as spreadsheets will open them."""

import csv
import functools
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from retrieval.errors import AirdateError

SEPARATORS = ",;\t|"
HEADER_WITHIN_LINES = 20
MAX_CELL_CHARACTERS = 2_000_000
FORMULA = re.compile(r"'*\s*[=+\-@]|[\t\r]")

Columns = Mapping[str, Sequence[str]]  # each column's name, and the other headings that mean it


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading).casefold()


def read_rows(lines: Iterable[str], columns: Columns, required: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's first line number and its cells by column. `lines` is text opened with `newline=""`.

    Cells beyond the header's last column come joined under the name "", for the caller to refuse.
    """
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    lines = iter(lines)
    header_line, separator, names = _find_header(lines, columns, required)
    line = header_line + 1
    try:
        for line_count, cells in _records(lines, separator):
            if any(cell.strip() for cell in cells):
                yield line, _named(cells, names, columns)
            line += line_count
    except csv.Error as error:
        raise AirdateError(f"Line {line}: {error}. Is a quotation mark left open?") from error


def _records(lines: Iterator[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Stray quotation marks are text, except in a row of several lines, where they would swallow others."""
    lines, copies = itertools.tee(lines)
    parse = functools.partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader, lines_read = parse(lines), 0
    for cells in reader:
        own = list(itertools.islice(copies, reader.line_num - lines_read))
        lines_read = reader.line_num
        yield len(own), next(parse(own, strict=True)) if len(own) > 1 else cells


def _find_header(lines: Iterator[str], columns: Columns, required: str) -> tuple[int, str, list[str | None]]:
    meaning = {heading_key(heading): name for name, others in columns.items() for heading in (name, *others)}
    for number, line in enumerate(itertools.islice(lines, HEADER_WITHIN_LINES), start=1):
        separator = max(SEPARATORS, key=line.count)
        headings = next(
            csv.reader([line[:10_000].strip("\r\n")], delimiter=separator, skipinitialspace=True), []
        )
        names = [meaning.get(heading_key(heading)) for heading in headings]
        if required in names:
            return number, separator, names
    raise AirdateError(f"No header row with a “{required}” column. The columns are: {', '.join(columns)}.")


def _named(cells: list[str], names: list[str | None], columns: Columns) -> dict[str, str]:
    row = dict.fromkeys(columns, "")
    for name, cell in zip(names, cells, strict=False):
        if name and not row[name]:
            row[name] = _unescaped(cell.strip())
    if surplus := "".join(cells[len(names) :]).strip():
        row[""] = surplus
    return row


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell


class _Echo:
    def write(self, line: str) -> str:
        return line


def csv_lines(rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """A CSV file in which no text is taken for a formula. The byte order mark tells Excel it is UTF-8."""
    writer = csv.writer(_Echo())
    yield "\ufeff"
    for row in rows:
        yield writer.writerow([f"'{c}" if isinstance(c, str) and FORMULA.match(c) else c for c in row])

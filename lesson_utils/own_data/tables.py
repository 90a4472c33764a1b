"""Find the table in a learner's file, however it was saved."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import chardet
import numpy as np
import pandas as pd

from ..display.waiting import progress_bar
from .cells import (
    Reading,
    counted,
    is_number,
    is_word,
    listed,
    to_number,
    to_text,
    typed_columns,
    unique_names,
)

MOST_MEGABYTES, MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 100, 500_000, 1_000, 50_000_000
TOP_ROWS = 30  # the column names are among this many rows, empty ones aside
SEPARATORS = "\t;,|"  # the likeliest first, when two fit: "1,5;2,5" has decimal commas
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030"]
ENCODINGS += [f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))]
SUMMARY = re.compile(r"(?i)((grand )?totals?|sum|summe|gesamt|mean|average):?")
Rows = dict[int, Sequence[Any]]  # by line number


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    header_line: int | None = None,
    decimal: str | None = None,
    missing: Sequence[str] = (),
    keep: Sequence[str] = (),
    separator: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """The table in a .csv, .tsv, .txt or .xlsx file, with each column as numbers or as text.

    Whatever was skipped or assumed is printed, and kept for the notes of `analyze`.
    The options are for when one of those messages, or an error, asks for them.
    """
    path = Path(path).expanduser()
    notes: list[str] = []
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", but it is {decimal!r}.')
    if not path.is_file():
        here = listed(sorted(file.name for file in path.parent.glob("*.*") if file.suffix != ".ipynb"), 12)
        raise FileNotFoundError(
            f"There is no file “{path}”. Drag it into JupyterLab's file browser, beside this notebook. "
            + f"The files there are {here}." * bool(here)
        )
    _check_size(path.stat().st_size)
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        rows, separator = _sheet_rows(path, sheet, notes), None
    elif path.suffix.lower() in (".xls", ".ods", ".numbers") or zipfile.is_zipfile(path):
        raise ValueError(f"“{path.name}” is not a file that read_table reads. Save it as .csv or .xlsx.")
    else:
        text = _decode(path, encoding, notes)
        separator = separator or _sniff(text)
        rows = _filled(_text_rows(text, separator))

    names, lines, cells = _find_table(rows, header_line, separator, notes)
    missing, keep = (
        [to_text(mark) for mark in np.ravel(np.array(marks, object))] for marks in (missing, keep)
    )
    word = "line" if separator else "row"
    how = Reading(lambda row: f"{word} {lines[row]}", notes, decimal, separator == ",", missing, keep)
    typed = typed_columns(dict(zip(names, cells, strict=True)), how)
    steps = progress_bar(names, "Reading columns") if len(lines) * len(names) > 1e6 else names
    table = pd.DataFrame(dict(column for _, column in zip(steps, typed, strict=True)))
    table.attrs["notes"] = notes
    for note in notes:
        print(note)
    return table


def _check_size(size: int) -> None:
    if size > MOST_MEGABYTES * 1e6:
        raise ValueError(
            f"The file holds {size / 1e6:,.0f} MB, and the limit is {MOST_MEGABYTES} MB. "
            "Save a copy with fewer rows or columns."
        )


def _decode(path: Path, encoding: str | None, notes: list[str]) -> str:
    data = path.read_bytes()
    used = encoding or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    advice = "save the file as “CSV UTF-8”, or name its encoding: read_table(..., encoding=...)."
    if used is None:
        raise ValueError(f"“{path.name}” does not look like text. Please {advice}")
    try:
        text = data.decode(used).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"Line {line} is not {used} text. Please {advice}") from None
    if not (encoding or text.isascii() or used.lower().startswith("utf")):
        letters = " ".join(islice(dict.fromkeys(re.findall(r"[^\0-\x7f]", text)), 12))
        notes.append(f"The text was read as {used}. If the characters “{letters}” look wrong, {advice}")
    return text


def _sniff(text: str) -> str:
    # The sample is the most typical lines. A title, a footer or a quoted comma would mislead.
    lines = re.sub(r"\"[^\"]*\"|['\"]", "x", text[:200_000]).splitlines()
    lines = [re.sub(f"[^{SEPARATORS}]+", "x", line) for line in islice(filter(str.strip, lines), 100)]
    lines = sorted((line for line in lines if line != "x"), key=len)
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    try:
        return sniffer.sniff("\n".join(lines[len(lines) // 2 :][:1]), SEPARATORS).delimiter
    except csv.Error:
        raise ValueError(
            "The file is empty, or has no commas, semicolons or tabs between its columns. "
            'If something else separates them, name it, as in read_table(..., separator=" ").'
        ) from None


def _text_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # Padding after a closing quote is harmless, so the reader is not strict. The "end" row
    # goes missing when a quote that never closes swallows the rest of the file.
    reader = csv.reader(io.StringIO(text + "\nend", newline=""), delimiter=separator, skipinitialspace=True)
    line, last = 1, None
    try:
        for row in reader:
            if last:
                yield last
            last, line = (line, row), reader.line_num + 1
        if last and last[1] == ["end"]:
            return
        line = last[0] if last else line
    except csv.Error:
        pass
    raise ValueError(f'Line {line} opens a quotation mark (") that never closes. Close it or remove it.')


def _sheet_rows(path: Path, wanted: str | None, notes: list[str]) -> Rows:
    from openpyxl import load_workbook

    try:
        # openpyxl warns of styles and drop-down lists that it ignores, and so do we.
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            _check_size(sum(part.file_size for part in zipfile.ZipFile(file).infolist()))
            sheets = {s.title: s for s in load_workbook(file, read_only=True, data_only=True).worksheets}
            names = listed((f"“{name}”" for name in sheets), 20)
            if wanted is not None and wanted not in sheets:
                raise ValueError(f"There is no sheet “{wanted}”. The sheets are {names}.")
            for name in [wanted] if wanted else [n for n in sheets if sheets[n].sheet_state == "visible"]:
                rows = _filled(_cell_rows(sheets[name]))
                if wanted is None and sum(len(row) - row.count("") > 1 for row in rows.values()) < 2:
                    continue
                if wanted is None and len(sheets) > 1:
                    notes.append(
                        f"Of the sheets {names}, “{name}” was read. Choose with read_table(..., sheet=...)."
                    )
                return rows
    except (zipfile.BadZipFile, KeyError, ParseError):
        raise ValueError(
            f"“{path.name}” is damaged, locked or not a workbook. Save it again as .xlsx."
        ) from None
    return {}


def _cell_rows(sheet: Any) -> Iterator[tuple[int, list[Any]]]:
    claimed = range(sheet.max_row or 0)
    sheet.reset_dimensions()  # some programs claim a wrong size, which would cut the table short
    steps = progress_bar(claimed, "Reading rows") if len(claimed) > 5000 else ()
    for line, (row, _) in enumerate(zip_longest(sheet.iter_rows(values_only=True), steps), start=1):
        cells = [c if type(c) in (int, float) else "" if c is None else str(c) for c in row or ()]
        while cells and cells[-1] == "":
            cells.pop()
        yield line, cells


def _filled(numbered: Iterable[tuple[int, Sequence[Any]]]) -> Rows:
    rows: Rows = {}
    width = 0
    for line, row in numbered:
        if row and (str(row[0]).strip() or any(str(cell).strip() for cell in row)):
            # Tuples, because the garbage collector would visit every list again and again.
            rows[line], width = tuple(row), max(width, len(row))
            if len(rows) > MOST_ROWS + TOP_ROWS or width > MOST_COLUMNS or len(rows) * width > MOST_CELLS:
                raise ValueError(
                    f"At line {line:,} the table passes the limit of {MOST_ROWS:,} rows, {MOST_COLUMNS:,} "
                    f"columns or {MOST_CELLS:,} cells. Save a copy with fewer rows or columns."
                )
    return rows


def _texts(row: Sequence[Any]) -> list[str]:
    return [text for text in map(to_text, row) if text]


def _find_header(rows: Rows) -> int:
    """The line, near the top, with the most different words."""
    top = dict(islice(rows.items(), TOP_ROWS))

    def merit(line: int) -> tuple[bool, int, bool]:
        opens_numbers = line - 1 not in top and any(map(is_number, top.get(line + 1, ())))
        return len(_texts(top[line])) > 1, len(set(filter(is_word, top[line]))), opens_numbers

    line = max(top, key=merit)
    header, above = top[line], top.get(line - 1, ())
    below = {pair for n, row in top.items() if n > line and row != header for pair in enumerate(row)}
    like_data = [not is_word(cell) or (i, cell) in below for i, cell in enumerate(header)]
    has_fraction = any(to_number(cell, mark) % 1 > 0 for cell in header for mark in ".,")
    is_split_wrongly = len(above) == 1 and str(above[0]).count(",") == "".join(_texts(header)).count(",") > 0
    if all(like_data) or (has_fraction and 2 * sum(like_data) > len(header)) or is_split_wrongly:
        raise ValueError(
            f"It is unclear where the column names are: line {line} holds {listed(_texts(header))}. Add a "
            'row of names above the data, or use read_table(..., header_line=1) and perhaps separator=",".'
        )
    return line


def _find_table(
    rows: Rows, header_line: int | None, separator: str | None, notes: list[str]
) -> tuple[list[str], list[int], list[Any]]:
    """The column names, each row's line, and the columns of cells."""

    def skip(lines: list[int], reason: str) -> None:
        if lines:
            start = ", ".join(_texts(rows[lines[0]]))[:50]
            notes.append(f"Skipped line{'s' * (len(lines) > 1)} {listed(lines)} (“{start}”): {reason}.")
        for line in lines:
            del rows[line]

    if len(rows) < 2:
        raise ValueError("The file holds no table. It needs a row of column names, with rows of data below.")
    header_line = _find_header(rows) if header_line is None else header_line
    if header_line not in rows:
        raise ValueError(f"header_line is {header_line!r}, but that line is empty. The first line is 1.")
    header = rows.pop(header_line)
    skip([line for line in rows if line < header_line], f"the column names are on line {header_line}")
    skip([line for line, row in rows.items() if row == header], "a repeat of the column names")

    first, *later = list(islice(rows.values(), TOP_ROWS)) or [[]]
    below = zip_longest(*later, fillvalue="")
    over_numbers = [
        c for c, cells in zip(first, below, strict=False) if 2 * sum(map(is_number, cells)) > len(cells)
    ]
    if sum(map(is_word, over_numbers)) > 1 and not any(map(is_number, first)):
        skip([next(iter(rows))], "words above columns of numbers, such as units")
    footer = []
    for line in islice(reversed(rows), TOP_ROWS):
        texts = _texts(rows[line])
        is_remark = len(texts) == 1 and is_word(texts[0]) and (len(rows[line]) == 1 or len(header) > 2)
        is_summary = SUMMARY.fullmatch(texts[0] if texts else "")
        if not (is_remark or is_summary) or sum(row[0] == rows[line][0] != "" for row in rows.values()) > 1:
            break
        footer.append(line)
    skip(footer[::-1], "a total or a remark below the table")
    if not 0 < len(rows) <= MOST_ROWS:
        raise ValueError(f"The table has {counted(len(rows), 'row')} of data. It needs 1 to {MOST_ROWS:,}.")

    named = max((i + 1 for i, cell in enumerate(header) if to_text(cell)), default=0)
    for line, row in rows.items():
        # In a text file, a cell too many or too few shifts its neighbours into the wrong columns.
        if separator and len(row) != len(header) and (len(row) < named or _texts(row[named:])):
            raise ValueError(
                f"Line {line} has {counted(len(row), 'cell')}, but the header on line {header_line} has "
                f"{len(header)}. Look there for a lost or extra {separator!r}; a value that holds one needs "
                'quotation marks ("). The options header_line and separator can also help.'
            )
    width = max(map(len, [header, *rows.values()]))
    padded = [row if len(row) == width else [*row, *[""] * (width - len(row))] for row in rows.values()]
    columns = [
        (to_text(name) or f"unnamed {i}", cells)
        for i, (name, cells) in enumerate(
            zip_longest(header, np.array(padded, object).T, fillvalue=""), start=1
        )
        if to_text(name) or any(map(to_text, cells))
    ]
    names = unique_names(name for name, _ in columns)
    if renamed := [f"“{new}”" for new, (old, _) in zip(names, columns, strict=True) if new != old]:
        notes.append(f"Columns that repeat an earlier name are now {listed(renamed)}.")
    return names, list(rows), [cells for _, cells in columns]

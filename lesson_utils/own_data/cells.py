"""Decide whether a column holds numbers or labels, however people have typed them."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, repeat
from numbers import Number
from typing import Any

import numpy as np
import pandas as pd

from ..inputs import Array

USUAL_GAPS = frozenset({"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"})
GAP_MARKS = frozenset(mark.casefold() for mark in USUAL_GAPS) | {
    *("n.a.", "missing", "?", ".", "..", "-", "--", "–", "—"),
    *("#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
}
UNITS = "$€£¥₹%"
NUMBER = re.compile(
    rf"(?P<before>[-+({UNITS} ]{{0,4}})"
    r"(?P<digits>(?:[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|\d+)(?:\.\d*)?|\.\d+)"
    rf"(?P<power>[eE][-+]?\d+)?(?P<after>[-){UNITS} ]{{0,4}})"
)


@dataclass(frozen=True)
class Reading:
    """How to read cells. Whatever is changed or assumed is added to `notes`."""

    place: Callable[[int], str]  # says where a row is, such as "line 12"
    notes: list[str]
    decimal: str | None = None
    points_are_decimal: bool = True  # unless something proves otherwise
    missing: Collection[str] = ()  # further marks for a gap
    keep: Collection[str] = ()  # labels that only look like such marks


def listed(items: Iterable[object], most: int = 6) -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def to_text(cell: object) -> str:
    """Without padding, and with one spelling for each accent and each kind of space."""
    return " ".join(unicodedata.normalize("NFC", str(cell)).replace("\0", "").split())


def to_number(cell: Any, decimal: str = ".") -> float:
    """The number in a cell such as -1.5, $1,200 or (40), or NaN."""
    if not isinstance(cell, str):
        return float(cell) if isinstance(cell, Number) and not isinstance(cell, bool) else math.nan  # type: ignore[arg-type]
    text = cell if cell.isascii() else unicodedata.normalize("NFKC", cell)
    if decimal == ",":  # swap the two marks, so that one pattern serves for both
        text = text.replace(".", "\1").replace(",", ".").replace("\1", ",")
    try:
        return math.nan if "_" in text else float(text)  # Python alone reads 18_25 as 1825
    except ValueError:
        parts = NUMBER.fullmatch(to_text(text).replace("−", "-").replace("–", "-"))
    if not parts:
        return math.nan
    sign = {"": "", "+": "", "-": "-", "()": "-"}.get(
        re.sub(f"[{UNITS} ]", "", parts["before"] + parts["after"])
    )
    digits = re.sub("[, '’]", "", parts["digits"])
    return math.nan if sign is None else float(sign + digits + (parts["power"] or ""))


def is_number(cell: Any) -> bool:
    return math.isfinite(to_number(cell)) or math.isfinite(to_number(cell, ","))


def is_word(cell: Any) -> bool:
    return not is_number(cell) and to_text(cell).casefold() not in GAP_MARKS


def unique_names(names: Iterable[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        unique, copy = name, 1
        while unique in taken:
            unique = f"{name} ({(copy := copy + 1)})"
        taken[unique] = None
    return list(taken)


def decimal_clues(cells: Iterable[Any]) -> dict[str, str]:
    """A cell that proves each decimal mark, and under "?" one that reads both ways, such as 1,234."""
    clues: dict[str, str] = {}
    marked = (cell for cell in cells if isinstance(cell, str) and ("." in cell or "," in cell))
    sample, words = dict.fromkeys(islice(marked, 200)), 0
    for cell in sample:
        marks = [mark for mark in ".," if math.isfinite(to_number(cell, mark))]
        if marks:
            clues.setdefault("?" if len(marks) == 2 else marks[0], cell)
        words += not marks
    return clues if words <= len(sample) / 2 else {}


def typed_columns(columns: dict[str, Any], how: Reading) -> Iterator[tuple[str, pd.Series]]:
    """Each column, as numbers or as labels. One that cannot prove its decimal mark follows the others."""
    clues = {name: {} if how.decimal else decimal_clues(cells) for name, cells in columns.items()}
    proven = {mark for found in clues.values() for mark in found} - {"?"}
    for name, cells in columns.items():
        own = sorted(set(clues[name]) - {"?"})
        marks = [how.decimal] if how.decimal else own or sorted(proven)
        numbers = _numbers(name, cells, marks[0] if len(marks) == 1 else ".", how)
        doubtful = [clues[name][key] for key in (own or "?") if key in clues[name]]
        if doubtful and len(marks) != 1 and (numbers is not None or own):
            found = listed(f"“{cell}” ({how.place(list(cells).index(cell))})" for cell in doubtful)
            if own or "," in doubtful[0] or not how.points_are_decimal:
                raise ValueError(
                    f"“{name}” holds {found}, so it is unclear which of point and comma marks the decimals, "
                    'and which the thousands. Say which: read_table(..., decimal=".") or decimal=",".'
                )
            how.notes.append(f'In “{name}”, the point in {found} was read as a decimal point (decimal=".").')
        if numbers is None:
            yield name, _labels(name, cells, how)
        else:
            is_whole = (numbers == numbers.round()).all() and np.abs(numbers).max() < 2**53
            yield name, pd.Series(numbers, dtype="int64" if is_whole else float)


def _numbers(name: str, cells: Any, decimal: str, how: Reading) -> Array | None:
    """Each row's number, with NaN for a gap or a stray word. None if the column is one of labels."""
    codes, values = pd.factorize(cells)  # row i holds values[codes[i]]
    if len(values) > 500 and not any(map(is_number, values[:500])):
        return None
    numbers = np.fromiter(map(to_number, values, repeat(decimal)), float)
    is_marked = np.isin(numbers, [to_number(mark, decimal) for mark in how.missing])
    numbers[np.isinf(numbers) | is_marked] = np.nan
    known, counts = ~np.isnan(numbers), np.bincount(codes)
    gaps = GAP_MARKS | {mark.casefold() for mark in how.missing}
    words = [i for i in np.flatnonzero(~known & ~is_marked) if to_text(values[i]).casefold() not in gaps]
    # A word that recurs among a few numbers, as in 0, 1, 2 and 3+, is a level. Among many it is a slip.
    strays = counts[[i for i in words if known.sum() <= 10 or to_text(values[i]).casefold() != "none"]]
    allowed = max(1, counts[known].sum() / 4) if known.sum() > 10 or strays.max(initial=0) < 3 else 0
    if strays.sum() > allowed or counts[known].sum() <= bool(words):
        return None
    if words:
        rows = np.flatnonzero(np.isin(codes, words))
        shown = [f"“{to_text(values[codes[row]])[:40]}” ({how.place(row)})" for row in rows[:5].tolist()]
        shown += [f"{len(rows) - 5:,} more"] * (len(rows) > 5)
        how.notes.append(f"“{name}” holds numbers, so {listed(shown)} counted as missing.")
    typed = "".join([value for value in values[known] if isinstance(value, str)])
    if unit := next((unit for unit in UNITS if unit in typed), None):
        # A bare 5 among dollars is $5, but a bare 0.5 among percentages may be 50%.
        for i in np.flatnonzero(known & (numbers != 0)):
            if unit not in str(values[i]) and (unit == "%" or set(str(values[i])) & set(UNITS)):
                raise ValueError(
                    f"“{name}” holds amounts in {unit}, but {how.place(int(np.argmax(codes == i)))} has "
                    f"“{values[i]}”. Write the whole column in one unit."
                )
        how.notes.append(f"“{name}” was read as numbers, in units of {unit}.")
    return numbers[codes]


def _labels(name: str, cells: Any, how: Reading) -> pd.Series:
    """Spellings that differ only in capitals, padding or a full stop become the commonest of them."""
    codes, values = pd.factorize(cells)
    texts = [to_text(value) for value in values]
    gaps = _gaps_among(name, texts, how)
    keys = ["" if text in gaps else _spelling_aside(text) for text in texts]
    if set(keys) <= {"", "y", "yes", "n", "no"}:
        keys = [key[:1] for key in keys]
    if len(set(keys)) < len(keys):
        uses: Counter[tuple[str, str]] = Counter()
        for key, text, count in zip(keys, texts, np.bincount(codes).tolist(), strict=True):
            uses[key, text] += count
        # In a tie, the plainest spelling wins.
        commonest = dict(sorted(uses, key=lambda use: (uses[use], use[0] == use[1].casefold(), use)))
        if merged := [
            f"“{text}” as “{commonest[key]}”" for key, text in uses if key and commonest[key] != text
        ]:
            how.notes.append(f"In “{name}”, spellings of one label were merged: {listed(merged)}.")
        texts = [commonest[key] for key in keys]
    labels = [text if key else None for key, text in zip(keys, texts, strict=True)]
    return pd.Series(np.array(labels, object)[codes], dtype="str")


def _spelling_aside(text: str) -> str:
    if len(text) == 2 and text[0].lower() == text[1].lower():  # in AA, Aa and aa, capitals are the meaning
        return text
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'").removesuffix(".") or text


def _gaps_among(name: str, texts: list[str], how: Reading) -> set[str]:
    kept, declared = {mark.casefold() for mark in how.keep}, {"", *(mark.casefold() for mark in how.missing)}
    gaps = {text for text in texts if text.casefold() in GAP_MARKS and text.casefold() not in kept | declared}
    others = set(texts) - gaps - {"", "NO"}
    is_code = all(text.isupper() and len(text) <= 5 for text in others) and 2 in map(len, others)
    for mark in sorted(gaps):
        if (mark == "NA" and is_code) or (mark == "-" and "+" in others):  # beside EU, or beside +
            gaps.remove(mark)
            advice = f'If it marks a gap, use read_table(..., missing=["{mark}"]).'
            how.notes.append(f"In “{name}”, “{mark}” looks like the other labels, and stays one. {advice}")
        elif mark not in USUAL_GAPS:
            advice = f'If it is a label, use read_table(..., keep=["{mark}"]).'
            how.notes.append(f"In “{name}”, “{mark}” counted as missing. {advice}")
    return gaps | {text for text in texts if text.casefold() in declared}

"""Decide whether a column holds numbers or labels, however people have typed them."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from itertools import islice
from numbers import Number
from typing import Any

import numpy as np
import pandas as pd

GAP_MARKS = frozenset(
    {"", "na", "n/a", "n.a.", "<na>", "nan", "null", "missing", "?", ".", "..", "-", "--", "–", "—"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)
UNITS = "$€£¥₹%"
NUMBER = re.compile(
    rf"(?P<before>[-+({UNITS} ]{{0,4}})"
    r"(?P<digits>(?:[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|\d+)(?:\.\d*)?|\.\d+)"
    rf"(?P<power>[eE][-+]?\d+)?(?P<after>[-){UNITS} ]{{0,4}})"
)
Place = Callable[[int], str]  # says where a row is, such as "line 12"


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
    text = cell if decimal == "." else cell.replace(".", "\1").replace(",", ".").replace("\1", ",")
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
    sample = list(islice(filter(None, cells), 1000))
    marked = dict.fromkeys(cell for cell in sample if isinstance(cell, str) and ("." in cell or "," in cell))
    words = 0
    for cell in islice(marked, 100):
        marks = [mark for mark in ".," if math.isfinite(to_number(cell, mark))]
        if marks:
            clues.setdefault("?" if len(marks) == 2 else marks[0], cell)
        words += not marks
    return clues if words <= min(len(marked), 100) / 2 else {}


def typed_columns(
    columns: dict[str, Any],
    place: Place,
    notes: list[str],
    missing: Collection[str] | None = None,
    decimal: str | None = None,
    points_are_decimal: bool = True,
) -> Iterable[tuple[str, pd.Series]]:
    """Each column, as numbers or as labels. Whatever is changed or assumed is added to `notes`."""
    clues = {name: {} if decimal else decimal_clues(cells) for name, cells in columns.items()}
    proven = {mark for found in clues.values() for mark in found} - {"?"}
    for name, cells in columns.items():
        own = sorted(set(clues[name]) - {"?"})
        marks = [decimal] if decimal else own or sorted(proven)
        codes, values = pd.factorize(cells, use_na_sentinel=False)
        mark = marks[0] if len(marks) == 1 else "."
        numbers = _as_numbers(name, codes, values, mark, place, notes, missing)
        doubtful = [clues[name][key] for key in (own or "?") if key in clues[name]] * (len(marks) != 1)
        if doubtful and (numbers is not None or own):
            found = listed(f"“{cell}” ({place(list(cells).index(cell))})" for cell in doubtful)
            if own or "," in doubtful[0] or not points_are_decimal:
                raise ValueError(
                    f"“{name}” holds {found}, so it is unclear which of point and comma marks the decimals, "
                    'and which the thousands. Say which: read_table(..., decimal=".") or decimal=",".'
                )
            notes.append(f'In “{name}”, the point in {found} was read as a decimal point (decimal=".").')
        yield name, _as_labels(name, codes, values, notes, missing) if numbers is None else numbers


def _as_numbers(
    name: str, codes: Any, values: Any, decimal: str, place: Place, notes: list[str], missing: Any
) -> pd.Series | None:
    """None if the column is not one of numbers. Row i holds values[codes[i]]."""
    numbers = np.array([to_number(value, decimal) for value in values], dtype=float)
    numbers[np.isinf(numbers) | np.isin(numbers, [to_number(mark, decimal) for mark in missing or ()])] = (
        np.nan
    )
    known, counts = ~np.isnan(numbers), np.bincount(codes, minlength=len(values))
    gaps = GAP_MARKS | {to_text(mark).casefold() for mark in missing or ()}
    words = [i for i in np.flatnonzero(~known) if to_text(values[i]).casefold() not in gaps]
    # A word that recurs among a few numbers, as in 0, 1, 2 and 3+, is a level. Among many it is a slip.
    allowed = max(1, counts[known].sum() / 4) if known.sum() > 10 or counts[words].max(initial=0) < 3 else 0
    nones = [i for i in words if to_text(values[i]).casefold() == "none"] if known.sum() > 10 else []
    if counts[words].sum() - counts[nones].sum() > allowed or counts[known].sum() < 2 * bool(words):
        return None
    if not known.any():
        return None
    if words:
        rows = np.flatnonzero(np.isin(codes, words))
        shown = [f"“{to_text(values[codes[row]])[:40]}” ({place(row)})" for row in rows[:5]]
        shown += [f"{len(rows) - 5:,} more"] * (len(rows) > 5)
        notes.append(f"“{name}” holds numbers, so {listed(shown)} counted as missing.")
    typed = "".join([value for value in values[known] if isinstance(value, str)])
    if units := [unit for unit in UNITS if unit in typed]:
        # A bare 5 among dollars is $5, but a bare 0.5 among percentages may be 50%.
        bare = known & (numbers != 0) & np.array([units[0] not in str(value) for value in values])
        odd = [i for i in np.flatnonzero(bare) if units[0] == "%" or set(str(values[i])) & set(UNITS)]
        if odd:
            raise ValueError(
                f"“{name}” holds amounts in {units[0]}, but {place(int(np.argmax(codes == odd[0])))} has "
                f"“{values[odd[0]]}”. Write the whole column in one unit."
            )
        notes.append(f"“{name}” was read as numbers, in units of {units[0]}.")
    whole = known.all() and (numbers == numbers.round()).all() and np.abs(numbers).max() < 2**53
    return pd.Series(numbers[codes], dtype="int64" if whole else float)


def _as_labels(name: str, codes: Any, values: Any, notes: list[str], missing: Any) -> pd.Series:
    """Spellings that differ only in capitals or padding become the commonest of them."""
    texts = ["" if pd.isna(value) is True else to_text(value) for value in values]
    gaps = GAP_MARKS if missing is None else {"", *(to_text(mark).casefold() for mark in missing)}
    if missing is None:
        others = {text for text in texts if text.casefold() not in gaps} - {"NO"}
        is_code = all(text.isupper() and len(text) <= 5 for text in others) and 2 in map(len, others)
        for mark, is_label in (("NA", is_code), ("-", "+" in others)):
            if mark in texts and is_label:
                gaps = gaps - {mark.casefold()}
                advice = f'If it marks a gap, use read_table(..., missing=["{mark}"]).'
                notes.append(f"In “{name}”, “{mark}” looks like the other labels, and stays one. {advice}")
    # In genotypes such as AA, Aa and aa, the capitals are the meaning.
    keys = [text if re.fullmatch(r"(?i)(.)\1", text) else text.casefold() for text in texts]
    if set(keys) - gaps <= {"y", "yes", "n", "no"}:
        keys = [{"y": "yes", "n": "no"}.get(key, key) for key in keys]
    uses: Counter[tuple[str, str]] = Counter()
    for key, text, count in zip(keys, texts, np.bincount(codes).tolist(), strict=True):
        uses[key, text] += count
    commonest = {key: text for key, text in sorted(uses, key=lambda use: (uses[use], use)) if key not in gaps}
    if changed := [
        f"“{text}” as “{commonest[key]}”" for key, text in uses if commonest.get(key, text) != text
    ]:
        notes.append(f"In “{name}”, spellings of one label were merged: {listed(changed)}.")
    return pd.Series(np.array([commonest.get(key) for key in keys], dtype=object)[codes], dtype="str")

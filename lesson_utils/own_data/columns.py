"""Choose the rows and columns that a model can use, turn them into numbers, and say what was done."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype, is_string_dtype

from ..inputs import Array
from .cells import GAP_MARKS, Reading, counted, listed, to_text, typed_columns, unique_names
from .notes import Notes, quoted
from .screening import drop_collinear, find_originals, left_out, screen_columns, screen_rows, warn_of_oddities
from .tables import MOST_COLUMNS, MOST_ROWS

MOST_TERMS, MOST_CLASSES, MOST_COEFFICIENTS, FOLDS = 200, 20, 2_000, 5
DENIAL = re.compile(r"(?i)(no|not|non|none|never|nein|nee|nej|nie|false|нет)\b")


@dataclass(frozen=True)
class Design:
    """What the model sees. X has a column for each term, and y counts into `classes`."""

    target: str
    classes: list[str]
    columns: dict[str, list[str]]  # each feature's levels, or none if it is a number
    terms: pd.DataFrame  # by term: its column, and its level if it has one
    X: Array
    y: Any
    originals: Any  # for each row, the row that it is a copy of, which is usually itself
    rows_given: int


def prepare(table: pd.DataFrame, target: Any, features: Any, positive: Any, notes: Notes) -> Design:
    names = unique_names(map(str, table.columns))
    if not 0 < len(table) <= MOST_ROWS:
        raise ValueError(f"The table has {counted(len(table), 'row')}. analyze takes 1 to {MOST_ROWS:,}.")
    target, named = _find(target, names), features is not None
    if named and (isinstance(features, str) or not isinstance(features, Iterable)):
        features = [features]
    chosen = [_find(name, names) for name in features] if named else [n for n in names if n != target]
    if target in chosen:
        raise ValueError(f"“{target}” is the target, so it cannot be one of the features too.")
    if len(chosen) > MOST_COLUMNS:
        _check_width(len(chosen), 2)
    data = _typed(table.set_axis(names, axis=1)[list(dict.fromkeys([target, *chosen]))], notes)

    labels = _labels(data.pop(target), positive, notes)
    data = screen_columns(data[labels.notna()], named, notes)
    widths = [values.nunique() - 1 if values.dtype == "category" else 1 for _, values in data.items()]
    _check_width(sum(widths), labels.nunique())
    data, labels = screen_rows(data, labels.dropna(), named, notes)
    labels = _order_classes(_without_rare_classes(labels, notes), positive, notes)
    data, y = data.loc[labels.index], labels.cat.codes.to_numpy(int)
    data = warn_of_oddities(data, y, named, notes)

    blocks, terms, levels = [], [], {}
    for name, values in data.items():
        if values.dtype == "category":
            values = values.cat.remove_unused_categories()
            levels[name] = list(values.cat.categories)
            blocks += [values.cat.codes.to_numpy() == i for i in range(1, len(levels[name]))]
            terms += [(f"{name}={level}", name, level) for level in levels[name][1:]]
        if (values == values.iloc[0]).all():
            left_out(notes, name, "it has one value only in the rows that are used")
        elif name not in levels:
            blocks.append(values.to_numpy())
            terms.append((name, name, ""))
    if not terms:
        reasons = [text for text in notes if text.startswith("Left out")]
        raise ValueError(" ".join([f"No column is left to predict “{target}” from.", *reasons]))
    if len(terms) >= len(y):
        raise ValueError(
            f"{len(y)} usable rows are too few for {len(terms)} model columns. "
            "Choose a few columns with features=[...]."
        )
    index = unique_names(["intercept", *(term for term, _, _ in terms)])[1:]
    about = pd.DataFrame([term[1:] for term in terms], index, ["column", "level"])
    X, about = drop_collinear(np.array(blocks, dtype=float).T, about, notes)
    columns = {name: levels.get(name, []) for name in about["column"]}
    originals = find_originals(data[list(columns)], y, notes)
    return Design(target, list(labels.cat.categories), columns, about, X, y, originals, len(table))


def _find(wanted: Any, names: list[str]) -> str:
    for name in (str(wanted), to_text(wanted)):
        if name in names:
            return name
    folded = {name.casefold(): name for name in names}
    near = [folded[name] for name in get_close_matches(str(wanted).casefold(), folded)]
    advice = f"Did you mean {' or '.join(f'“{name}”' for name in near)}?" if near else ""
    raise ValueError(f"There is no column “{wanted}”. {advice or f'The columns are {quoted(names, 30)}.'}")


def _check_width(terms: int, classes: int) -> None:
    most = min(MOST_TERMS, MOST_COEFFICIENTS // classes)
    if terms > most:
        raise ValueError(
            f"These features need {terms:,} model columns, and with {classes} classes the limit is {most}. "
            "A text feature needs one for each level after its first. Choose fewer with features=[...]."
        )


def _typed(table: pd.DataFrame, notes: Notes) -> pd.DataFrame:
    """Each column as floats, or as a category with text levels in sorted order."""
    loose = {name: _cells(values) for name, values in table.items() if is_string_dtype(values.dtype)}
    # In a DataFrame the gaps are marked already, so a label such as "NA" is meant.
    how = Reading(lambda row: f"row {table.index[row]}", [], keep=GAP_MARKS)
    texts, columns = dict(typed_columns(loose, how)), {}
    for name, given in table.reset_index(drop=True).items():
        values = texts.get(name, given)
        if is_bool_dtype(values) or not is_numeric_dtype(values):
            columns[name] = _category(values)
            continue
        if name in texts:
            how.notes.append(f'The text in “{name}” is used as numbers. For levels, use .astype("category").')
        numbers = values.to_numpy(float, na_value=np.nan)
        if np.isinf(numbers).any():
            how.notes.append(f"Each infinity in “{name}” counted as missing.")
        columns[name] = np.where(np.isinf(numbers), np.nan, numbers)
    for text in how.notes:
        notes.add(text)
    return pd.DataFrame(columns, copy=False)


def _cells(values: pd.Series) -> Any:
    cells = values.to_numpy(object, na_value="")
    if values.dtype == object:  # may hold anything, such as dates or lists
        return np.array([cell if isinstance(cell, Real) else str(cell) for cell in cells], object)
    return cells


def _category(values: pd.Series) -> pd.Categorical:
    codes, levels = pd.factorize(values)
    levels = list(levels)
    is_text = any(isinstance(level, str) for level in levels)
    order = sorted(
        range(len(levels)),
        key=lambda i: (str(levels[i]).casefold(), str(levels[i])) if is_text else levels[i],
    )
    names = unique_names(f"{level:.15g}" if isinstance(level, float) else str(level) for level in levels)
    return pd.Categorical.from_codes(codes, names).reorder_categories([names[i] for i in order])


def _labels(values: pd.Series, positive: Any, notes: Notes) -> pd.Series:
    name, distinct, filled = values.name, values.nunique(), values.count()
    if distinct < 2:
        held = f"only “{_category(values).categories[0]}”" if distinct else "no values"
        raise ValueError(f"“{name}” holds {held}. A target needs at least two classes to tell apart.")
    if values.dtype != "category" and distinct > 2:
        if distinct > MOST_CLASSES or (values % 1).any() or distinct > max(5, filled / FOLDS):
            raise ValueError(
                f"“{name}” is continuous: it has {distinct:,} different numbers, from {values.min():g} to "
                f"{values.max():g}. Logistic regression predicts a class. Use linear regression, or make "
                f"classes first, as in table[{name!r}] = pd.cut(table[{name!r}], 2)."
            )
        notes.add(f"The numbers in “{name}” are treated as {distinct} classes, in no order.", "07_fish")
    if distinct > MOST_CLASSES and positive is None:
        raise ValueError(f"“{name}” has {distinct:,} classes, and the limit is {MOST_CLASSES}. Merge some.")
    if filled < len(values):
        notes.add(f"Dropped {counted(len(values) - filled, 'row')} with a gap in the target, “{name}”.")
    labels = pd.Series(_category(values), name=name) if values.dtype != "category" else values
    if positive is None or distinct == 2:
        return labels
    chosen = _find_class(positive, labels)
    notes.add(f"“{chosen}” is set against all the other classes together.", "07_fish")
    return labels.map(lambda label: label if label == chosen else f"not {chosen}", "ignore").astype(
        "category"
    )


def _find_class(wanted: Any, labels: pd.Series) -> str:
    classes = list(labels.cat.categories)
    text = f"{wanted:.15g}" if isinstance(wanted, float) else to_text(wanted)
    same = next((s for s in ({"1", "true", "yes"}, {"0", "false", "no"}) if text.casefold() in s), set())
    matches = [c for c in classes if c == text] + [
        c for c in classes if c.casefold() in {text.casefold(), *same}
    ]
    if not matches:
        raise ValueError(
            f"positive is “{wanted}”, but the classes of “{labels.name}” are {quoted(classes, 20)}."
        )
    return matches[0]


def _without_rare_classes(labels: pd.Series, notes: Notes) -> pd.Series:
    sizes = labels.value_counts(sort=False)
    rare = sizes[sizes < FOLDS]
    if (sizes > 0).sum() < 2:
        raise ValueError(
            " ".join([f"Fewer than two classes of “{labels.name}” have a complete row.", *notes])
        )
    if len(sizes) - len(rare) < 2:
        rare = rare[rare == 0]
    if len(rare):
        found = listed((f"“{name}” ({counted(size, 'usable row')})" for name, size in rare.items()), 20)
        notes.add(
            f"Left out as too rare to cross-validate in {FOLDS} folds: the class {found}.", "10_thresholds"
        )
    return labels.cat.remove_categories(rare.index).dropna()


def _order_classes(labels: pd.Series, positive: Any, notes: Notes) -> pd.Series:
    """Sorted, except that with two classes the positive one comes second."""
    classes = list(labels.cat.categories)
    if len(classes) == 2:
        first, second = (label.casefold() for label in classes)
        denies = (DENIAL.match(second) and not DENIAL.match(first)) or second in (f"un{first}", f"non{first}")
        if denies if positive is None else _find_class(positive, labels) == classes[0]:
            classes.reverse()
        if positive is None:
            notes.add(
                f"“{classes[1]}” counts as positive, so the odds are those of “{classes[1]}” against "
                f"“{classes[0]}”. To swap them, pass positive={classes[0]!r}.",
                "01_sigmoid",
            )
    return labels.cat.reorder_categories(classes)

"""`report.predict`: read new rows as the study's own were read, and say which can't be predicted."""

from typing import Any

import numpy as np
import pandas as pd

from ..inputs import Array
from .cells import label_keys, to_text, unique_names, unit_of
from .columns import Study, find_column, typed
from .fitted import Fitted
from .notes import Notes, listed, quoted


def predict(study: Study, fitted: Fitted, new_rows: Any) -> pd.DataFrame:
    is_one_row = isinstance(new_rows, dict) and all(map(pd.api.types.is_scalar, new_rows.values()))
    table = pd.DataFrame([new_rows] if is_one_row or isinstance(new_rows, pd.Series) else new_rows)
    table = table.set_axis(unique_names(map(str, table.columns)), axis=1)
    columns = {}
    for name in fitted.columns:
        given, known = table[find_column(name, list(table.columns))], study.data[name]
        is_labels = known.dtype == "category"
        columns[name] = (
            _as_levels(given, list(known.unique())) if is_labels else _as_numbers(given, study.table[name])
        )
        lost = given[pd.isna(columns[name])].astype(object).map(to_text, "ignore")
        is_gap = (lost.isna() | (lost == "")).to_numpy()
        unknown = f"holds {quoted(lost[~is_gap].unique())}, which "
        unknown += "the model has not seen" if is_labels else "is not a number in the model's units"
        for rows, why in ((lost.index[is_gap], "has a gap"), (lost.index[~is_gap], unknown)):
            if len(rows):
                print(f"No prediction for row{'s' * (len(rows) > 1)} {listed(rows)}: “{name}” {why}.")
    data = pd.DataFrame(columns).dropna()
    chances = np.full((len(table), len(study.classes)), np.nan)
    if len(data):
        chances[data.index] = fitted.probabilities(data)
    return pd.DataFrame(chances, table.index, study.classes)


def _as_levels(given: pd.Series, levels: list[str]) -> pd.Categorical:
    """Each cell as the level that it is, or is another spelling of."""

    def position(text: str) -> int:
        if text in levels:
            return levels.index(text)
        key, *keys = label_keys([text, *levels])
        return keys.index(key) if keys.count(key) == 1 else -1

    codes, values = pd.factorize(given)
    return pd.Categorical.from_codes(np.array([*map(position, map(to_text, values)), -1])[codes], levels)


def _as_numbers(given: pd.Series, known: pd.Series) -> Array:
    """Text is read as one of the study's own cells would be, and must be bare or in their unit."""
    if not pd.api.types.is_numeric_dtype(given):
        units = {"", *(unit_of(to_text(cell)) for cell in known[:20])} - {None}
        texts = [to_text(cell) for cell in given]
        digits = [
            t.replace(unit or "", "").rstrip("s") if (unit := unit_of(t)) in units else None for t in texts
        ]
        given = pd.Series(digits, given.index, object, given.name)
    numbers = typed(given.to_frame(), Notes()).iloc[:, 0]
    return pd.to_numeric(np.asarray(numbers), errors="coerce").astype(float)

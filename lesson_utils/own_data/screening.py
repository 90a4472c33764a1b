"""Find the columns and rows that would spoil a model. A column that the learner named gets more trust.

In each table here a column is either floats or a category.
"""

import re
from typing import Any

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from ..inputs import Array
from .cells import counted, listed
from .notes import Notes, quoted

MOST_LEVELS, FEW_ROWS = 60, 5
ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|zip|zipcode|postcode)$|^(unnamed|id[\W_])|^(index|row|no\.?|nr\.?|#)$)|[a-z]I[dD]$"
)
DATE_NAME = re.compile(r"(?i)(^|[\W_])(date|timestamp)($|[\W_])")
DATE = re.compile(
    r"(?i)(\d{1,4}([-/.])\d\d?\2\d{1,4}"  # 2024-01-31 or 31/1/24
    r"|\d\d?[ -][a-z]{3,9}\.?[ -]\d{2,4}|[a-z]{3,9}\.? \d\d?, \d{4})"  # 31 Jan 2024 or Jan 31, 2024
    r"([ T,].*)?"  # a time of day
)
INSIST = "To use it, name it in features=[...]"


def left_out(notes: Notes, name: str, reason: str, chapter: str = "12_your_data") -> None:
    notes.add(f"Left out “{name}”: {reason}.", chapter)


def screen_columns(data: pd.DataFrame, named: bool, notes: Notes) -> pd.DataFrame:
    """Without the columns that are empty, constant, identifiers, dates, free text or copies."""
    kept: dict[str, Any] = {}
    for name, values in data.items():
        codes, distinct = pd.factorize(values)
        reason = _why_useless(name, distinct, values.count(), named)
        # Numbers are copies if they are equal, and labels if they group the rows in the same way.
        content = codes if values.dtype == "category" else values.to_numpy()
        for other, earlier in kept.items():
            if not reason and all(
                np.array_equal(content[:n], earlier[:n], equal_nan=True) for n in (50, None)
            ):
                reason = f"it is a duplicate of “{other}”"
        if reason:
            left_out(notes, name, reason)
        else:
            kept[name] = content
    return data[list(kept)]


def _why_useless(name: str, distinct: Any, filled: int, named: bool) -> str | None:
    count = len(distinct)
    if count < 2:
        return "it is constant, with one value only" if count else "it is empty"
    if distinct.dtype == "category":
        if sum(bool(DATE.fullmatch(level)) for level in distinct[:20]) > min(count, 20) / 2:
            return "it holds dates. Make a number from them first, such as an age in days"
        if count > max(3, filled / 2):
            return f"with {count:,} different values in {filled:,} rows, it looks like an ID or free text"
        if count > MOST_LEVELS and not named:
            return f"with {count:,} different values, it looks like an ID or free text. {INSIST}"
    elif not named and count > 2:
        is_whole = not (distinct.to_numpy() % 1).any()
        is_counter = count == filled >= 20 and np.ptp(distinct) < 2 * count
        if is_whole and (is_counter or ID_NAME.search(name)):
            return f"it looks like an ID or a row number. {INSIST}"
        if DATE_NAME.search(name) and distinct.min() > 10_000:
            return f"it looks like dates, stored as numbers. {INSIST}"
    return None


def screen_rows(
    data: pd.DataFrame, labels: pd.Series, named: bool, notes: Notes
) -> tuple[pd.DataFrame, pd.Series]:
    """The complete rows, after giving up any gappy column that would cost most rows of a class."""
    gaps = data.isna().loc[:, lambda gaps: gaps.any()]
    sizes = labels.value_counts()
    shares = gaps.groupby(labels).mean().loc[sizes.index[sizes >= min(FEW_ROWS, sizes.max())]]
    while not named and data.shape[1] > 1 and gaps.shape[1]:
        worst = shares.max().idxmax()
        lost = gaps.any(axis=1).groupby(labels).mean()[shares.index]
        if lost.max() <= 0.5 or shares[worst].max() <= 0.2:
            break
        left_out(
            notes, worst,
            f"it has gaps in {gaps[worst].sum():,} of {len(data):,} rows, and most rows of "
            f"“{lost.idxmax()}” would be lost. {INSIST}",
        )  # fmt: skip
        data, gaps, shares = (table.drop(columns=worst) for table in (data, gaps, shares))
    complete = ~gaps.any(axis=1)
    if not complete.all():
        found = listed(f"“{name}” ({count:,})" for name, count in gaps.sum().items())
        caution = " That is many: the rest may not be typical." * bool(complete.mean() < 0.8)
        notes.add(f"Dropped {counted((~complete).sum(), 'row')} for gaps in {found}.{caution}")
    return data[complete], labels[complete]


def warn_of_oddities(data: pd.DataFrame, y: Any, named: bool, notes: Notes) -> pd.DataFrame:
    """Note what deserves a second look. Only a mere relabelling of the target is left out."""
    order = np.random.default_rng(0).permutation(len(y))
    sample = np.concatenate([order[y[order] == c][:500] for c in range(y.max() + 1)])
    for name, values in data.items():
        if values.dtype == "category":
            x = values.cat.codes.to_numpy(int)
            sizes = values.value_counts(sort=False)
            if rare := list(sizes.index[(sizes > 0) & (sizes < FEW_ROWS)]):
                notes.add(f"In “{name}”, fewer than {FEW_ROWS} rows have {quoted(rare)}. Try merging levels.")
        else:
            x = values.to_numpy()
            for code in {x.min(), x.max()} & {-9999, -999, -99, 99, 999, 9999}:
                rest = x[x != code]
                if len(rest) and np.abs(rest - code).min() > np.ptp(rest) > 0:
                    notes.add(
                        f"“{name}” holds {code:g}, far from its other values. It was used as a number. "
                        f'If it marks a gap, use read_table(..., missing=["{code:g}"]).'
                    )
        if _share_of_errors_left(x[sample], y[sample], values.dtype == "category") > 0.05:
            continue
        is_labels = values.dtype == "category" or values.nunique() <= y.max() + 1
        if is_labels and not named and data.shape[1] > 1 and _share_of_errors_left(x, y, True) == 0:
            left_out(
                notes,
                name,
                f"it gives the target away, as each value has one class only. {INSIST}",
                "11_evaluation",
            )
            data = data.drop(columns=name)
        else:
            notes.add(
                f"“{name}” may give the target away: alone, it predicts all or nearly all rows. If it is "
                "known only after the outcome, this is leakage and the scores mean nothing, so leave it out.",
                "11_evaluation",
            )
    return data


def _share_of_errors_left(x: Any, y: Any, is_labels: bool) -> float:
    """The errors of a rule that sees x alone, as a share of the errors of guessing the commonest class."""
    groups = pd.factorize(x)[0]
    if not is_labels:  # one stretch of the number line for each class
        ranks = np.unique(x, return_inverse=True)[1][:, None]
        groups = DecisionTreeClassifier(max_leaf_nodes=y.max() + 1, random_state=0).fit(ranks, y).apply(ranks)
    counts = np.zeros((groups.max() + 1, y.max() + 1))
    np.add.at(counts, (groups, y), 1)
    return float((len(y) - counts.max(axis=1).sum()) / (len(y) - counts.sum(axis=0).max()))


def find_originals(data: pd.DataFrame, y: Any, notes: Notes) -> Any:
    """For each row, the first row like it, if more rows match than chance explains. Otherwise, itself."""
    hashes = pd.util.hash_pandas_object(data, index=False).to_numpy() + y.astype(np.uint64)
    _, firsts, kinds = np.unique(hashes, return_index=True, return_inverse=True)
    if repeats := len(y) - len(firsts):
        chance_of_a_match = np.prod([(v.value_counts(normalize=True) ** 2).sum() for _, v in data.items()])
        if repeats > max(len(y) / 50, 10 * chance_of_a_match * len(y) ** 2 / 2):
            notes.add(
                f"Found {counted(repeats, 'row')} repeating an earlier one, and held each out together with "
                "its twin. If they are copies, the intervals are too narrow: use table.drop_duplicates().",
                "11_evaluation",
            )
            return firsts[kinds]
    return np.arange(len(y))


def drop_collinear(X: Array, terms: pd.DataFrame, notes: Notes) -> tuple[Array, pd.DataFrame]:
    """Without each term that the earlier ones already spell out."""
    correlations = np.atleast_2d(np.corrcoef(X, rowvar=False))
    kept: list[int] = []
    close = []
    for j, term in enumerate(terms.index):
        weights = np.linalg.solve(correlations[np.ix_(kept, kept)], correlations[kept, j])
        unexplained = 1 - correlations[j, kept] @ weights
        if unexplained < 1e-9:
            sources = terms["column"].iloc[kept][np.abs(weights) > 1e-4].unique()
            left_out(notes, term, f"it is collinear with {quoted(sources)}, so it adds nothing new")
        else:
            kept.append(j)
            close += [term] * bool(unexplained < 0.01)
    if close:
        notes.add(
            f"Nearly collinear with earlier columns: {quoted(close)}. Predictions do not suffer, "
            "but the coefficients of overlapping columns say little one at a time."
        )
    return (X, terms) if len(kept) == len(terms) else (X[:, kept], terms.iloc[kept])

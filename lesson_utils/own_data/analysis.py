"""From a table to a report: fit once on every row, and judge the model on rows that it has not seen."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.model_selection import StratifiedKFold

from ..display.waiting import progress_bar
from ..fitting import Model, SeparationError, fit
from ..inputs import Array
from .cells import counted
from .columns import FOLDS, Design, prepare
from .notes import Notes, quoted
from .report import Z_95, HeldOut, Report

PENALTY_C = 1.0


def analyze(table: pd.DataFrame, target: Any, features: Any = None, positive: Any = None) -> Report:
    """Predict the `target` column from `features`, or from every other column that is usable.

    `positive` names the class whose odds are modelled. The report displays itself in a notebook.
    """
    if not isinstance(table, pd.DataFrame | dict):
        raise ValueError(
            f"analyze needs a table, but it got a {type(table).__name__}. "
            'Make one with read_table("your file.csv") or pd.DataFrame(...).'
        )
    notes = Notes()
    for text in getattr(table, "attrs", {}).get("notes", ()):
        notes.add(text)
    design = prepare(pd.DataFrame(table), target, features, positive, notes)

    sizes = np.bincount(design.y)
    jobs = [None, *_folds(design, notes)]
    probabilities, unstable = np.zeros((len(design.y), len(sizes))), 0
    for job in progress_bar(jobs, "Fitting") if design.X.size * len(sizes) ** 2 > 2e6 else jobs:
        if job is None:
            coefficients, penalised = _fit_all(design, notes)
        else:
            probabilities[job], needed_penalty = _predict_fold(design, job, penalised)
            unstable += needed_penalty
    if unstable:
        notes.add(
            f"In {unstable} of the {len(jobs) - 1} folds the training rows were separated or lacked a level, "
            "so the fit there was penalised. The coefficients rest on a few rows: trust them less.",
            "09_regularization",
        )
    held_out = _score(design, probabilities, jobs[1:], notes) if jobs[1:] else None
    return Report(design, coefficients, penalised, held_out, notes)


def _folds(design: Design, notes: Notes) -> list[Any]:
    """The rows that each fold holds out."""
    distinct = np.unique(design.originals)
    y = design.y[distinct]
    sizes = np.bincount(y)
    rarest, folds = design.classes[sizes.argmin()], min(FOLDS, int(sizes.min()))
    if folds < FOLDS:
        outcome = f"there are only {folds} folds" if folds > 1 else "there are no held-out scores"
        notes.add(
            f"The class “{rarest}” is too rare to cross-validate in {FOLDS} folds, so {outcome}.",
            "10_thresholds",
        )
    elif sizes.min() < sizes.max() / 9:
        notes.add(
            f"The class “{rarest}” is rare ({sizes.min():,} of {sizes.sum():,} rows), so accuracy says "
            "little about it. Read its row of the confusion matrix.",
            "10_thresholds",
        )
    if folds < 2:
        return []
    splits = StratifiedKFold(folds, shuffle=True, random_state=0).split(y, y)  # people sort their files
    return [np.flatnonzero(np.isin(design.originals, distinct[held])) for _, held in splits]


def _fit_penalised(X: Array, y: Any) -> tuple[Model, Array]:
    """A model of X / scale, so that the penalty does not depend on the units."""
    scale = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
    return fit(X / scale, y, C=PENALTY_C), scale


def _fit_all(design: Design, notes: Notes) -> tuple[pd.DataFrame, bool]:
    X, y, penalised = design.X, design.y, False
    try:
        model, scale = fit(X, y), np.ones(X.shape[1])
    except SeparationError:
        (model, scale), penalised = _fit_penalised(X, y), True
        notes.add(
            f"The classes are separated, so no best coefficients exist.{_lopsided_levels(design)} This is a "
            f"penalised fit (C = {PENALTY_C:g}, on standardised columns), with no intervals.",
            "09_regularization",
        )
    fewest = int(np.bincount(y).min())
    if not penalised and fewest < 10 * X.shape[1]:
        notes.add(
            f"The rarest class has {counted(fewest, 'row')}, fewer than 10 per model column. "
            "With so few, coefficients tend to be too large, and intervals are rough.",
            "08_uncertainty",
        )
    theta, index = model.theta / np.r_[1, scale], pd.Index(["intercept", *design.terms.index], name="term")
    if len(design.classes) > 2:
        return pd.DataFrame(theta.T, index, design.classes), penalised
    errors = np.nan if model.standard_errors is None else model.standard_errors
    table = pd.DataFrame({"coef": theta, "std_error": errors}, index)
    with np.errstate(over="ignore"):  # the intercept can be huge, when a column such as a year is far from 0
        for name, distance in {"odds_ratio": 0, "low": -Z_95 * errors, "high": Z_95 * errors}.items():
            table[name] = np.exp(theta + distance)
    return table, penalised


def _lopsided_levels(design: Design) -> str:
    """A level that lacks a class is the commonest cause of separation, and one that a learner can mend."""
    found = []
    for name, terms in design.terms.reset_index(drop=True).groupby("column", sort=False):
        if levels := design.columns[name]:
            rows = dict(zip(terms["level"], design.X[:, terms.index].T == 1, strict=True))
            if len(rows) == len(levels) - 1:
                rows = {levels[0]: ~np.any(list(rows.values()), axis=0)} | rows
            found += [
                f"{name}={k}" for k, at in rows.items() if len(np.unique(design.y[at])) < len(design.classes)
            ]
    return f" Some class never occurs with {quoted(found, 4)}." if found else ""


def _predict_fold(design: Design, held: Any, penalised: bool) -> tuple[Array, bool]:
    """Probabilities for the held rows, from the others alone, and whether that took a penalty of its own."""
    X, y = np.delete(design.X, held, axis=0), np.delete(design.y, held)
    if not penalised:
        try:
            return fit(X, y).predict_proba(design.X[held]), False
        except ValueError:  # without the held rows, the classes separate or a column goes constant
            pass
    model, scale = _fit_penalised(X, y)
    return model.predict_proba(design.X[held] / scale), not penalised


def _score(design: Design, probabilities: Array, folds: list[Any], notes: Notes) -> HeldOut:
    y = design.y
    shares = np.bincount(y) / len(y)
    confusion = confusion_matrix(y, probabilities.argmax(axis=1))
    model = [np.trace(confusion) / len(y), log_loss(y, probabilities)]
    baseline = [shares.max(), -shares @ np.log(shares)]
    if model[1] >= baseline[1]:
        notes.add("On held-out rows, the model's log loss is no better than the baseline's.", "11_evaluation")
    scores = pd.DataFrame([model, baseline], ["model", "baseline"], ["accuracy", "log_loss"])
    right = probabilities.argmax(axis=1) == y
    by_fold = np.array([right[held].mean() for held in folds])
    return HeldOut(
        len(folds), by_fold, probabilities, scores, pd.DataFrame(confusion, design.classes, design.classes)
    )

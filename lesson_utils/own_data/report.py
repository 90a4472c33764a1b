"""What `analyze` found, laid out for a notebook and as plain text."""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from html import escape
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import LogLocator, NullLocator
from sklearn.metrics import roc_auc_score

from ..display.diagnostics import draw_calibration, draw_roc
from ..display.html import html_table, without_mathjax
from ..display.plots import GUIDE, MODEL, Picture, draw_confusion, label, new_figure
from ..inputs import Array
from .cells import counted, listed
from .columns import Design
from .notes import Notes, quoted

MOST_PLOTTED = 12
Z_95 = NormalDist().inv_cdf(0.975)
Block = tuple[str, Callable[[], str]]  # as text, and as HTML, which is slow to make if it has a picture


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Each row's probabilities from a model that never saw it, and how good they are."""

    folds: int
    fold_accuracies: Array
    probabilities: Array
    scores: pd.DataFrame
    confusion: pd.DataFrame


@dataclass(frozen=True, repr=False)
class Page:
    blocks: list[Block]

    def __repr__(self) -> str:
        return "\n\n".join(text for text, _ in self.blocks)

    def _repr_html_(self) -> str:
        return without_mathjax("".join(html() for _, html in self.blocks), "overflow-wrap:anywhere")


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """Displays itself whole. `report.show("scores")` displays one part."""

    design: Design
    coefficients: pd.DataFrame
    penalised: bool
    held_out: HeldOut | None
    notes: Notes

    @property
    def rows_used(self) -> int:
        return len(self.design.y)

    @property
    def positive(self) -> str | None:
        return self.design.classes[1] if len(self.design.classes) == 2 else None

    def show(self, *parts: str) -> Page:
        """Any of "data", "notes", "scores", "curves", "coefficients" and "effects"."""
        if unknown := [part for part in parts if part not in PARTS]:
            raise ValueError(f"A report has no part {quoted(unknown)}. Its parts are {quoted(PARTS)}.")
        return Page([block for part in parts or PARTS for block in PARTS[part](self)])

    def __repr__(self) -> str:
        return repr(self.show())

    def _repr_html_(self) -> str:
        return self.show()._repr_html_()


def _link(chapter: str) -> str:
    return f' <a href="{chapter}.ipynb" style="text-decoration:underline">Chapter&nbsp;{int(chapter[:2])}</a>'


def _heading(text: str) -> Block:
    return f"{text}\n{'-' * len(text)}", lambda: f"<h3>{escape(text)}</h3>"


def _words(text: str, chapter: str = "") -> Block:
    return text, lambda: f"<p>{escape(text)}{chapter and _link(chapter)}</p>"


def _table(cells: pd.DataFrame, corner: str, align: str = "right") -> Block:
    html = html_table([corner, *cells.columns], cells.itertuples(), align)
    return cells.rename_axis(index=None, columns=corner).to_string(), lambda: html


def _picture(alt: str, draw: Callable[[Any], object], **layout: Any) -> Block:
    def html() -> str:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # the font lacks some scripts
            figure, axes = new_figure(**layout)
            draw(axes)
            return f"<p>{Picture(figure, alt)._repr_mimebundle_()[0]['text/html']}</p>"

    return f"[{alt}]", html


def _number(value: float, digits: int = 3) -> str:
    if abs(value) >= 1e6 or 0 < abs(value) < 1e-4:
        return f"{value:.{digits - 1}e}"
    return (
        f"{value:,.0f}" if abs(value) >= 10 ** (digits - 1) - 0.5 else f"{round(value, 12) + 0:#.{digits}g}"
    )


def _ratio(value: float) -> str:
    """A ratio near 1 gets more digits, since its distance from 1 is what matters."""
    if not 1e-99 < value < 1e99:
        return "over 1e+99" if value > 1 else "under 1e-99"
    distance = abs(value - 1)
    return _number(
        value, 1 + int(value > 1) - math.floor(math.log10(distance)) if 1e-9 < distance < 0.1 else 3
    )


def _short(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def _data(report: Report) -> list[Block]:
    design = report.design
    classes = listed(
        (f"“{c}” ({n:,})" for c, n in zip(design.classes, np.bincount(design.y), strict=True)), 20
    )
    positive = f" The positive class is “{report.positive}”." if report.positive else ""
    used = f"{report.rows_used:,} of {design.rows_given:,}"
    kinds = {
        name: f"{len(levels)} levels, each against “{levels[0]}”" if levels else "a number"
        for name, levels in design.columns.items()
    }
    return [
        _heading(f"Predicting “{design.target}”"),
        _words(f"{used} rows were used. The classes are {classes}.{positive}"),
        _table(pd.DataFrame({"used as": kinds}), "column", "left"),
    ]


def _notes(report: Report) -> list[Block]:
    notes, items = report.notes, ""
    for text in notes:
        words = f"<strong>{escape(text)}</strong>" if notes.is_warning(text) else escape(text)
        items += f"<li>{words}{_link(notes.chapters[text])}</li>"
    listing = "\n".join(f"- {text}" for text in notes), lambda: f"<ul>{items}</ul>"
    return [_heading("Notes"), listing if items else _words("Nothing was dropped, recoded or assumed.")]


def _coefficients(report: Report) -> list[Block]:
    table = report.coefficients
    heading = _heading("Coefficients" + " (penalised, so without intervals)" * report.penalised)
    if report.positive is None:
        meaning = "Each is what one unit adds to a class's score. Only the differences within a row matter."
        return [heading, _words(meaning, "07_fish"), _table(table.map(_number), "term")]
    cells = pd.DataFrame(
        {"coefficient": table["coef"].map(_number), "odds ratio": table["odds_ratio"].map(_ratio)}
    )
    if not report.penalised:
        cells.insert(1, "standard error", table["std_error"].map(_number))
        cells["95% interval"] = table["low"].map(_ratio) + " to " + table["high"].map(_ratio)
    meaning = (
        f"One unit more of a term multiplies the odds of “{report.positive}” by its odds ratio. "
        "The intercept is the log-odds when every term is 0."
    )
    cells.loc["intercept", "odds ratio":] = ""
    return [heading, _words(meaning, "01_sigmoid"), _table(cells, "term")]


def _effects(report: Report) -> list[Block]:
    """Units differ, so each number moves by a round step near its own spread."""
    design, table = report.design, report.coefficients.iloc[1:]
    terms, spread = design.terms, design.X.std(axis=0)
    steps = 10.0 ** np.round(np.log10(spread))
    steps[(steps < 1) & ~(design.X[:1000] % 1).any(axis=0)] = 1
    steps[terms["level"].to_numpy() != ""] = 1
    names = np.array([
        _short(term, 36) + ("" if level else f" +{step:,.10g}")
        for term, level, step in zip(terms.index, terms["level"], steps, strict=True)
    ])  # fmt: skip
    if report.positive is None:
        moves = table.to_numpy() * steps[:, None]
        strength = np.ptp(table.to_numpy(), axis=1) * spread
    else:
        coef, error = table[["coef", "std_error"]].to_numpy().T
        moves = np.column_stack([coef, coef - Z_95 * error, coef + Z_95 * error]) * steps[:, None]
        strength = np.abs(coef * spread if report.penalised else coef / error)
    best, shown = strength.argmax(), np.sort(np.argsort(-strength, kind="stable")[:MOST_PLOTTED])
    sentence = _sentence(report, best, steps[best], moves[best])
    which = f"the {len(shown)} strongest of {len(terms)} terms" if len(shown) < len(terms) else "each term"
    if report.positive is None:
        title = f"How {which} moves each class's score"
        alt, draw = f"{title}, as a heat map.", partial(_draw_moves, classes=design.classes)
    else:
        title = f"Odds ratio of {which}"
        alt, draw = f"{title}, on a log scale with a line at 1.", partial(_draw_ratios, of=report.positive)
    height = (1.3 if report.positive else 1.8) + 0.27 * len(shown)
    picture = _picture(
        f"{alt} {sentence}", lambda ax: draw(ax, title, names[shown], moves[shown]), height=height
    )
    caution = " This is an association, and need not be a cause."
    return [_heading("Effects"), _words(sentence + caution, "08_uncertainty"), picture]


def _sentence(report: Report, term: int, step: float, moves: Array) -> str:
    classes, (name, level) = report.design.classes, report.design.terms.iloc[term]
    change = f"adding {step:,.10g} to “{name}”"
    if level:
        change = f"changing “{name}” from “{report.design.columns[name][0]}” to “{level}”"
    if report.positive is None:
        odds, move = f"“{classes[moves.argmax()]}” against “{classes[moves.argmin()]}”", np.ptp(moves)
    else:
        odds, move = f"“{report.positive}”", moves[0]
    ratio, low, high = map(_ratio, np.exp(np.minimum([move, *moves[1:3]], 700)))
    claim = f"With the other columns held fixed, {change} multiplies the odds of {odds} by {ratio}"
    if report.penalised or report.positive is None:
        return claim + " (a penalised estimate)" * report.penalised + "."
    doubt = " That includes 1, so there may be no effect at all." if moves[1] < 0 < moves[2] else ""
    return f"{claim} (95% interval {low} to {high}).{doubt}"


def _draw_ratios(ax: Any, title: str, names: Any, moves: Array, of: str) -> None:
    ratios, lows, highs = np.exp(np.clip(moves.T, -50, 50))
    rows = np.arange(len(names))
    ax.axvline(1, color=GUIDE, linestyle="--", linewidth=1)
    ax.hlines(rows, lows, highs, color=MODEL)
    ax.plot(ratios, rows, "o", color=MODEL)
    ax.set(xscale="log", ylim=(len(rows) - 0.5, -0.5))
    ax.set_yticks(rows, names, parse_math=False)
    left, right = ax.get_xlim()
    ax.xaxis.set(
        major_locator=LogLocator(subs=(1, 2, 5) if right / left < 300 else (1,)), minor_locator=NullLocator()
    )
    ax.xaxis.set_major_formatter("{x:g}")
    kind = "penalised" if np.isnan(lows).all() else "with 95% intervals"
    label(ax, title, f"factor on the odds of “{_short(of, 20)}”, {kind}")


def _draw_moves(ax: Any, title: str, names: Any, moves: Array, classes: list[str]) -> None:
    reach = 2.2 * np.abs(moves).max()  # keeps to the pale shades, on which dark text can be read
    ax.imshow(moves, cmap="PuOr_r", vmin=-reach, vmax=reach, aspect="auto")
    for (row, column), move in np.ndenumerate(moves):
        ax.text(column, row, f"{move:+z.2f}", ha="center", va="center", fontsize=min(11, 110 / len(classes)))
    slant = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if len(classes) > 3 else {}
    ax.set_xticks(range(len(classes)), [_short(name, 20) for name in classes], parse_math=False, **slant)
    ax.set_yticks(range(len(names)), names, parse_math=False)
    label(ax, title)


def _scores(report: Report) -> list[Block]:
    heading, held = _heading("Scores on held-out rows"), report.held_out
    if held is None:
        return [heading, _words("There are none, because a class has only one row.", "10_thresholds")]
    classes, counts = report.design.classes, held.confusion.to_numpy()
    cells = pd.DataFrame({
        "accuracy": held.scores["accuracy"].map("{:.1%}".format),
        "log loss (lower is better)": held.scores["log_loss"].map("{:.3f}".format),
    }).rename({"baseline": f"baseline: always “{classes[counts.sum(axis=1).argmax()]}”"})  # fmt: skip
    method = (
        f"Each row was predicted by a model fitted without it ({held.folds}-fold cross-validation). "
        f"By fold, accuracy ran from {held.fold_accuracies.min():.0%} to {held.fold_accuracies.max():.0%}. "
        "The baseline's log loss comes from giving each class its share of the rows."
    )
    found = (f"{row[i]:,} of {counted(row.sum(), 'row')} of “{classes[i]}”" for i, row in enumerate(counts))
    alt = f"Confusion matrix. Predicted rightly: {listed(found, 20)}."
    names, side = (
        [_short(name, 20) for name in classes],
        0.25 * len(classes) + 0.04 * min(20, max(map(len, classes))),
    )
    picture = _picture(
        alt,
        lambda ax: draw_confusion(ax, "Confusion matrix", counts, names),
        width=min(9, 3.6 + 1.3 * side),
        height=1.9 + side,
    )
    return [heading, _words(method, "11_evaluation"), _table(cells, "predictor"), picture]


def _curves(report: Report) -> list[Block]:
    heading = _heading("Curves on held-out rows")
    if report.held_out is None:
        return []
    if report.positive is None:
        return [heading, _words("These need two classes. To set one against the rest, name it as positive.")]
    truth, probabilities = report.design.y, report.held_out.probabilities[:, 1]

    def draw(axes: Any) -> None:
        draw_roc(axes[0], "ROC curve", truth, probabilities)
        draw_calibration(axes[1], "Calibration", truth, probabilities)

    area = roc_auc_score(truth, probabilities)
    meaning = (
        f"The AUC is {area:.3f}: that is how often a row of “{report.positive}” gets a higher probability "
        "than a row of the other class. Where the calibration curve follows the diagonal, the probabilities "
        "mean what they say."
    )
    alt = (
        f"Left: the ROC curve, with an area of {area:.3f}, where guessing has 0.5. Right: the share of "
        f"“{report.positive}” against its predicted probability, beside the diagonal of perfect calibration."
    )
    return [
        heading,
        _words(meaning, "10_thresholds"),
        _picture(alt, draw, panels=2),
    ]


PARTS = {
    "data": _data,
    "notes": _notes,
    "scores": _scores,
    "curves": _curves,
    "coefficients": _coefficients,
    "effects": _effects,
}

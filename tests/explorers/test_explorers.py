"""Move every control of every explorer, and check the readout and the SVG that the browser would get.

Each explorer has a function of the same name here. It works out, with SciPy, statsmodels or scikit-learn,
what should be said and where things should be drawn.
"""

import itertools
import math
import random
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from matplotlib.path import Path
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures, StandardScaler

from lesson_utils import (
    explorers,
    gradient_ascent,
    load_biopsies,
    load_fish,
    load_spam,
    load_tumors,
    load_wells,
)
from lesson_utils.explorers.three_tests import sample as growing_sample
from lesson_utils.explorers.uncertainty import sample

SIZES, LABELS = load_tumors().to_numpy().T
X = sm.add_constant(SIZES)
SUMMIT = sm.Logit(LABELS, X).fit(disp=False)
PIXELS = 1.5  # of the 1,728 across a picture


@dataclass
class Shown:
    """What an explorer shows now. Panels are numbered as in `figure.axes`, and places are in data units."""

    explorer: object

    def says(self, template, *numbers):
        """Each {} in `template` is one of `numbers`, right to as many decimals as the readout gives."""
        pattern = re.escape(template).replace(r"\{\}", r"(−?\d(?:[\d,]*\d)?(?:\.\d+)?(?:e-\d+)?)")
        found = re.search(pattern, self.explorer.readout)
        assert found, f"{template!r} is not in {self.explorer.readout!r}"
        for text, number in zip(found.groups(), numbers, strict=True):
            digits, _, exponent = text.replace("−", "-").replace(",", "").partition("e")
            unit = 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2]))
            assert float(f"{digits}e{exponent or 0}") == pytest.approx(number, abs=0.51 * unit, rel=1e-5)

    def _panel(self, panel):
        ax = self.explorer.scene.figure.axes[panel]
        frame = ElementTree.fromstring(f"<div>{self.explorer.frame.value}</div>")
        (svg,) = [svg for svg in frame.findall("svg/g/svg") if abs(float(svg.get("x")) - ax.bbox.x0) < 1]
        return ax, svg

    def _outlines(self, svg):
        pieces = [piece for path in svg.findall("path") for piece in path.get("d").split("M")[1:]]
        return [np.array(piece.rstrip("z").split(), float).reshape(-1, 2) for piece in pieces]

    def line_through(self, panel, x, y):
        """A line or an edge passes through each of these points, leaving out any beyond the panel."""
        ax, svg = self._panel(panel)
        points = ax.transData.transform(np.column_stack(np.broadcast_arrays(np.atleast_1d(x), y)))
        points = [point for point in points if ax.bbox.contains(*point)]
        assert points
        starts = np.concatenate([outline[:-1] for outline in self._outlines(svg)])
        steps = np.concatenate([np.diff(outline, axis=0) for outline in self._outlines(svg)])
        for point in points:
            along = ((point - starts) * steps).sum(axis=1) / np.maximum((steps**2).sum(axis=1), 1e-9)
            assert np.hypot(*(starts + along.clip(0, 1)[:, None] * steps - point).T).min() < PIXELS

    def curve(self, theta):
        sizes = np.arange(0, 6.5, 0.25)
        self.line_through(0, sizes, special.expit(theta[0] + theta[1] * sizes))

    def markers(self, panel):
        paths = self._panel(panel)[1].findall("g/path")
        return np.array([re.match(r"M(\S+) ([^m]+)", path.get("d")).groups() for path in paths], float)

    def marks(self, panel, x, y, may_be_outside=False):
        ax = self._panel(panel)[0]
        for point in ax.transData.transform(np.column_stack([np.atleast_1d(x), np.atleast_1d(y)])):
            assert np.hypot(*(self.markers(panel) - point).T).min() < PIXELS
            assert may_be_outside or ax.bbox.contains(*point)

    def shades(self, panel, points):
        ax, svg = self._panel(panel)
        inside = [Path(edge).contains_points(ax.transData.transform(points)) for edge in self._outlines(svg)]
        return np.sum(inside, axis=0) % 2 == 1

    def texts(self, panel):
        return [text.text for text in self._panel(panel)[1].findall("text")]


def likelihood_of(theta, design=X):
    return special.log_expit((2 * LABELS - 1) * (design @ theta)).sum()


def converged(C=1.0):
    return LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12, max_iter=1000)


def tumor_fit(C, sizes=SIZES):
    """By root finding, since scikit-learn gives up on the steepest of these curves."""

    def pulls(slope, middle):
        return LABELS - special.expit(slope * (sizes - middle))

    def middle(slope):
        return optimize.brentq(lambda middle: pulls(slope, middle).sum(), -10, 20, xtol=1e-14)

    slope = optimize.brentq(lambda slope: pulls(slope, middle(slope)) @ sizes - slope / C, 0.01, 2000)
    return np.array([-slope * middle(slope), slope])


@cache
def fish_split(seed, C=1.0):
    fish = load_fish()
    train, test = train_test_split(fish, test_size=0.2, random_state=seed)
    model = make_pipeline(MinMaxScaler(), converged(C)).fit(train.drop(columns="Species"), train["Species"])
    return test["Species"].to_numpy(), model.predict(test.drop(columns="Species"))


@cache
def biopsies():
    table = load_biopsies()
    model = make_pipeline(StandardScaler(), converged())
    features, folds = table[["mean_radius", "mean_texture"]], StratifiedKFold(5, shuffle=True, random_state=0)
    scores = cross_val_predict(model, features, table["malignant"], cv=folds, method="decision_function")
    return table["malignant"].to_numpy(), scores


def tangent(shown, z):
    height, slope = special.expit(z), 1 / (2 + 2 * math.cosh(z))
    shown.says("z = {}, the height is {} and the slope is {}", z, height, slope)
    shown.line_through(0, [z - 2, z + 2], [height - 2 * slope, height + 2 * slope])
    shown.marks(0, z, height)
    shown.marks(1, z, slope)
    shown.line_through(1, z - 0.4, 1 / (2 + 2 * math.cosh(z - 0.4)))


def curve(shown, intercept, slope):
    wrong = (special.expit(intercept + slope * SIZES) >= 0.5) != LABELS
    shown.says("{} of 12", 12 - wrong.sum())
    shown.curve((intercept, slope))
    shown.marks(0, SIZES[wrong], LABELS[wrong])
    assert len(shown.markers(0)) == wrong.sum()
    if slope == 0:
        shown.says("no boundary")
    elif -0.2 <= -intercept / slope <= 6.6:
        shown.says("at size {}. ", -intercept / slope)
        shown.line_through(0, -intercept / slope, [-0.1, 1.1])
    else:
        shown.says("at size {}, off the picture", -intercept / slope)


def likelihood(shown, intercept, slope, uncover):
    h = special.expit(intercept + slope * SIZES)
    height = likelihood_of((intercept, slope))
    shown.says("ℓ = {}, which " + ("beats" if height > -2 else "is short of"), height)
    assert shown.texts(1) == ([] if uncover else ["covered"])
    assert uncover or shown.shades(1, [(-31, 8.4), (-18, 4.8), (1, -0.4)]).all()
    shown.says("{} of 12", np.sum((h >= 0.5) == LABELS))
    shown.curve((intercept, slope))
    shown.line_through(0, SIZES, (h + 1 - LABELS) / 2)  # the middle of each stem
    shown.marks(1, intercept, slope)


def learning_rate(shown, rate, steps, standardise):
    # A large α is chaotic, and magnifies the last bit. So the climb here must be the package's own.
    mean, spread = (SIZES.mean(), SIZES.std()) if standardise else (0, 1)
    design = sm.add_constant((SIZES - mean) / spread)
    thetas = gradient_ascent(design, LABELS, rate, steps).thetas
    theta, panel = thetas[-1], 3 if standardise else 1
    shown.says("step {}, ", steps)
    shown.says("θ = ({}, {})", *theta)
    shown.says("ℓ = {}, and the best possible is {}", likelihood_of(theta, design), SUMMIT.llf)
    shown.curve((theta[0] - theta[1] * mean / spread, theta[1] / spread))
    shown.marks(panel, *theta, may_be_outside="off the map" in shown.explorer.readout)
    shown.marks(2, steps, likelihood_of(theta, design))
    if steps:
        shown.line_through(panel, *thetas[:20].T)
        shown.line_through(2, [0, 1], [likelihood_of(theta, design) for theta in thetas[:2]])
    else:
        shown.says("climb with α = {}.", rate)
    hidden = [image.layout.display == "none" for image in shown.explorer.children[1].children[:2]]
    assert hidden == [standardise, not standardise]


def sgd_step(shown, step, rate):
    shuffler, after = np.random.default_rng(0), np.zeros(2)
    for tumor in np.concatenate([shuffler.permutation(12) for _ in range(3)])[:step]:
        before, h = after, special.expit(X[tumor] @ after)
        after = before + rate * (LABELS[tumor] - h) * X[tumor]
    heights = likelihood_of(before), likelihood_of(after)
    shown.says("size {} has residual y − h = {}", SIZES[tumor], LABELS[tumor] - h)
    shown.says("{} → {}, " + ("better" if heights[1] > heights[0] else "worse"), *heights)
    shown.curve(before)
    shown.curve(after)
    shown.marks(0, SIZES[tumor], LABELS[tumor])
    shown.line_through(0, SIZES[tumor], (LABELS[tumor] + h) / 2)
    shown.marks(1, step, heights[1])


def batches(shown, size, rate):
    for batch, name in {size: f"size of {size}", 12: "full batch"}.items():
        theta = gradient_ascent(X, LABELS, rate, 200, batch_size=batch, seed=0).theta
        shown.says(name + " makes {} updates and ends at ℓ = {}", 2400 / batch, likelihood_of(theta))
        shown.marks(0, *theta)
        shown.line_through(1, 2400, likelihood_of(theta))


def margins(shown, intercept, slope):
    scores = intercept + slope * SIZES
    each = np.where(LABELS == 1, scores, -scores)
    losses, right = np.logaddexp(0, -each), (scores >= 0) == LABELS
    shown.says("total loss is {}. The {} tumors", losses.sum(), right.sum())
    shown.says("add {}, which is {}%", losses[right].sum(), 100 * losses[right].sum() / losses.sum())
    shown.curve((intercept, slope))
    shown.marks(1, each.clip(-6, 6), np.logaddexp(0, -each.clip(-6, 6)))


def descend(loss, start, steps):
    """By the complex-step derivative of the loss itself, so that no gradient is written twice."""
    theta = np.array(start, dtype=float)
    for _ in range(steps):
        theta = theta - 0.04 * loss(1 / (1 + np.exp(-(theta + 1e-20j * np.eye(2)) @ X.T))).imag / 1e-20
    return theta


def squared_error(h):
    return ((LABELS - h) ** 2).sum(axis=-1)


def two_losses(shown, intercept, slope, steps):
    logistic = gradient_ascent(X, LABELS, 0.04, steps, start=(intercept, slope)).theta
    squared = descend(squared_error, (intercept, slope), steps)
    for panel, name, theta, total in (
        (1, "Logistic loss", logistic, -likelihood_of(logistic)),
        (2, "Squared error", squared, squared_error(special.expit(X @ squared))),
    ):
        right = np.sum((X @ theta >= 0) == LABELS)
        shown.says(
            name + " at step {}: θ = ({}, {}), the total is {}, and {} of", steps, *theta, total, right
        )
        shown.curve(theta)
        shown.marks(panel, [intercept, theta[0]], [slope, theta[1]])


def two_features(shown, intercept, radius, texture):
    table, slopes = load_biopsies(), np.array([radius, texture])
    points = StandardScaler().fit_transform(table[["mean_radius", "mean_texture"]])
    scores, length = intercept + points @ slopes, np.linalg.norm(slopes)
    height = sm.Logit(table["malignant"], sm.add_constant(points)).loglike(np.r_[intercept, slopes])
    shown.says("ℓ = {}, and {} of 569", height, np.sum((scores >= 0) == table["malignant"]))
    clear = (np.abs(scores) > 0.02) | (length == 0)
    ax, svg = shown._panel(0)
    shaded = [Path(edge).contains_points(ax.transData.transform(points)) for edge in shown._outlines(svg)[:1]]
    assert (np.any(shaded, axis=0) == (scores >= 0))[clear].all()
    if length == 0:
        shown.says("no boundary")
        shown.line_through(1, [-2, 2], special.expit(intercept))
        return
    shown.says("has length {}", length)
    shown.line_through(0, [0, radius], [0, texture])
    for score in special.logit([0.1, 0.5, 0.9]):
        feet = points - np.outer(intercept + points @ slopes - score, slopes) / length**2
        if (np.abs(feet) < 2.5).all(axis=1).any():
            shown.line_through(0, *feet[::20].T)
    shown.line_through(1, [-1, 0.5], special.expit([-length, length / 2]))


def hard_and_soft(shown, size, threshold):
    intercept, slope = tumor_fit(1)
    h = special.expit(intercept + slope * size)
    jump = optimize.brentq(lambda x: special.expit(intercept + slope * x) - threshold, 0, 7)
    shown.says("= {}%, so the verdict is " + ("malignant" if h >= threshold else "benign"), 100 * h)
    shown.says("changes at size {}, and {} of the 12", jump, np.sum((jump <= SIZES) == LABELS))
    shown.marks(0, [size, size], [h, h >= threshold])
    shown.line_through(0, [jump, jump, 0.5], [0.02, 0.98, threshold])


def softmax(shown, bream, perch, pike):
    scores = [bream, perch, pike]
    shared, separate = special.softmax(scores), special.expit(scores)
    shown.says("Softmax: {} + {} + {} = {}", *shared, 1)
    shown.says("sigmoids: {} + {} + {} = {}", *separate, separate.sum())
    for panel, heights in enumerate([scores, shared, separate]):
        shown.line_through(panel, range(3), heights)
    assert shown.texts(1) == [f"{p:.3f}" for p in shared]


def fish_confusion(shown, C):
    truth, called = fish_split(42, C)
    accuracy, species = metrics.accuracy_score(truth, called), sorted(set(truth))
    shown.says("{} of 32 test fish are called right: {}%", 32 * accuracy, 100 * accuracy)
    shown.says(f"Never predicted: {', '.join(name for name in species if name not in called)}.")
    assert shown.texts(0) == list(map(str, metrics.confusion_matrix(truth, called).flat))
    shown.marks(1, C, accuracy)


def newton(shown, step):
    model, stride, small = sm.Logit(LABELS, X), np.zeros(2), np.zeros(2)
    for _ in range(step):
        stride = stride - np.linalg.solve(model.hessian(stride), model.score(stride))
        small = small + 0.04 * model.score(small)
    for name, theta in (("Newton", stride), ("ascent", small)):
        gap = SUMMIT.llf - likelihood_of(theta)
        words, numbers = ("{}", [gap]) if gap > 1e-12 else ("under 1e-12", [])
        shown.says(name + ": θ = ({}, {}), gap " + words, *theta, *numbers)
        shown.marks(0, *theta)
        shown.marks(1, step, max(gap, 1e-12))


def uncertainty(shown, size):
    samples = [sample(size, seed) for seed in range(20)]
    overlapping = [(x, y) for x, y in samples if x[y == 0].max() > x[y == 1].min()]
    thetas = np.array([sm.Logit(y, sm.add_constant(x)).fit(disp=False).params for x, y in overlapping])
    slopes, grid = thetas[:, 1], sm.add_constant(np.linspace(0, 6, 6001))
    covariance = np.linalg.inv(-sm.Logit(np.zeros(6001), grid).hessian(np.array([-3, 1])) * size / 6001)
    shown.says("{} of 20 samples separated", 20 - len(thetas))
    shown.says("{} to {}, with standard deviation {}", slopes.min(), slopes.max(), slopes.std(ddof=1))
    shown.says("predicts {}", covariance[1, 1] ** 0.5)
    for theta in [*thetas, (-3, 1)]:
        shown.curve(theta)
    for x in range(1, 6):
        reach = 1.96 * np.sqrt((1, x) @ covariance @ (1, x))
        shown.line_through(0, x, special.expit([x - 3 - reach, x - 3 + reach]))


def separation(shown, size, C):
    sizes = np.where(SIZES == 3.78, size, SIZES)
    shown.marks(0, size, 0)
    shown.says("overlap" if size > 3.69 else "separated")
    if size < 3.69 and math.isinf(C):
        shown.says("no best θ exists")
        assert (shown.texts(1), len(shown.markers(1))) == (["no summit →"], 0)
        return
    theta = tumor_fit(C, sizes)
    height = likelihood_of(theta, sm.add_constant(sizes))
    shown.says("θ is ({}, {}), with ℓ = {}", *theta, height)
    shown.curve(theta)
    shown.marks(1, theta[1], height - theta[1] ** 2 / (2 * C))
    shown.line_through(1, theta[1], height - theta[1] ** 2 / (2 * C))  # the star sits on the hill


def boundary(shown, degree, C):
    training, validation = (
        make_moons(60, noise=0.3, random_state=0),
        make_moons(1000, noise=0.3, random_state=1),
    )
    model = make_pipeline(PolynomialFeatures(degree, include_bias=False), StandardScaler(), converged(C))
    model.fit(*training)
    for name, (points, labels) in (("Training", training), ("Validation", validation)):
        loss = -special.log_expit((2 * labels - 1) * model.decision_function(points)).mean()
        shown.says(name + ": {}% right, mean log loss {}", 100 * model.score(points, labels), loss)
        shown.marks(1, degree, np.clip(loss, 0.01, 100))
    assert np.mean(shown.shades(0, validation[0]) == model.predict(validation[0])) > 0.995


def threshold(shown, threshold, cost):
    truth, scores = biopsies()
    rule = 1 / (1 + cost)
    called, by_rule = (special.expit(scores) >= level for level in (threshold, rule))
    precision, recall = metrics.precision_score(truth, called), metrics.recall_score(truth, called)
    shown.says("Precision {}%, recall {}%", 100 * precision, 100 * recall)
    shown.says("false alarms = {}", np.where(truth, cost, 1)[called != truth].sum())
    shown.says("= {}, costs {}", rule, np.where(truth, cost, 1)[by_rule != truth].sum())
    assert shown.texts(1) == list(map(str, metrics.confusion_matrix(truth, called).flat))
    shown.line_through(0, [threshold, rule], 50)
    for calls in (called, by_rule):
        shown.marks(2, calls[truth == 0].mean(), calls[truth == 1].mean())


def calibration(shown, factor):
    truth, scores = biopsies()
    loss = -special.log_expit((2 * truth - 1) * factor * scores).mean()
    shown.says("AUC is {} and mean log loss is {}", metrics.roc_auc_score(truth, scores), loss)
    shown.marks(1, factor, loss)
    shares, claimed = calibration_curve(truth, special.expit(factor * scores), n_bins=10, strategy="quantile")
    drawn = shown.explorer.scene.figure.axes[0].transData.inverted().transform(shown.markers(0))
    # scikit-learn merges the groups whose probabilities round to 1.
    assert drawn[:9] == pytest.approx(np.column_stack([claimed, shares])[:9], abs=0.002)


def lucky_split(shown, seed, show_all):
    each = np.array([100 * metrics.accuracy_score(*fish_split(other)) for other in range(200)])
    shown.says("Seed {} gets {} of 32 right: {}%", seed, 0.32 * each[seed], each[seed])
    if not show_all:
        assert (shown.texts(0), shown.explorer.readout.count("%")) == ([f"seed {seed}"], 1)
        return
    for level in set(each):
        shown.line_through(0, level - 1, np.sum(each == level))
    shown.says("{} of the 200", np.sum(each >= each[seed]))
    shown.says("mean of all is {}%", each.mean())
    shown.line_through(0, each[seed] + 1, np.sum(each == each[seed]))


def values_of(control):
    return [value for _, value in control.options] if hasattr(control, "options") else [False, True]


def set_controls(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value
    return Shown(explorer)


def three_tests(shown, rows, truth):
    x, y = growing_sample(rows, truth)
    peer = sm.Logit(y, sm.add_constant(x)).fit(disp=False)

    def fall(slope):
        return optimize.minimize_scalar(lambda b: -peer.model.loglike([b, slope])).fun + peer.llf

    cut, best = stats.chi2.isf(0.05, 1) / 2, peer.params[1]
    profile = [optimize.brentq(lambda slope: fall(slope) - cut, best, far) for far in (-20, 20)]
    shown.says("profile {} to {}, Wald {} to {}", *profile, *peer.conf_int()[1])
    null = sm.GLM(y, np.ones(rows), family=sm.families.Binomial()).fit()
    p_values = peer.llr_pvalue, peer.pvalues[1], np.ravel(null.score_test(exog_extra=x[:, None])[1])[0]
    for name, p in zip(("ratio", "Wald", "score"), p_values, strict=True):
        shown.says(f"{name} p = {{}}", p) if p >= 1e-4 else shown.says(f"{name} p < 0.0001")
    slopes = best + peer.bse[1] * np.arange(-1, 3)
    shown.line_through(0, slopes, [-fall(slope) for slope in slopes])
    shown.line_through(0, slopes, -(np.arange(-1, 3) ** 2) / 2)
    shown.marks(1, [rows] * 4, [*profile, *peer.conf_int()[1]])


def confounding(shown, share, ratio):
    odds = np.array([[1.5, 0.25], [1.5 * ratio, 0.25 * ratio]])
    applied = np.array([[share, 100 - share], [100 - share, share]])
    men, women = (applied * odds / (1 + odds)).sum(axis=1)
    pooled = sm.stats.Table2x2([[women, 100 - women], [men, 100 - men]]).oddsratio
    shown.says("{} in each department, and {} pooled", ratio, pooled)
    shown.marks(1, share, pooled)
    shown.line_through(0, [1.8, 2.2], [men, women])


@cache
def wells_fit(interact):
    formula = f"switched ~ distance {'*' if interact else '+'} education + np.log(arsenic)"
    return sm.Logit.from_formula(formula, load_wells()).fit(disp=False)


def interaction(shown, years, interact):
    metres = np.array([0, 100, 200, 300])
    rows = [pd.DataFrame({"distance": metres, "education": each, "arsenic": 1}) for each in (years, 0)]
    h = np.array([wells_fit(interact).predict(each) for each in rows])
    shown.says("100 m is {}, against {}", *np.diff(special.logit(h))[:, 0])
    shown.says("{} at 0 m, and {} at 300 m", *(h[0] - h[1])[[0, -1]])
    for curve_of_h in h:
        shown.line_through(0, metres, special.logit(curve_of_h))
        shown.line_through(1, metres, curve_of_h)


def lasso_path(shown, C, ridge):
    mail = load_spam()
    y, held = mail.pop("spam").to_numpy(), np.arange(len(mail)) % 4 == 0
    logs = np.log(mail.to_numpy() + 0.1)
    X = StandardScaler().fit(logs[~held]).transform(logs)
    if ridge:
        peer = converged(C).fit(X[~held], y[~held])
        theta = np.append(peer.intercept_, peer.coef_)
    else:  # each slope is a part above 0 less a part below it, which makes the problem smooth
        model = sm.Logit(y[~held], sm.add_constant(X[~held]))
        join, cost = np.hstack([np.eye(58), -np.eye(58)]), np.tile([0] + [1 / C] * 57, 2)
        parts = optimize.fmin_l_bfgs_b(
            lambda p: (cost @ p - model.loglike(join @ p), cost - model.score(join @ p) @ join),
            np.zeros(116),
            bounds=[(0, None)] * 116,
            factr=10,
        )[0]
        theta = join @ parts
    slopes = theta[1:]
    right = np.mean((theta[0] + X[held] @ slopes > 0) == y[held])
    shown.says("keeps {} of the 57 features, and is right on {}%", np.count_nonzero(slopes), 100 * right)
    shown.line_through(0, C, slopes[slopes != 0])
    largest = np.argsort(-np.abs(slopes))[: min(10, np.count_nonzero(slopes))]
    assert list(filter(None, shown.texts(1))) == list(mail.columns[largest])


def hidden_layer(shown, units, steps):
    (points, y), (new_points, new_y) = (make_moons(n, noise=0.2, random_state=n // 1000) for n in (200, 1000))
    start, X = np.random.default_rng(0), sm.add_constant(points)
    W, theta = start.normal(size=(3, units)), start.normal(size=units + 1)

    def score(at):
        return theta[0] + special.expit(W[0] + at @ W[1:]) @ theta[1:]

    for _ in range(steps):
        A, misses = special.expit(X @ W), y - special.expit(score(points))
        W = W + 0.01 * np.einsum("i,k,ik,ij->jk", misses, theta[1:], A - A**2, X)
        theta = theta + 0.01 * np.append(misses.sum(), misses @ A)
    height = special.log_expit((2 * y - 1) * score(points)).sum()
    shown.says("ℓ = {}, and {}%", height, 100 * np.mean((score(new_points) > 0) == new_y))
    clear = points[np.abs(score(points)) > 0.3]
    assert (shown.shades(1, clear) == (score(clear) > 0)).all()


@pytest.fixture(scope="module", params=explorers.__all__)
def named(request):
    explorer = getattr(explorers, request.param)()
    yield request.param, explorer
    explorer.close()


def test_picture_and_readout_are_right_at_the_default_the_ends_and_between(named):
    name, explorer = named
    choices = []
    for control in explorer.controls.values():
        values = values_of(control)
        picks = [values[round(part * (len(values) - 1))] for part in (0, 0.3, 0.5, 1)]
        choices.append(dict.fromkeys([control.value, *picks]))
    for combination in itertools.product(*choices):
        values = dict(zip(explorer.controls, combination, strict=True))
        globals()[name](set_controls(explorer, **values), **values)


def test_every_value_draws_a_new_finite_picture_on_axes_that_hold_still(named):
    explorer = named[1]

    def axes():
        return [(ax.bbox.bounds, ax.get_xlim(), ax.get_ylim()) for ax in explorer.scene.figure.axes]

    before = axes()
    for control in explorer.controls.values():
        frames = set()
        for value in values_of(control):
            control.value = value
            assert not re.search(r"\b(nan|inf)\b|\d{7}", explorer.frame.value)
            frames.add(explorer.frame.value)
        assert len(frames) == len(values_of(control))
        control.value = values_of(control)[len(frames) // 2]
    explorer._repr_mimebundle_()
    assert axes() == before


def test_every_marker_stays_in_its_panel_unless_the_readout_says_otherwise(named):
    explorer, shown = named[1], Shown(named[1])
    everything = list(itertools.product(*map(values_of, explorer.controls.values())))
    for combination in random.Random(0).sample(everything, min(len(everything), 300)):
        set_controls(explorer, **dict(zip(explorer.controls, combination, strict=True)))
        for panel, ax in enumerate(explorer.scene.figure.axes):
            if ax.get_visible() and not ("off the map" in explorer.readout and "θ₀" in ax.get_xlabel()):
                assert all(ax.bbox.contains(*point) for point in shown.markers(panel)), combination


def test_no_title_or_label_is_cut_off_or_runs_into_another_panel(named):
    figure = named[1].scene.figure
    boxes = [ax.get_tightbbox() for ax in figure.axes if ax.get_visible()]
    assert all(figure.bbox.padded(1).count_contains(box.corners()) == 4 for box in boxes)
    assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))


def test_every_panel_has_a_title_and_named_axes_and_every_control_a_name(named):
    explorer = named[1]
    assert all(ax.get_title() and ax.get_xlabel() and ax.get_ylabel() for ax in explorer.scene.figure.axes)
    assert all(control.description for control in explorer.controls.values())
    assert len(explorer.scene.alt.split()) > 15


@pytest.mark.parametrize("size", [3.66, 3.68, 3.7, 3.72])
@pytest.mark.parametrize("C", [1, 1_000_000, math.inf])
def test_separation_is_right_on_both_sides_of_the_brink(size, C):
    separation(set_controls(explorers.separation(), size=size, C=C), size, C)


def test_a_flat_curve_has_no_boundary():
    curve(set_controls(explorers.curve(), slope=0), -3, 0)


def test_minus_two_can_be_beaten():
    likelihood(set_controls(explorers.likelihood(), intercept=-18, slope=4.8), -18, 4.8, False)


@pytest.mark.parametrize("intercept", [-1, 0, 1])
def test_two_slopes_of_zero_leave_no_line(intercept):
    settings = {"intercept": intercept, "radius": 0, "texture": 0}
    two_features(set_controls(explorers.two_features(), **settings), **settings)


def test_standardised_sizes_reach_the_summit_that_raw_sizes_do_not():
    shown = set_controls(explorers.learning_rate(), rate=0.6, steps=2000, standardise=True)
    shown.says("or ({}, {}) on raw sizes", *SUMMIT.params)
    theta = np.zeros(2)
    for _ in range(2000):
        theta += 0.04 * sm.Logit(LABELS, X).score(theta)
    set_controls(shown.explorer, rate=0.04, standardise=False).says("θ = ({}, {})", *theta)
    assert likelihood_of(theta) < SUMMIT.llf - 0.05


def test_samples_come_from_the_stated_truth():
    sizes, labels = sample(100_000, 0)
    assert sm.Logit(labels, sm.add_constant(sizes)).fit(disp=False).params == pytest.approx([-3, 1], abs=0.05)
    assert np.quantile(sizes, [0, 0.5, 1]) == pytest.approx([0, 3, 6], abs=0.03)


def test_the_explorers_of_chapters_1_to_7_load_no_heavy_library():
    code = """
import sys
from lesson_utils import explorers
names = "tangent curve likelihood learning_rate sgd_step batches margins two_losses"
for name in f"{names} hard_and_soft two_features softmax fish_confusion".split():
    getattr(explorers, name)()._repr_mimebundle_()
print([name for name in "pandas matplotlib.pyplot seaborn sklearn scipy".split() if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"

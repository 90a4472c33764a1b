"""Each template's answer, worked out afresh from the printed question alone, by other people's libraries."""

import re
from itertools import product

import numpy as np
from scipy import optimize, special, stats
from scipy.special import expit, logit
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures
from statsmodels.discrete.discrete_model import Logit
from statsmodels.stats.contingency_tables import Table2x2
from statsmodels.tools import eval_measures

ORACLES = {}


def oracle(function):
    ORACLES[function.__name__] = function
    return function


def numbers_in(text):
    text = re.sub(r" Give \d decimal places\.|fraction of 1|\bL[12]\b|\bF1\b|95%", "", text)
    text = re.sub(r"(?<=[0-9]),(?=[0-9])", "", re.sub("− ?", "-", text))
    return [float(number) for number in re.findall(r"-?[0-9]+(?:\.[0-9]+)?", text)]


def answer_to(question):
    return ORACLES[question.name](question.text, *numbers_in(question.text))


def slope_of(function, at=0.0, nudge=1e-5):
    return (function(at + nudge) - function(at - nudge)) / (2 * nudge)


def root_of(function):
    return optimize.brentq(function, -100, 100)


def height(y, scores):
    return np.sum(special.log_expit(np.where(np.equal(y, 1), scores, np.negative(scores))))


def odds_of(p):
    return np.exp(logit(p))


def place_of(text, pattern):
    """Where the class that `pattern` finds stands in the question's list of three."""
    classes = re.search(r"(?:for|one of) (\w+), (\w+) and (\w+)", text).groups()
    return classes.index(re.search(pattern, text)[1])


def shrink(value, amount):
    """The soft threshold, by its definition: the nearest point, when size is charged for."""
    return root_of(lambda b: b - value + amount * np.sign(b))


@oracle
def probability(_, a, b, x):
    return expit(a + b * x)


@oracle
def boundary(_, a, b):
    return root_of(lambda x: expit(a + b * x) - 0.5)


@oracle
def odds(_, h):
    return odds_of(h)


@oracle
def probability_further_on(_, b, h, change):
    return expit(logit(h) + b * change)


@oracle
def likelihood(text, *numbers):
    return np.exp(log_likelihood(text, *numbers))


@oracle
def log_likelihood(_, count, *numbers):
    h, y = np.reshape(numbers, (2, int(count)))
    return stats.bernoulli.logpmf(y, h).sum()


@oracle
def constant_forecast(_, h, rows, ones, *labels):
    return stats.bernoulli.logpmf((np.arange(rows) < ones).astype(int), h).sum()


def height_along_slope(numbers):
    x, y, h = np.reshape(numbers, (3, 3))
    return lambda change: height(y, logit(h) + change * x)


@oracle
def gradient(_, *numbers):
    return slope_of(height_along_slope(numbers))


@oracle
def one_step(text, a, b, along_a, along_b, rate):
    return (np.array([a, b]) + rate * np.array([along_a, along_b]))[int("What is θ₁" in text)]


@oracle
def first_step(_, *numbers):
    x, y = np.reshape(numbers[:8], (2, 4))
    return numbers[-1] * Logit(y, np.column_stack([np.ones(4), x])).score(np.array(numbers[8:10]))[1]


@oracle
def count_updates(_, rows, size, epochs):
    return len(list(product(range(int(epochs)), range(0, int(rows), int(size)))))


@oracle
def sgd_step(_, a, b, x, y, rate):
    return b + rate * slope_of(lambda slope: height(y, a + slope * x), b)


@oracle
def mini_batch_step(text, *numbers):
    return numbers[9] + numbers[10] * gradient(text, *numbers[:9])


@oracle
def margin(_, a, b, x, y):
    return logit(stats.bernoulli.pmf(y, expit(a + b * x)))


@oracle
def logistic_loss(_, z1, z2, s1, s2):
    return metrics.log_loss([s1, s2], expit([z1, z2]), normalize=False)


@oracle
def cross_entropy(_, count, *numbers):
    return metrics.log_loss(numbers[3:], numbers[:3])


@oracle
def squared_slope(_, h, y):
    return slope_of(lambda z: (y - expit(z)) ** 2, logit(h))


@oracle
def hinge_loss(_, *margins):
    signs = np.array([1, -1, 1, -1])
    return 4 * metrics.hinge_loss(signs, signs * margins)


@oracle
def cut_for_threshold(_, a, b, verdict, threshold):
    return root_of(lambda x: expit(a + b * x) - threshold)


@oracle
def penalty(_, a, b, c, C):
    prior = stats.norm.logpdf([0, b, c], scale=np.sqrt(C))
    return 2 * prior[0] - prior[1] - prior[2]


@oracle
def boundary_line(_, a, b, c, x1):
    return root_of(lambda x2: expit(a + b * x1 + c * x2) - 0.5)


@oracle
def softmax(text, *scores):
    return special.softmax(scores)[place_of(text, r"give to (\w+)")]


@oracle
def softmax_gradient(text, *numbers):
    truth, asked = place_of(text, r"truth is (\w+)"), place_of(text, r"score of (\w+)")
    move = numbers[3] * np.eye(3)[asked]
    return slope_of(lambda change: special.log_softmax(np.log(numbers[:3]) + change * move)[truth])


@oracle
def trust_in_a_call(text, *counts):
    truth, calls = np.divmod(np.arange(9), 3)
    shares = metrics.precision_score(truth, calls, sample_weight=counts, average=None)
    return shares[place_of(text, r"says (\w+)")]


@oracle
def curvature(_, *numbers):
    x, y, h = np.reshape(numbers, (3, 3))
    return Logit(y, x[:, None], offset=logit(h)).hessian(np.zeros(1))[0, 0]


@oracle
def newton_step(_, theta, g, H):
    return theta + np.polynomial.Polynomial([0, g, H / 2]).deriv().roots()[0]


@oracle
def standard_error(_, *entries):
    return np.sqrt(np.linalg.inv(np.reshape(entries, (2, 2)))[1, 1])


@oracle
def odds_interval(text, estimate, error, reach):
    return np.exp(estimate + error * (reach if "upper" in text else -reach))


@oracle
def score_error(_, v00, v01, v11, x):
    return np.linalg.norm([1, x] @ np.linalg.cholesky([[v00, v01], [v01, v11]]))


@oracle
def forecast_interval(text, *numbers):
    return expit(np.log(odds_interval(text, *numbers)))


@oracle
def penalised_step(_, b, g, C, rate):
    return b + rate * (g + slope_of(lambda slope: stats.norm.logpdf(slope, scale=np.sqrt(C)), b))


@oracle
def penalised_height(text, a, b, c, fit, C):
    return fit - penalty(text, a, b, c, C)


@oracle
def count_features(_, features, degree):
    expansion = PolynomialFeatures(int(degree), include_bias=False)
    return expansion.fit(np.ones((1, int(features)))).n_output_features_


def verdicts(rows, real, alarms, right):
    counts = [right, real - right, alarms - right, rows - real - alarms + right]
    return {"y_true": [1, 1, 0, 0], "y_pred": [1, 0, 1, 0], "sample_weight": counts}


@oracle
def precision_or_recall(text, *counts):
    score = metrics.precision_score if "precision" in text else metrics.recall_score
    return score(**verdicts(*counts))


@oracle
def specificity(_, *counts):
    return metrics.recall_score(**verdicts(*counts), pos_label=0)


@oracle
def f1(_, *counts):
    return metrics.f1_score(**verdicts(*counts))


@oracle
def cost_threshold(_, alarm, miss):
    return root_of(lambda h: h * miss - (1 - h) * alarm)


@oracle
def auc(text, *numbers):
    positives = len(numbers_in(text.split(" to the ")[0]))
    return metrics.roc_auc_score(np.arange(len(numbers)) < positives, numbers)


@oracle
def rare_class(_, recall, false_rate, percent):
    return expit(logit(percent / 100) + np.log(recall / false_rate))


@oracle
def accuracy_error(_, rows, tested, accuracy):
    return stats.binom.std(tested, accuracy) / tested


@oracle
def baseline(_, *counts):
    train, test = (np.repeat(range(3), part) for part in np.reshape(counts, (2, 3)).astype(int))
    return DummyClassifier().fit(train, train).score(test, test)


@oracle
def count_fits(_, outer, inner, values):
    searches = [*product(range(int(inner)), range(int(values))), "refit"]
    return len(list(product(range(int(outer)), searches)))


@oracle
def count_columns(_, numeric, *levels):
    table = np.arange(max(levels))[:, None] % levels
    return 1 + numeric + OneHotEncoder(drop="first").fit_transform(table).shape[1]


@oracle
def odds_ratio(_, b, change):
    return odds_of(expit(b * (1 + change))) / odds_of(expit(b))


@oracle
def back_to_units(_, mean, deviation, b):
    before, after = expit(b * (np.array([3, 4]) - mean) / deviation)
    return odds_of(after) / odds_of(before)


@oracle
def two_levels(_, first, second):
    return odds_of(expit(first - 1)) / odds_of(expit(second - 1))


@oracle
def likelihood_ratio(_, small, added, large):
    return -2 * np.log(np.exp(small) / np.exp(large))


@oracle
def wald_z(_, estimate, error, null):
    return np.sign(estimate) * stats.norm.isf(stats.norm.sf(abs(estimate), null, error))


@oracle
def aic(_, features, fit):
    return eval_measures.aic(fit, None, features + 1)


@oracle
def false_alarm(_, tests, level):
    return stats.binom.sf(0, tests, level)


@oracle
def odds_ratio_from_counts(_, first, first_yes, second, second_yes):
    return Table2x2([[first_yes, first - first_yes], [second_yes, second - second_yes]]).oddsratio


@oracle
def risk_from_odds_ratio(_, base, ratio):
    return expit(logit(base) + np.log(ratio))


@oracle
def interaction(_, b, c, both, u):
    before, after = (b * x + c * u + both * x * u for x in (3, 4))
    return np.exp(after) / np.exp(before)


@oracle
def marginal_effect(_, b, *h):
    return slope_of(lambda change: expit(logit(h) + b * change).mean())


@oracle
def l1_penalty(_, intercept, *numbers):
    return np.linalg.norm(numbers[:4], 1) / numbers[4]


@oracle
def first_feature(_, *pulls):
    return 1 / np.linalg.norm(pulls, np.inf)


@oracle
def soft_threshold(_, *numbers):
    return np.dot([shrink(slope, numbers[3]) for slope in numbers[:3]], numbers[4:])


@oracle
def lasso_step(_, C, b, g, rate):
    return shrink(b + rate * g, rate / C)


@oracle
def count_parameters(_, width, height, classes):
    return np.ones((int(classes), int(width), int(height))).size + classes


@oracle
def forward_pass(_, *numbers):
    hidden = expit(np.reshape(numbers[:4], (2, 2)) @ [1, numbers[7]])
    return expit(np.dot(numbers[4:7], [1, *hidden]))


@oracle
def count_weights(_, *sizes):
    features, units, classes = map(int, sizes)
    return sum(np.ones(shape).size for shape in [(features, units), units, (units, classes), classes])


@oracle
def residual_passed_back(_, x, y, a, h, weight):
    return slope_of(lambda change: height(y, logit(h) + weight * (expit(logit(a) + change * x) - a)))

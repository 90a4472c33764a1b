import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pandas.testing import assert_frame_equal
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, confusion_matrix, log_loss
from sklearn.model_selection import StratifiedKFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lesson_utils import analyze, load_biopsies, load_challenger, load_penguins, load_tumors, sigmoid

ROWS = 200
RNG = np.random.default_rng(0)
X, Z = RNG.normal(size=(2, ROWS))
Y = RNG.random(ROWS) < sigmoid(X)
GROUP = RNG.choice(["a", "b", "c"], ROWS)
FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)


def study(**columns):
    return pd.DataFrame({"x": X, "y": Y} | columns)


def said(report, *words):
    return any(all(word in note for word in words) for note in report.notes)


def dummies(table, target):
    table = table.dropna()
    return pd.get_dummies(table.drop(columns=target), prefix_sep="=", drop_first=True, dtype=float), table[
        target
    ]


def oracle(C):
    return make_pipeline(StandardScaler(), LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12))


def affairs():
    table = sm.datasets.fair.load_pandas().data
    return table.assign(affairs=table["affairs"] > 0, occupation=table["occupation"].map("job {:g}".format))


PUBLIC = {
    "sex": load_penguins,
    "damaged": load_challenger,
    "malignant": lambda: load_biopsies().iloc[:, [0, 1, 4, 8, -1]],
    "affairs": affairs,
    "GRADE": lambda: sm.datasets.spector.load_pandas().data,
    "vote": lambda: sm.datasets.anes96.load_pandas().data,
}


@pytest.mark.parametrize("target", PUBLIC)
def test_coefficients_errors_and_intervals_agree_with_statsmodels(target):
    table = PUBLIC[target]()
    features, labels = dummies(table, target)
    design = sm.add_constant(features).rename(columns={"const": "intercept"})
    expected = sm.Logit(labels == labels.max(), design).fit(disp=False, tol=1e-10)
    report = analyze(table, target)
    ours = report.coefficients.loc[design.columns]
    assert (report.rows_used, len(report.coefficients)) == design.shape
    np.testing.assert_allclose(ours["coef"], expected.params, rtol=1e-6)
    np.testing.assert_allclose(ours["std_error"], expected.bse, rtol=1e-6)
    np.testing.assert_allclose(ours[["low", "high"]][1:], np.exp(expected.conf_int()[1:]), rtol=1e-6)


def test_several_classes_agree_with_statsmodels():
    table = sm.datasets.anes96.load_pandas().data[["age", "educ", "income", "PID"]]
    expected = sm.MNLogit(table["PID"], sm.add_constant(table.iloc[:, :3])).fit(disp=False).params
    ours = analyze(table, "PID").coefficients.to_numpy()
    np.testing.assert_allclose(ours[:, 1:] - ours[:, :1], expected, rtol=1e-6)


@pytest.mark.parametrize(("target", "C"), [("sex", np.inf), ("species", 1)])
def test_held_out_scores_agree_with_a_cross_validated_pipeline(target, C):
    features, labels = dummies(load_penguins(), target)
    expected = cross_val_predict(oracle(C), features, labels, cv=FOLDS, method="predict_proba")
    guesses = np.unique(labels)[expected.argmax(axis=1)]
    held = analyze(load_penguins(), target).held_out
    shares = labels.value_counts(normalize=True).sort_index()
    np.testing.assert_allclose(held.probabilities, expected, atol=1e-6)
    np.testing.assert_array_equal(held.confusion, confusion_matrix(labels, guesses))
    model = [accuracy_score(labels, guesses), log_loss(labels, expected)]
    baseline = [shares.max(), log_loss(labels, np.tile(shares, (len(labels), 1)))]
    np.testing.assert_allclose(held.scores, [model, baseline], rtol=1e-6)
    np.testing.assert_allclose(held.fold_accuracies, cross_val_score(oracle(C), features, labels, cv=FOLDS))


def test_a_warning_comes_before_the_housekeeping_and_stands_out():
    report = analyze(pd.DataFrame({"same": 1, "x": X, "mark": Y + Z / 100, "y": Y}), "y")
    assert "“mark” may give the target away" in report.notes[0]
    assert "<li><strong>“mark” may give" in report.show("notes")._repr_html_()
    assert "<li>Left out “same”" in report.show("notes")._repr_html_()


def test_separated_data_get_a_penalised_fit_in_their_own_units():
    table = load_tumors()[1:]
    report = analyze(table, "malignant")
    scaler, model = oracle(1).fit(table[["tumor_size"]], table["malignant"])
    assert report.coefficients.loc["tumor_size", "coef"] == pytest.approx(
        model.coef_[0, 0] / scaler.scale_[0]
    )
    assert report.coefficients[["std_error", "low", "high"]].isna().all(axis=None)
    assert report.penalised and said(report, "separated", "penalised")


def test_a_level_that_separates_is_named():
    report = analyze(study(group=["rare", *GROUP[1:]]), "y")
    assert said(report, "separated", "“group=rare”") and said(report, "fewer than 5 rows", "“rare”")


def test_a_fold_that_separates_is_penalised_and_counted():
    report = analyze(load_tumors(), "malignant")
    assert not report.penalised and said(report, "In 2 of the 5 folds")
    sizes, labels = load_tumors()[["tumor_size"]].to_numpy(), load_tumors()["malignant"]
    train, held = next(split for split in FOLDS.split(sizes, labels) if 0 in split[1])  # without size 3.78
    expected = oracle(1).fit(sizes[train], labels[train]).predict_proba(sizes[held])
    np.testing.assert_allclose(report.held_out.probabilities[held], expected, atol=1e-6)


def test_noise_scores_no_better_than_the_baseline_even_with_every_row_copied():
    noise = pd.DataFrame(np.random.default_rng(1).normal(size=(60, 25))).assign(y=[0, 1] * 30)
    report = analyze(pd.concat([noise] * 4), "y")
    assert report.held_out.scores.loc["model", "accuracy"] < 0.65
    assert said(report, "180 rows repeating") and said(report, "no better than the baseline")


def test_sorting_the_rows_changes_no_coefficient():
    plain, ordered = analyze(study(), "y"), analyze(study().sort_values(["y", "x"]), "y")
    assert_frame_equal(plain.coefficients, ordered.coefficients)


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("n", np.arange(ROWS), "row number"),
        ("patientId", np.arange(ROWS) // 2 * 37, "an ID"),
        ("comment", [None, *(f"remark {i}" for i in range(1, ROWS))], "free text"),
        ("seen", pd.date_range("2020", periods=ROWS), "dates"),
        ("seen", ["31/01/2024", "1/2/2024"] * 100, "dates"),
        ("visit date", 45000 + np.arange(ROWS) % 9, "dates"),
        ("site", [None, *["here"] * (ROWS - 1)], "constant"),
        ("lists", [[1]] * ROWS, "constant"),
        ("blank", np.nan, "empty"),
        ("again", X, "duplicate of “x”"),
        ("fahrenheit", 1.8 * X + 32, "collinear with “x”"),
        ("sparse", np.where(Z > 1, Z, np.nan), "gaps"),
        ("refund", np.where(Y, Z, np.nan), "gaps"),
        ("verdict", np.where(Y, "in", "out"), "gives the target away"),
        ("coded", 2 - Y, "gives the target away"),
    ],
)
def test_a_useless_column_is_left_out_with_its_reason_and_costs_no_rows(name, values, reason):
    report = analyze(study(**{name: values}), "y")
    assert said(report, f"Left out “{name}”", reason)
    assert_frame_equal(report.coefficients, analyze(study(), "y").coefficients)


def test_a_column_that_is_named_is_trusted():
    report = analyze(study(n=np.arange(ROWS), sparse=np.where(Z > 0.3, Z, np.nan)), "y", ["n", "sparse"])
    assert list(report.coefficients.index) == ["intercept", "n", "sparse"]
    assert report.rows_used == (Z > 0.3).sum()


def test_only_gaps_in_the_columns_in_use_cost_rows():
    report = analyze(load_penguins(), "species", features="body_mass_g")
    assert report.rows_used == 342 and said(report, "Dropped 2 rows", "“body_mass_g”")


@pytest.mark.parametrize(
    ("values", "words"),
    [
        (np.where(Y, np.exp(5 * Z), 0), "may give the target away"),
        (X + Z / 100, "Nearly collinear"),
        ([-999, *Z[1:]], "holds -999"),
        ([np.inf, *Z[1:]], "infinity"),
        (["oops", *map(str, Z[1:])], "“oops” (row 0)"),
    ],
)
def test_a_doubtful_number_is_used_and_flagged(values, words):
    report = analyze(study(z=values), "y")
    assert "z" in report.coefficients.index and said(report, "“z”", words)


def test_pandas_types_become_terms_and_the_table_is_left_alone():
    table = study(
        kind=pd.Categorical(GROUP, ["unused", "c", "b", "a"]),
        grade=pd.Categorical(np.where(Z > 0, 10, 9)),
        flag=pd.array([None, *(Z[1:] > 1)], "boolean"),
        count=pd.array([1, None, *np.arange(ROWS - 2) % 7], "Int64"),
        region=["NA", "None"] * 100,
        intercept=Z,
    ).rename(columns={"x": 0, "y": 1})
    before = table.copy()
    report = analyze(table, 1)
    terms = [
        "intercept",
        "0",
        "kind=b",
        "kind=c",
        "grade=10",
        "flag=True",
        "count",
        "region=None",
        "intercept (2)",
    ]
    assert (list(report.coefficients.index), report.rows_used) == (terms, ROWS - 2)
    assert_frame_equal(table, before)


@pytest.mark.parametrize(
    ("yes", "no"),
    [(1, 0), (True, False), ("Yes", "no"), ("ja", "nein"), ("churn", "no churn"), ("paid", "unpaid")],
)
def test_the_affirmative_class_is_positive_unless_the_other_is_named(yes, no):
    table = study(y=np.where(Y, yes, no))
    report, swapped = analyze(table, "y"), analyze(table, "y", positive=no)
    assert (report.positive, swapped.positive) == (str(yes), str(no))
    assert 0 < report.coefficients.loc["x", "coef"] == pytest.approx(-swapped.coefficients.loc["x", "coef"])


def test_a_positive_class_among_several_is_set_against_the_rest():
    ours, expected = analyze(study(y=GROUP), "y", positive="b"), analyze(study(y=GROUP == "b"), "y")
    assert_frame_equal(ours.coefficients, expected.coefficients)


def test_a_rare_class_among_several_is_left_out():
    report = analyze(study(y=["typo", *GROUP[1:]]), "y")
    assert list(report.coefficients) == ["a", "b", "c"] and said(report, "“typo”", "too rare")


@pytest.mark.parametrize(("positives", "folds"), [(1, None), (3, 3)])
def test_a_rare_class_of_two_gets_fewer_folds_or_none(positives, folds):
    report = analyze(study(y=np.arange(ROWS) < positives), "y")
    assert (report.held_out and report.held_out.folds) == folds
    assert said(report, "too rare") and "Scores" in repr(report)


def wide(rows, columns, classes):
    return pd.DataFrame(np.random.default_rng(0).random((rows, columns))).assign(y=np.arange(rows) % classes)


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (study(y=Z), {}, "continuous"),
        (study(y=np.arange(ROWS) % 50), {}, "continuous"),
        (study(y="yes"), {}, "only “yes”"),
        (study(y=[f"kind {i % 21}" for i in range(ROWS)]), {}, "21 classes"),
        (study(height=Z), {"features": ["hieght"]}, "Did you mean “height”"),
        (study(), {"features": ["x", "y"]}, "is the target"),
        (study(), {"positive": "maybe"}, "“False” and “True”"),
        (study(x=1), {}, "No column is left.*constant"),
        (study(x=np.where(Y, X, np.nan)), {}, "Fewer than two classes"),
        (study()[:0], {}, "0 rows"),
        (pd.DataFrame({"y": np.zeros(500_001)}), {}, "500,000"),
        (wide(300, 201, 2), {}, "limit is 200"),
        (wide(300, 101, 20), {}, "limit is 100"),
        (wide(20, 30, 2), {}, "too few"),
        ("study.csv", {}, "read_table"),
    ],
)
def test_a_hopeless_request_is_refused_with_the_reason(table, options, message):
    with pytest.raises(ValueError, match=message):
        analyze(table, "y", **options)

import re
from html import unescape

import numpy as np
import pytest
from matplotlib.text import Text

from lesson_utils import analyze, load_biopsies, load_challenger, load_fish, load_penguins
from lesson_utils.display import plots
from lesson_utils.own_data.report import PARTS, _number, _ratio

AWKWARD = ["<b>x</b>", "cost $ (US$)", "it's", r"m $\nonsense$ 東京"]


@pytest.fixture
def figures(monkeypatch):
    """Each figure that gets drawn."""
    drawn, to_png = [], plots.to_png
    monkeypatch.setattr(plots, "to_png", lambda figure: drawn.append(figure) or to_png(figure))
    return drawn


@pytest.mark.parametrize("target", ["sex", "species"])
def test_names_and_labels_appear_as_typed(target, figures):
    table = load_penguins().rename(columns={"year": AWKWARD[0], "body_mass_g": AWKWARD[1]})
    report = analyze(table.replace({"Gentoo": AWKWARD[2], "male": AWKWARD[3]}), target)
    html = report._repr_html_()
    cells = " ".join(map(unescape, re.findall(r"<t[hd] [^>]*>([^<]*)</t[hd]>", html)))
    texts = [text for figure in figures for text in figure.findobj(Text)]
    assert "<b>" not in html and "mathjax_ignore" in html
    for name in AWKWARD:
        assert name in cells and name in repr(report)
        plotted = [text for text in texts if name in text.get_text()]
        assert plotted and not any(text.get_parse_math() for text in plotted)


def test_every_picture_has_alt_text_and_every_note_a_link():
    report = analyze(load_penguins(), "sex")
    html = report._repr_html_()
    assert len(re.findall(r'<img alt="[^"]{40,}"', html)) == html.count("<img") == 3
    assert len(re.findall(r'<li>[^<]+<a href="\d\d_\w+\.ipynb"', html)) == len(report.notes) == 2


def test_the_parts_make_up_the_whole_and_it_is_the_same_each_time():
    first, second = (analyze(load_penguins(), "species") for _ in range(2))
    assert "\n\n".join(repr(first.show(part)) for part in PARTS) == repr(second)
    with pytest.raises(ValueError, match="“scores”"):
        first.show("score")


def test_the_sentence_and_the_plot_scale_the_odds_ratio_to_a_round_step(figures):
    page = analyze(load_challenger(), "damaged").show("effects")
    expected = np.exp(10 * (-0.232163 + 1.959964 * 0.108237 * np.array([0, -1, 1])))
    assert "adding 10 to “temperature_f” multiplies the odds of “1” by 0.0981" in repr(page)
    assert "(95% interval 0.0118 to 0.819)" in repr(page)
    page._repr_html_()
    ax = figures[0].axes[0]
    drawn = [*ax.lines[-1].get_xdata(), *ax.collections[0].get_segments()[0][:, 0]]
    assert drawn == pytest.approx(expected, rel=1e-4)


def test_a_penalised_fit_is_labelled_and_plotted_without_intervals(figures):
    report = analyze(load_biopsies(), "malignant")
    page = report.show("coefficients", "effects")
    assert "95%" not in page._repr_html_() and "nan" not in repr(page).split()
    ratio = np.exp(10 * report.coefficients.loc["worst_texture", "coef"])
    assert f"“worst_texture” multiplies the odds of “1” by {ratio:.3g} (a penalised estimate)" in repr(page)
    points = figures[0].axes[0].lines[-1].get_xdata()
    assert len(points) == 12 and np.isfinite(points).all()


def test_with_several_classes_the_sentence_compares_two_of_them():
    report = analyze(load_fish(), "Species")
    row = report.coefficients.loc["Height"]
    ratio = np.exp(10 * (row["Bream"] - row["Perch"]))
    assert f"“Bream” against “Perch” by {ratio:,.0f} (a penalised estimate)" in repr(report)


def test_numbers_keep_the_digits_that_matter():
    assert [_number(x) for x in (0, -1.5, 99.97, 1234.5, 2e-7)] == [
        "0.00",
        "-1.50",
        "100",
        "1,234",
        "2.00e-07",
    ]
    assert [_ratio(x) for x in (1.000123, 0.9876, 2.5, np.inf)] == ["1.00012", "0.988", "2.50", "over 1e+99"]

import re

import pytest

from tests.course import CHAPTERS, cells
from tests.derivations import EQUALS, DerivationError, prove_cell

DERIVATIONS = {
    f"{chapter}.{n}": cell.source
    for chapter in range(len(CHAPTERS))
    for n, cell in enumerate(cells(chapter, tag="derivation"), 1)
}
every_derivation = pytest.mark.parametrize("markdown", DERIVATIONS.values(), ids=DERIVATIONS)


def chain(first, *steps):
    lines = r" \\ ".join(rf"&= {step} && \text{{a reason}}" for step in steps)
    return rf"$$\begin{{aligned}} {first} {lines} \end{{aligned}}$$"


def displayed_equals_signs(markdown):
    displays = re.finditer(r"\$\$.*?\$\$", markdown, re.DOTALL)
    signs = [sign for display in displays for sign in EQUALS.finditer(markdown, *display.span())]
    return [sign.end() for sign in signs if not re.search(r"&&[^\n]*$", markdown[: sign.start()])]


@every_derivation
def test_each_step_and_each_conclusion_is_proved(markdown):
    assert prove_cell(markdown) == len(displayed_equals_signs(markdown)) > 0


@every_derivation
def test_spoiling_any_one_of_them_is_caught(markdown):
    for place in displayed_equals_signs(markdown):
        with pytest.raises(DerivationError, match="is not"):
            prove_cell(f"{markdown[:place]} 0.001 - {markdown[place:]}")


@pytest.mark.parametrize("chapter", range(len(CHAPTERS)))
def test_no_displayed_chain_escapes_the_proof(chapter):
    for cell in cells(chapter, "markdown"):
        if "derivation" not in cell.metadata.get("tags", []):
            assert r"\begin{aligned}" not in cell.source
            for display in re.findall(r"\$\$(.*?)\$\$", cell.source, re.DOTALL):
                outside_brackets = re.sub(r"\([^()]*\)|\{[^{}]*\}", "", display)
                assert all(formula.count("=") <= 1 for formula in outside_brackets.split(r"\qquad"))


MODEL = r"""$z_i = \sum_j \theta_j x_{ij}$ $h_i = \sigma(z_i)$
$\ell = \sum_{i=1}^{n} \big(y_i \log(h_i) + (1 - y_i) \log(1 - h_i)\big)$
$X = [x_{ij}]_{ij}$ $y = [y_i]_i$ $h = [h_i]_i$ $v = [v_j]_j$ $\mathbf{x}_i = [x_{ij}]_j$
$\nabla\ell = [\frac{\partial \ell}{\partial \theta_j}]_j$
$H_{jk} = \frac{\partial^2 \ell}{\partial \theta_j \partial \theta_k}$ $H = [H_{jk}]_{jk}$ $j = 0$ $k = 1$"""


@pytest.mark.parametrize(
    ("conclusion", "right", "wrong"),
    [
        (r"\frac{\partial \ell}{\partial \theta_j} = \sum_{i=1}^{n} (y_i - h_i)\,x_{ij}", "- h", "+ h"),
        (r"H_{jk} = -\sum_{i=1}^{n} h_i\,(1 - h_i)\,x_{ij}\,x_{ik}", "= -", "= "),
        (r"H_{jk} = -\sum_{i=1}^{n} h_i\,(1 - h_i)\,x_{ij}\,x_{ik}", "{ik}", "{ij}"),
        (r"\nabla\ell = X^\top (y - h)", r"^\top", ""),
        (r"H = -X^\top \operatorname{diag}(h \odot (1 - h))\,X", "1 - h", "h"),
        (r"v^\top H v = -\sum_i h_i (1 - h_i) (\mathbf{x}_i^\top v)^2", "^2", ""),
        (r"\begin{bmatrix} a & b \end{bmatrix} \begin{bmatrix} c \\ d \end{bmatrix} = ac + bd", "bd", "bc"),
        (r"\frac{d^2}{d t^2} t^3 = 6t \qquad 2 + 2 = 4", "4", "5"),
    ],
)
def test_a_conclusion_is_proved_and_a_slip_in_it_is_caught(conclusion, right, wrong):
    assert prove_cell(f"{MODEL} $${conclusion}$$")
    with pytest.raises(DerivationError, match="is not"):
        prove_cell(f"{MODEL} $${conclusion.replace(right, wrong)}$$")


@pytest.mark.parametrize("display", ["H = -h", r"h \le 1", r"\theta \leftarrow \theta + 1", "h"])
def test_a_display_is_never_taken_on_trust(display):
    with pytest.raises(DerivationError):
        prove_cell(f"$${display}$$")


@pytest.mark.parametrize(
    "markdown",
    [
        chain(r"\sigma'(z)", r"\sigma(z)\,\big(1 + \sigma(z)\big)"),
        r"$z = \theta_j x_j + r$ $h = \sigma(z)$"
        + chain(r"\frac{\partial h}{\partial \theta_j}", "h(1 - h)"),
        chain(r"\log \prod_{i=1}^{n} h_i", r"3 \log(h_i)"),
        chain(r"\log(a + b)", r"\log(a) + \log(b)"),
        chain(r"\sqrt{z^2}", "z"),
        "$y = 0$" + chain("h^{y}", "h"),
    ],
)
def test_a_teachers_slip_is_caught(markdown):
    with pytest.raises(DerivationError, match="is not"):
        prove_cell(markdown)


@pytest.mark.parametrize(
    "step", ["h +", "h ) + 1", r"h \frac{1}", r"\foo(h)", "h @ 2", "h = 2", r"\log_{10}(h)"]
)
def test_a_step_that_cannot_be_parsed_fails(step):
    with pytest.raises(DerivationError, match="parse"):
        prove_cell(chain("h", step))


def test_a_step_with_no_reason_fails():
    with pytest.raises(DerivationError, match="reason"):
        prove_cell(r"$$\begin{aligned} h &= h \end{aligned}$$")


def test_a_letter_before_a_bracket_is_a_factor():
    assert prove_cell(chain("h(1 - h)", "h - h^2")) == 1

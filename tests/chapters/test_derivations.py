import re

import pytest

from tests.course import cells
from tests.derivations import CHAIN, DerivationError, prove_cell

DERIVATIONS = {
    f"{chapter}.{n}": cell.source
    for chapter in range(13)
    for n, cell in enumerate(cells(chapter, tag="derivation"), 1)
}
every_derivation = pytest.mark.parametrize("markdown", DERIVATIONS.values(), ids=DERIVATIONS)


def chain(first, *steps):
    lines = r" \\ ".join(rf"&= {step} && \text{{a reason}}" for step in steps)
    return rf"$$\begin{{aligned}} {first} {lines} \end{{aligned}}$$"


@every_derivation
def test_each_step_follows_from_the_last(markdown):
    assert prove_cell(markdown) == markdown.count("&=") > 0


@every_derivation
def test_spoiling_any_one_step_is_caught(markdown):
    for step in re.finditer("&=", markdown):
        with pytest.raises(DerivationError, match="is not"):
            prove_cell(f"{markdown[: step.end()]} -{markdown[step.end() :].replace('&&', '+ 0.001 &&', 1)}")


@pytest.mark.parametrize("chapter", range(13))
def test_no_displayed_chain_escapes_the_proof(chapter):
    for cell in cells(chapter, "markdown"):
        proved = "derivation" in cell.metadata.get("tags", [])
        rest = re.sub(CHAIN, "", cell.source, flags=re.DOTALL) if proved else cell.source
        assert r"\begin" not in rest
        for display in re.findall(r"\$\$(.*?)\$\$", rest, re.DOTALL):
            outside_brackets = re.sub(r"\([^()]*\)|\{[^{}]*\}", "", display)
            assert all(formula.count("=") <= 1 for formula in outside_brackets.split(r"\qquad"))


@pytest.mark.parametrize(
    "markdown",
    [
        chain(r"\sigma'(z)", r"\sigma(z)\,\big(1 + \sigma(z)\big)"),
        r"$z = \theta_j x_j + r$ $h = \sigma(z)$"
        + chain(r"\frac{\partial h}{\partial \theta_j}", "h(1 - h)"),
        chain(r"\log \prod_{i=1}^{n} h_i", r"3 \log(h_i)"),
        chain(r"\log(a + b)", r"\log(a) + \log(b)"),
        chain(r"\log_{10}(a)", r"\log(a)"),
        chain(r"\sqrt{z^2}", "z"),
        "$y = 0$" + chain("h^{y}", "h"),
    ],
)
def test_a_teachers_slip_is_caught(markdown):
    with pytest.raises(DerivationError, match="is not"):
        prove_cell(markdown)


@pytest.mark.parametrize("step", ["h +", "h ) + 1", r"h \frac{1}", r"\foo(h)", "h @ 2", "h = 2"])
def test_a_step_that_cannot_be_parsed_fails(step):
    with pytest.raises(DerivationError, match="parse"):
        prove_cell(chain("h", step))


def test_a_step_with_no_reason_fails():
    with pytest.raises(DerivationError, match="reason"):
        prove_cell(r"$$\begin{aligned} h &= h \end{aligned}$$")


def test_a_letter_before_a_bracket_is_a_factor():
    assert prove_cell(chain("h(1 - h)", "h - h^2")) == 1

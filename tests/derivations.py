"""Prove every displayed formula in a Markdown cell with SymPy: each step of a chain, and each lone equation.

Inline mathematics of the form `$name = formula$` defines that name for the displays below it in the cell.
"""

import random
import re
from collections import deque
from contextlib import suppress
from functools import cache
from itertools import pairwise

import sympy

from tests.formulas import Matrix, Scope, Sigmoid, nest, one_line_matrices, take_name

CHAIN = r"\$\$\s*\\begin\{aligned\}(?P<chain>.*?)\\end\{aligned\}\s*\$\$"
PIECES = re.compile(rf"{CHAIN}|\$\$(?P<display>.*?)\$\$|\$(?P<inline>[^$]*)\$", re.DOTALL)
EQUALS = re.compile(r"(?<!_\{\w)=")  # but not the one under a sum


class DerivationError(AssertionError):
    pass


def prove_cell(markdown):
    """Prove every displayed equality in the cell, and return their number."""
    definitions, steps = {}, 0
    for piece in PIECES.finditer(one_line_matrices(markdown)):
        if piece["inline"] is not None:
            define(piece["inline"], definitions)
            continue
        chains = [split_chain(piece["chain"])] if piece["chain"] else split_display(piece["display"])
        for terms in chains:
            for left, right in pairwise(terms):
                if not provably_equal(evaluate(left, definitions), evaluate(right, definitions)):
                    raise DerivationError(f"{left}  is not  {right}")
                steps += 1
    return steps


def define(inline, definitions):
    # Other inline mathematics defines nothing, and a proof that leans on it fails.
    with suppress(ValueError, IndexError):
        left, formula = map(nest, EQUALS.split(inline))
        name = take_name(rest := deque(left))
        if not rest:
            definitions.pop(name, None)  # the latest definition comes last
            definitions[name] = formula


def split_chain(chain):
    terms = []
    for line in chain.split(r"\\"):
        step = re.fullmatch(r"\s*([^&]*)&=([^&]+)&&\s*\\text\{.+\}[^&]*", line, re.DOTALL)
        if not step or bool(step[1].strip()) == bool(terms):
            raise DerivationError(f"Not of the form `&= step && \\text{{reason}}`: {line}")
        terms += [side.strip() for side in step.groups() if side.strip()]
    return terms


def split_display(display):
    chains = [EQUALS.split(formula) for formula in display.split(r"\qquad")]
    if any(len(terms) < 2 for terms in chains):
        raise DerivationError(f"Not an equation, so it can't be proved: {display}")
    return chains


def evaluate(latex, definitions):
    try:
        return Scope(definitions).value(nest(latex))
    except (ValueError, IndexError, TypeError, AttributeError) as error:
        raise DerivationError(f"Can't parse {latex}: {error}") from error


@cache
def provably_equal(left, right):
    if isinstance(left, Matrix) or isinstance(right, Matrix):
        same_shape = getattr(left, "shape", None) == getattr(right, "shape", None)
        return same_shape and all(map(provably_equal, left, right))
    if (left - right).expand(power_exp=False) == 0:
        return True
    difference = (left - right).replace(Sigmoid, lambda z: 1 / (1 + sympy.exp(-z)))
    # Splitting logarithms by force is sound only where their arguments are positive. A few points
    # in (0, 1), the home of probabilities, catch a step that leans on it wrongly.
    draw = random.Random(0)
    symbols = sorted(difference.free_symbols, key=str)
    for _ in range(3):
        if abs(complex(difference.xreplace({s: draw.uniform(0.05, 0.95) for s in symbols}))) > 1e-9:
            return False
    if sympy.cancel(left - right) == 0 or sympy.simplify(difference) == 0:
        return True
    one_fraction = difference.replace(sympy.log, lambda inside: sympy.log(sympy.together(inside)))
    return sympy.simplify(sympy.expand_log(one_fraction, force=True)) == 0

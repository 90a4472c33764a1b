"""Read the chains of equalities in a Markdown cell, and prove each step with SymPy.

Inline mathematics of the form `$name = formula$` defines that name for the chains below it in the cell.
"""

import random
import re

import sympy
from sympy.core.function import AppliedUndef
from sympy.parsing.latex import parse_latex

CHAIN = r"\$\$\s*\\begin\{aligned\}(?P<chain>.*?)\\end\{aligned\}\s*\$\$"
DEFINITION = r"\$(?P<name>\\?[A-Za-z]+(?:_\w)?) = (?P<formula>[^$=]+)\$"
PIECES = re.compile(rf"{CHAIN}|\$\$.*?\$\$|{DEFINITION}|\$[^$]*\$", re.DOTALL)
TERMS_IN_A_SUM = 3


class DerivationError(AssertionError):
    pass


def prove_cell(markdown):
    """Prove every chain in the cell, and return the number of steps proved."""
    definitions, steps = {}, 0
    for piece in PIECES.finditer(markdown):
        if piece["name"]:
            definitions[parse(piece["name"])] = parse(piece["formula"])
        elif piece["chain"]:
            terms = split_chain(piece["chain"])
            values = [evaluate(parse(term), definitions) for term in terms]
            for n in range(1, len(terms)):
                if not provably_equal(values[n - 1], values[n]):
                    raise DerivationError(f"{terms[n - 1]}  is not  {terms[n]}")
                steps += 1
    return steps


def split_chain(chain):
    terms = []
    for line in chain.split(r"\\"):
        step = re.fullmatch(r"\s*([^&]*)&=([^&]+)&&\s*\\text\{.+\}[^&]*", line, re.DOTALL)
        if not step or bool(step[1].strip()) == bool(terms):
            raise DerivationError(f"Not of the form `&= step && \\text{{reason}}`: {line}")
        terms += [side.strip() for side in step.groups() if side.strip()]
    return terms


def parse(latex):
    text = re.sub(r"\\[bB]igg?[lr]?|\\left|\\right|\\[,;!]", " ", latex)
    text = re.sub(r"\\sigma'\((\w)\)", r"\\frac{d}{d\1} \\sigma(\1)", text)
    text = re.sub(r"\\theta_([a-z])", r"\\theta\1 ", text)  # SymPy can't differentiate by a subscripted name
    text = text.replace(r"_{i=1}^{n}", f"_{{i=1}}^{{{TERMS_IN_A_SUM}}}")
    # A letter before a bracket is a factor. SymPy would take h(1 − h) for a function call.
    text = re.sub(r"(?<![\\a-zA-Z])([a-zA-Z])\s*\(", r"\1 \\cdot (", text)
    text = re.sub(r"(?<!\\)\b([a-zA-Z])\s*\[", r"\1 \\cdot [", text)
    try:
        # In brackets, a tail that can't be parsed is an error and is never dropped.
        parsed = parse_latex(f"({text.strip()})", strict=True)
    except Exception as error:
        raise DerivationError(f"Can't parse {latex}: {error}") from error
    if not isinstance(parsed, sympy.Expr):
        raise DerivationError(f"Can't parse {latex} as one step")
    parsed = parsed.replace(sympy.Function("sigma"), lambda z: 1 / (1 + sympy.exp(-z)))
    if unknown := parsed.atoms(AppliedUndef) | (parsed.free_symbols & {sympy.Symbol("partial")}):
        raise DerivationError(f"Can't parse {latex}: SymPy misread {unknown}")
    return parsed.xreplace({sympy.Symbol("e"): sympy.E})


def evaluate(expression, definitions):
    """Put in the definitions, take the derivatives, and write out sums and products."""
    if isinstance(expression, sympy.Derivative):
        (variable,) = expression.variables
        others = {name: formula for name, formula in definitions.items() if name != variable}
        return evaluate(evaluate(expression.expr, others).diff(variable), definitions)
    if isinstance(expression, sympy.Sum | sympy.Product):
        term = evaluate(expression.function, definitions)
        combine = sympy.Add if isinstance(expression, sympy.Sum) else sympy.Mul
        return combine(*(for_example(term, i) for i in range(TERMS_IN_A_SUM)))
    if expression in definitions:
        return evaluate(definitions[expression], definitions)
    if isinstance(expression, sympy.log):
        natural = sympy.log(evaluate(expression.args[0], definitions))
        return natural / sympy.log(expression.args[1]) if len(expression.args) == 2 else natural
    if not expression.args:
        return expression
    return expression.func(*(evaluate(part, definitions) for part in expression.args))


def for_example(term, i):
    """SymPy reads hᵢ as a constant, so each example gets symbols of its own."""
    indexed = [symbol for symbol in term.free_symbols if symbol.name.endswith("_{i}")]
    return term.xreplace({symbol: sympy.Symbol(f"{symbol.name}{i}") for symbol in indexed})


def provably_equal(left, right):
    difference = left - right
    # Splitting logarithms by force is sound only where their arguments are positive. A few points
    # in (0, 1), the home of probabilities, catch a step that leans on it wrongly.
    draw = random.Random(0)
    symbols = sorted(difference.free_symbols, key=str)
    for _ in range(3):
        if abs(complex(difference.subs({s: draw.uniform(0.05, 0.95) for s in symbols}))) > 1e-9:
            return False
    real = difference.xreplace({symbol: sympy.Symbol(symbol.name, real=True) for symbol in symbols})
    if sympy.simplify(real) == 0:
        return True
    one_fraction = real.replace(sympy.log, lambda inside: sympy.log(sympy.together(inside)))
    return sympy.simplify(sympy.expand_log(one_fraction, force=True)) == 0

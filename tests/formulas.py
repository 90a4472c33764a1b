"""Read the chapters' LaTeX as SymPy numbers and matrices. docs/contributing.md lists what may be written.

SymPy's own reader knows no indices and no matrices, and takes h(1 − h) for a function call.
"""

import itertools
import re
from collections import deque
from dataclasses import dataclass, field, replace
from functools import reduce

import sympy
from sympy import ImmutableMatrix as Matrix
from sympy.core.alphabets import greeks

TERMS = 3  # of a sum to n, and along each side of an array
SPACING = re.compile(r"\\[bB]igg?[lr]?|\\left\b|\\right\b|\\[,;! ]|\\(?:text|display)style")
TOKEN = re.compile(r"\\(?:text|mathrm|operatorname)\{[^{}]*\}|\\[a-zA-Z]+|\S")
CLOSERS = {"{": "}", "(": ")", "[": "]", "⟦": "⟧"}
ACCENTS = {r"\hat", r"\bar", r"\tilde", r"\mathbf", r"\boldsymbol", r"\nabla"}
LETTER = re.compile(rf"[a-z]|\\(?:{'|'.join(greeks)}|ell|varepsilon)|\\(?:text|mathrm)\{{.*", re.IGNORECASE)


class Sigmoid(sympy.Function):
    """Keeping σ whole makes proofs quick. Chapter 1's derivation proves this slope from the definition."""

    def fdiff(self, argindex=1):
        return self * (1 - self)


FUNCTIONS = {r"\sigma": Sigmoid, r"\log": sympy.log, r"\exp": sympy.exp, r"\sqrt": sympy.sqrt}


@dataclass(frozen=True)
class Group:
    bracket: str
    items: tuple


def one_line_matrices(latex):
    """Free & and \\\\ for the lines of a chain, by writing each bmatrix as ⟦a, b; c, d⟧."""

    def rewrite(found):
        return "⟦" + found[1].replace(r"\\", ";").replace("&", ",") + "⟧"

    return re.sub(r"\\begin\{bmatrix\}(.*?)\\end\{bmatrix\}", rewrite, latex, flags=re.DOTALL)


def nest(latex):
    """The tokens, with each pair of brackets made into a Group."""
    stack = [("", [])]
    for token in TOKEN.findall(SPACING.sub(" ", latex)):
        if token in CLOSERS:
            stack.append((token, []))
        elif token == CLOSERS.get(stack[-1][0]):
            bracket, items = stack.pop()
            stack[-1][1].append(Group(bracket, tuple(items)))
        else:
            stack[-1][1].append(token)
    if len(stack) > 1:
        raise ValueError("a bracket never closes")
    return stack[0][1]


def split(items, separator):
    parts = [[]]
    for item in items:
        if item == separator:
            parts.append([])
        else:
            parts[-1].append(item)
    return parts


def take(rest, token):
    return bool(rest and rest[0] == token and rest.popleft())


def argument(rest):
    item = rest.popleft()
    return list(item.items) if isinstance(item, Group) else [item]


def take_name(rest):
    """A name and its indices: x_{ij} is ("x", ("i", "j"))."""
    name = rest.popleft()
    if name in ACCENTS:
        name += take_name(deque(argument(rest)))[0]
    elif isinstance(name, Group) or not LETTER.fullmatch(name):
        raise ValueError(f"{name} is not understood")
    while take(rest, "'"):
        name += "'"
    return name, tuple(index for index in argument(rest) if index != ",") if take(rest, "_") else ()


def each(function, value):
    return value.applyfunc(function) if isinstance(value, Matrix) else function(value)


def add(left, right):
    """A number is added to each entry of a matrix, as in 1 − h."""
    if isinstance(left, Matrix) and isinstance(right, Matrix):
        return left + right
    return each(lambda a: each(lambda b: a + b, right), left)


def multiply(left, right):
    product = left * right
    return product[0] if isinstance(product, Matrix) and product.shape == (1, 1) else product


def index_values(letter):
    """Examples count from 1, and everything else from 0, as the parameters do."""
    return range(1, TERMS + 1) if letter == "i" else range(TERMS)


@dataclass(frozen=True)
class Scope:
    definitions: dict = field(default_factory=dict)  # from a name and its indices to tokens
    indices: dict = field(default_factory=dict)  # each index letter's value, inside a sum or an array
    held: frozenset = frozenset()  # the variables of the derivatives that we are inside

    def bind(self, letters, values):
        return replace(self, indices=self.indices | dict(zip(letters, map(str, values), strict=True)))

    def value(self, items):
        terms, sign, term = [], 1, []
        for item in [*items, "+"]:
            if item not in ("+", "-"):
                term.append(item)
                continue
            if term:
                terms.append(sign * self.product(deque(term)))
                sign, term = 1, []
            sign = -sign if item == "-" else sign
        if not items or items[-1] in ("+", "-"):
            raise ValueError("a term is missing")
        return reduce(add, terms)

    def product(self, rest):
        result = self.power(rest)
        while rest:
            if take(rest, "/"):
                result = result / self.power(rest)
            elif take(rest, r"\odot"):
                result = result.multiply_elementwise(self.power(rest))
            else:
                _ = take(rest, r"\cdot") or take(rest, r"\times")
                result = multiply(result, self.power(rest))
        return result

    def power(self, rest):
        base = self.atom(rest)
        if not take(rest, "^"):
            return base
        exponent = argument(rest)
        return base.T if exponent == [r"\top"] else base ** self.value(exponent)

    def atom(self, rest):
        if isinstance(rest[0], Group):
            return self.bracketed(rest.popleft(), rest)
        if rest[0].isdigit():
            digits = ""
            while rest and rest[0] in tuple("0123456789."):
                digits += rest.popleft()
            return sympy.Rational(digits)
        if take(rest, r"\frac") or take(rest, r"\tfrac"):
            top, bottom = argument(rest), argument(rest)
            if top[0] == bottom[0] and top[0] in ("d", r"\partial") and len(bottom) > 1:
                subject = top[3:] if top[1:2] == ["^"] else top[1:]
                variables = [self.resolve(*take_name(deque(name))) for name in split(bottom, top[0])[1:]]
                if top[1:2] == ["^"] and len(variables) == 1:
                    variables *= int(top[2])
                return self.derivative(subject or drain(rest), variables)
            return self.value(top) / self.value(bottom)
        if rest[0] in (r"\sum", r"\prod"):
            return self.repeated(add if rest.popleft() == r"\sum" else multiply, rest)
        if take(rest, r"\operatorname{diag}"):
            return Matrix(sympy.diag(*self.atom(rest)))
        if rest[0] in FUNCTIONS:
            function, z = FUNCTIONS[rest.popleft()], sympy.Dummy()
            formula = function(z).diff(z) if take(rest, "'") else function(z)
            inside = self.atom(rest) if isinstance(rest[0], Group) else self.power(rest)
            return each(lambda entry: formula.subs(z, entry), inside)
        return self.look_up(*self.resolve(*take_name(rest)))

    def bracketed(self, group, rest):
        if group.bracket == "⟦":
            return Matrix([[*map(self.value, split(row, ","))] for row in split(group.items, ";")])
        if group.bracket == "[" and take(rest, "_"):
            letters = argument(rest)
            places = itertools.product(*map(index_values, letters))
            entries = [self.bind(letters, place).value(group.items) for place in places]
            return Matrix(TERMS, len(entries) // TERMS, entries)
        return self.value(group.items)

    def repeated(self, combine, rest):
        """A sum or a product, written out. It reaches to the end of its term."""
        take(rest, "_")
        (letter,), *lower = split(argument(rest), "=")
        values = index_values(letter)
        if lower and take(rest, "^"):
            first, last = self.value(lower[0]), self.value(argument(rest))
            values = range(first, last + 1 if last.is_Integer else first + TERMS)
        term = drain(rest)
        return reduce(combine, [self.bind([letter], [value]).value(term) for value in values])

    def derivative(self, subject, variables):
        if not variables:
            return self.value(subject)
        *inner, variable = variables
        slope = replace(self, held=self.held | {variable}).derivative(subject, inner).diff(symbol(*variable))
        return slope.subs(symbol(*variable), self.look_up(*variable))

    def resolve(self, name, indices):
        """Put in each index's value, from the sum that we are inside or from a definition such as k = 1."""
        defined = (self.definitions.get((index, ()), [index])[0] for index in indices)
        return name, tuple(map(self.indices.get, indices, defined))

    def look_up(self, name, indices):
        if (name, indices) in self.held:
            return symbol(name, indices)
        for (defined, pattern), formula in reversed(self.definitions.items()):
            if (defined, len(pattern)) == (name, len(indices)) and all(
                wanted.isalpha() or wanted == index for wanted, index in zip(pattern, indices, strict=True)
            ):
                return self.bind(pattern, indices).value(formula)
        return sympy.E if (name, indices) == ("e", ()) else symbol(name, indices)


def drain(rest):
    return [rest.popleft() for _ in range(len(rest))]


def symbol(name, indices):
    return sympy.Symbol("_".join([name, *indices]), real=True)

"""Experiments on a wrong function that makes no known mistake. Each reports only what it saw."""

import ast
import copy
import inspect
from collections.abc import Callable, Iterator
from functools import partial
from numbers import Number
from types import FunctionType
from typing import Any

import numpy as np

from .running import Arguments, Run, run, source_nodes
from .values import as_numbers


def reads_the_notebook(function: Any, arguments: Arguments) -> str:
    """Take the notebook's data away, and see whether the function misses them."""
    if not inspect.isfunction(function):
        return ""
    names = function.__globals__
    data = {
        name
        for name, value in names.items()
        if isinstance(value, Number) or hasattr(type(value), "__array__")
    }
    rest = {name: value for name, value in names.items() if name not in data}
    error = run(
        FunctionType(function.__code__, rest, None, function.__defaults__, function.__closure__), arguments
    ).error
    if isinstance(error, NameError) and error.name in data:
        return (
            f"Your function takes `{error.name}` from the notebook. It is not one of the inputs shown below."
        )
    return ""


def small_repair(function: Any, passes: Callable[[Any], bool]) -> str:
    """Try the usual slips of the pen, one at a time, and name a change only if the function then passes."""
    if not inspect.isfunction(function):
        return ""
    code = function.__code__
    definitions = [
        node for node in source_nodes(code.co_filename) if isinstance(node, ast.FunctionDef | ast.Lambda)
    ]
    here = [node for node in definitions if node.lineno == code.co_firstlineno]
    if len(here) != 1 or any(isinstance(node, ast.While) for node in ast.walk(here[0])):
        return ""  # a changed `while` might never end
    nodes = list(ast.walk(here[0]))
    for node in nodes:
        for change in _repairs(node):
            old = ast.unparse(node)
            twins = {
                id(each): change for each in nodes if isinstance(each, ast.expr) and ast.unparse(each) == old
            }
            source, names = ast.unparse(copy.deepcopy(here[0], twins)), function.__globals__ | {"np": np}
            is_lambda = isinstance(here[0], ast.Lambda)
            run(partial(exec, f"repaired = {source}" if is_lambda else source, names), ())
            if passes(names.get("repaired" if is_lambda else code.co_name)):
                return f"It passes with `{ast.unparse(change)}` in place of `{old}`."
    return ""


def _repairs(node: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.Constant(float(number)) if 0 < number < 0.02:
            yield ast.Constant(0)
        case ast.Constant(float(number)) if abs(number - np.e) < 0.02:
            yield ast.Name("np.e")
        case ast.BinOp(ast.BinOp(a, ast.Mult(), b), ast.MatMult(), c):
            yield ast.BinOp(a, ast.Mult(), ast.BinOp(b, ast.MatMult(), c))
        case ast.BinOp(a, ast.MatMult(), b):
            yield from (ast.BinOp(ast.Attribute(a, "T"), ast.MatMult(), b), ast.BinOp(b, ast.MatMult(), a))
        case ast.Call(ast.Attribute(_, "dot") as dot, [a, b]):
            yield from (ast.Call(dot, [ast.Attribute(a, "T"), b], []), ast.Call(dot, [b, a], []))
        case ast.BinOp(a, ast.Mult() | ast.Div() as operator, b):
            column = ast.Tuple([ast.Slice(), ast.Constant(None)])
            yield ast.BinOp(a, ast.MatMult(), b)
            yield ast.BinOp(ast.Subscript(a, column), operator, b)
            yield ast.BinOp(a, operator, ast.Subscript(b, column))


def is_near(theirs: Run, ours: Run) -> bool:
    a, b = as_numbers(theirs.result), as_numbers(ours.result)
    if a is None or b is None or a.shape != b.shape:
        return False
    return np.allclose(a, b, rtol=0, atol=0.01 * np.abs(b).max(initial=0))


class _SquareError(Exception):
    pass


class _Wary(np.ndarray):
    """An array that stops the function where a column is paired with a flat array of the same length."""

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        if context and context[0] is not np.matmul and array.ndim == 2:
            rows = len(array)
            if rows > 1 and set(map(np.shape, context[1])) == {(rows,), (rows, 1)}:
                raise _SquareError(rows)
        return super().__array_wrap__(array, context, return_scalar)


def makes_a_square(function: Any, arguments: Arguments) -> str:
    error = run(function, tuple(a.view(_Wary) if isinstance(a, np.ndarray) else a for a in arguments)).error
    if not isinstance(error, _SquareError):
        return ""
    return (
        f"On the way, a column of shape ({error}, 1) meets a flat array of shape ({error},), and NumPy "
        f"broadcasts them to a square, ({error}, {error}). To pair them entry by entry, keep both flat."
    )


def fits_one_size(names: list[str], runs: list[Run], right: list[bool]) -> str:
    if sum(right) < 3:
        return ""
    for name, values in zip(names, zip(*(each.arguments for each in runs), strict=False), strict=False):
        sizes = [getattr(value, "shape", ())[-1:] for value in values]
        size, example = sizes[right.index(True)], values[right.index(True)]
        if size and right == [each == size for each in sizes]:
            count = f"{size[0]} {'entries' if example.ndim == 1 else 'columns'}"
            return f"It is right on each trial in which `{name}` has {count}, and on no other size."
    return ""

"""Read, compare and show the values that answers come to."""

import re
from typing import Any

import numpy as np

from ..inputs import Array

LONGEST_EVIDENCE = 400
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"


def as_numbers(value: Any) -> Array | None:
    """None for anything else. Text is not a number here, though NumPy would convert it."""
    try:
        array = np.asarray(value)
        if array.dtype.kind not in "biuf" and not all(
            hasattr(type(item), "__float__") and not isinstance(item, str | complex) for item in array.flat
        ):
            return None
        return array.astype(float).reshape(() if array.shape == (1,) else array.shape)
    except (TypeError, ValueError, OverflowError):
        return None


def read(answer: Any, several: bool = False) -> Any:
    """The numbers that "28.8%", "9:1", "3/4" or "[-1.2, 0.9]" stand for. Anything else is left as it is."""
    if isinstance(answer, list | tuple):
        return [read(item) for item in answer]
    if not isinstance(answer, str):
        return answer
    text = answer.replace("−", "-").strip().lower()
    if several:
        return read(re.split(r",|;| to ", text.strip("[]()")))
    if plain := re.fullmatch(rf"({_NUMBER})\s*(%?)", text):
        return float(plain[1]) / (100 if plain[2] else 1)
    if (ratio := re.fullmatch(rf"({_NUMBER})\s*(?::|/|to)\s*({_NUMBER})", text)) and float(ratio[2]):
        return float(ratio[1]) / float(ratio[2])
    return answer


def agree(actual: Any, expected: Any, tolerance: float) -> bool:
    ours, theirs = as_numbers(expected), as_numbers(actual)
    if ours is not None and theirs is not None:
        return ours.shape == theirs.shape and np.allclose(theirs, ours, atol=tolerance, equal_nan=True)
    if has_entries(actual) and has_entries(expected):  # such as labels, or a pair of θ and ℓ
        pairs = zip(actual, expected, strict=True)
        return len(actual) == len(expected) and all(agree(*pair, tolerance) for pair in pairs)
    return ours is None and theirs is None and str(actual) == str(expected)


def has_entries(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def is_rounding_of(numbers: Array, exact: Array) -> bool:
    """Is each number its exact twin, to as many decimals as it has? Rounding to 0 proves nothing."""
    if numbers.shape != exact.shape or not np.isfinite(numbers).all():
        return False
    matched = np.isclose(numbers, exact, rtol=1e-7, atol=1e-15)
    for decimals in range(8):
        is_short = np.isclose(numbers, numbers.round(decimals), rtol=1e-12, atol=0) & (numbers != 0)
        matched |= is_short & (np.abs(numbers - exact) <= 0.500001 / 10**decimals)
    return bool(matched.all())


def describe(shape: tuple[int, ...]) -> str:
    if len(shape) > 1:
        return f"an array of shape {shape}"
    return f"a flat list of {shape[0]} numbers" if shape else "one number"


def show(value: Any) -> str:
    numbers = as_numbers(value)
    if numbers is None:
        return repr(value)[:LONGEST_EVIDENCE]
    text = np.array2string(numbers, separator=", ", formatter={"all": _digits}, threshold=60)
    return text.replace("\n", "")


def _digits(number: Any) -> str:
    return f"{number + 0:.15g}" if number.is_integer() else f"{number:.6g}"

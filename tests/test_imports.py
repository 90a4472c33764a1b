import subprocess
import sys

import pytest

import lesson_utils

SCRIPT = """
import sys, numpy
before = set(sys.modules)
{}
print(*{{name.split(".")[0] for name in set(sys.modules) - before}} - sys.stdlib_module_names - {{"numpy"}})
"""


def packages_beyond_numpy(code):
    command = [sys.executable, "-c", SCRIPT.format(code)]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_importing_the_package_loads_numpy_and_nothing_heavier():
    assert packages_beyond_numpy("import lesson_utils") == {"lesson_utils"}


def test_fitting_and_refusing_load_nothing_heavier():
    code = """
from contextlib import suppress
from lesson_utils import SeparationError, fit
fit([1, 2, 3, 4], [0, 1, 0, 1]).predict([2])
with suppress(SeparationError):
    fit([1, 2, 2, 3], [0, 0, 1, 1])
"""
    assert packages_beyond_numpy(code) == {"lesson_utils"}


def test_loading_data_brings_pandas_but_no_drawing_library():
    loaded = packages_beyond_numpy("import lesson_utils; lesson_utils.load_fish()")
    assert "pandas" in loaded
    assert not loaded & {"matplotlib", "seaborn", "sklearn", "ipywidgets"}


@pytest.mark.parametrize("name", lesson_utils.__all__)
def test_every_public_name_is_a_function_or_a_class(name):
    assert callable(getattr(lesson_utils, name))


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="sigmiod"):
        _ = lesson_utils.sigmiod

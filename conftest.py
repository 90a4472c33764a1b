"""Make every run of pytest compare the chapters' outputs strictly, with nbval."""

from pathlib import Path

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    config.option.nbval = True
    config.option.nbval_current_env = True
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests" / "nbval.cfg")


def pytest_ignore_collect(collection_path):
    return collection_path.name in ("my_lessons", "saved") or None

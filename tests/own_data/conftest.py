import pytest

from lesson_utils import read_table
from lesson_utils.display import plots


@pytest.fixture
def read(tmp_path):
    def read(content, name="data.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(tmp_path / name, **options)

    return read


@pytest.fixture
def figures(monkeypatch):
    """Each figure that gets drawn."""
    drawn, to_png = [], plots.to_png
    monkeypatch.setattr(plots, "to_png", lambda figure: drawn.append(figure) or to_png(figure))
    return drawn

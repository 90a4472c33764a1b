"""`explore`, as a teacher calls it. test_browser.py holds its pictures against matplotlib's."""

import re
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.patches import Circle

from lesson_utils import explore
from tests.course import ROOT


@pytest.fixture
def ax():
    plt.switch_backend("agg")
    _, ax = plt.subplots()
    ax.set(xlim=(0, 10), ylim=(0, 10), title="A title")
    ax.plot([0, 10], [0, 10])
    yield ax
    plt.close("all")


def dot(ax, x=1, **_):
    ax.scatter([x], [5])
    return f"x is {x}"


def test_what_draw_adds_moves_and_replaces_what_it_added_before(ax):
    explorer = explore(ax, dot, alt="A dot.", x=range(9))
    first = explorer.frame.value
    for x in (2, 7):
        explorer.controls["x"].value = x
        (marker,) = ElementTree.fromstring(f"<p>{explorer.frame.value}</p>").findall(".//path")
        place = [float(number) for number in re.match(r"M(\S+) ([^m]+)", marker.get("d")).groups()]
        assert place == pytest.approx(ax.transData.transform((x, 5)), abs=0.1)
        assert explorer.readout == f"x is {x}"
    explorer.controls["x"].value = 4
    assert explorer.frame.value == first  # in the same colour too
    assert plt.get_fignums() == []


@pytest.mark.parametrize(("say", "readout"), [(print, "2"), (float, "2.0"), (lambda x: [Circle((x, x))], "")])
def test_the_readout_is_what_draw_prints_or_returns_as_words_or_a_number(ax, say, readout):
    assert explore(ax, lambda ax, x: dot(ax, x) and say(x), alt="A dot.", x=[1, 2]).readout == readout


def test_limits_that_were_not_set_fit_the_first_picture_and_then_hold_still():
    _, (left, right) = plt.subplots(1, 2)

    def draw(axes, top):
        axes[0].bar(["a", "b"], [1, top])
        axes[1].axvline(top)

    explorer = explore((left, right), draw, alt="Two bars.", top=[10, 50, 900])
    explorer.controls["top"].value = 900
    assert 50 <= left.get_ylim()[1] < 60
    assert right.get_xlim()[0] < 50 < right.get_xlim()[1] < 60


@pytest.mark.parametrize(
    ("given", "start", "labels"),
    [
        ([1, 2, 5], 2, ["1", "2", "5"]),
        ((np.arange(0.1, 0.35, 0.1), 0.3), pytest.approx(0.3), ["0.1", "0.2", "0.3"]),
        ((["L1", "L2"], "L1"), "L1", ["L1", "L2"]),
        (True, True, []),
    ],
)
def test_a_control_is_values_or_values_and_a_start_or_a_truth(ax, given, start, labels):
    control = explore(ax, dot, alt="A dot.", my_value=given).controls["my_value"]
    assert (control.description, control.value) == ("my value", start)
    assert [label for label, _ in getattr(control, "options", [])] == labels


@pytest.mark.parametrize("given", [3, (0, 5), (0, 5, 0.1), [], "abc", ([1, 2], 3)])
def test_what_is_not_a_control_is_refused_by_name(ax, given):
    with pytest.raises(ValueError, match=r"^x\b"):
        explore(ax, dot, alt="A dot.", x=given)


@pytest.mark.parametrize(
    ("also", "complaint"),
    [
        (lambda ax, x: ax.set_title(f"x is {x}"), "stands still .Text"),
        (lambda ax, x: ax.set_xlabel(f"x is {x}"), "stands still .XAxis"),
        (lambda ax, x: ax.set_ylim(0, x), "stands still"),
        (lambda ax, x: ax.lines[0].set_ydata([0, x]), "stands still .Line2D"),
        (lambda ax, x: ax.clear(), "stands still"),
        (lambda ax, x: plt.plot([0, x]), "ax.plot, not plt.plot"),
        (lambda ax, x: ax.twinx(), "new axes"),
        (lambda ax, x: ax.imshow([[0, x]], aspect="auto"), "AxesImage cannot move"),
        (lambda ax, x: ax.add_patch(Circle((x, 1), hatch="//")), "Circle cannot move"),
        (lambda ax, x: ax.pcolormesh(np.eye(2), shading="gouraud"), "QuadMesh cannot move"),
    ],
)
def test_what_cannot_move_is_an_error_that_says_so(ax, also, complaint):
    def draw(ax, x):
        dot(ax, x)
        also(ax, x)

    with pytest.raises((ValueError, TypeError), match=complaint):
        explore(ax, draw, alt="A dot.", x=[1, 2]).controls["x"].value = 1


def test_drawing_on_other_axes_or_using_axes_twice_is_an_error(ax):
    with pytest.raises(ValueError, match="added nothing"):
        explore(plt.subplots()[1], lambda _, x: dot(ax, x), alt="A dot.", x=[1, 2])
    explore(ax, dot, alt="A dot.", x=[1, 2])
    with pytest.raises(ValueError, match="in the same cell"):
        explore(ax, dot, alt="A dot.", x=[1, 2])
    with pytest.raises(TypeError, match="axes first"):
        explore(dot, ax, alt="A dot.", x=[1, 2])


def test_the_manuals_example_runs_and_moves(ax):
    manual = (ROOT / "docs" / "explorers.md").read_text(encoding="utf-8")
    *lines, last = re.search(r"```python\n(import matplotlib.*?)\n```", manual, re.DOTALL)[1].splitlines()
    exec("\n".join(lines), names := {})
    explorer = eval(last, names)
    explorer.controls["slope"].value = 1
    assert explorer.readout == f"After 5 hours, P(pass) is {1 / (1 + np.exp(-2)):.2f}."

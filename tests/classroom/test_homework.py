"""The notebook in docs/homework.md, from the teacher's desk to the gradebook."""

import csv
import re
import shlex
from contextlib import chdir

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from lesson_utils.classroom.cli import main
from tests.course import ROOT

PAGE = (ROOT / "docs" / "homework.md").read_text(encoding="utf-8")
ANSWERS = {
    "blank": {},
    "right": {"depth = ...": "depth = 4.1", "    ...": "    return 1 / np.exp(-intercept - slope * depth)"},
    "slipped": {"depth = ...": "depth = -4.1", "    ...": "    return sigmoid(intercept + slope * depth)"},
}
MOVE_THE_SLIDER = '_.controls["boundary"].value = 0.5; print(_.readout)'


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def hand_in(folder, answers):
    folder.mkdir(parents=True)
    (folder / "seeds.csv").write_text(*blocks("csv"))
    sources = [
        "\n".join(answers.get(line, line) for line in block.splitlines()) for block in blocks("python")
    ]
    sources.insert(2, MOVE_THE_SLIDER)
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    NotebookClient(notebook).execute(cwd=folder)
    nbformat.write(notebook, folder / "homework.ipynb")
    return [output for cell in notebook.cells for output in cell.outputs]


def test_the_page_runs_and_its_exercises_reach_the_gradebook(tmp_path, capsys):
    for learner, answers in ANSWERS.items():
        outputs = hand_in(tmp_path / "hand-ins" / learner, answers)
        printed = [output.text for output in outputs if output.output_type == "stream"]
        assert printed[1:] == ["4 of 9 seeds are called correctly.\n"]
        assert len([output for output in outputs if "image/png" in output.get("data", {})]) == 1

    with chdir(tmp_path):
        main(shlex.split(*blocks("sh"))[1:])

    assert re.search(r"sign flipped +even_chance +1", capsys.readouterr().out)
    rows = csv.DictReader((tmp_path / "grades.csv").read_text(encoding="utf-8-sig").splitlines())
    totals = {row["learner"]: row["Other exercises (of 2)"] for row in rows}
    assert totals == {"blank": "0", "right": "2", "slipped": "0"}

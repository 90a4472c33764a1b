import csv
import json
import re
import sys
from pathlib import Path

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lesson_utils import my_progress
from lesson_utils.checker.feedback import RECORD_TYPE
from lesson_utils.classroom import progress
from lesson_utils.classroom.chapters import chapter_files, copy_missing, fingerprint, outdated_copies
from lesson_utils.classroom.cli import main
from lesson_utils.classroom.hand_ins import as_text, read_class
from lesson_utils.exercises import EXERCISES
from tests.browser import write_notebook
from tests.commands import jupyter_environment, run
from tests.course import ROOT

SAVED_BY_RELEASE_1_0 = ROOT / "tests" / "classroom" / "saved" / "release_1_0.ipynb"
FIRST_IN_CHAPTER = {"01": "sigmoid", "02": "log_likelihood"}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def record(exercise="sigmoid", status="passed", mistake=None):
    return {"version": 1, "exercise": exercise, "status": status, "mistake": mistake}


def hand_in(path, *records):
    outputs = [{"output_type": "display_data", "data": {RECORD_TYPE: one}} for one in records]
    cells = [{"cell_type": "code", "source": "open('ran', 'w')", "outputs": [output]} for output in outputs]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps({"cells": cells}))


def statuses(*paths):
    learners, _ = read_class(list(map(Path, paths)))
    return {name: {exercise: r.status for exercise, r in found.items()} for name, found in learners.items()}


def cells_of(text):
    return [re.split(r"  +", line) for line in text.splitlines()]


def spreadsheet(file):
    with Path(file).open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_saved_right_wrong_and_blank_answers_give_the_right_table(tmp_path, capsys):
    bodies = {
        "a": "return 1 / (1 + np.exp(-z))",
        "b": "return 1 / (1 + np.exp(z))",
        "c": "...",
        "d": "return e",
    }
    cells = [f"def mine(z):\n    {body}\n\ncheck('sigmoid', mine)" for body in bodies.values()]
    write_notebook("all.ipynb", "import numpy as np\nfrom lesson_utils import check", *cells)
    run(
        sys.executable,
        "-m",
        "nbconvert",
        "--execute",
        "--inplace",
        "all.ipynb",
        env=jupyter_environment(tmp_path),
    )
    ran = nbformat.read("all.ipynb", as_version=4).cells[1:]
    Path("in").mkdir()
    for learner, cell in zip("abcde", [*ran, ran[1]], strict=True):
        write_notebook(f"in/{learner}.ipynb", cell)

    main(["progress", "in", "--csv", "class.csv"])

    table = cells_of(capsys.readouterr().out)
    assert [row[:2] for row in table[:7]] == [
        ["01_sigmoid", "sigmoid"],
        ["a", "passed"],
        ["b", "wrong"],
        ["c", "blank"],
        ["d", "error"],
        ["e", "wrong"],
        ["passed by", "1 of 5"],
    ]
    assert ["a", f"1 of {len(EXERCISES)}"] in table
    assert table[-2:] == [["sign flipped", "sigmoid", "2"], ["(the code raised an error)", "sigmoid", "1"]]
    rows = [list(row.values()) for row in spreadsheet("class.csv")]
    assert len(rows) == 5 * len(EXERCISES)
    assert ["b", "b.ipynb", "1", "sigmoid", "wrong", "sign flipped"] in rows
    assert ["b", "", "3", "gradient", "missing", ""] in rows


def test_no_code_in_a_hand_in_is_run():
    hand_in("in/a.ipynb", record())
    main(["progress", "in"])
    assert not list(Path().rglob("ran"))


@pytest.mark.parametrize(
    ("files", "paths", "learners"),
    [
        ("in/a/01_sigmoid in/a/02_likelihood in/b/01_sigmoid", "in", "a b"),
        ("in/a/01_sigmoid in/a/02_likelihood in/b/01_sigmoid", "in/a in/b", "a b"),
        ("in/a/my_lessons/01_sigmoid in/b/my_lessons/01_sigmoid", "in/a/my_lessons in/b/my_lessons", "a b"),
        ("in/a/first01 in/a/second02 in/b/mine01", "in", "a b"),
        ("in/a_01_sigmoid in/02_likelihood-a in/b01", "in", "a b01"),
        ("in/week/a_01_sigmoid in/week/b_01_sigmoid", "in", "week/a week/b"),
        ("in/x/a/01_sigmoid in/y/a/01_sigmoid", "in", "x/a y/a"),
        ("in/01_sigmoid(1) in/02_likelihood(1)", "in", "01_sigmoid(1) 02_likelihood(1)"),
        ("my_lessons/01_sigmoid my_lessons/02_likelihood", "my_lessons", "my_lessons/"),
        ("in/a01 in/b01", "in/a01.ipynb in in/../in/b01.ipynb", "a01 b01"),
    ],
)
def test_hand_ins_are_sorted_by_learner(files, paths, learners):
    for file in files.split():
        hand_in(f"{file}.ipynb", record(FIRST_IN_CHAPTER[re.search(r"0\d", file)[0]]))
    found = statuses(*paths.split())
    assert list(found) == learners.split()
    assert sum(map(len, found.values())) == len(files.split())


def test_checkpoints_and_the_extra_files_of_a_mac_zip_are_passed_over():
    hand_in("in/a/01_sigmoid.ipynb", record(status="wrong"))
    hand_in("in/a/.ipynb_checkpoints/01_sigmoid-checkpoint.ipynb", record())
    hand_in("in/__MACOSX/a/._01_sigmoid.ipynb", record())
    assert statuses("in") == {"a": {"sigmoid": "wrong"}}


def test_the_best_of_several_tries_counts():
    hand_in("a.ipynb", record(status="wrong"), record(), record(status="blank"))
    assert statuses("a.ipynb") == {"a": {"sigmoid": "passed"}}


@pytest.mark.parametrize(
    "content", [b"", b'{"cells": [', b"\xff\xfe\x00", b"[]", b'{"cells": [3]}', b"[" * 100_000], ids=range(6)
)
def test_a_damaged_file_is_named_and_the_rest_are_read(content, capsys):
    hand_in("in/b.ipynb", record())
    Path("in/a.ipynb").write_bytes(content)
    main(["progress", "in"])
    printed = capsys.readouterr()
    assert "a.ipynb was not read" in printed.err
    assert cells_of(printed.out)[1][:2] == ["b", "passed"]


def test_all_that_is_left_out_is_named(monkeypatch):
    monkeypatch.setattr(progress, "MAX_MEGABYTES", 1)
    hand_in("in/cleared.ipynb")
    Path("in/large.ipynb").write_bytes(b" " * 1_000_001)
    Path("in/packed.zip").touch()
    problems = "\n".join(read_class([Path("in"), Path("absent")])[1])
    assert "large.ipynb was not read: it is larger than 1 MB" in problems
    assert "packed.zip was not read: unpack it first" in problems
    assert "absent was not read" in problems
    assert "cleared: no saved result" in problems


@pytest.mark.parametrize(
    ("unknown", "reason"),
    [
        (record() | {"version": 2}, "format 2, which needs a later version"),
        (record("sigmoid_2"), "no exercise 'sigmoid_2'"),
        (record(status="nearly"), "a damaged record"),
        (record(mistake=["sign"]), "a damaged record"),
        ("passed", "a damaged record"),
    ],
)
def test_a_record_that_we_cannot_interpret_is_named_and_not_counted(unknown, reason):
    hand_in("a.ipynb", unknown, record("gradient"))
    assert statuses("a.ipynb") == {"a": {"gradient": "passed"}}
    (problem,) = read_class([Path("a.ipynb")])[1]
    assert reason in problem
    assert reason in repr(my_progress())


def test_finding_nothing_is_a_failure():
    with pytest.raises(SystemExit, match="no notebook"):
        main(["progress", "."])


def test_names_stay_text_in_a_spreadsheet():
    for name in ("=1+1", "007", "Zoë, B"):
        hand_in(f"in/{name}.ipynb", record(status="wrong", mistake="@SUM(A1)"))
    main(["progress", "in", "--csv", "class.csv"])
    rows = [row for row in spreadsheet("class.csv") if row["exercise"] == "sigmoid"]
    assert [row["learner"] for row in rows] == ["'007", "'=1+1", "Zoë, B"]
    assert [row["file"] for row in rows] == ["'007.ipynb", "'=1+1.ipynb", "Zoë, B.ipynb"]
    assert rows[0]["mistake"] == "'@SUM(A1)"


@settings(derandomize=True)
@given(st.text("=+-@;\t\r\n a1\x1b"))
def test_no_text_can_start_a_formula_whichever_the_separator(text):
    assert as_text(text).isprintable()
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in as_text(text).split(";"))


def test_the_csv_never_replaces_a_notebook():
    hand_in("in/a.ipynb", record())
    with pytest.raises(SystemExit, match="would overwrite"):
        main(["progress", "--csv", "in/a.ipynb", "in"])
    assert statuses("in") == {"a": {"sigmoid": "passed"}}


def test_a_name_outside_the_terminals_alphabet_is_still_printed(monkeypatch):
    hand_in("in/名.ipynb", record())
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "\\u540d" in run(sys.executable, "-m", "lesson_utils.classroom.cli", "progress", "in")


def test_the_untouched_chapters_hold_every_exercise_blank():
    copy_missing(Path("my_lessons"))
    assert statuses("my_lessons") == {"my_lessons/": dict.fromkeys(EXERCISES, "blank")}


def test_my_progress_is_the_same_for_untouched_chapters_as_for_none():
    before = my_progress()
    copy_missing(Path())
    assert my_progress() == before
    assert all(passed.startswith("0 of ") for _, passed, _ in before.rows)


def test_my_progress_counts_the_notebooks_in_this_folder():
    first = [name for name, exercise in EXERCISES.items() if exercise.chapter == 1]
    hand_in("renamed.ipynb", *map(record, first), record("log_likelihood", "wrong"))
    hand_in("elsewhere/03.ipynb", record("gradient"))
    table = cells_of(repr(my_progress()))
    assert table[1] == ["01_sigmoid", f"{len(first)} of {len(first)} ✓"]
    assert table[2][::2] == ["02_likelihood", "log_likelihood"]
    assert table[3][1].startswith("0 of ")


def test_my_progress_shows_a_notebooks_words_as_text():
    hand_in("a.ipynb", record("<b>x</b>"))
    assert "&lt;b&gt;x&lt;/b&gt;" in my_progress()._repr_html_()


def test_a_chapter_saved_by_release_1_0_is_always_read():
    """The file holds version 1 of the record and of the copy's checksum. Never edit or refresh it."""
    learners, problems = read_class([SAVED_BY_RELEASE_1_0])
    (found,) = learners.values()
    assert {name: (result.status, result.mistake) for name, result in found.items()} == {
        "sigmoid": ("passed", None),
        "sigmoid_derivative": ("error", None),
        "boundary": ("wrong", "sign flipped"),
        "odds": ("blank", None),
        "one_more_unit": ("passed", None),
    }
    assert problems == []


def test_a_copy_made_by_release_1_0_is_kept_and_known_by_its_checksum(tmp_path):
    copy = tmp_path / "01_sigmoid.ipynb"
    copy.write_bytes(SAVED_BY_RELEASE_1_0.read_bytes())
    assert copy.name not in copy_missing(tmp_path)
    assert copy.read_bytes() == SAVED_BY_RELEASE_1_0.read_bytes()
    is_outdated = fingerprint(json.loads(chapter_files()[1].read_bytes())) != "0f6ab4c3"
    assert outdated_copies(tmp_path) == [copy.name] * is_outdated

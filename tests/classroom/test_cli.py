import errno
import json
import os
import signal
import sys
from importlib.metadata import version
from pathlib import Path
from urllib.error import HTTPError

import nbformat
import pytest

from lesson_utils.classroom import chapters
from lesson_utils.classroom.cli import main, split_folder
from tests.browser import chromium, write_notebook
from tests.commands import PATIENCE_SECONDS, SERVER_OPTIONS, run, serving

COMMAND = [sys.executable, "-m", "lesson_utils.classroom.cli"]


@pytest.fixture
def originals(tmp_path, monkeypatch):
    """A course of two chapters, which a test may change."""
    folder = tmp_path / "course" / "notebooks"
    folder.mkdir(parents=True)
    write_notebook(folder / "00_start_here.ipynb", "θ = 0")
    write_notebook(folder / "01_sigmoid.ipynb", "θ = 1")
    monkeypatch.setattr(chapters, "COURSE_FOLDER", folder.parent)
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.fixture
def start(originals, capsys):
    def copy():
        main(["start", "--copy-only"])
        return capsys.readouterr().out

    return copy


def edit(file, **changes):
    notebook = nbformat.read(file, as_version=4)
    notebook.cells[0].update(changes)
    nbformat.write(notebook, file)


def test_a_copy_is_a_valid_notebook_with_its_chapters_cells(start, originals):
    assert "Copied 2 chapters" in start()
    assert sorted(file.name for file in Path("my_lessons").iterdir()) == [
        "00_start_here.ipynb",
        "01_sigmoid.ipynb",
    ]
    copy = nbformat.read("my_lessons/01_sigmoid.ipynb", as_version=4)
    nbformat.validate(copy)
    assert copy.cells == nbformat.read(originals / "01_sigmoid.ipynb", as_version=4).cells


def test_a_fresh_copy_keeps_its_outputs_and_shows_no_run_counts(start, originals):
    result = nbformat.v4.new_output("execute_result", {"text/plain": "1"}, execution_count=7)
    edit(originals / "01_sigmoid.ipynb", outputs=[result], execution_count=7)
    start()
    copy = nbformat.read("my_lessons/01_sigmoid.ipynb", as_version=4)
    nbformat.validate(copy)
    assert copy.cells[0].execution_count is None
    assert copy.cells[0].outputs == [{**result, "execution_count": None}]


@pytest.mark.parametrize("content", [b"", b"{ damaged", b"[]", b'{"metadata": {}}'])
def test_a_second_start_restores_a_missing_chapter_and_overwrites_nothing(start, content):
    start()
    Path("my_lessons/00_start_here.ipynb").unlink()
    Path("my_lessons/01_sigmoid.ipynb").write_bytes(content)
    assert start().splitlines() == [f"Copied 00_start_here.ipynb to {Path('my_lessons').absolute()}"]
    assert Path("my_lessons/01_sigmoid.ipynb").read_bytes() == content


def test_neither_a_learners_edit_nor_refreshed_outputs_make_a_copy_old(start, originals):
    start()
    edit("my_lessons/01_sigmoid.ipynb", source="my answer")
    edit(originals / "01_sigmoid.ipynb", outputs=[nbformat.v4.new_output("stream", text="new")])
    assert start() == ""


def test_a_copy_of_an_older_chapter_is_named_until_it_is_renamed(start, originals):
    start()
    copy = Path("my_lessons/01_sigmoid.ipynb")
    edit(copy, source="my answer")
    mine = copy.read_bytes()
    edit(originals / "01_sigmoid.ipynb", source="a better question")
    (line,) = start().splitlines()
    assert line.startswith("01_sigmoid.ipynb came from an older version")
    assert copy.read_bytes() == mine
    copy.rename("my_lessons/old.ipynb")
    assert "older version" not in start()
    assert "a better question" in copy.read_text(encoding="utf-8")


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_that_appears_meanwhile_is_kept(tmp_path, monkeypatch, has_links):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    chapters.write_new(tmp_path / "a", "first")
    chapters.write_new(tmp_path / "a", "second")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a", "first")]


def test_a_full_disk_leaves_no_half_chapter(start, monkeypatch):
    def write_half(path, content):
        path.write_text("{")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(SystemExit, match="my_lessons: No space left on device"):
        start()
    assert list(Path("my_lessons").iterdir()) == []


def test_a_file_in_place_of_the_folder_is_refused(start):
    Path("my_lessons").write_text("notes")
    with pytest.raises(SystemExit, match=r"Could not write to .*my_lessons"):
        start()
    assert Path("my_lessons").read_text() == "notes"


@pytest.mark.parametrize(
    ("arguments", "folder", "options"),
    [
        ("", "my_lessons", ""),
        ("--port 8890", "my_lessons", "--port 8890"),
        ("--port 8890 work", "work", "--port 8890"),
        ("--port=8890 work", "work", "--port=8890"),
        ("--no-browser work -y", "work", "--no-browser -y"),
        ("work --ServerApp.port_retries 0", "work", "--ServerApp.port_retries 0"),
    ],
)
def test_the_folder_is_told_from_an_options_value(arguments, folder, options):
    assert split_folder(arguments.split()) == (Path(folder).absolute(), options.split())


def test_two_folders_are_refused():
    with pytest.raises(SystemExit, match="needs quotes"):
        split_folder(["my", "lessons"])


def test_help_and_version():
    assert run(*COMMAND, "--version").split() == ["logistic-lessons", version("logistic-lessons")]
    assert "progress" in run(*COMMAND, "--help")
    assert "--no-browser" in run(*COMMAND, "start", "--help")


def test_the_server_keeps_its_token_and_loopback_and_shows_only_the_learners_folder(tmp_path):
    with serving(
        [*COMMAND, "start", "Zoë's work", *SERVER_OPTIONS], tmp_path / "home", cwd=tmp_path
    ) as server:
        assert server.info["hostname"] == "localhost"
        listed = json.loads(server.get("api/contents")[1])["content"]
        assert sorted(file["name"] for file in listed) == [file.name for file in chapters.chapter_files()]
        with pytest.raises(HTTPError, match="403") as refusal:
            server.get("api/contents", token="")
        refusal.value.close()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no root.")
def test_as_root_the_course_opens_with_its_token_and_loopback_and_says_so(tmp_path):
    as_root = "import os; os.geteuid = lambda: 0; from lesson_utils.classroom.cli import main; main()"
    command = [sys.executable, "-c", as_root, "start", "--no-browser", "--port", "0"]
    with serving(command, tmp_path / "home", cwd=tmp_path) as server:
        assert server.info["hostname"] == "localhost"
        assert server.info["token"]
        assert server.get("")[0].endswith("/lab/tree/00_start_here.ipynb")
    assert "You are root" in (tmp_path / "home" / "log").read_text(encoding="utf-8")


@pytest.mark.skipif(os.name == "nt", reason="It needs a POSIX terminal.")
def test_one_ctrl_c_on_a_terminal_stops_the_server(tmp_path):
    keyboard, terminal = os.openpty()
    with serving(
        [*COMMAND, "start", *SERVER_OPTIONS], tmp_path / "home", cwd=tmp_path, stdin=terminal
    ) as server:
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE_SECONDS) == 0
    os.close(keyboard)
    os.close(terminal)


def test_the_first_start_opens_the_first_chapter_and_asks_nothing(tmp_path):
    command = [*COMMAND, "start", *SERVER_OPTIONS, "--expose-app-in-browser"]
    with chromium() as browser, serving(command, tmp_path / "home", cwd=tmp_path) as server:
        page = browser.new_page()
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        page.goto(f"{server.info['url']}?token={server.info['token']}")
        page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.isReady")
        assert page.evaluate("jupyterapp.shell.currentWidget.context.path") == "00_start_here.ipynb"
        assert page.locator(".jp-Dialog").count() == 0
        # The question about news comes late, so look at the setting that would bring it.
        settings = json.loads(server.get("lab/api/settings/@jupyterlab/apputils-extension:notification")[1])
        assert settings["schema"]["properties"]["fetchNews"]["default"] == "false"

"""Install the course outside the checkout. Only its libraries are borrowed, so no network is needed."""

import json
import os
import shutil
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import nbformat
import pytest
from jupyterlab.commands import get_app_dir

from lesson_utils.classroom.chapters import chapter_files
from tests.commands import SERVER_OPTIONS, jupyter_environment, run, serving

ROOT = Path(__file__).parents[2]
STRAYS = [
    "my_lessons/01_sigmoid.ipynb",
    "notebooks/.ipynb_checkpoints/01_sigmoid-checkpoint.ipynb",
    "notebooks/01_sigmoid-Copy1.ipynb",
    "notebooks/Untitled.ipynb",
    "lesson_utils/.ipynb_checkpoints/model-checkpoint.py",
]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkout")
    for name in ("lesson_utils", "data", "notebooks", "jupyter-config"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    for stray in STRAYS:
        (folder / stray).parent.mkdir(exist_ok=True)
        (folder / stray).write_text("{}")
    return folder


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels")
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, checkout)
    (built,) = folder.iterdir()
    return built


@pytest.fixture
def git_url(checkout):
    if not shutil.which("git"):
        pytest.skip("git is not installed.")
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-verify", "--message=Course"]):
        run("git", *command, cwd=checkout)
    return f"git+{checkout.as_uri()}"


def install(environment, *what):
    """A new environment with the course in it. Returns the folder of its commands."""
    venv.create(environment, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": environment, "platbase": environment})
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    run(Path(paths["scripts"], "python"), "-m", "pip", "install", *OFFLINE, "--ignore-installed", *what)
    return Path(paths["scripts"])


def settings_in(environment):
    return {file.parent.name for file in environment.rglob("logistic-lessons.json")}


def test_the_wheel_carries_the_chapters_and_the_data_and_no_strays(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    chapters = [f"lesson_utils/notebooks/{file.name}" for file in chapter_files()]
    assert sorted(name for name in names if "ipynb" in name) == chapters
    assert {f"lesson_utils/data/{file.name}" for file in (ROOT / "data").glob("*.*")} <= set(names)
    package = {file.relative_to(ROOT).as_posix() for file in ROOT.glob("lesson_utils/**/[!.]*.*")}
    assert {name for name in package if "__pycache__" not in name and "/." not in name} <= set(names)


def test_no_requirement_sends_an_installer_to_look_up_our_own_names(wheel):
    with zipfile.ZipFile(wheel) as archive:
        metadata = archive.read(next(name for name in archive.namelist() if name.endswith("/METADATA")))
    required = [line for line in metadata.decode().splitlines() if line.startswith("Requires-Dist")]
    assert "Requires-Dist: playwright; extra == 'benchmark'" in required
    assert [line for line in required if "lesson" in line.lower()] == []


@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_an_installed_course_opens_runs_a_chapter_and_keeps_an_edit(source, request, tmp_path):
    commands = install(tmp_path / "env", request.getfixturevalue(source))
    assert settings_in(tmp_path / "env") == {"jupyter_server_config.d", "overrides.d"}
    start = [commands / "logistic-lessons", "start", "work"]
    run(*start, "--copy-only", cwd=tmp_path)

    copy = tmp_path / "work" / "01_sigmoid.ipynb"
    notebook = nbformat.read(copy, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("import lesson_utils; print(lesson_utils.__file__)"))
    nbformat.write(notebook, copy)
    execute = [commands / "python", "-m", "nbconvert", "--execute", "--inplace", copy]
    run(*execute, cwd=tmp_path, env=jupyter_environment(tmp_path))
    outputs = nbformat.read(copy, as_version=4).cells[-1].outputs
    assert Path(outputs[0].text.strip()).is_relative_to(tmp_path / "env")

    edited = copy.read_bytes()
    (tmp_path / "work" / "00_start_here.ipynb").unlink()
    lab_files = {"JUPYTERLAB_DIR": get_app_dir()}
    with serving([*start, *SERVER_OPTIONS], tmp_path / "home", env=lab_files, cwd=tmp_path) as server:
        assert server.get("")[0].endswith("/lab/tree/00_start_here.ipynb")
        assert json.loads(server.get("api/contents/00_start_here.ipynb")[1])["content"]["cells"]
    assert copy.read_bytes() == edited


def test_an_editable_install_reads_the_checkout_and_holds_no_copies(checkout, tmp_path):
    commands = install(tmp_path / "env", "--editable", checkout)
    assert settings_in(tmp_path / "env") == {"jupyter_server_config.d", "overrides.d"}
    assert list((tmp_path / "env").rglob("lesson_utils")) == []
    where = "from lesson_utils.datasets import COURSE_FOLDER; print(COURSE_FOLDER)"
    assert run(commands / "python", "-c", where, cwd=tmp_path).strip() == str(checkout)

"""Run the chapters and the exercises' tests on Colab's libraries, and on the newest Python and libraries.

python -m tools.environments [colab] [newest]

Each environment is built afresh in a temporary folder. One that can't be had is reported as not run.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
UV = [sys.executable, "-m", "uv", "--quiet"]
# Each one's Python, and the file that lists its libraries.
ENVIRONMENTS = {"colab": ("3.13", ".ci/colab.txt"), "newest": ("3.15", "pyproject.toml")}
TEST_TOOLS = ["hypothesis", "nbval", "pip", "pytest", "pytest-xdist", "sympy"]
TESTS = ["notebooks", "tests/checker", "tests/exercises"]


def succeeds(*command: str | Path) -> bool:
    # Without PYTHONPATH, the chapters' kernels import the installed course and read the data that it carries.
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    settings |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.call(command, cwd=ROOT, env=settings) == 0


def create(version: str, folder: Path) -> Path | None:
    """A new environment's Python. It is the machine's own, or else conda-forge's, or else uv's download."""
    venv, conda = [*UV, "venv", "--no-project", str(folder / "venv"), "--python"], folder / "conda"
    made = subprocess.run([*venv, version, "--no-python-downloads"], capture_output=True).returncode == 0
    if not made and shutil.which("micromamba"):
        print(f"Getting Python {version} from conda-forge.", flush=True)
        made = succeeds("micromamba", "create", "-qy", "-p", conda, "-c", "conda-forge", f"python={version}")
        made = made and succeeds(*venv, conda)
    if made or succeeds(*venv, version, "--managed-python"):
        return folder / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    return None


def colab_line() -> list[str]:
    """pip's arguments in the manual's line for Colab, with this folder as the course."""
    (line,) = re.findall(r"^%pip (.*)$", (ROOT / "docs" / "install.md").read_text(encoding="utf-8"), re.M)
    return [str(ROOT) if word == "COURSE" else word for word in shlex.split(line)]


def packages(python: Path) -> set[str]:
    return set(subprocess.check_output([python, "-m", "pip", "list", "--format=freeze"], text=True).split())


def try_environment(name: str, folder: Path) -> str:
    version, libraries = ENVIRONMENTS[name]
    if not (python := create(version, folder)):
        return f"NOT RUN, as Python {version} could not be had. Put it or micromamba on PATH."
    if not succeeds(*UV, "pip", "install", "-p", python, "--only-binary=:all:", "-r", libraries, *TEST_TOOLS):
        return f"NOT RUN, as its libraries could not be had for Python {version}. The reason is above."

    before = packages(python)
    install = colab_line() if name == "colab" else ["install", "--no-deps", str(ROOT)]
    if not succeeds(python, "-m", "pip", "--quiet", *install):
        return "FAILED to install the course."
    after = packages(python)
    print(*sorted(after), flush=True)
    if changed := sorted(old for old in before - after if not old.startswith("chardet==")):
        return f"FAILED, as installing the course replaced {', '.join(changed)}."
    passed = succeeds(
        python, "-m", "pytest", "-qra", "-n", "auto", "--maxprocesses=4", "--dist=loadfile", *TESTS
    )
    return f"{'passed' if passed else 'FAILED'} on Python {version}."


def main(names: list[str]) -> int:
    if not set(names) <= set(ENVIRONMENTS):
        sys.exit(__doc__)
    outcomes = {}
    for name in names or ENVIRONMENTS:
        print(f"\n== {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            outcomes[name] = try_environment(name, Path(folder))
    print("", *(f"{name}: {outcome}" for name, outcome in outcomes.items()), sep="\n")
    return int(any(outcome.startswith("FAILED") for outcome in outcomes.values()))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

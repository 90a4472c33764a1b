"""The folder that holds all of the book but its pages."""

import hashlib
import json
import shutil
import zipfile
from pathlib import Path
from typing import Any

import lesson_utils
from book.packages import BOOK, MODULES, node, numpy_wheel
from lesson_utils import data_path

FOLDER = "book-files"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def as_script(data: Any) -> bytes:
    """Data for `load` in js/page.js. A page opened from disk can load a script, and can fetch nothing."""
    return f"document.currentScript.data={json.dumps(data, separators=(',', ':'))}".encode()


class Assets:
    """Each file is named after its content, so no browser can mix an old book's files with a new one's."""

    def __init__(self, site: Path) -> None:
        self.folder = site / FOLDER

    def add(self, name: str, content: bytes) -> str:
        """Returns the file's address, from a page."""
        path = Path(name).with_stem(f"{Path(name).stem}-{digest(content)}")
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_bytes(content)
        return f"{FOLDER}/{path.as_posix()}"


def add_programs(assets: Assets, scratch: Path) -> dict[str, Any]:
    """The page's scripts and style, and Python for its exercises. Returns their addresses."""
    node(BOOK / "bundle.js", str(scratch))
    files = [*scratch.glob("*.js"), *(BOOK / "static").iterdir()]
    addresses = {file.name: assets.add(file.name, file.read_bytes()) for file in files}
    parts = {
        "interpreter.wasm": MODULES / "pyodide/pyodide.asm.wasm",
        "library.zip": MODULES / "pyodide/python_stdlib.zip",
        "numpy.zip": numpy_wheel(),
        "course.zip": _zip_course(scratch / "course.zip"),
    }
    python = {
        Path(name).stem: {"url": assets.add(f"python/{name}", file.read_bytes()), "size": file.stat().st_size}
        for name, file in parts.items()
    }
    shutil.copy(BOOK / "NOTICE.txt", assets.folder)
    return addresses | {"python": python}


def _zip_course(archive: Path) -> Path:
    """`lesson_utils` laid out as in its wheel, and the module that runs an answer."""
    package = Path(lesson_utils.__file__).parent
    files = {file.relative_to(package.parent).as_posix(): file for file in package.rglob("*.py")}
    files |= {f"lesson_utils/data/{file.name}": file for file in data_path("").parent.glob("*.*")}
    with zipfile.ZipFile(archive, "w") as course:
        for name, file in sorted((files | {"runner.py": BOOK / "runner.py"}).items()):
            # With no date, the same course makes the same file.
            course.writestr(zipfile.ZipInfo(name), file.read_bytes(), zipfile.ZIP_DEFLATED)
    return archive

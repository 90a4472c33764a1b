"""Run one cell as a notebook would. This file goes to Pyodide alone, without the rest of book/."""

import ast
import io
import json
import linecache
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

from lesson_utils.checker.feedback import RECORD_TYPE

CELL = "<your cell>"
LONGEST_OUTPUT = 5000


def run(before: list[str], source: str) -> dict[str, Any]:
    """The cell's outputs in the notebook's format, and its check's status. `before` is run first, quietly."""
    names: dict[str, Any] = {"__name__": "__main__"}
    for number, earlier in enumerate(before):
        # As in a notebook, an earlier cell that failed has simply not defined its names.
        with redirect_stdout(io.StringIO()), suppress(Exception, SystemExit):
            _define(earlier, f"<earlier cell {number}>", names)

    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
        try:
            last = _result(eval(_define(source, CELL, names), names))
        except (Exception, SystemExit) as error:
            last = _error(error)
    outputs = [last]
    if text := printed.getvalue():
        outputs.insert(0, {"output_type": "stream", "name": "stdout", "text": _shortened(text)})
    status = _status(last)
    return {"source": source, "outputs": outputs, "status": status}


def answer(job: str) -> str:
    """The page's way in. It sends what was `typed`, and the `head` and `tail` of the cell round it."""
    asked = json.loads(job)
    typed = asked["typed"] if asked["kind"] == "code" else _as_python(asked["typed"])
    return json.dumps(run(asked["before"], asked["head"] + typed + asked["tail"]))


def _as_python(typed: str) -> str:
    """A box takes Python, such as `0.7 * 0.3`. All else, such as `60%`, goes to `check` as text."""
    try:
        ast.parse(f"answer = {typed}")
    except (SyntaxError, ValueError):
        return repr(typed)
    return typed.strip()


def _define(source: str, name: str, names: dict[str, Any]) -> Any:
    """Run all of a cell but the expression that it ends on, which is returned, compiled."""
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    cell = ast.parse(source, name)
    last = cell.body.pop() if cell.body and isinstance(cell.body[-1], ast.Expr) else None
    exec(compile(cell, name, "exec"), names)
    return compile(ast.Expression(last.value) if isinstance(last, ast.Expr) else "None", name, "eval")


def _result(value: Any) -> dict[str, Any]:
    data = {"text/plain": repr(value)}
    if hasattr(value, "_repr_html_"):
        data["text/html"] = value._repr_html_()
    if hasattr(value, "_repr_mimebundle_"):
        data |= value._repr_mimebundle_()
    return {"output_type": "execute_result", "execution_count": None, "metadata": {}, "data": data}


def _error(error: BaseException) -> dict[str, Any]:
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == CELL]
    text = "".join([*traceback.format_list(own[-1:]), *traceback.format_exception_only(error)])
    lines = _shortened(text.replace(f'  File "{CELL}", line', "Line")).splitlines()
    name, message = type(error).__name__, _shortened(str(error))
    return {"output_type": "error", "ename": name, "evalue": message, "traceback": lines}


def _status(output: dict[str, Any]) -> str | None:
    return output["data"].get(RECORD_TYPE, {}).get("status") if "data" in output else "error"


def _shortened(text: str) -> str:
    extra = len(text) - LONGEST_OUTPUT
    return f"{text[:LONGEST_OUTPUT]}\n… and {extra:,} more characters" if extra > 0 else text

"""A Jupyter server extension that saves each explorer as its still picture.

A live widget dies with its kernel, and would reopen as "model not found". Other widgets are left alone.
"""

from typing import Any

LIVE_VIEW = "application/vnd.jupyter.widget-view+json"
STILL_CLASS = "lesson-explorer-still"  # marks an output as an explorer's
RUN_THE_CELL = "This is a still picture. Run the cell in JupyterLab to get the sliders."
# A cell that has just run shows this, and only where its widget cannot be shown.
NO_WIDGETS = (
    "This is a still picture. The sliders need a running kernel, and ipywidgets installed where Jupyter "
    "itself is, since it brings jupyterlab_widgets. Restart Jupyter after installing it."
)


def drop_live_views(notebook: dict[str, Any]) -> None:
    """Remove the live view from each explorer's output, which leaves its still picture."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if LIVE_VIEW in data and STILL_CLASS in (html := "".join(data.get("text/html", ""))):
                del data[LIVE_VIEW]
                data["text/html"] = html.replace(NO_WIDGETS, RUN_THE_CELL)


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and "content" in model:
        drop_live_views(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    """Enabling this module enables both of the explorers' extensions."""
    return [{"module": __name__}, {"module": "lesson_utils.display.sockets"}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)

"""A progress bar that goes away when the work is done, and leaves nothing in the saved notebook."""

from collections.abc import Collection, Iterator
from html import escape
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")
SECONDS_BETWEEN_UPDATES = 0.1


def progress_bar(items: Collection[Item], label: str = "Working") -> Iterator[Item]:
    """Yield each item, and show in a notebook how many are done."""
    from IPython.core.getipython import get_ipython
    from IPython.display import DisplayHandle

    if not hasattr(get_ipython(), "kernel"):
        yield from items
        return

    def bar(done: int) -> dict[str, str]:
        meter = f'<progress value="{done}" max="{len(items)}"></progress>'
        return {"text/html": f"<label>{escape(label)} {meter} {done} of {len(items)}</label>"}

    handle, shown_at = DisplayHandle(), float("-inf")
    handle.display({"text/plain": ""}, raw=True)
    try:
        for done, item in enumerate(items):
            if monotonic() - shown_at > SECONDS_BETWEEN_UPDATES:
                handle.update(bar(done), raw=True)
                shown_at = monotonic()
            yield item
    finally:
        handle.update({"text/plain": ""}, raw=True)

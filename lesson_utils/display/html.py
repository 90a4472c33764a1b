"""HTML in which a user's text stays text."""

from collections.abc import Iterable, Sequence
from html import escape


def without_mathjax(html: str, style: str = "") -> str:
    """Left to itself, MathJax would read "cost $ (US$)" as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{html}</div>'


def html_table(header: Sequence[str], rows: Iterable[Sequence[str]], align: str = "left") -> str:
    """A table in which the first cell of each row names it. `align` is for the other cells."""

    def line(cells: Sequence[str], tag: str) -> str:
        own, others = ("col", ' scope="col"') if tag == "th" else ("row", "")
        rest = "".join(f'<{tag}{others} style="text-align:{align}">{escape(c)}</{tag}>' for c in cells[1:])
        return f'<tr><th scope="{own}" style="text-align:left">{escape(cells[0])}</th>{rest}</tr>'

    body = "".join(line(row, "td") for row in rows)
    return (
        '<table style="margin-left:0;overflow-wrap:normal">'
        f"<thead>{line(header, 'th')}</thead><tbody>{body}</tbody></table>"
    )

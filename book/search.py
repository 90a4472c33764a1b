"""What search looks in: each section's words as a reader sees them, and nothing that is folded away."""

from collections.abc import Iterator

from bs4 import NavigableString, Tag

UNSEEN = "details, mjx-math, .output, .explorer, .cell, .live, .cards"
BLOCKS = ("p", "li", "td", "th", "pre", "div", "mtd")


def sections(address: str, article: Tag) -> Iterator[dict[str, str]]:
    chapter = ""
    section: dict[str, str] = {}
    unseen = set(map(id, article.select(UNSEEN)))
    for part in article.find_all(recursive=False):
        if part.name in ("h1", "h2", "h3"):
            if section:
                yield section
            title = _words(part, unseen)
            chapter = chapter or title
            section = {"id": f"{address}#{part['id']}", "chapter": chapter, "title": title}
            section |= {"text": "", "code": ""}
        elif section and "cell" in part.get_attribute_list("class"):
            section["code"] += f"{part.text}\n"
        elif section:
            section["text"] = " ".join(f"{section['text']} {_words(part, unseen)}".split())
    if section:
        yield section


def _words(part: Tag, unseen: set[int]) -> str:
    """A formula's words are those of the MathML that MathJax keeps for screen readers."""
    if id(part) in unseen or part.get("display") == "block":
        return ""
    inside = (_words(c, unseen) if isinstance(c, Tag) else c for c in part.children)
    text = "".join(str(each) for each in inside if type(each) in (str, NavigableString))
    return f" {text} " if part.name in BLOCKS else text

"""A report's notes: plain sentences, each tied to the chapter that explains it."""

from collections.abc import Iterable

from .cells import listed


class Notes(list[str]):
    """A list of sentences. `chapters` names each one's chapter."""

    def __init__(self) -> None:
        super().__init__()
        self.chapters: dict[str, str] = {}

    def add(self, text: str, chapter: str = "12_your_data") -> None:
        if text not in self.chapters:
            self.append(text)
            self.chapters[text] = chapter


def quoted(names: Iterable[object], most: int = 6) -> str:
    return listed((f"“{name}”" for name in names), most)

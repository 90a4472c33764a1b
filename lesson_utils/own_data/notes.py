"""What we tell the learner: notes, each tied to the chapter that explains it, and refusals."""

from collections.abc import Iterable

# These chapters are about trust, so their notes must not get lost among the housekeeping.
WARNING_CHAPTERS = {"08_uncertainty", "09_regularization", "10_thresholds", "11_evaluation"}


class Refusal(ValueError):
    """The cause is in the learner's file or call, so a notebook shows the message and none of our code."""

    def _render_traceback_(self) -> list[str]:
        return [f"ValueError: {self}"]


class Notes(list[str]):
    """A list of sentences, warnings first. `chapters` names each one's chapter."""

    def __init__(self) -> None:
        super().__init__()
        self.chapters: dict[str, str] = {}

    def add(self, text: str, chapter: str = "12_your_data") -> None:
        if text not in self.chapters:
            self.chapters[text] = chapter
            self.append(text)
            self.sort(key=self.is_warning, reverse=True)

    def is_warning(self, text: str) -> bool:
        return self.chapters[text] in WARNING_CHAPTERS


def listed(items: Iterable[object], most: int = 6) -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quoted(names: Iterable[object], most: int = 6) -> str:
    return listed((f"“{name}”" for name in names), most)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"

"""A quiz as printable sheets, a key, and files for Moodle and Canvas."""

import re
from html import escape

import text2qti.config
import text2qti.qti
import text2qti.quiz

from ..checker.question import Question
from .quiz import Quiz

RULES = "Use a calculator, and round only at the end. log is the natural logarithm, and σ is the sigmoid."
LARGEST_POOL = 100  # online, more variants would slow the import and hardly hinder copying
STYLE = """
@page { margin: 16mm }
body { font: 11pt/1.4 Georgia, serif; max-width: 180mm; margin: auto; color: black; background: white }
h1, h2 { font-size: 13pt; margin: 1em 0 0.4em }
section + section { break-before: page }
li, tr { break-inside: avoid }
li p { margin: 0.2em 0 }
li { margin-bottom: 0.9em }
table { width: 100%; border-collapse: collapse }
th { text-align: left; font-weight: normal; padding-bottom: 3mm }
td { border-top: 1px solid #888; padding: 2mm 3mm 20mm 0; vertical-align: top }
td:last-child { width: 26mm; border-left: 1px solid #888; padding-left: 2mm }
.answers span { display: inline-block; width: 25mm }
small { color: #444 }
pre { white-space: pre-wrap }
"""


def prose(text: str) -> str:
    return escape(text).replace(" = ", "&nbsp;=&nbsp;")


def page(title: str, sections: list[str]) -> str:
    body = "\n".join(f"<section>{section}</section>" for section in sections)
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f"<title>{title}</title><style>{STYLE}</style></head>\n<body><main>\n{body}\n</main></body></html>\n"
    )


def sheets(quiz: Quiz) -> str:
    def sheet(variant: int, questions: tuple[Question, ...]) -> str:
        rows = "".join(
            f"<tr><td><b>{n}.</b></td><td>{prose(question.text)}</td><td><small>Answer</small></td></tr>"
            for n, question in enumerate(questions, 1)
        )
        # A browser repeats a table's head on each page, so a loose page still names its variant and student.
        head = f"<h1>{quiz.title}: variant {variant}</h1><p>Name: {'_' * 40}</p>{RULES}"
        return f'<table><thead><tr><th colspan="3">{head}</th></tr></thead><tbody>{rows}</tbody></table>'

    return page(quiz.title, [sheet(*numbered) for numbered in enumerate(quiz.sheets, 1)])


def key(quiz: Quiz) -> str:
    def shown(question: Question, value: float) -> str:
        return question.rounded(value).replace("-", "−")

    def worked(question: Question) -> str:
        mistakes = "; ".join(f"{shown(question, each.answer)}, {each.name}" for each in question.mistakes)
        return (
            f"<li><p>{prose(question.text)}</p><p><b>{shown(question, question.solution)}</b>: "
            f"{prose(question.explanation)}</p>"
            f"<p><small>Known mistakes: {escape(mistakes)}.</small></p></li>"
        )

    options = f"--chapters {quiz.chapters} --questions {len(quiz.pools)} --variants {len(quiz.pools[0])}"
    summary = (
        f"<h1>Key: {quiz.title}</h1><p>Keep this from the students, and its seed too. To make the same quiz "
        f"again, use:</p><pre>{options} --seed {quiz.seed}</pre>"
        "<p>Allow 1 either way in the last decimal place. A count must be exact.</p>"
    )
    workings = []
    for variant, questions in enumerate(quiz.sheets, 1):
        answers = (
            f"<span><small>Q{n}</small> {shown(q, q.solution)}</span>" for n, q in enumerate(questions, 1)
        )
        summary += f'<h2>Variant {variant}</h2><p class="answers">{" ".join(answers)}</p>'
        workings.append(f"<h2>Variant {variant}, worked</h2><ol>{''.join(map(worked, questions))}</ol>")
    return page(f"Key: {quiz.title}", [summary, *workings])


def gift(quiz: Quiz) -> str:
    """A category for each question, from which Moodle draws one variant for each student."""

    def plain(text: str) -> str:
        return re.sub(r"[~=#{}:\\]", r"\\\g<0>", text)

    blocks = []
    for n, pool in enumerate(quiz.pools, 1):
        blocks.append(f"$CATEGORY: {quiz.title}/Question {n:02}, {pool[0].name.replace('_', ' ')}")
        for variant, question in enumerate(pool[:LARGEST_POOL], 1):
            margin = question.rounded(question.tolerance)
            lines = [
                f"::Question {n}, variant {variant}::[plain]{plain(question.text)} {{#",
                f"=%100%{question.solution:.6f}:{margin}#Right.",
                *(f"=%0%{each.answer:.6f}:{margin}#{plain(each.reply)}" for each in question.mistakes),
                f"####{plain(question.explanation)}",
            ]
            blocks.append("\n".join(lines) + "\n}")
    return "\n\n".join(blocks) + "\n"


def qti(quiz: Quiz) -> bytes:
    """A group for each question, from which Canvas draws one variant for each student."""
    lines = [f"Quiz title: {quiz.title}", f"Quiz description: {RULES}"]
    for pool in quiz.pools:
        lines += ["GROUP", "pick: 1"]
        distinct = {each.text: each for each in pool[:LARGEST_POOL]}  # text2qti refuses a repeated question
        for question in distinct.values():
            margin = question.rounded(question.tolerance)
            lines += [f"1.  {question.text}", f"... {question.explanation}"]
            lines.append(f"=   {question.solution:.6f} +- {margin}")
        lines.append("END_GROUP")
    parsed = text2qti.quiz.Quiz("\n".join(lines), config=text2qti.config.Config())
    return text2qti.qti.QTI(parsed).zip_bytes()


def quiz_files(quiz: Quiz) -> dict[str, bytes]:
    texts = {"quiz.html": sheets(quiz), "key.html": key(quiz), "quiz.gift": gift(quiz)}
    return {name: text.encode() for name, text in texts.items()} | {"quiz.zip": qti(quiz)}

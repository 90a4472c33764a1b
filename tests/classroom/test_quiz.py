"""The quiz command, judged by the files that it writes."""

import errno
import json
import re
import zipfile
from html import unescape
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from book.packages import MODULES, install, node
from lesson_utils.classroom.cli import main
from tests.browser import chromium
from tests.questions.oracles import answer_to
from tests.questions.test_templates import TEMPLATES

VARIANTS = 5
TEXT_FILES = ("quiz.html", "key.html", "quiz.gift")
PARSE_GIFT = """
const [parser, file] = process.argv.slice(2);
console.log(JSON.stringify(require(parser).parse(require("fs").readFileSync(file, "utf8"))));
"""


def make(folder, *options):
    main(["quiz", str(folder), *options])
    return {name: (folder / name).read_text(encoding="utf-8") for name in TEXT_FILES}


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).replace("’", "'").split())


def sections(html):
    return re.findall(r"<section>(.*?)</section>", html, re.DOTALL)


def read_key(html):
    """For each variant, each question's text, answer and working."""
    entry = re.compile(r"<li><p>(.*?)</p><p><b>(.*?)</b>: (.*?)</p>")
    return [
        [
            SimpleNamespace(text=words(text), answer=float(answer.replace("−", "-")), working=words(working))
            for text, answer, working in entry.findall(section)
        ]
        for section in sections(html)[1:]
    ]


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    """Every kind of question."""
    folder = tmp_path_factory.mktemp("whole") / "quiz"
    files = make(folder, "--variants", str(VARIANTS), "--seed", "7")
    key = read_key(files["key.html"])
    return SimpleNamespace(folder=folder, files=files, key=key, pools=list(zip(*key, strict=True)))


def test_the_key_is_right_and_its_summary_agrees(quiz):
    summary = re.findall(r"</small> (\S+)</span>", quiz.files["key.html"].replace("−", "-"))
    assert list(map(float, summary)) == [entry.answer for sheet in quiz.key for entry in sheet]
    assert len(quiz.key) == VARIANTS
    for template, pool in zip(TEMPLATES, quiz.pools, strict=True):
        for entry in pool:
            places = re.search(r"Give (\d) decimal", entry.text)
            exact = answer_to(SimpleNamespace(name=template.name, text=entry.text))
            assert entry.answer == pytest.approx(round(exact, int(places[1]) if places else 0), abs=1e-9)


def test_a_sheet_holds_its_questions_and_no_other_number(quiz):
    html = quiz.files["quiz.html"]
    for variant, (section, entries) in enumerate(zip(sections(html), quiz.key, strict=True), 1):
        rest = unescape(section).replace("\xa0", " ")
        for n, entry in enumerate(entries, 1):
            rest = rest.replace(f"<b>{n}.</b></td><td>{entry.text}", "", 1)
        assert re.findall(r"[0-9]+", words(rest)) == ["1", "16", str(variant)]
    outside = re.sub(r"<style>.*?</style>|<section>.*?</section>", "", html, flags=re.DOTALL)
    assert words(outside) == "Logistic regression quiz, chapters 1-16"


def test_an_independent_parser_finds_the_keys_answers_in_the_gift_file(quiz, tmp_path):
    install(with_checks=True)
    (script := tmp_path / "parse.cjs").write_text(PARSE_GIFT)
    parsed = json.loads(node(script, str(MODULES / "gift-pegjs"), str(quiz.folder / "quiz.gift")))

    assert [item["type"] for item in parsed] == ["Category", *["Numerical"] * VARIANTS] * len(TEMPLATES)
    assert len({item["title"] for item in parsed}) == len(parsed)
    questions = [item for item in parsed if item["type"] == "Numerical"]
    for item, entry in zip(questions, [entry for pool in quiz.pools for entry in pool], strict=True):
        assert (item["stem"]["text"], item["globalFeedback"]["text"]) == (entry.text, entry.working)
        choices = item["choices"]
        hit = [c for c in choices if abs(c["text"]["number"] - entry.answer) <= c["text"]["range"]]
        assert [choice["weight"] for choice in hit] == [100]
        assert (
            len([c for c in choices if c["weight"] == 0 and c["feedback"]["text"]]) == len(choices) - 1 >= 3
        )


def qti_groups(folder):
    with zipfile.ZipFile(folder / "quiz.zip") as archive:
        (name,) = [name for name in archive.namelist() if re.search(r"/text2qti.*\.xml", name)]
        return ElementTree.fromstring(archive.read(name)).findall(".//{*}section/{*}section")


def test_canvas_draws_one_variant_of_each_question_and_accepts_the_keys_answer(quiz):
    for group, pool in zip(qti_groups(quiz.folder), quiz.pools, strict=True):
        assert group.findtext(".//{*}selection_number") == "1"
        items = {
            words(item.findtext("{*}presentation//{*}mattext")): item for item in group.findall("{*}item")
        }
        assert set(items) == {entry.text for entry in pool}
        for entry in pool:
            low, high = (float(items[entry.text].findtext(f".//{{*}}var{end}")) for end in ("gte", "lte"))
            assert low <= entry.answer <= high < low + 0.021
            assert words(items[entry.text].findtext("{*}itemfeedback//{*}mattext")) == entry.working


def test_in_a_large_class_neighbours_differ_and_a_repeated_question_does_no_harm(tmp_path):
    files = make(tmp_path, "--chapters", "9", "--variants", "120", "--seed", "1")
    pools = list(zip(*read_key(files["key.html"]), strict=True))
    assert all(one.answer != other.answer for pool in pools for one, other in pairwise(pool))
    sizes = [len(group.findall("{*}item")) for group in qti_groups(tmp_path)]
    assert sizes == [len({entry.text for entry in pool[:100]}) for pool in pools]
    assert min(sizes) < 100
    assert files["quiz.gift"].count("::Question") == 100 * len(pools)


def test_a_seed_that_we_pick_is_in_the_key_alone_and_makes_the_same_quiz_again(tmp_path, capsys):
    first = make(tmp_path / "first", "--chapters", "2 - 3, 7", "--questions", "4")
    options = re.search(r"<pre>(.*)</pre>", first["key.html"])[1].split()
    with zipfile.ZipFile(tmp_path / "first" / "quiz.zip") as archive:
        packed = b"".join(map(archive.read, archive.namelist())).decode()

    assert options[-1] not in first["quiz.html"] + first["quiz.gift"] + packed + capsys.readouterr().out
    assert make(tmp_path / "again", *options) == first
    assert make(tmp_path / "other", *options[:-2])["quiz.html"] != first["quiz.html"]
    more = make(tmp_path / "more", *options, "--variants", "33")
    assert sections(more["quiz.html"])[:30] == sections(first["quiz.html"])


def test_a_short_quiz_is_shared_evenly_among_its_chapters(tmp_path):
    gift = make(tmp_path, "--chapters", "1,8,10", "--questions", "6", "--variants", "1")["quiz.gift"]
    chapter_of = {template.name.replace("_", " "): template.chapter for template in TEMPLATES}
    assert [chapter_of[name] for name in re.findall(r"/Question \d+, (.*)", gift)] == [1, 1, 8, 8, 10, 10]


def test_each_variant_is_printed_on_paper_of_its_own(tmp_path):
    make(tmp_path, "--chapters", "13", "--variants", "4")
    with chromium() as browser:
        page = browser.new_page()
        page.goto((tmp_path / "quiz.html").as_uri())
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 4


def refusal(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(["quiz", *map(str, arguments)])
    assert re.fullmatch(r"[^\n]+\.", stopped.value.code)
    assert ". " not in stopped.value.code
    return stopped.value.code


@pytest.mark.parametrize(
    "option",
    [
        *(
            f"--chapters={text}"
            for text in ["0", "4-1", "1-17", "one", "", "1-", "1,,2", "1 2", "1-999999999999"]
        ),
        *(f"--variants={count}" for count in [0, -3, 1001]),
        *(f"--questions={count}" for count in [0, 500]),
    ],
)
def test_a_bad_option_gets_one_sentence_and_nothing_is_made(tmp_path, option):
    name, value = option.split("=")
    message = refusal(tmp_path / "quiz", option)
    assert message.startswith(name)
    assert value in message
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("folder", ["used", "used/key.html", "used/key.html/inside"])
def test_whatever_is_in_the_way_is_left_as_it_is(tmp_path, folder):
    (tmp_path / "used").mkdir()
    (tmp_path / "used" / "key.html").write_text("last year's")
    assert str(tmp_path / folder) in refusal(tmp_path / folder, "--chapters", "1", "--variants", "1")
    assert [path.read_text() for path in tmp_path.glob("used/*")] == ["last year's"]


def test_a_full_disk_leaves_no_half_of_a_quiz(tmp_path, monkeypatch):
    def open_until_full(path, *arguments, real=Path.open, **options):
        if path.name == "quiz.zip":
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_until_full)
    assert "No space" in refusal(tmp_path, "--chapters", "1", "--variants", "1")
    assert not list(tmp_path.iterdir())

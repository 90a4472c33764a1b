import re
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from pandas.testing import assert_frame_equal

from lesson_utils import analyze, load_penguins, read_table
from lesson_utils.own_data import tables
from lesson_utils.own_data.cells import to_number

PENGUINS = load_penguins().replace({"Adelie": "Adélie"})
CLEAN = PENGUINS.to_csv(index=False, lineterminator="\n")
SEMICOLONS = PENGUINS.to_csv(index=False, sep=";", decimal=",", lineterminator="\n")


def with_thousands(text, mark):
    return re.sub(r"\b([2-6])(\d{3})[.,]0\b", mark, text)


VARIANTS = {
    "clean": CLEAN.encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "decimal commas": SEMICOLONS.encode(),
    "thousands commas": with_thousands(CLEAN, r'"\1,\2"').encode(),
    "thousands points": with_thousands(SEMICOLONS, r"\1.\2").encode(),
    "thousands spaces": with_thousands(SEMICOLONS, "\\1\xa0\\2").encode(),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    "decomposed accents": CLEAN.replace("é", "e\u0301").encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "title": f"Penguins, 2007 to 2009\nExported by;me\n\n{SEMICOLONS}".encode(),
    "padded title": f"Penguins,,,,,,,\n,,,,,,,\n{CLEAN}".encode(),
    "units": CLEAN.replace("year\n", "year\n,,mm,mm,mm,g,,\n").encode(),
    "total": f"{CLEAN}Total,,1,2,3,4,,\nSource: Palmer Station\n".encode(),
    "repeated header": CLEAN.replace("\nGentoo", f"\n{CLEAN.splitlines()[0]}\nGentoo", 1).encode(),
    "empty rows and columns": "".join(f",{line},,\n \n" for line in CLEAN.splitlines()).encode(),
    "padding": CLEAN.replace(",", " , ").encode(),
    "capitals": CLEAN.replace(",male", ", MALE", 9).replace(",female", ",Female.", 9).encode(),
    **{
        f"gaps as {mark}": PENGUINS.to_csv(index=False, na_rep=mark).encode()
        for mark in ("NA", "n/a", "NULL", "?", "-", ".", "#N/A")
    },
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="data.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(tmp_path / name, **options)

    return read


def notes(table):
    return " ".join(table.attrs["notes"])


@pytest.mark.parametrize("name", VARIANTS)
def test_each_way_of_saving_the_penguins_gives_the_same_table(read, name):
    assert_frame_equal(read(VARIANTS[name]), PENGUINS, check_exact=True)


def test_a_workbook_gives_the_same_report(tmp_path):
    PENGUINS.to_excel(tmp_path / "penguins.XLSX", index=False, startrow=2, startcol=1, engine="openpyxl")
    assert repr(analyze(read_table(tmp_path / "penguins.XLSX"), "sex")) == repr(analyze(PENGUINS, "sex"))


def test_a_clean_file_is_read_in_silence(read, capsys):
    assert notes(read(CLEAN)) == capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("label", "encoding"),
    [("São João", "cp1252"), ("it’s £5", "cp1252"), ("Łódź żeńska", "cp1250"), ("Москва самка", "cp1251")],
)
def test_a_code_page_is_detected_and_named(read, label, encoding):
    table = read(CLEAN.replace("é", "e").replace("Dream", label).encode(encoding))
    assert label in set(table["island"])
    assert "encoding=" in notes(table)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[("$1,200.50", 1200.5), ("(40)", -40), ("−3", -3), ("12-", -12), ("-€5", -5), ("7.5 %", 7.5)],
        *[("1'200", 1200), ("12,34,567", 1234567), ("1e3", 1000), ("１．５", 1.5)],
        *[(cell, np.nan) for cell in ("18_25", "1-2", "1,2", "-5-", "(5", "31.01.2024", "3+", True)],
    ],
)
def test_a_cell_is_worth_what_a_person_would_read(cell, value):
    assert to_number(cell) == pytest.approx(value, nan_ok=True)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.integers(-(10**10), 10**10), min_size=1), st.sampled_from([",.", ".,", " ,"]))
def test_amounts_survive_any_countrys_marks(tmp_path_factory, cents, marks):
    path = tmp_path_factory.mktemp("amounts") / "amounts.csv"
    cells = [f"{cent / 100:,.2f}".translate(str.maketrans(",.", marks)) for cent in cents]
    path.write_text("amount;kind\n" + "".join(f"{cell};a\n" for cell in cells), encoding="utf-8")
    assert list(read_table(path)["amount"]) == [cent / 100 for cent in cents]


def test_a_stray_word_is_reported_with_its_line_and_reaches_the_report(read, capsys):
    table = read(CLEAN.replace("40.3", "broken", 1))
    assert table["bill_length_mm"].count() == 341
    assert "“broken” (line 4)" in capsys.readouterr().out
    assert "“broken” (line 4)" in analyze(table, "sex").notes[0]


@pytest.mark.parametrize(
    "labels",
    [
        ["None", "mild"],
        ["NA", "EU", "APAC"],
        ["+", "-"],
        ["AA", "Aa", "aa"],
        ["0", "1", "2", "3+"],
        ["1_2", "3_4"],
    ],
)
def test_labels_that_resemble_something_else_stay_labels(read, labels):
    text = "kind,x\n" + "".join(f"{label},{i}\n" for i, label in enumerate(labels * 4))
    assert list(read(text)["kind"]) == labels * 4


def test_yes_is_one_label_however_it_is_typed(read):
    table = read("a,x\nYes,1\nyes,2\n YES,3\nY,4\nYes,5\nno,6\nNA,7\n")
    assert table["a"].value_counts().to_dict() == {"Yes": 5, "no": 1}


def test_marks_for_gaps_can_be_added_and_overruled(read):
    text = "a,x\nfound,1\nmissing,-999\nNA,2\n"
    assert "“missing” counted as missing" in notes(read(text))
    table = read(text, missing=[-999], keep="missing")
    assert table.isna().to_numpy().tolist() == [[False, False], [False, True], [True, False]]


def test_the_decimal_option_settles_an_ambiguous_number(read):
    text = "x;y\n1.234;a\n2.500;b\n"
    assert list(read(text, decimal=".")["x"]) == [1.234, 2.5]
    assert list(read(text, decimal=",")["x"]) == [1234, 2500]


def test_between_commas_a_point_is_a_decimal_point_and_that_is_said(read):
    table = read("x,y\n1.234,a\n2.500,b\n")
    assert list(table["x"]) == [1.234, 2.5]
    assert "“1.234” (line 2)" in notes(table)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Exported by,me\n\nx,y\n1,a\n2,b\n", ["x", "y"]),
        (",a,b\n0,x,y\n1,z,y\n", ["unnamed 1", "a", "b"]),
        ("a,a,y\n1,2,u\n3,4,v\n", ["a", "a (2)", "y"]),
        ("name,2019,2020\na,1,2\nb,3,4\n", ["name", "2019", "2020"]),
        ("size,,result\nlength,width,passed\n1,2,yes\n3,4,no\n", ["length", "width", "passed"]),
        ("length, cm;mass, kg\n1,5;2,5\n3,5;4,5\n", ["length, cm", "mass, kg"]),
    ],
)
def test_the_column_names_are_found(read, text, names):
    table = read(text)
    assert (list(table), len(table)) == (names, 2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x;y\n7;a\n1.234;b\n", r"“1.234” \(line 3\).*decimal="),
        ("x;y\n" + "999;a\n" * 2000 + "1.234;b\n", r"“1.234” \(line 2002\)"),
        ('x,y\n"1,234",a\n500,b\n', r"“1,234” \(line 2\).*decimal="),
        ("x;y\n1,5;a\n2.5;b\n", r"“1,5” \(line 2\) and “2.5” \(line 3\)"),
        ("x,y\n50%,a\n0.5,b\n", "line 3 has “0.5”"),
        ("x,y\n$5,a\n€5,b\n", "line 3 has “€5”"),
        ("a,b\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells"),
        ('a,b\n1,"two\nlines"\n3\n4,5\n', "Line 4 has 1 cell"),
        ('a,b\n1,"x\n3,4\n', "Line 2 opens a quotation mark"),
        (CLEAN.split("\n", 1)[1], "where the column names are"),
        ("id,tags\n1,a;b\n2,c;d\n", "where the column names are"),
        ("a,b\n", "no table"),
        ("", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0", "does not look like text"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_doubtful_file_is_refused_with_the_cause(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_the_options_named_in_refusals_work(read):
    assert list(read("0,1\n5,6\n", header_line=1)) == ["0", "1"]
    assert list(read("id,tags\n1,a;b\n2,c;d\n", separator=",")["tags"]) == ["a;b", "c;d"]
    assert list(read("x,y\n1,Αθήνα\n".encode("cp1253"), encoding="cp1253")["y"]) == ["Αθήνα"]


def test_a_missing_file_lists_its_neighbours(read, tmp_path):
    read(CLEAN, "study.csv")
    with pytest.raises(FileNotFoundError, match=r"study\.csv"):
        read_table(tmp_path / "stud.csv")


def test_the_first_sheet_with_a_table_is_read_and_the_others_are_named(tmp_path):
    book, path = Workbook(), tmp_path / "book.xlsx"
    book.active.append(["About this study"])
    for name, value in [("2023", 1.234), ("2024", 5)]:
        sheet = book.create_sheet(name)
        for row in [("x", "y"), (value, True), (2, False)]:
            sheet.append(row)
    book.save(path)
    assert read_table(path).to_dict("list") == {"x": [1.234, 2], "y": ["True", "False"]}
    assert "“2024”" in notes(read_table(path))
    assert list(read_table(path, sheet="2024")["x"]) == [5, 2]
    with pytest.raises(ValueError, match="The sheets are"):
        read_table(path, sheet="2025")


@pytest.mark.parametrize("name", ["data.xlsx", "data.xls"])
def test_an_unreadable_workbook_is_refused(read, name):
    with pytest.raises(ValueError, match="Save it"):
        read(CLEAN, name)


def test_files_past_the_limits_are_refused(read, tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="1,000 columns"):
        read("a," * 1001 + "\n" + "1," * 1001)
    monkeypatch.setattr(tables, "MOST_ROWS", 100)
    with pytest.raises(ValueError, match="100 rows"):
        read(CLEAN)
    monkeypatch.setattr(tables, "MOST_MEGABYTES", 1)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("sheet.xml", " " * 2_000_000)
    with pytest.raises(ValueError, match="holds 2 MB"):
        read_table(tmp_path / "packed.xlsx")

import csv
import unicodedata
from datetime import date, datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.catalog.case_list import match_cases, read_cases
from indexer.errors import IndexerError
from indexer.settings import OperationSettings

EXPECTED = [("a.mp4", date(2024, 3, 25), "Hysterectomy, total", {"Ward": "3"}), ("b.mp4", date(2024, 4, 1), None, {})]


def read(tmp_path, text, name="cases.csv", **settings):
    if text is not None:
        (tmp_path / name).write_text(text, newline="")
    return read_cases(OperationSettings(case_list=tmp_path / name, **settings))


def essence(cases):
    return [(case.file, case.date.date(), case.procedure, case.details) for case in cases]


@pytest.mark.parametrize(
    "text",
    [
        'file,date,procedure,Ward,patient\na.mp4,2024-03-25,"Hysterectomy, total",3,Jane\nb.mp4,2024-04-01,,,John\n',
        "\ufeffCases 2024;;;\r\n;;;\r\nFILE; Date ;Procedure;ward\r\n"
        "a.mp4;25.03.2024;Hysterectomy, total;3\r\n;;;\r\nb.mp4;1.4.24\r\n",
        "Ward\tProcedure\tDate\tFile\n3\t Hysterectomy,  total\t3/25/2024\ta.mp4\n\n\t\t4/1/2024 2:30 PM\tb.mp4",
        "sep=|\nfile|date|procedure|ward\na.mp4|25/03/2024|Hysterectomy, total|3\nb.mp4|01/04/2024||",
        "file;date;procedure;ward\na.mp4;25-Mar-24;Hysterectomy, total;3\nb.mp4;April 1, 2024",
        "file;date;procedure;ward\na.mp4;45376;Hysterectomy, total;3\nb.mp4;20240401",
    ],
)
def test_as_people_save_it(tmp_path, text):
    assert essence(read(tmp_path, text, keep_columns="Ward")) == EXPECTED


def test_accents_as_macos_writes_them_read_like_typed_ones(tmp_path):
    text = unicodedata.normalize("NFD", "file,procedure,Säle,case\na,Hystérectomie,Süd,é1")
    (case,) = read(tmp_path, text, keep_columns="Säle", operation_column="case")
    assert (case.procedure, case.details, case.operation) == ("Hystérectomie", {"Säle": "Süd"}, "é1")


def test_a_workbook_with_a_title_and_a_sheet_of_notes(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (
        ["Cases"],
        [],
        ["Video", "Date", "Procedure", "Ward"],
        ["a.mp4", datetime(2024, 3, 25), "Hysterectomy, total", 3.0],
    ):
        sheet.append(row)
    sheet.append(["b.mp4", date(2024, 4, 1)])
    book.save(tmp_path / "cases.XLSX")
    assert essence(read(tmp_path, None, "cases.XLSX", keep_columns="Ward", file_column="video")) == EXPECTED


@pytest.mark.parametrize(
    ("rows", "settings", "message"),
    [
        ("a,01/02/2024", {}, "row 2: '01/02/2024' could be 01 February or 02 January"),
        ("a,13/01/2024\nb,01/13/2024\nc,01/02/2024", {}, "row 4: '01/02/2024' could be"),
        ("a,01/13/2024", {"date_order": "dmy"}, "does not fit"),
        ("a,March 2024", {}, "row 2: the date is not a date with day, month and year"),
        ("a,31/02/2024", {}, "'31/02/2024' is not a date"),
        ("Jane Doe,x,2024-01-01", {}, "row 2 has more cells than the header"),
        ("a,2024-01-01", {"keep_columns": "ward"}, "no header row with the columns file, ward"),
        ("a,2024-01-01", {"keep_columns": "File"}, "cannot be stored"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_named(tmp_path, rows, settings, message):
    with pytest.raises(IndexerError, match=message) as error:
        read(tmp_path, f"file,date\n{rows}", **settings)
    assert "Jane" not in str(error.value)


def test_the_order_can_be_given(tmp_path):
    assert read(tmp_path, "file,date\na,01/02/2024", date_order="MDY")[0].date.date() == date(2024, 1, 2)


def test_a_row_finds_its_file_or_folder_and_never_guesses(tmp_path):
    rows = ["Z:\\Videos\\Ann\\1.MP4", "bob", "Bob/2", "1.mp4", "Z:\\Videos\\Eve\\3.mp4", "Mu\u0308ller.avi"]
    cases = read(tmp_path, "\n".join(["file,procedure", *(f"{row},{number}" for number, row in enumerate(rows))]))
    paths = ["/share/Ann/1.mp4", "/share/Bob/1.mp4", "/share/Bob/2.mp4", "/share/Cy/3.mp4", "/share/Müller.avi"]
    found, remarks = match_cases(cases, zip(paths, range(5), strict=True))
    assert [found[path].procedure if path in found else None for path in paths] == ["0", "1", "2", None, "5"]
    assert "row 5 fits 2 files" in remarks[0] and "row 6" in remarks[1] and "Eve" not in str(remarks)


def workbook(tmp_path, *sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet("Jane")
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "cases.xlsx")
    return "cases.xlsx"


def test_every_sheet_with_a_file_column_is_read(tmp_path):
    first = [["file", "procedure", "ward"], ["a", "TLH", 3, "a remark beside the table"]]
    name = workbook(tmp_path, first, [["Notes"]], [["2025"], ["Procedure", "File"], ["Hernia", "b"]])
    cases = read(tmp_path, None, name, keep_columns="ward")
    assert [(case.file, case.procedure, case.details) for case in cases] == [
        ("a", "TLH", {"ward": "3"}),
        ("b", "Hernia", {}),
    ]
    assert cases[1].place.endswith("cases.xlsx, sheet 3, row 3")


def test_sheets_that_each_count_from_one_do_not_join_their_cases(tmp_path):
    sheets = [[["file", "case", "date"], [year, 1, f"{year}-01-02"]] for year in ("2023", "2024")]
    with pytest.raises(IndexerError, match="sheet 2, row 2: it has the same case number as"):
        read(tmp_path, None, workbook(tmp_path, *sheets), operation_column="case")


def test_a_case_number_joins_rows_over_midnight_but_not_over_years(tmp_path):
    text = "file,case,date\na,17,2023-01-02\nb,17,2023-01-03\n"
    assert [case.operation for case in read(tmp_path, text, operation_column="case")] == ["17", "17"]
    with pytest.raises(IndexerError, match=r"row 4: it has the same case number as .*row 2"):
        read(tmp_path, text + "c,17,2024-01-02", operation_column="case")


@pytest.mark.parametrize("number", ["2.02403E+11", "2,02403E+11", "2e+15"])
def test_case_numbers_that_a_spreadsheet_has_rounded_join_nobody(tmp_path, number):
    with pytest.raises(IndexerError, match="row 3: a spreadsheet has rounded its case number"):
        read(tmp_path, f"file;case\na;2E11\nb;{number}\nc;{number}", operation_column="case")


def test_a_damaged_workbook_and_a_repeated_column_are_named(tmp_path):
    with pytest.raises(IndexerError, match="not a readable xlsx"):
        read(tmp_path, "Jane", "cases.xlsx")
    with pytest.raises(IndexerError, match="two columns called date"):
        read(tmp_path, "file,date,Date\na,2024-01-02,1990-05-06")


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        *[("#1042A", "#1042a"), ("#7", "#7"), ("#A", "#a"), ("NA-1", "na-1"), ("007", "007")],
        *((cell, "") for cell in ("#N/A", "#REF!", "#NAME?", "#DIV/0!", "#NV", "####", "?", "n.a.", "0")),
    ],
)
def test_only_placeholders_are_taken_for_no_case_number(tmp_path, cell, number):
    assert read(tmp_path, f"file,case\na,{cell}", operation_column="case")[0].operation == number


@pytest.mark.parametrize(
    "rows",
    [
        'a,"TLH,Jane\nb,Hernia,John\n',
        'a,"TLH,Jane',
        'a,"TLH,Jane\nb,"Hernia, left",John\n',
        'a,"TLH,Jane\nb,Hernia",John\n',
        'a,"TLH\nJane.mp4,Hernia",John\n',
        'a,"TLH,Jane\nb,Hernia,John"\n',
        'a,"TLH,Jane"\n',
        'a,"TLH"\n"BSO",Jane\n',
        'a,""TLH\n"BSO",Jane\n',
        'a,"TLH,Jane "J" Doe\n',
        pytest.param('a,"TLH,Jane\n' + "b,Hernia,John\n" * 20_000, id="long"),
    ],
)
@pytest.mark.parametrize("separator", ",;\t|")
def test_a_stray_quote_is_refused_with_its_row(tmp_path, rows, separator):
    with pytest.raises(IndexerError, match="row 2 has a quote") as error:
        read(tmp_path, f"file,procedure,patient\n{rows}".replace(",", separator))
    assert "Jane" not in str(error.value)


@pytest.mark.parametrize(
    ("cell", "procedure"),
    [
        ('"Hysterectomy,\ntotal, with BSO, left"', "Hysterectomy, total, with BSO, left"),
        ('"TLH\r\n\r\n5"" port"', 'TLH 5" port'),
        ('5" port', '5" port'),
        ('"TLH, total" ', "TLH, total"),
    ],
)
def test_quotes_that_move_nothing_are_read(tmp_path, cell, procedure):
    cases = read(tmp_path, f"file,procedure,patient\na,{cell},Jane\nb,Hernia,John")
    assert [case.procedure for case in cases] == [procedure, "Hernia"]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.integers(0, 200), max_size=3), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_no_added_quotes_bring_a_name_into_the_procedure(tmp_path_factory, positions, quoting):
    path = tmp_path_factory.getbasetemp() / "quotes.csv"
    with path.open("w", newline="") as file:
        procedures = ["TLH", "Hernia, left", "TLH", "TLH\nBSO"]
        csv.writer(file, quoting=quoting).writerows(["Jane.mp4", name, "Jane"] for name in procedures)
    text = path.read_text()
    for position in positions:
        text = f'{text[: position % len(text)]}"{text[position % len(text) :]}'
    try:
        result = [case.procedure for case in read(path.parent, f"file,procedure,patient\n{text}", path.name)]
    except IndexerError as error:
        result = [str(error)]
    assert "Jane" not in str(result)

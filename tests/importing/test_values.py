"""What is inside a cell comes in as a reader of the source sees it, or is refused."""

import pytest
import yaml

from rulewright.importing.cells import read_column
from rulewright.importing.conversion import import_tables
from rulewright.importing.formats import read_grids
from rulewright.importing.options import File, Options, TwoReadings
from rulewright.problems import UsageError


@pytest.mark.parametrize(
    "date",
    ["4-Jan", "Jan-04", "01. Apr", "01-févr", "1/4/2024", "01.04.24", "2024-01-04 00:00:00", "1月4日", "45295"],
)
def test_a_date_among_figures_is_refused(date):
    with pytest.raises(UsageError, match=f"`{date}` looks like .* a date"):
        read_column(["2", date, "-", "1/2"])


@pytest.mark.parametrize(
    "cells",
    [["4 Jan", "1 May"], ["2", "3 marks", "1 decoy"], ["45295", "1200"], ["45000", "2"], ["Never", "1 May"]],
)
def test_real_dates_and_what_only_looks_like_one_stay(cells):
    assert read_column(cells).cells == cells


def imported(text, file="", **options):
    return import_tables([File(file, text.encode())], Options(name="t", **options))


def rows_of(text, file="", **options):
    table = yaml.load(imported(text, file, **options).yaml, yaml.BaseLoader)["tables"]["t"]
    return table["rows"] if isinstance(table, dict) else table


def grids_of(text, file=""):
    notes = []
    return read_grids(File(file, text.encode()), notes), notes


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((one, "1234567") for one in ("1,234,567", "1.234.567", "1 234 567", "1'234'567", "1’234’567", "12,34,567")),
        *((one, "1234.5") for one in ("1,234.5", "1.234,5", "1 234,5", "+1'234.5")),
        *((one, "3/2") for one in ("1½", "1 ½", "1 1/2", "1+1⁄2")),
        *((one, "d6 * 1000") for one in ("d6 × 1,000", "d6x1.000", "d6 x 1 000")),
        ("−1,200", "-1200"),
        ("¼", "1/4"),
        (".5", "0.5"),
    ],
)
def test_a_figure_in_any_print(written, meant):
    assert read_column([written, "7"]).cells == [meant, "7"]


@pytest.mark.parametrize(
    "cell", ["1,23,4", "1 20", "1.234,567.8", "10²", "3 4/2", "d6 x 2 500 coins", "d4 + 1 1/2 days"]
)
def test_what_is_no_one_figure_stays_as_written(cell):
    assert read_column([cell, "7"]) == ([cell, "7"], True, cell)


def priced(price, mass):
    return f"Name\tPrice\tMass\nSword\t{price}\t{mass}\nRope\t250\t1\n"


@pytest.mark.parametrize(
    ("price", "mass", "meant"),
    [("10.000", "1,5", "10000"), ("10.000", "1.000.000", "10000"), ("1.500", "0.5", "1.500"), ("1,500", "2", "1500")],
)
def test_other_columns_tell_thousands_from_decimals(price, mass, meant):
    assert rows_of(priced(price, mass))["Sword"][0] == meant


@pytest.mark.parametrize(
    ("price", "mass", "ways"),
    [("10.000", "2", [10, 10000]), ("1,200", "1,5", [1200, 1.2]), ("1.125", "1,125", [1.125, 1125])],
)
def test_each_reading_of_an_unclear_figure_can_be_picked(price, mass, ways):
    with pytest.raises(TwoReadings) as refusal:
        imported(priced(price, mass))
    for reading, meant in zip(refusal.value.readings, ways, strict=True):
        assert reading.words == f"it is {meant}"
        assert float(rows_of(priced(price, mass), **reading.change)["Sword"][0]) == meant


def cell_in_each_format(cell):
    for text, file in ((f"<table><tr><td>x<td>{cell}</table>", "a.html"), (f"|x|{cell}|\n", "a.md")):
        grids, notes = grids_of(text, file)
        yield grids[0].rows[0][1], " ".join(notes)


@pytest.mark.parametrize(
    "gone",
    [
        *(f"<{tag}>5</{tag}>" for tag in ("s", "del", "strike")),
        '<span style="text-decoration: underline line-through">5</span>',
        "<span hidden>5</span>",
        '<span style="color:red; DISPLAY: none"><b>5</b></span>',
        '<span style="visibility:hidden">5</span>',
        '<span class="sortkey">5</span>',
        '<sup class="reference">5</sup>',
        '<sup><a href="#note">5</a></sup>',
        '<a href="#_ftn5"><span class=MsoFootnoteReference>5</span></a>',
    ],
)
def test_what_a_reader_does_not_count_is_left_out_and_named(gone):
    for text, notes in cell_in_each_format(f"{gone}10{gone}"):
        assert (text, "`5`" in notes) == ("10", True)


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("10<sup>2</sup>", "10^2"),
        ("10<sup>1,2</sup>", "10^1,2"),
        ("<sup>1</sup>10", "^1 10"),
        ('10<span style="vertical-align:super">2</span>', "10^2"),
        ("10<sub>2</sub>", "10_2"),
        ("1<sup>st</sup> H<sub>2</sub>O", "1st H2O"),
        ("1<sup>1</sup>/<sub>2</sub>", "1 1/2"),
        ("5<br>100", "5; 100"),
        ("<p>1</p><p>1/2</p>", "1; 1/2"),
        ("<p>Fog.</p><p>Rain<br>later.</p>", "Fog. Rain later."),
        ("Take:<ul><li><p>Ash</p></li><li>Elm</li></ul>", "Take: Ash; Elm"),
        ("Roll:<ol start=2><li><p>Ash</p><li>Elm</ol>", "Roll: 2. Ash 3. Elm"),
        ("<ol start=4><li><p></p></li></ol>", "4."),
        ("a &amp;lt; b<!-- 5 -->", "a &lt; b"),
    ],
)
def test_markup_runs_no_figures_together(cell, text):
    assert [found for found, _ in cell_in_each_format(cell)] == [text, text]


def test_markdown_of_its_own():
    grids, notes = grids_of("|~~5~~10|10[^1]|2*d6 + 3*d4|<name> &amp; <b>co</b>|\n", "a.md")
    assert grids[0].rows[0][:4] == ["10", "10", "2*d6 + 3*d4", "<name> & co"]
    assert notes == ["Left out what is struck out: `5`.", "Left out the marks of footnotes: `[^1]`."]
    assert rows_of("1. Roll:\n   1. Ash\n   1. Elm\n2. Yew\n", "a.md") == {"1": "Roll: 1. Ash 2. Elm", "2": "Yew"}


@pytest.mark.parametrize("header", ["| | |\n", "|&nbsp;|<!-- -->|\n", ""])
def test_an_empty_header_is_reported_as_empty(header):
    (grid,), _ = grids_of(f"{header}|-|-|\n|Rope|5|\n", "a.md")
    assert (grid.is_headed, any(grid.rows[0]), grid.rows[1][:2]) == (True, False, ["Rope", "5"])


@pytest.mark.parametrize(
    ("html", "rows"),
    [
        ("<table><tr><td>1<td rowspan=0>a<tr><td>2<tr><td>3<tbody><tr><td>4<td>b", "1,a 2,a 3,a 4,b"),
        ("<table><thead><tr><th rowspan=3>d<th>x<tbody><tr><td>1<td>a", "d,x 1,a"),
        ("<table><tfoot><tr><td>2<td>b<tbody><tr><td>1<td>a", "1,a 2,b"),
        ("<table><tr><td>1<td colspan=2>a<tr><td>2<td colspan='2px'>b", "1,a 2,b"),
        ("<table><tr><td>1<td colspan=2>a<tr><td>2<td>b<td>c", "1,a,a 2,b,c"),
        ("<table><tr><td>1<td hidden>9<td>a<tr style='text-decoration:line-through'><td>2<td>b", "1,a"),
        ("<div hidden><table><tr><td>1<td>a<tr hidden><td>2<td>b", "1,a 2,b"),
        ("<table><tr><td>1<td>a<tr><td>2<td>b<tr><td>3<td><table><tr><td>c</table></table>", "1,a 2,b 3,c"),
        ("<tr><td>1</td><td>a</td></tr>", "1,a"),
        (
            "<style><!-- .c1,.c2{text-decoration:line-through} @media print{.c3{display:none}} --></style>"
            "<table><tr><td>1<td><span class=c2>5</span><span class=c3>10</span>",
            "1,10",
        ),
        ("<ol reversed><li>a<li>b<li>c</ol>", "roll, 1,c 2,b 3,a"),
        ("<ol reversed start=6><li>a<li value=2>b<li>c</ol>", "roll, 1,c 2,b 6,a"),
        ("<ol start=-1><li>a</li><div><li>b</li></div></ol>", "roll, -1,a 0,b"),
    ],
)
def test_a_page_is_laid_out_as_a_browser_does(html, rows):
    assert grids_of(html, "a.html")[0][0].rows == [row.split(",") for row in rows.split()]


WORD_ITEM = (
    "<p class=MsoListParagraph><![if !supportLists]><span style='mso-list:Ignore'>{}.<span>&nbsp;\n</span></span>"
    "<![endif]>{}<o:p></o:p></p>"
)


@pytest.mark.parametrize(
    "html",
    [
        "<html><body>" + WORD_ITEM.format(1, "Ash\nand oak") + WORD_ITEM.format(2, "Elm"),
        "<b id=docs-internal-guid-1><ol><li><p>Ash</p></li><ul><li><p>and oak</ul><li><p>Elm</ol></b>",
        "<table><tr><td><p>d2<td><p>Tree<tr><td><p>1<o:p></o:p><td><p>Ash<p>&nbsp;<p>and oak<tr><td><p>2<td><p>Elm",
    ],
)
def test_what_word_processors_put_on_the_clipboard(html):
    assert rows_of(html) == {"1": "Ash and oak", "2": "Elm"}


@pytest.mark.parametrize("stray", ['"Hi" said the crow', '"Hi', '"', '"a" or "b"', 'A 6" nail'])
def test_a_stray_quote_stays_in_its_cell(stray):
    text = f'd4\tOmen\n1\t{stray}\n2\tA pole of 9"\n3\t"A ""bell"",\nthen silence"\n4\tFog\n'
    assert rows_of(text) == {"1": stray, "2": 'A pole of 9"', "3": 'A "bell", then silence', "4": "Fog"}


def test_cells_of_a_spreadsheet():
    (grid,), notes = grids_of('a,"5\n100","=""1/4"""\nb,"Hi\nc,Fog\nd,9",x\n', "a.csv")
    assert grid.rows[0] == ["a", "5; 100", "1/4"]
    assert notes == ['Took `c,Fog` for part of a cell, as a `"` on line 3 is still open.']


@pytest.mark.parametrize("title", ["d3 It was built by...", "Who built it? (1d3)", "D3 builders", "d3 Builders\n"])
def test_a_title_with_its_die_is_no_entry(title):
    assert rows_of(f"{title}\nElves.\nA wizard.\nNobody.\n") == ["Elves.", "A wizard.", "Nobody."]


def test_lists_under_dice():
    assert rows_of("2d2 Sky\nRain\nFog\nSun") == {"2": "Rain", "3": "Fog", "4": "Sun"}
    assert len(rows_of("d2 wolves\nd4 bats\nA bear")) == 3
    assert len(rows_of("Dragon with 2d2 eggs\nA wolf\nA bat\nA bear")) == 4
    assert "could be a title" in grids_of("d4 Sky\nRain\nFog")[1][0]
    assert "has 4 results, and there are 2 entries" in grids_of("d4 Sky\n- Rain\n- Fog")[1][0]
    grids, _ = grids_of("d2 Foes\nd6 wolves\nA bear\nd2 Sky\nRain\nFog")
    assert [(grid.title, len(grid.rows)) for grid in grids if grid.rows] == [("d2 Foes", 2), ("d2 Sky", 2)]


@pytest.mark.parametrize(
    ("text", "file"),
    [
        ('sep=;\nd2;Sky\n1;"a\nb"\n\n2;Fog\n', "a.csv"),
        ("---\na: b\n---\n# Sky\n\n|d2|Sky|\n|-|-|\n|1|a|\n\n|2|Fog|\n", "a.md"),
        ("# Sky\n\n1. a\n   b\n\n2. Fog\n", "a.md"),
        ("# Sky\n\n<table>\n<tr><td>1<td>a\n\n\n<tr><td>2<td>Fog\n</table>", "a.md"),
        ("<h1>Sky</h1>\n<ol>\n<li>a\n\n<li>Fog</ol>", "a.html"),
        ("Sky\n\n1 A\nb\n2 Fog\n", ""),
        ("1 A 3 C\n\n2 B 4 Fog\n", ""),
        ("Sky:\n- a\nb\n- Fog\n", ""),
    ],
)
def test_each_row_knows_its_line(text, file):
    grid = grids_of(text, file)[0][-1]
    found = [line for line, row in zip(grid.lines, grid.rows, strict=True) if "Fog" in row]
    assert found == [text[: text.index("Fog")].count("\n") + 1]

import csv
import io
import json
import re
from fractions import Fraction
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rulewright.loading.locations import bundled
from rulewright.reports.figures import show_percent
from support import CASES, RULESETS

MARKUP = "<script>x</script> {{ 7*7 }} $a_$ [b](c) | *d*"
HOSTILE = f"""
    title: "{MARKUP}"
    inputs: {{n: {{type: integer, default: 0, title: "{MARKUP}"}}}}
    actions:
      go:
        title: "{MARKUP}"
        about: "{MARKUP}"
        roll: d2 + n
        outcomes:
          "=1+1": {{at: 1 or less, effects: {{said: {{text: "@SUM(A1)"}}}}}}
          "$x^$ <b>": {{at: 2+, text: "\\u202eevil"}}
"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.links, self.ids = set(), "", set(), set()
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links |= {value for name, value in attributes if name in ("href", "src")}
        self.ids |= {f"#{value}" for name, value in attributes if name == "id"}

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1, "100%"),
        (Fraction(1, 10**400), "<0.01%"),
        (Fraction(1, 400), "0.25%"),
        (Fraction(5, 12), "41.7%"),
        (1 - Fraction(1, 10**9), ">99.9%"),
    ],
)
def test_only_the_impossible_is_zero_percent(chance, shown):
    assert show_percent(Fraction(chance)) == shown


def test_odds_as_json(run):
    out = run("odds", "d20-athletics", "climb", "athletics=2", "surface=uneven", "height=30", "--format", "json").out
    (cell,) = json.loads(out)["cells"]
    assert (cell["error_bound"], cell["outcomes"]["climbed"], cell["outcomes"]["impossible"]["chance"]) == (
        0,
        {"chance": 0.4, "exact": "2/5"},
        0,
    )
    assert {"path": ["slipped", "fell", "hurt"], "chance": 0.3325, "exact": "133/400"} in cell["paths"]
    values = [{"value": 4, "chance": 0.3325, "exact": "133/400"}]
    assert cell["effects"]["damage_rank"] == {"chance": 0.3325, "mean": 1.33, "mean_when_set": 4, "values": values}


def test_at_least(run):
    rows = [line.split()[:3] for line in run("odds", "--formula", "2d4").out.splitlines()]
    assert ["2", "6.3%", "100%"] in rows
    assert ["7", "12.5%", "18.8%"] in rows


def test_two_varied_inputs_make_a_matrix(run):
    out = run("odds", "advantage", "check", "--vary", "bonus=0..3", "--vary", "dc=10..13", "--only", "success").out
    assert [line.split() for line in out.splitlines()[-5:-3]] == [
        ["10", "11", "12", "13"],
        ["0", "55", "50", "45", "40"],
    ]


def test_an_estimate_says_so(run):
    arguments = "odds", "fate-dice", "overcome", "--sample", "400", "--seed", "1"
    assert "estimates from 400 rolls" in run(*arguments).out
    assert json.loads(run(*arguments, "--format", "json").out)["cells"][0]["outcomes"]["tie"].keys() == {
        "chance",
        "margin",
    }


def test_csv_holds_no_formula(write, run):
    rows = list(csv.reader(io.StringIO(run("odds", write(HOSTILE), "go", "--format", "csv").out)))
    assert ["outcome", "'=1+1", "", "0.5", ""] in rows
    assert ["value", "said", "'@SUM(A1)", "0.5", ""] in rows
    assert run("odds", "rules.yaml", "go", "--vary", "n=-1,1", "--format", "csv").out.splitlines()[1:] == [
        "-1,1,0,1",
        "1,0,1,0",
    ]


def test_a_terminal_gets_no_commands(write, run):
    assert "\ufffdevil" in run("roll", write(HOSTILE), "go", "--dice", "2").out
    assert "\x1b" not in run("check", write("title: \x1b[2J")).out


def test_markup_stays_text_in_the_handout(write, run):
    run("book", write(HOSTILE), "-o", "book.html")
    page = Page("book.html")
    assert "script" not in page.tags
    assert page.text.count(MARKUP) >= 5
    run("book", "rules.yaml", "-o", "book.md")
    assert r"# \<script\>x\</script\> \{\{ 7\*7 \}\} \$a\_\$ \[b\](c) \| \*d\*" in Path("book.md").read_text(
        encoding="utf-8"
    )


@pytest.mark.parametrize("options", [(), ("--vary", "n=0..2")])
def test_markup_stays_text_in_a_plot(write, run, options):
    assert run("odds", write(HOSTILE), "go", *options, "--plot", "odds.svg").status == 0
    texts = "\n".join(ElementTree.parse("odds.svg").getroot().itertext())
    assert MARKUP in texts
    assert "$x^$ <b>" in texts


@pytest.mark.parametrize(
    "command",
    [
        "odds --formula 3d6",
        "odds --formula d6>3",
        "odds d20-athletics hold_on surface=rope --only caught",
        "odds d20-athletics hold_on surface=rope --only caught --vary athletics=0..3",
        "odds d100-acrobatics water_leap --only feet --vary rank=0..2",
        "odds d20-athletics jump --vary athletics=0..5",
        "odds d20-athletics swim --vary water --vary athletics=0..5",
        "diff d20-athletics strict-degrees swim",
        "diff d100-acrobatics gritty-falls drop_down DEX=18 --vary height=5..15",
    ],
)
def test_plots(write, run, command):
    assert run(*command.split(), "--plot", "plot.png").status == 0
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")


def test_a_missing_extra_says_what_to_install(write, run, monkeypatch):
    monkeypatch.setattr("rulewright.cli.extras.find_spec", lambda package: None)
    assert "pip install matplotlib" in run("odds", "--formula", "d6", "--plot", "a.png").err


@pytest.mark.parametrize(
    "command",
    [
        "book fate-dice -o out.md",
        "book fate-dice -o out.html",
        "odds --formula d6 --plot out.png",
        "odds --formula d6 --plot out.svg",
    ],
)
def test_only_its_own_files_are_replaced(write, run, command):
    assert [run(*command.split()).status for _ in range(2)] == [0, 0]
    path = Path(write("My notes.", command.split()[-1]))
    assert run(*command.split()).status == 2
    assert path.read_text() == "My notes."


@pytest.mark.parametrize(
    "ruleset", [*bundled(), *sorted(CASES.glob("files/good-*"))], ids=lambda ruleset: Path(ruleset).name
)
def test_a_handout_stands_alone(write, run, ruleset):
    assert run("book", ruleset, "-o", "book.html").status == 0
    page = Page("book.html")
    assert page.links
    assert page.links <= page.ids
    assert not page.tags & {"script", "link", "img"}


@pytest.mark.parametrize("system", ["d20-athletics", "d100-acrobatics"])
def test_a_handout_has_every_assumption(write, run, system):
    files = " ".join(path.read_text(encoding="utf-8") for path in (RULESETS / system).glob("*.yaml"))
    assumptions = re.findall(r"assumption: (?:>-\s+)?(.{25})", files)
    run("book", system, "-o", "book.html")
    assert len(assumptions) >= 5
    assert [start for start in assumptions if start not in Page("book.html").text] == []


def test_a_handout_reads_like_a_rulebook(write, run):
    run("book", "d100-acrobatics", "--with", "gritty-falls", "-o", "book.html")
    text = Page("book.html").text.partition("</style>")[0]
    for wanted in (
        "Your skill is 5 for each rank of Acrobatics.",
        "5 ★ for each foot too far",
        "You take 2d4 damage, and 1 more for every full 5 feet too far.",
        "★ House rule: Gritty falls",
        "Part of a foot counts as a foot.",
        "Champions of the Empire",
    ):
        assert wanted in text
    assert re.findall(r"[^\W_]_\w+|==", text) == []

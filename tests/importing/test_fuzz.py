import csv
import html
import io
from contextlib import suppress
from random import Random

import yaml

import rulewright
from rulewright.importing.conversion import import_tables
from rulewright.importing.options import File, Options
from rulewright.problems import Error
from support import CASES, seeds, showing

SAMPLES = [path for path in sorted((CASES / "imports").iterdir()) if path.name not in ("cases.json", "game.yaml")]
PIECES = [
    *"\n\n\n\t,;|\"'{}[]#*-–:<>&\\ 019é²٣\x0c\x85",
    *("\n\n", "d6", "2d6 ", "d0", "d88", "00", "1-3", "3-1", "7+", "1,000", "9" * 400, "otherwise", "n/a", "weight"),
    *(
        "<td>",
        "<tr>",
        "<table>",
        "<ol><li>",
        "<td colspan=3 rowspan=2>",
        "\n|-|-|\n",
        "\n# ",
        "\n1. ",
        "\n- ",
        "[[1d6]]",
    ),
]
WORDS = [
    "Ash",
    "no",
    "{x}",
    "}",
    "{",
    "#1",
    "a: b",
    "it's",
    '"so"',
    "[a]",
    "a, b",
    "&",
    "*",
    "-",
    "é",
    "\\",
    "?",
    "%",
    "<",
]


def mutated(random, text):
    for _ in range(random.randint(1, 6)):
        at = random.randint(0, len(text))
        start = random.randint(0, len(text))
        piece = random.choice([random.choice(PIECES), random.choice(PIECES), "", text[start : start + 30]])
        text = text[:at] + piece + text[at + random.choice([0, 0, 1, 4, 20]) :]
    return text


def test_any_text_gives_yaml_or_a_message():
    for seed in seeds(1000):
        random = Random(seed)
        sample = random.choice(SAMPLES)
        text = mutated(random, sample.read_text(encoding="utf-8"))
        with showing(text), suppress(Error):
            imported = import_tables(
                [File(random.choice([sample.name, sample.name, "", "a.md"]), text.encode())], Options()
            )
            assert list(yaml.load(imported.yaml, yaml.BaseLoader)["tables"]) == list(imported.found)


def as_csv(rows, random):
    file = io.StringIO()
    csv.writer(file, delimiter=random.choice(",;\t")).writerows(rows)
    return file.getvalue(), "a.csv"


def as_page(rows, _):
    return "<table>" + "".join("<tr>" + "".join(f"<td>{html.escape(cell)}" for cell in row) for row in rows), "a.html"


def as_pipes(rows, _):
    def escaped(cell):
        return "".join(f"\\{sign}" if sign in "\\*[<&" else sign for sign in cell)

    return "".join(f"| {' | '.join(map(escaped, row))} |\n" for row in rows), "a.md"


def test_every_cell_is_rolled_as_it_was_written():
    for seed in seeds(60):
        random = Random(seed)
        labels = ["one", "two"][: random.randint(1, 2)]
        cells = [[" ".join(random.choices(WORDS, k=random.randint(1, 3))) for _ in labels] for _ in range(4)]
        rows = [["d4", *labels], *([str(key), *row] for key, row in enumerate(cells, 1))]
        text, file = random.choice([as_csv, as_page, as_pipes])(rows, random)
        with showing(text):
            rules = import_tables([File(file, text.encode())], Options("t")).yaml
            formula = "t[d4]['two']" if len(labels) == 2 else "t"
            rules += f"actions:\n  go:\n    effects:\n      cell: {formula}\n"
            game = rulewright.load("a.yaml", files={"a.yaml": rules})
            assert [game.roll("go", dice=[key]).effects["cell"] for key in range(1, 5)] == [row[-1] for row in cells]

"""Whatever is typed, a parser gives a result or a Mistake."""

from contextlib import suppress
from random import Random

import rulewright
from rulewright.model.index import Index
from rulewright.notation.formulas import parse_formula, parse_text
from rulewright.notation.printing import meaning_of_formula, print_formula
from rulewright.problems import Mistake, Problem, Source, Span
from support import seeds

FORMULA_PIECES = [
    *"0123456789dD+-*/^()[],.'\"<>=!%x {}×÷−–≤≥≠‘’“”²é体\xa0\u200b\u0301\n\\#:;@$_",
    *[
        "d6",
        "2d6",
        "d66",
        "dF",
        "kh",
        "kl",
        "dl",
        "3d6!",
        "if",
        "else",
        "and",
        "or",
        "not",
        "in",
        "yes",
        "min(",
        "max(",
        "round(",
        "dice(",
        "count(",
        "pool(",
        "highest(",
        "explode=",
        "0.5",
        "00",
        "1e3",
    ],
    " if ",
    " else ",
    " and ",
    " + ",
    " >= ",
    ", ",
    ")",
]
RANGE_PIECES = [
    *"0123456789-–+.,<>=≤≥ ",
    "00",
    "..",
    " to ",
    " or less",
    " or more",
    "over ",
    "under ",
    "otherwise",
    "a",
]


def spans(pieces, count, longest):
    for seed in seeds(count):
        rng = Random(seed)
        text = "".join(rng.choices(pieces, k=rng.randint(0, longest)))
        yield Span(Source("typed", text.encode()), 0, 0, text)


def test_formulas_and_dice():
    parsed = 0
    for span in spans(FORMULA_PIECES, 12_000, 7):
        try:
            node = parse_formula(span)
        except Mistake as mistake:
            assert Problem.of(mistake, span).column >= 1
            continue
        parsed += 1
        again = parse_formula(span._replace(text=print_formula(node)))
        assert meaning_of_formula(again) == meaning_of_formula(node), span.text
        with suppress(rulewright.Error):
            rulewright.formula(span.text).roll(rulewright.FORMULA, seed=1)
    assert parsed > 500


def test_text():
    parsed = 0
    for span in spans([*FORMULA_PIECES, *"{{{{}}}}"], 3000, 8):
        with suppress(Mistake):
            parsed += bool(parse_text(span))
    assert parsed > 500


def test_ranges():
    keys, clean = list(spans(RANGE_PIECES, 9000, 4)), 0
    for start in range(0, len(keys), 3):
        index = Index(dict(enumerate(keys[start : start + 3])), "numbers")
        assert index.edges == sorted(index.edges)
        assert index.find(5) in (None, 0, 1, 2)
        clean += not index.mistakes
    assert clean > 10

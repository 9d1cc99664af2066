from fractions import Fraction

import pytest

from rulewright.model.index import Index
from rulewright.problems import Source, Span


def index_of(*keys):
    return Index({position: Span(Source("", b""), 0, 0, key) for position, key in enumerate(keys)})


@pytest.mark.parametrize(
    ("keys", "inside", "outside"),
    [
        (["7", "07", "+7", "7.0"], [7], [6, 8]),
        (["0.5"], [Fraction(1, 2)], [0, 1]),
        (["7-9", "07–09", "7 to 9", "7..9", "7 — 9"], [7, Fraction(15, 2), 9], [6, 10]),
        (["-7 - -1", "-7--1", "−7 to −1"], [-7, -1], [-8, 0]),
        (["96-00"], [96, 100], [0, 95, 101]),
        (["00"], [100], [0]),
        (["10+", "10 or more", "10 Or Higher", "10 or above", ">= 10", "≥10"], [10, 10**9], [9]),
        (["over 10", "> 10"], [Fraction(21, 2)], [10]),
        (["6-", "6 or less", "6 or lower", "6 or below", "up to 6", "<= 6", "≤6"], [6, -99], [7]),
        (["under 6", "< 6"], [Fraction(11, 2)], [6]),
        (["1, 3, 5-6", "1,3,5-6"], [1, 3, 5, 6], [2, 4]),
    ],
)
def test_what_a_key_covers(keys, inside, outside):
    for index in map(index_of, keys):
        assert not index.mistakes
        assert [index.find(number) for number in inside + outside] == [0] * len(inside) + [None] * len(outside)


def test_the_nearest_threshold_wins_in_any_order():
    index = index_of("12+", "0+", "8+", "under 0", "-5 or less")
    assert [index.find(number) for number in (-9, -5, -1, 0, 7, 9, 12)] == [4, 4, 3, 1, 1, 2, 0]


@pytest.mark.parametrize(
    "keys", [("1-5", "5"), ("10+", "15-20"), ("6-", "6+"), ("3+", ">= 3"), ("a, b", "B"), ("otherwise", "Otherwise")]
)
def test_any_other_overlap_is_a_mistake(keys):
    assert [mistake.code for mistake in index_of(*keys).mistakes] == ["overlap"]

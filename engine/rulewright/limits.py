"""Rule files come from strangers: past any of these, the answer is a quick refusal that names it."""

import sys
from fractions import Fraction

FILE_BYTES = 10_000_000
YAML_DEPTH = 100
YAML_NODES = 2_000_000
SHARED_EFFECTS = 30_000
REACHED_INPUTS = 2_000_000
BORROWED = 20_000
PROBLEMS = 1_000

FORMULA_LENGTH = 2_000
FORMULA_DEPTH = 200
DIGITS = 1_000

DICE = 10_000
SIDES = 1_000_000
PASSES = 10_000
CHARACTERS = 200
ENTRIES = 10_000
EVALUATIONS = 1_000_000
TEXT_LENGTH = 1_000_000

# In steps of about a microsecond.
ODDS_WORK = 10_000_000
# For a loop that may be finite after all, once what is left of it is negligible.
LOOK_AHEAD = 250_000
# A fight of four against five, with spells and conditions, takes most of this to a margin of 1 point.
ESTIMATE_WORK = 25_000_000
# The cells of a sweep share these: room to list different values, and values kept roll by roll to pair cells up.
ESTIMATE_BYTES = 50_000_000
PAIRED_VALUES = 6_000_000
ODDS_CELLS = 100_000
ODDS_PATHS = 100_000
# Of the newcomers of one step, this many are places in odds.
ODDS_NEWCOMERS = 20
# An endless chain is followed until less than this is left.
NEGLIGIBLE = Fraction(1, 10**9)

_FRAMES_PER_LEVEL = 100


def make_room_for_nesting() -> None:
    """Python's own recursion limit would otherwise be met before FORMULA_DEPTH."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), FORMULA_DEPTH * _FRAMES_PER_LEVEL))

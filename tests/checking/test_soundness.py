from random import Random

import pytest

import rulewright
from generated import Generator
from support import seeds

# What no check can rule out, as it depends on the numbers that come up.
ONLY_IN_PLAY = {"arithmetic", "gap", "bad-dice", "out-of-bounds", "limit"}


def test_what_passes_the_check_has_no_name_or_type_error_in_play(write):
    passed = refused = 0
    for seed in seeds(400):
        text = Generator(Random(seed), slips=0.03).ruleset()
        try:
            rules = rulewright.load(write(text))
        except rulewright.RuleError:
            refused += 1
            continue
        passed += 1
        for roll in range(12):
            try:
                assert rules.roll("main", {"f": roll % 2 == 0, "n": roll - 3}, seed=roll).working is not None
            except rulewright.RuleError as error:
                assert {problem.code for problem in error.problems} <= ONLY_IN_PLAY, f"Seed {seed}:\n{text}"
            except Exception as error:
                pytest.fail(f"Seed {seed}: {error!r}\n{text}")
    assert min(passed, refused) > len(seeds(400)) / 5

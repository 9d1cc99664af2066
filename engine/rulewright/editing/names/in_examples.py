"""What a rename does to the examples that roll. It is the last proof that the rules mean the same."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rulewright.examples import Tested, run_examples
from rulewright.model.rules import Example
from rulewright.notation.words import fold_name, fold_word
from rulewright.problems import Span
from rulewright.ruleset import Ruleset


class Upset(NamedTuple):
    """An example that held, and no longer does."""

    before: Example
    after: Tested

    def reworded(self, old_name: str, new_name: str) -> tuple[Span, str] | None:
        """The text that it expects and the one that it now gets, if they differ only in a score's word."""
        texts = [stated for key, stated in self.before.expect if fold_name(key.text) == "text"]
        if not (len(texts) == len(self.after.updates) == len(self.after.problems) == 1):
            return None
        now = self.after.updates[0][1]
        either = {fold_word(text).replace(fold_word(new_name), fold_word(old_name)) for text in (texts[0].text, now)}
        return (texts[0], now) if len(either) == 1 else None


def upset_examples(before: Ruleset, after: Ruleset) -> Iterator[Upset]:
    for old, new in zip(before.analysis.rules.examples, after.analysis.rules.examples, strict=True):
        if (tested := _rolled(after, new)).problems and not _rolled(before, old).problems:
            yield Upset(old, tested)


def _rolled(ruleset: Ruleset, example: Example) -> Tested:
    """Its odds could take minutes."""
    return next(run_examples(ruleset, [replace(example, odds=(), means=())]))

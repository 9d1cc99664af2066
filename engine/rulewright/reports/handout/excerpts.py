"""One thing's words as the handout has them, for a form or an editor to show by themselves."""

from functools import cached_property

from rulewright.api import read
from rulewright.checking.analysis import Analysis
from rulewright.loading.storage import Storage
from rulewright.model.values import Thing
from rulewright.reports.blocks import Block
from rulewright.reports.handout.marks import Marks
from rulewright.reports.handout.notes import paragraphs
from rulewright.reports.handout.wording import Wording


class Excerpts:
    def __init__(self, analysis: Analysis, storage: Storage) -> None:
        """The rules have no errors, and their files are in `storage`."""
        self.analysis, self.storage = analysis, storage

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self.analysis, {})

    @cached_property
    def _marks(self) -> Marks:
        base = self.analysis.rules.layers[0].path
        usual = read(base, files=self.storage).ruleset if base else None
        return Marks(self._wording, usual.analysis if usual else self.analysis)

    def of(self, thing: Thing) -> list[Block]:
        """Its `rule`, and what house rules have changed behind it. An `about` stands in only to be so marked."""
        has_marks = (thing.notes.rule or thing.notes.about) and (self.analysis.rules.amendments or self.analysis.stale)
        marks = (self._marks.beside(thing) or self._marks.beside_a_part(thing)) if has_marks else []
        if thing.notes.rule in self.analysis.passages:
            return [self._wording.passage(thing), *marks]
        return [*paragraphs(thing.notes.about), *marks] if marks else []

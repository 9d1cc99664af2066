"""What became of each column when stat blocks were fitted to a game, and what the game still lacks."""

from collections import defaultdict
from typing import NamedTuple

from rulewright.importing.cells import is_blank
from rulewright.importing.grids import Notes
from rulewright.importing.labels import Labels
from rulewright.importing.stat_values import Fitted, dice_in, refuse_dates
from rulewright.importing.stats import NOTES, Stat, words_of
from rulewright.model.inputs import describe
from rulewright.model.rules import Input
from rulewright.problems.wording import all_of, counted, joined, listed, quoted

_MOST_COLUMNS = 30


class Found(NamedTuple):
    column: str
    stat: Stat
    fitted: Fitted
    is_by_phrase: bool = False


Finds = dict[Input, Found]


class Account:
    def __init__(self, labels: Labels) -> None:
        self.labels = labels
        self.columns: dict[str, str | None] = {}
        # The characters that lack each input, and those of whom each sentence is true.
        self.lacking: dict[Input, list[str]] = defaultdict(list)
        self.cases: dict[str, list[str]] = defaultdict(list)
        # All that was offered to each number, among which a date would show.
        self.figures: dict[Input, list[str]] = defaultdict(list)
        self._characters = 0
        self._used = {NOTES}
        # The inner dicts are sets that keep their order.
        self._sources: dict[Input, dict[str, None]] = defaultdict(dict)
        self._entries: dict[str, dict[str, None]] = defaultdict(dict)

    def record(self, block: Stat, finds: Finds) -> None:
        self._characters += 1
        for part in block.parts:
            if part.label and not part.is_passage and not is_blank(part.said()):
                self.columns.setdefault(part.label, None)
        for wanted, found in finds.items():
            self._record_source(wanted, found)
            if wanted.contents:
                self._record_entries(wanted, found, finds)
            elif wanted.type.is_rolled and len(dice_in(found.stat.text)) > 1:
                self.cases[f"`{wanted.name}` has only the first of several dice in its text"].append(block.label)
        for wanted in self.labels.inputs:
            if not (wanted.default or wanted in finds):
                self.lacking[wanted].append(block.label)

    def _record_source(self, wanted: Input, found: Found) -> None:
        self._used |= {words_of(found.column), words_of(found.column.partition(".")[0])}
        source = quoted(found.column) if found.column else "the text"
        if not found.is_by_phrase or wanted in self.labels.meant_by(found.column):
            self.columns[found.column] = self.columns.get(found.column) or wanted.name
        else:
            source = f"a phrase in {source}"
        self._sources[wanted][source] = None

    def _record_entries(self, wanted: Input, found: Found, finds: Finds) -> None:
        # One column may be shared out among several lists.
        held = {str(word).lower() for one in finds.values() if one.stat is found.stat for word in one.fitted.value}
        strays = (word for word in map(str.lower, found.fitted.strays) if word not in held)
        self._entries[f"Only `notes` keep these, as `{wanted.name}` cannot hold"] |= dict.fromkeys(strays)
        self._entries[f"`{wanted.name}` has only the word that opens"] |= dict.fromkeys(found.fitted.shortened)

    def sources(self) -> dict[str, str]:
        given = (one for one in self.labels.inputs if one in self._sources)
        return {one.name: f"from {joined(self._sources[one], 'or')}" for one in given}

    def notes(self) -> Notes:
        """Once all are recorded. It refuses a date among the figures of an input."""
        for figures in self.figures.values():
            refuse_dates(figures, are_figures=True)
        notes = [
            f"The game needs `{wanted.name}`, which is {describe(wanted)}. "
            + ("No column gives it." if len(who) == self._characters else f"It is missing for {listed(who)}.")
            for wanted, who in self.lacking.items()
        ]
        if unused := [quoted(column) for column in self.columns if words_of(column) not in self._used]:
            more = [counted(len(unused) - _MOST_COLUMNS, "more column")] if unused[_MOST_COLUMNS:] else []
            notes.append(f"Kept only in `notes`: {all_of(unused[:_MOST_COLUMNS] + more)}.")
        notes += [f"{case}: {listed(who)}." for case, who in self.cases.items()]
        notes += [f"{case} {listed(entries)}." for case, entries in self._entries.items() if entries]
        if absent := [quoted(one.name) for one in self.labels.inputs if one.default and one not in self._sources]:
            notes.append(f"Nothing gives {all_of(absent)}, so the game's defaults hold.")
        return notes

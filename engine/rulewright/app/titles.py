"""The page says "size of Ann" where the command line has a name to type, such as `rivals.2.size`."""

import re
from collections import Counter
from contextlib import suppress
from typing import Any

from rulewright.model.questions import question_of
from rulewright.model.rules import ME, PlainValue
from rulewright.model.showing import say
from rulewright.notation.words import fold_name, label_of
from rulewright.problems import Mistake
from rulewright.reports.labels import owner_of
from rulewright.reports.links import capitalised
from rulewright.reports.odds import Sweep
from rulewright.reports.places import input_at
from rulewright.sheets.gathering import find_character, members_in

# From a sentence that offers an option, to the end of its paragraph.
_OPTIONS = re.compile(r"(?<=\.) [^.`]*`--.*")


class TitledSweep(Sweep):
    @property
    def title(self) -> str:
        table = self.analysis.rules.tables.get(fold_name(self.action.title))
        return (table.title + super().title.removeprefix(self.action.title)) if table else super().title

    @property
    def axis_labels(self) -> list[list[str]]:
        holders = (self.action.inputs.get(fold_name(name)) for name in self.axes)
        return [
            [" + ".join(map(self._called, members_in(one))) for one in labels]
            if holder and holder.holds_characters
            else labels
            for holder, labels in zip(holders, super().axis_labels, strict=True)
        ]

    def side_called(self, name: str) -> str:
        if holder := self.action.inputs.get(fold_name(name)):
            return holder.title
        is_actor = fold_name(name) == ME.key
        return (self.participants.individuals[0].name if self.participants else ME.title) if is_actor else name

    def question_called(self, name: str) -> str:
        """As the form has it."""
        steps = self.analysis.questions_called(self.action, name)
        return next((capitalised(found.answer.title) for step in steps if (found := question_of(step))), label_of(name))

    def answer_called(self, answer: PlainValue) -> str:
        return capitalised(say(answer))

    def leads_of(self, texts: dict[str, str]) -> dict[str, str]:
        """Only questions that read alike need their actions to tell them apart."""
        counts, leads = Counter(texts.values()), {}
        for name, text in texts.items():
            owner = name.rpartition(".")[0]
            action = self.analysis.rules.actions.get(fold_name(owner))
            leads[name] = capitalised(action.title if action else label_of(owner)) * (counts[text] > 1)
        return leads

    def _called(self, entry: str) -> str:
        with suppress(Mistake):
            entry = find_character(self.analysis.rules, entry).name or label_of(entry)
        return entry


class Titles:
    """Of the places and the varied scores of a sweep, and of its other characters' scores that were given."""

    def __init__(self, sweep: Sweep) -> None:
        names = {name for odds in sweep.cells for name in (*odds.after, *odds.inputs)} | sweep.axes.keys()
        self._titles = {
            spelling.lower(): title
            for name in names
            if {".", "_"} & set(name) and (title := _title_of(sweep, name))
            for spelling in ({name, label_of(name)} if "." in name else {name})
        }
        known = "|".join(map(re.escape, sorted(self._titles, key=len, reverse=True)))
        self._names = re.compile(rf"(?<![\w.])(?:{known or '(?!)'})(?!\w)", re.IGNORECASE)

    def __call__(self, shown: Any) -> Any:
        """A text, or a record or a list that holds texts."""
        if isinstance(shown, str):
            return self._names.sub(self._title, _OPTIONS.sub("", shown))
        if isinstance(shown, list):
            return list(map(self, shown))
        return shown._make(map(self, shown)) if hasattr(shown, "_make") else shown

    def _title(self, found: re.Match[str]) -> str:
        title = self._titles.get(found[0].lower(), found[0])
        return capitalised(title) if found.start() == 0 else title


def _title_of(sweep: Sweep, name: str) -> str | None:
    """A character goes by their part in the action if they are varied, or have yet to come."""
    wanted, (*whose, _) = input_at(sweep.analysis, name), name.split(".")
    if not (wanted and whose):
        return wanted.title if wanted else None
    holder, participants = sweep.action.inputs.get(fold_name(whose[0])), sweep.participants
    owner = None
    if holder and participants and holder.name not in sweep.axes:
        prefix = fold_name(".".join([*whose, ""]))
        owner = next((one.name for one in participants.individuals if fold_name(one.prefix) == prefix), None)
        owner = owner or (owner_of(participants, name) if name in participants.places else None)
    return f"{wanted.title} of {owner or ' '.join([holder.title if holder else label_of(whose[0]), *whose[1:]])}"

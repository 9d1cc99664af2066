"""`roll --save` and `--save-as`: which value goes into which sheet."""

import os
from argparse import Namespace
from collections import Counter
from contextlib import suppress
from pathlib import Path

from rulewright.cli.replacing import Revision, replace_all
from rulewright.cli.request import Invocation, as_character, is_a_file
from rulewright.cli.saving import require_new_yaml
from rulewright.loading.sheets import read_sheet
from rulewright.model.rules import Input, PlainValue, Sheet
from rulewright.model.showing import show_as_typed, show_list_change
from rulewright.problems import Mistake, UsageError
from rulewright.problems.wording import joined
from rulewright.ruleset import as_usage_error
from rulewright.running.participants import Individual
from rulewright.running.result import Game, Result
from rulewright.sheets.aftermath import THE_ACTOR, Aftermath
from rulewright.sheets.gathering import ACTOR, Actor, assemble, members_in
from rulewright.sheets.sheet_text import require_as_intended, with_values

_MOST_NAMES = 5


def require_keepable(arguments: Namespace) -> None:
    if (arguments.times or 1) > 1:
        hint = "Each of the rolls starts from the same sheets. Leave out `--times`."
        raise UsageError("`--save` and `--save-as` are for one roll.", hint)
    if arguments.save_as is not None:
        require_new_yaml(arguments.save_as)


def files_named(arguments: Namespace) -> list[Path]:
    """All that could be sheets to save, as far as can be told without reading any."""
    words = [*arguments.sheets, *(part for text in arguments.inputs.values() for part in (text, *members_in(text)))]
    sheets = filter(is_a_file, (Path(word.strip()) for word in words))
    return [*sheets, *([] if arguments.save_as is None else [Path(arguments.save_as)])]


def keep(request: Invocation, result: Result, arguments: Namespace) -> list[str]:
    """Gives an account of what was saved, and of what was not."""
    saver = _Saver(request, result, arguments.sheets)
    if arguments.save:
        saver.revise_sheets()
    if arguments.save_as is not None:
        saver.add_sheet(Path(arguments.save_as))
    replace_all(list(saver.revisions.values()), "during the roll")
    return [*saver.account, *saver.unsaved(arguments.save)] or ["Nothing changed, so nothing was saved."]


def _change(name: str, old: PlainValue | None, new: PlainValue | None) -> str:
    if isinstance(new, list):
        return f"{name} {show_list_change(old if isinstance(old, list) else [], new)}"
    return f"{name} " + " → ".join(show_as_typed(value) for value in (old, new) if value is not None)


def _why_unsaved(owner: Individual | None, was_asked: bool) -> str:
    if not was_asked:
        return "`--save-as` writes only the actor's own inputs"
    if owner is None:
        return "it is `shared`, and no `--sheet` has a line for it"
    if all(sheet.path for sheet in owner.sheets):
        return "the actor has no sheet file"
    return f"{owner.name} is an entry of `characters`"


def _named(newcomers: list[Individual]) -> str:
    if len(newcomers) <= _MOST_NAMES:
        return joined(one.name for one in newcomers)
    kinds = Counter(one.sheets[0].name or one.sheets[0].label for one in newcomers)
    return joined(kind + f"*{count}" * (count > 1) for kind, count in kinds.items())


class _Saver:
    def __init__(self, request: Invocation, result: Result, sheets: list[str]) -> None:
        ruleset = request.ruleset
        game, self.rules, self.result = Game(ruleset.analysis), ruleset.analysis.rules, result
        with as_usage_error():
            self.participants = result.participants or assemble(
                game,
                ruleset.find_action(request.action),
                {ACTOR: Actor([as_character(ruleset, sheet) for sheet in sheets]), **request.inputs},
            )
        self.aftermath = Aftermath(game, self.participants, result)
        self.revisions: dict[str, Revision] = {}
        self.account: list[str] = []

    def revise_sheets(self) -> None:
        self._refuse_half_a_move()
        for number, individual in enumerate(self.participants.individuals, THE_ACTOR):
            if not individual.paths:
                continue
            sheets, changes = individual.sheets, self.aftermath.changes_of(number).items()
            values = self.aftermath.revision(number, {one: new for one, new in changes if self._homes(sheets, one)})
            for sheet in sheets:
                here = {one.name: new for one, new in values.items() if sheet in self._homes(sheets, one)}
                self._revise(sheet, here, individual.prefix)

    def _refuse_half_a_move(self) -> None:
        """What came off a shared list that is not saved would be in two places; what went onto it, in none."""
        sheets = self.participants.individuals[0].sheets
        for wanted in self.aftermath.changes_of(THE_ACTOR):
            if wanted.shared and wanted.contents and not self._homes(sheets, wanted):
                table = wanted.contents.table
                is_full = table and wanted.default and wanted.default.span.text == f"all({table.name})"
                line = f"{wanted.name}: {wanted.default.span.text if is_full and wanted.default else '[...]'}"
                message = f"Nothing was saved, as `{wanted.name}` is `shared`, and no `--sheet` has a line for it."
                raise UsageError(message, f"Write `{line}` in a file for the scene, and give that with `--sheet` too.")

    def add_sheet(self, path: Path) -> None:
        actor, values = self.participants.individuals[0], self.aftermath.new_sheet(THE_ACTOR)
        names = [*(sheet.name for sheet in actor.sheets), *(sheet.label for sheet in self._own(actor.sheets))]
        heading = {} if "name" in self.rules.inputs else {"name": next(filter(None, names), path.stem)}
        self._propose(Revision(path, None, with_values(b"", {**heading, **values})), values)
        self.account.append(f"Wrote {path}.")

    def unsaved(self, was_asked: bool) -> list[str]:
        lines = [
            f"Not saved: {_change(name, change['from'], change['to'])}, as {_why_unsaved(owner, was_asked)}."
            for name, change in self.result.changes.items()
            if not ((owner := self.participants.owner_of(name)) and owner.is_new)
            if self.participants.places[name] not in self.aftermath.kept
        ]
        newcomers = [individual for individual in self.participants.individuals if individual.is_new]
        return lines + [f"Not saved: {_named(newcomers)}, who came in with this roll."] * bool(newcomers)

    def _own(self, sheets: tuple[Sheet, ...]) -> list[Sheet]:
        return [sheet for sheet in sheets if not self.rules.holds_only_the_scene(sheet)]

    def _homes(self, sheets: tuple[Sheet, ...], wanted: Input) -> list[Sheet]:
        """Sheets must agree, so an input goes to all that have it; or to none, if one cannot be written."""
        if having := [sheet for sheet in sheets if wanted.name in sheet.values]:
            return having if all(sheet.path for sheet in having) else []
        return [] if wanted.shared else [sheet for sheet in self._own(sheets) if sheet.path][:1]

    def _revise(self, sheet: Sheet, values: dict[str, PlainValue], prefix: str) -> None:
        if values and sheet.path and sheet.source and os.path.realpath(sheet.path) not in self.revisions:
            old = sheet.source.data
            self._propose(Revision(sheet.path, old, with_values(old, values)), sheet.values | values)
            lists = [name for name, value in values.items() if isinstance(value, list)]
            singles = [_change(name, sheet.values.get(name), new) for name, new in values.items() if name not in lists]
            parts = [", ".join(singles), *(self._change_of_list(name, prefix) for name in lists)]
            self.account.append(f"Saved {sheet.path}: {'; '.join(filter(None, parts))}.")

    def _change_of_list(self, name: str, prefix: str) -> str:
        """With all the values of its entries, though the sheet states only some."""
        change = self.result.changes.get(prefix + name)
        return _change(name, change["from"], change["to"]) if change else f"{name} as it was"

    def _propose(self, revision: Revision, intended: dict[str, PlainValue]) -> None:
        read: dict[str, PlainValue] = {}
        with suppress(Mistake, UsageError):
            read = read_sheet(Path("sheet.yaml"), self.rules, {"sheet.yaml": revision.new}).values
        require_as_intended(read, intended, f"`{revision.path}`", "Make the change by hand.")
        self.revisions[os.path.realpath(revision.path)] = revision

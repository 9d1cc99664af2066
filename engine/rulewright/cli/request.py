"""From the words of a command line to a ruleset, an action and its inputs."""

import re
import shlex
import sys
from argparse import Namespace
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import rulewright
from rulewright.api import with_action_for
from rulewright.cli.arguments import too_few_words
from rulewright.cli.output import complain_of_problems
from rulewright.loading.locations import MAIN_FILES, is_rule_file
from rulewright.loading.sheets import read_sheet
from rulewright.model.rules import Input, Sheet
from rulewright.notation.dice import DICE
from rulewright.notation.words import fold_name, fold_word
from rulewright.problems import Code, Problem, UsageError
from rulewright.problems.wording import counted, quoted, suggest
from rulewright.reports.terminal import Paint
from rulewright.ruleset import Ruleset, as_usage_error
from rulewright.sheets.gathering import ACTOR, Actor, agreed_values, find_character, members_in

_LOOKS_LIKE_DICE = re.compile(rf"{DICE.pattern}\s*([-+]\s*[0-9].*)?", re.IGNORECASE)


class Invocation(NamedTuple):
    ruleset: Ruleset
    action: str
    inputs: dict[str, object]


def whole_ruleset(name: str) -> str:
    """A file that is part of a ruleset stands for all of it, as it does for `check`."""
    path = Path(name)
    if is_rule_file(path) and path.name not in MAIN_FILES:
        from rulewright.loading.discovery import Finder

        return str(Finder().owner(path))
    return name


def load(name: str, house_rules: Sequence[str]) -> Ruleset:
    """A house rule that has no effect, undoes another or costs a file is named; other warnings are only counted."""
    ruleset = rulewright.load(whole_ruleset(name), house_rules)
    if clashes := [
        problem for problem in ruleset.warnings if problem.code in (Code.NO_CHANGE, Code.OVERWRITES, Code.LEFT_OUT)
    ]:
        complain_of_problems(clashes)
    if len(ruleset.warnings) > len(clashes):
        mention_warnings(ruleset.warnings, [name], house_rules)
    return ruleset


def mention_warnings(warnings: Collection[Problem], names: Sequence[str], house_rules: Sequence[str] = ()) -> None:
    command = shlex.join(["rulewright", "check", *names, *(word for one in house_rules for word in ("--with", one))])
    paint, message = Paint(sys.stderr), f"The rules have {counted(len(warnings), 'warning')}. See `{command}`."
    print(paint("note:", "yellow"), paint(message), file=sys.stderr)


def is_a_file(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file()
    return False


def as_character(ruleset: Ruleset, typed: str) -> Sheet | str:
    """A file wins over an entry of `characters`."""
    path, rules = Path(typed.strip()), ruleset.analysis.rules
    if not (is_a_file(path) or path.suffix.lower() in (".yaml", ".yml") or not ruleset.analysis.roles):
        if is_a_file(Path(f"{path}.yaml")) and fold_word(typed) not in rules.characters:
            raise UsageError(f"There is no character or sheet called {quoted(typed)}.", f"Did you mean `{path}.yaml`?")
        return typed
    with as_usage_error():
        return read_sheet(path, rules)


def with_sheets(
    ruleset: Ruleset, sheets: Sequence[str], typed: dict[str, str], action: str | None
) -> dict[str, object]:
    """What is typed wins over the sheets, which must agree with one another."""
    overridden, rules = frozenset(map(fold_name, typed)), ruleset.analysis.rules
    actor = [as_character(ruleset, sheet) for sheet in sheets]
    with as_usage_error():
        found = {sheet: find_character(rules, character) for sheet, character in zip(sheets, actor, strict=True)}
        values = agreed_values(found, overridden)
    if not ruleset.analysis.roles or action is None:
        return {**values, **typed}
    own = rules.actions[fold_name(action)].inputs if fold_name(action) in rules.actions else {}
    inputs = {name: _typed_for(ruleset, own.get(fold_name(name)), text) for name, text in typed.items()}
    return {ACTOR: Actor(actor, overridden), **inputs}


def _typed_for(ruleset: Ruleset, wanted: Input | None, text: str) -> object:
    if wanted and wanted.type.is_plural:
        return [as_character(ruleset, name) for name in members_in(text)]
    return as_character(ruleset, text) if wanted and wanted.holds_characters else text


def request_of(arguments: Namespace) -> Invocation:
    name, action = arguments.ruleset, arguments.action
    if arguments.formula is not None:
        ruleset = rulewright.formula(arguments.formula, None if name is None else load(name, arguments.house_rules))
        return Invocation(
            ruleset, rulewright.FORMULA, with_sheets(ruleset, arguments.sheets, arguments.inputs, rulewright.FORMULA)
        )
    if name is None:
        raise too_few_words(arguments.command)
    if action is None and _LOOKS_LIKE_DICE.fullmatch(name):
        raise UsageError("To use dice without a ruleset, give them as a formula.", f"Write `--formula '{name}'`.")
    ruleset = load(name, arguments.house_rules)
    if action is None:
        raise UsageError("Which action?", suggest("", ruleset.actions))
    if (table := ruleset.analysis.rules.tables.get(fold_name(action))) and table.rolling:
        is_read = arguments.command == "roll" and arguments.format != "json"
        ruleset, action = with_action_for(table.name, ruleset, is_read and bool(table.columns)), rulewright.FORMULA
    return Invocation(ruleset, action, with_sheets(ruleset, arguments.sheets, arguments.inputs, action))

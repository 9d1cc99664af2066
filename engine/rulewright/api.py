"""Loading and checking, from a name or a path."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rulewright import limits
from rulewright.checking import analyse
from rulewright.checking.analysis import Analysis
from rulewright.loading.build_formula import with_formula
from rulewright.loading.build_rules import build_rules
from rulewright.loading.files import Stack, require_same_root
from rulewright.loading.locations import locate
from rulewright.loading.storage import DISK, Files, Storage, storage_for
from rulewright.model.scores import ScoreWords
from rulewright.problems import Code, Mistake, Problem, Report, RuleError, Source, Span, UsageError
from rulewright.problems.wording import listed
from rulewright.ruleset import Ruleset, as_path, as_usage_error, is_list
from rulewright.running.defaults import check_characters
from rulewright.running.result import Game

Location = str | os.PathLike[str]


class Loaded(NamedTuple):
    """What came of reading a ruleset: `ruleset` is None if any of `problems` is an error."""

    ruleset: Ruleset | None
    problems: list[Problem]
    files: list[Path]
    # It is there in spite of errors, unless a file was lost.
    analysis: Analysis | None = None
    storage: Storage = DISK


def read(ruleset: Location, house_rules: Iterable[Location] = (), *, files: Files | Storage | None = None) -> Loaded:
    limits.make_room_for_nesting()
    others = house_rules if is_list(house_rules) else [house_rules] if house_rules else []
    locations = [as_path(location, "A ruleset or a house rule") for location in (ruleset, *others)]
    storage = storage_for(files)
    with as_usage_error():
        paths = [locate(location, storage=storage) for location in locations]
    whole, stack = _read(paths, storage, has_optional=True)
    if whole.ruleset or not (stack.optional and any(one.is_house_rule for one in stack.documents.values())):
        return whole
    rest = _read(paths, storage, has_optional=False)[0]
    if not rest.analysis or not rest.ruleset:
        return whole
    problems = [*_as_left_out(whole.problems, stack.optional), *rest.problems]
    return rest._replace(ruleset=Ruleset(rest.analysis, problems), problems=problems)


def _as_left_out(problems: list[Problem], files: list[Path]) -> list[Problem]:
    """The first error that they have with the house rules, as a warning."""
    first = next(problem for problem in problems if problem.severity == "error")
    message = f"The house rules do not fit {listed(file.name for file in files)}, so that is left out. {first.message}"
    return [first._replace(severity="warning", code=Code.LEFT_OUT, message=message)]


def _read(paths: list[Path], storage: Storage, has_optional: bool) -> tuple[Loaded, Stack]:
    stack = Stack(Report(), storage, has_optional)
    try:
        analysis, report = _checked(stack, paths) if _is_read_whole(stack, paths) else (None, stack.report)
        if analysis and analysis.rules.characters and not report.failed:
            check_characters(Game(analysis), report)
        if analysis and analysis.rules.amendments and not report.failed:
            # Only a house rule needs it, and it is slow to import.
            from rulewright.comparing.unsaid import warn_of_unsaid

            warn_of_unsaid(analysis, report)
    except RuleError as too_many:
        return Loaded(None, list(too_many.problems), stack.files, None, storage), stack
    problems = report.problems
    checked = Ruleset(analysis, problems) if analysis and not report.failed else None
    return Loaded(checked, problems, stack.files, analysis, storage), stack


def _is_read_whole(stack: Stack, paths: list[Path]) -> bool:
    documents = []
    for path in paths:
        try:
            documents.append(stack.add(path))
        except Mistake as mistake:
            stack.report.note(mistake, Span(Source(str(path), b""), 0, 0))
            return False
    if not (stack.whole and (own := documents[0])):
        return False
    with as_usage_error():
        for document in filter(None, documents[1:]):
            require_same_root(document, own)
    return True


def _checked(stack: Stack, paths: list[Path]) -> tuple[Analysis | None, Report]:
    # Examples were written for one file's rules, and not for them with more on top.
    has_examples = len(paths) == 1
    score_words: ScoreWords | None = {}
    try:
        while score_words is not None:
            report = stack.report.copy()
            analysis = analyse(build_rules(stack, has_examples, report, score_words), report)
            score_words = analysis.more_score_words(score_words)
    except RecursionError:
        message = f"The rules are nested past the limit of {limits.FORMULA_DEPTH} levels."
        report.error(stack.documents[stack.storage.resolve(paths[0])].trees[0].span, Code.LIMIT, message)
        return None, report
    return analysis, report


def load(ruleset: Location, house_rules: Iterable[Location] = (), *, files: Files | None = None) -> Ruleset:
    """Load a bundled name, a YAML file or a folder, with `house_rules` on top in order.

    With `files`, which maps paths to text or bytes, paths are looked up there and never on disk.
    Raises RuleError, with every problem, if the rules have an error; UsageError if they cannot be found.
    """
    loaded, problems, *_ = read(ruleset, house_rules, files=files)
    if loaded is None:
        raise RuleError(problems)
    return loaded


def check(ruleset: Location, house_rules: Iterable[Location] = (), *, files: Files | None = None) -> list[Problem]:
    """Every error and warning in a ruleset, in file order. Unlike `load`, it does not raise for them."""
    return read(ruleset, house_rules, files=files).problems


def formula(text: str, ruleset: Ruleset | None = None) -> Ruleset:
    """A ruleset whose action FORMULA has `text` as its effect `value`. It may use the names of `ruleset`."""
    if not isinstance(text, str) or not isinstance(ruleset, Ruleset | None):
        raise UsageError("`formula` takes text, such as `2d6`, and perhaps a ruleset that `load` gave.")
    return with_action_for(text, ruleset)


def with_action_for(text: str, ruleset: Ruleset | None, lists_cells: bool = False) -> Ruleset:
    limits.make_room_for_nesting()
    rules = ruleset.analysis.rules if ruleset else None
    score_words: ScoreWords | None = ruleset.analysis.more_score_words({}) or {} if ruleset else {}
    while score_words is not None:
        report = Report()
        analysis = analyse(with_formula(rules, text, report, score_words, lists_cells), report)
        score_words = analysis.more_score_words(score_words)
    if report.failed:
        raise RuleError([problem for problem in report.problems if problem.severity == "error"])
    return Ruleset(analysis, ruleset.warnings if ruleset else ())

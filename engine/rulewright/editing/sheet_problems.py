"""The mistakes in a character sheet, whose game is told by its scores."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rulewright.editing.desk import Desk, Findings, Reading
from rulewright.editing.drafts import Draft
from rulewright.editing.findings import finding_of
from rulewright.loading.files import read_source
from rulewright.loading.locations import is_rule_file
from rulewright.loading.reader import Allowance, read_yaml
from rulewright.loading.sheets import is_a_sheet_for, read_sheet
from rulewright.loading.storage import Storage
from rulewright.loading.tree import Mapping
from rulewright.model.rules import Rules
from rulewright.problems import Error, Problem, Report, RuleError, Source, UsageError


def findings_on_sheet(desk: Desk, path: Path) -> Findings:
    """By the game nearby that it fits best. Empty if it is a sheet for none."""
    tried = [(game, _problems(path, rules, desk.storage)) for game, rules in _games_of(desk, path)]
    if not tried:
        return {}
    game, problems = min(tried, key=lambda pair: len(pair[1]))
    assistant = game.assistant()
    return {desk.storage.resolve(path): [finding_of(assistant, problem) for problem in problems]}


def is_a_sheet(desk: Desk, path: Path) -> bool:
    return bool(_games_of(desk, path))


def _games_of(desk: Desk, path: Path) -> list[tuple[Reading, Rules]]:
    if not (tree := _keys_in(path, desk.storage)):
        return []
    games = [(one, one.last_good.rules) for one in desk.nearest(path) if one.last_good]
    return [(game, rules) for game, rules in games if is_a_sheet_for(tree, rules)]


def _keys_in(path: Path, storage: Storage) -> Mapping | None:
    """Of a file that is half written, only the keys."""
    with suppress(Error):
        if is_rule_file(path, storage):
            source = read_source(path, Allowance(), storage)
            if not isinstance(tree := read_yaml(source, Report(), Allowance()), Mapping):
                keys = [piece.text for piece in Draft(source.lines).pieces if piece.is_key and not piece.above]
                outline = json.dumps({key: [] for key in keys}, ensure_ascii=False)
                tree = read_yaml(Source(source.name, outline.encode(errors="replace")), Report(), Allowance())
            return tree if isinstance(tree, Mapping) and tree.entries else None
    return None


def _problems(path: Path, rules: Rules, storage: Storage) -> Sequence[Problem]:
    try:
        read_sheet(path, rules, storage)
    except (UsageError, RuleError) as error:
        return error.problems
    return ()

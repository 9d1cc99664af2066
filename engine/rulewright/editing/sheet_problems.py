"""The mistakes in a character sheet, whose game is told by its scores."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rulewright.editing.desk import Desk, Findings, Reading
from rulewright.editing.drafts import Draft
from rulewright.editing.findings import finding_of
from rulewright.loading.files import read_source
from rulewright.loading.locations import is_rule_file
from rulewright.loading.reader import Allowance
from rulewright.loading.sheets import FOR_READERS, read_sheet
from rulewright.notation.words import fold_name
from rulewright.problems import Error, Problem, RuleError, UsageError


def findings_on_sheet(desk: Desk, path: Path) -> Findings:
    """By the game that it fits best. Empty if it is no sheet."""
    games = games_of_sheet(desk, path)
    tried = [(game, _problems(desk, path, game)) for game in games]
    if not tried:
        return {}
    game, problems = min(tried, key=lambda pair: len(pair[1]))
    assistant = game.assistant()
    return {desk.storage.resolve(path): [finding_of(assistant, problem) for problem in problems]}


def games_of_sheet(desk: Desk, path: Path) -> list[Reading]:
    """Those nearby that know at least half of its scores."""
    scores = set[str]()
    with suppress(Error):
        if is_rule_file(path, desk.storage):
            pieces = Draft(read_source(path, Allowance(), desk.storage).lines).pieces
            scores = {fold_name(one.text) for one in pieces if one.is_key and not one.above}.difference(FOR_READERS)
    games = desk.nearest(path) if scores else []
    return [
        one for one in games if one.last_good and 2 * len(scores & one.last_good.rules.inputs.keys()) >= len(scores)
    ]


def _problems(desk: Desk, path: Path, game: Reading) -> Sequence[Problem]:
    assert game.last_good
    try:
        read_sheet(path, game.last_good.rules, desk.storage)
    except (UsageError, RuleError) as error:
        return error.problems
    return ()

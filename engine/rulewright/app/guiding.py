"""The step that a first author has come to."""

from collections.abc import Iterable

import yaml

from rulewright.app.asking import Data
from rulewright.checking.analysis import Analysis
from rulewright.editing import Edit
from rulewright.editing.drafts import Draft
from rulewright.editing.layout import added_under, lines_of_entry
from rulewright.problems import Code, Problem
from rulewright.starting.guide import in_own_names, progress_in, steps


def step_in(analysis: Analysis, problems: Iterable[Problem], draft: Draft, file: str) -> tuple[Data, Edit | None]:
    """With the edit that does it, unless the author has begun to type that."""
    gaps = {one.line - 1 for one in problems if one.code == Code.GAP and one.file == file}
    keys = {one: draft.key_at(("actions", one.name)) for one in analysis.rules.actions.values()}
    with_gaps = [one for one, key in keys.items() if key and gaps.intersection(lines_of_entry(draft, key))]
    done, action, under = progress_in(analysis, with_gaps)
    step, key = in_own_names(steps()[done], analysis.rules), draft.key_at(("actions",))
    if under:
        key = draft.piece_of(under.span) if under.span.source.name == file else None
    edit = None
    if key and step.yaml and not any(draft.key_at((*key.keys, name)) for name in yaml.safe_load(step.yaml)):
        edit = added_under(draft, key, step.yaml)
    return step._asdict() | {"number": done + 1, "of": len(steps()), "action": action.name if action else ""}, edit

"""The step that a first author has come to."""

from rulewright.app.asking import Data
from rulewright.checking.analysis import Analysis
from rulewright.editing import Edit
from rulewright.editing.drafts import Draft
from rulewright.editing.layout import added_under
from rulewright.starting.guide import progress_in, steps


def step_in(analysis: Analysis, draft: Draft, file: str) -> tuple[Data, Edit | None]:
    """With the edit that does it."""
    done, action, under = progress_in(analysis)
    step, key = steps()[done], draft.key_at(("actions",))
    if under:
        key = draft.piece_of(under.span) if under.span.source.name == file else None
    edit = added_under(draft, key, step.yaml) if key and step.yaml else None
    return step._asdict() | {"number": done + 1, "of": len(steps()), "action": action.name if action else ""}, edit

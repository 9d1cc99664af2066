"""An author's words for what a form shows."""

from functools import lru_cache

from rulewright.app.asking import Request
from rulewright.app.workspace import workspace_for
from rulewright.model.values import Thing
from rulewright.reports.handout.excerpts import Excerpts
from rulewright.reports.pages import blocks_as_html

_excerpts = lru_cache(maxsize=2)(Excerpts)


def rule_as_html(thing: Thing, request: Request) -> str:
    """It is empty where the `about` will do."""
    workspace = workspace_for(request)
    blocks = _excerpts(workspace.ruleset(request.ticked).analysis, workspace.storage).of(thing)
    return blocks_as_html(blocks) if blocks else ""

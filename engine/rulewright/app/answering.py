"""From a request to its answer."""

from collections.abc import Callable
from importlib import import_module

from rulewright.app.asking import Data, Request
from rulewright.app.errors import error_as_data
from rulewright.odds.options import Watch
from rulewright.problems import Error, UsageError
from rulewright.reports.data import to_json

# The module that has the function for each `ask`. It is imported when first needed, so that a roll waits for no other.
_MODULES = {
    "game": "games",
    "gallery": "games",
    "form": "forms",
    "table": "table",
    "roll": "rolls",
    "odds": "odds",
    "worth": "worth",
    "handout": "handouts",
    "read_sheets": "sheets",
    "write_sheet": "saving",
    **dict.fromkeys(("start", "copy", "bake"), "projects"),
    **dict.fromkeys(("pack", "unpack"), "archives"),
    **dict.fromkeys(("check", "complete", "hover", "definition", "examples"), "edits"),
    **dict.fromkeys(("add_file", "add_house_rule", "rename_file", "delete_file"), "filing"),
    **dict.fromkeys(("mentions", "rename"), "naming"),
    "trial": "trying",
    "paste": "pasting",
}


def answer(request: str, watch: Watch, on_draft: Callable[[str], object] = lambda _: None) -> str:
    """Both are JSON, as are any drafts of the answer. If it cannot be done, the answer has only `error`."""
    try:
        asked = Request.of(request, watch, lambda draft: on_draft(to_json(draft)))
        if asked.ask not in _MODULES:
            raise UsageError("The page asked for something that this Rulewright does not know.", "Reload the page.")
        found: Data = getattr(import_module(f"rulewright.app.{_MODULES[asked.ask]}"), asked.ask)(asked)
    except Error as error:
        found = {"error": error_as_data(error)}
    return to_json(found)

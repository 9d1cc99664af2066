"""Roll and Odds. Each answers with what the command line prints, and with that command line."""

import shlex
from collections.abc import Callable
from typing import TypedDict

from rulewright.editing.trials import Trial
from rulewright.loading.locations import MAIN_FILES
from rulewright.loading.storage import DISK
from rulewright.lsp.features import Asked
from rulewright.odds.options import OddsOptions, Watch
from rulewright.problems import Error, RuleError, UsageError
from rulewright.reports.blocks import as_text
from rulewright.reports.problems import problem_as_text
from rulewright.reports.terminal import Paint, printable


class Shown(TypedDict):
    title: str
    text: str


def roll(asked: Asked | None, name: str) -> Shown:
    return _shown(asked, "roll", name, Trial.roll)


def odds(asked: Asked | None, name: str, watch: Watch) -> Shown:
    def work_out(trial: Trial) -> tuple[list[str], list[str]]:
        return list(as_text(trial.odds(OddsOptions(may_estimate=True), watch), Paint())), []

    return _shown(asked, "odds", name, work_out)


def _shown(asked: Asked | None, command: str, name: str, work: Callable[[Trial], tuple[list[str], list[str]]]) -> Shown:
    trial, options = None, list[str]()
    try:
        if not (asked and asked.home):
            raise UsageError("This does not look like a rule file.")
        if not (ruleset := asked.home.loaded.ruleset):
            raise RuleError([problem for problem in asked.home.loaded.problems if problem.severity == "error"])
        trial = Trial(ruleset, name, lists_cells=command == "roll")
        lines, options = work(trial)
    except RuleError as error:
        lines = [problem_as_text(problem, Paint()) for problem in error.problems]
        lines += ["The roll so far:", *(f"  {line}" for line in error.working)] if error.working else []
    except Error as error:
        lines = [f"error: {error}"]
    notes = [trial.given] if trial and trial.given else []
    notes += ["Each question got its usual answer."] * ("--usual" in options)
    if asked and trial and (place := _place_of_the_rules(asked)):
        words = ["rulewright", command, place, name, *trial.arguments, *options]
        notes.append(f"The same, from the saved files: {shlex.join(words)}")
    text = "\n\n".join(filter(None, ["\n".join(lines), "\n".join(notes)]))
    return {"title": printable(f"{command.capitalize()}: {name}"), "text": printable(text)}


def _place_of_the_rules(asked: Asked) -> str | None:
    """As it is typed in the author's folder; None if they have never been saved."""
    if not (asked.home and DISK.is_file(main := asked.home.main)):
        return None
    place = main.parent if main.name in MAIN_FILES else main
    folder = next(filter(place.is_relative_to, asked.documents.folders), None)
    return (place.relative_to(folder) if folder else place).as_posix()

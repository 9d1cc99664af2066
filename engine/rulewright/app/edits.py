"""The editor's questions."""

from pathlib import Path

from rulewright.api import Loaded
from rulewright.app.asking import Data, Request
from rulewright.app.errors import problem_as_data
from rulewright.app.guiding import step_in
from rulewright.app.offsets import Offsets, text_of_file
from rulewright.app.workspace import Workspace, workspace_for
from rulewright.checking.analysis import Analysis
from rulewright.editing import Assistant, Fix, Position
from rulewright.editing.drafts import Draft, route
from rulewright.editing.findings import Finding, advice_on, failures_of, finding_of
from rulewright.editing.layout import without_lines
from rulewright.editing.readings import first_with, sound_analysis
from rulewright.examples import Tested, run_examples
from rulewright.loading.locations import display_name
from rulewright.loading.storage import BUNDLED
from rulewright.problems import Problem
from rulewright.reports.findings import findings_of_check, findings_of_examples
from rulewright.starting.guide import MARKER

# For the one file that was last edited, the latest analysis from while it could be read.
_last_good: dict[tuple[str, str], Analysis] = {}


def _reading(workspace: Workspace, file: str) -> tuple[Loaded, bool]:
    """The game or the house rule that the file is part of; or, with False, the game that it is no part of."""
    house_rules = [one.path for one in workspace.house_rules.values()]
    mains = [path for path in house_rules if display_name(path) == file] or [workspace.root, *house_rules]
    loaded = first_with(file, map(workspace.read, mains))
    return loaded or workspace.read(workspace.root), loaded is not None


def _own_mains(workspace: Workspace) -> list[Path]:
    mains = [workspace.root, *(one.path for one in workspace.house_rules.values())]
    return [main for main in mains if not main.is_relative_to(BUNDLED)]


class _OpenFile:
    def __init__(self, request: Request) -> None:
        self.workspace = workspace_for(request)
        self.file = request.file or display_name(self.workspace.given[0])
        self.loaded, self.is_in_use = _reading(self.workspace, self.file)
        key = request.game, self.file
        if analysis := sound_analysis(self.loaded):
            _last_good.clear()
            _last_good[key] = analysis
        self.assistant = Assistant(self.loaded, _last_good.get(key))
        self._offsets: dict[str, Offsets] = {}
        self.at = self.offsets(self.file).position(request.offset)

    def offsets(self, file: str) -> Offsets:
        if file not in self._offsets:
            self._offsets[file] = Offsets(text_of_file(self.workspace, file))
        return self._offsets[file]

    def placed(self, problem: Problem) -> Data:
        return self.shown(finding_of(self.assistant, problem))

    def shown(self, finding: Finding) -> Data:
        offsets = self.offsets(finding.problem.file)
        fixes = {"fix": offsets.of_fix(finding.fix), "drop": offsets.of_fix(finding.drop)}
        return problem_as_data(finding.problem) | offsets.between(finding.start, finding.end) | fixes

    def failures(self, tested: Tested) -> list[Data]:
        return list(map(self.shown, failures_of(self.assistant, tested)))

    def advice(self) -> list[Data]:
        return list(map(self.shown, advice_on(self.assistant, self.loaded.ruleset, self.workspace.project["files"])))

    def guide(self) -> Data | None:
        """`step` is None while the rules have a mistake."""
        offsets = self.offsets(self.file)
        if offsets.lines[0].strip() != MARKER:
            return None
        draft, step, edit = Draft(offsets.lines), None, None
        if self.loaded.ruleset:
            step, edit = step_in(self.loaded.ruleset.analysis, self.loaded.problems, draft, self.file)
        close = without_lines(draft, range(2 if offsets.lines[1:2] == [""] else 1))
        return {
            "step": step,
            "fix": offsets.of_fix(Fix("Write it for me", (edit,)) if edit else None),
            "close": offsets.of_fix(Fix("Put the guide away", (close,))),
        }


def keys_at_caret(request: Request) -> tuple[str, ...]:
    offsets = Offsets(text_of_file(workspace_for(request), request.file))
    draft, line = Draft(offsets.lines), offsets.position(request.offset).line
    piece = draft.piece_before(draft.offset(Position(line, len(draft.lines[line]))))
    return route(piece.keys) if piece else ()


def check(request: Request) -> Data:
    opened = _OpenFile(request)
    files = opened.workspace.project["files"]
    # An edit can break a house rule in another file. While this one has errors, those come first.
    others = [opened.workspace.read(main) for main in _own_mains(opened.workspace)] if opened.loaded.ruleset else []
    return {
        "file": opened.file,
        "problems": list(map(opened.placed, findings_of_check([opened.loaded, *others]).problems)) + opened.advice(),
        "guide": opened.guide(),
        # While there is an error, the file that would include it may be unreadable.
        "is_stray": not opened.is_in_use and opened.loaded.ruleset is not None,
        "bundled": [name for name in map(display_name, opened.loaded.files) if name not in files],
        "bundled_text": "" if opened.file in files else text_of_file(opened.workspace, opened.file),
    }


def complete(request: Request) -> Data:
    opened = _OpenFile(request)
    if not (found := opened.assistant.complete(opened.file, opened.at)):
        return {}
    return {"from": opened.offsets(opened.file).of(found.start), "offers": [one._asdict() for one in found.offers]}


def hover(request: Request) -> Data:
    opened = _OpenFile(request)
    if not (found := opened.assistant.hover(opened.file, opened.at)):
        return {}
    return opened.offsets(opened.file).between(found.start, found.end) | {"title": found.title, "lines": found.lines}


def definition(request: Request) -> Data:
    opened = _OpenFile(request)
    if not (found := opened.assistant.definition(opened.file, opened.at)):
        return {}
    return opened.offsets(found.source.name).between(found.start, found.end) | {"file": found.source.name}


def examples(request: Request) -> Data:
    """Of the game and of each house rule in the project, as `rulewright test` runs them."""
    opened = _OpenFile(request)
    workspace, tested, broken = opened.workspace, [], []
    own = _own_mains(workspace) or workspace.given[:1]
    for done, loaded in enumerate(map(workspace.read, own)):
        if not loaded.ruleset:
            broken.append(loaded)
            continue
        for number, one in enumerate(run_examples(loaded.ruleset), 1):
            tested.append(one)
            request.watch(done + number / len(loaded.ruleset.analysis.rules.examples), len(own))
    findings = findings_of_examples(tested, broken)
    failures = {
        problem: placed for one in tested for problem, placed in zip(one.problems, opened.failures(one), strict=True)
    }
    problems = [failures.get(problem) or opened.placed(problem) for problem in findings.problems]
    return {"summary": findings.summary, "problems": problems}

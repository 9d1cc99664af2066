"""Does `new` stand as a step, and is each character that it can bring in whole?"""

from rulewright.built_ins.making import NEW
from rulewright.checking.analysis import Analysis
from rulewright.model.rules import Action
from rulewright.notation.syntax import Call
from rulewright.problems import Code, Report, blame
from rulewright.problems.wording import listed


def check_newcomers(analysis: Analysis, report: Report) -> None:
    actions = analysis.rules.every(Action)
    steps = {call: action for action in actions for call in map(analysis.call_of_new, action.all_steps) if call}
    for call in (one for one in analysis.arguments if analysis.references.get(one.name) is NEW):
        if call in steps:
            _check_sheets(analysis, steps[call], call, report)
        else:
            hint = "Give it a step of its own under `do`, and read that by its name."
            report.error(call.span, Code.BAD_STEP, "`new` brings characters in, and a formula changes nothing.", hint)


def _check_sheets(analysis: Analysis, action: Action, call: Call, report: Report) -> None:
    given = {analysis.references.get(name) for name, _ in call.keywords}
    read = {wanted for owner, wanted in analysis.roles[action].reads if owner is call} - given
    needed = [wanted for wanted in analysis.rules.inputs.values() if wanted in read and not wanted.default]
    for entry in analysis.findings.newcomers[call].kinds if call in analysis.findings.newcomers else ():
        lacking = [wanted.name for wanted in needed if wanted.name not in entry.sheet.values]
        if lacking and not report.failed:
            message = f"`{action.name}` needs {listed(lacking)} of a new `{entry.name}`."
            hint = f"Add it to that character ({entry.span.where}), or give it to `new`, as `{lacking[0]}=...`."
            report.error(blame(entry.span, call.span), Code.MISSING_INPUT, message, hint)

"""A `label_if_no` that could never be shown."""

from rulewright.checking.analysis import Analysis
from rulewright.model.values import Definition, Kind
from rulewright.problems import Code, Report


def check_labels(analysis: Analysis, report: Report) -> None:
    rules = analysis.rules
    for value in rules.things():
        if not (isinstance(value, Definition) and value.notes.label_if_no) or value in rules.borrowed.unseen:
            continue
        found = analysis.types.get(value)
        if value not in analysis.labelling or (found and found.kind not in (Kind.FLAG, Kind.UNKNOWN)):
            hint = "It is for a top-level value that is yes or no, with no dice and no parameters."
            report.warning(value.span, Code.WRONG_TYPE, "This value's `label_if_no` can label nobody.", hint)

"""What lists and forms show of the rules."""

from rulewright.checking.analysis import Analysis
from rulewright.model.rules import ME, Action, Character, Input


def shown_inputs(analysis: Analysis, action: Action) -> list[Input]:
    """Those that must be given come first. What it reads only of other characters, or only sets, is left out."""
    inputs = [wanted for wanted in analysis.inputs[action].values() if not wanted.hidden or not wanted.default]
    if roles := analysis.roles.get(action):
        inputs = [wanted for wanted in inputs if not wanted.top_level or (ME, wanted) in roles.reads]
    return sorted(inputs, key=lambda wanted: wanted.default is not None)


def shown_actions(analysis: Analysis) -> list[Action]:
    return [action for action in analysis.rules.actions.values() if not action.hidden]


def shown_characters(analysis: Analysis) -> list[Character]:
    return [entry for entry in analysis.rules.characters.values() if not entry.hidden]

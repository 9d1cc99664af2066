"""What can come next in a placeholder of a `rule`."""

from rulewright.checking.analysis import Analysis
from rulewright.checking.passage_scopes import outcomes_seen, with_all_outcomes
from rulewright.editing.drafts import kind_at
from rulewright.editing.formulas import Formulas, scope_at
from rulewright.editing.options import Option
from rulewright.notation.words import fold_name


def is_a_passage(keys: tuple[str, ...]) -> bool:
    if keys[2:] and keys[0] == "chapters":
        return keys[2].startswith("rule")
    return keys[-1:] == ("rule",) and kind_at(keys) == "note"


def placeholder_options(analysis: Analysis, keys: tuple[str, ...], formula: str) -> tuple[str, list[Option]]:
    """The word that has been begun at the end of `formula`, and what could stand in its place."""
    scope = scope_at(analysis, keys)
    if scope.action:
        scope = with_all_outcomes(scope, scope.action, is_its_own=False)
    typed, options = Formulas(analysis, scope).options(formula)
    outcomes, before = outcomes_seen(scope), formula.removesuffix(typed).strip()
    if not before:
        options += [Option(name, "name", f"The outcome {one.title}.", one) for name, one in outcomes.items()]
    elif before.endswith(".") and (outcome := outcomes.get(fold_name(before[:-1]))) and outcome.at:
        options.append(Option("at", "name", "Its range, in words."))
    return typed, options

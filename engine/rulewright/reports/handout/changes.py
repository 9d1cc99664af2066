"""What `set` does, in words."""

import ast
from collections.abc import Sequence

from rulewright.model.forms import When
from rulewright.model.lists import Entries
from rulewright.model.rules import IT, Change, Input
from rulewright.model.scores import each_written, word_of
from rulewright.notation.printing import meaning_of_formula
from rulewright.notation.syntax import Arithmetic, Field, Node, Where
from rulewright.reports.prose import Prose
from rulewright.running.constants import NOTHING


def changes_in_words(changes: Sequence[Change], prose: Prose) -> str:
    """It is empty if no change can be made."""
    written = (
        (change, value) for change, value in each_written(changes) if prose.constants.value(value) is not NOTHING
    )
    # Those with an `if` come last, or it would seem to be about the others too.
    in_order = sorted(
        ((one, prose.in_place(value)) for one, value in written), key=lambda pair: isinstance(pair[1], When)
    )
    said = [_change(change, value, prose) for change, value in in_order]
    return "at the same time, " * (len(said) > 1) + "; ".join(said)


def _change(change: Change, value: Node, prose: Prose) -> str:
    if isinstance(value, When):
        return f"if {prose.part(value.test)}, then {_change(change, prose.in_place(value.value), prose)}"
    return _done_to_a_list(change, value, prose) or f"{_place(change, prose)} becomes {prose.as_a_value(value)}"


def _place(change: Change, prose: Prose) -> str:
    if change.who and (word := word_of(change)):
        return prose.named_by(word, change.who)
    title = prose.titled(prose.references[change.name])
    if change.who and change.who in prose.analysis.groups:
        each = "each entry in" if prose.kinds.is_a_list(change.who) else "each of"
        return f"the {title} of {each} {prose.whole(change.who)}"
    return prose.members.owned(title, change.who) if change.who else title


def _done_to_a_list(change: Change, value: Node, prose: Prose) -> str | None:
    """None unless it empties the list, or starts from the list as it is."""
    wanted = prose.references[change.name]
    if not (isinstance(wanted, Input) and wanted.contents) or word_of(change):
        return None
    place = ("" if change.who else "the " if wanted.shared else "your ") + _place(change, prose)
    if prose.constant(value) == Entries():
        return f"empty {place}"
    if isinstance(value, Where) and _is_the_place(value.group, change, prose):
        return f"keep in {place} only the entries {prose.members.that_meet(value)}"
    if not (isinstance(value, Arithmetic) and _is_the_place(value.first, change, prose)):
        return None
    steps = ("add {} to {}" if op is ast.Add else "take {} out of {}" for op, _ in value.rest)
    return ", then ".join(step.format(prose.term(one), place) for step, (_, one) in zip(steps, value.rest, strict=True))


def _is_the_place(node: Node, change: Change, prose: Prose) -> bool:
    references = prose.references
    if not isinstance(node, Field):
        return not change.who and references.get(node) is references[change.name]
    if not change.who or references.get(node.name) is not references[change.name]:
        return False
    if change.who in prose.analysis.groups:
        return references.get(node.result) is IT
    return meaning_of_formula(node.result) == meaning_of_formula(change.who)

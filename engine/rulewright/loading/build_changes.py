"""Builds what stands under `set`."""

from contextlib import suppress

from rulewright.loading import tree
from rulewright.loading.build_entries import words_in
from rulewright.loading.build_values import ValueBuilder
from rulewright.loading.named_scores import with_named_scores
from rulewright.model.rules import Change
from rulewright.model.scores import IfNamed, name_for
from rulewright.notation.formulas import parse_formula
from rulewright.notation.syntax import Broken, Field, Lookup, Name, Node
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import quoted


def build_changes(values: ValueBuilder, node: tree.Element | None) -> list[Change]:
    changes = []
    for key, value in values.distinct(node, fold_name):
        place = None
        with suppress(Mistake):
            place = parse_formula(key.span)
        if isinstance(place, Name):
            changes.append(Change(key.span, None, place, _new_value(values, value)))
        elif isinstance(place, Field) and _is_a_path(place.result):
            changes.append(Change(key.span, place.result, place.name, _new_value(values, value)))
        elif isinstance(place, Lookup) and isinstance(place.table, Name) and not place.column:
            word = with_named_scores(place.key, values.score_words)
            # Until its words are known, one change stands in, for checking to find them.
            for option in [one for one in values.score_words.get(key.span.address, ()) if one] or [""]:
                new = _new_value(values, value)
                named = IfNamed(new.span, key.span, word, option, new)
                changes.append(Change(key.span, place.table, name_for(option, word.span), named))
        else:
            hint = "Write an input, `who.input` or `who[word]`. To pick who with a formula, name that under `values`."
            values.report.error(key.span, Code.BAD_CHANGE, f"{quoted(key.text)} is not a place on a sheet.", hint)
    return changes


def _is_a_path(owner: Node) -> bool:
    """Like `target`, or `target.things` for the entries of another's list."""
    return isinstance(owner.result if isinstance(owner, Field) else owner, Name)


def _new_value(values: ValueBuilder, node: tree.Element) -> Node:
    if not isinstance(node, tree.Sequence):
        return values.value(node)
    with values.report.catching(node.span):
        return words_in(node)
    return Broken(node.span)

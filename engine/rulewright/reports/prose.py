"""Formulas and other values in words, for readers who never see the YAML."""

import ast

from rulewright.evaluation.showing import show_value
from rulewright.model import values as forms
from rulewright.model.facts import Facts
from rulewright.model.rules import Action, Input
from rulewright.model.values import Definition, Table
from rulewright.notation import syntax
from rulewright.notation.numbers import show_exactly
from rulewright.notation.printing import print_formula
from rulewright.notation.syntax import Node
from rulewright.notation.words import fold_name, label_of

_COMPARISONS = {
    ast.Eq: "is",
    ast.NotEq: "is not",
    ast.Lt: "is under",
    ast.LtE: "is at most",
    ast.Gt: "is over",
    ast.GtE: "is at least",
    ast.In: "is",
    ast.NotIn: "is not",
}
# By name and number of arguments; `{all}` is every argument. Any other call is printed as it is written.
_CALLS = {
    ("floor", 1): "{0}, rounded down",
    ("ceil", 1): "{0}, rounded up",
    ("trunc", 1): "{0}, rounded toward zero",
    ("round", 1): "{0}, rounded",
    ("abs", 1): "{0}, without its sign",
    ("min", 2): "the lesser of {0} and {1}",
    ("max", 2): "the greater of {0} and {1}",
    ("clamp", 3): "{0}, kept between {1} and {2}",
    ("mod", 2): "the remainder of {0} ÷ {1}",
    ("shift", 2): "{0}, moved by {1} steps",
    ("highest", 1): "the highest die of {0}",
    ("lowest", 1): "the lowest die of {0}",
    ("highest", 2): "the {1} highest dice of {0}",
    ("lowest", 2): "the {1} lowest dice of {0}",
    ("count", 1): "the number of dice where {0}",
    ("largest_set", 1): "the most dice of {0} that match",
    ("key_at_least", 2): "the lowest row of {0} that reaches {1}",
    ("key_at_most", 2): "the highest row of {0} that stays within {1}",
}
_DICE_RULES = {
    "explode": "adding another roll on {} or more",
    "extra": "with one more die on {} or more",
    "reroll": "rerolling {} or less once",
}
_TERMS = {
    "sum": "the sum of",
    "highest": "the highest of",
    "lowest": "the lowest of",
    "first": "the first that applies of",
}


class Prose:
    """Says values as they read within `action`, or at the top level."""

    def __init__(self, facts: Facts, action: Action | None = None) -> None:
        self.facts = facts
        self.action = action

    def say(self, node: Node) -> str:
        return self._phrase(node) or print_formula(node, self._within_formula, times="×").replace(" / ", " ÷ ")

    def _within_formula(self, node: Node) -> str | None:
        phrase = self._phrase(node)
        return f"({phrase})" if phrase and self._needs_brackets(node) else phrase

    def _needs_brackets(self, node: Node) -> bool:
        if isinstance(node, syntax.Call):
            return (node.name.slot, len(node.arguments)) in _CALLS or node.name.slot == "dice"
        return isinstance(node, syntax.Lookup | syntax.IfElse | syntax.Compare | syntax.Logic)

    def _part(self, node: Node) -> str:
        return self._within_formula(node) or self.say(node)

    def _phrase(self, node: Node) -> str | None:
        match node:
            case syntax.Name():
                return self._name(node)
            case syntax.Constant(value=str(text)):
                return label_of(text) if text.isidentifier() else text
            case syntax.Constant(value=value) if not isinstance(value, str):
                return (
                    show_value(value)
                    if isinstance(value, bool)
                    else "+" * node.span.written.startswith("+") + show_exactly(value)
                )
            case syntax.Arithmetic(first=syntax.Constant(), rest=((ast.Div, syntax.Constant()),)):
                return "".join(node.span.written.split())
            case syntax.Compare():
                pairs = zip(node.ops, node.comparators, strict=True)
                return self._part(node.left) + ", which".join(
                    f" {_COMPARISONS[type(op)]} {self._part(right)}" for op, right in pairs
                )
            case syntax.Logic():
                parts = [self._part(one) if isinstance(one, syntax.Logic) else self.say(one) for one in node.values]
                return (" and " if isinstance(node.op, ast.And) else " or ").join(parts)
            case syntax.Listing():
                return " or ".join(map(self.say, node.items))
            case syntax.IfElse():
                return f"{self.say(node.body)} if {self.say(node.test)}, otherwise {self.say(node.orelse)}"
            case syntax.Call():
                return self._call(node)
            case syntax.Lookup():
                title = self.facts.rules.names[node.table.slot].title
                keys = [self.say(key) for key in node.children()]
                column = f"{keys.pop()} on " if node.column else ""
                return f"{column}the {title} table" + ("" if keys == [title] else f" for {keys[0]}")
            case syntax.Field():
                name = node.name.slot
                field = self.facts.rules.effect_title(node.name.span.written)
                result = self.say(node.result)
                result = f"the {result}" if result[:1].islower() else result
                return result if name in ("outcome", "roll") else f"{field} in {result}"
            case syntax.Text():
                return "".join(part if isinstance(part, str) else f"‹{self.say(part)}›" for part in node.parts)
        return self._form(node)

    def _form(self, node: Node) -> str | None:
        match node:
            case forms.When():
                return f"{self.say(node.value)} if {self.say(node.test)}"
            case forms.By():
                return f"by {self.say(node.key)}: {self._rows(node.table)}"
            case forms.Terms():
                return f"{_TERMS[node.how]}: " + "; ".join(
                    f"{term.title} ({self.say(term.value)})" for term in node.terms
                )
            case forms.Changed():
                return f"{self.say(node.value)} (usually {self.say(node.old.value)})"
            case forms.Old():
                return "the usual value"
            case forms.NotApplicable():
                return "—"
        return None

    def _rows(self, table: Table) -> str:
        rows = [row for row in table.rows if not isinstance(row.cells[0], forms.NotApplicable)]
        return "; ".join(f"{label_of(row.name)}: {self.say(row.cells[0])}" for row in rows)

    def _name(self, node: syntax.Name) -> str:
        if node.slot == "passes":
            return "the passes so far"
        thing = self.facts.rules.find(node.slot, self.action) or self.facts.rules.tables.get(
            fold_name(node.span.written)
        )
        if isinstance(thing, Definition) and thing.is_effect:
            return self.facts.rules.effect_title(thing.name)
        if node.slot == "roll" and thing and not thing.notes.title:
            return "the roll"
        return thing.title if thing else label_of(node.span.written)

    def _call(self, node: syntax.Call) -> str | None:
        name, arguments = node.name.slot, [self._part(argument) for argument in node.arguments]
        keywords = {keyword.slot: self.say(value) for keyword, value in node.keywords}
        if (template := _CALLS.get((name, len(arguments)))) and not keywords:
            return template.format(*(map(self.say, node.arguments) if len(arguments) == 1 else arguments))
        if name == "dice" and len(arguments) == 2 and not isinstance(node.arguments[1], syntax.Listing):
            count, sides = arguments
            dice = (
                f"{count}d{sides}"
                if (count + sides).isdigit()
                else f"{count} × d{sides}"
                if sides.isdigit()
                else f"{count} × d({sides})"
            )
            return ", ".join([dice, *(_DICE_RULES[rule].format(value) for rule, value in keywords.items())])
        callee = self.facts.rules.find(name, self.action)
        if isinstance(callee, Action):
            arguments = [_setting(callee.inputs[slot], value) for slot, value in keywords.items()]
        elif isinstance(callee, Definition) and callee.parameters is not None:
            arguments = [
                *map(self.say, node.arguments),
                *(f"{label_of(slot)}: {value}" for slot, value in keywords.items()),
            ]
        else:
            return None
        return f"{callee.title} ({', '.join(arguments)})" if arguments else callee.title


def _setting(wanted: Input, value: str) -> str:
    return wanted.title if value in ("yes", wanted.title) else f"{wanted.title}: {value}"

"""Writes a parsed formula out again in one standard spelling."""

from collections.abc import Callable
from fractions import Fraction

from rulewright.notation import formulas, syntax
from rulewright.notation.formulas import ATOM, IF_ELSE, OPERATORS, PREFIXES, WHERE
from rulewright.notation.numbers import show_exactly
from rulewright.notation.syntax import Node
from rulewright.notation.words import fold_name, fold_word

_SIGNS = {op: (sign, level) for table in (OPERATORS, PREFIXES) for sign, (level, op) in table.items()}

# May give its own text for any node, such as a name's title or its value.
Override = Callable[[Node], str | None]


def print_formula(node: Node, override: Override = lambda node: None, times: str = "*") -> str:
    def at(level: int, node: Node) -> str:
        text, binds = (own, ATOM) if (own := override(node)) is not None else spell(node)
        return f"({text})" if binds < level else text

    def each(nodes: tuple[Node, ...]) -> list[str]:
        return [at(WHERE, node) for node in nodes]

    def spell(node: Node) -> tuple[str, int]:
        match node:
            case syntax.Arithmetic():
                level = _SIGNS[node.rest[0][0]][1]
                text = at(level + (level == formulas.POWER), node.first)
                for op, operand in node.rest:
                    sign = _SIGNS[op][0]
                    text += f" {times if sign == '*' else sign} {at(level + 1, operand)}"
                return text, level
            case syntax.Constant(value=bool(flag)):
                return "yes" if flag else "no", ATOM
            case syntax.Constant(value=str(word)):
                return node.span.written if "'" in word else f"'{word}'", ATOM
            case syntax.Constant(value=int() | Fraction() as number):
                return show_exactly(number), formulas.SIGN if number < 0 else ATOM
            case syntax.Unary():
                sign, level = _SIGNS[type(node.op)]
                if sign.isalpha():
                    return f"{sign} {at(level, node.operand)}", level
                return sign + at(level + 1, node.operand), level
            case syntax.Compare():
                pairs = zip(node.ops, node.comparators, strict=True)
                rest = "".join(f" {_SIGNS[type(op)][0]} {at(formulas.SUM, right)}" for op, right in pairs)
                return at(formulas.SUM, node.left) + rest, formulas.COMPARISON
            case syntax.Logic():
                sign, level = _SIGNS[type(node.op)]
                return f" {sign} ".join([at(level, value) for value in node.values]), level
            case syntax.IfElse():
                body, test = at(formulas.OR, node.body), at(formulas.OR, node.test)
                return f"{body} if {test} else {at(IF_ELSE, node.orelse)}", IF_ELSE
            case syntax.Where():
                return f"{at(WHERE, node.group)} where {at(IF_ELSE, node.test)}", WHERE
            case syntax.Listing():
                return f"[{', '.join(each(node.items))}]", ATOM
            case syntax.Call():
                named = [f"{at(ATOM, name)}={at(WHERE, value)}" for name, value in node.keywords]
                actor = f"{at(ATOM, node.actor)}." if node.actor else ""
                return f"{actor}{at(ATOM, node.name)}({', '.join(each(node.arguments) + named)})", ATOM
            case syntax.Lookup():
                return at(ATOM, node.table) + "".join(f"[{key}]" for key in each(node.keys)), ATOM
            case syntax.ScoreByName():
                return f"{at(ATOM, node.who)}[{at(WHERE, node.word)}]", ATOM
            case syntax.Field():
                return f"{at(ATOM, node.result)}.{at(ATOM, node.name)}", ATOM
            case syntax.Text():
                parts = [
                    part.replace("{", "{{") if isinstance(part, str) else f"{{{at(WHERE, part)}}}"
                    for part in node.parts
                ]
                return "".join(parts), ATOM
        return node.span.written, ATOM

    return at(WHERE, node)


def meaning_of_formula(node: Node) -> str:
    """Equal for formulas that differ only in spacing, brackets, letter case or the spelling of signs and dice."""
    return print_formula(node, standard_spelling)


def standard_spelling(node: Node) -> str | None:
    match node:
        case syntax.Name():
            return fold_name(node.span.written)
        case syntax.Constant(value=str(word)):
            return repr(fold_word(word))
        case syntax.Dice(count=count, die=die, keep=keep):
            kept = f"k{'h' if keep.highest else 'l'}{keep.dice}" if keep and keep.dice < count else ""
            return f"{count}{die.name}{'' if die.explode is None else '!'}{kept}"
    return None

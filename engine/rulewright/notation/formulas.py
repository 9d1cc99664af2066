"""Parses formulas, and text with formulas in it."""

import ast
import re
from collections.abc import Callable

from rulewright import limits
from rulewright.notation import syntax
from rulewright.notation.dice import parse_dice
from rulewright.notation.foreign_advice import foreign_mistake
from rulewright.notation.formula_advice import advise
from rulewright.notation.numbers import parse_number
from rulewright.notation.syntax import Constant, Name, Node
from rulewright.notation.tokens import Token, tokenize
from rulewright.notation.two_readings import refuse_bare_times, refuse_range, refuse_tight_comparison
from rulewright.notation.words import fold_name, parse_flag
from rulewright.problems import Code, Mistake, Span

WHERE, IF_ELSE, OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM = range(11)
OPERATORS: dict[str, tuple[int, type]] = {
    "or": (OR, ast.Or),
    "and": (AND, ast.And),
    "==": (COMPARISON, ast.Eq),
    "!=": (COMPARISON, ast.NotEq),
    "<": (COMPARISON, ast.Lt),
    "<=": (COMPARISON, ast.LtE),
    ">": (COMPARISON, ast.Gt),
    ">=": (COMPARISON, ast.GtE),
    "in": (COMPARISON, ast.In),
    "not in": (COMPARISON, ast.NotIn),
    "+": (SUM, ast.Add),
    "-": (SUM, ast.Sub),
    "*": (PRODUCT, ast.Mult),
    "/": (PRODUCT, ast.Div),
    "^": (POWER, ast.Pow),
}
PREFIXES: dict[str, tuple[int, type]] = {"not": (NOT, ast.Not), "-": (SIGN, ast.USub), "+": (SIGN, ast.UAdd)}

_WHOLE = re.compile(r"[-+]?[0-9]{1,18}")
TEXT_PIECE = re.compile(r"""\{\{|\}\}|\{((?:'[^'{]*'|"[^"{]*"|[^{}])*+)(\}?)""")


def too_deep() -> Mistake:
    return Mistake(Code.LIMIT, f"This is nested past the limit of {limits.FORMULA_DEPTH} levels.")


def parse_formula(span: Span) -> Node:
    written = span.written
    if _WHOLE.fullmatch(written):
        return Constant(span, int(written))
    if len(written) > limits.FORMULA_LENGTH:
        message = f"This formula is past the limit of {limits.FORMULA_LENGTH:,} characters."
        raise Mistake(Code.LIMIT, message, "Give parts of it names of their own under `values`.", span)
    refuse_range(span)
    return _Parser(span).whole()


def parse_text(span: Span) -> Node:
    parts = split_text(span)
    if all(isinstance(part, str) for part in parts):
        return Constant(span, "".join(map(str, parts)))
    return syntax.Text(span, tuple(parts))


def split_text(span: Span, note: Callable[[Mistake], None] | None = None) -> list[str | Node]:
    """Its words and its placeholders. With `note` to take them, it reads on after mistakes."""
    text = span.text.rstrip("\n")
    parts: list[str | Node] = []
    position = 0
    for piece in TEXT_PIECE.finditer(text):
        parts.append(text[position : piece.start()])
        position = piece.end()
        try:
            parts.append(piece.group()[0] if piece.group(1) is None else _placeholder(span, piece))
        except Mistake as mistake:
            if not note:
                raise
            note(mistake)
    return [part for part in (*parts, text[position:]) if part != ""]


def _placeholder(span: Span, piece: re.Match[str]) -> Node:
    if piece.group(2) and piece.group(1).strip():
        return parse_formula(span.part(*piece.span(1)))
    hint = "Write a formula in braces, as in `{2d6}`, or `{{` for a plain brace."
    where = span.part(piece.start(), piece.start() + 1)
    raise Mistake(Code.BAD_FORMULA, "This `{` opens no complete placeholder.", hint, where)


class _Parser:
    """`expression(level)` reads operators that bind at least as tightly as `level`."""

    def __init__(self, span: Span) -> None:
        self.span = span
        self.tokens = tokenize(span)
        self.position = 0
        self.depth = 0
        self.is_counting = False

    def whole(self) -> Node:
        node = self.expression(WHERE)
        if self.token.kind != "end":
            raise self.unexpected()
        return node

    @property
    def token(self) -> Token:
        return self.tokens[self.position]

    def sign(self, ahead: int = 0) -> str:
        token = self.tokens[self.position + ahead]
        return token.text if token.kind == "sign" else ""

    def take(self, sign: str) -> bool:
        found = self.sign() == sign
        self.position += found
        return found

    def since(self, first: Token) -> Span:
        return self.span.part(first.start, self.tokens[self.position - 1].end)

    def mistake(self, token: Token, message: str, hint: str | None = None) -> Mistake:
        return Mistake(Code.BAD_FORMULA, message, hint, self.span.part(token.start, token.end))

    def unexpected(self) -> Mistake:
        advice = advise(self.span, self.tokens, self.position)
        return foreign_mistake(self.span, self.token.start) or self.mistake(self.token, *advice)

    def close(self, opening: Token, closing: str) -> None:
        if self.token.kind == "end":
            raise self.mistake(opening, f"This `{opening.text}` is never closed.", f"Add a `{closing}`.")
        if not self.take(closing):
            raise self.unexpected()

    def nested(self, level: int = WHERE) -> Node:
        self.depth += 1
        if self.depth > limits.FORMULA_DEPTH:
            raise too_deep()
        node = self.expression(level)
        self.depth -= 1
        return node

    def operator(self) -> str:
        sign = self.sign()
        return "not in" if sign == "not" and self.sign(1) == "in" else sign

    def expression(self, level: int) -> Node:
        first = self.token
        node = self.operand(level)
        while (found := OPERATORS.get(self.operator())) and found[0] >= level:
            node = self.chain(first, node, found[0])
        if level <= IF_ELSE and self.sign() == "if":
            keyword = self.token
            self.position += 1
            test = self.expression(OR)
            if self.token.kind == "end":
                raise self.mistake(keyword, "This `if` has no `else`.", "Say what holds otherwise: `2 if wet else 0`.")
            if not self.take("else"):
                raise self.unexpected()
            orelse = self.nested(IF_ELSE)
            node = syntax.IfElse(self.since(first), test, node, orelse)
        # It is no keyword, as files may have it as a name.
        while level == WHERE and self.token.kind == "name" and fold_name(self.token.text) == "where":
            self.position += 1
            test = self.nested(IF_ELSE)
            node = syntax.Where(self.since(first), node, test)
        return node

    def chain(self, first: Token, left: Node, level: int) -> Node:
        ops, operands = [], []
        while (found := OPERATORS.get(sign := self.operator())) and found[0] == level:
            self.position += len(sign.split())
            ops.append(found[1])
            # An exponent may have a sign, and takes any further powers with it.
            operands.append(self.nested(SIGN) if level == POWER else self.expression(level + 1))
        span = self.since(first)
        if level == COMPARISON:
            return syntax.Compare(span, left, tuple(op() for op in ops), tuple(operands))
        if level in (AND, OR):
            return syntax.Logic(span, ops[0](), (left, *operands))
        return syntax.Arithmetic(span, left, tuple(zip(ops, operands, strict=True)))

    def operand(self, level: int) -> Node:
        first = self.token
        if (prefix := PREFIXES.get(self.sign())) and prefix[0] >= level:
            self.position += 1
            operand = self.nested(prefix[0])
            if prefix[0] == SIGN and isinstance(operand, Constant) and not isinstance(operand.value, str | bool):
                return Constant(self.since(first), -operand.value if first.text == "-" else operand.value)
            return syntax.Unary(self.since(first), prefix[1](), operand)
        node = self.atom()
        if self.sign() == "[" and isinstance(node, syntax.Call | syntax.IfElse | syntax.Where):
            key = self.key()
            node = syntax.Lookup(self.since(first), node, key, None)
        while self.take("."):
            name = self.name()
            node = self.call(first, name, node) if self.sign() == "(" else syntax.Field(self.since(first), node, name)
        return node

    def atom(self) -> Node:
        token = self.token
        if token.kind == "name":
            return self.named()
        if self.take("("):
            node = self.nested()
            self.close(token, ")")
            return node
        if self.take("["):
            if self.sign() == "[" and (inline := foreign_mistake(self.span, token.start)):
                raise inline
            items: list[Node] = []
            while self.sign() != "]" and (not items or self.take(",")):
                items.append(self.nested())
            self.close(token, "]")
            return syntax.Listing(self.since(token), tuple(items))
        if token.kind in ("sign", "end"):
            raise self.unexpected()
        self.position += 1
        span = self.since(token)
        try:
            if token.kind == "dice":
                return self.unmistakable(syntax.Dice(span, *parse_dice(token.text)))
            return Constant(span, token.text[1:-1] if token.kind == "word" else parse_number(token.text) or 0)
        except Mistake as mistake:
            mistake.span = mistake.span or span
            raise

    def unmistakable(self, dice: syntax.Dice) -> Node:
        following = self.tokens[self.position : self.position + 2]
        refuse_bare_times(dice, following)
        if not self.is_counting:
            refuse_tight_comparison(dice, following)
        return dice

    def name(self) -> Name:
        token = self.token
        if token.kind != "name":
            raise self.unexpected()
        self.position += 1
        return Name(self.since(token), fold_name(token.text))

    def named(self) -> Node:
        first = self.token
        name = self.name()
        if (flag := parse_flag(name.key)) is not None:
            return Constant(name.span, flag)
        if self.sign() == "(":
            return self.call(first, name)
        if self.sign() == "[":
            key = self.key()
            column = self.key() if self.sign() == "[" else None
            return syntax.Lookup(self.since(first), name, key, column)
        return name

    def key(self) -> Node:
        opening = self.token
        self.position += 1
        key = self.nested()
        self.close(opening, "]")
        return key

    def call(self, first: Token, name: Name, actor: Node | None = None) -> Node:
        opening = self.token
        self.position += 1
        arguments: list[Node] = []
        keywords: list[tuple[Name, Node]] = []
        was_counting = self.is_counting
        self.is_counting |= name.key == "count"
        while self.sign() != ")" and self.token.kind != "end" and (not (arguments or keywords) or self.take(",")):
            if self.token.kind == "name" and self.sign(1) == "=":
                keyword = self.name()
                self.position += 1
                keywords.append((keyword, self.nested()))
            elif keywords:
                raise self.mistake(self.token, "After one `name=value`, the rest need names too.")
            else:
                arguments.append(self.nested())
        self.close(opening, ")")
        self.is_counting = was_counting
        return syntax.Call(self.since(first), name, tuple(arguments), tuple(keywords), actor)

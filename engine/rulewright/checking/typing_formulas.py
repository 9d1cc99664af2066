"""Works out the type of each formula and form of value, and reports where types do not fit."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from rulewright.checking import extents, types
from rulewright.checking.dice_extents import faces_of, total_of
from rulewright.checking.keys import Search, rows_found
from rulewright.checking.types import FLAG, NUMERIC, SCALAR, TEXT, UNKNOWN, WORDY, Kind, Type
from rulewright.evaluation import operators
from rulewright.evaluation.functions import FUNCTIONS
from rulewright.model import values as forms
from rulewright.model.facts import Facts
from rulewright.model.index import Index
from rulewright.model.rules import Action, Ladder
from rulewright.model.values import Table, Thing
from rulewright.notation import syntax
from rulewright.notation.syntax import Node
from rulewright.notation.words import fold_word
from rulewright.problems import Code, Report
from rulewright.problems.wording import quoted, suggest


def literal_words(node: Node) -> Iterator[syntax.Constant]:
    """The words that are written out as what this can come to."""
    if isinstance(node, syntax.Constant) and isinstance(node.value, str) and node.value:
        yield node
    elif isinstance(node, syntax.IfElse):
        yield from (*literal_words(node.body), *literal_words(node.orelse))


class FormulaTyping:
    """Mirrors the evaluator: `infer` may give a type that is optional, and `read` never does."""

    def __init__(self, facts: Facts, report: Report) -> None:
        self.facts = facts
        self.report = report
        self.inferred = facts.inferred
        self.action: Action | None = None
        self.types: dict[Thing, Type] = {}
        self.parameters: dict[str, Type] = {}
        self.searches: list[Search] = []
        self._cells: dict[Table, list[list[tuple[Node, Type]]]] = {}
        self._columns: dict[tuple[Table, tuple[int, ...]], tuple[Type, bool]] = {}

    def infer(self, node: Node) -> Type:
        inferred: Type = getattr(self, f"infer_{type(node).__name__.lower()}")(node)
        return inferred

    def read(self, node: Node) -> Type:
        return self.as_read(node, self.infer(node))

    def as_read(self, node: Node, found: Type) -> Type:
        if not found.optional:
            return found
        self.inferred.blanks[node] = found.blank
        return found.or_blank()

    def expect(self, node: Node, kinds: Sequence[Kind], found: Type | None = None) -> Type:
        found = found or self.read(node)
        if found.kind in kinds or found.kind is Kind.UNKNOWN:
            return found
        written = node.span.written
        wanted = "a single value" if len(kinds) > 2 else "a condition" if kinds[0] is Kind.FLAG else kinds[0]
        hint = None
        if found.kind is Kind.RESULT:
            hint = "Read one part of it, with `.outcome`, `.roll` or the name of an effect."
        elif kinds[0] is Kind.FLAG:
            comparison = "> 0" if found.kind is Kind.NUMBER else "== ..."
            hint = f"Compare it with something, as in `{written or '...'} {comparison}`."
        elif found.kind in WORDY:
            hint = "A table turns a word into a number: `{by: ..., rows: ...}`."
        message = f"{quoted(written) if written else 'This'} is {found.kind}, but {wanted} is needed here."
        self.report.error(node.span, Code.WRONG_TYPE, message, hint)
        return UNKNOWN

    def condition(self, node: Node) -> None:
        self.expect(node, [Kind.FLAG])

    def computed(self, node: Node, function: Callable[..., Any], arguments: Iterable[Type]) -> Type:
        known = [argument.extent for argument in arguments]
        with self.report.catching(node.span):
            return types.number(None if None in known else extents.apply(function, list(filter(None, known))))
        return UNKNOWN

    def either(self, branches: Sequence[tuple[Node, Type]]) -> tuple[Type, bool]:
        """The type of what is one of `branches`, and whether some of them must be cast to it."""
        branches = [branch for branch in branches if not isinstance(branch[0], forms.NotApplicable)]
        known = [branch for branch in branches if branch[1].kind is not Kind.UNKNOWN]
        for node, found in known:
            if found.kind not in types.family(known[0][1].kind):
                message = f"This is {found.kind}, but its alternative ({known[0][0].span.where}) is {known[0][1].kind}."
                self.report.error(node.span, Code.WRONG_TYPE, message, "Make them the same kind of thing.")
                return UNKNOWN, False
        joined = types.join([found for _, found in branches]) if branches else types.number(None)
        return joined, joined.kind in (Kind.NUMBER, Kind.STEP) and any(found.kind != joined.kind for _, found in known)

    def cast(self, node: Node, joined: Type, is_mixed: bool) -> Type:
        if is_mixed:
            self.inferred.casts[node] = joined.ladder or int
        return joined

    # Formulas

    def infer_broken(self, node: Node) -> Type:
        return UNKNOWN

    infer_notapplicable = infer_broken

    def infer_constant(self, node: syntax.Constant) -> Type:
        if isinstance(node.value, str):
            return types.words([node.value])
        return FLAG if isinstance(node.value, bool) else types.number(extents.constant(node.value))

    def infer_name(self, node: syntax.Name) -> Type:
        thing = self.facts.rules.find(node.slot, self.action)
        if node.slot == "passes":
            return types.number(extents.between(0, extents.ENDLESS)) if self.action else UNKNOWN
        if isinstance(thing, forms.Definition):
            return self._named(thing)
        found = self.parameters.get(node.slot) or (thing and self.types.get(thing)) or UNKNOWN
        return found._replace(extent=found.extent and found.extent.read_as(thing or node.slot))

    def _named(self, definition: forms.Definition) -> Type:
        found = self.as_read(definition.value, self.types.get(definition, UNKNOWN))
        return found._replace(extent=found.extent and found.extent.read_as(definition))

    def infer_changed(self, node: forms.Changed) -> Type:
        self.types[node.old] = self.infer(node.old.value)
        return self.infer(node.value)

    def infer_old(self, node: forms.Old) -> Type:
        return self._named(node.old)

    def infer_dice(self, node: syntax.Dice) -> Type:
        faces, size = faces_of(node.die), extents.constant(node.keep.dice if node.keep else node.count)
        return Type(Kind.NUMBER, total_of(faces, size), types.Dice(faces, size))

    def infer_unary(self, node: syntax.Unary) -> Type:
        if isinstance(node.op, ast.Not):
            self.condition(node.operand)
            return FLAG
        function = operators.subtract if isinstance(node.op, ast.USub) else operators.add
        return self.computed(node, function, [types.number(extents.constant(0)), self.expect(node.operand, NUMERIC)])

    def infer_arithmetic(self, node: syntax.Arithmetic) -> Type:
        found = self.expect(node.first, NUMERIC)
        for op, operand in node.rest:
            found = self.computed(node, operators.OPERATORS[op], [found, self.expect(operand, NUMERIC)])
        return found

    def infer_logic(self, node: syntax.Logic) -> Type:
        for value in node.values:
            self.condition(value)
        return FLAG

    def infer_ifelse(self, node: syntax.IfElse) -> Type:
        self.condition(node.test)
        return self.cast(node, *self.either([(branch, self.read(branch)) for branch in (node.body, node.orelse)]))

    def infer_listing(self, node: syntax.Listing) -> Type:
        message = "A list can only stand after `in`, or as the faces in `dice(...)`."
        self.report.error(node.span, Code.WRONG_TYPE, message, "Use round brackets to group part of a formula.")
        return UNKNOWN

    def infer_text(self, node: syntax.Text) -> Type:
        found = [self.expect(placeholder, SCALAR) for placeholder in node.children()]
        is_one_word = len(node.parts) == 1 and found[0].kind in WORDY
        return Type(Kind.TEXT, words=found[0].words) if is_one_word else TEXT

    def infer_compare(self, node: syntax.Compare) -> Type:
        self.compared(node, self.expect(node.left, SCALAR))
        return FLAG

    def compared(self, node: syntax.Compare, first: Type) -> Type:
        """Checks the chain, and gives the type of its last operand."""
        left = node.left, first
        for op, operand in zip(node.ops, node.comparators, strict=True):
            if not isinstance(op, ast.In | ast.NotIn):
                right = operand, self.expect(operand, SCALAR)
                self._comparable(left, right, ordered=not isinstance(op, ast.Eq | ast.NotEq))
                left = right
            elif isinstance(operand, syntax.Listing) and operand is node.comparators[-1]:
                for item in operand.items:
                    self._comparable(left, (item, self.expect(item, SCALAR)), ordered=False)
                return UNKNOWN
            else:
                hint = "Write it as `x in ['a', 'b']`, and join further comparisons with `and`."
                self.report.error(operand.span, Code.WRONG_TYPE, "`in` takes a list in square brackets.", hint)
        return left[1]

    def _comparable(self, left: tuple[Node, Type], right: tuple[Node, Type], ordered: bool) -> None:
        if right[1].kind is Kind.STEP or isinstance(left[0], syntax.Constant):
            left, right = right, left
        (known_node, known), (node, other) = left, right
        if Kind.UNKNOWN in (known.kind, other.kind):
            return
        subject = quoted(known_node.span.written)
        if other.kind not in types.family(known.kind):
            message = f"{subject} is {known.kind}, and cannot be compared with {other.kind}."
            self.report.error(
                node.span, Code.WRONG_TYPE, message, "A word goes in quotes; `yes`, `no` and numbers do not."
            )
        elif (
            known.kind in WORDY
            and ordered
            and not (known.ladder and other.words and other.ladder in (None, known.ladder))
        ):
            hint = "Use `==` or `in`, or make the words the steps of one ladder."
            self.report.error(node.span, Code.WRONG_TYPE, "Only the steps of one ladder have an order.", hint)
        elif known.kind in WORDY and known.words and not (known.is_argument or isinstance(known_node, syntax.Constant)):
            self.possible_words(node, other, known.words, subject, all_of_them=ordered)

    def possible_words(
        self, node: Node, found: Type, allowed: dict[Any, Any], subject: str, all_of_them: bool = False
    ) -> None:
        """Report words that `subject` can never be."""
        strangers = [
            (word.span, str(word.value)) for word in literal_words(node) if fold_word(str(word.value)) not in allowed
        ]
        others = [word for key, word in (found.words or {}).items() if key and key not in allowed]
        if (
            not strangers
            and others
            and (all_of_them or (len(others) == len(found.words or {}) and not found.is_argument))
        ):
            strangers = [(node.span, others[0])]
        for span, word in strangers:
            if fold_word(word) not in self.report.excused:
                hint = suggest(word, allowed.values())
                self.report.error(span, Code.UNKNOWN_WORD, f"{subject} can never be {quoted(word)}.", hint)

    # Forms of value

    def infer_when(self, node: forms.When) -> Type:
        self.condition(node.test)
        return self.infer(node.value)._replace(optional=True)

    def infer_terms(self, node: forms.Terms) -> Type:
        branches = [(term.value, self.infer(term.value)) for term in node.terms]
        if node.how == "first":
            return self.cast(node, *self.either(branches))._replace(optional=branches[-1][1].optional)
        terms = [self.expect(value, NUMERIC, found) for value, found in branches]
        zero = types.number(extents.constant(0))
        if node.how == "sum":
            total = zero
            for term in terms:
                total = self.computed(node, operators.add, [total, term.or_blank() if term.optional else term])
            return total
        always = [term for term in terms if not term.optional]
        any_one = types.number(types.union(term.extent for term in (terms if always else [*terms, zero])))
        return self.computed(node, FUNCTIONS["max" if node.how == "highest" else "min"], [any_one, *always])

    # Lookups

    def infer_table(self, table: Table, infer: Callable[[Node], Type]) -> None:
        columns = list(zip(*(row.cells for row in table.rows), strict=True))
        self._cells[table] = [[(cell, infer(cell)) for cell in column] for column in columns]
        self._columns.update(
            {(table, (number,)): self.either(cells) for number, cells in enumerate(self._cells[table])}
        )

    def cells(self, table: Table, columns: tuple[int, ...] = (0,)) -> tuple[Type, bool]:
        if table not in self._cells or not table.whole or not columns:
            return UNKNOWN, False
        if (table, columns) not in self._columns:
            self._columns[table, columns] = self.either(
                [cell for number in columns for cell in self._cells[table][number]]
            )
        return self._columns[table, columns]

    def key(self, owner: Table | Ladder, index: Index, node: Node, found: Type | None = None) -> Type:
        found = self.expect(node, SCALAR, found)
        if found.kind is Kind.UNKNOWN or not owner.whole:
            found = UNKNOWN
        elif index.reading and (index.reading == "numbers") != (found.kind is Kind.NUMBER):
            where = f"the keys of `{owner.name}`" if owner.name else "these rows' keys"
            message = f"{quoted(node.span.written or 'This')} is {found.kind}, but {where} are {index.reading}."
            hint = "The keys for a yes or no are `yes` and `no`." if found.kind is Kind.FLAG else None
            self.report.error(node.span, Code.WRONG_TYPE, message, hint)
            found = UNKNOWN
        elif (
            index.otherwise is None
            and any(fold_word(str(word.value)) not in index.words for word in literal_words(node))
            and not found.ladder
        ):
            keys = {word: index.keys[position].text for word, position in index.words.items()}
            self.possible_words(node, found, keys, f"A key of `{owner.name or 'rows'}`")
            found = UNKNOWN
        self.searches.append(Search(owner, index, found, node.span))
        return found

    def infer_by(self, node: forms.By) -> Type:
        self.key(node.table, node.table.index, node.key)
        self.infer_table(node.table, self.infer)
        return self.cast(node, *self.cells(node.table))

    def infer_lookup(self, node: syntax.Lookup) -> Type:
        table = self.facts.rules.names.get(node.table.slot)
        if not isinstance(table, Table | Ladder):
            for child in node.children():
                self.read(child)
            return UNKNOWN
        key = self.key(table, table.index, node.key)
        columns = table.columns if isinstance(table, Table) else None
        if bool(columns) != bool(node.column):
            example = (
                f"`{table.name}[...]['{columns.keys[0].text}']`" if columns and columns.keys else f"`{table.name}[...]`"
            )
            message = f"`{table.name}` has {'columns, so it needs two keys' if columns else 'no columns'}."
            self.report.error(node.span, Code.WRONG_ARGUMENTS, message, f"Write it like {example}.")
            return UNKNOWN
        if isinstance(table, Ladder):
            return types.step(table)
        reached: tuple[int, ...] = (0,)
        if columns and node.column:
            column = self.key(table, columns, node.column)
            found = rows_found(columns, column) or set(columns.keys)
            reached = () if column is UNKNOWN else tuple(sorted(number for number in found if number is not None))
        cells = self.cast(node, *self.cells(table, reached))
        row = None if key.only is None else table.index.find(key.only)
        if row is not None and len(reached) == 1 and cells.kind is Kind.NUMBER:
            # One fixed cell has only its own numbers.
            cell = self._cells[table][reached[0]][row][1]
            return cell if cell.kind is Kind.NUMBER else cells
        return cells

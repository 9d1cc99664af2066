"""Puts things after all that they need. Finds circles and excessive depth, and what each action can reach."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from rulewright import limits
from rulewright.built_ins.record import BuiltIn
from rulewright.checking.analysis import Roles
from rulewright.checking.binding import Bindings
from rulewright.checking.circles import Circles, cells_leading_round, find_circles, opened
from rulewright.model.core import Let, Rows, Term
from rulewright.model.forms import Form
from rulewright.model.index import Index
from rulewright.model.rules import ME, Action, Input, is_a_dice_input
from rulewright.model.values import Definition, Table, Thing
from rulewright.notation import syntax
from rulewright.notation.syntax import Node
from rulewright.problems import Code, Report, RuleError, blame
from rulewright.problems.wording import quoted

_OPERATORS = (syntax.Arithmetic, syntax.Compare, syntax.Logic, syntax.Unary)


class Reach(NamedTuple):
    """`order` has what is safe to follow: all that is in no circle and not too deep. The rest is as in Analysis."""

    order: list[Thing]
    rolls: frozenset[Thing]
    reads_passes: frozenset[Thing]
    constants: frozenset[Thing]
    inputs: dict[Action, dict[str, Input]]
    using_sheets: frozenset[Thing]
    circles: Circles
    leading_round: Mapping[Node, int]


def check_order(bindings: Bindings, roles: Mapping[Action, Roles], report: Report) -> Reach:
    in_circles: set[Thing] = set()
    circles = find_circles(bindings.needs)
    rolls = bindings.rolls | {circles[table][0] for table in circles if table in bindings.rolls}
    bindings = bindings._replace(needs=dict(opened(bindings.needs, circles)), rolls=rolls)
    order = list(_needs_first(bindings.needs, in_circles, report))
    reach = _reach(bindings, order, circles, roles, report)
    depths: dict[Thing, int] = {}
    for thing in order:
        below = max((depths.get(need, 0) for need in bindings.needs[thing]), default=0)
        own = max(map(_depth, thing.formulas()), default=0)
        depths[thing] = below + max(own, 1)
        if below <= limits.FORMULA_DEPTH < depths[thing]:
            message = f"With all that it needs, this is nested past the limit of {limits.FORMULA_DEPTH} levels."
            report.error(thing.span, Code.LIMIT, message)
        if isinstance(thing, Input) and (
            thing.contents or thing in reach.rolls or (thing.top_level and thing in reach.using_sheets)
        ):
            _check_input(thing, bindings, reach, report)
    return reach._replace(order=[one for one in order if one not in in_circles and depths[one] <= limits.FORMULA_DEPTH])


def _check_input(wanted: Input, bindings: Bindings, reach: Reach, report: Report) -> None:
    """Its default and its bounds are known before any die is rolled, from one sheet."""
    kept = [one.default for one in wanted.each.values() if one.type.is_rolled]
    for formula in (one for one in wanted.formulas() if one not in kept):
        is_a_default = any(formula is one.default for one in (wanted, *wanted.each.values()))
        what = "default" if is_a_default else "`from`" if formula is wanted.source else "bound"
        named = [bindings.references.get(syntax.head_of(node)) for node in formula.walk()]
        if _reads_dice([formula], bindings, reach.rolls) or any(map(is_a_dice_input, named)):
            hint = "Write the number that they come to." if what == "bound" else "Roll the dice in a value instead."
            if is_a_default and formula is not wanted.default:
                hint = "Roll them where the entry is added, as in `entry(word, size=d6)`."
            report.error(formula.span, Code.BAD_INPUT, f"A {what} cannot roll dice.", hint)
        elif wanted.top_level and not reach.using_sheets.isdisjoint(named):
            hint = f"Name the input alone: a {what} is always worked out for its own character."
            hint += " To pick one by a word, write `{by: ..., rows: ...}`." * ("[" in formula.span.text)
            report.error(formula.span, Code.BAD_INPUT, f"A {what} cannot involve `me`.", hint)


def _depth(node: Node) -> int:
    """Levels of calls, lookups, conditions and forms. The parser has limited the brackets of one formula."""
    core = node.meaning if isinstance(node, Form) else node
    depths = [_depth(child) for child in core.children()]
    if isinstance(core, Let):
        return sum(depths) + 1
    if isinstance(node, _OPERATORS):
        return max(depth + isinstance(child, _OPERATORS) for depth, child in zip(depths, node.children(), strict=True))
    return max(depths, default=-1) + (not isinstance(node, Term | Rows))


def _needs_first(
    all_needs: Mapping[Thing, tuple[Thing, ...]], in_circles: set[Thing], report: Report
) -> Iterator[Thing]:
    done: set[Thing] = set()
    for start in all_needs:
        trail = {} if start in done else {start: iter(all_needs[start])}
        while trail:
            thing, needs = next(reversed(trail.items()))
            need = next(needs, None)
            if need is None:
                trail.popitem()
                done.add(thing)
                yield thing
            elif need in trail:
                if need not in in_circles or thing not in in_circles:
                    members = list(trail)
                    _report_circle(members[members.index(need) :], in_circles, report)
            elif need not in done:
                trail[need] = iter(all_needs[need])


def _report_circle(circle: list[Thing], in_circles: set[Thing], report: Report) -> None:
    if in_circles.isdisjoint(circle):
        actions = [thing for thing in circle if isinstance(thing, Action)]
        shown = actions or circle
        names = [quoted(thing.name) for thing in (*shown[:8], shown[0])]
        verb = "calls" if actions else "needs"
        message = f"{names[0]} {verb} {f', which {verb} '.join(names[1:]) if len(shown) > 1 else 'itself'}."
        hint = "To repeat an action, use `again`." if actions else "Work one of them out without the other."
        if not actions and len(shown) == 1:
            hint = "Give one of the two another name. In a house rule, write `old` for the value that is replaced."
        spans = [node.span for thing in circle for node in thing.formulas() if node.span.house_rule]
        report.error(blame(*spans, shown[0].span), Code.CIRCLE, f"This goes round in a circle: {message}", hint)
    in_circles.update(circle)


def _reads_dice(formulas: Iterable[Node], bindings: Bindings, rolls: Container[object]) -> bool:
    """Whether it can come to a cell with dice. A key that is written out rules out the other rows, or columns."""
    waiting = list(formulas)
    while waiting:
        node = waiting.pop()
        symbol = bindings.references.get(node.name if isinstance(node, syntax.Call | syntax.Field) else node)
        if isinstance(node, syntax.Dice) or (symbol.rolls if isinstance(symbol, BuiltIn) else symbol in rolls):
            return True
        table = bindings.references.get(node.table) if isinstance(node, syntax.Lookup) else None
        if isinstance(node, syntax.Lookup) and isinstance(table, Table) and table.name and table.whole:
            rows, columns = _picked(table.index, node.key), _picked(table.columns, node.column)
            cells = [table.rows[row].cells[column] for row in rows for column in columns] if table in rolls else []
            if any(isinstance(part, syntax.Lookup) for cell in cells for part in cell.walk()):
                return True
            waiting += [*node.keys, *cells]
        else:
            waiting += node.children()
    return False


def _picked(index: Index | None, key: Node | None) -> Iterable[int]:
    if index is None:
        return [0]
    found = index.find(key.value) if isinstance(key, syntax.Constant) else None
    return index.keys if found is None else [found]


def _reach(
    bindings: Bindings, order: list[Thing], circles: Circles, roles: Mapping[Action, Roles], report: Report
) -> Reach:
    every_input = [thing for thing in bindings.needs if isinstance(thing, Input)]
    rank = {wanted: (not wanted.top_level, position) for position, wanted in enumerate(every_input)}
    rolls, reads_passes, constants = set(bindings.rolls), set(bindings.reads_passes), set[Thing]()
    passed_on: dict[Thing, frozenset[Input]] = {}
    inputs, links = {}, 0
    for thing in order:
        needs = bindings.needs[thing]
        reached = frozenset[Input]([thing] if isinstance(thing, Input) else []).union(
            *(passed_on.get(need, ()) for need in needs)
        )
        if (links := links + len(reached)) > limits.REACHED_INPUTS:
            message = f"Counted for each rule that needs them, inputs are past the limit of {limits.REACHED_INPUTS:,}."
            report.error(thing.span, Code.LIMIT, message)
            raise RuleError(report.problems)
        # A list's default may keep a column's dice unrolled, and any other dice in it are a mistake.
        rolling = set() if isinstance(thing, Input) and thing.contents else rolls.intersection(needs)
        if rolling and (
            thing in circles
            or not all(isinstance(need, Table) for need in rolling)
            or _reads_dice(thing.formulas(), bindings, rolls)
        ):
            rolls.add(thing)
        if any(need in reads_passes and not isinstance(need, Action) for need in needs):
            reads_passes.add(thing)
        is_function = isinstance(thing, Definition) and thing.parameters is not None
        if not (reached or is_function or thing in rolls or thing in reads_passes):
            constants.add(thing)
        if isinstance(thing, Action):
            # What it reads only of others, or gives in a call, it does not need of its actor.
            needed = (one for one in reached - {ME} if not (roles and one.top_level) or (ME, one) in roles[thing].reads)
            inputs[thing] = {wanted.key: wanted for wanted in sorted(needed, key=rank.__getitem__)}
            reached = frozenset(wanted for wanted in reached if wanted.top_level or wanted is ME)
        passed_on[thing] = reached
    using_sheets = frozenset(thing for thing, reached in passed_on.items() if ME in reached)
    leading_round = {cell: max(1, _depth(cell)) for cell in cells_leading_round(circles, bindings.references)}
    return Reach(
        order,
        frozenset(rolls),
        frozenset(reads_passes),
        frozenset(constants),
        inputs,
        using_sheets,
        circles,
        leading_round,
    )

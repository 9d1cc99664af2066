"""The types that functions take and give. Those of an author's own depend on what each call gives them."""

from functools import partial
from typing import Any

from rulewright.built_ins.record import BuiltIn, DeckType, TableType, Takes, Test, in_order
from rulewright.checking.analysis import Arguments, Body
from rulewright.checking.keys import Search
from rulewright.checking.typing.comparisons import compared
from rulewright.checking.typing.counts import count_as_meant
from rulewright.checking.typing.dice import keep_as_dice
from rulewright.checking.typing.lists import as_list, as_members, as_pool, serves_as_a_list
from rulewright.checking.typing.lookups import cells_of, look_up, rolled, rows_within
from rulewright.checking.typing.typer import Inferring, Typer
from rulewright.domains import types
from rulewright.domains.types import NUMERIC, SCALAR, UNKNOWN, WORDY, Handful, Type
from rulewright.model.lists import AllRows
from rulewright.model.operators import OPERATORS
from rulewright.model.rules import IT
from rulewright.model.values import Definition, Kind, Table, how_to_roll
from rulewright.notation.numbers import Number
from rulewright.notation.syntax import Call, Compare, Dice, Listing, Name, Node
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import quoted

# Past this many different calls of a function, it is not followed which numbers it is given.
_MOST_WITH_NUMBERS = 64
_MOST_CALLS = 2_000
_KINDS = {
    Takes.STEP: (Kind.STEP,),
    Takes.TEXT: WORDY,
    Takes.POOL_OR_WORDS: (Kind.NUMBER, Kind.WORDS),
}


def call_of_built_in(typer: Typer, call: Call, function: BuiltIn, arguments: Arguments) -> Type:
    with typer.report.catching(call.name.span):
        measures = [(at, node) for at, node in arguments if function.takes(at) is Takes.MEASURE]
        given = [
            (at, _argument(typer, call, function.takes(at), node))
            for at, node in arguments
            if (at, node) not in measures
        ]
        members = [found for at, found in given if function.takes(at) is Takes.GROUP]
        inner = typer.about(types.member_of(types.join(members))) if members else typer
        given += [(at, _argument(inner, call, Takes.MEASURE, node)) for at, node in measures]
        # Entries whose own number is the measure can only tie with their like.
        if function.minds_order and not any(typer.symbol(node) is IT for _, node in measures):
            typer.mind_order(call, members[0])
        if not any(found is UNKNOWN for _, found in given):
            if function.mistaken_for and len(call.arguments) == 2:
                _refuse_rivals(typer, call, function, *in_order(given))
            return function.gives(*in_order(given))
        tables = [found.table for _, found in given if isinstance(found, TableType)]
        typer.found.searches += [Search(table, table.index, UNKNOWN, call.span) for table in tables]
    return UNKNOWN


def _refuse_rivals(typer: Typer, call: Call, function: BuiltIn, pool: Type, kept: Type) -> None:
    """`highest(d20, d20)` reads as the better of two, but its second part says how many dice to keep."""
    first, second = call.arguments
    rolls_in_place = any(isinstance(node, Dice) for node in second.walk()) or (kept.dice and type(second) is Call)
    # A pool that is sized by a name, or passed to a function, may well be larger another time.
    is_settled = not typer.parameters.keys() - {IT} if isinstance(first, Name) else Name not in map(type, first.walk())
    size = pool.dice.size.only if is_settled and pool.dice and pool.dice.size else None
    if rolls_in_place or (size is not None and _is_no_count(kept, size)):
        one, other = first.span.written, second.span.written
        message = f"{quoted(other)} could be a value to compare with, or how many dice to keep."
        hint = (
            f"Write `{function.mistaken_for}({one}, {other})` for the {function.name} of the two, "
            f"or `{function.name}({one}, k={other})` to keep that many dice."
        )
        raise Mistake(Code.WRONG_ARGUMENTS, message, hint, second.span)


def _is_no_count(kept: Type, size: Number) -> bool:
    if not kept.extent or kept.extent.high <= size:
        return False
    return size == 1 or bool(kept.dice) or kept.extent.low > size


def _argument(typer: Typer, call: Call, takes: Takes, node: Node) -> Any:
    if takes is Takes.TABLE:
        return _table(typer, call, node)
    if takes is Takes.DECK:
        return _deck(typer, node)
    if takes is Takes.TEST:
        return _test(typer, call, node)
    if takes is Takes.KEPT_DICE:
        keep_as_dice(typer, call.name.span.written, node, may_be_nothing=False)
        return types.number(None)
    if takes is Takes.ATTEMPT:
        return UNKNOWN if (found := typer.expect(node, SCALAR)).kind is Kind.UNKNOWN else found
    if takes is Takes.ROWS:
        return _rows(typer, node)
    if takes is Takes.GROUP:
        return UNKNOWN if (found := as_members(typer, node)).kind is Kind.UNKNOWN else found
    if takes is Takes.GROUP_OR_FLAGS:
        if serves_as_a_list(found := typer.read(node)) and not (found.dice and found.dice.of_flags):
            found = as_list(typer, node, found)
        typer.inferred.kinds[call] = found.kind
        is_countable = found.kind in (Kind.GROUP, Kind.LIST) or (found.dice and found.dice.of_flags)
        return found if is_countable else UNKNOWN if found.kind is Kind.UNKNOWN else _test(typer, call, node)
    if takes is Takes.SIDES and isinstance(node, Listing):
        return [typer.expect(item, NUMERIC) for item in node.items]
    found = typer.read(node)
    if found.kind is Kind.LIST and takes in (Takes.POOL, Takes.POOL_OR_WORDS):
        is_of_numbers = not found.entry or found.entry.word.kind is Kind.NUMBER
        found = as_pool(typer, node, found) if is_of_numbers or takes is Takes.POOL_OR_WORDS else found
    found = typer.expect(node, _KINDS.get(takes, NUMERIC), found)
    if takes in (Takes.POOL, Takes.POOL_OR_WORDS) and found.kind is not Kind.UNKNOWN and not found.dice:
        message = f"{quoted(node.span.written)} is {found.kind}, but dice are needed here."
        hint = "A sum of dice is just a number. Join dice with `pool(...)`; for numbers, use `max` or `min`."
        raise Mistake(Code.WRONG_TYPE, message, hint, node.span)
    return UNKNOWN if found.kind is Kind.UNKNOWN else found


def _named_table(typer: Typer, node: Node) -> Table | None:
    if not isinstance(node, Name):
        raise Mistake(Code.WRONG_TYPE, "The name of a table is needed here, on its own.", span=node.span)
    table: Table | None = typer.symbol(node)
    return table


def _rows(typer: Typer, node: Node) -> Type:
    rows = typer.symbol(node)
    if not isinstance(rows, AllRows):
        if isinstance(node, Name) and not rows:
            return UNKNOWN
        hint = "For whether something holds for all, count those for which it does not: `count(...) == 0`."
        raise Mistake(Code.WRONG_TYPE, "`all` takes the name of a table, and lists its rows.", hint, node.span)
    if not rows.table.whole:
        return UNKNOWN
    typer.found.searches.append(Search(rows.table, rows.table.index, UNKNOWN, node.span))
    if (word := types.of_words([entry.word for entry in rows.entries])) is UNKNOWN:
        raise Mistake(Code.WRONG_TYPE, f"The rows of `{rows.name}` must be all words or all numbers.", span=node.span)
    return Type(Kind.LIST, entry=types.EntryType(word, rows.table))


def _deck(typer: Typer, node: Node) -> DeckType | Type:
    if not (table := _named_table(typer, node)):
        return UNKNOWN
    if not table.rolling:
        hint = how_to_roll(table) or "Give it a `die`."
        raise Mistake(Code.WRONG_TYPE, f"`{table.name}` does not roll, so it cannot be drawn from.", hint, node.span)
    if any(isinstance(part, Name) for part in table.rolling.die.walk()):
        message = f"The `die` of `{table.name}` has names in it, so the table cannot be drawn from."
        raise Mistake(Code.WRONG_TYPE, message, "Roll on it several times, or give it plain dice.", node.span)
    card, rows = rolled(typer, node, table), rows_within(table, typer.found.dice.get(table, UNKNOWN))
    return UNKNOWN if card.kind is Kind.UNKNOWN else DeckType(table, card, sum(table.rolling.copies or [len(rows)]))


def _table(typer: Typer, call: Call, node: Node) -> TableType | Type:
    table = _named_table(typer, node)
    if not table or (cells := cells_of(typer, table)[0]).kind is Kind.UNKNOWN:
        return UNKNOWN
    if table.columns or cells.kind not in NUMERIC:
        raise Mistake(Code.WRONG_TYPE, f"`{table.name}` must have one number in each row for this.", span=node.span)
    return TableType(table, cells, partial(look_up, typer, table, table.index, call))


def _test(typer: Typer, call: Call, node: Node) -> Test | Type:
    if not isinstance(node, Compare) or len(node.ops) != 1:
        name = call.name.key
        hint = f"Write it like `{name}(5d10 >= 8)`, with the dice alone on the left."
        if typer.found.reach.using_sheets:
            hint += f" For a group, write `{name}(group where it.size > 0)`."
        hint = count_as_meant(typer, name, node) or hint
        raise Mistake(Code.WRONG_TYPE, f"`{name}` takes exactly one comparison.", hint, node.span)
    pool = _argument(typer, call, Takes.POOL_OR_WORDS, node.left)
    target = compared(typer, node, Type(Kind.TEXT, words=pool.words) if pool.kind is Kind.WORDS else pool)
    return UNKNOWN if pool is UNKNOWN else Test(pool, OPERATORS[type(node.ops[0])], target)


def call_of_function(typer: Typer, call: Call, function: Definition, arguments: Arguments) -> Type:
    given = in_order([(at, typer.read(node)) for at, node in arguments])
    if function not in typer.found.functions:
        return UNKNOWN
    body = typer.inferred.calls[call] = body_of(typer, function, tuple(given))
    return body.gives


def body_of(typer: Typer, function: Definition, arguments: tuple[Type, ...]) -> Body:
    bodies, calls = typer.found.bodies, typer.found.functions
    arguments = tuple(one._replace(is_argument=True) if isinstance(one.only, str) else one for one in arguments)
    if (function, arguments) not in bodies and calls[function] >= _MOST_WITH_NUMBERS:
        arguments = tuple(map(_without_numbers, arguments))
    if (function, arguments) not in bodies:
        calls[function] += 1
        inferred = Inferring()
        if calls[function] > _MOST_CALLS:
            message = f"`{function.name}` is past the limit of {_MOST_CALLS:,} different kinds of call."
            typer.report.error(function.span, Code.LIMIT, message)
            return Body(UNKNOWN, inferred.frozen())
        # It serves every call like this one, so what guards this one must not count.
        inner = typer.for_a_body(inferred, dict(zip(function.parameters or (), arguments, strict=True)))
        bodies[function, arguments] = Body(inner.read(function.value), inferred.frozen())
    return bodies[function, arguments]


def _without_numbers(found: Type) -> Type:
    return Type(Kind.NUMBER, dice=found.dice and Handful(None, None)) if found.kind is Kind.NUMBER else found

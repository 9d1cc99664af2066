"""Functions that read a table backwards, or draw from it."""

from functools import partial

from rulewright.built_ins.record import BuiltIn, DeckType, Play, TableType, Takes
from rulewright.domains import extents, types
from rulewright.domains.types import UNKNOWN, Handful, Type
from rulewright.model.core import NotApplicable
from rulewright.model.values import Kind, Table, Value
from rulewright.notation.dice import whole_count
from rulewright.notation.numbers import Number, show_exactly
from rulewright.notation.ranges import parse_ranges
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import counted


def _nearest_key(direction: int, play: Play, table: Table, x: Number) -> Value:
    cells = [(play.cell(row), row) for row in table.rows if type(row.cells[0]) is not NotApplicable]
    fitting = [(cell, row) for cell, row in cells if cell * direction >= x * direction]
    if not fitting:
        wanted = f"{show_exactly(x)} or {'more' if direction > 0 else 'less'}"
        raise Mistake(Code.GAP, f"No cell of `{table.name}` is {wanted}.", "Add a row, or use `clamp(...)`.")
    cell, row = min(fitting, key=lambda found: found[0] * direction)
    ranges = None if table.index.words else parse_ranges(row.name)
    key = ranges[0].low[0] if ranges else row.name
    play.show_row(table, row, key, cell)
    return key


def _type_of_keys(found: TableType, x: Type) -> Type:
    found.look_up(UNKNOWN)
    table, index = found.table, found.table.index
    numbers = [low for (low, _), (high, _) in dict(index.ranges()) if low == high and not isinstance(low, float)]
    numbers = [] if index.words else numbers
    if index.otherwise is not None or len(numbers or index.words) != len(table.rows):
        hint = "Give each of its rows a single number or word, with no ranges and no `otherwise`."
        raise Mistake(Code.WRONG_TYPE, f"`{table.name}` cannot be read backwards, as a key must be one thing.", hint)
    return types.number(extents.points(numbers)) if numbers else types.words(row.name for row in table.rows)


KEY_AT_LEAST = BuiltIn(
    "key_at_least",
    {"table": Takes.TABLE, "x": Takes.NUMBER},
    "the key of the smallest cell that is `x` or more",
    partial(_nearest_key, 1),
    _type_of_keys,
    "the lowest row of {} that reaches {}".format,
)
KEY_AT_MOST = BuiltIn(
    "key_at_most",
    {"table": Takes.TABLE, "x": Takes.NUMBER},
    "the key of the largest cell that is `x` or less",
    partial(_nearest_key, -1),
    _type_of_keys,
    "the highest row of {} that stays within {}".format,
)


def cards_to_draw(table: Table, n: Number, most: int) -> int:
    if whole_count(n, "rows to draw") > most:
        message = f"`{table.name}` has only {counted(most, 'row')} to draw, and this takes {n}."
        raise Mistake(Code.OUT_OF_BOUNDS, message, f"Draw fewer, as with `min(..., {most})`.")
    return int(n)


def _type_of_hand(deck: DeckType, n: Type) -> Type:
    if n.fixed is not None:
        cards_to_draw(deck.table, n.fixed, deck.size)
    size = n.extent if n.fixed is not None else extents.between(0, deck.size)
    if n.extent and n.fixed is None and 0 <= n.extent.low <= n.extent.high <= deck.size:
        size = n.extent.loosely()
    if deck.table.columns:
        return Type(Kind.HAND, dice=Handful(None, size), tables=deck.card.tables)
    if (hand := types.several(deck.card, size)) is UNKNOWN:
        raise Mistake(Code.WRONG_TYPE, f"Each cell of `{deck.table.name}` is {deck.card.kind}, which no hand can hold.")
    return hand._replace(dice=hand.dice and hand.dice._replace(drawn_from=frozenset([deck.table])))


DRAW = BuiltIn(
    "draw",
    {"table": Takes.DECK, "n": Takes.NUMBER},
    "a hand of `n` rows, with none put back",
    lambda play, table, n: play.deal(table, n),
    _type_of_hand,
    lambda table, n: f"{n} drawn from the {table} table, with none put back",
    rolls=True,
    gives_way=True,
)

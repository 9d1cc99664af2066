"""What the paper has beside a passage, which so stays true when a house rule changes it."""

from bisect import bisect_right

from rulewright.checking.analysis import Analysis
from rulewright.comparing.places import Place
from rulewright.model.forms import By, Changed
from rulewright.model.index import Index
from rulewright.model.ladders import Ladder
from rulewright.model.passages import Passage
from rulewright.model.rules import Action, Character, Input, Outcome
from rulewright.model.values import Definition, Row, Table, Thing
from rulewright.notation.syntax import Arithmetic, Constant, Dice, Name, Node, Unary, head_of
from rulewright.notation.words import fold_name


def has_an_entry(action: Action) -> bool:
    return bool(action.notes.rule) or not action.hidden


def is_tabled(place: Place, is_rewritten: bool = False) -> bool:
    """Whether it is in a table, a list of inputs or a range, or in an outcome that is told in generated wording."""
    top, outcome = place.things[0], place.outcome
    if isinstance(top, Table | Ladder | Character):
        return True
    if isinstance(top, Action) and not has_an_entry(top):
        return False
    if inputs := [thing for thing in place.things if isinstance(thing, Input)]:
        # One that a house rule has rewritten is listed in full.
        return is_rewritten or (inputs[0].top_level and not any(one.hidden or one.notes.rule for one in inputs))
    if not outcome:
        return False
    key = fold_name(place.rest[0]) if place.rest and place.things[-1] is outcome else None
    is_worded = not (outcome.notes.rule or (outcome.hidden and top.notes.rule))
    return (key == "at" and (is_worded or bool(outcome.notes.rule))) or (key != "if" and is_worded)


def named_in(analysis: Analysis, passage: Passage) -> list[Thing]:
    nodes = (node for one in passage.placeholders if one not in analysis.stale for node in one.walk())
    return [thing for node in nodes if isinstance(thing := analysis.references.get(head_of(node)), Thing)]


def shown_by(analysis: Analysis, passage: Passage) -> list[Definition]:
    """A value that it names is printed: as its figure, or else in generated wording, unless it has a `rule`."""
    values = (thing for thing in named_in(analysis, passage) if isinstance(thing, Definition))
    return [value for value in values if not value.notes.rule or _is_a_figure(analysis, value)]


def _is_a_figure(analysis: Analysis, value: Definition) -> bool:
    """A constant; or dice, with only constants beside them."""

    def is_plain(node: Node) -> bool:
        if isinstance(node, Name):
            return isinstance(named := analysis.references.get(node), Definition) and _is_a_figure(analysis, named)
        if isinstance(node, Changed):
            return is_plain(node.value)
        return isinstance(node, Constant | Dice | Arithmetic | Unary) and all(map(is_plain, node.children()))

    return value in analysis.constants or (value.parameters is None and is_plain(value.value))


def index_of(analysis: Analysis, action: Action, outcome: Outcome) -> tuple[Index | None, int]:
    """One with a test has an index to itself."""
    if outcome.test:
        return analysis.outcome_indexes.get(outcome), 0
    return analysis.outcome_indexes.get(action), action.outcomes.index(outcome)


def row_of_outcome(analysis: Analysis, action: Action, outcome: Outcome, by: By) -> Row | None:
    """Of a value that goes by the roll, the only row that this outcome leaves it."""
    index, position = index_of(analysis, action, outcome)
    if not (index and outcome.at and action.roll) or analysis.references.get(by.key) is not action.roll:
        return None
    ladder = analysis.types[action.roll].ladder
    keys = analysis.step_indexes.get((by.table.index, ladder), by.table.index) if ladder else by.table.index
    rows = set(map(keys.find, index.words_by_row.get(position, ())))
    for covered in () if index.words else index.ranges_by_row.get(position, ()):
        region = bisect_right(keys.edges, covered.low)
        rows.add(keys.regions[region] if covered.high <= keys.region(region).high else None)
    return None if len(rows) != 1 or (row := rows.pop()) is None else by.table.rows[row]

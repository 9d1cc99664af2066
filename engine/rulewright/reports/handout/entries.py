"""Inputs, values, tables and ladders, as they are printed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rulewright.comparing.needs import listed_from
from rulewright.model.core import NotApplicable
from rulewright.model.forms import By, Changed, Form, Terms, When
from rulewright.model.inputs import describe
from rulewright.model.ladders import Ladder
from rulewright.model.questions import call_of, choices_from
from rulewright.model.rules import Input
from rulewright.model.showing import show_as_typed
from rulewright.model.values import Definition, Notes, Table, Thing
from rulewright.notation.numbers import show_exactly
from rulewright.notation.syntax import Call, Dice, Field, Name, Node
from rulewright.notation.words import label_of
from rulewright.problems.wording import all_of
from rulewright.reports.blocks import Block, Cell, Grid, Heading, Paragraph, as_plain
from rulewright.reports.handout.notes import about, assumed, has_notes, in_a_cell, mark, stacked
from rulewright.reports.handout.wording import Wording
from rulewright.reports.links import MARK, capitalised
from rulewright.reports.outcome_ranges import is_whole, settled
from rulewright.reports.overview import about_input, assumptions
from rulewright.reports.prose import Prose

_LONGEST_SINGLE_COLUMN = 10
_WIDEST_DOUBLED_CELL = 20
_MOST_CHOICES = 13
_LONG_FIGURE = re.compile("[1-9][0-9]{4,17}")
_HOW_TERMS_COUNT = {
    "sum": "add up",
    "highest": "only the highest that applies counts",
    "lowest": "only the lowest that applies counts",
    "first": "take the first that applies",
}


def without_empty_columns(header: list[str], rows: Sequence[Sequence[Cell]]) -> Grid:
    kept = [column for column in range(len(header)) if any(row[column] for row in rows)]
    return Grid([header[column] for column in kept], [[row[column] for column in kept] for row in rows], "l")


def inputs(wanted: Iterable[Input], wording: Wording) -> Iterator[Block]:
    rows = [
        [
            capitalised(title) + (mark(one, one.default) or MARK * any(span.house_rule for span in one.spans.values())),
            in_a_cell(_what_it_is(one, wording), one),
            wording.say(one.default) if one.default else "—",
            wording.figures.get(one, ""),
        ]
        for holder in wanted
        for title, one in (
            (holder.title, holder),
            *((f"{holder.title}: {own.title}", own) for own in holder.each.values()),
        )
    ]
    if rows:
        yield without_empty_columns(["", "What it is", "Unless given", "Yours"], rows)


def _what_it_is(wanted: Input, wording: Wording) -> Cell:
    rule = wording.rule_of(wanted)
    told = replace(wanted, notes=Notes()) if rule else wanted
    return stacked(capitalised(about_input(told, described(wanted, wording))), rule)


def described(wanted: Input, wording: Wording) -> str:
    if wanted.source:
        return f"one of {wording.say(wanted.source)}"
    most = wording.say(wanted.max_from) if wanted.max_from else None if wanted.max is None else show_exactly(wanted.max)
    if wanted.contents and (wanted.contents.table or wanted.contents.word.choices):
        table = wanted.contents.table
        kind = f"entries from the {wording.titled(table)} table" if table else _choices(wanted.contents.word, wording)
        return f"a list of {kind}" + f", at most {most}" * bool(most)
    return _choices(wanted, wording) if wanted.choices else describe(wanted, wording.part).replace("`", "")


def _choices(wanted: Input, wording: Wording) -> str:
    """None is left out, as the reader cannot ask for the rest."""
    choices = [label_of(show_as_typed(one)) for one in (wanted.choices or {}).values()]
    if isinstance(table := wanted.choices_from, Table) and len(choices) > _MOST_CHOICES:
        return f"any of those in the {wording.titled(table)} table"
    return all_of(choices, "or")


def entry(thing: Thing, wording: Wording) -> Iterator[Block]:
    if isinstance(thing, Definition):
        yield from _value(thing, wording, wording.anchors.get(thing, ""))
        yield from about(thing, "aside")
    elif isinstance(thing, Table | Ladder):
        yield Heading(capitalised(thing.title), 4, wording.anchors[thing], is_listed=False)
        yield from [rule] if (rule := wording.rule_of(thing)) else about(thing)
        if isinstance(thing, Table):
            keys, cell_title = wording.keys[thing], "Result" if thing.rolling or all(thing.holds_text) else "Value"
            grid = _rows(thing, wording, keys, _key_title(thing, keys, wording), cell_title)
            yield _in_a_sentence(thing, wording) if _only_lists_choices(thing, wording) else grid
        else:
            yield _steps(thing, wording)
    yield from assumed(thing.notes.assumption)


def _only_lists_choices(table: Table, wording: Wording) -> bool:
    is_bare = table.rolling and table.rolling.how == "entries" and not has_notes(table.rows)
    things = wording.analysis.rules.things()
    return bool(
        is_bare and not wording.reads[table] and any(table in (choices_from(one), *listed_from(one)) for one in things)
    )


def _in_a_sentence(table: Table, wording: Wording) -> Paragraph:
    return Paragraph(
        capitalised(all_of([wording.say(row.cells[0]) + mark(row, *row.cells) for row in table.rows])) + "."
    )


def _value(definition: Definition, wording: Wording, anchor: str = "") -> Iterator[Block]:
    title, node = capitalised(definition.title), definition.value
    if definition.parameters:
        title += f" ({', '.join(parameter.title for parameter in definition.parameters)})"

    def line(words: str) -> Paragraph:
        figure = wording.figures.get(definition)
        return Paragraph(f"{title}: {figure} ({words})" if figure else f"{title}: {words}", "rule", anchor)

    if isinstance(node, Changed) and wording.constant(node) is None:
        yield line(wording.say(node.value) + MARK)
        yield from _value(replace(node.old, notes=Notes("The usual value")), wording)
    elif isinstance(node, Terms) and node.how == "sum" and _are_bare_names(node.terms):
        yield line(" + ".join(wording.term(term.value) for term in node.terms) + mark(node))
    elif isinstance(node, Terms):
        yield line(_HOW_TERMS_COUNT[node.how])
        yield without_empty_columns(["", "Value", "When"], [_term(term, wording) for term in node.terms])
    elif isinstance(node, By):
        yield line(f"by {wording.say(node.key)}")
        yield _rows(node.table, wording, [node.key], capitalised(wording.say(node.key)), title)
    else:
        elsewhere = _roll_made_elsewhere(definition, wording)
        yield Paragraph(elsewhere + mark(node)) if elsewhere else line(wording.say(node) + mark(node))
        yield from (block for text in assumptions([replace(definition, notes=Notes())]) for block in assumed(text))


def _roll_made_elsewhere(roll: Definition, wording: Wording) -> str | None:
    """An action's `roll` that throws no dice of its own."""
    if roll.role != "roll" or roll.notes.title or isinstance(node := wording.in_place(roll.value), Form):
        return None
    is_a_part = isinstance(node, Field) and node.name.key in ("roll", "outcome")
    whole, part = (node.result, node.name.key) if isinstance(node, Field) and is_a_part else (node, "outcome")
    named = wording.references.get(whole)
    if isinstance(whole, Call) and wording.analysis.callee(whole):
        words = f"Carry out {wording.say(whole)}, and go by its {part}."
    elif wording.shows_dice(node):
        return None
    elif is_a_part or (
        isinstance(named, Definition) and (called := call_of(named)) and wording.analysis.callee(called[0])
    ):
        words = f"Go by the {part} of {wording.whole(whole)}."
    else:
        words = f"Go by {'whether ' * wording.is_a_clause(node)}{wording.say(node)}."
    return words + " That is “the roll”." * bool(wording.reads[roll])


def _are_bare_names(terms: Sequence[Definition]) -> bool:
    return all(type(term.value) is Name for term in terms) and not has_notes(terms)


def _term(term: Definition, wording: Wording) -> list[Cell]:
    node = term.value
    if rule := wording.rule_of(term):
        return [capitalised(term.title) + mark(term, node), in_a_cell(rule, term), ""]
    value, test = (node.value, wording.say(node.test)) if isinstance(node, When) else (node, "")
    words = "\n".join(filter(None, [wording.say(value), term.notes.about]))
    return [capitalised(term.title) + mark(term, node), in_a_cell(words, term), test]


def _rows(table: Table, wording: Wording, keys: Sequence[Node], key_title: str, cell_title: str) -> Grid:
    """`keys` are all that it is looked up by."""
    are_whole = all(isinstance(key, Dice) or is_whole(wording.analysis, wording.references.get(key)) for key in keys)
    columns = [cell_title]
    if across := table.columns:
        columns = [capitalised(settled(across, position, key.text)) for position, key in across.keys.items()]
    rows: list[list[Cell]] = []
    for position, row in enumerate(table.rows):
        if table.name or not isinstance(row.cells[0], NotApplicable):
            *cells, last = (_grouped(wording.say(cell)) for cell in row.cells)
            key = row.notes.title or settled(table.index, position, row.name, are_whole)
            if row.notes.title and table.index.reading == "numbers":
                key = f"{settled(table.index, position, row.name, are_whole)}: {key}"
            noted = stacked(last, wording.rule_of(row) or row.notes.about)
            rows.append([key + mark(row, *row.cells), *cells, in_a_cell(noted, row)])
    if table.rolling and table.rolling.how == "any":
        numbered = [[str(face), *row] for face, row in enumerate(rows, 1)]
        return Grid([wording.say(table.rolling.die), "", *columns], numbered, "l")
    is_wide = table.columns or any(len(as_plain(row[1])) > _WIDEST_DOUBLED_CELL for row in rows)
    if len(rows) <= _LONGEST_SINGLE_COLUMN or is_wide:
        return Grid([key_title, *columns], rows, "l")
    blank: list[Cell] = ["", ""]
    half = -(-len(rows) // 2)
    pairs = zip(rows[:half], [*rows[half:], blank], strict=False)
    return Grid([key_title, *columns] * 2, [left + right for left, right in pairs], "l")


def _grouped(words: str) -> str:
    return f"{int(words):,}" if _LONG_FIGURE.fullmatch(words) else words


def _key_title(table: Table, keys: Sequence[Node], wording: Wording) -> str:
    """What it is looked up by, if that is always the same die or name."""
    if table.rolling and table.rolling.how != "any":
        return wording.say(table.rolling.die)
    return _looked_up_by(keys, wording) or ("" if table.index.words else "For")


def _looked_up_by(keys: Sequence[Node], wording: Wording) -> str:
    plain = Prose(wording.analysis)
    titles = {plain.say(key) if isinstance(key, Dice | Name) else "" for key in keys}
    return titles.pop() if len(titles) == 1 else ""


def _steps(ladder: Ladder, wording: Wording) -> Grid:
    rows = [
        [
            settled(ladder.index, position, key.text, in_words=True) + MARK * bool(key.house_rule),
            capitalised(rung.title),
            in_a_cell(wording.rule_of(rung) or rung.notes.about, rung),
        ]
        for (position, key), rung in zip(ladder.index.keys.items(), ladder.rungs, strict=True)
    ]
    return without_empty_columns([_looked_up_by(wording.keys[ladder], wording) or "Number", "Result", ""], rows)

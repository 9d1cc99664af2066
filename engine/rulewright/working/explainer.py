"""Turns the evaluator's notes into the lines that a person at the table wants to see."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from rulewright.model.characters import Who
from rulewright.model.forms import Form
from rulewright.model.pools import Faces, HasParts
from rulewright.model.pools import shown as shown_as
from rulewright.model.questions import question_of
from rulewright.model.rules import DONE, Input
from rulewright.model.scores import score_in
from rulewright.model.showing import say, show_list_change, show_setting
from rulewright.model.values import Definition, Value
from rulewright.notation import syntax
from rulewright.notation.printing import print_formula
from rulewright.notation.ranges import is_otherwise
from rulewright.notation.syntax import Node
from rulewright.notation.words import fold_word, label_of
from rulewright.working import trace
from rulewright.working.lines import DraftLine, Line, LineKind, flatten
from rulewright.working.sums import Sums
from rulewright.working.unsummed import joins_pools

_THEN = "Then "


def _changed_by(node: Node | None) -> str | None:
    """The house rule that wrote this value, leaving out terms and rows, which have lines of their own."""
    if node is None:
        return None
    if node.span.source.is_house_rule:
        return node.span.source.name
    parts = node.as_written().values() if isinstance(node, Form) else ()
    return next(filter(None, (_changed_by(part) for part in parts if isinstance(part, Node))), None)


class Explainer:
    def __init__(self, sums: Sums, names: Sequence[str] = ()) -> None:
        """`names` are those of the characters, in order; there are none where a name would tell nothing."""
        self._names = names
        self.analysis = analysis = sums.analysis
        self._sums = sums
        self._changed_by = _changed_by if len(analysis.rules.layers) > 1 else lambda node: None
        self._describers: dict[type, Callable[[Any], list[DraftLine]]] = {
            trace.Worked: self._worked,
            trace.Counted: self._term,
            trace.Thrown: self._dice,
            trace.Found: self._row,
            trace.Picked: _picked,
            trace.Stepped: _step,
            trace.Chosen: _outcome,
            trace.Rolled: self._rolled,
            trace.About: self._about,
            trace.Altered: self._change,
            trace.Arrived: self._arrival,
            trace.Called: self._call,
            trace.Passed: self._pass,
            trace.Answered: self._answer,
        }

    def lines(self, notes: Sequence[trace.Note]) -> tuple[Line, ...]:
        lines: list[Line] = []
        flatten(self._entries(notes), 0, lines, set())
        return tuple(lines)

    def _entries(self, notes: Sequence[trace.Note], led_to: Value = None) -> list[DraftLine]:
        """A head count has a line only where it led to a number: in conditions, it would crowd every turn."""
        entries, is_for_a_number = [], type(led_to) in (int, Fraction)
        summaries: set[tuple[str, str, str]] = set()
        for note in notes:
            if not isinstance(note, trace.Summed):
                entries += self._describers[type(note)](note)
            elif is_for_a_number or not note.is_head_count:
                entry = self._summary(note)
                # Once is enough, unless it throws dice of its own.
                if (said := (entry.label, entry.value, entry.detail)) not in summaries or self._rolls(note.node):
                    entries.append(entry)
                summaries.add(said)
        return entries

    def _rolls(self, formula: Node) -> bool:
        return bool(self.analysis.rolled_in(formula))

    def _worked(self, note: trace.Worked) -> list[DraftLine]:
        subject, value, known, notes = note
        below = self._entries(notes, value) if notes else []
        if isinstance(subject, Input) and isinstance(value, HasParts):
            return below
        if isinstance(subject, Input):
            assert subject.default
            default = self._sums.filled_in(subject.default, known) or "the default"
            mark = self._changed_by(subject.default)
            return DraftLine("value", subject.title, say(value), default, subject.span, mark).holding(below)
        mark, formula = self._changed_by(subject.value), subject.value
        if isinstance(value, HasParts) or (not mark and _goes_without_saying(subject, value)):
            return below
        label = self.analysis.rules.effect_title(subject.name) if subject.role == "effect" else subject.title
        if subject.parameters:
            arguments = [known[parameter] for parameter in subject.parameters]
            label += f" ({', '.join([say(argument) for argument in arguments if not isinstance(argument, HasParts)])})"
        is_set = value is not None
        detail = self._sums.filled_in(formula, known) if is_set and type(value) is not bool else ""
        total = self._sums.said(formula, value) if is_set else "none"
        if joins_pools(formula, self.analysis):
            detail = _faces_beside(total, value) or detail
        entry = DraftLine("value", label, total, detail, formula.span, mark)
        entry.is_constant = subject in self.analysis.constants
        return entry.holding([one for one in below if one.matters] if entry.is_constant else below)

    def _term(self, note: trace.Counted) -> list[DraftLine]:
        term, value, below = note.term, note.value, self._entries(note.below, note.value)
        is_case, mark = term.counts == "first", self._changed_by(term.definition.value)
        if isinstance(value, HasParts):
            return below
        if not mark and (value is None or not (value or is_case or any(entry.shows_dice for entry in below))):
            return [entry for entry in below if entry.matters or entry.kind == "call"]
        shown = "does not apply" if value is None else say(value if is_case else +value)
        detail = "" if value is None else self._sums.filled_in(term.definition.value, note.known)
        entry = DraftLine("modifier", term.definition.title, shown, detail, term.span, mark)
        entries = entry.holding(below)
        if value is not None and not is_case:
            entry.value = f"+{shown}" if value > 0 and not (term.is_leading and term.counts == "sum") else shown
            if term.counts != "sum":
                entry.detail = f"{entry.detail}; only the {term.counts} counts".lstrip("; ")
        return entries

    def _summary(self, note: trace.Summed) -> DraftLine:
        node, value, _ = note
        total = self._sums.said(node, value)
        return DraftLine("dice", print_formula(node), total, _faces_beside(total, value), node.span, None)

    def _dice(self, note: trace.Thrown) -> list[DraftLine]:
        node, pool, die, throws = note
        shown = [_throw(one) for one in throws]
        if pool.size < len(throws):
            unclaimed = Counter(pool.faces)
            for position, (_, faces) in enumerate(throws):
                unclaimed[sum(faces)] -= 1
                shown[position] += " dropped" * (unclaimed[sum(faces)] < 0)
        label = (
            node.span.written if type(node) is syntax.Dice else f"{len(throws) if len(throws) != 1 else ''}{die.name}"
        )
        total, faces_shown = self._sums.said(node, pool), ", ".join(shown)
        return [DraftLine("dice", label, total, "" if faces_shown == total else faces_shown, node.span, None)]

    def _row(self, note: trace.Found) -> list[DraftLine]:
        table, row, column, key, value, known, _ = note
        below = self._entries(note.below, value)
        if value is None or isinstance(value, HasParts):
            return below
        if (name := score_in(table, row)) and (score := self.analysis.rules.score_called(name)):
            return DraftLine("row", score.title, say(value), table.span.written, table.span, None).holding(below)
        found = _found(key, row.name) + (f", {label_of(table.columns.keys[column].text)}" if table.columns else "")
        mark = self._changed_by(row.cells[column]) or row.span.house_rule
        if arithmetic := self._sums.filled_in(row.cells[column], known):
            found += f": {arithmetic}"
        return DraftLine("row", table.title or "row", say(value), found, row.span, mark).holding(below)

    def _call(self, note: trace.Called) -> list[DraftLine]:
        action, node, given, outcome, follows, actor, _ = note
        inputs: list[Any] = [self.analysis.references[name] for name, _ in node.keywords]
        shown = ", ".join(
            [show_setting(wanted.title, shown_as(given[wanted])) for wanted in inputs if given.get(wanted)]
        )
        kind: LineKind = "follow-up" if follows else "call"
        label, value = (
            (f"{actor.name}: " if actor else _THEN * follows) + action.title,
            self.analysis.title_of_outcome(action, outcome) * (outcome != DONE),
        )
        entry = DraftLine(kind, label, value, shown, node.span, node.span.house_rule)
        entry.below = [one for one in self._entries(note.below) if one.kind != "outcome" or one.house_rule or follows]
        return _without_helper(entry, actor) if action.hidden and follows else [entry]

    def _rolled(self, note: trace.Rolled) -> list[DraftLine]:
        wanted, dice, value, below = note
        entries = self._entries(below)
        says_no_more = dice == say(value) or (len(entries) == 1 and entries[0].label == dice)
        entry = DraftLine("row", wanted.title, say(value), None if says_no_more else dice, wanted.span, None)
        return entry.holding(entries)

    def _about(self, note: trace.About) -> list[DraftLine]:
        entries, whose = self._entries(note.below), f"{note.who.name}: "
        if note.measure is not None and any(entry.matters for entry in entries):
            return DraftLine("row", note.who.name, say(note.measure), None, None, None).holding(entries)
        for entry in entries:
            entry.label = whose + entry.label.removeprefix(whose)
        return entries

    def _change(self, note: trace.Altered) -> list[DraftLine]:
        place, wanted, before, after, aimed_at, span, newcomer = note
        name = newcomer or (self._names[place.sheet - 1] if place.sheet and self._names else None)
        change = f"{'none' if before is None else say(before)} → {say(after)}"
        if wanted.contents and before is not None:
            change = show_list_change(before, after)
        stop = f"{say(aimed_at)} stops at {say(after)}" if aimed_at != after and wanted.stops else ""
        label, value = (name, f"{wanted.title} {change}") if name else (wanted.title, change)
        return [DraftLine("change", label, value, stop, span, span.house_rule)]

    def _arrival(self, note: trace.Arrived) -> list[DraftLine]:
        given = ", ".join([show_setting(wanted.title, value, wanted.unit) for wanted, value in note.given.items()])
        entry = DraftLine("change", note.who.name, "comes in", given, note.span, note.span.house_rule)
        entry.below = self._entries(note.below)
        return [entry]

    def _answer(self, note: trace.Answered) -> list[DraftLine]:
        step, text, who, answer, is_usual, below = note
        label, detail = f"{who.name}: {text}" if who else text, "the usual answer" * is_usual
        question = question_of(step)
        mark = step.span.house_rule or (question.house_rule if question else None)
        entry = DraftLine("question", label, answer, detail, step.span, mark)
        entry.below = self._entries(below)
        return [entry]

    def _pass(self, note: trace.Passed) -> list[DraftLine]:
        entry = DraftLine("pass", f"Pass {note.number}", say(note.outcome), "", None, None)
        entry.below = self._entries(note.below)
        return [entry]


def _without_helper(helper: DraftLine, actor: Who | None) -> list[DraftLine]:
    """What a hidden follow-up led to, as if its actor had done that directly."""
    entries = [entry for entry in helper.below if entry.kind != "outcome" or entry.house_rule]
    for entry in entries:
        if actor and (entry.label.startswith(_THEN) or entry.kind not in ("follow-up", "change")):
            entry.label = f"{actor.name}: {entry.label.removeprefix(_THEN)}"
    return entries


def _goes_without_saying(definition: Definition, value: Value) -> bool:
    if value is None or type(value) is bool:
        return True
    is_copy = type(definition.value) in (syntax.Constant, syntax.Name, syntax.Field)
    if definition.role == "roll":
        return is_copy or (isinstance(value, str) and type(definition.value) is not syntax.Call)
    # Effects are listed with the result, so one needs a line only for its dice or its arithmetic.
    return is_copy and definition.role == "effect"


def _faces_beside(total: str, value: Value) -> str:
    faces = ", ".join(map(say, value.faces)) if isinstance(value, Faces) and value.size > 1 else ""
    return "" if faces == total else faces


def _throw(throw: trace.Throw) -> str:
    text = "! + ".join(map(str, throw.faces))
    return text if throw.rerolled is None else f"{throw.rerolled} rerolled to {text}"


def _picked(note: trace.Picked) -> list[DraftLine]:
    table, row, key = note
    return [DraftLine("row", table.title, _found(key, row.name), "", row.span, row.span.house_rule)]


def _found(key: Value, row: str) -> str:
    if key is None:
        return f"row {row}" if row[:1].isdigit() else label_of(row)
    shown = say(key)
    if fold_word(shown) == fold_word(row):
        return shown if isinstance(key, str) else f"row {shown}"
    return f"{shown}, on row {label_of(row)}"


def _step(note: trace.Stepped) -> list[DraftLine]:
    ladder, key, step = note
    span = ladder.index.keys[step.rank]
    return [DraftLine("step", ladder.title, say(step), _found(key, span.text), span, span.house_rule)]


def _outcome(note: trace.Chosen) -> list[DraftLine]:
    outcome, name, roll = note
    at = outcome.at
    mark = _changed_by(outcome.test) or _changed_by(outcome.text) or (at or outcome.span).house_rule
    found = _found(roll, at.text) if at and at.text != name and not isinstance(roll, str) else ""
    if mark or (at and found and not is_otherwise(at.text)):
        return [DraftLine("outcome", "Outcome", outcome.notes.title or say(name), found, outcome.span, mark)]
    return []

"""Does every name stand for something, of the sort that its place needs? Records what needs what."""

from collections.abc import Container, Iterable, Iterator

from rulewright.evaluation.functions import SIGNATURES, Takes
from rulewright.model.facts import Facts
from rulewright.model.rules import Action, Input, Ladder
from rulewright.model.values import Definition, Table, Thing
from rulewright.notation.formula_advice import CELLS_LOOK_LIKE_TEXT, TEXT_HINT
from rulewright.notation.syntax import Call, Dice, Lookup, Name, Node
from rulewright.notation.words import fold_name, fold_word
from rulewright.problems import Code, Report
from rulewright.problems.wording import closest, quoted

_WORDS_OUT_OF_PLACE = {
    "roll": "`roll` can be read inside an action that has a `roll:`.",
    "passes": "`passes` can only be read inside an action.",
    "old": "`old` can only be read in a value under a house rule's `change`.",
}


def sort_of(thing: Thing) -> str:
    if isinstance(thing, Definition):
        return "a value" if thing.parameters is None else "a function"
    return {Input: "an input", Table: "a table", Ladder: "a ladder", Action: "an action"}[type(thing)]


def table_arguments(call: Call) -> Iterator[Node]:
    """The arguments of a built-in function that name a table."""
    if signature := SIGNATURES.get(call.name.slot):
        given = dict(zip(signature.parameters, call.arguments, strict=False))
        given |= {name.slot: value for name, value in call.keywords}
        yield from (node for name, node in given.items() if signature.parameters.get(name) is Takes.TABLE)


def check_names(facts: Facts, report: Report) -> None:
    for thing, action in facts.rules.things():
        facts.needs[thing] = list(dict.fromkeys(_Names(facts, thing, action, report).needs()))


class _Names:
    def __init__(self, facts: Facts, thing: Thing, action: Action | None, report: Report) -> None:
        self.facts = facts
        self.rules = facts.rules
        self.thing = thing
        self.action = action
        self.report = report
        self.parameters = (thing.parameters if isinstance(thing, Definition) else None) or {}

    def needs(self) -> Iterator[Thing]:
        if isinstance(self.thing, Table) and self._is_a_table_of_words(self.thing):
            self.report.error(self.thing.span, Code.WRONG_TYPE, *CELLS_LOOK_LIKE_TEXT)
            return
        if isinstance(self.thing, Action):
            yield from filter(None, [self.thing.roll])
            yield from (effect for outcome in self.thing.outcomes for effect in outcome.effects.values())
            # Even if every outcome has its own, so that these never run, a slip in them is a slip.
            as_written = [effect.value for effect in self.thing.effects.values()]
            list(self._named_in([*as_written, *filter(None, [self.thing.text])], runs=False))
        yield from self._named_in(self.thing.formulas())

    def _named_in(self, formulas: Iterable[Node], runs: bool = True) -> Iterator[Thing]:
        tables: set[Node] = set()
        for node in (node for formula in formulas for node in formula.walk()):
            if isinstance(node, Name):
                yield from self._find(node, ("a table",) if node in tables else ("a value", "an input"))
            elif isinstance(node, Lookup):
                yield from self._find(node.table, ("a table", "a ladder"))
            elif isinstance(node, Call) and node.name.slot not in SIGNATURES:
                yield from self._find(node.name, ("an action", "a function"))
                if not self.rules.find(node.name.slot, self.action):
                    # It may be a misspelt function that takes a table.
                    tables.update(part for part in node.children() if fold_name(part.span.written) in self.rules.tables)
            elif isinstance(node, Call):
                tables.update(table_arguments(node))
            if runs and (isinstance(node, Dice) or (isinstance(node, Call) and node.name.slot == "dice")):
                self.facts.rolls_dice.add(self.thing)

    def _is_a_table_of_words(self, table: Table) -> bool:
        cells = list(table.formulas())
        strangers = {cell.slot for cell in cells if isinstance(cell, Name) and cell.slot not in self.rules.names}
        return len(strangers - self.report.excused) > 1 and all(isinstance(cell, Name) for cell in cells)

    def _find(self, name: Name, sorts: tuple[str, ...]) -> Iterator[Thing]:
        is_value = "a value" in sorts
        if is_value and (name.slot in self.parameters or name.slot.startswith(":")):
            return
        if is_value and name.slot == "passes" and self.action:
            self.facts.reads_passes.add(self.thing)
            return
        written = name.span.written
        found = self.rules.find(name.slot if is_value else fold_name(written), self.action)
        if found and sort_of(found) in sorts:
            yield found
        elif fold_name(written) in self.report.excused:
            return
        elif found:
            message = f"`{written}` is {sort_of(found)}, but {' or '.join(sorts)} is needed here."
            self.report.error(
                name.span,
                Code.WRONG_TYPE,
                message,
                self._quoting_hint(written) if is_value and self._is_a_word(written) else _how_to_use(found),
            )
        else:
            what = {"a value": "Nothing", "a table": "No table or ladder", "an action": "No action or function"}
            message = f"{what[sorts[0]]} is called {quoted(written)}."
            self.report.error(name.span, Code.UNKNOWN_NAME, message, self._hint(name, sorts))

    def _hint(self, name: Name, sorts: tuple[str, ...]) -> str:
        written, is_value = name.span.written, "a value" in sorts
        if is_value and name.slot in _WORDS_OUT_OF_PLACE:
            return _WORDS_OUT_OF_PLACE[name.slot]
        own = self.action.names.values() if self.action else ()
        if any(fold_name(thing.name) == name.slot for thing in own):
            return "An effect can be read by the text, the other effects and the follow-ups of an outcome that sets it."
        if is_value and self._is_a_word(written):
            return self._quoting_hint(written)
        known = [thing.name for thing in (*own, *self.rules.names.values()) if sort_of(thing) in sorts]
        known += SIGNATURES if "a function" in sorts else self.parameters.values()
        known += ["passes", "yes", "no"] * (is_value and self.action is not None)
        owner = next((action for action in self.rules.actions.values() if name.slot in action.names), None)
        if match := closest(written, known, 0.8 if owner else 0.6):
            return f"Did you mean `{match}`?"
        if owner:
            return f"The action `{owner.name}` has one of its own. Move it to the top level to share it."
        return f"Define it under `inputs` or `values`. {TEXT_HINT}" if is_value else "Define it, or check its spelling."

    def _quoting_hint(self, word: str) -> str:
        return (
            f"If you mean the word or the column, put it in quotes: `'{word}'`. As a whole value: `{{text: {word}}}`."
        )

    def _is_a_word(self, text: str) -> bool:
        inputs = (*self.rules.inputs.values(), *(self.action.inputs.values() if self.action else ()))
        lists: list[Container[object]] = [wanted.choices or {} for wanted in inputs]
        lists += [table.index.words for table in self.rules.tables.values()]
        lists += [table.columns.words for table in self.rules.tables.values() if table.columns]
        word = fold_word(text)
        return any(word in words for words in lists) or any(
            word in ladder.by_word for ladder in self.rules.ladders.values()
        )


def _how_to_use(thing: Thing) -> str:
    if isinstance(thing, Table | Ladder):
        return f"Look a row up with square brackets, in an effect or a text: `{thing.name}[d6]`."
    if isinstance(thing, Action):
        return f"Call it and read its result: `{thing.name}().outcome`."
    if isinstance(thing, Definition) and thing.parameters is not None:
        return f"Call it: `{thing.name}({', '.join(thing.parameters.values())})`."
    return "Write `*` to multiply it by something in brackets."

"""Which names can be seen where, and what to tell an author who uses another."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from rulewright.built_ins import BUILT_INS
from rulewright.model.ladders import Ladder
from rulewright.model.questions import question_of
from rulewright.model.rules import IT, ME, Action, Change, Character, Input, Rules
from rulewright.model.scores import IfNamed
from rulewright.model.values import PASSES, Definition, Table, Thing, how_to_roll, sample_lookup
from rulewright.notation.foreign_dice import respell
from rulewright.notation.formula_advice import TEXT_HINT
from rulewright.notation.syntax import Constant, Name, Node
from rulewright.notation.words import fold_word
from rulewright.problems import Code, Mistake, Report, Span
from rulewright.problems.hints import write
from rulewright.problems.wording import closest, did_you_mean, listed, quoted, suggest

Sorts = tuple[str, ...]
VALUES: Sorts = ("a value", "an input")
TABLES: Sorts = ("a table",)
LISTS: Sorts = ("a table", "a ladder")
CALLABLES: Sorts = ("an action", "a function")

_IMPLIED = {ME.key: ME}
_SORTS = {Input: "an input", Table: "a table", Ladder: "a ladder", Action: "an action"}
_NONE_IS = {
    "a value": "Nothing",
    "a table": "No table or ladder",
    "an action": "No action or function",
}
_FUNCTIONS_OF_OTHER_TOOLS = {
    "any": "Write `count(...) > 0`.",
    "sum": "Dice, a hand or a group's score is its sum already: leave `sum` out.",
}
_WORDS_OUT_OF_PLACE = {
    "roll": "`roll` can be read inside an action that has a `roll:`.",
    "passes": "`passes` can only be read inside an action.",
    "it": "`it` can only be read after `where`, in `by=`, in a `set` for a whole group or list, or under `each`.",
    "old": "`old` can only be read in a value under a house rule's `change`.",
}


def sort_of(thing: Thing) -> str:
    if isinstance(thing, Definition) and thing.parameters is not None:
        return "a function"
    return _SORTS.get(type(thing), "a value")


def _serves_as(thing: Thing, sorts: Sorts) -> bool:
    return sort_of(thing) in sorts or (sorts is VALUES and isinstance(thing, Table) and thing.rolling is not None)


class Scope(NamedTuple):
    """`levels` hold the names, innermost first."""

    rules: Rules
    action: Action | None
    levels: tuple[Mapping[str, Thing], ...]
    # An effect's own formula skips itself, so that `total: total` reads the value.
    skipped: Thing | None = None
    # Whose formula it is. To name itself would be a circle.
    within: Thing | None = None

    @classmethod
    def of(cls, rules: Rules, action: Action | None = None) -> "Scope":
        if action is None:
            return cls(rules, None, (rules.names, _IMPLIED))
        own = [*action.inputs.values(), *action.values.values(), *action.steps, *filter(None, [action.roll]), PASSES]
        return cls(rules, action, ({thing.key: thing for thing in own}, rules.names, _IMPLIED))

    def holding(self, names: Mapping[str, Thing]) -> "Scope":
        return self._replace(levels=(names, *self.levels))

    def with_a_member(self) -> "Scope":
        """Any name of the author's hides it."""
        return self._replace(levels=(*self.levels, {IT.key: IT}))

    def _called(self, name: Name) -> Iterator[Thing]:
        rules = self.rules
        found = (rules.top_level(name) if level is rules.names else level.get(name.key) for level in self.levels)
        return (thing for thing in found if thing and thing is not self.skipped)

    def find(self, name: Name, sorts: Sorts) -> Thing | None:
        return next((thing for thing in self._called(name) if _serves_as(thing, sorts)), None)

    def is_lost(self, key: str, sorts: Sorts = VALUES) -> bool:
        """Whether the name was lost to a mistake, so that using it is no second one."""
        if sorts is not VALUES:
            return key in self.rules.lost_anywhere
        return key in self.rules.lost or (self.action is not None and key in self.action.lost)

    def mistake(self, name: Name, sorts: Sorts = VALUES) -> Mistake:
        """For a name that `find` does not find."""
        written = name.span.written
        is_word = sorts is VALUES and self._is_a_word(written)
        if found := next(self._called(name), None):
            return misused(name.span, found, sorts, _quote_it(written) if is_word else None)
        message = f"{_NONE_IS[sorts[0]]} is called {quoted(written)}."
        return Mistake(Code.UNKNOWN_NAME, message, self._hint(name, sorts, is_word), name.span)

    def _hint(self, name: Name, sorts: Sorts, is_word: bool) -> str:
        written, is_value = name.span.written, sorts is VALUES
        if is_value and name.key in _WORDS_OUT_OF_PLACE:
            return _WORDS_OUT_OF_PLACE[name.key]
        if is_value and IT.key in self.levels[-1] and self._is_a_trait(name.key):
            return write(f"it.{written}", "For that of each entry, write `{}`.")
        own = list(self.action.parts()) if self.action else []
        if self.action and any(step.key == name.key for step in self.action.all_steps):
            return "An outcome's steps are seen only in that outcome, once it is chosen. Move it to the action's `do`."
        if any(thing.key == name.key for thing in own):
            return "An effect can be read by the text, the other effects and the follow-ups of an outcome that sets it."
        if name.key == "characters" and self.rules.characters:
            return how_to_bring_in(next(iter(self.rules.characters.values())))
        if entry := self.rules.characters.get(fold_word(written)):
            return f"{how_to_bring_in(entry)} {_quote_it(written) * is_word}".strip()
        if is_word:
            return _quote_it(written)
        if is_value and name.key == "name" and self.action and self.rules.characters:
            return "A character stands for its own name, and `me` is the one who acts."
        if sorts is CALLABLES and name.key in _FUNCTIONS_OF_OTHER_TOOLS:
            return _FUNCTIONS_OF_OTHER_TOOLS[name.key]
        if is_value and (ours := respell(written)):
            return ours
        visible = [thing for level in self.levels for thing in level.values() if thing is not ME]
        others = list(BUILT_INS) if sorts is CALLABLES else ["yes", "no"] * (is_value and self.action is not None)
        known = [thing.name for thing in (*own, *visible) if _serves_as(thing, sorts)] + others
        actions = self.rules.actions.values()
        owner = next((one for one in actions if name.key in one.inputs or name.key in one.values), None)
        if match := closest(written, known, 0.8 if owner else 0.6):
            usable = (thing for thing in visible if thing not in (self.skipped, self.within))
            return did_you_mean(written, match, [thing.name for thing in usable if _serves_as(thing, sorts)] + others)
        if owner and name.key in owner.inputs and owner.inputs[name.key].holds_characters:
            return f"The action `{owner.name}` has one of its own. Give this action such an input too, and pass it in."
        if owner:
            return f"The action `{owner.name}` has one of its own. Move it to the top level to share it."
        return f"Define it under `inputs` or `values`. {TEXT_HINT}" if is_value else "Define it, or check its spelling."

    def _is_a_trait(self, key: str) -> bool:
        columns = (table.columns for table in self.rules.tables.values() if table.columns)
        return any(key in wanted.each for wanted in self.rules.lists) or any(
            fold_word(key) in one.words for one in columns
        )

    def _is_a_word(self, text: str) -> bool:
        inputs = (*self.rules.inputs.values(), *(self.action.inputs.values() if self.action else ()))
        lists: list[Container[object]] = [(one.contents.word if one.contents else one).choices or {} for one in inputs]
        steps = self.action.all_steps if self.action else ()
        lists += [one.choices.choices or {} for one in map(question_of, steps) if one and one.choices]
        lists += [table.index.words for table in self.rules.tables.values()]
        lists += [table.columns.words for table in self.rules.tables.values() if table.columns]
        lists += [ladder.by_word for ladder in self.rules.ladders.values()]
        return any(fold_word(text) in words for words in lists)


def misused(name: Span, found: Thing, sorts: Sorts, hint: str | None = None) -> Mistake:
    message = f"`{name.written}` is {sort_of(found)}, but {' or '.join(sorts)} is needed here."
    return Mistake(Code.WRONG_TYPE, message, hint or _how_to_use(found, sorts), name)


def no_such_score(rules: Rules, word: Node, lacking: Sequence[str], is_set: bool = False) -> Mistake:
    """`word`, as in `me[word]`, can be these words, which name nothing that can be read, or set."""
    known = [*rules.inputs.values(), *(one for one in rules.values.values() if not is_set and one.parameters is None)]
    sort, names = "input" if is_set else "input or value", listed(lacking[:8], "or")
    message = f"No top-level {sort} is called {names}."
    hint = "Add it to the top-level `inputs`."
    if not isinstance(word, Constant):
        message = f"{quoted(word.span.written)} can be {names}, but no top-level {sort} is called that."
        hint = "Add it to the top-level `inputs`, or take it out of the words."
    if match := closest(lacking[0], [thing.name for thing in known], 0.7):
        hint = f"If `{lacking[0]}` means `{match}`, spell it so where it is written. If not, a{hint[1:]}"
    return Mistake(Code.BAD_CHANGE if is_set else Code.UNKNOWN_NAME, message, hint, word.span)


def report_unsettable(rules: Rules, change: Change, found: Thing | None, report: Report) -> None:
    """Its name is no top-level input's, but perhaps that of what was `found`."""
    name, written = change.name, change.name.span.written
    if not isinstance(named := change.value, IfNamed):
        what = f"is {sort_of(found)} {'of the action' * isinstance(found, Input)}" if found else "is no top-level input"
        message = f"`{written}` {what.strip()}, and only a top-level input can be set."
        hint = suggest(written, [one.name for one in rules.inputs.values()], "Add it to the top-level `inputs`.")
        if holder := next((one.name for one in rules.lists if name.key in one.each), None):
            hint = f"Each entry of `{holder}` has its own. Set that of one entry, or `{holder}.{written}` for all."
        report.error(name.span, Code.BAD_CHANGE, message, hint)
    elif named.option:
        report.note(no_such_score(rules, named.word, [named.option], is_set=True), name.span)


def how_to_bring_in(entry: Character) -> str:
    given = "_".join(entry.name.split())
    return (
        f"`{entry.name}` is an entry of `characters`, which a rule cannot name. Give the action an input such as"
        f" `other: character`, write `other` here, and roll it with `other={given}`. For a fresh one, have a step"
        f" `new('{entry.name}')`."
    )


def _quote_it(word: str) -> str:
    return f"If you mean the word or the column, put it in quotes: `'{word}'`. As a whole value: `{{text: {word}}}`."


def _how_to_use(thing: Thing, sorts: Sorts) -> str:
    if isinstance(thing, Table | Ladder):
        hint = f"Look a row up with square brackets, in an effect or a text: `{sample_lookup(thing)}`."
        return f"{hint} {how_to_roll(thing)}".strip() if isinstance(thing, Table) else hint
    if isinstance(thing, Action):
        return f"Call it and read its result: `{thing.name}().outcome`."
    if isinstance(thing, Definition) and thing.parameters is not None:
        return f"Call it: `{thing.name}({', '.join(parameter.name for parameter in thing.parameters)})`."
    return "Write `*` to multiply it by something in brackets."

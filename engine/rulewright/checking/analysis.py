"""What checking has found out about the rules. Everything after it relies on this, and looks no name up again."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from rulewright.built_ins.making import NEW
from rulewright.built_ins.record import BuiltIn
from rulewright.built_ins.sheets import IF_GIVEN
from rulewright.domains.types import Type, Words
from rulewright.model.index import Index
from rulewright.model.inputs import convert, describe, own_value_called, require
from rulewright.model.ladders import Ladder
from rulewright.model.lists import Trait
from rulewright.model.passages import Passage
from rulewright.model.questions import Question, asked_input_of, call_of, question_of
from rulewright.model.rules import (
    DONE,
    ME,
    ROLL_CALL,
    STANDING,
    Action,
    FollowUp,
    Input,
    Layer,
    Outcome,
    PlainValue,
    Rules,
)
from rulewright.model.scores import ScoreWords
from rulewright.model.settings import Setting
from rulewright.model.showing import on_ladder, say
from rulewright.model.values import Definition, Kind, Table, Thing, Value
from rulewright.notation.syntax import Call, Dice, Lookup, Node, head_of, record
from rulewright.notation.words import fold_name, fold_word
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import quoted, suggest

if TYPE_CHECKING:
    from rulewright.checking.typing.typer import TypeFindings

Symbol = Thing | BuiltIn
# A function's arguments in the order written, each with the position of its parameter.
Arguments = tuple[tuple[int, Node], ...]


@record
class Inferred:
    """What evaluation needs to know of types. A function's body has one for each kind of call."""

    # Where nothing is read as 0, false or empty.
    blanks: Mapping[Node, Value]
    # Where branches mix words with steps, or flags with numbers, what they are all made into.
    casts: Mapping[Node, Ladder | type[int]]
    # Where a row or a hand stands for one plain value, with what nothing is then read as.
    shown: Mapping[Node, Value]
    # What is given to a `dice` input, and so is kept as a formula.
    as_dice: Container[Node]
    calls: Mapping[Node, "Body"]
    # Of what is compared, counted or has a field read; and of a `where` or a sum of lists or groups.
    kinds: Mapping[Node, Kind]
    # What serves as a LIST, with HAND for a hand of numbers and ENTRY for free text.
    # And lists that serve as a pool of WORDS or a NUMBER.
    conversions: Mapping[Node, Kind]
    # The column that a field reads of an entry.
    columns: Mapping[Node, tuple[Table, int]]


class Body(NamedTuple):
    """A function's formula, for one kind of call."""

    gives: Type
    inferred: Inferred


# ME, an input that holds characters, or a call of `new`.
Owner = Input | Call
# A top-level input, and whose it is.
Score = tuple[Owner, Input]


class Roles(NamedTuple):
    """What an action can read and change on the sheets, through all that it calls."""

    reads: frozenset[Score]
    sets: frozenset[Score]

    @property
    def uses_the_actors_sheet(self) -> bool:
        return any(whose is ME and not one.shared for whose, one in self.reads | self.sets)


class Results(NamedTuple):
    """What can come of an action, follow-ups included. Names are spelt as written, under their folded forms."""

    outcomes: Mapping[str, str]
    effects: Mapping[str, str]
    # What a caller can read: `outcome`, `roll` and the effects.
    fields: Mapping[str, Type]
    # It has no outcomes, and its roll is a step or a word.
    is_named_by_roll: bool
    # False if it may well have more effects, as a part or a follow-up of it is broken.
    is_complete: bool


@record
class Analysis:
    rules: Rules
    # What each name stands for; of a call or a lookup, the name before the bracket.
    references: Mapping[Node, Symbol]
    arguments: Mapping[Call, Arguments]
    # What each thing needs directly.
    needs: Mapping[Thing, tuple[Thing, ...]]
    # The things that can come to roll a die, those that read `passes`, and those that are the same in every run.
    rolls: frozenset[Thing]
    reads_passes: frozenset[Thing]
    constants: frozenset[Thing]
    # The cells and dice that lead back to their own table, each with how many levels of nesting it counts as.
    leading_round: Mapping[Node, int]
    # The inputs that each action can reach, by folded name, top-level ones first.
    inputs: Mapping[Action, Mapping[str, Input]]
    types: Mapping[Thing, Type]
    columns: Mapping[tuple[Table, int], Type]
    inferred: Inferred
    results: Mapping[Action, Results]
    # Keys whose meaning depends on what is looked up: outcomes, and rows such as `hit or better`.
    outcome_indexes: Mapping[Action | Outcome, Index]
    step_indexes: Mapping[tuple[Index, Ladder], Index]
    # It is empty for rules without characters, in which a roll has no participants.
    roles: Mapping[Action, Roles]
    # The actions that involve characters. Any other gets its top-level inputs by value, whoever acts.
    using_sheets: frozenset[Thing]
    # The actors of calls that are groups.
    groups: frozenset[Node | None]
    # Where the pass on types left off. Odds ask a copy of it what can come of one run.
    findings: "TypeFindings"
    # Every `rule`; and the placeholders that a house rule has broken, which cannot be worked out.
    passages: Mapping[Passage, Setting] = field(default_factory=dict)
    stale: frozenset[Node] = frozenset()

    @cached_property
    def uses(self) -> Mapping[Node, Symbol]:
        """The references, less those in the placeholders of a `rule`."""
        return self.findings.bindings.references

    @cached_property
    def calls(self) -> Mapping[Call, Arguments]:
        """The same, of the arguments."""
        return self.findings.bindings.arguments

    def more_score_words(self, known: ScoreWords) -> ScoreWords | None:
        """What to build the rules again with, if a `who[word]` in them can be more than they were built for."""
        found = {
            place: tuple(Words.of([*known.get(place, ()), *words.values()]).values())
            for place, words in self.findings.score_words.items()
        }
        return None if found.items() <= known.items() else {**known, **found}

    @cached_property
    def on_sheets(self) -> frozenset[Thing]:
        """The top-level inputs, and the top-level values that no die can change."""
        values = (value for value in self.rules.every(Definition) if value not in self.rolls)
        return frozenset([*self.rules.inputs.values(), *values, STANDING, ROLL_CALL])

    @cached_property
    def labelling(self) -> list[Definition]:
        """The values whose `label_if_no` can be told from a sheet."""
        values = (value for value in self.rules.values.values() if value.notes.label_if_no)
        return [value for value in values if value.parameters is None and value not in self.rolls]

    @cached_property
    def bounded_by(self) -> Mapping[Input, list[Input]]:
        return bounded_by(self.rules, self.references, self.needs)

    @cached_property
    def questions(self) -> Mapping[Action, Mapping[Definition, Action]]:
        """Of each action that can ask: the steps that ask, in it and in all that it runs, each with its action."""
        owners = {step: one for one in self.rules.every(Action) for step in one.all_steps if question_of(step)}
        reached = {one: self.needed_by(one) for one in self.rules.every(Action) if owners and one in self.using_sheets}
        found = {
            action: {step: owner for step, owner in owners.items() if owner in needs}
            for action, needs in reached.items()
        }
        return {action: steps for action, steps in found.items() if steps}

    @cached_property
    def listed_hands(self) -> frozenset[Table]:
        """The tables whose hands may serve as lists."""
        return frozenset[Table]().union(*self.findings.listed_hands.values())

    @cached_property
    def read_if_given(self) -> frozenset[Input]:
        """The top-level inputs that some rule reads only where a sheet has them."""
        calls = (call for call in self.calls if self.references.get(call.name) is IF_GIVEN)
        return frozenset(one for call in calls for one in inputs_behind(call, self.references, self.needs))

    def minds_order(self, action: Action) -> bool:
        """Whether its odds can depend on the order of a list. What it only says or asks is no part of those."""
        needed, nodes = self.needed_by(action), set[Node]()
        for thing in needed if self.findings.minding_order else ():
            texts = [outcome.text for outcome in thing.outcomes] if isinstance(thing, Action) else []
            for formula in (one for one in thing.formulas() if one not in texts):
                parts = (
                    [part for part in formula.children() if part is not formula.text]
                    if isinstance(formula, Question)
                    else [formula]
                )
                nodes.update(node for part in parts for node in part.walk())
        return not self.findings.minding_order.isdisjoint(nodes)

    def brings_newcomers(self, action: Action) -> bool:
        return action in self.roles and (ME, ROLL_CALL) in self.roles[action].sets

    def given_to_newcomers(self, action: Action) -> set[Score]:
        calls = filter(None, map(self.call_of_new, action.all_steps))
        references: Any = self.references
        return {(call, references[name]) for call in calls for name, _ in call.keywords}

    def call_of_new(self, step: Definition) -> Call | None:
        called = call_of(step)
        return called[0] if called and self.references.get(called[0].name) is NEW else None

    def questions_called(self, action: Action, name: str) -> list[Definition]:
        """By `step`, or by `action.step`. An input of that name wins."""
        whose, dot, key = fold_name(name).rpartition(".")
        if action not in self.questions or (whose or key) in action.inputs or (not dot and key in self.inputs[action]):
            return []
        return [step for step, owner in self.questions[action].items() if step.key == key and whose in ("", owner.key)]

    def name_to_answer_by(self, action: Action, step: Definition) -> str:
        """Its own, unless an input or another action's question has that too."""
        owners = self.questions[action]
        is_clear = {owners[one] for one in self.questions_called(action, step.name)} == {owners[step]}
        is_clear |= asked_input_of(step) in action.inputs.values()
        return step.name if is_clear else f"{owners[step].name}.{step.name}"

    def can_roll(self, formula: Node) -> bool:
        named = (self.references.get(head_of(node)) for node in formula.walk())
        return bool(self.rolled_in(formula)) or not self.rolls.isdisjoint(named)

    def rolled_in(self, formula: Node) -> list[Node]:
        """The parts that are rolled anew wherever they are written."""
        nodes = list(formula.walk())
        looked_up = {node.table for node in nodes if isinstance(node, Lookup)}
        tables = {node for node in nodes if isinstance(self.references.get(node), Table)} - looked_up
        return [node for node in nodes if node in tables or self.is_rolled_at(node)]

    def is_rolled_at(self, node: Node) -> bool:
        """The name of a table is not told, as it depends on what stands around it."""
        symbol = self.references.get(head_of(node))
        if isinstance(symbol, BuiltIn | Input):
            return symbol.rolls if isinstance(symbol, BuiltIn) else symbol.type.is_rolled
        is_anew = isinstance(node, Call | Lookup) or isinstance(symbol, Trait)
        return isinstance(node, Dice) or (is_anew and symbol in self.rolls)

    def needed_by(self, thing: Thing, through_calls: bool = True) -> list[Thing]:
        """Itself, and all that it needs at any remove."""
        found = [thing]
        seen = set(found)
        for one in found:
            if one is thing or through_calls or not isinstance(one, Action):
                found += [need for need in self.needs.get(one, ()) if need not in seen]
                seen.update(self.needs.get(one, ()))
        return found

    def lenders_of(self, thing: Thing) -> list[Layer]:
        lenders = self.rules.borrowed.lenders
        return list(dict.fromkeys(filter(None, map(lenders.get, self.needed_by(thing))))) if lenders else []

    def has_input_called(self, key: str) -> bool:
        return key in self.rules.inputs or any(key in action.inputs for action in self.rules.actions.values())

    def callee(self, call: Call) -> Action | None:
        found = self.references.get(call.name)
        return found if isinstance(found, Action) else None

    def ladder_of(self, holder: Thing | None) -> Ladder | None:
        """The ladder whose steps an input, a value or a roll holds."""
        return self.types[holder].ladder if holder and holder in self.types else None

    def ladder_of_effect(self, action: Action, name: str) -> Ladder | None:
        found = self.results[action].fields.get(fold_name(name))
        return found.ladder if found else None

    def title_of_value(self, holder: Thing | None, value: Value) -> str:
        """Of a plain value of an input or a roll, which may be the word of a step."""
        return say(on_ladder(self.ladder_of(holder), value))

    def title_of_outcome(self, action: Action, name: str) -> str:
        """Its own title; failing that, the title of the step that it is named after, or its name."""
        titles = (outcome.notes.title for outcome in _outcomes_called(action, name))
        return next(filter(None, titles), None) or self.title_of_value(action.roll, name)

    def titles_of_path(self, action: Action, path: Sequence[str]) -> list[str]:
        """Each link by its own action's titles. One that could be of two actions, which disagree, keeps its name."""
        titles: list[str] = []
        turns: list[tuple[Action, tuple[FollowUp, ...]]] = [(action, ())]
        for name in path:
            fitting = [turn for turn in turns if not turn[0].has_outcomes or _outcomes_called(turn[0], name)]
            found = {self.title_of_outcome(one, name) for one, _ in fitting if one.has_outcomes or name != DONE}
            titles.append(found.pop() if len(found) == 1 else say(name))
            queues = {
                (*outcome.follow_ups, *waiting)
                for one, waiting in fitting
                for outcome in _outcomes_called(one, name) or one.outcomes
            }
            turns = [turn for queue in queues for turn in self._next_in(queue)]
        return titles

    def _next_in(self, queue: tuple[FollowUp, ...]) -> Iterator[tuple[Action, tuple[FollowUp, ...]]]:
        """The actions that can come next, each with the follow-ups that then still wait."""
        for position, (call, test, times) in enumerate(queue):
            repeats = times is not None or any(node in self.groups for node in call.walk())
            if callee := self.callee(call):
                yield callee, queue[position + (not repeats) :]
            if not (test or repeats):
                return

    def find_input(self, action: Action, name: str) -> Input:
        """With dots, as in `target.size` or `rivals.2.size`, it is an input of one character, or of one entry."""
        key = fold_name(name)
        steps = self.questions_called(action, name) if action in self.questions else ()
        if steps and (question := question_of(steps[0])):
            return question.answer
        if path := self.list_behind(action, name):
            return own_value_called(self.find_input(action, path), name.rpartition(".")[2])
        if "." in name and self.roles:
            return self._input_of_another(action, *name.split("."))
        if found := action.inputs.get(key) or self.rules.inputs.get(key):
            return found
        known = [wanted.name for wanted in self.inputs[action].values() if not wanted.hidden]
        known += [step.name for step in self.questions.get(action, ())]
        hint = suggest(name, known) or "It takes no inputs."
        raise Mistake(Code.UNKNOWN_INPUT, f"`{action.name}` has no input called {quoted(name)}.", hint)

    def list_behind(self, action: Action, name: str) -> str | None:
        """`things`, if the name is like `things.2.size` and that is a list."""
        path, *rest = name.rsplit(".", 2)
        is_numbered = len(rest) == 2 and rest[0].isdecimal() and len(rest[0]) < 9
        is_of_a_step = any(step.key == fold_name(path) for step in action.all_steps)
        return path if is_numbered and not is_of_a_step and self.find_input(action, path).contents else None

    def depends_on(self, action: Action, name: str) -> bool:
        name = self.list_behind(action, name) or name
        if self.questions_called(action, name):
            return True
        if "." not in name or not self.roles:
            return (
                fold_name(name) in self.inputs[action] or self.rules.inputs.get(fold_name(name)) in self.read_if_given
            )
        holder = action.inputs.get(fold_name(name.partition(".")[0]))
        return (holder, self.rules.inputs.get(fold_name(name.rpartition(".")[2]))) in self.roles[action].reads

    def _input_of_another(self, action: Action, first: str, *rest: str) -> Input:
        made = [step for step in action.all_steps if step.key == fold_name(first) and self.call_of_new(step)]
        holder = replace(ROLL_CALL, name=made[0].name) if made else self.find_input(action, first)
        *number, last = rest
        if holder.contents or holder.source:
            path = holder.source.span.written if holder.source else holder.name
            how = f"Give the entry by its number in the list, as in `{path}.1.{last}`."
            raise Mistake(Code.UNKNOWN_INPUT, f"`{holder.name}` is {describe(holder)}.", how)
        if not holder.holds_characters:
            raise Mistake(Code.UNKNOWN_INPUT, f"`{holder.name}` is no character, so it has no `.{last}`.")
        if len(number) != holder.type.is_plural or not all(part.isdecimal() and len(part) < 9 for part in number):
            example = f"{holder.name}.{'1.' * holder.type.is_plural}{last}"
            raise Mistake(Code.UNKNOWN_INPUT, f"`{holder.name}` is {describe(holder)}.", f"Write it like `{example}`.")
        if not (found := self.rules.inputs.get(fold_name(last))):
            hint = suggest(last, [wanted.name for wanted in self.rules.inputs.values()])
            raise Mistake(Code.UNKNOWN_INPUT, f"A character has no input called {quoted(last)}.", hint)
        if found.shared:
            raise Mistake(Code.BAD_INPUT, f"`{found.name}` is `shared`.", f"Give it for all, as `{found.name}=...`.")
        return found

    def gather(self, action: Action, given: Mapping[str, object]) -> tuple[PlainValue | None, ...]:
        """A value for each input that the action reaches, or None for its default. Any others are only checked."""
        values: dict[Input, PlainValue] = {}
        for name, value in given.items():
            wanted = self.find_input(action, str(name))
            if wanted in values:
                raise Mistake(Code.REPEATED_KEY, f"`{wanted.name}` is given twice.")
            values[wanted] = convert(wanted, value)
        reached = self.inputs[action].values()
        require(action, reached, values)
        return tuple(map(values.get, reached))


def _outcomes_called(action: Action, name: str) -> list[Outcome]:
    return [outcome for outcome in action.outcomes if fold_word(outcome.name) == fold_word(name)]


def inputs_behind(
    formula: Node, references: Mapping[Node, Symbol], needs: Mapping[Thing, tuple[Thing, ...]]
) -> list[Input]:
    """The top-level inputs that it reads, at any remove; but not what their own defaults and bounds read."""
    named = (references.get(head_of(node)) for node in formula.walk())
    found = list(dict.fromkeys(thing for thing in named if isinstance(thing, Thing)))
    seen = set(found)
    for thing in found:
        if not (isinstance(thing, Input) and thing.top_level):
            found += [need for need in needs.get(thing, ()) if need not in seen]
            seen.update(needs.get(thing, ()))
    return [thing for thing in found if isinstance(thing, Input) and thing.top_level]


def bounded_by(
    rules: Rules, references: Mapping[Node, Symbol], needs: Mapping[Thing, tuple[Thing, ...]]
) -> dict[Input, list[Input]]:
    """For each top-level input, those whose bounds read it."""
    found: dict[Input, list[Input]] = {}
    for wanted in rules.inputs.values():
        for read in {one for bound in wanted.all_moving_bounds for one in inputs_behind(bound, references, needs)}:
            found.setdefault(read, []).append(wanted)
    return found

"""A ruleset and its parts."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import field
from fractions import Fraction
from functools import cached_property
from math import ceil, floor
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeGuard, TypeVar

from rulewright.model.amendments import Amendment
from rulewright.model.chapters import Chapter
from rulewright.model.characters import SCENE, Place
from rulewright.model.inputs import CHARACTER, GROUP, TEXT, InputType
from rulewright.model.ladders import Ladder
from rulewright.model.values import PASSES, Definition, Kind, Notes, Parameter, Table, Thing, Unit
from rulewright.notation.numbers import Number, show_exactly
from rulewright.notation.syntax import Call, Name, Node, record
from rulewright.notation.words import fold_name, label_of
from rulewright.problems import Source, Span

_Kind = TypeVar("_Kind", bound=Thing)
SingleValue = int | Fraction | str
# A list has words or numbers; or, if its entries have values of their own, dicts.
PlainValue = SingleValue | list[Any]
Combine = Literal["sum", "highest", "lowest", "last", "list"]

# The outcome of an action that names none.
DONE = "done"


class Contents(NamedTuple):
    """What a list holds. `word` says what each entry may be called, and `each` what it keeps, by folded name."""

    word: "Input"
    each: "dict[str, Input]"
    # The table that it names, and that name as it is written.
    table: Table | None = None
    named: Name | None = None


@record
class Input(Thing):
    """`choices` maps each folded word, or each number, to the choice as it is spelt."""

    type: InputType
    top_level: bool
    min: Number | None = None
    max: Number | None = None
    default: Node | None = None
    choices: dict[SingleValue, SingleValue] | None = None
    choices_from: Table | Ladder | None = None
    unit: Unit | None = None
    # In place of a number, a bound may be a formula, which moves with what it reads.
    min_from: Node | None = None
    max_from: Node | None = None
    stops: bool = False
    shared: bool = False
    # The text with which it is asked for, unless it is given.
    ask: Node | None = None
    # Of a list; and, of one entry, the list that it is `from`.
    contents: Contents | None = None
    source: Node | None = None
    # The labels and phrases that it has in stat blocks.
    printed_as: tuple[str, ...] = ()
    # Where each of its keys has its value.
    spans: Mapping[str, Span] = field(default_factory=dict)

    @cached_property
    def each(self) -> "dict[str, Input]":
        return self.contents.each if self.contents else {}

    @property
    def holds_characters(self) -> bool:
        return self.type.kind in (Kind.CHARACTER, Kind.GROUP)

    @cached_property
    def moving_bounds(self) -> list[Node]:
        return [bound for bound in (self.min_from, self.max_from) if bound]

    @property
    def is_bounded(self) -> bool:
        has_bounds = (self.min is not None or self.min_from) and (self.max is not None or self.max_from)
        if self.contents:
            return all(own.is_bounded for own in (self.contents.word, *self.each.values()))
        return bool(self.type.all_values or self.type.is_rolled or self.choices or (self.type.is_whole and has_bounds))

    @property
    def all_values(self) -> Iterable[SingleValue] | None:
        """None where they cannot be counted."""
        if self.choices is not None:
            return self.choices.values()
        if self.type.is_whole and self.min is not None and self.max is not None:
            return range(ceil(self.min), floor(self.max) + 1)
        return self.type.all_values

    @property
    def usual_range(self) -> str:
        """Some of its values, to suggest for `--vary`."""
        if self.type.samples:
            return self.type.samples
        low = self.min if self.min is not None else 0 if self.max is None else min(0, self.max - 10)
        high = low + 20 if self.max is None else min(self.max, low + 40)
        return f"{show_exactly(low)}..{show_exactly(high)}"

    def formulas(self) -> Iterable[Node]:
        return [*filter(None, (self.source, self.default)), *self.moving_bounds, *self.formulas_of_each]

    @cached_property
    def formulas_of_each(self) -> list[Node]:
        """In these, `it` is the entry."""
        return [formula for own in self.each.values() for formula in own.formulas()]

    @cached_property
    def all_moving_bounds(self) -> list[Node]:
        """With those of its entries' values."""
        return [bound for one in (self, *self.each.values()) for bound in one.moving_bounds]


def is_a_dice_input(symbol: object) -> TypeGuard[Input]:
    return isinstance(symbol, Input) and symbol.type.is_rolled


# The one who acts; and, after `where` or `by=`, the member at hand.
ME = Input("me", PASSES.span, Notes("the actor", hidden=True), CHARACTER, False)
IT = Parameter("it", PASSES.span, Notes("the member"))
# How questions are answered in this run, which the scene holds after its shared inputs.
STANDING = Input("(standing answers)", PASSES.span, Notes(hidden=True), TEXT, True, shared=True)
# Everyone who takes part so far, which the scene holds last in a run that can bring in newcomers.
ROLL_CALL = Input("(roll call)", PASSES.span, Notes(hidden=True), GROUP, True, shared=True)


@record
class Sheet:
    """`label` is its key under `characters`, or its file's name. `values` are by the names of top-level inputs."""

    label: str
    name: str | None
    values: dict[str, PlainValue]
    path: Path | None = None
    source: Source | None = None
    # Of one that has no file, but is kept all the same.
    identity: str | None = None

    def is_same_individual(self, other: "Sheet") -> bool:
        """An entry of `characters` is a new one wherever it is named."""
        if self.path and other.path:
            return self.path.samefile(other.path)
        return self.identity is not None and self.identity == other.identity


@record
class Character(Thing):
    """An entry of `characters`. `spans` say where each of its values is written."""

    sheet: Sheet
    spans: dict[str, Span]


@record
class Change:
    """An entry of `set`. `who` is a character, an entry of a list, or several of either."""

    span: Span
    who: Node | None
    name: Name
    value: Node


class FollowUp(NamedTuple):
    call: Call
    test: Node | None
    times: Node | None


@record
class Outcome(Thing):
    """Its effects (by folded name), changes, text and follow-ups include those that it takes from the action."""

    at: Span | None
    test: Node | None
    text: Node | None
    effects: dict[str, Definition]
    follow_ups: tuple[FollowUp, ...]
    again: tuple[tuple[Name, Node], ...] | None
    changes: tuple[Change, ...] = ()
    steps: tuple[Definition, ...] = ()

    def formulas(self) -> Iterator[Node]:
        """Its steps and effects are things of their own."""
        yield from filter(None, (self.test, self.text))
        yield from (node for change in self.changes for node in (change.who, change.value) if node)
        yield from self.onward_formulas()

    def onward_formulas(self) -> Iterator[Node]:
        yield from (node for follow_up in self.follow_ups for node in follow_up if node)
        yield from (value for _, value in self.again or ())


@record
class Action(Thing):
    """An action without outcomes of its own has one that stands in, with an empty name."""

    inputs: dict[str, Input]
    values: dict[str, Definition]
    roll: Definition | None
    outcomes: tuple[Outcome, ...]
    # As written on the action. Each outcome holds its own copy, which is what runs.
    effects: dict[str, Definition]
    text: Node | None
    # Names that were lost in it to a mistake, which has been reported.
    lost: frozenset[str]
    whole: bool
    changes: tuple[Change, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    steps: tuple[Definition, ...] = ()

    @cached_property
    def all_steps(self) -> tuple[Definition, ...]:
        """Its own, and those of its outcomes."""
        return *self.steps, *(step for outcome in self.outcomes for step in outcome.steps)

    @cached_property
    def loops(self) -> bool:
        return any(outcome.again is not None for outcome in self.outcomes)

    @property
    def loop_span(self) -> Span:
        return next((outcome.span for outcome in self.outcomes if outcome.again is not None), self.span)

    @cached_property
    def is_a_chain(self) -> bool:
        return self.loops or any(outcome.follow_ups for outcome in self.outcomes)

    @cached_property
    def has_paths(self) -> bool:
        """Whether a path can be more than its outcome."""
        return any(outcome.follow_ups and outcome.again is None for outcome in self.outcomes)

    def parts(self) -> Iterator[Thing]:
        """Its inputs, values, steps, roll and every outcome's effects."""
        yield from (*self.inputs.values(), *self.values.values(), *self.all_steps, *filter(None, [self.roll]))
        yield from (effect for outcome in self.outcomes for effect in outcome.effects.values())

    @cached_property
    def has_outcomes(self) -> bool:
        return any(outcome.name for outcome in self.outcomes)

    def own_effects(self, outcome: Outcome) -> list[Definition]:
        """Those that are written on the outcome, and not taken from the action."""
        shared = {effect.span for effect in self.effects.values()}
        return [effect for effect in outcome.effects.values() if effect.span not in shared]

    def own_follow_ups(self, outcome: Outcome) -> tuple[FollowUp, ...]:
        """Those that are written on the outcome. The action's come after them."""
        return outcome.follow_ups[: len(outcome.follow_ups) - len(self.follow_ups)]

    def formulas(self) -> Iterator[Node]:
        """Its roll and its effects are things of their own."""
        for outcome in self.outcomes:
            yield from outcome.formulas()


@record
class Effect(Thing):
    """An entry of the `effects` section."""

    unit: Unit | None
    combine: Combine | None


class Stated(NamedTuple):
    """A key and its value in an example, as typed."""

    key: Span
    value: Span


@record
class Example(Thing):
    """What an action should give, for some dice or on the whole."""

    action: Span
    inputs: tuple[Stated, ...]
    dice: tuple[int, ...]
    # None leaves the questions to their defaults.
    answers: tuple[object, ...] | None
    path: tuple[Span, ...]
    expect: tuple[Stated, ...]
    odds: tuple[Stated, ...]
    means: tuple[Stated, ...]
    after: tuple[Stated, ...]
    # Who acts, and the inputs that are written as lists or mappings, as a program would give them.
    sheet: object
    characters: dict[str, object]
    # Of best play, for `odds` and `means`.
    best: Span | None
    least: Span | None
    for_: tuple[Span, ...]
    against: tuple[Span, ...]


class Layer(NamedTuple):
    """The base ruleset, or one house rule on it."""

    name: str
    notes: Notes
    license: str | None
    is_house_rule: bool
    # Its main file. A formula that is typed on its own has none.
    path: Path | None = None

    @property
    def title(self) -> str:
        return self.notes.title or self.name


class Borrowed(NamedTuple):
    # What borrowed rules need, and which has no name here.
    unseen: tuple[Thing, ...]
    # What each name that was written in a source stands for at the top level.
    meanings: dict[Node, Thing | None]
    # Where each borrowed thing was written.
    lenders: dict[Thing, Layer]
    # Of those unseen, the ones that only a `rule` names.
    mentioned: frozenset[Thing] = frozenset()


@record
class Rules:
    """Every dict is by folded name. `names` is the namespace that five of them share."""

    layers: tuple[Layer, ...]
    inputs: dict[str, Input]
    values: dict[str, Definition]
    tables: dict[str, Table]
    ladders: dict[str, Ladder]
    actions: dict[str, Action]
    effects: dict[str, Effect]
    examples: tuple[Example, ...]
    names: dict[str, Thing]
    # Names that were lost outside any action to a mistake, which has been reported.
    lost: frozenset[str]
    # By folded word.
    characters: dict[str, Character]
    borrowed: Borrowed
    chapters: tuple[Chapter, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    # The names in `optional` files that are left out.
    left_out: frozenset[str] = frozenset()

    def top_level(self, name: Name) -> Thing | None:
        return self.borrowed.meanings.get(name, self.names.get(name.key))

    def every(self, kind: type[_Kind]) -> list[_Kind]:
        """At the top level, unseen ones too."""
        return [thing for thing in (*self.names.values(), *self.borrowed.unseen) if isinstance(thing, kind)]

    @cached_property
    def slots(self) -> dict[Input, int]:
        return {wanted: slot for slot, wanted in enumerate([*self.inputs.values(), STANDING, ROLL_CALL])}

    def place_of(self, sheet: int, wanted: Input) -> Place:
        return Place(SCENE if wanted.shared else sheet, self.slots[wanted])

    @cached_property
    def lists(self) -> list[Input]:
        """At the top level, and of the actions."""
        own = (wanted for action in self.every(Action) for wanted in action.inputs.values())
        return [wanted for wanted in (*self.inputs.values(), *own) if wanted.contents]

    def is_shared(self, name: str) -> bool:
        return fold_name(name) in self.inputs and self.inputs[fold_name(name)].shared

    def holds_only_the_scene(self, sheet: Sheet) -> bool:
        return bool(sheet.values) and all(map(self.is_shared, sheet.values))

    def input_called(self, name: Name) -> Input | None:
        return found if isinstance(found := self.top_level(name), Input) else None

    def score_called(self, name: Name) -> Input | Definition | None:
        """What can be read of a character: a top-level input or value."""
        found = self.top_level(name)
        return found if isinstance(found, Definition) and found.parameters is None else self.input_called(name)

    @cached_property
    def lost_anywhere(self) -> frozenset[str]:
        """For what no action can own, such as a table or a word, and may only have slipped into one."""
        return self.lost.union(*(action.lost for action in self.every(Action)))

    def combine_of(self, effect: str) -> Combine | None:
        listed = self.effects.get(effect)
        return listed.combine if listed else None

    def effect_title(self, name: str) -> str:
        listed = self.effects.get(fold_name(name))
        return listed.title if listed else label_of(name)

    def effect_unit(self, name: str) -> Unit | None:
        listed = self.effects.get(fold_name(name))
        return listed.unit if listed else None

    def things(self) -> Iterator[Thing]:
        """Everything that formulas can name."""
        for thing in self.every(Thing):
            if isinstance(thing, Action):
                yield from thing.parts()
            yield thing

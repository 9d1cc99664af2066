"""Sweeps as the command line and the page ask for them: from typed values to cells of odds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

from rulewright.model.characters import SCENE, figure_in
from rulewright.model.inputs import InputValue, convert
from rulewright.model.rules import ME, Input, PlainValue, Rules
from rulewright.model.written_lists import several_in
from rulewright.notation.ranges import meaning_of_key, parse_ranges, split_words
from rulewright.notation.words import fold_name, fold_word
from rulewright.odds.cells import is_a_place, names_in_odds, wanted_by
from rulewright.odds.dice.spread import Spread
from rulewright.odds.options import OddsOptions, Script, Watch
from rulewright.odds.questions import NothingToPlay
from rulewright.odds.result import EffectOdds, Odds
from rulewright.problems import Mistake, UsageError
from rulewright.problems.wording import quoted, suggest
from rulewright.reports.estimates import first_estimate
from rulewright.reports.odds import Sweep
from rulewright.ruleset import Inputs, Ruleset, as_usage_error, fresh_seed
from rulewright.running.offers import NONE
from rulewright.running.participants import Participants
from rulewright.running.players import answers_in
from rulewright.running.result import Game
from rulewright.sheets.gathering import Actor, assemble, find_character, gives_the_actor, members_in

Axes = dict[str, list[PlainValue]]


class Inquiry(NamedTuple):
    """Each of `vary` is like `level=0..20`, `colour=red,blue` or `colour`. An empty `only` asks for everything."""

    action: str
    inputs: Inputs
    vary: Sequence[str]
    watch: Watch
    only: Sequence[str] = ()
    # It has the `aim` of best play and the `script` to start from.
    # Its `only`, `progress` and `preview` are filled in for each sweep.
    options: OddsOptions = OddsOptions(may_estimate=True)
    # Is given a line that sums up each first estimate.
    preview: Callable[[str], object] | None = None
    # Is given the cells that are done, or those and an estimate of the next. The side is 1 for new rules beside old.
    so_far: Callable[[int, Sweep], object] | None = None

    def sweep(self, ruleset: Ruleset) -> Sweep:
        return self._sweep(ruleset, self.inputs, self.axes([ruleset]), self.only or None)

    def sides(self, old: Ruleset, new: Ruleset) -> tuple[Sweep, Sweep] | None:
        """None if only the new rules have the action, or allow the inputs; a sweep keeps to what both allow."""
        new.find_action(self.action)
        if fold_name(self.action) not in old.analysis.rules.actions:
            return None
        axes = self.axes_of_both(old, new)
        fixed = _fixed(self.inputs, axes)
        if not all(axes.values()) or not all(self._allows(old, name, value) for name, value in fixed.items()):
            return None
        seed = fresh_seed() if self.options.seed is None else self.options.seed
        after = self._as_half(0, "After", seed)._side(new, old, axes, may_only_roll=self._asks(old))
        try:
            before = self._as_half(1, "Before", seed)._side(old, new, axes, may_only_roll=bool(after.aim))
            return self._with_places_of(after, old, before), self._with_places_of(before, new, after)
        except NothingToPlay:
            raise
        except UsageError as error:
            raise UsageError(f"In the old rules: {error.message}", error.hint) from None

    def axes_of_both(self, old: Ruleset, new: Ruleset) -> Axes:
        axes = self.axes([new, old])
        return {name: [value for value in values if self._allows(old, name, value)] for name, values in axes.items()}

    def _as_half(self, finished: int, side: str, seed: int) -> "Inquiry":
        """The two sides of a comparison are one piece of work, and share their dice."""
        preview, so_far = self.preview, self.so_far
        return self._replace(
            watch=lambda done, total: self.watch(finished * total + done, 2 * total),
            options=self.options._replace(seed=seed),
            preview=preview and (lambda line: preview(f"{side}: {line}")),
            so_far=so_far and (lambda _, sweep: so_far(1 - finished, sweep)),
        )

    def _sweep(self, ruleset: Ruleset, inputs: Inputs, axes: Axes, only: Sequence[str] | None) -> Sweep:
        cells: list[Odds] = []
        total = prod(map(len, axes.values()))

        action = ruleset.find_action(self.action)

        @cache
        def empty() -> Sweep:
            wants_paths = wanted_by(ruleset.analysis, action, only).paths
            participants = self._first_participants(ruleset, inputs, axes)
            was_sampled = bool(options.sample)
            return Sweep(
                ruleset.analysis, action, axes, [], wants_paths, was_sampled, participants, options.aim, options.script
            )

        def tell(latest: Odds) -> None:
            if self.so_far:
                self.so_far(0, empty()._replace(cells=[*cells, latest]))

        def preview(odds: Odds) -> None:
            if self.preview:
                self.preview(first_estimate(ruleset.analysis, odds, axes, self.only))
            tell(odds)

        options = self.options._replace(
            only=only,
            progress=lambda part: self.watch(len(cells) + part, total),
            preview=preview if self.preview or self.so_far else None,
        )
        self.watch(0, total)
        for cell in ruleset.cells(self.action, inputs, axes, options):
            tell(cell)
            cells.append(cell)
            self.watch(len(cells), total)
        return empty()._replace(cells=cells)

    def _first_participants(self, ruleset: Ruleset, inputs: Inputs, axes: Axes) -> Participants | None:
        if not ruleset.analysis.roles:
            return None
        first = {**_fixed(inputs, axes), **{name: values[0] for name, values in axes.items()}}
        return ruleset.prepared(self.action, first)[1]

    def _side(self, side: Ruleset, other: Ruleset, axes: Axes, may_only_roll: bool) -> Sweep:
        """An input that only the other side has is left out of this one, whose odds it cannot change.

        So are answers, if it asks nothing; and best play, if it has nothing to play and `may_only_roll`.
        """
        inputs = {
            name: value
            for name, value in self.inputs.items()
            if self._input(side, name) or not self._input(other, name)
        }
        only = [name for name in self.only if self._gives(side, name) or not self._gives(other, name)]
        own = {name: values for name, values in axes.items() if self._reaches(side, name)}
        options, aim = self.options, self.options.aim
        if self._asks(other) and not self._asks(side):
            options = options._replace(script=Script(options.script.dice))
        try:
            sweep = self._replace(options=options)._sweep(side, inputs, own, only if self.only else None)
        except NothingToPlay:
            if not (aim and may_only_roll):
                raise
            only += [aim.goal] * self._gives(side, aim.goal)
            unplayed = self._replace(options=options._replace(aim=None))
            sweep = unplayed._sweep(side, inputs, own, only if self.only else None)
        positions = {name: range(len(values)) for name, values in axes.items()}
        cells = dict(zip(product(*(positions[name] for name in own)), sweep.cells, strict=True))
        rows = (dict(zip(axes, row, strict=True)) for row in product(*positions.values()))
        return sweep._replace(axes=axes, cells=[cells[tuple(row[name] for name in own)] for row in rows])

    def _with_places_of(self, other: Sweep, ruleset: Ruleset, sweep: Sweep) -> Sweep:
        """A place that only the other side can change ends up, on this one, as it began."""
        cells = []
        for values, odds, theirs in zip(product(*sweep.axes.values()), sweep.cells, other.cells, strict=True):
            if places := [name for name in theirs.after if fold_name(name) not in map(fold_name, odds.after)]:
                given = {**_fixed(self.inputs, sweep.axes), **dict(zip(sweep.axes, values, strict=True))}
                known = (name for name in given if gives_the_actor(sweep.analysis, name) or self._input(ruleset, name))
                with as_usage_error():
                    participants = assemble(Game(sweep.analysis), sweep.action, {name: given[name] for name in known})
                unchanged = {name: _at_the_start(sweep.analysis.rules, participants, name) for name in places}
                odds = replace(odds, after=odds.after | unchanged)
            cells.append(odds)
        return sweep._replace(cells=cells)

    def _input(self, ruleset: Ruleset, name: str) -> Input | None:
        with suppress(Mistake):
            return ruleset.analysis.find_input(ruleset.find_action(self.action), name)
        return None

    def _asks(self, ruleset: Ruleset) -> bool:
        return ruleset.find_action(self.action) in ruleset.analysis.questions

    def _gives(self, ruleset: Ruleset, name: str) -> bool:
        analysis, action = ruleset.analysis, ruleset.find_action(self.action)
        known = names_in_odds(analysis, action)
        return known is None or meaning_of_key(name) in map(meaning_of_key, known) or is_a_place(analysis, action, name)

    def _reaches(self, ruleset: Ruleset, name: str) -> bool:
        return ruleset.analysis.depends_on(ruleset.find_action(self.action), name)

    def _allows(self, ruleset: Ruleset, name: str, value: object) -> bool:
        wanted = self._input(ruleset, name)
        if gives_the_actor(ruleset.analysis, name) or (wanted and wanted.holds_characters):
            return _has_characters(ruleset, value)
        with suppress(Mistake):
            return not wanted or convert(wanted, value) is not None
        return False

    def axes(self, rulesets: list[Ruleset]) -> Axes:
        """Each is read by the first of `rulesets` that it makes a difference to."""
        axes: Axes = {}
        for name, _, typed in (text.partition("=") for text in self.vary):
            ruleset = next((one for one in rulesets if self._reaches(one, name)), rulesets[0])
            with as_usage_error():
                wanted = ruleset.analysis.find_input(ruleset.find_action(self.action), name)
                if fold_name(name) in map(fold_name, axes):
                    raise UsageError(f"`{name.strip()}` is varied twice.", "List all its values at once, with commas.")
                inputs = {**_fixed(self.inputs, axes), **{other: values[0] for other, values in axes.items()}}
                axes |= ruleset.axes(self.action, {name: _values(wanted, typed) if typed.strip() else None}, inputs)
        for name, values in axes.items():
            if (holder := self._input(rulesets[0], name)) and holder.holds_characters:
                _require_entries(rulesets[0], values)
        return axes


def _fixed(inputs: Inputs, axes: Axes) -> Inputs:
    return {name: value for name, value in inputs.items() if fold_name(name) not in map(fold_name, axes)}


def _at_the_start(rules: Rules, participants: Participants, place: str) -> EffectOdds:
    """It has no value if these rules lack the input, or the character."""
    whose, dot, name = fold_name(place).rpartition(".")
    numbers = {fold_name(one.prefix): number for number, one in enumerate(participants.individuals, SCENE + 1)}
    value = None
    if name in rules.inputs and whose + dot in numbers:
        value = figure_in(participants.world, rules.place_of(numbers[whose + dot], rules.inputs[name]))
    return EffectOdds(Spread.certain((value,)))


def _has_characters(ruleset: Ruleset, given: object) -> bool:
    """Whether it has each entry of `characters` that is named."""
    if isinstance(given, Actor | list):
        return all(_has_characters(ruleset, one) for one in (given.sheets if isinstance(given, Actor) else given))
    with suppress(Mistake):
        for name in members_in(given) if isinstance(given, str) else ():
            if fold_word(name) != ME.key:
                find_character(ruleset.analysis.rules, name)
        return True
    return False


def _require_entries(ruleset: Ruleset, names: Sequence[PlainValue]) -> None:
    for name in map(str, names):
        if not _has_characters(ruleset, name):
            hint = suggest(name, [entry.name for entry in ruleset.analysis.rules.characters.values()])
            raise UsageError(f"Only entries of `characters` can be varied, and {quoted(name)} is not one.", hint)


def _entries(word: Input, typed: str) -> list[str]:
    """`one+another`, or `none`; but a word of the list is itself, whatever it looks like."""
    if fold_word(several_in(typed)[0]) in (word.choices or ()):
        return [typed]
    return [] if fold_word(typed) == NONE else [part for part in typed.split("+") if part.strip()]


def _values(wanted: Input, typed: str) -> Iterator[InputValue]:
    parts = [part for part in answers_in(typed) if part] if wanted.contents or wanted.source else split_words(typed)
    if (wanted.type.is_plural or wanted.contents) and len(set(parts)) < len(parts):
        several, each = ("lists", "entries") if wanted.contents else ("groups", "members")
        hint = f"Commas part the {several} to try, and `+` joins the {each} of one: `{parts[0]},{parts[0]}+{parts[0]}`."
        raise UsageError(f"This tries the same `{wanted.name}` twice.", hint)
    if wanted.contents:
        yield from (_entries(wanted.contents.word, part) for part in parts)
        return
    for part in (part.replace("+", ",") for part in parts) if wanted.type.is_plural else parts:
        if not wanted.type.is_number or not (ranges := parse_ranges(part)):
            yield part
            continue
        for (low, _), (high, _) in ranges:
            if isinstance(low, float) or isinstance(high, float):
                raise UsageError(f"{quoted(part)} has no end.", f"Give both ends, as in `{wanted.usual_range}`.")
            yield from (low + step for step in range(int(high - low) + 1))

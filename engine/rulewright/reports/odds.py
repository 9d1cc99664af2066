"""Odds as blocks: bars for one cell, and grids for a sweep."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, groupby, product
from typing import Any, NamedTuple

from rulewright.checking.analysis import Analysis
from rulewright.model.characters import figure_in
from rulewright.model.rules import DONE, Action, PlainValue
from rulewright.model.showing import show_as_typed, show_value
from rulewright.notation.words import fold_name, label_of
from rulewright.odds.options import Aim, Script
from rulewright.odds.result import EffectOdds, Odds
from rulewright.problems.wording import joined
from rulewright.reports.advice import advice_as_blocks
from rulewright.reports.blocks import Block, Grid, Heading, Paragraph
from rulewright.reports.contrasts import too_close_to_call
from rulewright.reports.estimates import about_estimates
from rulewright.reports.figures import bar, show_chance, show_margin, show_mean, show_range, show_runs
from rulewright.reports.goals import assumed
from rulewright.reports.labels import headline, house_rules_in_words, owner_of
from rulewright.reports.measures import PLACES, UNKNOWN, Measure, about_minor, columns_of, lacks_paths, measures_of
from rulewright.reports.rolls import path_in_words
from rulewright.running.participants import Participants
from rulewright.running.result import plain

_NOTHING_TO_COUNT = (
    "Odds are of outcomes and effects, and this action has neither. To see the odds of a number or of a table, "
    "make it an effect, as in `effects: {total: roll}`."
)
# Of exact odds, and of estimates.
_UNLISTED = (
    "The mean of {} is exact, but listing each value is past the limit of work.",
    "There are too many different values of {} to list.",
)
_MOST_PATHS = 12
_MOST_VALUES_IN_A_LINE = 4
_RARE = Fraction(1, 2000)


class Sweep(NamedTuple):
    """The odds of an action for each combination of `axes`; with none, one cell."""

    analysis: Analysis
    action: Action
    axes: dict[str, list[PlainValue]]
    cells: list[Odds]
    # What was asked for.
    wants_paths: bool = True
    was_sampled: bool = False
    # That of the first cell, in rules with characters.
    participants: Participants | None = None
    aim: Aim | None = None
    script: Script = Script()

    @property
    def title(self) -> str:
        first = self.cells[0].inputs
        varying = {name for odds in self.cells for name, value in odds.inputs.items() if value != first[name]}
        return headline(self.analysis, self.action, first, self.participants, varying | self.axes.keys())

    @property
    def axis_titles(self) -> list[str]:
        inputs = self.analysis.inputs[self.action]
        return [wanted.title if (wanted := inputs.get(fold_name(name))) else label_of(name) for name in self.axes]

    @property
    def axis_labels(self) -> list[list[str]]:
        """The values along each axis."""
        keys = (fold_name(name.rpartition(".")[2]) for name in self.axes)
        inputs = (self.action.inputs.get(key) or self.analysis.rules.inputs.get(key) for key in keys)
        return [
            [self.analysis.title_of_value(wanted, value) for value in values]
            for wanted, values in zip(inputs, self.axes.values(), strict=True)
        ]

    @property
    def labels(self) -> list[list[str]]:
        """The varied values of each cell."""
        return list(map(list, product(*self.axis_labels)))

    @property
    def ranked_by(self) -> Measure | None:
        """The first outcome, if only a character is varied."""
        if len(self.axes) != 1 or not self.analysis.find_input(self.action, *self.axes).holds_characters:
            return None
        outcome = next(iter(self.cells[0].outcomes))
        return Measure("outcome", outcome, outcome)

    def side_called(self, name: str) -> str:
        """One of those who play for a goal, or against it."""
        return name

    def question_called(self, name: str) -> str:
        """By `step`, or by `action.step`."""
        return name

    def answer_called(self, answer: PlainValue) -> str:
        return show_as_typed(answer)

    def leads_of(self, texts: dict[str, str]) -> dict[str, str]:
        """What leads the text of each question, by `action.step`."""
        steps = {name: name.rpartition(".")[2] for name in texts}
        return {name: step if [*steps.values()].count(step) == 1 else name for name, step in steps.items()}

    def ranked(self) -> "Sweep":
        """Those who make `ranked_by` likeliest come first."""
        if not (outcome := self.ranked_by):
            return self
        ((name, values),) = self.axes.items()
        rows = sorted(zip(values, self.cells, strict=True), key=lambda row: -outcome.of(row[1]))
        return self._replace(axes={name: [value for value, _ in rows]}, cells=[odds for _, odds in rows])

    def close_calls(self) -> list[str]:
        """A sentence on the places in the ranking that the rolls cannot put in order, if there are any."""
        ranked, runs = self.ranked(), []
        for run in too_close_to_call(ranked.cells, self.ranked_by) if self.ranked_by else ():
            labels, word = ranked.axis_labels[0], "and" if len(run) == 2 else "to"
            runs.append(f"{run[0] + 1} {word} {run[-1] + 1} ({labels[run[0]]} {word} {labels[run[-1]]})")
        return [f"These places are too close to call: {'; '.join(runs)}."] if runs else []

    def grid(self, columns: dict[str, Callable[[int], str]]) -> Grid:
        """One row a cell; each column gives its text for a cell's number."""
        rows = [
            [*labels, *(column(number) for column in columns.values())] for number, labels in enumerate(self.labels)
        ]
        return Grid([*self.axis_titles, *columns], rows, "r", len(self.axes))


def odds_as_blocks(sweep: Sweep, only: Sequence[str] = ()) -> Iterator[Block]:
    yield Heading(sweep.title, 1)
    if house_rules := house_rules_in_words(sweep.analysis):
        yield Paragraph(house_rules, "house rule")
    if assumptions := assumed(sweep):
        yield Paragraph(assumptions)
    every = measures_of(sweep.analysis, sweep.cells, only)
    measures = [measure for measure in every if not measure.is_minor]
    if not sweep.axes:
        yield from _one_cell(sweep, measures, with_paths=not only)
    elif len(sweep.axes) == 2 and min(map(len, sweep.axes.values())) > 3:
        yield from _matrices(sweep, columns_of(measures, sweep.cells))
    else:
        yield from _rows(sweep.ranked(), columns_of(measures, sweep.cells))
    yield from (Paragraph(note, "aside") for note in about_minor(every))
    yield from caveats(sweep)
    yield from advice_as_blocks(sweep)


def caveats(*sweeps: Sweep) -> Iterator[Block]:
    """What the figures of one sweep, or of the same one under several rules, leave out."""
    cells = [odds for sweep in sweeps for odds in sweep.cells]
    yield from (Paragraph(note, "aside") for note in (sweeps[0].participants.notes if sweeps[0].participants else ()))
    if all(list(odds.outcomes) == [DONE] and not (odds.effects or odds.after or _goes_on(odds)) for odds in cells):
        yield Paragraph(_NOTHING_TO_COUNT, "aside")
    yield from map(Paragraph, sweeps[0].close_calls() if len(sweeps) == 1 else ())
    if sweeps[0].wants_paths and lacks_paths(cells):
        yield Paragraph("There are too many paths through its follow-ups to list.", "aside")
    for are_estimates, note in enumerate(_UNLISTED if not sweeps[0].axes else ()):
        effects = (
            pair
            for odds in cells
            if bool(odds.samples) == are_estimates
            for pair in (odds.effects | odds.after).items()
        )
        if unlisted := {name: None for name, effect in effects if effect.values is None}:
            yield Paragraph(note.format(joined(map(sweeps[0].analysis.rules.effect_title, unlisted))), "aside")
    if left_out := max(odds.left_out for odds in cells):
        yield about_the_cut(left_out)
    growing = [
        name
        for odds in cells
        for name, one in (*odds.effects.items(), *odds.after.items())
        if not one.mean_survives(odds.error_bound)
    ]
    if growing:
        titles = joined(map(sweeps[0].analysis.rules.effect_title, dict.fromkeys(growing)))
        yield Paragraph(f"The mean of {titles} is unknown: it still grows at the cut, and may be infinite.", "aside")
    if estimates := [odds for odds in cells if odds.samples]:
        are_all = len(estimates) == len(cells)
        yield from about_estimates(estimates, sweeps[0].was_sampled, "" if are_all else _where_estimated(sweeps))


def about_the_cut(left_out: Fraction) -> Paragraph:
    rolls = 10 ** (len(str(int(1 / left_out))) - 1)
    return Paragraph(f"The longest rolls are cut short: at most 1 in {rolls:,}.", "aside")


def _goes_on(odds: Odds) -> bool:
    """Whether a follow-up has an outcome to tell."""
    return any(set(path[1:]) - {DONE} for path in odds.paths or ())


def _where_estimated(sweeps: Sequence[Sweep]) -> str:
    places = (
        ", ".join(map(" ".join, zip(sweep.axis_titles, labels, strict=True)))
        for sweep in sweeps
        for labels, odds in zip(sweep.labels, sweep.cells, strict=True)
        if odds.samples
    )
    if not sweeps[0].axes:
        return " of one side"
    return f" for {joined(f'({place})' for place in dict.fromkeys(places))}"


def _chance(odds: Odds, chance: Fraction, certainty: bool | None = None) -> str:
    has_margin = odds.samples and 0 < chance < 1
    return show_chance(odds, chance, 1, certainty) + (
        f" {show_margin(100 * odds.margin(chance), 1)}" if has_margin else ""
    )


def _bars(odds: Odds, chances: Sequence[tuple[str, Fraction, bool | None]]) -> Grid:
    return Grid((), [[label, _chance(odds, chance, sure), bar(chance)] for label, chance, sure in chances], "lrl")


def _likeliest(odds: Odds, chances: Sequence[tuple[str, Fraction]], most: int) -> Grid:
    ranked = sorted(chances, key=lambda row: -row[1])
    if len(ranked) > most:
        ranked[most - 1 :] = [
            (f"{len(ranked) - most + 1:,} others", sum((row[1] for row in ranked[most - 1 :]), Fraction(0)))
        ]
    return _bars(odds, [(label, chance, None) for label, chance in ranked])


def _one_cell(sweep: Sweep, measures: list[Measure], with_paths: bool) -> Iterator[Block]:
    odds = sweep.cells[0]
    kinds = ("outcome",) if with_paths else ("outcome", "follow-up")
    if outcomes := [(one.title, one.of(odds), one.certainty(odds)) for one in measures if one.kind in kinds]:
        yield _bars(odds, outcomes)
    if with_paths and odds.paths and _goes_on(odds):
        yield Heading("With what follows")
        yield _likeliest(
            odds,
            [(path_in_words(sweep.analysis, sweep.action, path), chance) for path, chance in odds.paths.items()],
            _MOST_PATHS,
        )
    effects = [measure for measure in measures if measure.is_effect and not measure.is_place]
    yield from _effects(sweep, [(measure, odds.effects[measure.name]) for measure in effects])
    places = [measure for measure in measures if measure.is_place]
    if sweep.participants and with_paths:
        places = [measure for measure in places if _may_change(sweep.participants, odds, measure.name)]
    if sweep.participants and places:
        yield Grid(
            [PLACES, "was", "mean", ""], [_place(sweep.participants, odds, measure) for measure in places], "lrrl"
        )
        for measure in places if not with_paths else ():
            yield from _values(odds, measure, odds.after[measure.name], is_alone=len(measures) == 1)


def _may_change(participants: Participants, odds: Odds, place: str) -> bool:
    values = odds.after[place].values
    return values is None or not values.keys() <= {figure_in(participants.world, participants.places[place])}


def _place(participants: Participants, odds: Odds, measure: Measure) -> list[str]:
    effect, owner = odds.after[measure.name], owner_of(participants, measure.name)
    values = [f"{measure.say(value)} ({show_chance(odds, chance)})" for value, chance in effect.listed.items()]
    about = ", ".join(values)
    if len(values) > _MOST_VALUES_IN_A_LINE:
        about = f"{len(values):,} values" if effect.is_text else show_range(odds, effect, values[0], values[-1])
    before = figure_in(participants.world, participants.places[measure.name])
    if (
        before is None
        and effect.values is not None
        and (unset := 1 - odds.error_bound - sum(effect.listed.values())) > 0
    ):
        about += f"{', or ' * bool(about)}no value ({show_chance(odds, unset)})"
    return [
        measure.subject + (f" ({owner})" if owner else ""),
        "" if before is None else measure.say(plain(before)),
        _mean(odds, effect) if measure.kind == "mean" else "",
        about,
    ]


def _effects(sweep: Sweep, effects: list[tuple[Measure, EffectOdds]]) -> Iterator[Block]:
    odds = sweep.cells[0]
    alone = len(effects) == 1
    if effects and not (
        alone and effects[0][1].chance == 1 and len(effects[0][1].listed) > 1 and not effects[0][1].is_flag
    ):
        yield Grid(["Effect", "chance", "mean", ""], [_summary(sweep, *effect) for effect in effects], "lrrl")
    for measure, effect in effects:
        yield from _values(odds, measure, effect, alone)


def _values(odds: Odds, measure: Measure, effect: EffectOdds, is_alone: bool) -> Iterator[Block]:
    if len(effect.listed) > (1 if is_alone else _MOST_VALUES_IN_A_LINE) and not effect.is_flag:
        yield Heading(measure.title if effect.is_text else f"{measure.title}: mean {_mean(odds, effect)}")
        most = 40 if is_alone else 12
        texts = [
            (measure.say(value) if measure.ladder else str(value), chance) for value, chance in effect.listed.items()
        ]
        yield _likeliest(odds, texts, most) if effect.is_text else _distribution(odds, effect, most)


def _mean(odds: Odds, effect: EffectOdds) -> str:
    if not effect.mean_survives(odds.error_bound):
        return UNKNOWN
    return show_mean(effect.mean or 0) + (f" {show_margin(odds.margin_of_mean(effect), 2)}" if odds.samples else "")


def _summary(sweep: Sweep, measure: Measure, effect: EffectOdds) -> list[str]:
    odds, values = sweep.cells[0], effect.listed
    unit = sweep.analysis.rules.effect_unit(measure.name)
    about = ""
    if len(values) > _MOST_VALUES_IN_A_LINE and not effect.is_text:
        about = show_range(odds, effect, show_value(next(iter(values))), show_value(next(reversed(values))))
    elif len(values) == 1 and not effect.is_flag:
        about = measure.say(next(iter(values)))
    elif len(values) <= _MOST_VALUES_IN_A_LINE and not effect.is_flag:
        about = ", ".join(f"{measure.say(value)} ({show_chance(odds, chance)})" for value, chance in values.items())
    mean = _mean(odds, effect) if measure.kind == "mean" else ""
    return [
        measure.title + (f" ({unit})" if unit else ""),
        _chance(odds, effect.chance, odds.certainty(effect)),
        mean,
        about,
    ]


def _distribution(odds: Odds, effect: EffectOdds, most: int) -> Grid:
    values: list[Any] = list(effect.listed)
    chances = list(effect.listed.values())
    # Exact sums of many unlike fractions are slow, and only three digits are shown.
    rough = [Fraction(float(chance)) or chance for chance in chances] if len(chances) > most else chances
    at_least = list(accumulate(reversed(rough)))[::-1]
    runs = runs_of(values, at_least, most)
    shares = [at_least[run[0]] - (at_least[run[-1] + 1] if run[-1] + 1 < len(values) else 0) for run in runs]
    rows = []
    labels = show_runs([[values[run[0]], values[run[-1]]] for run in runs], odds.open_ends(effect))
    for label, run, share in zip(labels, runs, shares, strict=True):
        reached = min(at_least[run[0]], effect.chance) if run[0] else effect.chance
        rows.append(
            [
                label,
                _chance(odds, share),
                show_chance(odds, reached, 1, None if run[0] else odds.certainty(effect)),
                bar(share / max(shares)),
            ]
        )
    return Grid(["", "chance", "at least", ""], rows, "rrrl")


def runs_of(values: list[Any], at_least: list[Fraction], most: int) -> list[list[int]]:
    """The positions of the values in about `most` runs of equal width, with each rare end as one run."""
    positions = range(len(values))
    if len(values) <= most:
        return [[position] for position in positions]
    rare = at_least[0] * _RARE
    first = max(position for position in positions if at_least[0] - at_least[position] < rare)
    last = max(position for position in positions if at_least[position] >= rare)
    width = Fraction(values[last] - values[first], most) or 1
    if all(isinstance(value, int) for value in values):
        width = -(-(values[last] - values[first] + 1) // most)

    def run_of(position: int) -> Any:
        return -1 if position < first else most + 1 if position > last else (values[position] - values[first]) // width

    return [list(run) for _, run in groupby(positions, run_of)]


def _rows(sweep: Sweep, measures: list[Measure]) -> Iterator[Block]:
    def column(measure: Measure) -> Callable[[int], str]:
        return lambda number: measure.show(sweep.cells[number])

    for group, members in groupby(measures, lambda measure: measure.group):
        yield Heading(group)
        yield sweep.grid({measure.label: column(measure) for measure in members})


def _matrices(sweep: Sweep, measures: list[Measure]) -> Iterator[Block]:
    (down, across), (down_title, across_title) = sweep.axis_labels, sweep.axis_titles
    for measure in measures:
        texts = [measure.show(odds, is_brief=True) for odds in sweep.cells]
        yield Heading(
            f"{measure.label}{'' if measure.kind == 'mean' else ', in %'}: {down_title} down, {across_title} across"
        )
        rows = [[value, *texts[row * len(across) : (row + 1) * len(across)]] for row, value in enumerate(down)]
        yield Grid(["", *across], rows, "r")

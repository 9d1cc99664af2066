"""A loaded ruleset: the public face of rolling and odds."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice, product
from math import prod
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING, TypeVar

from rulewright import limits
from rulewright.checking.analysis import Analysis
from rulewright.evaluation.frames import Run
from rulewright.loading.sheets import read_sheet
from rulewright.loading.storage import Files
from rulewright.model.inputs import InputValue, convert
from rulewright.model.rules import Action, Contents, Input, PlainValue
from rulewright.model.showing import show_as_typed
from rulewright.model.values import how_to_roll, sample_lookup
from rulewright.notation.words import fold_name, fold_word
from rulewright.odds.options import Aim, OddsOptions, Script
from rulewright.odds.result import Odds
from rulewright.problems import Mistake, Problem, UsageError
from rulewright.problems.wording import closest, quoted, suggest
from rulewright.running.players import Choose, GivenAnswers
from rulewright.running.real_dice import AskForFace, GivenFaces, Wanted
from rulewright.running.result import Game, Result, Start, plain
from rulewright.sheets.gathering import ACTOR, assemble, gives_the_actor
from rulewright.sheets.picking import entries_to_pick

if TYPE_CHECKING:
    from rulewright.odds.cells import Cells

# A character is a name, a `Path` or a mapping, and a group is a list of them.
Inputs = Mapping[str, object]
# The values to try for each input; None for all that it can be.
Vary = Mapping[str, Iterable[InputValue] | None]

SEED_BITS = 32
_STREAM_BITS = 62
_ENTROPY = SystemRandom()
_Given = TypeVar("_Given")
_LIKENESS_OF_A_TITLE = 0.8


@contextmanager
def as_usage_error() -> Iterator[None]:
    """Within the block, a mistake is the caller's."""
    try:
        yield
    except Mistake as mistake:
        raise UsageError(mistake.message, mistake.hint) from None


def _mapping(given: Mapping[str, _Given] | None) -> Mapping[str, _Given]:
    if given is not None and not callable(getattr(given, "items", None)):
        raise UsageError("Inputs are given as a mapping from names to values.")
    return given or {}


def as_path(location: object, what: str) -> str:
    path = os.fspath(location) if isinstance(location, os.PathLike) else location
    if not isinstance(path, str) or "\0" in path:
        raise UsageError(f"{what} is given as a name or a path.")
    return path


def is_list(given: object) -> bool:
    """Text can be iterated too, but nobody means its letters."""
    return isinstance(given, Iterable) and not isinstance(given, str | bytes | bytearray)


def _script(dice: Sequence[int], answers: Sequence[object]) -> Script:
    if not (_is_in_order(dice) and _is_in_order(answers)):
        raise UsageError("`dice` is a list of faces, and `answers` is a list of answers.")
    return Script(tuple(dice or ()), tuple(answers or ()))


def _is_in_order(given: object) -> bool:
    return given is None or (is_list(given) and not isinstance(given, Mapping | set | frozenset))


def _asked(ask: AskForFace, wanted: Wanted) -> int:
    face = ask(wanted)
    if type(face) is not int or face not in wanted.die.faces:
        raise UsageError(f"`ask` gave {quoted(repr(face))} for a {wanted}, which shows {wanted.faces}.")
    return face


class Ruleset:
    """Made by `rulewright.load`. It never changes, and may be shared between threads."""

    __slots__ = ("_analysis", "_cells", "_game", "_warnings")

    def __init__(self, analysis: Analysis, warnings: Sequence[Problem] = ()) -> None:
        self._analysis = analysis
        self._game = Game(analysis)
        self._cells: Cells | None = None
        self._warnings = tuple(warnings)

    @property
    def analysis(self) -> Analysis:
        """The checked model, for Rulewright's own reports. It is not part of the stable interface."""
        return self._analysis

    @property
    def title(self) -> str:
        return self._analysis.rules.layers[0].title

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(action.name for action in self._analysis.rules.actions.values())

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return self._warnings

    def find_action(self, name: str) -> Action:
        if action := self._analysis.rules.actions.get(fold_name(str(name))):
            return action
        hint = suggest(str(name), self.actions) or "The ruleset has none yet: add some under `actions:`."
        # The page and the handout go by titles, so that is what people remember.
        titled = {fold_word(one.title): one for one in self._analysis.rules.actions.values() if not one.hidden}
        title = closest(fold_word(str(name)), titled, _LIKENESS_OF_A_TITLE)
        if title and titled[title].name != closest(str(name), self.actions):
            hint = f"{quoted(titled[title].title)} is called `{titled[title].name}`."
        if table := self._analysis.rules.tables.get(fold_name(str(name))):
            formula = table.name if table.rolling else sample_lookup(table)
            hint = f'It is a table. Give it as a formula, as in `--formula "{formula}"`. {how_to_roll(table)}'.strip()
        raise UsageError(f"There is no action called {quoted(name)}.", hint)

    def prepared(self, name: str, inputs: Inputs | None) -> Start:
        """For Rulewright's own commands."""
        action, inputs = self.find_action(name), _mapping(inputs)
        # Not `as_usage_error`, which would add a thirtieth to the time of a roll.
        try:
            if self._analysis.roles or ACTOR in inputs or action in self._analysis.using_sheets:
                participants = assemble(self._game, action, inputs)
                return Start(participants.run, participants)
            return Start(Run(action, self._analysis.gather(action, inputs)), None)
        except Mistake as mistake:
            raise UsageError(mistake.message, mistake.hint) from None

    def sheet(self, path: str | os.PathLike[str], *, files: Files | None = None) -> dict[str, PlainValue]:
        """The inputs on a character sheet, to pass to `roll` or `odds`."""
        with as_usage_error():
            sheet = read_sheet(Path(as_path(path, "A sheet")), self._analysis.rules, files)
        return {name: plain(value) for name, value in sheet.values.items()}

    def roll(
        self,
        action: str,
        inputs: Inputs | None = None,
        *,
        seed: int | None = None,
        dice: Sequence[int] | None = None,
        rng: Random | None = None,
        ask: AskForFace | None = None,
        answers: Sequence[object] | None = None,
        choose: Choose | None = None,
    ) -> Result:
        """Roll with a `seed`, with the faces of real `dice`, with your own `rng`, or by calling `ask` for each die.

        With none of them, a fresh seed is drawn, and the result names it. Questions get the `answers` in order, or
        what `choose` gives for each, or else their defaults.
        """
        start = self.prepared(action, inputs)
        if [seed, dice, rng, ask].count(None) < 3:
            raise UsageError("Give only one of `seed`, `dice`, `rng` and `ask`.")
        if not (_is_in_order(dice) and isinstance(rng, Random | None)):
            raise UsageError("`rng` is a `random.Random`, and `dice` is a list of faces.")
        if ask is not None and not callable(ask):
            raise UsageError("`ask` is a function that is given a die and returns its face.")
        if not _is_in_order(answers) or (choose is not None and (answers is not None or not callable(choose))):
            raise UsageError("Give a list of `answers`, or as `choose` a function from a question to its answer.")
        faces = None if dice is None else GivenFaces(list(dice))
        given = None if answers is None else GivenAnswers(list(answers))
        if real := faces or (ask and partial(_asked, ask)):
            result = self._game.roll_with(start, real, given or choose)
        else:
            seed = fresh_seed() if seed is None and not rng else seed
            result = self._game.roll_at_random(start, rng or _seeded(seed), seed, given or choose)
        if given:
            given.finish()
        if faces:
            faces.finish()
        return result

    def odds(
        self,
        action: str,
        inputs: Inputs | None = None,
        *,
        only: Iterable[str] | None = None,
        sample: int | None = None,
        seed: int | None = None,
        within: float | None = None,
        effort: float = 1,
        workers: int = 1,
        best: str | None = None,
        least: str | None = None,
        for_: Iterable[str] | None = None,
        against: Iterable[str] | None = None,
        dice: Sequence[int] = (),
        answers: Sequence[object] = (),
    ) -> Odds:
        """Exact odds or, with `sample`, an estimate from that many rolls. `only` names all that is wanted.

        With `within`, what is past `effort` times the limit of work is estimated to that many points, not refused.
        With `best` or `least`, the questions of those `for_` and `against` that goal are answered as well as they can
        be. With `dice` or `answers`, the odds are from where those end.
        """
        options = OddsOptions(only, sample, seed, within, effort, workers, within is not None, needs_places=True)
        options = options._replace(aim=Aim.of(best, least, for_, against), script=_script(dice, answers))
        return next(self.cells(action, inputs, {}, options))

    def sweep(
        self,
        action: str,
        inputs: Inputs | None,
        vary: Vary,
        *,
        only: Iterable[str] | None = None,
        sample: int | None = None,
        seed: int | None = None,
        within: float | None = None,
        effort: float = 1,
        workers: int = 1,
        best: str | None = None,
        least: str | None = None,
        for_: Iterable[str] | None = None,
        against: Iterable[str] | None = None,
        dice: Sequence[int] = (),
        answers: Sequence[object] = (),
    ) -> Iterator[Odds]:
        """The odds for each combination in `vary`, the first varying slowest. It is quicker than `odds` for each."""
        options = OddsOptions(only, sample, seed, within, effort, workers, within is not None)
        options = options._replace(aim=Aim.of(best, least, for_, against), script=_script(dice, answers))
        return self.cells(action, inputs, vary, options)

    def cells(self, action: str, inputs: Inputs | None, vary: Vary, options: OddsOptions) -> Iterator[Odds]:
        """Like `sweep`, for Rulewright's own commands."""
        options.check()
        found, inputs, axes = self.find_action(action), _mapping(inputs), self.axes(action, vary, inputs)
        varied = {fold_name(name) for name in axes}
        with as_usage_error():
            for name, value in inputs.items():
                if not gives_the_actor(self._analysis, str(name)):
                    convert(self._analysis.find_input(found, str(name)), value)
        fixed = {name: value for name, value in inputs.items() if fold_name(str(name)) not in varied}
        settings = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
        runs = ((setting, *self.prepared(action, fixed | setting)) for setting in settings)
        from rulewright.odds.cells import Cells, wanted_by

        self._cells = self._cells or Cells(self._game)
        wanted = wanted_by(self._analysis, found, options.only)
        # The streams of two seeds lie far apart, so that their estimates have no rolls in common.
        first_stream = (_ENTROPY if options.seed is None else _seeded(options.seed)).getrandbits(_STREAM_BITS)
        return self._cells.cells(found, runs, wanted, options, first_stream, prod(map(len, axes.values())))

    def axes(self, action: str, vary: Vary, inputs: Inputs | None = None) -> dict[str, list[PlainValue]]:
        """`vary`, checked, with each input under its own spelling and its values listed. `inputs` hold its lists."""
        found, axes = self.find_action(action), dict[str, list[PlainValue]]()
        for name, values in _mapping(vary).items():
            with as_usage_error():
                wanted = self._analysis.find_input(found, str(name))
                name = ".".join([*str(name).split(".")[:-1], wanted.name])
                if not self._analysis.depends_on(found, name):
                    message = f"`{name}` makes no difference to `{found.name}`, so it cannot be varied."
                    places = (f"{one.name}.{'1.' * one.type.is_plural}{name}" for one in found.inputs.values())
                    place = next((place for place in places if self._analysis.depends_on(found, place)), None)
                    raise UsageError(message, place and f"For another character's, write `{place}`.")
                if name in axes:
                    raise UsageError(f"`{name}` is varied twice.")
                entries = [entry.name for entry in self._analysis.rules.characters.values()]
                if values is None and wanted.source:
                    settled = {fold_name(other) for other in (name, *axes)}
                    others = {key: one for key, one in _mapping(inputs).items() if fold_name(str(key)) not in settled}
                    others |= {other: each[0] for other, each in axes.items()}
                    values = entries_to_pick(self._game, found, others, wanted)
                values = values if values is not None else entries if wanted.holds_characters else wanted.all_values
                if values is None and wanted.contents:
                    raise UsageError(
                        f"`{name}` is a list.", f"Give the lists to try, as in `{name}={_some_lists(wanted.contents)}`."
                    )
                if values is None:
                    raise UsageError(
                        f"`{name}` has no list of choices.",
                        f"List the values, or give a range: `{name}={wanted.usual_range}`.",
                    )
                if not is_list(values):
                    raise UsageError(f"`vary` takes a list of values for `{name}`, or `None` for all.")
                axes[name] = [_on_an_axis(wanted, value) for value in islice(values, limits.ODDS_CELLS + 1)]
            if not axes[name]:
                raise UsageError(f"There are no values to vary `{name}` over.")
            if prod(map(len, axes.values())) > limits.ODDS_CELLS:
                raise UsageError(f"This sweep is past the limit of {limits.ODDS_CELLS:,} cells.", "Vary less at once.")
        return axes


def _some_lists(contents: Contents) -> str:
    words = list(map(show_as_typed, (contents.word.choices or {}).values()))
    words = words or (contents.word.type.samples or "1,2").split(",")
    return f"none,{words[0]},{words[0]}+{words[-1]}"


def _on_an_axis(wanted: Input, value: object) -> PlainValue:
    converted = convert(wanted, value)
    return converted if wanted.holds_characters else plain(converted)


def fresh_seed() -> int:
    return _ENTROPY.getrandbits(SEED_BITS)


def _seeded(seed: int | None) -> Random:
    if type(seed) is not int:
        raise UsageError("A seed is a whole number.")
    return Random(seed)

"""The figures that sum up a cell of odds, and how to print them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from rulewright.model.facts import Facts
from rulewright.model.rules import DONE
from rulewright.notation.numbers import Number, show_fixed, show_number
from rulewright.notation.words import fold_word, label_of
from rulewright.odds.result import Odds
from rulewright.problems import UsageError
from rulewright.problems.wording import quoted, suggest

_BAR_PARTS = " ▏▎▍▌▋▊▉█"


class Measure(NamedTuple):
    """The chance of an outcome, the chance of a flag or a text being set, or the mean of a number."""

    kind: Literal["outcome", "chance", "mean"]
    name: str
    title: str

    @property
    def label(self) -> str:
        return f"mean {self.title}" if self.kind == "mean" else self.title

    def of(self, odds: Odds) -> Fraction:
        wanted = fold_word(self.name)
        if self.kind == "outcome":
            return next((chance for name, chance in odds.outcomes.items() if fold_word(name) == wanted), Fraction(0))
        effect = next((effect for name, effect in odds.effects.items() if fold_word(name) == wanted), None)
        return (effect and (effect.mean if self.kind == "mean" else effect.chance)) or Fraction(0)

    def show(self, figure: Fraction) -> str:
        return show_mean(figure) if self.kind == "mean" else show_percent(figure)

    def show_change(self, change: Fraction) -> str:
        """A chance changes by points."""
        if not change:
            return "·"
        size, places = (abs(change), 2) if self.kind == "mean" else (100 * abs(change), 1)
        shown = next((text for more in range(3) if (text := show_fixed(size, places + more)).strip("0.")), None)
        return ("+" if change > 0 else "-") + shown if shown else "≈0"


def measures_of(facts: Facts, cells: Sequence[Odds], only: Sequence[str] = ()) -> list[Measure]:
    """Those that are not 0 everywhere; or, if `only` names outcomes and effects, just those."""
    outcomes: dict[str, Measure] = {}
    effects: dict[str, Measure] = {}
    occurring: set[tuple[bool, str]] = set()
    for odds in cells:
        for name, chance in odds.outcomes.items():
            outcomes.setdefault(fold_word(name), Measure("outcome", name, label_of(name)))
            occurring.update([(True, fold_word(name))] if chance else [])
        for name, effect in odds.effects.items():
            if effect.chance or fold_word(name) not in effects:
                kind: Literal["chance", "mean"] = "chance" if effect.is_flag or effect.is_text else "mean"
                effects[fold_word(name)] = Measure(kind, name, facts.rules.effect_title(name))
            occurring.update([(False, fold_word(name))] if effect.chance else [])
    every = [*(() if list(outcomes) == [DONE] and effects else outcomes.values()), *effects.values()]
    for name in only:
        if not any(fold_word(measure.name) == fold_word(name) for measure in every):
            hint = suggest(name, [measure.name for measure in every])
            raise UsageError(f"There is no outcome or effect called {quoted(name)}.", hint)
    if only:
        return [measure for measure in every if fold_word(measure.name) in map(fold_word, only)]
    return [measure for measure in every if (measure.kind == "outcome", fold_word(measure.name)) in occurring]


def _never_zero(size: Number, places: int) -> str:
    text = show_fixed(size, places)
    return f"<{show_number(Fraction(1, 10**places), places)}" if size and not text.strip("0.") else text


def show_percent(chance: Fraction, places: int = 1) -> str:
    """Only what is impossible is 0%, and only what is certain is 100%."""
    if chance in (0, 1):
        return f"{100 * chance}%"
    places += places > 0 and chance < Fraction(1, 100)
    text = _never_zero(100 * chance, places)
    return f">{show_fixed(100 - Fraction(1, 10**places), places)}%" if text.startswith("100") else f"{text}%"


def show_mean(mean: Number) -> str:
    return ("-" if mean < 0 else "") + _never_zero(abs(Fraction(mean)), 2) if mean else "0"


def bar(share: Number, width: int = 30) -> str:
    whole, part = divmod(max(round(share * width * 8), share > 0), 8)
    return ("█" * whole + _BAR_PARTS[part]).rstrip()

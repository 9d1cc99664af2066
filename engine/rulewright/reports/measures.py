"""The figures that sum up a cell of odds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from rulewright.checking.analysis import Analysis
from rulewright.checking.conditions import at_points, narrowed
from rulewright.model.ladders import Ladder
from rulewright.model.rules import DONE, Action, PlainValue
from rulewright.model.showing import on_ladder, say
from rulewright.model.values import Value
from rulewright.notation.numbers import Number
from rulewright.notation.ranges import meaning_of_key
from rulewright.notation.words import fold_name, fold_word
from rulewright.odds.cells import no_such_figure
from rulewright.odds.result import OUTCOME, PATH, Counted, EffectOdds, Odds
from rulewright.reports.figures import show_chance, show_change, show_margin, show_mean
from rulewright.reports.labels import action_of
from rulewright.reports.places import input_at, is_a_length, number_of_newcomer

MeasureKind = Literal["outcome", "follow-up", "chance", "mean", "any", "value"]
GROUPS: dict[MeasureKind, str] = {
    "outcome": "Outcomes",
    "follow-up": "Follow-ups",
    "chance": "Effects",
    "mean": "Effects",
    "any": "Effects",
    "value": "Effects",
}
PLACES = "At the end"
UNKNOWN = "unknown"
# How much the odds have to say of a figure.
_NEVER, _UNSEEN, _SEEN = range(3)


class Measure(NamedTuple):
    """A mean, or a chance: of an outcome, a follow-up, an effect being set, its being `any` but 0, or one `value`."""

    kind: MeasureKind
    name: str
    title: str
    value: PlainValue = ""
    # It is of how a place on a sheet ends up, which is measured like an effect.
    is_place: bool = False
    # That of its values, if they are steps.
    ladder: Ladder | None = None
    # Its place is a list's.
    is_length: bool = False
    # It is of a newcomer after the first of their step. There may be twenty of them, and they end much alike.
    is_minor: bool = False

    @property
    def subject(self) -> str:
        return f"length of {self.name}" if self.is_length else self.name

    @property
    def group(self) -> str:
        return PLACES if self.is_place else GROUPS[self.kind]

    @property
    def is_effect(self) -> bool:
        return self.kind in ("chance", "mean", "any", "value")

    @property
    def label(self) -> str:
        return f"{self.kind} {self.title}" if self.kind in ("mean", "any") else self.title

    def say(self, value: PlainValue) -> str:
        return say(on_ladder(self.ladder, value))

    def effect_in(self, odds: Odds) -> EffectOdds | None:
        effects = odds.after if self.is_place else odds.effects
        if self.name in effects:
            return effects[self.name]
        return next((effect for name, effect in effects.items() if fold_name(name) == fold_name(self.name)), None)

    def values_in(self, odds: Odds) -> dict[PlainValue, Fraction]:
        return effect.listed if (effect := self.effect_in(odds)) else {}

    def texts_in(self, cells: Sequence[Odds]) -> list["Measure"]:
        """One for each text that it can be."""
        effects = (self.effect_in(odds) for odds in cells if self.is_effect)
        texts = dict.fromkeys(str(text) for effect in effects if effect and effect.is_text for text in effect.listed)
        return [self._replace(kind="value", title=f"{self.title}: {self.say(text)}", value=text) for text in texts]

    def with_its_chance(self, cells: Sequence[Odds]) -> list["Measure"]:
        """A mean does not say how often there is any of an effect, unless there always is."""
        if self.kind != "mean" or self.is_place:
            return [self]
        chance = self._replace(kind="any")
        is_ever_missing = any(chance.is_known(odds) and chance.of(odds) < 1 - odds.left_out for odds in cells)
        return [self, chance] if is_ever_missing else [self]

    def of(self, odds: Odds) -> Fraction:
        if not self.is_effect:
            chances = odds.by_word if self.kind == "outcome" else odds.follow_ups_by_word
            return chances.get(fold_word(self.name), Fraction(0))
        if not (effect := self.effect_in(odds)):
            return Fraction(0)
        if self.kind == "value":
            return effect.listed.get(self.value, Fraction(0))
        if self.kind == "any":
            return effect.chance - (0 if effect.is_flag else effect.listed.get(0, 0))
        return (effect.mean if self.kind == "mean" else effect.chance) or Fraction(0)

    @property
    def counted(self) -> Counted:
        if self.is_effect:
            return Counted("place" if self.is_place else "effect", fold_name(self.name))
        return OUTCOME if self.kind == "outcome" else PATH

    def in_a_roll(self, value: Value) -> Number:
        """What it comes to in one roll, given the value of what is `counted`. `of` is the mean of this."""
        if not self.is_effect:
            return fold_word(self.name) in map(fold_word, [value] if self.kind == "outcome" else set(value[1:]))
        if self.kind == "mean":
            return 0 if value is None or isinstance(value, str) else value
        if self.kind == "value":
            return bool(value == self.value)
        return value is not None and value is not False and (self.kind == "chance" or value != 0)

    def is_known(self, odds: Odds) -> bool:
        if self.is_place and not self.effect_in(odds):
            # Its character is not in this cell of a sweep.
            return False
        if self.kind not in ("mean", "any", "value") or not (effect := self.effect_in(odds)):
            return True
        return effect.mean_survives(odds.error_bound) if self.kind == "mean" else effect.values is not None

    def certainty(self, odds: Odds) -> bool | None:
        """Of its chance, as in `Odds.certainty`."""
        if self.kind == "outcome":
            return odds.certainty(self.name)
        effect = self.effect_in(odds) if self.is_effect else None
        if not effect or 0 < self.of(odds) < 1 - odds.error_bound:
            return None
        is_set = odds.certainty(effect)
        if is_set is False or self.kind in ("chance", "mean") or effect.is_flag:
            return is_set
        found = None if odds.is_complete else odds.type_of(effect)
        if found and self.kind == "any" and found.extent:
            return False if found.extent.only == 0 else is_set if not narrowed(found, at_points([0])) else None
        if (
            found
            and self.kind == "value"
            and found.words
            and isinstance(self.value, str)
            and self.value
            and not found.may_be_empty
        ):
            return False if fold_word(self.value) not in found.words else is_set if len(found.words) == 1 else None
        return None

    def show(self, odds: Odds, is_brief: bool = False) -> str:
        if not self.is_known(odds):
            return UNKNOWN
        if self.kind != "mean":
            shown = show_chance(odds, self.of(odds), 0 if is_brief else 1, self.certainty(odds))
            return shown.rstrip("%") if is_brief else shown
        return show_mean(self.of(odds), 1 if is_brief else 2)

    def show_margin(self, margin: float | None) -> str:
        return show_margin(margin, 2) if self.kind == "mean" else show_margin(margin and 100 * margin, 1)

    def margin(self, odds: Odds) -> float | None:
        if self.kind != "mean":
            return odds.margin(self.of(odds))
        return odds.margin_of_mean(effect) if (effect := self.effect_in(odds)) else 0

    def show_change(self, change: Fraction) -> str:
        """A chance changes by points."""
        return show_change(change, 2) if self.kind == "mean" else show_change(100 * change, 1)


def _follow_ups(analysis: Analysis, action: Action, odds: Odds) -> dict[str, str]:
    """Their titles by name. Outcomes of one name are counted together, and keep it if their titles differ."""
    titles: dict[str, str] = {}
    for path in (path for path in odds.paths or () if len(path) > 1):
        for name, title in zip(path[1:], analysis.titles_of_path(action, path)[1:], strict=True):
            titles[name] = title if titles.get(name, title) == title else say(name)
    return {name: title for name, title in titles.items() if name != DONE}


def _told_apart(measures: list[Measure]) -> list[Measure]:
    """Those that share a title add their names to it."""
    uses = Counter((one.group, one.label) for one in measures)
    return [
        one._replace(title=f"{one.title} ({one.name})") if uses[one.group, one.label] > 1 else one for one in measures
    ]


def _measures(analysis: Analysis, odds: Odds) -> Iterator[tuple[Measure, int]]:
    action = action_of(analysis, odds.action)
    absent = _NEVER if odds.is_complete else _UNSEEN
    for name, chance in odds.outcomes.items():
        occurs = _SEEN if chance else _NEVER if odds.certainty(name) is False else _UNSEEN
        yield Measure("outcome", name, analysis.title_of_outcome(action, name)), occurs
    for name, title in _follow_ups(analysis, action, odds).items():
        yield Measure("follow-up", name, f"then {title}"), _SEEN
    for name, effect in odds.effects.items():
        occurs = _SEEN if effect.chance else _NEVER if odds.certainty(effect) is False else _UNSEEN
        kind: MeasureKind = "chance" if effect.is_flag or effect.is_text or occurs == _UNSEEN else "mean"
        title, ladder = analysis.rules.effect_title(name), analysis.ladder_of_effect(action, name)
        yield Measure(kind, name, title, ladder=ladder), occurs
    for place, effect in odds.after.items():
        kind = "chance" if effect.is_flag or effect.is_text else "mean"
        ladder, is_minor = analysis.ladder_of(input_at(analysis, place)), number_of_newcomer(action, place) > 1
        measure = Measure(kind, place, "", "", True, ladder, is_a_length(analysis, place), is_minor)
        yield measure._replace(title=f"final {measure.subject}"), _SEEN if effect.values != {} else absent


def lacks_paths(cells: Sequence[Odds]) -> bool:
    """The chances of follow-ups are then unknown, which is not the same as 0."""
    return any(odds.paths is None for odds in cells)


def measures_of(analysis: Analysis, cells: Sequence[Odds], only: Sequence[str] = ()) -> list[Measure]:
    """Those that may occur somewhere; or, if `only` names outcomes, effects and places, just those."""
    every: dict[tuple[str, str], tuple[Measure, int]] = {}
    for measure, occurs in (found for odds in cells for found in _measures(analysis, odds)):
        key = measure.group, (fold_name if measure.is_effect else fold_word)(measure.name)
        if key not in every or occurs > every[key][1]:
            every[key] = measure, occurs
    ordered = sorted(every.values(), key=lambda found: [*GROUPS.values(), PLACES].index(found[0].group))
    if lacks_paths(cells):
        ordered = [found for found in ordered if found[0].kind != "follow-up"]
    if only:
        return _told_apart(_named([measure._replace(is_minor=False) for measure, _ in ordered], only))
    measures = _told_apart([measure for measure, occurs in ordered if occurs])
    says_nothing = [measure.name for measure, _ in ordered if measure.kind == "outcome"] == [DONE]
    return (measures[1:] or measures) if says_nothing else measures


def about_minor(measures: Sequence[Measure]) -> list[str]:
    """What to say where they are left out."""
    return [
        f"Only the first newcomer of each step is shown. `--only {one.name}` gives another, and the CSV has them all."
        for one in measures
        if one.is_minor
    ][:1]


def columns_of(measures: Sequence[Measure], cells: Sequence[Odds]) -> list[Measure]:
    """A place that holds text always has some, so what matters is which."""
    return [
        column for one in measures for column in (one.is_place and one.texts_in(cells)) or one.with_its_chance(cells)
    ]


def _named(measures: list[Measure], names: Sequence[str]) -> list[Measure]:
    for name in names:
        if meaning_of_key(name) not in [meaning_of_key(measure.name) for measure in measures]:
            raise no_such_figure(name, (measure.name for measure in measures))
    return [measure for measure in measures if meaning_of_key(measure.name) in map(meaning_of_key, names)]

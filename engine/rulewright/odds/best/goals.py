"""What is to be made the most of, and who plays for it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

from rulewright.checking.analysis import Analysis
from rulewright.domains.types import NUMERIC
from rulewright.model.characters import Group, LaterPlace, Place, figure_in
from rulewright.model.rules import ME, Action
from rulewright.model.values import Kind, Value
from rulewright.notation.ranges import meaning_of_key
from rulewright.notation.words import fold_name
from rulewright.odds.dice.spread import Spread
from rulewright.odds.explore.endings import AFTER
from rulewright.odds.graph.rewards import Joiner, Reward
from rulewright.odds.graph.successors import TRACKED
from rulewright.odds.options import Aim
from rulewright.odds.result import Odds
from rulewright.problems import UsageError
from rulewright.problems.wording import listed, quoted, suggest
from rulewright.running.participants import Participants


class Goal(NamedTuple):
    """`name` is as the odds spell it."""

    kind: Literal["outcome", "effect", "place"]
    name: str
    place: Place | LaterPlace | None = None
    # An effect that is no sum of what each link sets. The state must then say what it has come to.
    is_tracked: bool = False

    def payoff(self, reward: Reward, joiner: Joiner) -> float:
        """What it adds to the goal, on average."""
        field = (
            TRACKED if self.is_tracked else {"outcome": "outcome", "place": AFTER}.get(self.kind, fold_name(self.name))
        )
        if not reward.adds_to((field,)):
            return 0.0
        if self.kind == "effect" and (tally := reward.tally(field, joiner)):
            return float(tally.mean)
        spread = reward.followed(reward.own((field,), joiner.budget), (field,), joiner).spread
        return sum([self._worth(value) * (weight / spread.total) for (value,), weight in spread.weights.items()])

    def _worth(self, value: Value) -> float:
        if self.kind == "outcome":
            return float(value is not None and meaning_of_key(value) == meaning_of_key(self.name))
        value = figure_in(value, self.place) if self.place else value
        if type(value) is Spread:
            return float(sum([one * weight for one, weight in value.weights.items()]) / value.total)
        return float(value or 0)

    def value_in(self, odds: Odds) -> Fraction:
        if self.kind == "outcome":
            named = (
                chance for name, chance in odds.outcomes.items() if meaning_of_key(name) == meaning_of_key(self.name)
            )
            return sum(named, Fraction(0))
        return (odds.after if self.place else odds.effects)[self.name].mean or Fraction(0)


def goal_called(analysis: Analysis, action: Action, participants: Participants, name: str) -> Goal:
    results, key = analysis.results[action], fold_name(name)
    outcomes = {meaning_of_key(one): one for one in results.outcomes.values()}
    places = {fold_name(one): one for one in participants.places}
    if meaning_of_key(name) in outcomes:
        return Goal("outcome", outcomes[meaning_of_key(name)])
    if key in results.effects:
        kind, combine = results.fields[key].kind, analysis.rules.combine_of(key)
        _require_a_mean(name, kind)
        is_a_sum = not action.is_a_chain or (kind is Kind.NUMBER and combine in ("sum", None))
        reads_passes = any(outcome.effects.get(key) in analysis.reads_passes for outcome in action.outcomes)
        return Goal("effect", results.effects[key], None, not is_a_sum or (reads_passes and action.loops))
    if key in places:
        wanted = analysis.find_input(action, name)
        _require_a_mean(
            name, Kind.TEXT if wanted.type.is_rolled else Kind.NUMBER if wanted.contents else wanted.type.kind
        )
        return Goal("place", places[key], participants.places[places[key]])
    if results.fields["outcome"].words is None:
        return Goal("outcome", name)
    known = [*outcomes.values(), *results.effects.values(), *places.values()]
    raise UsageError(f"`{action.name}` has no outcome, effect or place called {quoted(name)}.", suggest(name, known))


def _require_a_mean(name: str, kind: Kind) -> None:
    if kind not in NUMERIC:
        hint = "Aim at an outcome; or add an effect that says, as a number, what each result is worth."
        raise UsageError(f"{quoted(name)} is no number, so there is no most of it.", hint)


def sides_in(action: Action, given: dict[str, Value], aim: Aim) -> dict[object, int]:
    """1 for each character who wants more of the goal, and -1 for less. `given` has them, or their steps, by name."""

    def called(names: Iterable[str]) -> set[object]:
        found = set[object]()
        for name in names:
            if (whom := given.get(fold_name(name))) is None:
                message = f"`{action.name}` has no character or group called {quoted(name)}."
                raise UsageError(message, suggest(name, given))
            found |= set(whom) if isinstance(whom, Group) else {whom}
        return found

    friends, foes = called(aim.for_ or [ME.key]), called(aim.against)
    if both := [name for name in aim.against if called([name]) & friends]:
        raise UsageError(f"Somebody in {listed(both)} would play both for the goal and against it.")
    sign = -1 if aim.is_least else 1
    return dict.fromkeys(friends, sign) | dict.fromkeys(foes, -sign)

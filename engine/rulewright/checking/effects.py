"""Does an effect that can come twice say how it adds up? Are two effects one typing slip apart?"""

from collections import Counter
from collections.abc import Iterable, Iterator

from rulewright.checking.types import WORDY, Kind, Type
from rulewright.model.facts import Facts
from rulewright.model.rules import Action, Outcome
from rulewright.model.values import Thing
from rulewright.notation.syntax import Constant
from rulewright.problems import Code, Report, blame

_COMBINABLE = {
    "sum": (Kind.NUMBER,),
    "highest": (Kind.NUMBER, Kind.STEP, Kind.FLAG),
    "lowest": (Kind.NUMBER, Kind.STEP, Kind.FLAG),
    "list": WORDY,
}
_SHORTEST_COMPARED = 4
_LONGEST_COMPARED = 60


def check_effects(facts: Facts, order: Iterable[Thing], fields: dict[Action, dict[str, Type]], report: Report) -> None:
    listed = facts.rules.effects
    facts.combines = {name: effect.combine for name, effect in listed.items() if effect.combine}
    lacking: set[str] = set()
    for action in (thing for thing in order if isinstance(thing, Action)):
        for name, how in ((name, facts.combines[name]) for name in facts.effects[action] if name in facts.combines):
            kind = fields[action][name].kind
            if kind not in _COMBINABLE.get(how, (kind,)) and kind is not Kind.UNKNOWN:
                message = f"`combine: {how}` does not fit `{listed[name].name}`, which is {kind} in `{action.name}`."
                hint = "`sum` is for numbers and `list` for text. A yes or no needs no `combine`."
                report.error(listed[name].span, Code.WRONG_TYPE, message, hint)
        for outcome in action.outcomes:
            for name in _set_twice(outcome, facts):
                needs_one = fields[action][name].kind not in (Kind.FLAG, Kind.UNKNOWN)
                if needs_one and name not in facts.combines and name not in lacking and name not in report.excused:
                    lacking.add(name)
                    _report_missing_combine(outcome, facts.effects[action][name], name, report)
    _check_slips(facts, report)


def _set_twice(outcome: Outcome, facts: Facts) -> Iterator[str]:
    settings = Counter(dict.fromkeys(outcome.effects, 1 if outcome.again is None else 2))
    for call, _, times in outcome.follow_ups:
        repeats = times and not (isinstance(times, Constant) and times.value in (0, 1))
        callee = facts.rules.actions.get(call.name.slot)
        settings.update(dict.fromkeys(facts.effects.get(callee, ()) if callee else (), 2 if repeats else 1))
    return (name for name, count in settings.items() if count > 1)


def _report_missing_combine(outcome: Outcome, spelling: str, name: str, report: Report) -> None:
    spans = [follow_up.call.span for follow_up in outcome.follow_ups]
    spans += [outcome.effects[name].span] if name in outcome.effects else []
    message = f"One result can get `{spelling}` more than once, and nothing says how it adds up."
    others = "`highest`, `lowest`, `last` or `list`"
    hint = f"Under the top-level `effects:`, write `{spelling}: {{combine: sum}}`, or {others}."
    report.error(blame(*spans), Code.MISSING_COMBINE, message, hint)


def _check_slips(facts: Facts, report: Report) -> None:
    listed = facts.rules.effects
    effects: dict[str, Thing] = dict(listed)
    for action in facts.rules.actions.values():
        for outcome in action.outcomes:
            effects.update({name: effect for name, effect in outcome.effects.items() if name not in effects})
    # Names that are one slip apart are the same with one letter left out, so no two need be compared otherwise.
    alike: dict[str, list[str]] = {}
    for name in (name for name in effects if _SHORTEST_COMPARED <= len(name) <= _LONGEST_COMPARED):
        stems = dict.fromkeys([name, *(name[:cut] + name[cut + 1 :] for cut in range(len(name)))])
        others = (other for stem in stems for other in alike.get(stem, [])[:20] if _is_slip(name, other))
        if name not in listed and (other := next(others, None)):
            twin = effects[other]
            message = f"The effect `{effects[name].name}` is one slip away from `{twin.name}` ({twin.span.where})."
            hint = "Spell them alike. If they are two things, list both under the top-level `effects:`."
            report.warning(effects[name].span, Code.SIMILAR_EFFECTS, message, hint)
        for stem in stems:
            alike.setdefault(stem, []).append(name)


def _is_slip(one: str, other: str) -> bool:
    """A letter left out, added or changed, or two swapped. Numbered names, such as `die1` and `die2`, are meant."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    is_small = max(len(one), len(other)) == 1 or (len(one) == 2 and one == other[::-1])
    return is_small and not any(map(str.isdigit, one + other))

"""Best play as the page asks for it: a goal, and who plays for it and against it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rulewright.app.asking import Data, Request
from rulewright.app.errors import ChoiceNeeded
from rulewright.checking.analysis import Analysis
from rulewright.domains.types import NUMERIC
from rulewright.model.rules import DONE, ME, Action
from rulewright.notation.words import fold_name
from rulewright.odds.options import Aim
from rulewright.odds.questions import NothingToPlay
from rulewright.problems import Code, RuleError
from rulewright.reports.labels import owner_of
from rulewright.reports.links import capitalised
from rulewright.running.answering import NoUsualAnswer
from rulewright.running.participants import Participants

_NO_DEFAULT = (
    "Under Questions, fix its answer, or choose a goal for best play with whoever answers it on a side. "
    "Or vary the answer, or give the question a `default` in the rules."
)
_NOBODY_PLAYS = "No question is left to play. Put whoever answers one on a side, and do not fix or vary every answer."
_TOO_MUCH = "Best play of this is too much work, and it is never estimated. Try smaller numbers, or fix some answers."


def goals_of(analysis: Analysis, action: Action, participants: Participants | None) -> list[Data]:
    """Its outcomes, and the effects and places that have a mean. Places are known once the form is filled in."""
    results, rules = analysis.results[action], analysis.rules
    goals = [
        (one, analysis.title_of_outcome(action, one), "Outcomes") for one in results.outcomes.values() if one != DONE
    ]
    effects = (name for key, name in results.effects.items() if results.fields[key].kind in NUMERIC)
    goals += [(name, rules.effect_title(name), "Effects") for name in effects]
    for place in participants.places if participants else ():
        wanted, owner = analysis.find_input(action, place), participants and owner_of(participants, place)
        if wanted.type.kind in NUMERIC and not wanted.type.is_rolled:
            goals.append((place, f"{owner}: {wanted.title}" if owner else wanted.title, "Scores afterwards"))
    found: dict[str, Data] = {}
    for name, title, group in goals:
        found.setdefault(fold_name(name), {"value": str(name), "label": capitalised(title), "group": group})
    return list(found.values())


def sides_of(analysis: Analysis, action: Action) -> list[Data]:
    """Those who may answer. The first plays for the goal, until the page says otherwise."""
    holders = [one for one in action.inputs.values() if one.holds_characters]
    others = [{"value": one.name, "label": capitalised(one.title)} for one in holders]
    actor, roles = {"value": ME.name, "label": capitalised(ME.title)}, analysis.roles.get(action)
    has_scores = roles and roles.uses_the_actors_sheet
    return [actor, *others] if has_scores or action in analysis.questions[action].values() else [*others, actor]


def aim_of(request: Request, analysis: Analysis, action: Action) -> Aim | None:
    aim = request.aim
    if not (aim.get("goal") and action in analysis.questions):
        return None
    friends = (
        aim["friends"] or [one["value"] for one in sides_of(analysis, action) if one["value"] not in aim["foes"]][:1]
    )
    return Aim(aim["goal"], aim["is_least"], tuple(friends), tuple(aim["foes"]))


@contextmanager
def in_the_pages_words(too_much: str = _TOO_MUCH) -> Iterator[None]:
    """Where the engine's way on is an option of the command line, it gives the page's own."""
    try:
        yield
    except NoUsualAnswer as error:
        asks = re.sub(r" `[^`]*` has no `default`\.$", "", error.message)
        raise ChoiceNeeded(f"{asks} That question has no usual answer.", _NO_DEFAULT) from None
    except NothingToPlay:
        raise ChoiceNeeded(_NOBODY_PLAYS) from None
    except RuleError as error:
        if any(one.code == Code.LIMIT and "`--effort" in (one.hint or "") for one in error.problems):
            raise ChoiceNeeded(too_much) from None
        raise

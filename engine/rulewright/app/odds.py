"""The odds of a form: what is asked for, and under which rules."""

from contextlib import suppress
from math import prod

from rulewright.app.aims import aim_of, in_the_pages_words
from rulewright.app.asking import Data, Request
from rulewright.app.drafts import Drafts
from rulewright.app.forms import ActionForm
from rulewright.app.odds_reports import Report, Sides
from rulewright.app.varying import over_words, without_allies
from rulewright.app.workspace import workspace_for
from rulewright.notation.words import fold_name
from rulewright.odds.options import OddsOptions
from rulewright.problems import Error, UsageError
from rulewright.problems.wording import joined, quoted
from rulewright.reports.blocks import Paragraph
from rulewright.ruleset import fresh_seed
from rulewright.sweeps import Axes, Inquiry

_MOST_AXES, _MOST_CELLS = 2, 1_000
_NOT_COMPARED = Paragraph(
    "These are the odds with the house rules. Without them, the game does not allow this action or these inputs."
)


class _NotComparable(Error):
    pass


def odds(request: Request) -> Data:
    with in_the_pages_words():
        form = ActionForm(request, compares=request.compare)
        # If the fault is not the base's, it comes again below.
        with suppress(Error):
            return _compared(form)
        # This form leaves out what only the base has.
        return _alone(ActionForm(request), [_NOT_COMPARED] * (request.compare and form.has_house_rules))


def _alone(form: ActionForm, remarks: list[Paragraph]) -> Data:
    request = form.request
    titles = [one.title for one in workspace_for(request).chosen(request.ticked)]
    drafts = Drafts(request, lambda asked: (asked.sweep(form.ruleset),), lambda sides: Report(sides, remarks, titles))
    return drafts.answer(_inquiry(form))


def _compared(form: ActionForm) -> Data:
    if not (base := form.base):
        raise _NotComparable
    inquiry = _inquiry(form)

    def solve(asked: Inquiry) -> Sides:
        if not (sides := asked.sides(base, form.ruleset)):
            raise _NotComparable
        return sides

    def report(sides: Sides) -> Report:
        compared = inquiry.axes_of_both(base, form.ruleset)
        return Report(sides, _left_out(inquiry.axes(form.sides), compared), is_whole=sides[1].axes == compared)

    return Drafts(form.request, solve, report).answer(inquiry)


def _inquiry(form: ActionForm) -> Inquiry:
    request = form.request
    if len(request.vary) > _MOST_AXES:
        raise UsageError(f"The page varies up to {_MOST_AXES} inputs at once.")
    varied = [one["name"] for one in request.vary]
    inputs = form.inputs(varied) | form.fixed_answers(varied)
    vary = [_axis(form, one["name"], one["over"].strip(), inputs) for one in request.vary]
    # With the same dice, each estimate sharpens the one before.
    seed = fresh_seed() if request.seed is None else request.seed
    options = OddsOptions(seed=seed, may_estimate=True, aim=aim_of(request, form.analysis, form.action))
    inquiry = Inquiry(form.action_name, inputs, vary, request.watch, options=options)
    if (cells := prod(map(len, inquiry.axes(form.sides).values()))) > _MOST_CELLS:
        raise UsageError(f"That is {cells:,} combinations, and the page varies up to {_MOST_CELLS:,}.", "Vary less.")
    return inquiry


def _axis(form: ActionForm, name: str, over: str, inputs: Data) -> str:
    variable = next((one for one in form.variables() if fold_name(one.name) == fold_name(name)), None)
    if not variable:
        raise UsageError(f"{quoted(name)} makes no difference here, so it cannot be varied.")
    if not (over or variable.usual or variable.wanted.holds_characters or variable.wanted.all_values):
        raise UsageError(f"{variable.title} has no list of choices.", "Type those to try, with commas between.")
    if not over and variable.wanted.holds_characters:
        groups = [one for one in form.action.inputs.values() if one.holds_characters and one.type.is_plural]
        # One character may well be a friend, but two groups are two sides.
        others = [member for one in groups if variable.wanted in groups for member in inputs.get(one.name, ())]
        over = over_words(without_allies(form.analysis, form.entries_apart_from(variable.wanted), others))
    return f"{variable.name}={over or variable.usual}"


def _left_out(asked: Axes, compared: Axes) -> list[Paragraph]:
    new = [quoted(value) for name, values in asked.items() for value in values if value not in compared[name]]
    note = f"Only the house rules allow {joined(new)}. Switch off the comparison to see that too."
    return [Paragraph(note)] if new else []

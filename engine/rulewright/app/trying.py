"""The action under the editor's caret, with a form that can be rolled as it is, and its odds."""

from dataclasses import replace

from rulewright.app.aims import in_the_pages_words
from rulewright.app.asking import Data, Request
from rulewright.app.edits import keys_at_caret
from rulewright.app.errors import in_words
from rulewright.app.forms import ActionForm
from rulewright.app.games import rolling_tables
from rulewright.app.shapes import shapes_of
from rulewright.app.workspace import workspace_for
from rulewright.editing.trials import QUICK_EFFORT
from rulewright.notation.words import fold_name
from rulewright.odds.options import OddsOptions
from rulewright.problems import Error
from rulewright.reports.charts.choosing import Charts
from rulewright.reports.likely import likely_actor, likely_inputs
from rulewright.reports.links import capitalised
from rulewright.reports.shown import shown_actions
from rulewright.sweeps import Inquiry

_MOST_CHARTS = 2
_TOO_MUCH = "Its odds take more work than there is time for here. See them under Odds."
# The odds that were last worked out, and for what: the caret moves far more often than the action changes.
_last: list[tuple[object, Data]] = []


def trial(request: Request) -> Data:
    """Outside any action, it keeps to the request's. It is empty if the game has nothing to roll."""
    workspace = workspace_for(request)
    edited = [one.key for one in workspace.house_rules.values() if one.path.as_posix() == request.file]
    ticked = [*(one.key for one in workspace.chosen(request.ticked)), *edited]
    analysis = workspace.ruleset(ticked).analysis
    tables = rolling_tables(analysis)
    known = {one.key: one for one in (*analysis.rules.actions.values(), *tables)}
    section, name = (*keys_at_caret(request), "", "")[:2]
    names = [name if section in ("actions", "tables") else "", request.action]
    named = [known[key] for key in map(fold_name, names) if key in known]
    if not (thing := next(iter([*named, *shown_actions(analysis), *tables]), None)):
        return {}
    form, given = _filled_in(replace(request, ticked=ticked, action=thing.name, inputs={}))
    asked = {"action": thing.name, "me": form.request.me, "inputs": form.request.inputs, "with": ticked}
    about = workspace, asked, request.characters, request.scene
    if not _last or _last[0][0] != about:
        _last[:] = [(about, _odds_of(form))]
    return {"title": capitalised(thing.title), "given": given, "form": asked} | _last[0][1]


def _filled_in(request: Request) -> tuple[ActionForm, list[str]]:
    """Someone acts, and each field that must be filled in has a likely value. The words say which."""
    form = ActionForm(request)
    if not form.actor:
        actor = likely_actor(form.analysis, form.action)
        form = ActionForm(replace(request, me=actor.name if actor else ""))
    given = [capitalised(form.actor.name or form.actor.label)] if form.actor else []
    if form.actor and form.actor.identity is not None:
        given[0] += " (as now at the table)"
    fields = zip(form.wanted, form.fields, strict=True)
    empty = [wanted for wanted, field in fields if not field["value"] and field["otherwise"] is None]
    likely = likely_inputs(form.analysis, empty)
    inputs = {one.name: one.typed for one in likely}
    return ActionForm(replace(form.request, inputs=inputs)), [*given, *(one.words for one in likely)]


def _odds_of(form: ActionForm) -> Data:
    try:
        inputs, options = form.inputs([]), OddsOptions(effort=QUICK_EFFORT)
        with in_the_pages_words(too_much=_TOO_MUCH):
            sweep = Inquiry(form.action_name, inputs, [], form.request.watch, options=options).sweep(form.ruleset)
    except Error as error:
        return {"shapes": [], "note": in_words(error)}
    # What is certain needs no chart.
    charts = [one for one in Charts(sweep, ("", "")).views()[0].charts if len(one.labels) > 1]
    return {"shapes": shapes_of(charts)[:_MOST_CHARTS], "note": ""}

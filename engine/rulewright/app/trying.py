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
from rulewright.model.showing import show_as_typed
from rulewright.notation.words import fold_name
from rulewright.odds.options import OddsOptions
from rulewright.problems import Error
from rulewright.reports.characters import name_of
from rulewright.reports.charts.choosing import Charts
from rulewright.reports.links import capitalised
from rulewright.reports.shown import shown_actions, shown_characters
from rulewright.starting.samples import plausible
from rulewright.sweeps import Inquiry

# It is worked out between keystrokes, so it gets a sliver of the usual limit of work.
_EFFORT = 0.004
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
    entries = shown_characters(form.analysis)
    if not form.actor:
        is_on_a_sheet = any(wanted.top_level and not wanted.shared for wanted in form.wanted)
        needs_one = entries and (is_on_a_sheet or form.action in form.analysis.roles)
        form = ActionForm(replace(request, me=entries[0].name if needs_one else ""))
    given, inputs = [capitalised(form.actor.name or form.actor.label)] if form.actor else [], {}
    if form.actor and form.actor.identity is not None:
        given[0] += " (as now at the table)"
    for wanted, field in zip(form.wanted, form.fields, strict=True):
        if field["value"] or field["otherwise"] is not None or wanted.contents or wanted.source:
            continue
        if not wanted.holds_characters:
            inputs[wanted.name] = shown = show_as_typed(plausible(wanted))
            given.append(f"{field['title']} {shown}")
        elif entries:
            other = entries[-1 - len(inputs) % len(entries)]
            inputs[wanted.name] = other.name
            given.append(f"{field['title']} {capitalised(name_of(other))}")
    return ActionForm(replace(form.request, inputs=inputs)), given


def _odds_of(form: ActionForm) -> Data:
    try:
        inputs, options = form.inputs([]), OddsOptions(effort=_EFFORT)
        with in_the_pages_words(too_much=_TOO_MUCH):
            sweep = Inquiry(form.action_name, inputs, [], form.request.watch, options=options).sweep(form.ruleset)
    except Error as error:
        return {"shapes": [], "note": in_words(error)}
    # What is certain needs no chart.
    charts = [one for one in Charts(sweep, ("", "")).views()[0].charts if len(one.labels) > 1]
    return {"shapes": shapes_of(charts)[:_MOST_CHARTS], "note": ""}

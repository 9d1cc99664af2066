"""A roll, for the log: what came of it, its working, and what it does to those at the table."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from rulewright.app.asking import Data, Request
from rulewright.app.deciding import deciding_roll
from rulewright.app.errors import in_words
from rulewright.app.fields import as_typed
from rulewright.app.forms import ActionForm
from rulewright.app.midway import sheets_midway
from rulewright.app.newcomers import newcomers_of, notes_of
from rulewright.app.questions import answer_in_words, die_as_data, question_as_data, story_so_far
from rulewright.app.replaying import Replay
from rulewright.app.rule_links import rule_links_of
from rulewright.checking.analysis import Analysis
from rulewright.model.rules import Input, PlainValue
from rulewright.model.values import Table
from rulewright.notation.words import fold_name
from rulewright.problems import Mistake, UsageError
from rulewright.reports.labels import credit_for, headline, house_rules_in_words
from rulewright.reports.links import capitalised
from rulewright.reports.rolls import summary_of
from rulewright.running.participants import Individual, Participants
from rulewright.running.players import Question
from rulewright.running.real_dice import Wanted
from rulewright.running.result import Game, Result
from rulewright.sheets.aftermath import THE_ACTOR, Aftermath
from rulewright.sheets.gathering import members_in
from rulewright.working.lines import Line

# The log is kept in the browser, which has little room.
_LINES_AT_EACH_END = 500


def roll(request: Request) -> Data:
    """Until it has all its real dice and its answers, it gives the `next_die` or the `next_question`."""
    form = ActionForm(request)
    analysis, replay = form.analysis, Replay(form)
    result = replay.play()
    if not isinstance(result, Result):
        return _under_way(form, replay, result)
    credits = [house_rules_in_words(analysis), *map(credit_for, analysis.lenders_of(form.action))]
    by = f"{form.actor.name or form.actor.label}: " if form.actor and not result.participants else ""
    names_who = bool(result.participants and result.participants.needs_names)
    return {
        "headline": by + _headline(form, result.inputs, result.participants),
        "told": [{"text": text, "kind": kind} for text, kind in summary_of(analysis, result)],
        "rolled": deciding_roll(analysis, form.action, result),
        "working": [_line(analysis, line) for line in _shortened(result.working)],
        "credits": list(filter(None, credits)),
        "seed": result.seed if result.dice else None,
        "dice": result.dice,
        "asked": _shortened_answers([answer_in_words(*one, names_who) for one in replay.given]),
    } | _consequences(form, result)


def _under_way(form: ActionForm, replay: Replay, wanted: Wanted | Question) -> Data:
    """`seed` and `answers` are for the next request."""
    found: Data = {"seed": replay.seed, "answers": replay.answers, "can_take_back": replay.can_take_back(wanted)}
    analysis, participants = form.analysis, form.ruleset.prepared(form.action_name, replay.inputs).participants
    names_who = bool(participants and participants.needs_names)
    if isinstance(wanted, Wanted):
        assert wanted.moment
        (story, world), working = wanted.moment(), tuple[Line, ...]()
        found["next_die"] = die_as_data(analysis, wanted, names_who)
        # It may say how to roll a die that nobody has.
        found["rule_of_table"] = form.rule_of(wanted.subject) if isinstance(wanted.subject, Table) else ""
    else:
        story, world, working = wanted.story, wanted.world, wanted.working
        found["next_question"] = question_as_data(wanted, names_who)
    if not participants:
        return found
    found["sheets"] = sheets_midway(Game(analysis), participants, world or participants.world)
    if isinstance(wanted, Wanted) and not (replay.given or story):
        return found
    since = max((at + 1 for at, line in enumerate(working) if line.kind == "question"), default=0)
    return found | {
        "so_far": {
            "headline": _headline(form, participants.inputs, participants),
            "told": story_so_far(replay.given, story, names_who),
            "working": [_line(analysis, line) for line in _shortened(working)],
            "fresh": min(len(working) - since, _LINES_AT_EACH_END),
        }
    }


def _headline(form: ActionForm, inputs: dict[str, PlainValue], participants: Participants | None) -> str:
    """The scene's lists are in sight, and may be long."""
    lists = [one.name for one in form.scene.values if one.contents and one.key not in form.typed]
    return capitalised(headline(form.analysis, form.action, inputs, participants, lists))


def _shortened_answers(lines: list[str]) -> list[str]:
    if (extra := len(lines) - _LINES_AT_EACH_END) <= 1:
        return lines
    return [f"{extra:,} answers are left out", *lines[extra:]]


def _shortened(working: Sequence[Line]) -> Sequence[Line]:
    if (extra := len(working) - 2 * _LINES_AT_EACH_END) <= 1:
        return working
    gap = Line(0, "pass", f"{extra:,} lines are left out", "", "", None, None)
    return [*working[:_LINES_AT_EACH_END], gap, *working[-_LINES_AT_EACH_END:]]


def _line(analysis: Analysis, line: Line) -> Data:
    titles = (layer.title for layer in analysis.rules.layers if layer.name == line.house_rule)
    return {
        "depth": line.depth,
        "label": line.label,
        "value": line.value,
        "detail": line.detail,
        "house_rule": next(titles, line.house_rule),
        "rule": rule_links_of(analysis).at(line.span),
    }


def _as_scores(values: Mapping[Input, PlainValue]) -> dict[str, str]:
    return {wanted.name: as_typed(value) for wanted, value in values.items()}


def _consequences(form: ActionForm, result: Result) -> Data:
    """The new scores of the `scene`, of those `seated`, and of `passers_by`, who changed but are not at the table."""
    found: Data = {
        "scene": {},
        "seated": {},
        "passers_by": [],
        "newcomers": [],
        "notes": list(result.participants.notes if result.participants else ()),
    }
    if not (result.participants and (result.changes or result.newcomers)):
        return found
    game = Game(form.analysis)
    aftermath = Aftermath(game, result.participants, result)
    try:
        revisions = _revisions(form, aftermath, aftermath.scene_revision(form.scene.values))
        return found | revisions | {"newcomers": list(newcomers_of(game, result))}
    except UsageError as error:
        return found | {"notes": [*found["notes"], in_words(error)], "is_refused": True}


def _role_of(form: ActionForm, individual: Individual) -> Data:
    """Where the form names it."""
    if not individual.prefix:
        return {"input": None, "at": 0, "entry": form.request.me}
    name, number = individual.prefix.split(".")[:2]
    at = int(number or 1) - 1
    return {"input": name, "at": at, "entry": members_in(form.typed[fold_name(name)])[at]}


def _revisions(form: ActionForm, aftermath: Aftermath, scene: Mapping[Input, PlainValue]) -> Data:
    seated, passers_by = {}, []
    for number, individual in enumerate(aftermath.participants.individuals, THE_ACTOR):
        changes = {wanted: value for wanted, value in aftermath.changes_of(number).items() if not wanted.shared}
        if identity := next((sheet.identity for sheet in individual.sheets), None):
            seated[identity] = _as_scores(aftermath.revision(number, changes))
        elif changes and not individual.is_new:
            with suppress(UsageError, Mistake):
                scores = {name: as_typed(value) for name, value in aftermath.new_sheet(number).items()}
                name = capitalised(individual.name) if individual.sheets else ""
                notes = notes_of(form.analysis.rules, individual)
                passers_by.append({"name": name, "scores": scores, "role": _role_of(form, individual)} | notes)
    return {"scene": _as_scores(scene), "seated": seated, "passers_by": passers_by}

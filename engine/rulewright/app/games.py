"""What there is to play."""

from collections.abc import Iterator

from rulewright.app.asking import Data, Request
from rulewright.app.errors import problem_as_data
from rulewright.app.fields import as_typed
from rulewright.app.sheets import filed_character
from rulewright.app.workspace import workspace_for
from rulewright.checking.analysis import Analysis
from rulewright.model.rules import Action, Input, Rules
from rulewright.model.values import Table, Thing
from rulewright.reports.characters import name_of
from rulewright.reports.links import capitalised
from rulewright.reports.shelves import SHELVES, shelves_as_data
from rulewright.reports.shown import shown_actions, shown_characters


def game(request: Request) -> Data:
    """`rules` is None if a problem is an error."""
    workspace = workspace_for(request)
    loaded, chosen = workspace.load(request.ticked), workspace.chosen(request.ticked)
    analysis = loaded.ruleset and loaded.ruleset.analysis
    own = workspace.house_rules.values()
    return {
        # That of a house rule, if the project is one.
        "title": next(
            (one.title for one in own if one.path == workspace.given[0]), analysis and analysis.rules.layers[0].title
        ),
        "problems": list(map(problem_as_data, loaded.problems)),
        "house_rules": [
            {
                "key": one.key,
                "file": one.path.as_posix(),
                "title": one.title,
                "about": one.about,
                "is_on": one in chosen,
            }
            for one in workspace.house_rules.values()
        ],
        "gone": [key for key in request.ticked or () if key not in workspace.house_rules],
        "rules": analysis and _contents(analysis),
        "filed": analysis and filed_character(workspace, analysis.rules),
    }


def rolling_tables(analysis: Analysis) -> list[Table]:
    return [table for table in analysis.rules.tables.values() if table.rolling and not table.hidden]


def names_in_use(rules: Rules) -> Iterator[tuple[str, ...]]:
    """Those that a sheet, the scene or a form may hold, folded, each after the action and the list that it is in."""
    named: list[tuple[tuple[str, ...], Thing]] = [((key,), thing) for key, thing in rules.names.items()]
    for key, action in rules.actions.items():
        named += [((key, one.key), one) for one in (*action.inputs.values(), *action.all_steps)]
    for path, thing in named:
        yield path
        if isinstance(thing, Input):
            yield from ((*path, key) for key in thing.each)


def _listed(thing: Thing) -> Data:
    return {"name": thing.name, "title": capitalised(thing.title)}


def _makes_a_character(analysis: Analysis, action: Action) -> bool:
    """It fills in several of the actor's scores, whatever the sheet said before."""
    changes = [change for outcome in action.outcomes for change in outcome.changes if not change.who]
    named = (analysis.references.get(node) for change in changes for node in change.value.walk())
    read = (need for thing in named if isinstance(thing, Thing) for need in analysis.needed_by(thing))
    scores = {wanted for wanted in analysis.rules.inputs.values() if not wanted.shared}
    return len(scores & {analysis.references[change.name] for change in changes}) > 1 and scores.isdisjoint(read)


def _chapters(analysis: Analysis) -> list[Data]:
    """Those that have actions. The actions that are in none come last, with no title."""
    shown, chapters = shown_actions(analysis), analysis.rules.chapters
    placed = [(one.title, [part for part in one.contents if isinstance(part, Action)]) for one in chapters]
    rest = [action for action in shown if not any(action in actions for _, actions in placed)]
    found = [(title, [_listed(one) for one in actions if one in shown]) for title, actions in (*placed, ("", rest))]
    return [{"title": title, "actions": actions} for title, actions in found if actions]


def _contents(analysis: Analysis) -> Data:
    base = analysis.rules.layers[0]
    return {
        "title": base.title,
        "about": base.notes.about or "",
        "actions": list(map(_listed, shown_actions(analysis))),
        "chapters": _chapters(analysis),
        "tables": list(map(_listed, rolling_tables(analysis))),
        "scores": [wanted.name for wanted in analysis.rules.inputs.values() if not wanted.shared],
        "shared": [wanted.name for wanted in analysis.rules.inputs.values() if wanted.shared],
        "names": list(map(".".join, names_in_use(analysis.rules))),
        "making": [action.name for action in analysis.roles if _makes_a_character(analysis, action)],
        "own": {
            action.name: [one.name for one in action.inputs.values()] for action in analysis.rules.actions.values()
        },
        "groups": {
            action.name: [one.name for one in action.inputs.values() if one.holds_characters and one.type.is_plural]
            for action in shown_actions(analysis)
        },
        "characters": [
            {
                "name": entry.name,
                "title": capitalised(name_of(entry)),
                "scores": {name: as_typed(value) for name, value in entry.sheet.values.items()},
                "notes": entry.notes.about or "",
            }
            for entry in shown_characters(analysis)
        ],
    }


def gallery(request: Request) -> Data:
    games = [one for one in shelves_as_data()["rulesets"] if not one["extends"]]
    return {
        "games": [
            {"name": one["name"], "title": one["title"], "about": one["about"] or "", "shelf": SHELVES[one["shelf"]]}
            for one in games
        ]
    }

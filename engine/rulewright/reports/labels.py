"""What inputs and effects are called in a sentence."""

from collections.abc import Collection

from rulewright.checking.analysis import Analysis
from rulewright.loading.build_formula import FORMULA_ACTION
from rulewright.model.rules import ME, Action, Input, Layer, PlainValue
from rulewright.model.showing import on_ladder, show_list, show_list_change, show_setting
from rulewright.notation.syntax import Constant
from rulewright.notation.words import fold_name
from rulewright.running.participants import Individual, Participants
from rulewright.running.result import Result, plain

_LONGEST_LIST = 40


def action_of(analysis: Analysis, name: str) -> Action:
    """The result of a bare formula is named after the formula, not its action."""
    return analysis.rules.actions.get(FORMULA_ACTION) or analysis.rules.actions[fold_name(name)]


def effects_in_words(analysis: Analysis, result: Result) -> str:
    action = action_of(analysis, result.action)
    shown = [
        (name, on_ladder(analysis.ladder_of_effect(action, name), value))
        for name, value in result.effects.items()
        if value is not False
    ]
    return ", ".join(
        show_setting(analysis.rules.effect_title(name), value, analysis.rules.effect_unit(name))
        for name, value in shown
    )


def owner_of(participants: Participants, place: str) -> str | None:
    """None for the scene, and for an actor who has no sheet."""
    owner = participants.owner_of(place)
    return owner.name if owner and owner.sheets else None


def changes_in_words(analysis: Analysis, result: Result) -> list[str]:
    """One line for each character who has changed, and one for each list."""
    if not (participants := result.participants):
        return []
    inputs, lines = list(analysis.rules.inputs.values()), dict[tuple[str | None, object], list[str]]()
    for place, change in result.changes.items():
        wanted = inputs[participants.places[place].slot]
        old, new = change["from"], change["to"]
        before = "set to" if old is None else f"{analysis.title_of_value(wanted, old)} →"
        said = f"{before} {analysis.title_of_value(wanted, new)}"
        if isinstance(old, list) and isinstance(new, list):
            said = show_list_change(old, new)
        lines.setdefault((owner_of(participants, place), wanted.contents and place), []).append(
            f"{wanted.title} {said}"
        )
    return [(f"{owner}: " if owner else "") + ", ".join(changes) for (owner, _), changes in lines.items()]


def _goes_with_the_actor(participants: Participants, wanted: Input) -> bool:
    """Whether it is what the actor's sheet says, or leaves to its default."""
    actor = participants.individuals[0]
    given = actor.given.get(wanted.name)
    return given is None or any(
        plain(sheet.values[wanted.name]) == given for sheet in actor.sheets if wanted.name in sheet.values
    )


def _unnumbered(actor: Individual) -> str:
    """Whether it has a namesake can differ from one cell of a sweep to the next."""
    names = (sheet.name or sheet.label for sheet in actor.sheets)
    return next((name for name in names if actor.name == f"{name} 1"), actor.name)


def _is_for_others(analysis: Analysis, action: Action, participants: Participants) -> bool:
    """Whether the actor only starts it, for a group of others."""
    has_a_group = any(one.holds_characters and one.type.is_plural for one in action.inputs.values())
    if participants.is_actor_in_an_input or not has_a_group:
        return False
    nodes = (node for part in (action, *action.parts()) for formula in part.formulas() for node in formula.walk())
    is_named = any(analysis.references.get(node) is ME for node in nodes)
    is_asked = action in analysis.questions.get(action, {}).values()
    return not (is_named or is_asked or analysis.roles[action].uses_the_actors_sheet)


def headline(
    analysis: Analysis,
    action: Action,
    inputs: dict[str, PlainValue],
    participants: Participants | None,
    leave_out: Collection[str] = (),
) -> str:
    """The action, who acts, and those of its inputs that are not just their usual value."""
    settings = []
    for name, value in inputs.items():
        wanted = analysis.find_input(action, name)
        is_usual = isinstance(wanted.default, Constant) and plain(wanted.default.value) == value
        is_usual |= bool(
            wanted.contents and wanted.shared and participants and wanted.name not in participants.individuals[0].given
        )
        if participants and wanted.top_level and not wanted.shared:
            is_on_a_sheet = any(wanted.name in sheet.values for sheet in participants.individuals[0].sheets)
            is_usual = "." not in name and (
                _goes_with_the_actor(participants, wanted) or (is_usual and not is_on_a_sheet)
            )
        elif participants and wanted.holds_characters and wanted.default:
            is_usual = value == ("" if wanted.type.is_plural else participants.individuals[0].name)
        if not (is_usual or wanted.hidden or name in leave_out):
            shown = on_ladder(analysis.ladder_of(wanted), value)
            if isinstance(value, list) and len(value) > 1 and len(show_list(value)) > _LONGEST_LIST:
                shown = f"of {len(value):,} entries"
            settings.append(show_setting(name if "." in name else wanted.title, shown, wanted.unit))
    title = action.title
    if participants and participants.individuals[0].sheets and not _is_for_others(analysis, action, participants):
        title += f", by {_unnumbered(participants.individuals[0])}"
    return f"{title}: {', '.join(settings)}" if settings else title


def house_rules_in_words(analysis: Analysis) -> str | None:
    titles = [layer.title for layer in analysis.rules.layers if layer.is_house_rule]
    return f"House rules: {', '.join(titles)}" if titles else None


def credit_for(lender: Layer) -> str:
    """Of a ruleset that is borrowed from."""
    parts = f"With rules from {lender.title}.", lender.notes.source, lender.license and f"Licence: {lender.license}"
    return " ".join(" ".join(filter(None, parts)).split())

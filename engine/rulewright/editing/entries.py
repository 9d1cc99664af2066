"""The keys and the plain values that can stand at a place: the format's, and those that name parts of the rules."""

from collections.abc import Container

from rulewright.checking.analysis import Analysis
from rulewright.domains.types import PEOPLE, UNKNOWN
from rulewright.editing.drafts import Draft, is_item, kind_at, route
from rulewright.editing.formulas import Formulas, scope_at, steps_from
from rulewright.editing.options import Option, choices_of, naming, wording, words_in, words_of, words_of_type
from rulewright.editing.scanning import Piece
from rulewright.loading.paths import PLACES
from rulewright.loading.schema import ASKING, NOTES
from rulewright.model.chapters import RESTS
from rulewright.model.lists import NAME
from rulewright.model.questions import question_of
from rulewright.model.rules import ME, Action, Input
from rulewright.model.values import Kind
from rulewright.notation.words import fold_name

_YES_OR_NO = ("hidden", "stops", "shared")


def format_keys(keys: tuple[str, ...], beside: Container[str] = ()) -> list[Option]:
    properties = PLACES[kind_at(keys)].schema.get("properties", {})
    if "ask" in beside:
        properties = {key: part for key, part in properties.items() if key in (*ASKING, "if", *NOTES)}
    return [Option(key, "key", part.get("description", "").replace("`", "")) for key, part in properties.items()]


def format_words(keys: tuple[str, ...]) -> list[Option]:
    kind = kind_at(keys)
    if keys and keys[-1] in _YES_OR_NO and kind in ("scalar", "note"):
        return wording(["yes", "no"])
    schema = PLACES[kind].schema
    return wording(schema.get("else", schema).get("enum", ()))


class EntryOptions:
    """For one key or value, among rules that have been checked."""

    def __init__(self, analysis: Analysis, draft: Draft, piece: Piece) -> None:
        self.analysis, self.rules = analysis, analysis.rules
        self.draft, self.above, self.route = draft, piece.above, route(piece.above)
        self.formulas = Formulas(analysis, scope_at(analysis, self.route)).under(self.route)
        self.action = self.formulas.scope.action
        if self.route[1:] and self.route[0] == "examples":
            named = draft.values_under(*self.above[:2], "action")
            self.action = self.rules.actions.get(fold_name(named[0])) if named else None

    def keys(self) -> list[Option]:
        if written := self._written_list():
            wanted, inside = written
            return naming(wanted.each.values(), "key") if inside else words_of(self.analysis, wanted)
        match self.route:
            case ("actions", _, *_, "set"):
                things = (thing for level in self.formulas.scope.levels for thing in level.values())
                kinds = ((thing, self.analysis.types.get(thing, UNKNOWN).kind) for thing in things)
                others = (thing for thing, kind in kinds if kind in (*PEOPLE, Kind.ENTRY) and thing is not ME)
                return naming(self.rules.inputs.values(), "key") + naming(others)
            case ("characters", _) | ("examples", _, "sheet" | "after"):
                return naming(self.rules.inputs.values(), "key")
            case ("actions", _, "outcomes", _, "again") | ("examples", _, "inputs"):
                return naming(self._inputs().values(), "key")
            case ("actions", _, *_, "effects"):
                return naming(self.rules.effects.values(), "key")
            case ("effects",):
                names = (name for results in self.analysis.results.values() for name in results.effects.values())
                return [Option(name, "key") for name in names]
            case ("examples", _, "expect" | "means") if self.action and self.action in self.analysis.results:
                own = naming((one for outcome in self.action.outcomes for one in outcome.effects.values()), "key")
                return own + [Option(name, "key") for name in self.analysis.results[self.action].effects.values()]
            case ("examples", _, "odds"):
                return self._outcomes(self.action)
            case ("actions", _, "outcomes") if self.action:
                return words_of(self.analysis, self.action.roll)
            case (*_, "rows"):
                by = self.draft.values_under(*self.above[:-1], "by")
                return words_of(self.analysis, self.formulas.find(by[0])) if by else []
        return []

    def values(self) -> list[Option]:
        characters = naming(self.rules.characters.values(), "word")
        if written := self._written_list():
            holder, inside = written
            is_a_word = not inside or fold_name(inside[-1]) == NAME
            return words_of(self.analysis, holder if is_a_word else holder.each.get(fold_name(inside[-1])))
        match self.route:
            case (*_, "inputs" | "do" | "each", _, "choices"):
                return naming([*self.rules.tables.values(), *self.rules.ladders.values()])
            case (*_, "inputs", _, "list") if not is_item(self.above[-1]):
                any_word = wording(["text", "integer", "number"], "Each entry may be any of this type.")
                return naming([*self.rules.tables.values(), *self.rules.ladders.values()]) + any_word
            case (*_, "inputs", name, "default") if (wanted := self._inputs().get(fold_name(name))) and wanted.contents:
                return []  # Outside square brackets, it is a formula.
            case (*_, "inputs", name, "default") | ("characters", _, name):
                return words_of(self.analysis, self._inputs().get(fold_name(name)))
            case ("examples", _, "inputs" | "sheet" | "after", *_, name):
                wanted = self._inputs().get(fold_name(name))
                return characters if wanted and wanted.holds_characters else words_of(self.analysis, wanted)
            case ("chapters", _):
                return naming(self.rules.names.values(), "word") + wording(RESTS, "All that are placed nowhere else.")
            case ("examples", _, "sheet"):
                return characters
            case ("examples", _, "action"):
                return naming(self.rules.actions.values(), "word")
            case ("examples", _, "expect", "outcome"):
                return self._outcomes(self.action)
            case ("examples", _, "expect", "path"):
                return [one for action in (self.action, *self.analysis.results) for one in self._outcomes(action)]
            case ("examples", _, "expect", name) if self.action and self.action in self.analysis.results:
                return words_of_type(self.analysis.results[self.action].fields.get(fold_name(name)))
            case ("actions", _, "outcomes", _, "at") if self.action:
                return words_of(self.analysis, self.action.roll) + wording(["otherwise"])
            case ("tables", name, "text_columns") if table := self.rules.tables.get(fold_name(name)):
                return words_in(table.columns)
        return []

    def answers(self) -> list[Option]:
        """The words that a question's key takes in place of a formula."""
        steps = steps_from(self.action, self.route[2:]) if self.action and self.route[-3:-2] == ("do",) else ()
        question = question_of(steps[0]) if steps else None
        if question and self.route[-1] == "take":
            return wording(["any"], "As many as the player likes, or none.")
        if not (question and self.route[-1] == "default"):
            return []
        return choices_of(steps[0]) + wording(["none"] if question.take else ["yes", "no"] * question.is_yes_or_no)

    def _written_list(self) -> tuple[Input, tuple[str, ...]] | None:
        """The list whose entries are written out here, and the keys from its entry down."""
        first = next((at for at, key in enumerate(self.above) if is_item(key)), 0)
        holder = route(self.above[:first])
        match holder:
            case (*_, "inputs", name, "default") | ("characters", _, name) | ("actions", _, *_, "set", name):
                pass
            case ("examples", _, "inputs" | "sheet" | "after", *_, name):
                pass
            case _:
                return None
        wanted = self._inputs().get(fold_name(name.rpartition(".")[2]))
        return (wanted, self.route[len(holder) :]) if wanted and wanted.contents else None

    def _inputs(self) -> dict[str, Input]:
        return self.rules.inputs | (self.action.inputs if self.action else {})

    def _outcomes(self, action: Action | None) -> list[Option]:
        if not action:
            return []
        own = naming((outcome for outcome in action.outcomes if outcome.name), "word")
        results = self.analysis.results.get(action)
        return own + words_of_type(results.fields.get("outcome") if results else None)

"""The form of an action: its fields, and the inputs that they come to."""

from contextlib import suppress
from functools import cached_property, lru_cache

from rulewright.api import with_action_for
from rulewright.app.aims import goals_of, sides_of
from rulewright.app.asking import Data, Request
from rulewright.app.fields import by_key, field_of, unquoted, value_of
from rulewright.app.fixing import Fixable, fixable_questions
from rulewright.app.games import rolling_tables
from rulewright.app.list_fields import any_field_of
from rulewright.app.picking import Picking
from rulewright.app.table import left_empty, read_scores
from rulewright.app.varying import Variation, over_words, variations_of
from rulewright.app.workspace import workspace_for
from rulewright.loading.build_formula import FORMULA_ACTION
from rulewright.model.rules import ME, Action, Input, PlainValue, Sheet
from rulewright.model.values import Thing, sample_lookup
from rulewright.notation.words import fold_name, fold_word
from rulewright.problems import Error, Mistake, UsageError
from rulewright.problems.wording import joined
from rulewright.reports.characters import name_of
from rulewright.reports.links import capitalised
from rulewright.reports.shown import shown_actions, shown_characters, shown_inputs
from rulewright.ruleset import Ruleset
from rulewright.running.result import Game
from rulewright.sheets.gathering import ACTOR, Actor, find_character, members_in

# It stands before the id of a character at the table, where an entry of `characters` would be named.
SEATED = "@"
_with_action_for = lru_cache(maxsize=2)(with_action_for)


def form(request: Request) -> Data:
    return ActionForm(request, compares=request.compare).as_data()


class ActionForm:
    """`base` is the game without its house rules, if it is to be compared and has the action."""

    def __init__(self, request: Request, compares: bool = False) -> None:
        self.request, workspace = request, workspace_for(request)
        ruleset = workspace.ruleset(request.ticked)
        listed = [*shown_actions(ruleset.analysis), *rolling_tables(ruleset.analysis)]
        self.name = request.action or next((thing.name for thing in listed), FORMULA_ACTION)
        self.thing: Thing | None = ruleset.analysis.rules.names.get(fold_name(self.name))
        self.ruleset, self.action_name = self._playable(ruleset)
        self.analysis, self.action = self.ruleset.analysis, self.ruleset.find_action(self.action_name)
        self.base: Ruleset | None = None
        self.has_house_rules = bool(workspace.chosen(request.ticked))
        if compares and self.has_house_rules:
            with suppress(Error):
                self.base = self._playable(workspace.ruleset(()))[0]
        self.sides = [self.ruleset, self.base] if self.base else [self.ruleset]
        self.typed = by_key(request.inputs)
        # What only the base has is kept, as a house rule may drop an input.
        self.scores = (self.base.analysis.rules.inputs if self.base else {}) | self.analysis.rules.inputs
        self.scene = read_scores([one for one in self.scores.values() if one.shared], request.scene)
        self.actor, self.actor_problem = self._sheet(request.me) if request.me else (None, "")

    def _playable(self, ruleset: Ruleset) -> tuple[Ruleset, str]:
        table = ruleset.analysis.rules.tables.get(fold_name(self.name))
        if table and table.rolling:
            lists_cells = self.request.ask == "roll" and bool(table.columns)
            return _with_action_for(table.name, ruleset, lists_cells), FORMULA_ACTION
        if table:
            hint = f"Choose any dice or formula as the action, and type something like `{sample_lookup(table)}`."
            raise UsageError(f"{capitalised(table.title)} is a table that has no dice of its own.", hint)
        if self.name != FORMULA_ACTION:
            return ruleset, ruleset.find_action(self.name).name
        if not self.request.formula.strip():
            raise UsageError("Type a formula, such as `4d6kh3`. It can use the names in these rules.")
        return _with_action_for(self.request.formula, ruleset, False), FORMULA_ACTION

    def _sheet(self, name: str) -> tuple[Sheet | None, str]:
        """Or what is wrong with it."""
        for seated in (one for one in self.request.characters if SEATED + one["id"] == name):
            scores = read_scores([one for one in self.scores.values() if not one.shared], seated["scores"])
            values = {wanted.name: value for wanted, value in scores.values.items()}
            sheet = Sheet("someone", seated["name"].strip() or None, values, identity=seated["id"])
            return (
                sheet,
                f"On the sheet of {sheet.name or sheet.label}: {scores.problems[0]}" if scores.problems else "",
            )
        try:
            return find_character(self.analysis.rules, name), ""
        except Mistake as mistake:
            return None, "This character has left the table." if name.startswith(SEATED) else mistake.message

    def _members(self, wanted: Input) -> list[str]:
        text = self.typed.get(wanted.key, "")
        return members_in(text) if wanted.type.is_plural else list(filter(None, [text.strip()]))

    def _member(self, name: str) -> tuple[Sheet | None, str]:
        return (self.actor, "") if fold_word(name) == ME.key else self._sheet(name)

    def _as_participant(self, name: str) -> Sheet | str:
        """An entry of `characters` goes by name, so that each side of a comparison has its own."""
        sheet, _ = self._sheet(name)
        return sheet if sheet and sheet.identity is not None else name

    @cached_property
    def wanted(self) -> list[Input]:
        """A hidden input is shown once it has been given by name."""
        found: dict[str, Input] = {}
        for ruleset in self.sides:
            action = ruleset.find_action(self.action_name)
            reached = ruleset.analysis.inputs[action].values()
            given = [one for one in reached if one.hidden and one.key in map(fold_name, self.request.inputs)]
            for wanted in (*shown_inputs(ruleset.analysis, action), *given):
                found.setdefault(wanted.key, wanted)
        return list(found.values())

    def _kept(self, sheet: Sheet | None) -> dict[Input, PlainValue]:
        """What the scene and a character's sheet say."""
        values = sheet.values if sheet else {}
        return self.scene.values | {self.scores[fold_name(name)]: value for name, value in values.items()}

    def _given_to_actor(self) -> dict[Input, PlainValue]:
        typed = read_scores([one for one in self.wanted if one.top_level], self.request.inputs)
        return self._kept(self.actor) | typed.values

    @cached_property
    def fields(self) -> list[Data]:
        game, kept, given, fields = Game(self.analysis), self._kept(self.actor), self._given_to_actor(), []
        for wanted in self.wanted:
            if wanted.holds_characters:
                fields.append(self._character_field(wanted))
                continue
            otherwise = kept[wanted] if wanted in kept else left_empty(game, wanted, given)
            text = self.typed.get(wanted.key, "")
            if wanted.source:
                field = self._picking(wanted).field(wanted, text, otherwise)
            else:
                field = any_field_of(game, wanted, text, otherwise, given)
            is_kept = wanted.top_level and (wanted.shared or bool(self.actor)) and field["otherwise"] is not None
            fields.append(field | {"is_kept": is_kept})
        return fields

    def _picking(self, wanted: Input) -> Picking:
        """By the side that has that input."""
        actions = {side: side.find_action(self.action_name) for side in self.sides}
        side, action = next((side, action) for side, action in actions.items() if wanted in action.inputs.values())
        inputs = side.analysis.rules.inputs

        def theirs(scores: dict[Input, PlainValue]) -> dict[Input, PlainValue]:
            return {inputs[one.key]: value for one, value in scores.items() if one.key in inputs}

        actor = theirs(self._given_to_actor())
        known = {ME.key: actor} | ({self.request.me: actor} if self.request.me.startswith(SEATED) else {})

        def scores_of(name: str) -> dict[Input, PlainValue]:
            scores = theirs(self._kept(self._sheet(name)[0]))
            return known.setdefault(name, scores) if name.startswith(SEATED) else known.get(fold_word(name), scores)

        holders = [one for one in action.inputs.values() if one.holds_characters]
        own = read_scores([one for one in action.inputs.values() if one not in holders], self.request.inputs).values
        parts = {one: list(map(scores_of, self._members(one))) for one in holders}
        return Picking(Game(side.analysis), action, actor, parts, own)

    def _character_field(self, wanted: Input) -> Data:
        members = self._members(wanted)
        otherwise = "nobody" if wanted.type.is_plural else ME.title
        return field_of(self.analysis, wanted, "", None) | {
            "choices": [*self._entries(members), {"value": ME.name, "label": capitalised(ME.title)}],
            "value": ",".join(self._spelt(name) for name in members),
            "otherwise": otherwise if wanted.default else None,
            "problem": next(filter(None, (self._member(name)[1] for name in members)), "")
            or self._on_two_sides(wanted),
            "is_kept": False,
        }

    def _on_two_sides(self, wanted: Input) -> str:
        """What is wrong, if a group has someone from the table who is also in an earlier one that it opposes."""
        groups = [one for one in self.wanted if one.holds_characters and one.type.is_plural]
        if wanted not in groups:
            return ""

        def seated_in(group: Input) -> dict[object, Sheet]:
            sheets = (self._member(name)[0] for name in self._members(group))
            return {sheet.identity: sheet for sheet in sheets if sheet and sheet.identity is not None}

        for earlier in (one for one in groups[: groups.index(wanted)] if self._are_sides(one, wanted)):
            theirs = seated_in(earlier)
            for sheet in (one for identity, one in seated_in(wanted).items() if identity in theirs):
                both = f"{capitalised(earlier.title)} and {capitalised(wanted.title)}"
                return f"{sheet.name or 'Someone'} is in both {both}. Take them out of one."
        return ""

    def _are_sides(self, *groups: Input) -> bool:
        """Whether the action goes on in rounds, and can change the same score in each of these groups."""
        roles = self.analysis.roles.get(self.action)
        at_stake = [{score for owner, score in roles.sets if owner is group} if roles else set() for group in groups]
        has_rounds = any(isinstance(one, Action) and one.loops for one in self.analysis.needed_by(self.action))
        return has_rounds and bool(set.intersection(*at_stake))

    def _spelt(self, name: str) -> str:
        entry = self.analysis.rules.characters.get(fold_word(name))
        return entry.name if entry else name

    def _entries(self, named: list[str]) -> list[Data]:
        """A hidden one is listed once it has been asked for by name."""
        asked = filter(None, map(self.analysis.rules.characters.get, map(fold_word, named)))
        entries = dict.fromkeys([*shown_characters(self.analysis), *asked])
        return [{"value": entry.name, "label": capitalised(name_of(entry))} for entry in entries]

    def hindrance(self, varied: list[str]) -> str:
        """Why it cannot be rolled, unless nothing is wrong. What is `varied` need not be filled in."""
        fields = [field for field in self.fields if fold_name(field["name"]) not in map(fold_name, varied)]
        wrong = [self.actor_problem, *self.scene.problems, *(field["problem"] for field in fields)]
        empty = [field["title"] for field in fields if not field["value"] and field["otherwise"] is None]
        return next(filter(None, wrong), f"Fill in {joined(empty)}." if empty else "")

    def inputs(self, varied: list[str]) -> dict[str, object]:
        """Only what was typed is given, so each side of a comparison keeps its own defaults."""
        if hindrance := self.hindrance(varied):
            raise UsageError(hindrance)
        picked = {fold_name(field["name"]) for field in self.fields if field["kind"] == "entry" and field["value"]}
        given = [one for one in self.wanted if one.key in (picked | self.typed.keys()) - set(map(fold_name, varied))]
        typed = {wanted.name: self._given(wanted) for wanted in given}
        has_participants = any(side.analysis.roles for side in self.sides)
        kept = self._kept(None if has_participants else self.actor)
        # A borrowed action may have an input of its own that is named like one of the scene's.
        inputs = {one.name: value for one, value in kept.items() if one.key not in self.action.inputs} | typed
        actor = Actor([self._as_participant(self.request.me)] if self.actor else [], frozenset(map(fold_name, typed)))
        return inputs | {ACTOR: actor} if has_participants else inputs

    def _given(self, wanted: Input) -> object:
        if wanted.contents:
            return value_of(wanted, self.typed[wanted.key])
        if wanted.source:
            return unquoted(wanted, next(one["value"] for one in self.fields if one["name"] == wanted.name))
        if not wanted.holds_characters:
            return unquoted(wanted, self.typed[wanted.key])
        members = list(map(self._as_participant, self._members(wanted)))
        return members if wanted.type.is_plural else members[0]

    def variables(self) -> list[Variation]:
        holders = (one for one in self.action.inputs.values() if one.holds_characters)
        others = {one: [self._kept(self._member(name)[0]) for name in self._members(one)] for one in holders}
        scores = variations_of(self.analysis, self.action, self.wanted, self._given_to_actor(), others)
        return [*map(self._with_entries, scores), *(one.variation for one in self.questions)]

    def entries_apart_from(self, varied: Input) -> list[str]:
        """The entries of `characters` to try for it: all but those who have another part in the action."""
        holders = (one for one in self.action.inputs.values() if one.holds_characters and one is not varied)
        sheets = [self.actor, *(self._member(name)[0] for one in holders for name in self._members(one))]
        taken = {fold_name(one.name or one.label) for one in sheets if one}
        entries = self.analysis.rules.characters.values()
        return [one.name for one in entries if fold_name(one.sheet.name or one.sheet.label) not in taken]

    def _with_entries(self, variation: Variation) -> Variation:
        entries = self._picking(variation.wanted).entries(variation.wanted) if variation.wanted.source else None
        return variation._replace(usual=over_words(entries.labels)) if entries else variation

    @cached_property
    def questions(self) -> list[Fixable]:
        return fixable_questions(self.analysis, self.action)

    def fixed_answers(self, varied: list[str]) -> dict[str, str]:
        """They hold only for odds. A roll asks."""
        names = (one.name for one in self.questions if fold_name(one.name) not in map(fold_name, varied))
        return {name: self.typed[fold_name(name)] for name in names if fold_name(name) in self.typed}

    def _decisions(self) -> Data | None:
        if not self.questions:
            return None
        participants = None
        with suppress(Error):
            participants = self.ruleset.prepared(self.action_name, self.inputs([])).participants
        is_played = bool(self.request.aim.get("goal"))
        return {
            "questions": [
                one.field(self.analysis, self.typed.get(fold_name(one.name), ""), is_played) for one in self.questions
            ],
            "goals": goals_of(self.analysis, self.action, participants),
            "sides": sides_of(self.analysis, self.action),
        }

    def rule_of(self, thing: Thing | None) -> str:
        if not thing or self.request.is_hurried:
            return ""
        from rulewright.app.own_words import rule_as_html

        return rule_as_html(thing, self.request)

    def as_data(self) -> Data:
        return {
            "action": self.thing.name if self.thing else self.name,
            "title": capitalised(self.thing.title) if self.thing else "",
            "about": (self.thing and self.thing.notes.about) or "",
            "rule": self.rule_of(self.thing),
            "actor": {
                "value": self._spelt(self.request.me),
                "choices": self._entries([self.request.me]),
                "problem": self.actor_problem,
            },
            "fields": [
                field | {"rule": self.rule_of(one)} for one, field in zip(self.wanted, self.fields, strict=True)
            ],
            "variables": [{"name": one.name, "title": one.title, "usual": one.usual} for one in self.variables()],
            "decisions": self._decisions(),
        }

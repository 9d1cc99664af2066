"""What can come next in a formula, which is told from its text, as it is seldom finished."""

import re
from itertools import accumulate
from typing import NamedTuple

from rulewright.built_ins import BUILT_INS
from rulewright.built_ins.making import ALL, ENTRY, NEW
from rulewright.checking.analysis import Analysis
from rulewright.checking.scopes import Scope
from rulewright.domains.types import CHARACTER, GROUP, PEOPLE, EntryType, Type, member_of, of_words
from rulewright.editing.options import Option, choices_of, columns_of, naming, words_in, words_of, words_of_type
from rulewright.model.ladders import Ladder
from rulewright.model.rules import IT, ME, Action, Input, Outcome
from rulewright.model.values import Definition, Kind, Parameter, Table, Thing
from rulewright.notation.words import fold_name, fold_word

_MOST_READ = 1_000
_NAME_SO_FAR = re.compile(r"(?<!\w)\w*\Z")
_CLOSED_QUOTES = re.compile(r"""(?:[^'"]|'[^']*'|"[^"]*")*+""")
_COMPARED = re.compile(r"\s*(?:[=!<>]=|[<>]|(?:\bnot\s+)?\bin\s*\[[^\]]*)\s*\Z")
_JOINED = re.compile(r"\s*[-+]\s*(?:\[[^\]]*)?\Z")
_ABOUT_A_MEMBER = re.compile(r"\bwhere\b|\bby\s*=")
_KEYWORD = re.compile(r"(?<!\w)(\w+)\s*=\s*\Z")


def in_placeholder(text: str) -> str | None:
    """The formula that a text has begun, and not yet closed."""
    begun = text.replace("{{", "").rpartition("{")
    return begun[2] if begun[1] and "}" not in begun[2] else None


def scope_at(analysis: Analysis, keys: tuple[str, ...]) -> Scope:
    rules = analysis.rules
    action = rules.actions.get(fold_name(keys[1])) if keys[1:] and keys[0] == "actions" else None
    scope, inside = Scope.of(rules, action), keys[2:] if keys[:1] == ("actions",) else keys
    if inside[1:] and inside[0] == "values":
        function = (action or rules).values.get(fold_name(inside[1].partition("(")[0]))
        if isinstance(function, Definition):
            scope = scope.holding({parameter.key: parameter for parameter in function.parameters or ()})
    if action and inside[:1] in (("text",), ("effects",), ("set",), ("then",)):
        scope = scope.holding({key: one for outcome in action.outcomes for key, one in outcome.effects.items()})
    if action and inside[1:] and inside[0] == "outcomes" and inside[2:3] != ("if",):
        outcome = outcome_at(action, inside)
        scope = scope.holding({step.key: step for step in (outcome.steps if outcome else ())})
        if inside[2:3] != ("do",):
            scope = scope.holding(outcome.effects if outcome else action.effects)
    if unseen := _yet_to_come(action, inside) if action else ():
        levels = (
            {key: one for key, one in level.items() if one not in unseen} if level is not rules.names else level
            for level in scope.levels
        )
        scope = scope._replace(levels=tuple(levels))
    return scope


def outcome_at(action: Action, inside: tuple[str, ...]) -> Outcome | None:
    """`inside` are the keys from the action down."""
    is_in_one = inside[1:] and inside[0] == "outcomes"
    return next((one for one in action.outcomes if is_in_one and fold_word(one.name) == fold_word(inside[1])), None)


def steps_from(action: Action, inside: tuple[str, ...]) -> tuple[Definition, ...]:
    """The step that these keys lead into, and those after it."""
    outcome = outcome_at(action, inside)
    steps, keys = (outcome.steps, inside[2:]) if outcome else (action.steps, inside)
    names = [step.key for step in steps]
    return steps[names.index(key) :] if keys[1:] and keys[0] == "do" and (key := fold_name(keys[1])) in names else ()


def _yet_to_come(action: Action, inside: tuple[str, ...]) -> tuple[Definition, ...]:
    return action.steps if inside[:1] == ("inputs",) else steps_from(action, inside)


class Formulas(NamedTuple):
    analysis: Analysis
    scope: Scope
    # What `it` is, where the key that the formula stands under says so.
    member: Type | None = None

    def options(self, before: str) -> tuple[str, list[Option]]:
        """The word that has been begun at the end of `before`, and what could stand in its place."""
        before = before[-_MOST_READ:]
        closed = _CLOSED_QUOTES.match(before)
        if closed and closed.end() < len(before):
            words = self._words(before[: closed.end()]) or self._all_words()
            # A curly apostrophe is the same word, and does not close the quotes.
            return before[closed.end() + 1 :], [word._replace(text=word.label.replace("'", "’")) for word in words]
        begun = _NAME_SO_FAR.search(before)
        typed = begun[0] if begun else ""
        before = before.removesuffix(typed)
        if typed[:1].isdigit():
            return typed, []
        if before.endswith("."):
            return typed, self._parts(self._type_of(before[:-1]))
        words = [word._replace(text=_in_quotes(word.label)) for word in self._words(before)]
        return typed, [*words, *self._keywords(before), *self._names(before)]

    def under(self, keys: tuple[str, ...]) -> "Formulas":
        """With `it` as it is under `each`, or in a `set` for a whole group or list."""
        several = None
        if keys[-5:-2:2] == ("inputs", "each"):
            several = self._type_of(keys[-4])
        elif "set" in keys[2:-1]:
            several = self._type_of(keys[keys.index("set", 2) + 1].rpartition(".")[0])
        return self._replace(member=member_of(several)) if several and several.kind in (Kind.LIST, Kind.GROUP) else self

    def find(self, name: str) -> Thing | None:
        return next(filter(None, (level.get(fold_name(name)) for level in self.scope.levels)), None)

    def _names(self, before: str) -> list[Option]:
        scope = self.scope.with_a_member() if self.member or _ABOUT_A_MEMBER.search(before) else self.scope
        things = (thing for level in scope.levels for thing in level.values())
        functions = [Option(name, "function", f"It gives {one.help}.", one) for name, one in BUILT_INS.items()]
        return naming(thing for thing in things if thing is not ME or self.analysis.roles) + functions

    def _keywords(self, before: str) -> list[Option]:
        head, sign, given = _open_bracket(before)
        if sign != "(" or given.strip()[-1:] not in ("", ","):
            return []
        name = _last_name(head)
        callee, function = self.find(name), BUILT_INS.get(fold_name(name))
        if isinstance(callee, Action):
            options = naming([*callee.inputs.values(), *self.analysis.inputs.get(callee, {}).values()])
        elif isinstance(callee, Definition) and callee.parameters:
            options = naming(callee.parameters)
        elif function is NEW and "," in given:
            options = naming(wanted for wanted in self.analysis.rules.inputs.values() if not wanted.shared)
        elif function is ENTRY and "," in given:
            options = naming(own for wanted in self._lists_given(head) for own in wanted.each.values())
        elif function and not (function.repeats or function.takes_named_values):
            options = [Option(key, "name", f"It takes {takes}.") for key, takes in function.parameters.items()]
        else:
            return []
        taken = {fold_name(key) for key in re.findall(r"(\w+)\s*=(?!=)", given)}
        return [one._replace(label=f"{one.label}=") for one in options if fold_name(one.label) not in taken]

    def _lists_given(self, head: str) -> list[Input]:
        """Those that the `entry` at the end of `head` may be for."""
        before = head.removesuffix(_last_name(head))
        found = self._type_of(before[: joined.start()]) if (joined := _JOINED.search(before)) else None
        return [found.entry.holder] if found and found.entry and found.entry.holder else self.analysis.rules.lists

    def _parts(self, holder: Type | None) -> list[Option]:
        rules = self.analysis.rules
        if holder and holder.kind in PEOPLE:
            values = (value for value in rules.values.values() if value.parameters is None)
            return naming([*rules.inputs.values(), *values, *rules.actions.values()])
        if holder and (entry := holder.entry):
            lists = [*rules.lists, *filter(None, [entry.holder])]
            kept = {key: own for wanted in lists for key, own in wanted.each.items()}
            return naming(kept[key] for key, _ in entry.own if key in kept) + (
                columns_of(entry.table) if entry.table else []
            )
        options = []
        for table in sorted(holder.tables if holder else (), key=lambda table: table.name):
            options += columns_of(table)
        for action in sorted(holder.actions if holder else (), key=lambda action: action.name):
            options += naming(effect for outcome in action.outcomes for effect in outcome.effects.values())
            options += naming(filter(None, [action.roll]))
            results = self.analysis.results.get(action)
            fields = (results.effects.get(key, key) for key in results.fields) if results else ["outcome"]
            options += [Option(field, "name", f"Part of the result of {action.name}.") for field in fields]
        return options

    def _type_of(self, operand: str) -> Type | None:
        """Of the name, call, lookup or field that `operand` ends with."""
        is_bracketed = operand.endswith((")", "]"))
        head = _open_bracket(operand[:-1])[0] if is_bracketed else operand
        name = _last_name(head)
        thing, holder = self.find(name), head.removesuffix(name)
        if operand.endswith(")") and not thing:
            return self._type_of_call(fold_name(name), head, operand[len(head) + 1 : -1])
        if isinstance(thing, Action) and is_bracketed:
            return Type(Kind.RESULT, actions=frozenset([thing]))
        if holder.endswith("."):
            found = self._type_of(holder[:-1])
            if found and (entry := found.entry):
                column = entry.table.columns.find(name) if entry.table and entry.table.columns else None
                cells = self.analysis.columns.get((entry.table, column)) if entry.table and column is not None else None
                return dict(entry.own).get(fold_name(name), cells)
            for action in found.actions if found else ():
                if results := self.analysis.results.get(action):
                    return results.fields.get(fold_name(name))
        if isinstance(thing, Ladder):
            return Type(Kind.STEP, ladder=thing)
        if isinstance(thing, Table) and thing.columns:
            return Type(Kind.ROW, tables=frozenset([thing]))
        if thing is ME:
            return CHARACTER
        if not thing and fold_name(name) == IT.key:
            return self._member_after(holder)
        return self.analysis.types.get(thing) if thing and not isinstance(thing, Parameter) else None

    def _type_of_call(self, name: str, head: str, inside: str) -> Type | None:
        """Of a function that picks from a group or a list; or, with no name, of what is in brackets."""
        if name == ALL.name and isinstance(table := self.find(inside.strip()), Table):
            words = [word for each in table.entry_words for word in each or ()]
            return Type(Kind.LIST, entry=EntryType(of_words(words), table))
        several = self._type_of(f"{head}({_first_operand(inside)}")
        if name in ("", "draw", "in_order"):
            return several or (GROUP if _ABOUT_A_MEMBER.search(inside) else None)
        return member_of(several) if several and name in ("first", "one_of", "lowest", "highest") else None

    def _member_after(self, before: str) -> Type:
        """What `it` stands for after the last `where` or `by=` that is still open."""
        for found in reversed(list(_ABOUT_A_MEMBER.finditer(before))):
            head, since = before[: found.start()].rstrip(), before[found.end() :]
            if min(accumulate(((sign == "(") - (sign == ")") for sign in since), initial=0)) == 0:
                opening, _, inside = _open_bracket(head)
                several = self._type_of(head if found[0] == "where" else f"{opening}({_first_operand(inside)}")
                return member_of(several) if several and several.kind is Kind.LIST else CHARACTER
        return self.member or CHARACTER

    def _words(self, before: str) -> list[Option]:
        """Those that a comparison, a lookup, a list or an argument calls for."""
        if joined := _JOINED.search(before):
            found = self._type_of(before[: joined.start()])
            return words_of_type(found) if found and found.kind is Kind.LIST else []
        if compared := _COMPARED.search(before):
            operand = before[: compared.start()]
            name, found = _last_name(operand), self._type_of(operand)
            if not operand.removesuffix(name).endswith(".") and (choices := choices_of(self.find(name))):
                return choices if found and found.words else []
            return [] if found and found.kind is Kind.FLAG else words_of_type(found)
        head, sign, inside = _open_bracket(before)
        if sign == "[" and not inside.strip():
            if head.endswith("]"):
                table = self.find(_last_name(_open_bracket(head[:-1])[0]))
                return words_in(table.columns) if isinstance(table, Table) else []
            table = self.find(_last_name(head))
            return words_in(table.index) if isinstance(table, Table) else []
        if sign == "(" and not inside.strip() and not self.find(name := _last_name(head)):
            if fold_name(name) == NEW.name:
                return naming(self.analysis.rules.characters.values(), "word")
            if fold_name(name) == ENTRY.name:
                return [word for wanted in self._lists_given(head) for word in words_of(self.analysis, wanted)]
        if sign == "(" and (keyword := _KEYWORD.search(inside)):
            callee = self.find(_last_name(head))
            inputs = self.analysis.rules.inputs | callee.inputs if isinstance(callee, Action) else {}
            wanted = inputs.get(fold_name(keyword[1]))
            return words_of(self.analysis, wanted) if wanted and (wanted.type.is_text or wanted.source) else []
        return []

    def _all_words(self) -> list[Option]:
        things = (thing for level in self.scope.levels for thing in level.values())
        lists = (
            one
            for one in things
            if isinstance(one, Ladder | Table)
            or (isinstance(one, Input) and (one.contents.word if one.contents else one).type.is_text)
        )
        choices = [word for level in self.scope.levels for thing in level.values() for word in choices_of(thing)]
        return choices + [word for thing in lists for word in words_of(self.analysis, thing)]


def _first_operand(text: str) -> str:
    """Up to the first comma, sign or `where` that is in no bracket."""
    depths = list(accumulate((sign in "([") - (sign in ")]") for sign in text))
    ends = (found.start() for found in re.finditer(r"[-+,]|\bwhere\b", text) if not depths[found.start()])
    return text[: next(ends, len(text))].strip()


def _in_quotes(word: str) -> str:
    return f'"{word}"' if "'" in word else f"'{word}'"


def _last_name(text: str) -> str:
    return found[0] if (found := _NAME_SO_FAR.search(text)) else ""


def _open_bracket(text: str) -> tuple[str, str, str]:
    """Like `partition`, at the innermost bracket that is still open."""
    depth = 0
    for at in reversed(range(len(text))):
        depth += (text[at] in ")]") - (text[at] in "([")
        if depth < 0:
            return text[:at], text[at], text[at + 1 :]
    return "", "", text

"""Words each kind of node."""

import ast
import re
from collections.abc import Sequence
from functools import cached_property, reduce
from typing import Any

from rulewright.built_ins.dice import COUNT, notation_in_words
from rulewright.built_ins.making import ENTRY
from rulewright.built_ins.record import BuiltIn, Takes, in_order
from rulewright.checking.analysis import Analysis
from rulewright.model.characters import Group
from rulewright.model.core import NotApplicable
from rulewright.model.forms import Changed, Form, When
from rulewright.model.ladders import Ladder, Step
from rulewright.model.lists import Entries, ListEntry
from rulewright.model.operators import OPERATORS
from rulewright.model.questions import question_of
from rulewright.model.rules import IT, ME, Action, Input
from rulewright.model.scores import NamedScore
from rulewright.model.showing import say, show_value
from rulewright.model.values import Definition, Kind, Parameter, Table, Thing, Value
from rulewright.model.written_lists import Written, runs_in
from rulewright.notation import syntax
from rulewright.notation.formulas import AND, ATOM, COMPARISON, IF_ELSE, NOT, OR, POWER, PRODUCT, SIGN, SUM
from rulewright.notation.numbers import show_exactly
from rulewright.notation.syntax import Node
from rulewright.notation.words import RESERVED, fold_word, label_of
from rulewright.problems.wording import all_of
from rulewright.reports.kinds import Kinds
from rulewright.reports.prose.members import Members
from rulewright.reports.prose.phrases import COMPARISONS, OPEN, Phrase, several, worded
from rulewright.reports.prose.texts import text_in_words
from rulewright.running.constants import NOTHING, Constants

_SIGNS: dict[type, tuple[str, int]] = {
    ast.Add: (" + ", SUM),
    ast.Sub: (" - ", SUM),
    ast.Mult: (" × ", PRODUCT),
    ast.Div: (" ÷ ", PRODUCT),
    ast.Pow: ("^", POWER),
}
_OPPOSED = ((ast.Eq, ast.NotEq), (ast.Lt, ast.GtE), (ast.Gt, ast.LtE), (ast.In, ast.NotIn))
_OPPOSITES: dict[type, type] = {one: other for pair in _OPPOSED for one, other in (pair, pair[::-1])}
# The comparisons of a head count that ask only whether there is anybody.
_HEAD_COUNTS: dict[tuple[type, Value], str] = {
    **dict.fromkeys([(ast.Eq, 0), (ast.LtE, 0), (ast.Lt, 1)], "nobody"),
    **dict.fromkeys([(ast.NotEq, 0), (ast.Gt, 0), (ast.GtE, 1)], "somebody"),
}


class Prose:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.references: Any = analysis.references
        self.constants = Constants(analysis, self.stands_for)

    @cached_property
    def kinds(self) -> Kinds:
        return Kinds(self.analysis)

    @cached_property
    def members(self) -> Members:
        return Members(self)

    def stands_for(self, name: syntax.Name) -> Node | None:
        """A formula or a constant to word in the name's place."""
        return None

    def mention(self, thing: Thing, words: str) -> str:
        """The words that name a rule, which a page may turn into a link."""
        return words

    def flag_setting(self, is_passed_on: bool) -> str | None:
        """Words to follow the title of a flag that a call always sets, or only passes on."""
        return None

    def constant(self, node: Node) -> Value:
        """The number, flag or word that it comes to, or None if it has none yet."""
        return None if (value := self.constants.value(node)) is NOTHING else value

    def say(self, node: Node) -> str:
        return node.in_words(self.part) if isinstance(node, Changed) else self.phrase(node).words

    def term(self, node: Node) -> str:
        """As one term of a sum, in brackets if it needs them."""
        return self.at(PRODUCT, node)

    def whole(self, node: Node) -> str:
        """In brackets, unless it is all of a piece."""
        return self.at(ATOM, node)

    def as_a_value(self, node: Node) -> str:
        """To follow "becomes", where a test cannot stand as a clause."""
        return f"yes if {self.part(node)}, otherwise no" if self.is_a_clause(node) else self.part(node)

    def is_a_clause(self, node: Node) -> bool:
        if self.constant(node) is not None:
            return False
        is_a_test = isinstance(self.in_place(node), syntax.Logic | syntax.Compare)
        return is_a_test or AND <= self.phrase(node).binds <= COMPARISON

    def condition(self, node: Node) -> Phrase:
        """Of what is known to be a test."""
        return self.members.flag(self.in_place(node), holds=True) or self.phrase(node)

    def named_by(self, word: Node, owner: Node) -> str:
        whose = "the score" if self.references.get(owner) is ME else self.members.owned("score", owner)
        return f"{whose} named by {self.at(ATOM, word)}"

    def at(self, level: int, node: Node) -> str:
        return self.phrase(node).at(level)

    def part(self, node: Node) -> str:
        return self.at(OPEN, node)

    def titled(self, thing: Thing) -> str:
        return self.mention(thing, thing.title)

    def in_place(self, node: Node) -> Node:
        """What is left to word, once names are replaced and settled conditions have chosen."""
        if isinstance(node, syntax.Name) and (other := self.stands_for(node)):
            return self.in_place(other)
        if isinstance(node, syntax.IfElse) and (holds := self.constant(node.test)) is not None:
            return self.in_place(node.body if holds else node.orelse)
        return self.in_place(node.value) if isinstance(node, When) and self.constant(node.test) else node

    def phrase(self, node: Node) -> Phrase:
        if (value := self.constants.value(node)) is not None:
            return self.figure(value, node)
        match node := self.in_place(node):
            case syntax.Name():
                return Phrase(self._name(node))
            case syntax.Dice():
                return worded(notation_in_words(node))
            case syntax.Unary(op=ast.Not()):
                return self.denial(node.operand)
            case syntax.Unary():
                return Phrase("+-"[isinstance(node.op, ast.USub)] + self._number(node.operand).at(ATOM), SIGN)
            case syntax.Arithmetic() if self.kinds.joins(node):
                return self._joined(node)
            case syntax.Listing():
                return several([self.at(SIGN, item) for item in node.items])
            case syntax.Arithmetic():
                return self._arithmetic(node)
            case syntax.Compare():
                return self._comparison(node, list(map(type, node.ops)))
            case syntax.Logic():
                return self._logic(node)
            case syntax.IfElse():
                return self._choice(node)
            case syntax.Call():
                return self._call(node)
            case syntax.Lookup():
                return self._lookup(node)
            case syntax.Where():
                return Phrase(self.members.those(node), OPEN)
            case syntax.Field():
                return self.members.field(node)
            case syntax.Text():
                return Phrase(text_in_words(node, self), needs_quotes=True)
            case NamedScore():
                for field in node.fields.values():
                    self.members.field(field)  # So that each is mentioned, and has its entry.
                return Phrase(self.named_by(node.word, node.who), OPEN)
            case Form():
                return Phrase(node.in_words(self.part), IF_ELSE)
        return Phrase("—" if isinstance(node, NotApplicable) else node.span.written)

    def figure(self, value: Value, node: Node | None = None) -> Phrase:
        if value is NOTHING or isinstance(value, Group):
            return Phrase("nothing" if value is NOTHING else "nobody")
        if isinstance(value, Entries):
            return several(list(map(self._entries, runs_in(value))))
        if isinstance(value, ListEntry):
            return self.figure(Entries([value]))
        if isinstance(value, Step) and value.rank >= 0:
            return Phrase(value.ladder.rungs[value.rank].title)
        if isinstance(value, str):
            return Phrase(say(value), needs_quotes=not value.isidentifier() or fold_word(value) in self._taken_words)
        if isinstance(value, bool):
            return Phrase(show_value(value))
        words, written = show_exactly(value), "".join(node.span.written.split()) if node else ""
        # An author's `+2` and `1/2` stay as they are.
        is_literal = isinstance(node, syntax.Arithmetic) and written == f"{value.numerator}/{value.denominator}"
        words = written if is_literal or written == f"+{words}" else words
        return Phrase(words, PRODUCT if "/" in words else SIGN if words[0] in "+-" else ATOM)

    def _entries(self, run: Written) -> str:
        own = ", ".join(f"{label_of(name)}: {say(value)}" for name, value in run.values.items())
        return self.figure(run.word).at(SIGN) + f" × {run.times}" * (run.times > 1) + f" ({own})" * bool(own)

    @cached_property
    def _taken_words(self) -> set[str]:
        """Those that would be read as a name, or as part of a formula; and, to look alike, their fellow choices."""
        things = [thing for thing in self.analysis.rules.things() if isinstance(thing, Input | Definition)]
        taken = {fold_word(thing.title) for thing in things} | RESERVED
        chosen = (self.analysis.types.get(one) for one in things if isinstance(one, Input) or question_of(one))
        return taken.union(*(one.words for one in chosen if one and one.words and taken & one.words.keys()))

    def _number(self, node: Node) -> Phrase:
        phrase = self.phrase(node)
        if isinstance(value := self.constant(node), bool):
            return self.figure(int(value))
        if total := self.members.total(node := self.in_place(node)):
            return total
        found = self.analysis.types.get(self.references.get(node))
        is_test = AND <= phrase.binds <= COMPARISON or isinstance(node, syntax.Logic | syntax.Compare)
        is_test |= bool(found and found.kind is Kind.FLAG)
        return Phrase(f"1 if {phrase.words}, otherwise 0", IF_ELSE) if is_test else phrase

    def _arithmetic(self, node: syntax.Arithmetic) -> Phrase:
        level = _SIGNS[node.rest[0][0]][1]
        if level == POWER:
            return Phrase("^".join(self._number(one).at(ATOM) for one in node.children()), POWER)
        (_, first), *rest = self._terms(node) if level == SUM else self._factors(node)
        words = first.at(level) + "".join(_SIGNS[op][0] + phrase.at(level + 1) for op, phrase in rest)
        return Phrase(words, level) if rest else first

    def _joined(self, node: syntax.Arithmetic) -> Phrase:
        steps = (("with {} added" if op is ast.Add else "without {}").format(self.term(one)) for op, one in node.rest)
        return Phrase(f"{self.term(node.first)} {', and then '.join(steps)}", OPEN)

    def _terms(self, node: syntax.Arithmetic) -> list[tuple[type, Phrase]]:
        """Its figures are gathered into one, which comes last unless the sum began with a figure."""
        terms = [(op, one, self.constant(one)) for op, one in ((ast.Add, node.first), *node.rest)]
        total = reduce(lambda total, term: OPERATORS[term[0]](total, term[2] or 0), terms, 0)
        still_open: list[tuple[type, Phrase]] = [(op, self._number(one)) for op, one, value in terms if value is None]
        if terms[0][2] is not None and (total or not still_open or still_open[0][0] is ast.Sub):
            return [(ast.Add, self.figure(total)), *still_open]
        return still_open + [(ast.Add if total > 0 else ast.Sub, self.figure(abs(total)))] * bool(total)

    def _factors(self, node: syntax.Arithmetic) -> list[tuple[type, Phrase]]:
        factors = [(op, self._number(one)) for op, one in node.rest if self.constant(one) != 1]
        is_idle = self.constant(node.first) == 1 and factors[0][0] is ast.Mult
        return [*[(ast.Mult, self._number(node.first))] * (not is_idle), *factors]

    def _logic(self, node: syntax.Logic) -> Phrase:
        parts = [self.condition(one) for one in node.values if self.constant(one) is None]
        word, level = (" and ", AND) if isinstance(node.op, ast.And) else (" or ", OR)
        # Without a comma, "a and b is 1" would seem to say that both are.
        word = "," * any(part.binds in (NOT, COMPARISON) for part in parts) + word
        return Phrase(word.join(part.at(NOT) for part in parts), level) if parts[1:] else parts[0]

    def denial(self, node: Node) -> Phrase:
        if isinstance(node := self.in_place(node), syntax.Compare) and len(node.ops) == 1:
            return self._comparison(node, [_OPPOSITES[type(node.ops[0])]])
        if isinstance(node, syntax.Unary) and isinstance(node.op, ast.Not):
            return self.condition(node.operand)
        return self.members.flag(node, holds=False) or Phrase(f"not {self.at(ATOM, node)}", NOT)

    def _comparison(self, node: syntax.Compare, ops: list[type]) -> Phrase:
        who = _HEAD_COUNTS.get((ops[0], self.constant(node.comparators[0]))) if len(ops) == 1 else None
        if who and (group := self.members.counted_group(node.left)):
            return self.members.head_count(who, group)
        if ops in ([ast.In], [ast.NotIn]) and self._is_a_named_list(node.comparators[0]):
            verb = "is in" if ops == [ast.In] else "is not in"
            return Phrase(f"{self.at(SUM, node.left)} {verb} {self.at(SUM, node.comparators[0])}", COMPARISON)
        titles = {fold_word(step.name): step.title for one in node.children() for step in self._steps_of(one)}

        def side(one: Node) -> str:
            word = self.constant(one)
            return (isinstance(word, str) and titles.get(fold_word(word))) or self.at(SUM, one)

        def link(op: type, right: Node) -> str:
            if op in (ast.Eq, ast.NotEq) and self._is_a_named_value(right):
                return f"{COMPARISONS[op]}the same as {side(right)}"
            if not isinstance(right, syntax.Listing):
                return COMPARISONS[op] + side(right)
            items = list(map(side, right.items))
            if len(items) == 2:
                return ("either {} or {}" if op is ast.In else "neither {} nor {}").format(*items)
            return (COMPARISONS[op] if items[1:] else "not " * (op is ast.NotIn)) + all_of(items, "or")

        words = f"{side(node.left)} is " + ", which is ".join(map(link, ops, node.comparators))
        is_open = len(ops) > 1 or isinstance(node.comparators[0], syntax.Listing)
        return Phrase(words, OPEN if is_open else COMPARISON)

    def _is_a_named_value(self, node: Node) -> bool:
        """Its title could be taken for a word that something is."""
        named = self.references.get(self.in_place(node))
        return (
            self.constant(node) is None and named not in (ME, IT) and isinstance(named, Input | Definition | Parameter)
        )

    def _is_a_named_list(self, node: Node) -> bool:
        return not isinstance(node, syntax.Listing) and self.kinds.is_a_list(node)

    def _steps_of(self, node: Node) -> Sequence[Thing]:
        """The steps or the outcomes that it can come to."""
        thing = self.references.get(syntax.head_of(node))
        if isinstance(thing, Ladder):
            return thing.rungs
        if isinstance(thing, Action):
            roll = self.analysis.results[thing].fields.get("roll")
            return [*(roll.ladder.rungs if roll and roll.ladder else ()), *thing.outcomes]
        if found := self.analysis.types.get(thing):
            outcomes = [outcome for action in found.actions for outcome in action.outcomes]
            return found.ladder.rungs if found.ladder else outcomes
        return [step for child in node.children() for step in self._steps_of(child)]

    def _choice(self, node: syntax.IfElse) -> Phrase:
        body, test, other = self.phrase(node.body), self.part(node.test), self.phrase(node.orelse)
        # After a longer formula, a condition would seem to be about only the end of it.
        opening = f"{body.at(SIGN)} if {test}" if body.binds in (SIGN, ATOM) else f"if {test} then {body.at(NOT)}"
        goes_on = isinstance(self.in_place(node.orelse), syntax.IfElse)
        return Phrase(f"{opening}, otherwise {other.at(IF_ELSE if goes_on else NOT)}", IF_ELSE)

    def _lookup(self, node: syntax.Lookup) -> Phrase:
        table, key = self.references[node.table], self.at(SIGN, node.key)
        column = f"{self.at(SIGN, node.column)} on " if node.column else ""
        title, is_implied = self.titled(table), bool(self._namesake(node.key, table))
        found = f"the step on the {title} ladder" if isinstance(table, Ladder) else f"{column}the {title} table"
        return Phrase(found + f" for {key}" * (not is_implied), OPEN)

    def _namesake(self, node: Node, thing: Thing) -> Thing | None:
        """The input or the value that it names, if that has the thing's title."""
        named = self.references[node] if isinstance(node := self.in_place(node), syntax.Name) else None
        return named if isinstance(named, Input | Definition) and named.title == thing.title else None

    def _name(self, node: syntax.Name) -> str:
        thing = self.references[node]
        if thing is ME:
            return "the actor"
        if thing is IT and self.kinds.is_an_entry(node):
            return "the entry"
        if isinstance(thing, Table):
            return f"a roll on the {self.titled(thing)} table"
        role = thing.role if isinstance(thing, Definition) else None
        if role == "effect":
            return self.analysis.rules.effect_title(thing.name)
        if role == "old":
            return "the usual value"
        return "the roll" if role == "roll" and not thing.notes.title else self.titled(thing)

    def _call(self, node: syntax.Call) -> Phrase:
        callee = self.references[node.name]
        if rows := self.members.all_rows(node, "whole "):
            return Phrase(rows)
        if callee is ENTRY:
            own = ", ".join(f"{label_of(name.span.written)}: {self.at(NOT, one)}" for name, one in node.keywords)
            return Phrase(self.at(SIGN, node.arguments[0]) + f" ({own})" * bool(own))
        if isinstance(callee, BuiltIn):
            given = self.analysis.arguments[node]
            if (counted := self.members.counted_group(node)) and (entries := self.members.entries_in(counted)):
                return Phrase(f"the number of entries {entries}", OPEN)
            if callee is COUNT and (members := self.members.members_that_meet(given[0][1])):
                return Phrase(f"the number of {members}", OPEN)
            said = [(at, self._argument(callee.takes(at), one, is_alone=len(given) == 1)) for at, one in given]
            words = callee.wording(*in_order(said))
            return worded(re.sub("^whoever", "whichever", words) if self.kinds.picks_from_a_list(node) else words)
        # The call's own brackets serve one that is alone.
        level = NOT if len(node.arguments) + len(node.keywords) > 1 else IF_ELSE
        if isinstance(callee, Action):
            arguments = [self._setting(self.references[name], value, level) for name, value in node.keywords]
        else:
            named = [f"{label_of(name.key)}: {self.at(level, value)}" for name, value in node.keywords]
            arguments = [*(self.at(level, one) for one in node.arguments), *named]
        words = self.titled(callee) + f" ({', '.join(arguments)})" * bool(arguments)
        if not node.actor:
            return Phrase(words)
        each = "each of " * (node.actor in self.analysis.groups)
        return Phrase(f"{words} by {each}{self._group(node.actor)}", OPEN)

    def _group(self, node: Node) -> str:
        """For the end of a phrase, where a selection needs no brackets."""
        return self.at(OPEN if isinstance(self.in_place(node), syntax.Where) else ATOM, node)

    def _setting(self, wanted: Input, value: Node, level: int) -> str:
        is_set, namesake = self.constant(value) is True, self._namesake(value, wanted)
        if isinstance(namesake, Definition):
            return self.titled(namesake)
        if is_set or namesake:
            words = self.flag_setting(is_passed_on=not is_set) if wanted.type.kind is Kind.FLAG else None
            title = self.titled(namesake or wanted)
            return f"{title}: {words}" if words else title
        return f"{self.titled(wanted)}: {self.at(level, value)}"

    def _argument(self, takes: Takes, node: Node, is_alone: bool) -> str:
        if takes in (Takes.TABLE, Takes.DECK):
            return self.titled(self.references[node])
        if takes is Takes.SIDES and isinstance(node, syntax.Listing):
            return f"faces {all_of([self.at(SIGN, face) for face in node.items])}"
        if takes is Takes.SIDES:
            is_owned = isinstance(self.in_place(node), syntax.Field)
            return f"({self.say(node)}) sides" if is_owned else f"{self.at(ATOM, node)} sides"
        if takes is Takes.TEST and isinstance(node, syntax.Compare):
            shown = COMPARISONS[type(node.ops[0])].replace("not ", "anything but ")
            return f"{self.at(ATOM, node.left)} that show {shown}{self.at(SIGN, node.comparators[0])}"
        if takes is Takes.GROUP_OR_FLAGS and self.members.score(node):
            return self.members.those(node)
        if takes is Takes.MEASURE and (score := self.members.members_score(node)):
            return self.titled(score)
        if takes is Takes.MEASURE and self.members.is_of_the_member(node) and (trait := self.members.trait(node)):
            return trait
        if takes is Takes.MEASURE and self.kinds.is_an_entry(node):
            return "value"
        if (
            takes in (Takes.POOL, Takes.POOL_OR_WORDS)
            and isinstance(node, syntax.Field)
            and self.kinds.holder_of(node) is Kind.LIST
        ):
            return self.members.of_all(self.members.trait(node) or "", node, as_a_sum=False)
        if takes in (Takes.GROUP, Takes.GROUP_OR_FLAGS) and is_alone:
            return self._group(node)
        phrase = self._number(node) if takes is Takes.NUMBER else self.phrase(node)
        return phrase.at(PRODUCT if is_alone else SIGN)

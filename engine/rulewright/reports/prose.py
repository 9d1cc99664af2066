"""Formulas and other values in words, for readers who never see the YAML."""

import ast
import re
from collections.abc import Sequence
from functools import cached_property, reduce
from typing import Any, NamedTuple

from rulewright.built_ins.dice import COUNT, notation_in_words
from rulewright.built_ins.making import ALL, ENTRY
from rulewright.built_ins.record import BuiltIn, Takes, in_order
from rulewright.built_ins.texts import AN
from rulewright.checking.analysis import Analysis
from rulewright.domains.types import BELONGINGS, PEOPLE
from rulewright.model.characters import Group
from rulewright.model.core import NotApplicable
from rulewright.model.forms import Changed, Form, When
from rulewright.model.ladders import Ladder, Step
from rulewright.model.lists import Entries, ListEntry, Trait
from rulewright.model.operators import OPERATORS
from rulewright.model.questions import question_of
from rulewright.model.rules import IT, ME, Action, Input
from rulewright.model.scores import NamedScore
from rulewright.model.showing import say, show_value
from rulewright.model.values import Definition, Kind, Table, Thing, Value
from rulewright.model.written_lists import Written, runs_in
from rulewright.notation import syntax
from rulewright.notation.dice import DICE
from rulewright.notation.formulas import AND, ATOM, COMPARISON, IF_ELSE, NOT, OR, POWER, PRODUCT, SIGN, SUM
from rulewright.notation.numbers import show_exactly
from rulewright.notation.syntax import Node
from rulewright.notation.words import RESERVED, fold_word, label_of
from rulewright.problems.wording import all_of
from rulewright.reports.kinds import Kinds
from rulewright.running.constants import NOTHING, Constants

# A phrase that does not show where it ends, such as "the lesser of a and b", binds as loosely as "or".
_OPEN = OR
_SIGNS: dict[type, tuple[str, int]] = {
    ast.Add: (" + ", SUM),
    ast.Sub: (" - ", SUM),
    ast.Mult: (" × ", PRODUCT),
    ast.Div: (" ÷ ", PRODUCT),
    ast.Pow: ("^", POWER),
}
_COMPARISONS: dict[type, str] = {
    ast.Eq: "",
    ast.NotEq: "not ",
    ast.Lt: "under ",
    ast.LtE: "at most ",
    ast.Gt: "over ",
    ast.GtE: "at least ",
    ast.In: "one of ",
    ast.NotIn: "not one of ",
}
_OPPOSED = ((ast.Eq, ast.NotEq), (ast.Lt, ast.GtE), (ast.Gt, ast.LtE), (ast.In, ast.NotIn))
_OPPOSITES: dict[type, type] = {one: other for pair in _OPPOSED for one, other in (pair, pair[::-1])}
# The comparisons of a head count that ask only whether there is anybody.
_HEAD_COUNTS: dict[tuple[type, Value], str] = {
    **dict.fromkeys([(ast.Eq, 0), (ast.LtE, 0), (ast.Lt, 1)], "nobody"),
    **dict.fromkeys([(ast.NotEq, 0), (ast.Gt, 0), (ast.GtE, 1)], "somebody"),
}
_FIGURES = re.compile(r"-?\d*d?[\d.]+( [-+] \d*d?[\d.]+)*")


class _Phrase(NamedTuple):
    words: str
    # How tightly it holds together, in the levels of formulas.
    binds: int = ATOM
    # It is an author's text, which inside a formula could be taken for more of the formula.
    needs_quotes: bool = False

    def at(self, level: int) -> str:
        return f"“{self.words}”" if self.needs_quotes else f"({self.words})" if self.binds < level else self.words


class Prose:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.references: Any = analysis.references
        self.constants = Constants(analysis, self.stands_for)

    @cached_property
    def kinds(self) -> Kinds:
        return Kinds(self.analysis)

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
        return node.in_words(self.part) if isinstance(node, Changed) else self._phrase(node).words

    def term(self, node: Node) -> str:
        """As one term of a sum, in brackets if it needs them."""
        return self._at(PRODUCT, node)

    def whole(self, node: Node) -> str:
        """In brackets, unless it is all of a piece."""
        return self._at(ATOM, node)

    def named_by(self, word: Node, owner: Node) -> str:
        whose = "the score" if self.references.get(owner) is ME else self.owned("score", owner)
        return f"{whose} named by {self._at(ATOM, word)}"

    def _at(self, level: int, node: Node) -> str:
        return self._phrase(node).at(level)

    def part(self, node: Node) -> str:
        return self._at(_OPEN, node)

    def titled(self, thing: Thing) -> str:
        return self.mention(thing, thing.title)

    def in_place(self, node: Node) -> Node:
        """What is left to word, once names are replaced and settled conditions have chosen."""
        if isinstance(node, syntax.Name) and (other := self.stands_for(node)):
            return self.in_place(other)
        if isinstance(node, syntax.IfElse) and (holds := self.constant(node.test)) is not None:
            return self.in_place(node.body if holds else node.orelse)
        return self.in_place(node.value) if isinstance(node, When) and self.constant(node.test) else node

    def _phrase(self, node: Node) -> _Phrase:
        if (value := self.constants.value(node)) is not None:
            return self._figure(value, node)
        match node := self.in_place(node):
            case syntax.Name():
                return _Phrase(self._name(node))
            case syntax.Dice():
                return _worded(notation_in_words(node))
            case syntax.Unary(op=ast.Not()):
                return self._denial(node.operand)
            case syntax.Unary():
                return _Phrase("+-"[isinstance(node.op, ast.USub)] + self._number(node.operand).at(ATOM), SIGN)
            case syntax.Arithmetic() if self.kinds.joins(node):
                return self._joined(node)
            case syntax.Listing():
                return _several([self._at(SIGN, item) for item in node.items])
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
                return _Phrase(self._those(node), _OPEN)
            case syntax.Field():
                return self._field(node)
            case syntax.Text():
                return _Phrase(self._text(node), needs_quotes=True)
            case NamedScore():
                for field in node.fields.values():
                    self._field(field)  # So that each is mentioned, and has its entry.
                return _Phrase(self.named_by(node.word, node.who), _OPEN)
            case Form():
                return _Phrase(node.in_words(self.part), IF_ELSE)
        return _Phrase("—" if isinstance(node, NotApplicable) else node.span.written)

    def _figure(self, value: Value, node: Node | None = None) -> _Phrase:
        if value is NOTHING or isinstance(value, Group):
            return _Phrase("nothing" if value is NOTHING else "nobody")
        if isinstance(value, Entries):
            return _several(list(map(self._entries, runs_in(value))))
        if isinstance(value, ListEntry):
            return self._figure(Entries([value]))
        if isinstance(value, Step) and value.rank >= 0:
            return _Phrase(value.ladder.rungs[value.rank].title)
        if isinstance(value, str):
            return _Phrase(say(value), needs_quotes=not value.isidentifier() or fold_word(value) in self._taken_words)
        if isinstance(value, bool):
            return _Phrase(show_value(value))
        words, written = show_exactly(value), "".join(node.span.written.split()) if node else ""
        # An author's `+2` and `1/2` stay as they are.
        is_literal = isinstance(node, syntax.Arithmetic) and written == f"{value.numerator}/{value.denominator}"
        words = written if is_literal or written == f"+{words}" else words
        return _Phrase(words, PRODUCT if "/" in words else SIGN if words[0] in "+-" else ATOM)

    def _entries(self, run: Written) -> str:
        own = ", ".join(f"{label_of(name)}: {say(value)}" for name, value in run.values.items())
        return self._figure(run.word).at(SIGN) + f" × {run.times}" * (run.times > 1) + f" ({own})" * bool(own)

    @cached_property
    def _taken_words(self) -> set[str]:
        """Those that would be read as a name, or as part of a formula; and, to look alike, their fellow choices."""
        things = [thing for thing in self.analysis.rules.things() if isinstance(thing, Input | Definition)]
        taken = {fold_word(thing.title) for thing in things} | RESERVED
        chosen = (self.analysis.types.get(one) for one in things if isinstance(one, Input) or question_of(one))
        return taken.union(*(one.words for one in chosen if one and one.words and taken & one.words.keys()))

    def _number(self, node: Node) -> _Phrase:
        phrase = self._phrase(node)
        if isinstance(value := self.constant(node), bool):
            return self._figure(int(value))
        is_test = AND <= phrase.binds <= COMPARISON or isinstance(node, syntax.Logic | syntax.Compare)
        return _Phrase(f"1 if {phrase.words}, otherwise 0", IF_ELSE) if is_test else phrase

    def _arithmetic(self, node: syntax.Arithmetic) -> _Phrase:
        level = _SIGNS[node.rest[0][0]][1]
        if level == POWER:
            return _Phrase("^".join(self._number(one).at(ATOM) for one in node.children()), POWER)
        (_, first), *rest = self._terms(node) if level == SUM else self._factors(node)
        words = first.at(level) + "".join(_SIGNS[op][0] + phrase.at(level + 1) for op, phrase in rest)
        return _Phrase(words, level) if rest else first

    def _joined(self, node: syntax.Arithmetic) -> _Phrase:
        steps = (("with {} added" if op is ast.Add else "without {}").format(self.term(one)) for op, one in node.rest)
        return _Phrase(f"{self.term(node.first)} {', and then '.join(steps)}", _OPEN)

    def _terms(self, node: syntax.Arithmetic) -> list[tuple[type, _Phrase]]:
        """Its figures are gathered into one, which comes last unless the sum began with a figure."""
        terms = [(op, one, self.constant(one)) for op, one in ((ast.Add, node.first), *node.rest)]
        total = reduce(lambda total, term: OPERATORS[term[0]](total, term[2] or 0), terms, 0)
        still_open: list[tuple[type, _Phrase]] = [(op, self._number(one)) for op, one, value in terms if value is None]
        if terms[0][2] is not None and (total or not still_open or still_open[0][0] is ast.Sub):
            return [(ast.Add, self._figure(total)), *still_open]
        return still_open + [(ast.Add if total > 0 else ast.Sub, self._figure(abs(total)))] * bool(total)

    def _factors(self, node: syntax.Arithmetic) -> list[tuple[type, _Phrase]]:
        factors = [(op, self._number(one)) for op, one in node.rest if self.constant(one) != 1]
        is_idle = self.constant(node.first) == 1 and factors[0][0] is ast.Mult
        return [*[(ast.Mult, self._number(node.first))] * (not is_idle), *factors]

    def _logic(self, node: syntax.Logic) -> _Phrase:
        parts = [self._phrase(one) for one in node.values if self.constant(one) is None]
        word, level = (" and ", AND) if isinstance(node.op, ast.And) else (" or ", OR)
        # Without a comma, "a and b is 1" would seem to say that both are.
        word = "," * any(part.binds in (NOT, COMPARISON) for part in parts) + word
        return _Phrase(word.join(part.at(NOT) for part in parts), level) if parts[1:] else parts[0]

    def _denial(self, node: Node) -> _Phrase:
        if isinstance(node := self.in_place(node), syntax.Compare) and len(node.ops) == 1:
            return self._comparison(node, [_OPPOSITES[type(node.ops[0])]])
        return _Phrase(f"not {self._at(ATOM, node)}", NOT)

    def _comparison(self, node: syntax.Compare, ops: list[type]) -> _Phrase:
        who = _HEAD_COUNTS.get((ops[0], self.constant(node.comparators[0]))) if len(ops) == 1 else None
        if who and (group := self._counted_group(node.left)):
            return self._head_count(who, group)
        if ops in ([ast.In], [ast.NotIn]) and self._is_a_named_list(node.comparators[0]):
            verb = "is in" if ops == [ast.In] else "is not in"
            return _Phrase(f"{self._at(SUM, node.left)} {verb} {self._at(SUM, node.comparators[0])}", COMPARISON)
        titles = {fold_word(step.name): step.title for one in node.children() for step in self._steps_of(one)}

        def side(one: Node) -> str:
            word = self.constant(one)
            return (isinstance(word, str) and titles.get(fold_word(word))) or self._at(SUM, one)

        def link(op: type, right: Node) -> str:
            if not isinstance(right, syntax.Listing):
                return _COMPARISONS[op] + side(right)
            items = list(map(side, right.items))
            if len(items) == 2:
                return ("either {} or {}" if op is ast.In else "neither {} nor {}").format(*items)
            return (_COMPARISONS[op] if items[1:] else "not " * (op is ast.NotIn)) + all_of(items, "or")

        words = f"{side(node.left)} is " + ", which is ".join(map(link, ops, node.comparators))
        is_open = len(ops) > 1 or isinstance(node.comparators[0], syntax.Listing)
        return _Phrase(words, _OPEN if is_open else COMPARISON)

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

    def _choice(self, node: syntax.IfElse) -> _Phrase:
        body, test, other = self._phrase(node.body), self.part(node.test), self._phrase(node.orelse)
        # After a longer formula, a condition would seem to be about only the end of it.
        opening = f"{body.at(SIGN)} if {test}" if body.binds in (SIGN, ATOM) else f"if {test} then {body.at(NOT)}"
        goes_on = isinstance(self.in_place(node.orelse), syntax.IfElse)
        return _Phrase(f"{opening}, otherwise {other.at(IF_ELSE if goes_on else NOT)}", IF_ELSE)

    def _lookup(self, node: syntax.Lookup) -> _Phrase:
        table, key = self.references[node.table], self._at(SIGN, node.key)
        column = f"{self._at(SIGN, node.column)} on " if node.column else ""
        is_implied = self._names_namesake(node.key, table)
        return _Phrase(f"{column}the {self.titled(table)} table" + f" for {key}" * (not is_implied), _OPEN)

    def _names_namesake(self, node: Node, thing: Thing) -> bool:
        named = self.references[node] if isinstance(node := self.in_place(node), syntax.Name) else None
        return isinstance(named, Input | Definition) and named.title == thing.title

    def _score(self, node: Node) -> Thing | None:
        """The input or the value that it reads of a character or a group, if it does."""
        if (
            not isinstance(node, syntax.Field)
            or self._trait(node)
            or not (score := self.analysis.rules.score_called(node.name))
        ):
            return None
        return score if self.references.get(node.name) is score else None

    def _trait(self, node: Node) -> str | None:
        """The title of the value or the column that it reads of an entry or a list, if it does."""
        if not isinstance(node, syntax.Field) or self.kinds.holder_of(node) in PEOPLE:
            return None
        if (
            not isinstance(trait := self.references.get(node.name), Trait)
            and self.kinds.holder_of(node) not in BELONGINGS
        ):
            return None
        own = trait.own if isinstance(trait, Trait) else ()
        return min(one.title for one in own) if own else label_of(node.name.span.written)

    def _is_of_the_member(self, node: Node) -> bool:
        return isinstance(node, syntax.Field) and self.references.get(node.result) is IT

    def _members_score(self, node: Node) -> Thing | None:
        return self._score(node) if self._is_of_the_member(node) else None

    def owned(self, title: str, owner: Node) -> str:
        thing = self.references.get(self.in_place(owner))
        is_one = thing is IT or (isinstance(thing, Input) and thing.type.kind is Kind.CHARACTER)
        return f"{self.say(owner)}'s {title}" if is_one else f"the {title} of {self._at(ATOM, owner)}"

    def _of_all(self, trait: str, node: syntax.Field, as_a_sum: bool) -> str:
        holder = self.whole(node.result)
        return f"the total {trait} of {holder}" if as_a_sum else f"the {trait} of each entry in {holder}"

    def _field(self, node: syntax.Field) -> _Phrase:
        if (trait := self._trait(node)) and self.kinds.holder_of(node) is Kind.LIST:
            return _Phrase(self._of_all(trait, node, as_a_sum=not self.kinds.holds_words(node)))
        if trait:
            return _Phrase(self.owned(trait, node.result))
        if score := self._score(node):
            return _Phrase(self.owned(self.titled(score), node.result))
        if node.name.key == "outcome":
            return self._phrase(node.result)
        field = "the roll" if node.name.key == "roll" else self.analysis.rules.effect_title(node.name.span.written)
        return _Phrase(f"{field} in {self._at(ATOM, node.result)}")

    def _selection(self, node: Node) -> tuple[str, str | None, str]:
        """Of `group where test` or `group.flag`: the group, the test as one word if it is one, and as a clause."""
        assert isinstance(node, syntax.Where | syntax.Field)
        flag = self._members_score(node.test) if isinstance(node, syntax.Where) else self._score(node)
        group, *test = node.children()
        if not flag:
            return self._at(ATOM, group), None, self._at(NOT, test[0])
        word = flag.title.lower() if flag.title.istitle() else flag.title
        said = self.mention(flag, word)
        return self._at(ATOM, group), said if word.isalpha() else None, f"“{said}” holds"

    def that_meet(self, node: syntax.Where) -> str:
        """To follow "the entries"."""
        test = self.in_place(node.test)
        if self._is_of_the_member(test):
            return f"marked “{self._trait(test)}”"
        if isinstance(test, syntax.Unary) and isinstance(test.op, ast.Not) and self._is_of_the_member(test.operand):
            return f"not marked “{self._trait(test.operand)}”"
        if isinstance(test, syntax.Compare) and type(test.ops[0]) not in (ast.In, ast.NotIn) and not test.ops[1:]:
            if self._is_of_the_member(test.left):
                return f"whose {self._trait(test.left)} is {self._meets(test)}"
            if self.references.get(test.left) is IT:
                other = self._at(SIGN, test.comparators[0])
                by_word = {ast.Eq: f"called {other}", ast.NotEq: f"other than {other}"}
                return by_word.get(type(test.ops[0]), f"that are {self._meets(test)}")
        return f"for which {self._at(NOT, test)}"

    def _meets(self, test: syntax.Compare) -> str:
        return _COMPARISONS[type(test.ops[0])] + self._at(SIGN, test.comparators[0])

    def _entries_in(self, node: Node) -> str | None:
        """Of a list, a part of one, or the flags of one: `in things whose size is 2`."""
        node = self.in_place(node)
        if isinstance(node, syntax.Field) and self.kinds.holder_of(node) is Kind.LIST:
            return f"in {self.whole(node.result)} marked “{self._trait(node)}”"
        if not self.kinds.is_a_list(node):
            return None
        if isinstance(node, syntax.Where):
            return f"in {self._all_rows(node.group) or self.whole(node.group)} {self.that_meet(node)}"
        return f"in {self.whole(node)}"

    def _all_rows(self, node: Node, whole: str = "") -> str | None:
        if isinstance(node, syntax.Call) and self.references[node.name] is ALL:
            return f"the {whole}{self.titled(self.references[node.arguments[0]].table)} table"
        return None

    def _those(self, node: Node) -> str:
        if entries := self._entries_in(node):
            return f"the entries {entries}"
        group, word, clause = self._selection(node)
        return f"those in {group} " + (f"who are {word}" if word else f"for whom {clause}")

    def _counted_group(self, node: Node) -> Node | None:
        if isinstance(node := self.in_place(node), syntax.Call):
            callee = self.references[node.name]
            if isinstance(callee, BuiltIn) and callee.takes(0) is Takes.GROUP_OR_FLAGS:
                group = self.in_place(self.analysis.arguments[node][0][1])
                found = self.analysis.types.get(self.references.get(group))
                is_group = isinstance(group, syntax.Where) or self._score(group) or (found and not found.dice)
                return group if is_group or self._entries_in(group) else None
        return None

    def _head_count(self, who: str, counted: Node) -> _Phrase:
        if entries := self._entries_in(counted):
            binds = _OPEN if isinstance(counted, syntax.Where) else COMPARISON
            return _Phrase(f"there is {'no' if who == 'nobody' else 'an'} entry {entries}", binds)
        if not isinstance(counted, syntax.Where | syntax.Field):
            return _Phrase(f"there is {who} in {self._at(ATOM, counted)}", COMPARISON)
        group, word, clause = self._selection(counted)
        if word:
            return _Phrase(f"{who} in {group} is {word}", COMPARISON)
        return _Phrase(f"there is {who} in {group} for whom {clause}", _OPEN)

    def _text(self, node: syntax.Text) -> str:
        text = ""
        for part in node.parts:
            words = part if isinstance(part, str) else self._placeholder(part)
            is_actor = isinstance(part, Node) and self.references.get(part) is ME
            text += words[:1].upper() + words[1:] if is_actor and text.rstrip()[-1:] in ".!?" else words
        return text

    def _placeholder(self, node: Node) -> str:
        """A blank to fill in is in brackets. Figures, dice and the actor read as part of the sentence."""
        if (value := self.constant(node)) is not None:
            return self._figure(value).words if isinstance(value, Group) else show_value(value)
        node = self.in_place(node)
        if isinstance(node, syntax.Call) and self.references[node.name] is AN:
            return f"a(n) {self._placeholder(*node.children())}"
        if isinstance(node, syntax.IfElse) and self._is_one_word(node.body) and self._is_one_word(node.orelse):
            usual, other = self._placeholder(node.body), self._placeholder(node.orelse)
            return f"{usual} (or, if {self._denial(node.test).at(_OPEN)}, {other})"
        words = self.say(node)
        is_plain = self.references.get(node) is ME or isinstance(node, syntax.Text) or _FIGURES.fullmatch(words)
        return words if is_plain else f"({words})"

    def _is_one_word(self, node: Node) -> bool:
        return isinstance(word := self.constant(node), str) and word.isalpha()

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

    def _call(self, node: syntax.Call) -> _Phrase:
        callee = self.references[node.name]
        if rows := self._all_rows(node, "whole "):
            return _Phrase(rows)
        if callee is ENTRY:
            own = ", ".join(f"{label_of(name.span.written)}: {self._at(NOT, one)}" for name, one in node.keywords)
            return _Phrase(self._at(SIGN, node.arguments[0]) + f" ({own})" * bool(own))
        if isinstance(callee, BuiltIn):
            given = self.analysis.arguments[node]
            if (counted := self._counted_group(node)) and (entries := self._entries_in(counted)):
                return _Phrase(f"the number of entries {entries}", _OPEN)
            if callee is COUNT and (members := self._members_that_meet(given[0][1])):
                return _Phrase(f"the number of {members}", _OPEN)
            said = [(at, self._argument(callee.takes(at), one, is_alone=len(given) == 1)) for at, one in given]
            words = callee.wording(*in_order(said))
            return _worded(re.sub("^whoever", "whichever", words) if self.kinds.picks_from_a_list(node) else words)
        if isinstance(callee, Action):
            arguments = [self._setting(self.references[name], value) for name, value in node.keywords]
        else:
            named = [f"{label_of(name.key)}: {self._at(NOT, value)}" for name, value in node.keywords]
            arguments = [*(self._at(NOT, one) for one in node.arguments), *named]
        words = self.titled(callee) + f" ({', '.join(arguments)})" * bool(arguments)
        if not node.actor:
            return _Phrase(words)
        each = "each of " * (node.actor in self.analysis.groups)
        return _Phrase(f"{words} by {each}{self._group(node.actor)}", _OPEN)

    def _members_that_meet(self, test: Node) -> str | None:
        """A group's scores are a pool, but no dice."""
        if not isinstance(test, syntax.Compare):
            return None
        if self.kinds.is_a_list(test.left):
            return f"entries in {self.whole(test.left)} that are {self._meets(test)}"
        if not isinstance(test.left, syntax.Field):
            return None
        if self.kinds.holder_of(test.left) is Kind.LIST:
            return f"entries in {self.whole(test.left.result)} whose {self._trait(test.left)} is {self._meets(test)}"
        if not (score := self._score(test.left)) or self.analysis.inferred.kinds.get(test.left) is not Kind.GROUP:
            return None
        return f"those in {self._at(ATOM, test.left.result)} whose {self.titled(score)} is {self._meets(test)}"

    def _group(self, node: Node) -> str:
        """For the end of a phrase, where a selection needs no brackets."""
        return self._at(_OPEN if isinstance(self.in_place(node), syntax.Where) else ATOM, node)

    def _setting(self, wanted: Input, value: Node) -> str:
        is_set = self.constant(value) is True
        if is_set or self._names_namesake(value, wanted):
            words = self.flag_setting(is_passed_on=not is_set) if wanted.type.kind is Kind.FLAG else None
            return f"{self.titled(wanted)}: {words}" if words else self.titled(wanted)
        return f"{self.titled(wanted)}: {self._at(NOT, value)}"

    def _argument(self, takes: Takes, node: Node, is_alone: bool) -> str:
        if takes in (Takes.TABLE, Takes.DECK):
            return self.titled(self.references[node])
        if takes is Takes.SIDES and isinstance(node, syntax.Listing):
            return f"faces {all_of([self._at(SIGN, face) for face in node.items])}"
        if takes is Takes.SIDES:
            return f"{self._at(ATOM, node)} sides"
        if takes is Takes.TEST and isinstance(node, syntax.Compare):
            shown = _COMPARISONS[type(node.ops[0])].replace("not ", "anything but ")
            return f"{self._at(ATOM, node.left)} that show {shown}{self._at(SIGN, node.comparators[0])}"
        if takes is Takes.GROUP_OR_FLAGS and self._score(node):
            return self._those(node)
        if takes is Takes.MEASURE and (score := self._members_score(node)):
            return self.titled(score)
        if takes is Takes.MEASURE and self._is_of_the_member(node) and (trait := self._trait(node)):
            return trait
        if takes is Takes.MEASURE and self.kinds.is_an_entry(node):
            return "value"
        if (
            takes in (Takes.POOL, Takes.POOL_OR_WORDS)
            and isinstance(node, syntax.Field)
            and self.kinds.holder_of(node) is Kind.LIST
        ):
            return self._of_all(self._trait(node) or "", node, as_a_sum=False)
        if takes in (Takes.GROUP, Takes.GROUP_OR_FLAGS) and is_alone:
            return self._group(node)
        phrase = self._number(node) if takes is Takes.NUMBER else self._phrase(node)
        return phrase.at(PRODUCT if is_alone else SIGN)


def _several(items: list[str]) -> _Phrase:
    return _Phrase(all_of(items) or "nothing", _OPEN if items[1:] else ATOM)


def _worded(words: str) -> _Phrase:
    return _Phrase(words, ATOM if DICE.fullmatch(words) else _OPEN)

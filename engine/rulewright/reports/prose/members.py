"""Characters, groups, entries and lists in words: what they have, and which of them are meant."""

import ast
from typing import TYPE_CHECKING

from rulewright.built_ins.making import ALL
from rulewright.built_ins.record import BuiltIn, Takes
from rulewright.domains.types import BELONGINGS, PEOPLE
from rulewright.model.lists import Trait
from rulewright.model.rules import IT, Input
from rulewright.model.values import Kind, Thing
from rulewright.notation import syntax
from rulewright.notation.formulas import ATOM, COMPARISON, NOT, SIGN
from rulewright.notation.syntax import Node
from rulewright.notation.words import label_of
from rulewright.reports.prose.phrases import COMPARISONS, OPEN, Phrase

if TYPE_CHECKING:
    from rulewright.reports.prose.formulas import Prose


class Members:
    def __init__(self, prose: "Prose") -> None:
        self.prose, self.analysis, self.references, self.kinds = prose, prose.analysis, prose.references, prose.kinds

    def score(self, node: Node) -> Thing | None:
        """The input or the value that it reads of a character or a group, if it does."""
        if (
            not isinstance(node, syntax.Field)
            or self.trait(node)
            or not (score := self.analysis.rules.score_called(node.name))
        ):
            return None
        return score if self.references.get(node.name) is score else None

    def trait(self, node: Node) -> str | None:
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

    def is_of_the_member(self, node: Node) -> bool:
        return isinstance(node, syntax.Field) and self.references.get(node.result) is IT

    def members_score(self, node: Node) -> Thing | None:
        return self.score(node) if self.is_of_the_member(node) else None

    def owned(self, title: str, owner: Node) -> str:
        thing = self.references.get(self.prose.in_place(owner))
        is_one = thing is IT or (isinstance(thing, Input) and thing.type.kind is Kind.CHARACTER)
        return f"{self.prose.say(owner)}'s {title}" if is_one else f"the {title} of {self.prose.at(ATOM, owner)}"

    def of_all(self, trait: str, node: syntax.Field, as_a_sum: bool) -> str:
        holder = self.prose.whole(node.result)
        return f"the total {trait} of {holder}" if as_a_sum else f"the {trait} of each entry in {holder}"

    def field(self, node: syntax.Field) -> Phrase:
        if (trait := self.trait(node)) and self.kinds.holder_of(node) is Kind.LIST:
            return Phrase(self.of_all(trait, node, as_a_sum=not self.kinds.holds_words(node)))
        if trait:
            return Phrase(self.owned(trait, node.result))
        if self._is_a_flag(node) and (clause := self.flag(node, holds=True)):
            return clause
        if score := self.score(node):
            return Phrase(self.owned(self.prose.titled(score), node.result))
        if node.name.key == "outcome":
            return self.prose.phrase(node.result)
        field = "the roll" if node.name.key == "roll" else self.analysis.rules.effect_title(node.name.span.written)
        return Phrase(f"{field} in {self.prose.at(ATOM, node.result)}")

    def _is_a_flag(self, node: Node) -> bool:
        found = (score := self.score(node)) and self.analysis.types.get(score)
        return bool(found and found.kind is Kind.FLAG)

    def flag(self, node: Node, holds: bool) -> Phrase | None:
        """A clause, if the test is only a flag of one character or one entry."""
        if not isinstance(node, syntax.Field) or self.kinds.holder_of(node) in (Kind.GROUP, Kind.LIST):
            return None
        if trait := self.trait(node):
            return Phrase(f"{self.prose.whole(node.result)} is {'not ' * (not holds)}marked “{trait}”", COMPARISON)
        if not (score := self.score(node)):
            return None
        who, (word, clause) = self.prose.whole(node.result), self._flag_words(score, holds)
        return Phrase(f"{who} is {word}" if word else f"{clause} for {who}", COMPARISON)

    def _flag_words(self, flag: Thing, holds: bool) -> tuple[str | None, str]:
        """To follow "is", if it is one word; and as a clause."""
        word = flag.title.lower() if flag.title.istitle() else flag.title
        said = self.prose.mention(flag, word)
        clause = f"“{said}” holds" if holds else f"“{said}” does not hold"
        return "not " * (not holds) + said if word.isalpha() else None, clause

    def total(self, node: Node) -> Phrase | None:
        """Of a group's scores, where one number is wanted."""
        if not (
            isinstance(node, syntax.Field) and self.kinds.holder_of(node) is Kind.GROUP and (score := self.score(node))
        ):
            return None
        if self._is_a_flag(node):
            return Phrase(f"the number of {self.those(node)}", OPEN)
        return Phrase(self.of_all(self.prose.titled(score), node, as_a_sum=True))

    def _selection(self, node: Node) -> tuple[str, str | None, str]:
        """Of `group where test` or `group.flag`: the group, the test as one word if it is one, and as a clause."""
        assert isinstance(node, syntax.Where | syntax.Field)
        group, *test = node.children()
        denied = (
            test[0].operand if test and isinstance(test[0], syntax.Unary) and isinstance(test[0].op, ast.Not) else None
        )
        flag = self.members_score(denied or test[0]) if test else self.score(node)
        if not flag:
            return self.prose.at(ATOM, group), None, self.prose.at(NOT, test[0])
        return self.prose.at(ATOM, group), *self._flag_words(flag, holds=not denied)

    def that_meet(self, node: syntax.Where) -> str:
        """To follow "the entries"."""
        test = self.prose.in_place(node.test)
        if self.is_of_the_member(test):
            return f"marked “{self.trait(test)}”"
        if isinstance(test, syntax.Unary) and isinstance(test.op, ast.Not) and self.is_of_the_member(test.operand):
            return f"not marked “{self.trait(test.operand)}”"
        if isinstance(test, syntax.Compare) and type(test.ops[0]) not in (ast.In, ast.NotIn) and not test.ops[1:]:
            if self.is_of_the_member(test.left):
                return f"whose {self.trait(test.left)} is {self._meets(test)}"
            if self.references.get(test.left) is IT:
                other = self.prose.at(SIGN, test.comparators[0])
                by_word = {ast.Eq: f"called {other}", ast.NotEq: f"other than {other}"}
                return by_word.get(type(test.ops[0]), f"that are {self._meets(test)}")
        return f"for which {self.prose.at(NOT, test)}"

    def _meets(self, test: syntax.Compare) -> str:
        return COMPARISONS[type(test.ops[0])] + self.prose.at(SIGN, test.comparators[0])

    def entries_in(self, node: Node) -> str | None:
        """Of a list, a part of one, or the flags of one: `in things whose size is 2`."""
        node = self.prose.in_place(node)
        if isinstance(node, syntax.Field) and self.kinds.holder_of(node) is Kind.LIST:
            return f"in {self.prose.whole(node.result)} marked “{self.trait(node)}”"
        if not self.kinds.is_a_list(node):
            return None
        if isinstance(node, syntax.Where):
            return f"in {self.all_rows(node.group) or self.prose.whole(node.group)} {self.that_meet(node)}"
        return f"in {self.prose.whole(node)}"

    def all_rows(self, node: Node, whole: str = "") -> str | None:
        if isinstance(node, syntax.Call) and self.references[node.name] is ALL:
            return f"the {whole}{self.prose.titled(self.references[node.arguments[0]].table)} table"
        return None

    def those(self, node: Node) -> str:
        if entries := self.entries_in(node):
            return f"the entries {entries}"
        group, word, clause = self._selection(node)
        return f"those in {group} " + (f"who are {word}" if word else f"for whom {clause}")

    def counted_group(self, node: Node) -> Node | None:
        if isinstance(node := self.prose.in_place(node), syntax.Call):
            callee = self.references[node.name]
            if isinstance(callee, BuiltIn) and callee.takes(0) is Takes.GROUP_OR_FLAGS:
                group = self.prose.in_place(self.analysis.arguments[node][0][1])
                found = self.analysis.types.get(self.references.get(group))
                is_group = isinstance(group, syntax.Where) or self.score(group) or (found and not found.dice)
                return group if is_group or self.entries_in(group) else None
        return None

    def head_count(self, who: str, counted: Node) -> Phrase:
        if entries := self.entries_in(counted):
            binds = OPEN if isinstance(counted, syntax.Where) else COMPARISON
            return Phrase(f"there is {'no' if who == 'nobody' else 'an'} entry {entries}", binds)
        if not isinstance(counted, syntax.Where | syntax.Field):
            return Phrase(f"there is {who} in {self.prose.at(ATOM, counted)}", COMPARISON)
        group, word, clause = self._selection(counted)
        if word:
            return Phrase(f"{who} in {group} is {word}", COMPARISON)
        return Phrase(f"there is {who} in {group} for whom {clause}", OPEN)

    def members_that_meet(self, test: Node) -> str | None:
        """A group's scores are a pool, but no dice."""
        if not isinstance(test, syntax.Compare):
            return None
        if self.kinds.is_a_list(test.left):
            return f"entries in {self.prose.whole(test.left)} that are {self._meets(test)}"
        if not isinstance(test.left, syntax.Field):
            return None
        if self.kinds.holder_of(test.left) is Kind.LIST:
            return (
                f"entries in {self.prose.whole(test.left.result)} whose {self.trait(test.left)} is {self._meets(test)}"
            )
        if not (score := self.score(test.left)) or self.analysis.inferred.kinds.get(test.left) is not Kind.GROUP:
            return None
        return (
            f"those in {self.prose.at(ATOM, test.left.result)} whose {self.prose.titled(score)} is {self._meets(test)}"
        )

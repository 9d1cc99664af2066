"""Decides which names are written out in place, and links the others."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from rulewright.checking.analysis import Analysis
from rulewright.model.forms import By, Form
from rulewright.model.passages import Passage
from rulewright.model.rules import ME, Action, Input, Outcome
from rulewright.model.values import Definition, Table, Thing
from rulewright.notation.syntax import Call, Field, IfElse, Lookup, Name, Node, head_of
from rulewright.reports.handout.notes import has_notes, mark
from rulewright.reports.handout.timing import outdated, reads_any, set_by
from rulewright.reports.links import link
from rulewright.reports.outcome_ranges import cell_for
from rulewright.reports.passages import fill
from rulewright.reports.prose import Prose
from rulewright.reports.rich_text import Rich

INPUTS = "what-you-need-to-know"
# In parts of a formula. A longer one is easier to read under a name of its own.
_LONGEST_IN_PLACE = 9


class Wording(Prose):
    """`mentioned` gathers what it has named, which the handout must then define."""

    def __init__(
        self, analysis: Analysis, figures: Mapping[Thing, str], given: Collection[Input] = (), own_words: bool = True
    ) -> None:
        """`given` are the scores on the sheet that `figures` come from. Without `own_words`, it uses no `rule`."""
        super().__init__(analysis)
        self.figures, self.given, self.own_words = figures, given, own_words
        self._filled: dict[Passage, Rich] = {}
        self.mentioned: set[Thing] = set()
        rules = analysis.rules
        self.anchors = {thing: f"rule-{thing.key}" for thing in rules.names.values()}
        self.anchors |= {thing: f"borrowed-{number}" for number, thing in enumerate(rules.borrowed.unseen, 1)}
        placed = {one for chapter in rules.chapters for one in chapter.contents}
        self.anchors |= {wanted: INPUTS for wanted in rules.inputs.values() if wanted not in placed}
        # By where it is written, as each outcome has a copy of its action's effects and text.
        self.reads: dict[object, dict[object, Thing]] = defaultdict(dict)
        # What each table is looked up by.
        self.keys: dict[object, list[Node]] = defaultdict(list)
        self.fields: set[str] = set()
        for thing in rules.things():
            for node in (node for formula in thing.formulas() for node in formula.walk()):
                self.reads[self.references.get(head_of(node))][node.span] = thing
                if isinstance(node, Field):
                    self.fields.add(node.name.key)
                elif isinstance(node, Lookup):
                    self.keys[self.references.get(node.table)].append(node.key)
        self.row: tuple[Action, Outcome] | None = None
        self._standing_out: dict[Definition, bool] = {}

    def passage(self, what: Thing | Passage) -> Rich:
        """Its `rule`, filled in."""
        if not (passage := what if isinstance(what, Passage) else what.notes.rule):
            return Rich(())
        if passage not in self._filled:
            self._filled[passage] = fill(passage, self, self._scores, 3 if passage is what else 4)
        return self._filled[passage]

    @cached_property
    def _scores(self) -> dict[Thing, str]:
        """Those that can only be the reader's own, and that `mention` gives no figure."""
        own = (one for one in self.figures if (one in self.given if isinstance(one, Input) else self.analysis.roles))
        roles = self.analysis.roles.values()
        of_others = {score for role in roles for owner, score in role.reads if owner is not ME and not score.shared}
        return {one: self.figures[one] for one in own if of_others.isdisjoint(self.analysis.needed_by(one))}

    def rule_of(self, thing: Thing) -> Rich | None:
        return self.passage(thing) if self.own_words and thing.notes.rule else None

    def turn_to(self, row: tuple[Action, Outcome] | None) -> None:
        self.row = row
        self.constants.known.clear()

    def mention(self, thing: Thing, words: str) -> str:
        self.mentioned.add(thing)
        linked = link(self.anchors[thing], words) if thing in self.anchors else words
        # Where there are several characters, a score may be somebody else's.
        is_yours = thing in self.figures and not self.analysis.roles and not isinstance(thing, Input)
        return f"{linked} [{self.figures[thing]}]" if is_yours else linked

    def stands_for(self, name: Name) -> Node | None:
        thing = self.references.get(name)
        if not isinstance(thing, Definition) or thing.parameters is not None or thing.role not in ("value", "effect"):
            return None
        if thing.role == "effect":
            return thing.value if self.is_told_in_place(thing) else None
        if self.constant(thing.value) is not None or self._is_used_in_one_place(thing):
            return thing.value
        return self._cell_for_this_row(thing)

    def is_told_in_place(self, effect: Definition) -> bool:
        if not self.row or self.constant(effect.value) is not None:
            return bool(self.row)
        if isinstance(effect.value, Form) or effect in self._outdated:
            return False
        is_read_once = self._reads_in_row(effect) <= 1
        if self.shows_dice(effect.value):
            # Dice that are printed twice would be rolled twice.
            return is_read_once and self._reads_in_text(effect) == 1
        return is_read_once or isinstance(effect.value, Name)

    def needs_its_own_line(self, effect: Definition) -> bool:
        """It does unless the text tells it, and no other action asks for it by its title."""
        if not (self._reads_in_text(effect) and self.is_told_in_place(effect)):
            return True
        is_called = self.row is not None and bool(self.reads[self.row[0]])
        return is_called and effect.key in self.fields and not self.shows_dice(effect.value)

    def reports_on(self, outcome: Outcome, text: Node) -> bool:
        """Whether the text reads what the outcome sets, or an effect that is printed apart from it."""
        named = (self.references.get(node) for node in text.walk())
        effects = (one for one in named if isinstance(one, Definition) and one.role == "effect")
        is_apart = any(not self.is_told_in_place(one) for one in effects)
        return is_apart or reads_any(self.analysis, text, set_by(self.analysis, [outcome]))

    @cached_property
    def _outdated(self) -> set[Definition]:
        return set(outdated(self.analysis))

    def _reads_in_text(self, effect: Definition) -> int:
        return self._count(effect, filter(None, [self.row[1].text])) if self.row else 0

    def _stands_out(self, value: Definition) -> bool:
        if value not in self._standing_out:
            self._standing_out[value] = bool(has_notes([value]) or mark(value, value.value))
        return self._standing_out[value]

    def _is_used_in_one_place(self, value: Definition) -> bool:
        if len(self.reads[value]) != 1 or value in self.figures or self._stands_out(value):
            return False
        if value in self.analysis.rolls and (value in self.anchors or self.analysis.roles):
            return False  # Its one reader may be worked out many times, on the same dice.
        if value in self._outdated:
            return False
        is_score = value in self.anchors and (self.analysis.roles or value.notes.title)
        if is_score or isinstance(value.value, Form):
            return False
        parts = list(value.value.walk())
        needs_brackets = value.notes.title and any(isinstance(part, Call | IfElse | Lookup) for part in parts)
        return not needs_brackets and len(parts) <= _LONGEST_IN_PLACE

    def shows_dice(self, formula: Node) -> bool:
        plain = self._plain_cells(formula)
        for node in (node for node in formula.walk() if node not in plain):
            other = self.stands_for(node) if isinstance(node, Name) else None
            is_a_table = isinstance(node, Name) and isinstance(self.references.get(node), Table)
            if self.analysis.is_rolled_at(node) or (other and self.shows_dice(other)):
                return True
            if is_a_table and self.references[node] in self.analysis.rolls:
                return True
        return False

    def throws_dice(self, value: Definition) -> bool:
        """To read an answer, or what a step has rolled, is no throw."""
        needs = self.analysis.needs.get(value, ())
        values = (one for one in needs if isinstance(one, Definition) and one.role != "step")
        thrown = set(self.analysis.rolled_in(value.value)) - self._plain_cells(value.value)
        return bool(thrown) or any(map(self.throws_dice, values))

    def _plain_cells(self, formula: Node) -> set[Node]:
        """The lookups, and their tables' names, that can come to no dice, though the table has some."""
        fields = {node.result: node.name.span.written for node in formula.walk() if isinstance(node, Field)}
        plain: set[Node] = set()
        for node in (node for node in formula.walk() if isinstance(node, Lookup)):
            if isinstance(table := self.references.get(node.table), Table):
                column = self.constant(node.column) if node.column else fields.get(node)
                at = table.columns.find(column) if table.columns and column is not None else None
                cells = (cell for row in table.rows for cell in (row.cells if at is None else [row.cells[at]]))
                plain |= {node, node.table} if not any(map(self.analysis.can_roll, cells)) else set()
        return plain

    def _reads_in_row(self, thing: Thing) -> int:
        if not self.row:
            return 0
        outcome = self.row[1]
        return self._count(thing, [*outcome.formulas(), *(effect.value for effect in outcome.effects.values())])

    def _count(self, thing: Thing, formulas: Iterable[Node]) -> int:
        return sum(self.references.get(node) is thing for formula in formulas for node in formula.walk())

    def _cell_for_this_row(self, value: Definition) -> Node | None:
        """Of a value that goes by the roll, if the outcome at hand leaves it only one row."""
        if not (self.row and isinstance(by := value.value, By)) or self._stands_out(value):
            return None
        action, outcome = self.row
        if not (cell := cell_for(self.analysis, action, outcome, by)):
            return None
        is_read_elsewhere = any(
            reader is not action and getattr(reader, "role", None) != "effect" for reader in self.reads[value].values()
        )
        is_repeated = (is_read_elsewhere or self._reads_in_row(value) > 1) and self.shows_dice(cell)
        return None if is_repeated else cell

    def flag_setting(self, is_passed_on: bool) -> str:
        """A flag that is always set must not look like one that is only passed on."""
        return "as chosen" if is_passed_on else "always"

"""Makes one tree of a ruleset: joins its files, brings in what it borrows, and applies its house rules."""

from collections.abc import Callable

from rulewright.loading import tree
from rulewright.loading.borrowing import Borrower, named_entries
from rulewright.loading.build_actions import defined_twice
from rulewright.loading.chapters import CHAPTERS, join_chapters
from rulewright.loading.files import Document, Stack
from rulewright.loading.house_rules import apply_house_rules
from rulewright.loading.libraries import Stock, Workshop
from rulewright.loading.schema import SECTIONS
from rulewright.loading.shape import check_shape
from rulewright.loading.tree import Entry, Mapping, Scalar, entries_of, key_of, lost_in
from rulewright.model.rules import Layer
from rulewright.notation.words import fold_word
from rulewright.problems import Report


class Assembler(dict[Stack, Stock]):
    def __init__(self, layer_of: Callable[[Document], Layer], drafts: Workshop, lost: set[str], report: Report) -> None:
        self.layer_of = layer_of
        self.drafts = drafts
        self.lost = lost
        self.report = report

    def __missing__(self, stack: Stack) -> Stock:
        base, *house_rules = documents = list(stack.documents.values())
        self.lost.update(stack.lost)
        for file in (file for document in documents for file in document.trees) if self.report.failed else ():
            self.lost.update(lost_in(file, apart_from=_actions_in(file)))
        joined = join_files(base.trees, SECTIONS, self.report)
        patches = [file for document in house_rules for file in document.trees]
        own, patching = (frozenset(file.span.source for file in files) for files in (base.trees, patches))
        stock = self[stack] = Stock(joined, self.layer_of(base), own | patching, patching)
        before = stock.entries = named_entries(joined)
        defined = {key_of(key) for file in patches for key, _ in entries_of(file.get("inputs"))}
        borrower = Borrower(stock, defined, self.drafts, self.lost, self.report)
        loans = [(self[loan.stack], loan) for document in documents for loan in document.loans]
        named = [borrower.take_named(source, loan.names) for source, loan in loans]
        for (source, loan), slots in zip(loans, named, strict=True):
            with self.report.catching(loan.span):
                borrower.join(source, slots, loan.span)
        cast = {fold_word(key.text) for file in patches for key, _ in entries_of(file.get("characters"))}
        borrower.join_characters({source: loan.span for source, loan in loans}, cast)
        if house_rules:
            stock.root, stock.amendments = apply_house_rules(joined, house_rules, self.lost, self.report)
            root = stock.root
            _check_changed(root, joined, self.report)
            self.lost.update(lost_in(root, apart_from=_actions_in(root)) if self.report.failed else ())
            stock.entries = named_entries(root)
            stock.owned.update(key for key in stock.links if stock.entries.get(key) != before.get(key))
        borrower.check_types()
        return stock


def _actions_in(file: Mapping) -> list[tree.Element]:
    return [action for _, action in entries_of(file.get("actions")) if isinstance(action, Mapping)]


def join_files(trees: list[Mapping], sections: tuple[str, ...], report: Report) -> Mapping:
    start = trees[0].span
    joined = {}
    for section in sections:
        if section == CHAPTERS:
            joined[section] = join_chapters(start, (file.get(section) for file in trees))
            continue
        entries: dict[str, Entry] = {}
        for entry in (entry for file in trees for entry in entries_of(file.get(section))):
            if (earlier := entries.setdefault(entry.key.text, entry)) is not entry:
                defined_twice(earlier.key.span, entry.key.span, report)
        joined[section] = Entry(Scalar(start._replace(text=section)), Mapping(start, entries))
    return Mapping(start, joined)


def _check_changed(root: Mapping, base: Mapping, report: Report) -> None:
    """Validate what house rules touched, and the values that they keep as `old`; the rest has been validated."""
    for section, (key, node) in list(root.entries.items()):
        before = set(entries_of(base.get(section)))
        assert isinstance(node, Mapping), "no path can replace a whole section"
        touched = node.but(entries={text: entry for text, entry in node.entries.items() if entry not in before})
        check_shape(Mapping(root.span, {section: Entry(key, touched)}), report)
        root.entries[section] = Entry(key, node.but(entries=node.entries | touched.entries))
        _check_replaced(touched, report)


def _check_replaced(changed: tree.Element, report: Report) -> None:
    for node in changed.walk():
        if isinstance(node.old, Mapping):
            name = Scalar(node.old.span._replace(text="old"))
            values = Mapping(node.span, {"old": Entry(name, node.old)})
            check_shape(Mapping(node.span, {"values": Entry(name, values)}), report)
        if node.old:
            _check_replaced(node.old, report)

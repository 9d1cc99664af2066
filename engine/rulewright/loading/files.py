"""Reads a ruleset's files: the main one, those that it includes, and those that it extends or uses."""

from collections.abc import Iterator
from copy import copy
from pathlib import Path, PurePath
from typing import NamedTuple

from rulewright import limits
from rulewright.loading.chapters import CHAPTERS
from rulewright.loading.locations import display_name, is_rule_file, locate
from rulewright.loading.reader import Allowance, read_yaml
from rulewright.loading.schema import PATCH_KEYS, TOP_LEVEL_KEYS
from rulewright.loading.shape import check_shape, empty_value
from rulewright.loading.storage import DISK, Storage
from rulewright.loading.tree import (
    Dropped,
    Element,
    Mapping,
    Scalar,
    entries_of,
    is_empty,
    is_whole,
    items_of,
    names_in,
)
from rulewright.notation.numbers import parse_number
from rulewright.notation.words import parse_flag
from rulewright.problems import Code, Mistake, Report, Source, Span
from rulewright.problems.hints import Rewording
from rulewright.problems.wording import closest, did_you_mean, listed, quoted

FORMAT = 1
SHEET_HINT = "If it is a character sheet, give it to `roll` or `odds` with `--sheet`, which checks it."


class Document(NamedTuple):
    """A main file and its includes: a base ruleset, or one house rule."""

    path: Path
    trees: list[Mapping]
    # Itself and all that it extends, at any remove.
    builds_on: frozenset[Source]
    root: Path
    is_house_rule: bool
    loans: list["Loan"]


class Loan(NamedTuple):
    """An entry of `use`."""

    span: Span
    stack: "Stack"
    names: Element


def read_source(path: Path, allowance: Allowance, storage: Storage) -> Source:
    name = display_name(path)
    try:
        data = storage.read(path, allowance.bytes + 1)
    except OSError as error:
        raise Mistake(Code.BAD_FILE, f"{quoted(name)} cannot be read: {error.strerror}.") from None
    allowance.bytes -= len(data)
    if allowance.bytes < 0:
        allowance.bytes = 0
        message = f"With {quoted(name)}, the files are past the limit of {limits.FILE_BYTES // 10**6} MB."
        raise Mistake(Code.LIMIT, message, span=Span(Source(name, b""), 0, 0))
    return Source(name, data)


class Stack:
    """The documents of one ruleset, in the order in which they apply."""

    def __init__(self, report: Report, storage: Storage = DISK, has_optional: bool = True) -> None:
        self.has_optional = has_optional
        # The included files that are `optional`, whether they are left out or not.
        self.optional: list[Path] = []
        # The names in those that are left out.
        self.left_out: set[str] = set()
        self.report = report
        self.storage = storage
        self.allowance = Allowance()
        self.documents: dict[Path, Document] = {}
        self.files: list[Path] = []
        # False once a file is lost, when what follows from the rest would mislead.
        self.whole = True
        # The names in files that could not be read.
        self.lost: set[str] = set()
        self._opening: list[Path] = []
        self._trees: dict[Path, Mapping | None] = {}
        self._sources: dict[Path, Stack] = {}

    def add(self, path: Path) -> Document | None:
        """Read `path` after all that it extends; None if it cannot be used."""
        resolved = self.storage.resolve(path)
        if resolved in self.documents:
            return self.documents[resolved]
        if resolved in self._opening:
            circle = [opened.name for opened in self._opening[self._opening.index(resolved) :]]
            raise Mistake(Code.CIRCLE, f"`extends` and `use` go round in a circle, through {listed(circle)}.")
        if len(self._opening) >= limits.FORMULA_DEPTH:
            raise Mistake(
                Code.LIMIT, f"`extends` and `use` are nested past the limit of {limits.FORMULA_DEPTH} levels."
            )
        main = self._tree(path)
        if main is None:
            self.whole = False
            return None
        self._refuse(main, ("optional",), "belongs in an included file", "Move it there, or take it away.")
        self._opening.append(resolved)
        bases, loans = self._bases(main, path), self._loans(main, path)
        self._opening.pop()
        trees = [main, *self._includes(main, path)]
        sources = frozenset(tree.span.source for tree in trees)
        for source in sources:
            source.is_house_rule = "extends" in main.entries
        if "extends" not in main.entries and main.damaged and any(key in main.entries for key in PATCH_KEYS):
            self.whole = False
        elif "extends" not in main.entries:
            self._refuse(main, PATCH_KEYS, "needs `extends`", "Add `extends:` with the ruleset that this changes.")
        builds_on = sources.union(*(base.builds_on for base in bases))
        root = bases[0].root if bases else resolved
        document = self.documents[resolved] = Document(path, trees, builds_on, root, bool(bases), loans)
        return document

    def _loans(self, main: Mapping, path: Path) -> list[Loan]:
        loans, entries = [], entries_of(main.get("use"))
        for key, names in entries:
            with self.report.catching(key.span):
                if not (items_of(names) and is_whole(names)):
                    hint = "List what to borrow, as in `[check, fall]`. To take the whole game, write `extends`."
                    raise Mistake(Code.EMPTY_VALUE, f"Nothing is named to borrow from {quoted(key.text)}.", hint)
                source = self._source(locate(key.text, path.parent, self.storage))
                loans += [Loan(key.span, source, names)] * source.whole
        self.whole &= len(loans) == len(entries) and is_whole(main.get("use"))
        return loans

    def _source(self, path: Path) -> "Stack":
        """It has documents of its own, and shares the files that have been read and the limits on them."""
        if (resolved := self.storage.resolve(path)) not in self._sources:
            source = copy(self)
            source.documents, source.whole = {}, True
            source.add(path)
            self._sources[resolved] = source
        return self._sources[resolved]

    def _tree(self, path: Path) -> Mapping | None:
        if (resolved := self.storage.resolve(path)) not in self._trees:
            self._trees[resolved] = self._read(path)
        return self._trees[resolved]

    def _read(self, path: Path) -> Mapping | None:
        self.files.append(path)
        tree = read_yaml(read_source(path, self.allowance, self.storage), self.report, self.allowance)
        if not isinstance(tree, Mapping):
            self.lost |= tree.lost
            if not isinstance(tree, Dropped):
                hint = "It has keys such as `title:` and `actions:` at the start of their lines."
                self.report.error(tree.span, Code.WRONG_SHAPE, "This does not look like a rule file.", hint)
            return None
        if _is_a_sheet(tree):
            self.report.error(tree.span, Code.WRONG_SHAPE, "This does not look like a rule file.", SHEET_HINT)
            return None
        if not self._format_is_known(tree.get("format")):
            return None
        check_shape(tree, self.report)
        return tree

    def _format_is_known(self, node: Element | None) -> bool:
        version = parse_number(node.text[:20]) if isinstance(node, Scalar) else FORMAT
        if node and version is not None and version > FORMAT:
            message = f"This file is in format {node.span.text}, and this Rulewright reads up to format {FORMAT}."
            self.report.error(node.span, Code.NEWER_FORMAT, message, "Upgrade Rulewright.")
            return False
        if node and version != FORMAT:
            self.report.error(node.span, Code.WRONG_SHAPE, "This is not a version of the format.", "Write `format: 1`.")
        return True

    def _bases(self, main: Mapping, path: Path) -> list[Document]:
        extends = main.get("extends")
        if extends and not items_of(extends):
            self.report.error(*empty_value(main.entries["extends"].key))
            self.whole = False
        bases: list[Document] = []
        for item in items_of(extends):
            with self.report.catching(item.span):
                if isinstance(item, Scalar) and (base := self.add(locate(item.text, path.parent, self.storage))):
                    require_same_root(base, bases[0] if bases else base)
                    bases.append(base)
        self.whole &= len(bases) == len(items_of(extends))
        return bases

    def _includes(self, main: Mapping, path: Path) -> Iterator[Mapping]:
        seen = {self.storage.resolve(path)}
        self.whole &= is_whole(main.get("include"))
        for item in items_of(main.get("include")):
            try:
                for file in included_files(item, path, self.storage):
                    if (resolved := self.storage.resolve(file)) not in seen:
                        seen.add(resolved)
                        if tree := self._tree(file):
                            self._refuse(
                                tree, ("include", "extends", "use"), "belongs in the main file", "Move it there."
                            )
                            if "extends" not in main.entries:
                                self._refuse(tree, PATCH_KEYS, "needs `extends`", "Add `extends:` to the main file.")
                            if not self._is_optional(tree, file) or self.has_optional:
                                yield tree
                            else:
                                self.left_out |= names_in(tree)
                        self.whole &= tree is not None or "extends" not in main.entries
            except Mistake as mistake:
                self.report.note(mistake, item.span)
                self.whole = False

    def _is_optional(self, tree: Mapping, file: Path) -> bool:
        node = tree.get("optional")
        flag = parse_flag(node.text) if isinstance(node, Scalar) else False
        if node and flag is None:
            self.report.error(node.span, Code.WRONG_SHAPE, f"{quoted(node.span.text)} is not `yes` or `no`.")
        self.optional += [file] * bool(flag)
        return bool(flag)

    def _refuse(self, tree: Mapping, keys: tuple[str, ...], reason: str, hint: str) -> None:
        if key := next((key for key in tree.entries if key in keys), None):
            self.report.error(tree.entries[key].key.span, Code.UNKNOWN_KEY, f"`{key}` {reason}.", hint)
            self.whole = False


def _is_a_sheet(tree: Mapping) -> bool:
    has_only_scalars = all(isinstance(node, Scalar) or key == "notes" for key, (_, node) in tree.entries.items())
    return len(tree.entries) > 1 and has_only_scalars and tree.entries.keys() & set(TOP_LEVEL_KEYS) <= {CHAPTERS}


def require_same_root(document: Document, other: Document) -> None:
    if document.root != other.root:
        name, root, other_root = (display_name(path) for path in (document.path, document.root, other.root))
        what = f"builds on `{root}`" if document.is_house_rule else "is a ruleset of its own"
        hint = "House rules only stack if `extends` leads each of them to the same ruleset."
        raise Mistake(Code.DIFFERENT_ROOTS, f"`{name}` {what}, so it cannot go on top of `{other_root}`.", hint)


def included_files(item: Element, main: Path, storage: Storage) -> list[Path]:
    if not isinstance(item, Scalar) or is_empty(item):
        return []
    folder, pattern = main.parent, PurePath(item.text.replace("\\", "/"))
    outside = Mistake(Code.BAD_FILE, "`include` only reads files below the main file's folder.", "Move the file there.")
    if pattern.anchor or ".." in pattern.parts:
        raise outside
    named = folder / pattern
    matches = [named] if is_rule_file(named, storage) else storage.glob(folder, pattern.as_posix())
    # Editors and archivers leave hidden twins, such as `._rules.yaml`, that a `*` is not meant to match.
    shown = [file for file in matches if file.name == pattern.name or not file.name.startswith(".")]
    files = [file for file in shown if is_rule_file(file, storage) and storage.resolve(file) != storage.resolve(main)]
    if any(not storage.resolve(file).is_relative_to(storage.resolve(folder)) for file in files):
        raise outside
    if not files:
        others = [
            file.relative_to(folder).as_posix()
            for depth in ("*", "*/*")
            for file in storage.glob(folder, f"{depth}.y*ml")
            if file != main
        ]
        typed = item.text if pattern.suffix else f"{item.text}.yaml"
        hint = (meant := closest(typed, others)) and did_you_mean(typed, meant, others, Rewording(meant))
        raise Mistake(Code.BAD_FILE, f"No other YAML file matches {quoted(item.text)}.", hint)
    return files

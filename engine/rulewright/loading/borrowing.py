"""Brings what `use` names into a ruleset's tree, with the inputs, the effects and the characters that it reaches."""

from collections import defaultdict

from rulewright.loading.borrowed_characters import characters_named_in, with_our_inputs
from rulewright.loading.build_actions import defined_twice
from rulewright.loading.libraries import Link, Slot, Stock, Workshop, calls_new
from rulewright.loading.tree import Element, Entry, Mapping, Scalar, entries_of, items_of, key_of
from rulewright.model.rules import Action, Input
from rulewright.model.values import Thing
from rulewright.notation.words import fold_word
from rulewright.problems import Code, Mistake, Report, Span
from rulewright.problems.wording import quoted, suggest

NAMED_SECTIONS = ("tables", "ladders", "inputs", "values", "actions")


def named_entries(root: Mapping) -> dict[str, tuple[str, Entry]]:
    """Of two with one name, the first."""
    found: dict[str, tuple[str, Entry]] = {}
    for section in NAMED_SECTIONS:
        for entry in entries_of(root.get(section)):
            found.setdefault(key_of(entry.key), (section, entry))
    return found


def effect_entries(root: Mapping) -> dict[str, Entry]:
    return {key_of(entry.key): entry for entry in entries_of(root.get("effects"))}


class Borrower:
    """`drafts` builds a source's things only to see what they reach. Their mistakes are reported when they are used."""

    def __init__(self, stock: Stock, defined: set[str], drafts: Workshop, lost: set[str], report: Report) -> None:
        """`defined` are the names that its house rules will add."""
        self.stock = stock
        self.defined = defined
        self.drafts = drafts
        self.lost = lost
        self.report = report
        self._own_effects = set(effect_entries(stock.root))
        self._reached: dict[Stock, list[Thing]] = defaultdict(list)

    def take_named(self, source: Stock, names: Element) -> list[Slot]:
        pairs = entries_of(names) if isinstance(names, Mapping) else [(item, item) for item in items_of(names)]
        slots = []
        for ours, theirs in pairs:
            if isinstance(ours, Scalar) and isinstance(theirs, Scalar):
                try:
                    slots.append(self._take(source, ours, theirs if theirs.text else ours))
                except Mistake as mistake:
                    self.report.note(mistake, theirs.span)
                    self.lost.add(key_of(ours))
        return [slot for slot in slots if slot]

    def _take(self, source: Stock, ours: Scalar, theirs: Scalar) -> Slot | None:
        key, link = key_of(ours), Link(source, key_of(theirs))
        if link.key not in source.entries:
            hint = suggest(theirs.text, [entry.key.text.partition("(")[0] for _, entry in source.entries.values()])
            if key in source.entries:
                hint = f"Your name for it comes first: `{theirs.text}: {ours.text}`."
            raise Mistake(Code.UNKNOWN_NAME, f"`{source.layer.name}` has nothing called {quoted(theirs.text)}.", hint)
        if any(link in links for links in self.stock.links.values()):
            raise Mistake(Code.DEFINED_TWICE, f"{quoted(theirs.text)} is borrowed twice.", "Give it one name.")
        section, (written, node) = source.entries[link.key]
        if key in self.stock.entries:
            hint = f"Borrow it under another name, as in `{{their_{theirs.text}: {theirs.text}}}`."
            where = self.stock.entries[key][1].key.span.where
            raise Mistake(Code.DEFINED_TWICE, f"{quoted(ours.text)} is already a name ({where}).", hint)
        _, bracket, parameters = written.text.partition("(")
        renamed = Scalar(ours.span.saying(ours.text.partition("(")[0] + bracket + parameters))
        self._add(section, Entry(written if key == link.key else renamed, node), link)
        return source.as_it_is.find(link.key)

    def _add(self, section: str, entry: Entry, link: Link | None) -> None:
        holder = self.stock.root.get(section)
        assert isinstance(holder, Mapping)
        holder.entries[entry.key.text] = entry
        if link:
            self.stock.entries[key_of(entry.key)] = section, entry
            self.stock.links[key_of(entry.key)] = [link]
            self.stock.loaned.add(key_of(entry.key))

    def join(self, source: Stock, start: list[Slot], span: Span) -> None:
        """`span` is where the source is named."""
        reached = dict(self.drafts.reach(start))
        self._reached[source] += filter(None, map(self.drafts.__getitem__, reached))
        linked = {link for links in self.stock.links.values() for link in links}
        for key, (section, entry) in source.entries.items():
            if section == "inputs" and Link(source, key) not in linked and source.as_it_is.find(key) in reached:
                with self.report.catching(span):
                    self._join_input(Link(source, key), entry)
        actions = [thing for slot in reached if isinstance(thing := self.drafts[slot], Action)]
        are_set = {name for action in actions for outcome in action.outcomes for name in outcome.effects}
        ours = effect_entries(self.stock.root)
        for key, entry in effect_entries(source.root).items():
            if key in are_set and key not in self._own_effects:
                with self.report.catching(span):
                    self._join_effect(entry, ours.get(key))

    def join_characters(self, spans: dict[Stock, Span], defined: set[str]) -> None:
        """Once every input has joined. Each source is named at its span, and house rules will add those `defined`."""
        ours = {fold_word(key.text) for key, _ in entries_of(self.stock.root.get("characters"))} | defined
        lent: dict[str, tuple[Stock, Scalar]] = {}
        for source, things in self._reached.items():
            if not any(isinstance(thing, Action) and calls_new(thing) for thing in things):
                continue
            names = self._our_inputs_from(source)
            for key, sheet in characters_named_in(things, source.root.get("characters")):
                if (word := fold_word(key.text)) in ours:
                    continue
                first, written = lent.setdefault(word, (source, key))
                if first is source:
                    self._add("characters", Entry(key, with_our_inputs(sheet, names)), None)
                elif written is not key:
                    message = f"`{first.layer.name}` and `{source.layer.name}` both bring the character `{key.text}`."
                    hint = "Define it under your own `characters`, for both."
                    self.report.error(spans[source], Code.DEFINED_TWICE, message, hint)

    def _our_inputs_from(self, source: Stock) -> dict[str, str]:
        """Our name for each, by its folded name there."""
        stock = self.stock
        return {
            link.key: stock.entries[key][1].key.text if key in stock.entries else key
            for key, links in stock.links.items()
            for link in links
            if link.source is source and source.entries[link.key][0] == "inputs"
        }

    def _join_input(self, link: Link, entry: Entry) -> None:
        stock, key = self.stock, link.key
        section, ours = stock.entries.get(key, ("inputs", None))
        if ours and section != "inputs":
            self.lost.add(key)
            defined_twice(entry.key.span, ours.key.span, self.report)
        elif not ours and key not in self.defined:
            self._add("inputs", entry, link)
        else:
            stock.links.setdefault(key, []).append(link)
            if key not in stock.loaned:
                stock.owned.add(key)
            elif ours and ours.value is not entry.value:
                names = f"`{stock.links[key][0].source.layer.name}` and `{link.source.layer.name}`"
                hint = "Define it under your own `inputs`, for both; or borrow one of the two under another name."
                raise Mistake(Code.DEFINED_TWICE, f"{names} both bring the input `{entry.key.text}`.", hint)

    def _join_effect(self, entry: Entry, first: Entry | None) -> None:
        one, other = (_combine_of(effect.value) for effect in (first or entry, entry))
        if one and other and one != other:
            message = f"The effect `{entry.key.text}` adds up as `{one}` in one source, and as `{other}` in another."
            raise Mistake(Code.DEFINED_TWICE, message, "List it under your own `effects`, with the `combine` to use.")
        if first and other and not one and isinstance(first.value, Mapping) and isinstance(entry.value, Mapping):
            entry = Entry(first.key, first.value.but(entries=entry.value.entries | first.value.entries))
        if not first or (other and not one):
            self._add("effects", entry, None)

    def check_types(self) -> None:
        """Once house rules are applied."""
        for key in self.stock.owned & self.stock.entries.keys():
            ours = self.drafts[Slot(self.stock.as_it_is, key)]
            for source, name in self.stock.links[key] if isinstance(ours, Input) else ():
                theirs = self.drafts[slot] if (slot := source.as_it_is.find(name)) else None
                if isinstance(ours, Input) and isinstance(theirs, Input) and ours.type != theirs.type:
                    message = (
                        f"`{ours.name}` is `{ours.type.name}` here, but `{theirs.type.name}` at {theirs.span.where}."
                    )
                    hint = f"Make them alike; or borrow theirs as `{{their_{theirs.name}: {theirs.name}}}`."
                    self.report.error(ours.span, Code.WRONG_TYPE, message, hint)
                    self.lost.add(key)


def _combine_of(effect: Element) -> str | None:
    combine = effect.get("combine") if isinstance(effect, Mapping) else None
    return combine.span.text if combine else None

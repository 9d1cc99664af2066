"""Beside a passage that a house rule has left behind: the exact change, in words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from rulewright.checking.analysis import Analysis
from rulewright.comparing.changes import compare
from rulewright.comparing.places import place_at
from rulewright.comparing.unsaid import Unsaid, find_unsaid
from rulewright.model.amendments import Amendment
from rulewright.model.passages import Passage
from rulewright.model.rules import Outcome
from rulewright.model.values import Thing
from rulewright.notation.ranges import meaning_of_key
from rulewright.notation.words import fold_name, label_of
from rulewright.problems.wording import all_of
from rulewright.reports.blocks import Paragraph
from rulewright.reports.handout.parts import PartWording, title_of
from rulewright.reports.handout.wording import Wording
from rulewright.reports.links import MARK, capitalised, unlinked
from rulewright.reports.rich_text import Rich

Keys = tuple[str, ...]


class Marks:
    def __init__(self, wording: Wording, usual: Analysis) -> None:
        """`usual` is the same game without its house rules."""
        self.analysis, self.usual, self.now = wording.analysis, usual, PartWording(wording)
        self.unsaid: dict[Thing | Passage, list[Unsaid]] = defaultdict(list)
        for one in find_unsaid(self.analysis):
            self.unsaid[one.holders[0] if one.holders else one.words].append(one)
        self._worded: dict[Thing | Passage, dict[str, list[Unsaid]]] = {}

    def beside(self, owner: Thing | Passage) -> list[Paragraph]:
        """For a chapter's own words; or for a top-level thing, with all that is in it but outcomes."""
        lines = self._lines(owner)
        texts = [self._led(line, ones) for line, ones in lines.items() if not _are_of_outcomes(ones)]
        return [_marked(text) for text in (*texts, *self._lost_names(owner))]

    def flagged(self, owner: Thing | Passage, words: Rich) -> Rich:
        """So that nobody reads words that are out of date, and stops before their correction."""
        return words.led_by(f"{MARK.strip()} Amended below.") if self.beside(owner) else words

    def under_the_outcomes(self, action: Thing) -> list[Paragraph]:
        return [_marked(self._led(line, ones)) for line, ones in self._lines(action).items() if _are_of_outcomes(ones)]

    def beside_a_part(self, part: Thing) -> list[Paragraph]:
        """For its own words, where they are shown without what it is in."""
        owners = (owner for owner, ones in self.unsaid.items() if any(part in one.holders[1:] for one in ones))
        lines = (pair for owner in owners for pair in self._lines(owner).items())
        own = {line: [one for one in ones if one.holders[-1] is part] for line, ones in lines}
        texts = [self._led(line, ones) for line, ones in own.items() if ones]
        return [_marked(text) for text in (*texts, *(self._lost_names(part.notes.rule) if part.notes.rule else ()))]

    def _lines(self, owner: Thing | Passage) -> dict[str, list[Unsaid]]:
        """Each change in words, with the passages that it is for. What it mentions is then due on paper."""
        if owner not in self._worded:
            self._worded[owner] = defaultdict(list)
            for one in self.unsaid.get(owner, ()):
                for line in self._changes(one.amendment, owner if isinstance(owner, Thing) else None):
                    self._worded[owner][line].append(one)
        return self._worded[owner]

    def _led(self, line: str, ones: Sequence[Unsaid]) -> str:
        files = {one.amendment.span.house_rule for one in ones}
        names = all_of([layer.title for layer in self.analysis.rules.layers if layer.name in files])
        lead = "House rule" + f" ({names})" * bool(names)
        place = place_at(self.analysis.rules, ones[0].amendment.keys)
        # The line itself names the parts that the change is in.
        if not all(one.holders[1:] for one in ones) or (place and ones[0].holders[-1] in place.things):
            return f"{lead}. {line}"
        parts = dict.fromkeys(title_of(self.analysis, one.holders[-1]) for one in ones)
        return f"{lead}, for {all_of(list(map(capitalised, parts)))}. {line}"

    def _changes(self, amendment: Amendment, here: Thing | None) -> Iterator[str]:
        """One line of a house rule may restate much that it leaves as it was."""
        found = [keys for keys in self._differences if _overlap(keys, amendment.keys)]
        for keys in found or [amendment.keys]:
            now, was = self.now.at(keys), self._was.at(keys)
            subject = capitalised(unlinked((self.now if now else self._was).subject(keys, here)))
            if now and was and unlinked(now) != unlinked(was):
                yield f"{subject} is now: {_sentence(now)} It was: {_sentence(unlinked(was))}"
            elif now:
                yield f"{subject} is {'now' if was else 'new'}: {_sentence(now)}"
            else:
                yield f"{subject} no longer applies." + (f" It was: {_sentence(unlinked(was))}" if was else "")

    @cached_property
    def _differences(self) -> list[Keys]:
        return list(dict.fromkeys(change.keys for change in compare(self.usual, self.analysis).changes))

    @cached_property
    def _was(self) -> PartWording:
        return PartWording(Wording(self.usual, {}))

    def _lost_names(self, owner: Thing | Passage) -> Iterator[str]:
        stale = self.analysis.stale
        passages = (
            passage
            for passage, setting in (self.analysis.passages.items() if stale else ())
            if owner in (passage, *setting.within[:1])
        )
        lost = (node.span.written.strip() for passage in passages for node in passage.placeholders if node in stale)
        if names := [f"“{label_of(name)}”" for name in dict.fromkeys(lost)]:
            yield f"House rule. What is said of {all_of(names)} is out of date."


def _marked(text: str) -> Paragraph:
    return Paragraph(f"{MARK.strip()} {text}", "house rule")


def _are_of_outcomes(ones: Iterable[Unsaid]) -> bool:
    return all(any(isinstance(holder, Outcome) for holder in one.holders) for one in ones)


def _overlap(one: Keys, other: Keys) -> bool:
    """Whether one path leads into the other."""
    return all(
        fold_name(a.partition("(")[0]) == fold_name(b.partition("(")[0]) or meaning_of_key(a) == meaning_of_key(b)
        for a, b in zip(_without_long_forms(one), _without_long_forms(other), strict=False)
    )


def _without_long_forms(keys: Keys) -> Iterable[str]:
    return (key for key in keys if fold_name(key) != "value")


def _sentence(words: str) -> str:
    return words if unlinked(words).rstrip("”").endswith((".", "!", "?")) else f"{words}."

"""Fits stat blocks to the inputs of a game."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulewright.importing.cells import is_blank
from rulewright.importing.fitting_account import Account, Finds, Found
from rulewright.importing.labels import MAPPED, SHORTENED, Labels
from rulewright.importing.phrases import Phrases
from rulewright.importing.stat_values import Fitted, dice_in, fit
from rulewright.importing.stats import Stat, words_of
from rulewright.importing.writing import Inline, Value
from rulewright.model.inputs import describe
from rulewright.model.rules import Input
from rulewright.problems.wording import quoted

_ADDED_TO_DICE = re.compile(r"(.+) (?:bonus|mod|modifier|plus)")


class Sheet(NamedTuple):
    values: list[tuple[str, Value]]
    # What else the stat block says.
    remarks: list[str]


class Fitter:
    def __init__(self, labels: Labels, decimal: str) -> None:
        self.labels = labels
        self.decimal = decimal
        self.phrases = {one: phrases for one in labels.inputs if (phrases := Phrases(one))}
        self.account = Account(labels)

    def sheet_of(self, block: Stat) -> Sheet:
        finds = self._by_label(block, "", block.label)
        for wanted, found in self._from_parts(block, finds).items():
            _add(finds, wanted, found)
        for wanted in list(finds):
            most = self.labels.starts_from(wanted)
            if most and most not in finds and not self.labels.is_mapped(finds[wanted].column):
                finds[most] = finds.pop(wanted)
        self._drop_what_dice_have(finds, block.label)
        self.account.record(block, finds)
        values = [(one.name, finds[one].fitted.value) for one in self.labels.inputs if one in finds]
        spent = {id(found.stat) for found in finds.values() if found.fitted.is_whole}
        remarks = [line for part in block.parts for line in _without(part, spent).lines()]
        return Sheet([(name, value) for name, value in values if value], remarks)

    def _by_label(self, holder: Stat, path: str, who: str) -> Finds:
        finds: Finds = {}
        for rank, wanted, column, stat in sorted(self._matches(holder, path), key=lambda match: match[0]):
            found = None if rank == MAPPED else self._by_phrase(stat, stat.said(), column, wanted)
            if not found and (fitted := fit(stat, wanted, self.decimal)):
                found = Found(column, stat, fitted)
            if wanted.type.is_number or wanted.type.is_rolled:
                self.account.figures[wanted].append(stat.text)
            if found:
                _add(finds, wanted, found)
                if not wanted.contents and finds[wanted].fitted.value != found.fitted.value:
                    case = f"{quoted(column)} differs from {quoted(finds[wanted].column)}, which gave `{wanted.name}`"
                    self.account.cases[case].append(who)
            elif not path and wanted not in finds:
                case = f"{quoted(column)} is only in `notes` where it is not {describe(wanted)}"
                self.account.cases[case].append(f"{who} ({stat.said()[:20]})")
        return finds

    def _matches(self, holder: Stat, path: str) -> Iterator[tuple[int, Input, str, Stat]]:
        for stat in holder.parts:
            column = f"{path}.{stat.label}" if path else stat.label
            meant = self.labels.meant_by(column)
            if not (meant or self.labels.is_mapped(column)):
                meant = self.labels.meant_by(stat.label)
            for wanted, rank in meant.items():
                # Neither a paragraph's name nor a guess is enough to read just any text as a figure.
                is_prose = stat.is_passage and rank != MAPPED and not wanted.type.is_text
                is_doubtful = rank == SHORTENED and wanted.type.is_rolled and not dice_in(stat.text)
                if not (is_prose or is_doubtful or is_blank(stat.said())):
                    yield rank, wanted, column, stat

    def _by_phrase(self, stat: Stat, text: str, column: str, wanted: Input) -> Found | None:
        if wanted not in self.phrases or not (texts := self.phrases[wanted].find(stat.label, text)):
            return None
        fitted = fit(Stat("", ", ".join(texts) if wanted.contents else texts[0]), wanted, self.decimal)
        return Found(column, stat, fitted._replace(is_whole=False), is_by_phrase=True) if fitted else None

    def _from_parts(self, block: Stat, given: Finds) -> Finds:
        """A part counts whole or not at all, so that one passage's dice never go with another's bonus."""
        offers = list(self._offers(block, "", block.label, {id(found.stat) for found in given.values()}))
        finds: Finds = {}
        for _, offer in offers:
            for wanted in [one for one in offer if one.contents]:
                _add(finds, wanted, offer.pop(wanted))
        offers = [(stat, offer) for stat, offer in offers if offer.keys() - given.keys()]

        def worth(pair: tuple[Stat, Finds]) -> tuple[bool, bool, int]:
            stat, offer = pair
            name = words_of(stat.label).removesuffix("s")
            others = (other.text.lower() for other, theirs in offers[:20] if theirs.keys().isdisjoint(offer))
            is_told = any(found.is_by_phrase for found in offer.values())
            return is_told, bool(name) and any(name in text for text in others), len(offer)

        rivals = set()
        for stat, offer in sorted(offers, key=worth, reverse=True):
            if not (clash := offer.keys() & finds.keys()):
                finds |= offer
            elif len(clash) > 1 or not stat.is_passage:
                rivals.add(finds[next(one for one in offer if one in clash)].stat.label)
        for label in sorted(rivals):
            self.account.cases["Of several parts that give the same inputs, one was taken"].append(
                f"{block.label} ({label})"
            )
        return finds

    def _offers(
        self, holder: Stat, path: str, who: str, used: set[int], by_label: bool = True
    ) -> Iterator[tuple[Stat, Finds]]:
        """What each part within it has: in its sentences, or else under the labels of its own parts."""
        for stat in holder.parts:
            column = stat.column_under(path)
            if self.labels.is_mapped(column) and not stat.is_passage and not self.labels.meant_by(column):
                continue
            offer = {one: found for one in self.phrases if (found := self._by_phrase(stat, stat.text, column, one))}
            is_open = by_label and not (id(stat) in used and not any(part.is_passage for part in stat.parts))
            if not offer and is_open and stat.parts:
                offer = self._by_label(stat, column or stat.label, who)
                offer = {} if self._is_by_chance(offer) else offer
            if offer:
                yield stat, offer
            inner = used | {id(found.stat) for found in offer.values()} if stat.parts else used
            yield from self._offers(stat, column, who, inner, is_open and not stat.is_passage)

    def _is_by_chance(self, offer: Finds) -> bool:
        """A lone label in some group, as in `lair.size`, is seldom the creature's own, unless the game needs it."""
        return len(offer) == 1 and all(
            one.default and not one.type.is_rolled and not self.labels.meant_by(found.column)
            for one, found in offer.items()
        )

    def _drop_what_dice_have(self, finds: Finds, who: str) -> None:
        """Of `2d8 + 4` and a bonus of 4 under a like name, the bonus would count twice."""
        for bonus in list(finds):
            stem = _ADDED_TO_DICE.fullmatch(words_of(bonus.name))
            added = str(finds[bonus].fitted.value)
            ending = f" - {added[1:]}" if added.startswith("-") else f" + {added}"
            for dice in (
                one for one in finds if stem and one.type.is_rolled and words_of(one.name).startswith(stem[1])
            ):
                if str(finds[dice].fitted.value).endswith(ending):
                    self.account.cases[f"`{bonus.name}` is left out where `{dice.name}` already has it"].append(who)
                    del finds[bonus]
                    break


def _add(finds: Finds, wanted: Input, found: Found) -> None:
    """The first counts; but a list takes the entries of all."""
    own = finds.setdefault(wanted, found)
    if wanted.contents and own is not found:
        one, other = own.fitted, found.fitted
        entries = Inline([*one.value, *(entry for entry in other.value if entry not in one.value)])
        fitted = Fitted(entries, one.is_whole, one.strays + other.strays, one.shortened + other.shortened)
        finds[wanted] = own._replace(fitted=fitted)


def _without(stat: Stat, spent: set[int]) -> Stat:
    if id(stat) in spent or (not stat.parts and is_blank(stat.text)):
        return Stat("")
    return Stat(stat.label, stat.text, [_without(part, spent) for part in stat.parts], stat.is_passage)

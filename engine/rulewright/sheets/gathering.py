"""Turns the inputs of a roll into its participants: who they are, with what on their sheets."""

import os
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from rulewright import limits
from rulewright.checking.analysis import Analysis
from rulewright.evaluation.frames import WORLD, Run
from rulewright.evaluation.sheet_frames import PassFrame
from rulewright.loading.sheets import read_sheet, sheet_from
from rulewright.model.characters import SCENE, Group, LaterPlace, Place, Who, World
from rulewright.model.inputs import convert, describe, require
from rulewright.model.lists import Entries
from rulewright.model.questions import asked_input_of
from rulewright.model.rules import ME, Action, Input, PlainValue, Rules, Sheet
from rulewright.model.showing import show_as_typed
from rulewright.model.values import Definition, Thing, Value
from rulewright.model.written_lists import SEVERAL_OTHERWISE, several_in
from rulewright.notation.syntax import Constant
from rulewright.notation.words import fold_name, fold_word
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import counted, listed, quoted, suggest
from rulewright.running.answering import Standing
from rulewright.running.defaults import filled_in
from rulewright.running.participants import Individual, Participants
from rulewright.running.players import USUAL
from rulewright.running.result import Game, plain
from rulewright.running.roller import Roller, no_dice
from rulewright.running.storing import as_a_sheet

# Among a roll's inputs, the key of an Actor. It is no name, so it hides no input.
ACTOR = "(me)"
_UNNAMED = "the actor"


class Actor(NamedTuple):
    """Its sheets, as anything that stands for a character; and the folded names of what was typed beside them."""

    sheets: Sequence[object]
    typed: frozenset[str] = frozenset()


class NoEntryNamed(Mistake):
    """`labels` are those of the entries that it could be, if that is known."""

    def __init__(self, action: Action, wanted: Input, labels: list[str]) -> None:
        hint = f"`{wanted.name}` is {listed(labels, 'or') if labels else describe(wanted)}."
        super().__init__(Code.MISSING_INPUT, f"`{action.name}` needs a value for `{wanted.name}`.", hint)
        self.wanted, self.labels = wanted, labels


class _Member:
    """An Individual in the making."""

    def __init__(self, sheets: Sequence[Sheet], prefix: str, rules: Rules) -> None:
        self.sheets = sheets
        self.prefix = prefix
        known = [(rules.inputs.get(fold_name(name)), value) for sheet in sheets for name, value in sheet.values.items()]
        # In a comparison of two rulesets, a sheet may have been read by the other.
        self.given = {wanted: convert(wanted, value) for wanted, value in known if wanted}
        # Where the scene has a sheet of its own, that does not name the actor.
        own = [sheet for sheet in sheets if prefix or not rules.holds_only_the_scene(sheet)]
        self.name = next((one.name for one in sheets if one.name), None) or next((one.label for one in own), _UNNAMED)


def members_in(typed: str) -> list[str]:
    """Of a group, as in `ogre,goblin*4`. One past the limit is enough for it to be refused."""
    members: list[str] = []
    for part in filter(None, map(str.strip, typed.split(","))):
        members += _copies_of(part)
        if len(members) > limits.CHARACTERS:
            break
    return members


def _copies_of(typed: str) -> list[str]:
    name, times = several_in(typed)
    return [name] * min(times, limits.CHARACTERS + 1)


def find_character(rules: Rules, given: object) -> Sheet:
    if isinstance(given, Sheet):
        return given
    if isinstance(given, os.PathLike):
        return read_sheet(Path(given), rules)
    if isinstance(given, Mapping):
        return sheet_from(given, rules)
    if not isinstance(given, str):
        raise Mistake(Code.BAD_INPUT, "A character is given as a name, a `Path` or a mapping.")
    named = (entry for entry in rules.characters.values() if fold_word(entry.sheet.name or "") == fold_word(given))
    if entry := rules.characters.get(fold_word(given.strip())) or next(named, None):
        return entry.sheet
    hint = suggest(given, [entry.name for entry in rules.characters.values()]) or "Give a sheet file, or `me`."
    if many := SEVERAL_OTHERWISE.fullmatch(given.strip()):
        hint = f"For several in a group, write `{many['name'] or many['same']}*{many['count'] or many['times']}`."
    elif "," in given:
        hint = "Give one character here. Only a group takes several."
    raise Mistake(Code.UNKNOWN_NAME, f"There is no character or sheet called {quoted(given)}.", hint)


def agreed_values(sheets: Mapping[str, Sheet], overridden: Container[str] = ()) -> dict[str, PlainValue]:
    """What the sheets of one character say, which must agree, but for the folded names that are `overridden`."""
    found: dict[str, tuple[str, PlainValue]] = {}
    for label, sheet in sheets.items():
        for name, value in sheet.values.items():
            first, earlier = found.setdefault(name, (label, value))
            if earlier != value and fold_name(name) not in overridden:
                one, other = (quoted(show_as_typed(side)) for side in (earlier, value))
                hint = f"Take it out of one of them. A command can also settle it for one roll, with `{name}=...`."
                raise Mistake(Code.BAD_INPUT, f"`{name}` is {one} in `{first}`, but {other} in `{label}`.", hint)
    return {name: value for name, (_, value) in found.items() if fold_name(name) not in overridden}


def gives_the_actor(analysis: Analysis, name: str) -> bool:
    """Whether, among a roll's inputs, it gives the actor."""
    return name == ACTOR or (fold_name(name) == ME.key and not analysis.has_input_called(ME.key))


def assemble(game: Game, action: Action, inputs: Mapping[str, object]) -> Participants:
    return _Gathering(game, action, inputs).participants()


def _labels_for(wanted: Input, frame: PassFrame, analysis: Analysis) -> list[str]:
    rests_on_another = any(isinstance(one, Input) and one.source for one in analysis.needed_by(wanted)[1:])
    with suppress(Mistake):
        if wanted.source and not rests_on_another:
            return list(dict.fromkeys(frame.read(wanted.source).labels))
    return []


def _awaited(analysis: Analysis, action: Action) -> dict[Thing, list[Input]]:
    if not analysis.brings_newcomers(action):
        return {}
    scores = analysis.roles[action].sets | analysis.given_to_newcomers(action)
    calls = {step: call for step in action.all_steps if (call := analysis.call_of_new(step))}
    return {
        step: [one for one in analysis.rules.inputs.values() if (call, one) in scores] for step, call in calls.items()
    }


def _most_from(analysis: Analysis, action: Action, step: Any) -> int:
    call: Any = analysis.call_of_new(step)
    return int(min(limits.ODDS_NEWCOMERS, inf if action.loops else analysis.findings.newcomers[call].most))


class _Gathering:
    def __init__(self, game: Game, action: Action, inputs: Mapping[str, object]) -> None:
        self.game, self.analysis, self.rules, self.action = game, game.analysis, game.analysis.rules, action
        actors = [value for name, value in inputs.items() if gives_the_actor(self.analysis, str(name))]
        self.actor = next((one for one in actors if isinstance(one, Actor)), None)
        sheets = [sheet for one in actors for sheet in (one.sheets if isinstance(one, Actor) else [one])]
        self.members = [_Member([find_character(self.rules, sheet) for sheet in sheets], "", self.rules)]
        # The members in each input that holds characters, and the values of the action's other inputs.
        self.parts: dict[Any, list[_Member]] = {ME: self.members[:1]}
        self.own: dict[Input, Value] = {}
        self.shown: dict[str, PlainValue] = {}
        self.fixed: dict[Definition, str] = {}
        self._take(
            {str(name): value for name, value in inputs.items() if not gives_the_actor(self.analysis, str(name))}
        )

    def _take(self, inputs: dict[str, object]) -> None:
        given: dict[Input, object] = {}
        inputs = {name: value for name, value in inputs.items() if not self._take_answer(name, value)}
        for name, value in inputs.items():
            if "." not in name:
                if (wanted := self.analysis.find_input(self.action, name)) in given:
                    raise Mistake(Code.REPEATED_KEY, f"`{wanted.name}` is given twice.")
                given[wanted] = value
        for wanted in [*self.rules.inputs.values(), *self.action.inputs.values()]:
            if wanted in given and wanted.holds_characters:
                self._take_characters(wanted, given[wanted])
            elif wanted in given:
                (self.members[0].given if wanted.top_level else self.own)[wanted] = convert(wanted, given[wanted])
            elif wanted.holds_characters and wanted.default:
                self.parts[wanted] = [] if wanted.type.is_plural else self.members[:1]
        for step in self.action.all_steps:
            if (declared := asked_input_of(step)) and declared in self.own:
                # It is asked only where the input is at its default, as when a later pass or a call puts it back.
                usual = declared.default
                self.fixed[step] = show_as_typed(usual.value) if isinstance(usual, Constant) else USUAL
        # An entry is found by its number only once its list is settled.
        for name in sorted(
            (one for one in inputs if "." in one), key=lambda one: bool(self.analysis.list_behind(self.action, one))
        ):
            self._override(name, inputs[name])

    def _take_answer(self, name: str, value: object) -> bool:
        """Whether it is the answer to a question."""
        steps = self.analysis.questions_called(self.action, name)
        if steps:
            wanted = self.analysis.find_input(self.action, name)
            self.shown[name.rpartition(".")[0] + "." * ("." in name) + wanted.name] = plain(
                answer := convert(wanted, value)
            )
            # `action.step` wins over `step`.
            self.fixed |= {step: show_as_typed(answer) for step in steps if "." in name or step not in self.fixed}
        return bool(steps)

    def _take_characters(self, wanted: Input, given: Any) -> None:
        if wanted.type.is_plural and isinstance(given, str):
            given = members_in(given)
        if wanted.type.is_plural != isinstance(given, list | tuple) and not isinstance(given, Sheet):
            raise Mistake(Code.BAD_INPUT, f"`{wanted.name}` is {describe(wanted)}.", "A group is given as a list.")
        each = [given] if not wanted.type.is_plural or isinstance(given, Sheet) else given
        if wanted.type.is_plural:
            each = [one for part in each for one in (_copies_of(part) if isinstance(part, str) else [part])]
        if len(self.members) + len(each) > limits.CHARACTERS + 1:
            raise Mistake(Code.LIMIT, f"One roll is limited to {limits.CHARACTERS} characters beside the actor.")
        prefixes = [f"{wanted.name}.{f'{at}.' * wanted.type.is_plural}" for at in range(1, len(each) + 1)]
        self.parts[wanted] = members = list(map(self._member, each, prefixes))
        if twice := next((member for member, count in Counter(members).items() if count > 1), None):
            hint = "One sheet is one individual. Copy the file, or list it under `characters`."
            raise Mistake(Code.BAD_INPUT, f"{twice.name} is in `{wanted.name}` twice.", hint)

    def _member(self, given: object, prefix: str) -> _Member:
        if isinstance(given, str) and fold_word(given.strip()) == ME.key and ME.key not in self.rules.characters:
            return self.members[0]
        sheet = find_character(self.rules, given)
        for member in self.members:
            if any(map(sheet.is_same_individual, member.sheets)):
                return member
        self.members.append(member := _Member([sheet], prefix, self.rules))
        if shared := [wanted.name for wanted in member.given if wanted.shared]:
            message = f"The sheet of {member.name} has {listed(shared)}, which is `shared`, and belongs to the scene."
            raise Mistake(Code.BAD_INPUT, message, "Move it to a sheet for `--sheet`, or give it with the roll.")
        return member

    def _override(self, name: str, value: object) -> None:
        wanted, path = self.analysis.find_input(self.action, name), self.analysis.list_behind(self.action, name)
        (member, prefix), converted = self._owner(path or name), convert(wanted, value)
        if path:
            holder, number = self.analysis.find_input(self.action, path), int(name.split(".")[-2])
            given: dict[Input, Value] = member.given if holder.top_level else self.own
            entries = list(given[holder] if holder in given else self._usual_entries(member, holder))
            if not 1 <= number <= len(entries):
                message = f"{quoted(name)} is about nothing: `{path}` has {counted(len(entries), 'entry', 'entries')}."
                raise Mistake(Code.UNKNOWN_INPUT, message)
            entries[number - 1] = entries[number - 1].with_values({wanted: converted})
            given[holder], prefix = Entries(entries), f"{prefix}{holder.name}.{number}."
        else:
            member.given[wanted] = converted
        self.shown[prefix + wanted.name] = plain(converted)

    def _usual_entries(self, member: _Member, holder: Input) -> Value:
        if isinstance(holder.default, Constant):
            return holder.default.value
        return filled_in(self.game, member.given, (), None).get(holder, ())

    def _owner(self, name: str) -> tuple[_Member, str]:
        """Of a place; and how its name starts."""
        if "." not in name:
            return self.members[0], ""
        first, *number, _ = name.split(".")
        if (holder := self.action.inputs.get(fold_name(first))) is None:
            raise Mistake(Code.BAD_INPUT, f"{quoted(name)} is about a newcomer, whose values only the rules can give.")
        members = self.parts.get(holder, [])
        position = int(number[0]) if number else 1
        if not 1 <= position <= len(members):
            message = f"{quoted(name)} is about nobody: `{holder.name}` has {counted(len(members), 'character')}."
            raise Mistake(Code.UNKNOWN_INPUT, message)
        return members[position - 1], ".".join([holder.name, *number, ""])

    def participants(self) -> Participants:
        action, analysis = self.action, self.analysis
        reached = analysis.inputs[action].values()
        unnamed = [wanted for wanted in reached if wanted.source and not (wanted.default or wanted in self.own)]
        require(action, [one for one in reached if not one.top_level], {*self.own, *self.parts, *unnamed})
        whos = dict(zip(self.members, self._named(), strict=True))
        world, roles = self._world(whos), analysis.roles.get(action)
        for wanted, members in self.parts.items():
            self.own[wanted] = Group(map(whos.__getitem__, members)) if wanted.type.is_plural else whos[members[0]]
        me, program = self.own.pop(ME), self.game.programs[action]
        at_hand = {wanted: self.rules.place_of(me, wanted) for wanted in reached if wanted.top_level}
        values = self.own | {wanted: place.value_in(world) for wanted, place in at_hand.items()}
        run = Run(action, tuple(map(values.get, program.inputs)), me if program.uses_sheets else None)
        if program.belongings:
            # An entry that is not there is the caller's mistake.
            frame = PassFrame(Roller(self.game.lowered, self.game.programs, no_dice), {ME: me, WORLD: world})
            if unnamed:
                frame.update(self.own)
                raise NoEntryNamed(action, unnamed[0], _labels_for(unnamed[0], frame, self.analysis))
            program.begin(frame, run.inputs, 0)
        places: dict[str, Place | LaterPlace] = {
            ("" if wanted.shared else member.prefix) + wanted.name: self.rules.place_of(whos[member], wanted)
            for member in self.members
            for wanted in self.rules.inputs.values()
            if any(member in self.parts.get(owner, ()) for owner, one in (roles.sets if roles else ()) if one is wanted)
        }
        awaited = _awaited(analysis, action)
        places |= {
            f"{step.name}.{number}.{wanted.name}": LaterPlace(step, number, self.rules.slots[wanted])
            for step, inputs in awaited.items()
            for number in range(1, _most_from(analysis, action, step) + 1)
            for wanted in inputs
        }
        individuals = [
            Individual(
                who.name, one.prefix, tuple(one.sheets), {key.name: plain(value) for key, value in one.given.items()}
            )
            for one, who in whos.items()
        ]
        shown = {wanted.name: plain(values[wanted]) for wanted in at_hand} | self.shown
        return Participants(run, world, tuple(individuals), places, shown, tuple(self._notes()), awaited)

    def _named(self) -> list[Who]:
        sharing, seen, whos = Counter(member.name for member in self.members), Counter[str](), []
        for number, member in enumerate(self.members, SCENE + 1):
            seen[member.name] += 1
            whos.append(
                Who.of(number, f"{member.name} {seen[member.name]}" if sharing[member.name] > 1 else member.name)
            )
        return whos

    def _reads(self, member: _Member) -> set[Input]:
        if not self.analysis.roles:
            return {wanted for wanted in self.analysis.inputs[self.action].values() if wanted.top_level}
        return {one for owner, one in self.analysis.roles[self.action].reads if member in self.parts.get(owner, ())}

    def _world(self, whos: dict[_Member, Who]) -> World:
        inputs, scene, sheets = self.rules.inputs.values(), dict[Input, Value](), []
        for member, who in whos.items():
            reads = self._reads(member)
            if missing := [one for one in inputs if one in reads and not one.default and one not in member.given]:
                self._refuse_lack(member, who, missing)
            values = filled_in(self.game, member.given | scene, reads, who.name if member.sheets else None)
            scene = scene or {wanted: value for wanted, value in values.items() if wanted.shared}
            sheets.append(as_a_sheet(self.rules, who, values))
        standing = Standing(self.fixed, {}, set()) if self.action in self.analysis.questions else None
        roll_call = [Group(whos.values())] * self.analysis.brings_newcomers(self.action)
        return (*as_a_sheet(self.rules, SCENE, scene, is_scene=True), standing, *roll_call), *sheets

    def _refuse_lack(self, member: _Member, who: Who, missing: list[Input]) -> None:
        if not member.sheets:
            require(self.action, missing, ())
        hint = f"Add it to the sheet. A command can also give it, as `{member.prefix}{missing[0].name}=...`."
        message = f"`{self.action.name}` needs {listed(wanted.name for wanted in missing)} of {who.name}."
        raise Mistake(Code.MISSING_INPUT, message, hint)

    def _notes(self) -> Iterator[str]:
        """About what may well have been meant otherwise."""
        actor, *others = self.members
        groups = {wanted: members for wanted, members in self.parts.items() if wanted.type.is_plural}
        for member in self.members if len(groups) > 1 else ():
            if len(names := [wanted.name for wanted, members in groups.items() if member in members]) > 1:
                yield f"{member.name} is one and the same character in {listed(names)}."
        typed = self.actor.typed if self.actor else ()
        for wanted in (one for one in self.rules.inputs.values() if one.key in typed and not one.shared):
            readers = [member for member in others if wanted in self._reads(member)]
            # What the action can change of others is surely each one's own.
            is_own = (
                any(one is wanted and owner is not ME for owner, one in self.analysis.roles[self.action].sets)
                if readers
                else False
            )
            if any(wanted not in member.given for member in readers) and not is_own:
                yield (
                    f"`{wanted.name}` is given for the actor alone, and another character has its default. "
                    "If it is the same for everyone, give the input `shared: yes`."
                )
            elif readers and wanted not in self._reads(actor) | self.analysis.read_if_given:
                place = readers[0].prefix + wanted.name
                yield f"The actor's `{wanted.name}` makes no difference here. For another's, write `{place}=...`."

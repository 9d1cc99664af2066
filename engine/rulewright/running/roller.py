"""Drives the machine with real or random dice."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from rulewright import limits
from rulewright.built_ins.tables import cards_to_draw
from rulewright.evaluation.frames import WORLD, Frame, Run, Runner, check_text
from rulewright.evaluation.hands import dealt
from rulewright.evaluation.lowering import Lowered
from rulewright.evaluation.sheet_frames import PassFrame, score_in_play
from rulewright.model.characters import Scores, Who, World, put_back
from rulewright.model.operators import combiner
from rulewright.model.pools import HasParts, pool_of
from rulewright.model.rules import ME, Action, Change, Rules
from rulewright.model.values import Table, Thing, Value
from rulewright.notation.dice import Die, Keep
from rulewright.notation.numbers import Number
from rulewright.notation.syntax import Call, Node
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import quoted
from rulewright.running.answering import is_known, known_usual_answer, no_usual_answer, usual_answer
from rulewright.running.machine import Continuation, Stop, advance, proceed
from rulewright.running.offers import Answer, Offer
from rulewright.running.participants import Moment
from rulewright.running.players import USUAL
from rulewright.running.program import Again, Ask, Create, Finish, Programs, Set, Turn
from rulewright.working.trace import Answered, Called, Passed, Throw, Thrown, Trace

Draw = Callable[[Die], int]


class Asked(NamedTuple):
    frame: Frame
    at: Ask
    offer: Offer
    who: Who
    text: str


# It gives None for the usual answer.
Player = Callable[["Roller", Asked], Answer | None]

WAY_OUT_HINT = "Give the loop a way out, such as an outcome with `if: passes >= 10`."


def no_dice(die: Die) -> int:
    raise AssertionError("a built-in function that throws dice must say so, with `rolls`")


class Played(HasParts):
    """A run, as its caller reads it. `frame` is that of its last pass, and `inputs` are those of its first."""

    __slots__ = ("action", "effects", "frame", "inputs", "lines", "path", "settings", "world")
    frame: Frame
    inputs: tuple[Value, ...]

    def __init__(self, action: Action, world: World | None) -> None:
        self.action = action
        self.world = world
        self.path: list[str] = []
        self.effects: dict[str, Value] = {}
        self.lines: list[str] = []
        self.settings: list[tuple[Change, Who]] = []

    def read(self, field: str, blank: Value) -> Value:
        if field == "outcome":
            return self.path[0]
        if field != "roll":
            return self.effects.get(field, blank)
        # An outcome may have been chosen without the roll, which is then worked out now.
        trace = self.frame.run.trace
        if trace:
            trace.open(self.action, self.frame.get(ME))
        roll = self.frame[self.action.roll]
        if trace:
            trace.close_in_place()
        return roll


def merge_effects(rules: Rules, so_far: dict[str, Value], effects: Mapping[str, Value]) -> None:
    for name, value in effects.items():
        if name in so_far:
            value = combiner(rules.combine_of(name))(so_far[name], value)
            if isinstance(value, str):
                check_text(len(value))
        so_far[name] = value


class Roller(Runner):
    # Without one, questions take their defaults.
    player: Player | None = None
    here: Continuation | None = None
    # Where it was when a formula called an action, whose texts and changes are not kept.
    _last_heard: Continuation | None = None
    # In a traced roll, which die of how many is being thrown.
    position = (1, 1)
    # Those of whom the die that is being thrown picks one.
    among: Sequence[Value] = ()

    def __init__(self, lowered: Lowered, programs: Programs, draw: Draw, trace: Trace | None = None) -> None:
        super().__init__(lowered.analysis, lowered, trace)
        self.programs = programs
        self.draw = draw
        self.dice: list[int] = []
        self.passes = 0
        # As a player would type them; as values, with None for a default; and the questions that nobody was asked.
        self.answers: list[str] = []
        self.chosen: list[Answer | None] = []
        self.assumed: list[str] = []
        # The sheets of newcomers, as they came in.
        self.arrived: list[Scores] = []

    def restart(self) -> None:
        """For another run, with limits of its own."""
        self.fuel, self.text_made, self.dice, self.passes, self.is_heard = limits.EVALUATIONS, 0, [], 0, True
        self.answers, self.chosen, self.assumed, self.arrived = [], [], [], []

    def play(self, run: Run, world: World | None) -> Played:
        return self._play(Continuation(self.programs[run.action].start, run), world)

    def _play(self, first: Continuation, world: World | None) -> Played:
        """Until its run returns."""
        played, trace = Played(first.run.action, world), self.trace
        here: Continuation | None = first
        while here is not None and here is not first.caller:
            passes = here.passes
            if trace:
                trace.open(played.action, here.run.me)
            here, end = self._one_pass(here, played)
            if trace and played.action.loops and (passes or type(end) is Again):
                trace.add(Passed(passes + 1, end.outcome.notes.title or end.outcome.name, trace.close()))
            elif trace:
                trace.close_in_place()
        return played

    def _one_pass(self, here: Any, played: Played) -> tuple[Continuation | None, Finish]:
        run = here.run
        start = now = played.frame = PassFrame(self, {ME: run.me, WORLD: played.world}) if run.me else Frame(self)
        inputs = self.programs[run.action].begin(start, run.inputs, here.passes)
        if not here.passes:
            played.inputs = inputs
        here = Continuation(here.at, Run(run.action, inputs, run.me, run.lent), here.passes, (), here.caller, played)
        while True:
            fields: dict[str, Value] = {}
            self.here = here
            stop = advance(here.at, start, now, fields, None)
            if fields:
                self._record(played, fields)
            self.stopped(played, stop)
            if type(stop.at) is Again:
                self._count_pass(run.action)
            later, world = proceed(here, stop, now, self.programs)
            if type(stop.at) is Turn:
                assert later
                world = self._follow(played, later, world, stop.at, (stop.turns or here.turns)[0])
                later = later.caller
                if stop.at.step and isinstance(start, PassFrame) and world:
                    start.move_to(world)
            elif type(stop.at) is Set:
                played.settings += stop.values
            elif type(stop.at) is Create and isinstance(start, PassFrame) and world:
                self.arrived += world[len(start[WORLD]) :]
                start.move_to(world)
            played.world = world or played.world
            if isinstance(stop.at, Finish):
                return later, stop.at
            here, now = later, start.as_it_is_in(world) if isinstance(start, PassFrame) and world else start

    def stopped(self, played: Played, stop: Stop) -> None:
        """For a roller that may pause there."""

    def _record(self, played: Played, fields: dict[str, Value]) -> None:
        played.path += fields.pop("path", ())
        if line := fields.pop("text", None):
            played.lines.append(line)
        merge_effects(self.analysis.rules, played.effects, fields)

    def _follow(self, played: Played, first: Continuation, world: World | None, turn: Turn, actor: Who | None) -> Any:
        """Gives the sheets as the call leaves them."""
        followed = self._called(first, world, turn.call, actor, follows=not turn.step)
        self.spend(len(followed.path))
        played.path += followed.path if turn.is_on_the_path else ()
        played.lines += followed.lines
        played.settings += followed.settings
        if turn.step:
            played.frame[turn.step] = followed
        else:
            merge_effects(self.analysis.rules, played.effects, followed.effects)
        return followed.world

    def _count_pass(self, action: Action) -> None:
        self.passes += 1
        if self.passes >= limits.PASSES:
            message = f"One run went past the limit of {limits.PASSES:,} passes of `again`."
            raise Mistake(Code.LIMIT, message, WAY_OUT_HINT, action.loop_span)

    def call(self, run: Run, world: World | None, node: Call, actor: Who | None) -> Played:
        was_heard, here, self.is_heard = self.is_heard, self.here, False
        if was_heard:
            self._last_heard = here
        played = self._called(Continuation(self.programs[run.action].start, run), world, node, actor, follows=False)
        self.is_heard, self.here = was_heard, here
        return played

    def _called(self, first: Continuation, world: World | None, node: Call, actor: Who | None, follows: bool) -> Played:
        trace, run = self.trace, first.run
        if not trace:
            return self._play(first, world)
        trace.open(who=actor)
        played = self._play(first, world)
        given = dict(zip(self.programs[run.action].inputs, run.inputs, strict=True))
        trace.add(Called(run.action, node, given, played.path[0], follows, actor, trace.close()))
        return played

    def answer(self, frame: Frame, at: Ask, offer: Offer, who: Who, fixed: str | None) -> Answer:
        # A formula cannot wait for a player. An empty answer is never on offer, so the default holds.
        fixed = "" if fixed is None and not self.is_heard else fixed
        return self.respond(Asked(frame, at, offer, who, frame.read(at.question.text)), fixed)

    def respond(self, asked: Asked, fixed: str | None) -> Answer:
        frame, at, offer, who, text = asked
        rolls = bool(at.question.default and not is_known(frame, at.question.default))
        answer = offer.parsed(fixed) if fixed is not None else None
        if fixed is None and self.player:
            answer = self.player(self, asked)
        is_usual = answer is None
        if self.trace:
            self.trace.open(at.step)
        if is_usual and (answer := usual_answer(frame, at, offer)) is None:
            raise no_usual_answer(at, f"The roll asks {quoted(text)}", offer)
        if fixed is None:
            self.answers.append(USUAL if is_usual and rolls else offer.spelt(answer))
            self.chosen.append(None if is_usual else answer)
            self.assumed += [at.step.name] * (not self.player)
        if self.trace:
            other, below = None if who == frame[ME] else who, self.trace.close()
            self.trace.add(Answered(at.step, text, other, offer.spelt(answer), is_usual, below if rolls else ()))
        return answer

    @property
    def under_way(self) -> list[Continuation]:
        """The passes that have begun and not ended, outermost first. The memory of each is its Played."""
        here = self.here if self.is_heard else self._last_heard
        found = [here] if here else []
        while found and found[0].caller:
            found.insert(0, found[0].caller)
        return found

    def moment(self) -> Moment:
        passes = self.under_way
        world = passes[-1].memory.world if passes else None
        for one in reversed(passes):
            world = put_back(world, one.run.lent) if world and one.run.lent else world
        return Moment("\n".join(line for one in passes for line in one.memory.lines), world)

    def usual_if_known(self, asked: Asked) -> Answer | None:
        """Without a line in the working."""
        trace, self.trace = self.trace, None
        try:
            return known_usual_answer(asked.frame, asked.at, asked.offer)
        finally:
            self.trace = trace

    def score_of(self, frame: Frame, who: Who, symbol: Thing) -> Value:
        return score_in_play(frame, who, symbol)

    def throw(self, count: int, die: Die, keep: Keep | None, node: Node) -> Value:
        if die.reroll is None and die.explode is None and die.extra is None and not self.trace:
            pool = pool_of(map(self._face, [die] * count))
            return pool.keep(keep) if keep else pool
        throws: list[Throw] = []
        while count:
            self.position = (len(throws) + 1, len(throws) + count)
            rerolled, faces = None, [self._face(die)]
            if die.reroll is not None and faces[0] <= die.reroll:
                rerolled, faces = faces[0], [self._face(die)]
            while die.explode is not None and faces[-1] >= die.explode:
                faces.append(self._face(die))
            throws.append(Throw(rerolled, faces))
            if die.extra is None or sum(faces) < die.extra:
                count -= 1
        self.position = (1, 1)
        pool = pool_of([sum(one.faces) for one in throws])
        pool = pool.keep(keep) if keep else pool
        if self.trace:
            self.trace.add(Thrown(node, pool, die, throws))
        return pool

    def pick_among(self, members: list[Value], node: Node) -> int:
        self.among = members
        try:
            return super().pick_among(members, node)
        finally:
            self.among = ()

    def deal(self, frame: Frame, table: Table, size: Number, node: Node) -> Value:
        assert table.rolling
        return dealt(frame, table, cards_to_draw(table, size, sum(table.rolling.copies or [len(table.rows)])), node)

    def _face(self, die: Die) -> int:
        if die.digit:
            return int("".join([str(self._face(die.digit)) for _ in str(die.highest)]))
        if len(self.dice) == limits.DICE:
            raise Mistake(Code.LIMIT, f"One run went past the limit of {limits.DICE:,} dice.")
        face = self.draw(die)
        self.dice.append(face)
        return face

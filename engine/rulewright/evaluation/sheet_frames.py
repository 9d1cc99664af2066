"""The frames of actions that involve characters, which read top-level inputs from the sheets of a World."""

from typing import Any

from rulewright.evaluation.frames import START, WORLD, Frame, Runner
from rulewright.model.characters import SCENE, Missing, Who, World
from rulewright.model.rules import ME, Input
from rulewright.model.values import Thing, Value
from rulewright.working.trace import About

_MOST_SHEETS_KEPT = 20_000


class SheetFrame(Frame):
    """What no die can change of one character, as its sheet stands."""

    __slots__ = ()

    def __missing__(self, symbol: Any) -> Value:
        if not isinstance(symbol, Input):
            return super().__missing__(symbol)
        sheet, slot = self.run.analysis.rules.place_of(self[ME], symbol)
        if (value := self[WORLD][sheet][slot]) is None:
            raise Missing(f"`{symbol.name}` has no value for {self[ME].name}.")
        self[symbol] = value
        return value


class PassFrame(Frame):
    """A pass as it began. With a START, it is one for what is written after `set`, or for another character."""

    __slots__ = ()

    def __missing__(self, symbol: Any) -> Value:
        if symbol not in self.run.analysis.on_sheets:
            return self.not_on_sheets(symbol)
        value = self[symbol] = sheet_of(self.run, self[ME], self[WORLD])[symbol]
        return value

    def not_on_sheets(self, symbol: Any) -> Value:
        if symbol is START:
            return self
        start = self.get(START)
        return start[symbol] if start is not None and start[ME] == self[ME] else super().__missing__(symbol)

    def of(self, who: Who) -> Frame:
        """Where the values of that character are worked out, once in a pass."""
        start: PassFrame = self[START]
        if who != start[ME] and who not in start:
            start[who] = type(start)(self.run, {ME: who, WORLD: start[WORLD], START: start})
        own: Frame = start.get(who, start)
        return own

    def move_to(self, world: World) -> None:
        """After a step. What has been worked out stays, and all else will see these sheets."""
        on_sheets = self.run.analysis.on_sheets
        for frame in (self, *[self[key] for key in self if isinstance(key, Who)]) if world is not self[WORLD] else ():
            for symbol in on_sheets.intersection(frame):
                del frame[symbol]
            frame[WORLD] = world

    def as_it_is_in(self, world: World) -> "PassFrame":
        return self if world is self[WORLD] else PassFrame(self.run, {ME: self[ME], WORLD: world, START: self})


class PartialSheet(Frame):
    """For what no die can change, on a sheet that is in no World yet, and may lack some inputs."""

    __slots__ = ()

    def __missing__(self, symbol: Any) -> Value:
        if isinstance(symbol, Input) and not symbol.default:
            raise Missing(f"`{symbol.name}` has no value.")
        return super().__missing__(symbol)


def sheet_of(run: Runner, who: Who, world: World) -> Frame:
    """A top-level value can reach no other character, so the rest of the world makes no difference to it."""
    # A sheet with lists is slow to hash, and most often it is the very one that was last asked for.
    if (frame := run.sheets.get(who)) and (last := frame[WORLD])[who] is world[who] and last[SCENE] is world[SCENE]:
        return frame
    key = who, world[who], world[SCENE]
    if (frame := run.sheets.get(key)) is None:
        if len(run.sheets) > _MOST_SHEETS_KEPT:
            run.sheets.clear()
        frame = run.sheets[key] = SheetFrame(run, {ME: who, WORLD: world})
    run.sheets[who] = frame
    return frame


def score_in_play(frame: Frame, who: Who, symbol: Thing) -> Value:
    """One that rolls dice is worked out once in a pass, from the sheets as they were when that began."""
    run, trace = frame.run, frame.run.trace
    own = sheet_of(run, who, frame[WORLD]) if symbol in run.analysis.on_sheets else frame[START].of(who)
    if not trace or who == frame[ME]:
        return own[symbol]
    trace.open(who=who)
    value = own[symbol]
    if below := trace.close():
        trace.add(About(who, below))
    return value

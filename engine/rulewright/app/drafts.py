"""Odds that take long are sent in drafts: a rough estimate of everything, then better figures for what is shown."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import prod
from time import monotonic

from rulewright.app.asking import Data, Request
from rulewright.app.odds_reports import Report, Sides
from rulewright.problems import Error
from rulewright.reports.odds import Sweep
from rulewright.sweeps import Inquiry

# Work that is on course to end within a second gets no drafts. It is judged once it has had a fair start.
_SECONDS_AT_ONCE, _SECONDS_OF_A_START = 1.0, 0.15
_FIRST_ROLLS, _MORE_ROLLS = 100, (400, 1_600, 6_400)
# An estimate that took longer is not followed by a larger one, which would hold up the exact odds.
_SECONDS_OF_AN_ESTIMATE = 0.3
_SECONDS_BETWEEN_DRAFTS = 0.3
_WORK_TO_DRAFTING = 5
_OTHERS_ARE_ESTIMATES = "Under All the figures, and in the CSV, are estimates: the whole is too much work to be exact."


class _TakesLong(Exception):
    pass


class Drafts:
    """`solve` works an inquiry out, and `report` says what came of it."""

    def __init__(self, request: Request, solve: Callable[[Inquiry], Sides], report: Callable[[Sides], Report]) -> None:
        self._request, self._solve, self._report = request, solve, report
        self._due = monotonic() + _SECONDS_BETWEEN_DRAFTS
        # The best cells so far; and the first estimate, which has the charts that those may lack.
        self._sides: Sides = ()
        self._rough: Data | None = None
        self._shown = ""
        # Until there are those, what there is of each side.
        self._begun: dict[int, Sweep] = {}

    def answer(self, inquiry: Inquiry) -> Data:
        only: Sequence[str] = ()
        # Best play is never estimated.
        if not inquiry.options.aim:
            with suppress(_TakesLong):
                return self._report(self._at_once(inquiry)).as_data()
            # If a mistake matters, it is met again.
            with suppress(Error):
                only = self._estimate(inquiry)
        if only:
            return self._shown_first(inquiry, only)
        return self._report(self._solve(inquiry._replace(so_far=self._take))).as_data()

    def _at_once(self, inquiry: Inquiry) -> Sides:
        start = monotonic()

        def watch(done: float, total: int) -> None:
            inquiry.watch(done, total)
            if done < total and monotonic() - start > max(_SECONDS_OF_A_START, _SECONDS_AT_ONCE * int(done) / total):
                raise _TakesLong

        return self._solve(inquiry._replace(watch=watch))

    def _estimate(self, inquiry: Inquiry) -> Sequence[str]:
        """It gives the names of the figures that are shown, unless all are."""
        inquiry = inquiry._replace(watch=lambda _done, total: self._request.watch(0, total), so_far=self._take)

        def seconds_for(rolls: int, only: Sequence[str]) -> float:
            start = monotonic()
            self._sides = self._solve(inquiry._replace(only=only, options=inquiry.options._replace(sample=rolls)))
            self._send(self._sides)
            return monotonic() - start

        seconds = seconds_for(_FIRST_ROLLS, ())
        rough = self._report(self._sides)
        self._shown, only = rough.shown(self._request.show)
        if only:
            # Cells that have different figures cannot stand in one report.
            self._rough, inquiry = rough.as_data(), inquiry._replace(so_far=None)
            seconds = seconds_for(_FIRST_ROLLS, only)
        for rolls in _MORE_ROLLS:
            if seconds < _SECONDS_OF_AN_ESTIMATE:
                seconds = seconds_for(rolls, only)
        return only

    def _shown_first(self, inquiry: Inquiry, only: Sequence[str]) -> Data:
        watch = inquiry.watch
        first = inquiry._replace(only=only, so_far=self._take, watch=lambda done, total: watch(done, 2 * total))
        shown = self._solve(first)
        self._send(shown, is_settled=True)
        whole = self._solve(inquiry._replace(watch=lambda done, total: watch(total + done, 2 * total)))
        answer = self._report(whole).as_data()
        if _estimates_in(shown) < _estimates_in(whole):
            exact = self._report(shown).as_data()
            return self._with_chart_of(exact, answer, {"notes": [*exact["notes"], _OTHERS_ARE_ESTIMATES]})
        return answer

    def _take(self, side: int, so_far: Sweep) -> None:
        """Its last cell is one that is done, or an estimate of the one at hand."""
        if self._sides and self._sides[side].axes == so_far.axes:
            cells, at, cell = self._sides[side].cells, len(so_far.cells) - 1, so_far.cells[-1]
            if not cell.samples or cell.samples > (cells[at].samples or 0):
                cells[at] = cell
        self._begun[side] = so_far
        if monotonic() >= self._due and (sides := self._sides or _whole_rows(self._begun)):
            self._send(sides)

    def _send(self, sides: Sides, is_settled: bool = False) -> None:
        start = monotonic()
        draft = self._report(tuple([one._replace(was_sampled=not is_settled) for one in sides])).as_data()
        if self._rough:
            draft = self._with_chart_of(draft, self._rough, {key: draft[key] for key in ("notes", "html", "csv")})
        self._request.on_draft(draft | {"is_settled": is_settled})
        self._due = monotonic() + max(_SECONDS_BETWEEN_DRAFTS, _WORK_TO_DRAFTING * (monotonic() - start))

    def _with_chart_of(self, better: Data, answer: Data, own: Data) -> Data:
        """`own` replaces parts of the answer while that chart is shown."""
        shown = {one["key"]: one | {"own": own} for one in better["charts"] if one["key"] == self._shown}
        return answer | {"charts": [shown.get(one["key"], one) for one in answer["charts"]]}


def _estimates_in(sides: Sides) -> int:
    return sum(bool(odds.samples) for side in sides for odds in side.cells)


def _whole_rows(begun: dict[int, Sweep]) -> Sides:
    """The sides over as many values of the first axis as are done. Side 0 is the last to be worked out."""
    if 0 not in begun or any(one.axes != begun[0].axes for one in begun.values()):
        return ()
    axes, done = begun[0].axes, len(begun[0].cells)
    if axes:
        (name, values), *others = axes.items()
        width = prod(len(one) for _, one in others)
        axes, done = axes | {name: values[: done // width]}, done - done % width
    return tuple([one._replace(axes=axes, cells=one.cells[:done]) for _, one in sorted(begun.items()) if done])

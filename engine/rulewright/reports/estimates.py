"""What is said of estimates: how far to trust them, and how they stand so far."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from rulewright.checking.analysis import Analysis
from rulewright.model.showing import show_as_typed
from rulewright.notation.numbers import show_number
from rulewright.notation.words import fold_name
from rulewright.odds.result import Odds
from rulewright.reports.blocks import Paragraph
from rulewright.reports.figures import rounded_up
from rulewright.reports.measures import measures_of

_MOST_FIGURES_IN_A_LINE = 2


def show_points(margin: float) -> str:
    return show_number(rounded_up(100 * margin, 2), 2)


def widest_margin(odds: Odds) -> float:
    return max(odds.margin(Fraction(share, 100)) for share in range(51)) if odds.samples else 0


def about_estimates(estimates: Sequence[Odds], was_asked_for: bool, where: str) -> Iterator[Paragraph]:
    """`where` names the cells, unless all are estimates."""
    fewest = min(estimates, key=lambda odds: odds.samples or 0)
    rolls = f"{fewest.samples:,}{' or more' * any(odds.samples != fewest.samples for odds in estimates)} rolls"
    accuracy = (
        f"19 times in 20, a chance is off by at most {show_points(widest_margin(fewest))} points. "
        f"What has a chance under {show_points(fewest.margin(Fraction(0)))}% may not have come up, "
        "and a mean then misses it, however large it is."
    )
    if was_asked_for:
        yield Paragraph(f"{'Some of these' if where else 'These'} are estimates from {rolls}. {accuracy}", "aside")
    else:
        yield Paragraph(
            f"The exact odds{where} are past the limit of work, so they are estimated from {rolls}. {accuracy}"
        )
    if short := max((odds.shortfall for odds in estimates if odds.shortfall), default=None):
        yield Paragraph(
            f"The limit of work stopped the estimate short of the {short.samples:,} rolls that its margin needs. "
            f"On the command line, `--effort {short.effort}` raises the limit enough, and `--sample {short.samples}` "
            "takes them all without trying for exact odds."
        )


def first_estimate(analysis: Analysis, odds: Odds, varied: Iterable[str], only: Sequence[str]) -> str:
    """Its leading figures in a line, after the values that are varied for it."""
    names = set(map(fold_name, varied))
    where = [f"{name}={show_as_typed(value)}" for name, value in odds.inputs.items() if fold_name(name) in names]
    measures = [one for one in measures_of(analysis, [odds]) if one.kind == "mean" or one.of(odds)]
    asked = [one for one in measures if fold_name(one.name) in map(fold_name, only)]
    figures = [
        f"{one.label} {one.show(odds)} {one.show_margin(one.margin(odds))}"
        for one in (asked or measures)[:_MOST_FIGURES_IN_A_LINE]
    ]
    return ", ".join([*where, *figures])

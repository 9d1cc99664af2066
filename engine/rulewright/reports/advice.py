"""Best play as blocks: the goal beside what the usual answers get, and how to answer each question."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from rulewright.model.questions import question_of
from rulewright.model.showing import show_as_typed
from rulewright.model.values import Kind
from rulewright.odds.questions import QuestionOdds
from rulewright.odds.result import Odds
from rulewright.problems.wording import all_of, counted, joined
from rulewright.reports.blocks import Block, Grid, Heading, Paragraph
from rulewright.reports.figures import show_mean, show_percent
from rulewright.reports.goals import BEST, USUAL, goal_of, show_goal, show_goal_change, with_best_play, with_the_usual
from rulewright.reports.links import capitalised
from rulewright.reports.picks import ANY, Pick
from rulewright.reports.places import with_lengths_named
from rulewright.reports.policies import WHO, Clause, Condition, Rule, Situations, steady_rules
from rulewright.reports.prose import Prose
from rulewright.reports.prose.texts import with_bare_blanks

if TYPE_CHECKING:
    from rulewright.reports.odds import Sweep

_MOST_ANSWERS, _MOST_CHANGES = 8, 12
_PICKS = {
    "answer": "{of}",
    "any": "any answer",
    "highest": "the highest on offer",
    "lowest": "the lowest on offer",
    "most": "the one with the most {of}",
    "least": "the one with the least {of}",
    "up to": "just enough to bring {of} up to {total}",
    "down to": "just enough to bring {of} down to {total}",
    "same": "the same as {of}",
    "all": "all of them",
    "set": "the largest set of a kind",
    "above": "each that is {of} or more",
    "below": "each that is {of} or less",
}


class Asked(NamedTuple):
    """A question, by `action.step`, as the players meet it or as their opponents do."""

    is_against: bool
    name: str


def advice_as_blocks(sweep: "Sweep") -> Iterator[Block]:
    """Nothing, unless it is of best play."""
    if not (goal := goal_of(sweep)):
        return
    yield Heading("Best play" + f": {goal.label}" * bool(sweep.axes))
    rows = [
        [*(labels or [goal.label]), show_goal(goal, best), show_goal(goal, usual), show_goal_change(goal, usual, best)]
        for labels, odds in zip(sweep.labels, sweep.cells, strict=True)
        for best, usual in [(with_best_play(goal, odds), with_the_usual(goal, odds))]
    ]
    header = [*(sweep.axis_titles or [""]), BEST, USUAL, "difference"]
    if any(with_the_usual(goal, odds) is not None for odds in sweep.cells):
        yield Grid(header, rows, "r" if sweep.axes else "lr", len(header) - 3)
    else:
        yield Grid(header[:-2], [row[:-2] for row in rows], "r" if sweep.axes else "lr", len(header) - 3)
        yield Paragraph(
            "The usual answers have no figure: a question has no default, or they cannot be solved.", "aside"
        )
    yield from _next(sweep := for_advice(sweep))
    for asked, heading in _questions([sweep]).items():
        if sweep.axes:
            yield heading
            yield from _over_a_sweep(sweep, asked)
        elif (question := _question_in(sweep.cells[0], asked)) and not _is_only_asked_now(sweep.cells[0], asked):
            yield heading
            yield from _in_one_cell(question)


def for_advice(sweep: "Sweep") -> "Sweep":
    return sweep._replace(cells=[with_lengths_named(sweep.analysis, odds) for odds in sweep.cells])


def compared_advice_as_blocks(old: "Sweep", new: "Sweep") -> Iterator[Block]:
    if not (goal := goal_of(new, old)):
        return
    old, new = for_advice(old), for_advice(new)
    yield Heading(f"Best play: {goal.label}")
    rows = []
    for labels, *sides in zip(new.labels, old.cells, new.cells, strict=True):
        for title, figure in ((BEST, with_best_play), (USUAL, with_the_usual)):
            before, after = (figure(goal, odds) for odds in sides)
            shown = show_goal(goal, before), show_goal(goal, after), show_goal_change(goal, before, after)
            rows += [[*labels, title, *shown]] * (before is not None or after is not None)
    yield Grid([*new.axis_titles, "", "before", "after", "change"], rows, "r" * len(new.axes) + "lr", len(new.axes) + 1)
    yield from _next(old, "Before")
    yield from _next(new, "After")
    for asked, heading in _questions([new, old]).items():
        yield heading
        before_and_after = [_over_a_sweep(side, asked) for side in (old, new)]
        if before_and_after[0] == before_and_after[1]:
            yield from _led_by("Before and after", before_and_after[0])
        else:
            yield from _led_by("Before", before_and_after[0])
            yield from _led_by("After", before_and_after[1])


def advice_in_words(cells: Sequence[Odds]) -> dict[str, list[str]]:
    """For each question, how to answer it in each cell."""
    return {one.name + " (opponents)" * one.is_against: _sentences(cells, one) for one in _asked_in(cells)}


def _led_by(side: str, paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    return (one._replace(text=f"{side}: {one.text}") for one in paragraphs)


def _asked_in(cells: Sequence[Odds]) -> dict[Asked, None]:
    """Each once. The players' come first."""
    return dict.fromkeys(
        Asked(is_against, name)
        for is_against in (False, True)
        for odds in cells
        for name, question in odds.questions.items()
        if any(one.is_against == is_against for one in question.situations)
    )


def _texts(sweep: "Sweep") -> dict[Asked, str]:
    prose, owners = Prose(sweep.analysis), sweep.analysis.questions.get(sweep.action, {})
    questions = {f"{owner.name}.{step.name}": found for step, owner in owners.items() if (found := question_of(step))}
    return {asked: with_bare_blanks(questions[asked.name].text, prose) for asked in _asked_in(sweep.cells)}


def _questions(sweeps: Sequence["Sweep"]) -> dict[Asked, Heading]:
    texts = {asked: text for sweep in reversed(sweeps) for asked, text in _texts(sweep).items()}
    sweep, aim = next((sweep, sweep.aim) for sweep in sweeps if sweep.aim)
    leads = sweep.leads_of({asked.name: text for asked, text in texts.items()})
    has_sides, headings = any(one.is_against for one in texts), {}
    for asked, text in sorted(texts.items(), key=lambda pair: pair[0].is_against):
        side = all_of([sweep.side_called(one) for one in (aim.against if asked.is_against else aim.for_ or ["me"])])
        lead = leads[asked.name]
        if has_sides:
            lead = f"{lead}, for {side}" if lead else f"For {side}"
        headings[asked] = Heading(f"{lead}: " * bool(lead) + " ".join(text.split()))
    return headings


def _question_in(odds: Odds, asked: Asked) -> QuestionOdds | None:
    question = odds.questions[asked.name].of_one_side(asked.is_against) if asked.name in odds.questions else None
    return question if question and question.situations else None


def _next(sweep: "Sweep", side: str = "") -> Iterator[Block]:
    """What each answer to the question at hand is worth, from the best down."""
    if (goal := goal_of(sweep)) and (now := sweep.cells[0].next) and not sweep.axes:
        worths = now.worth
        shown = sorted(worths, key=lambda answer: -_rounded(worths[answer]) * now.side)[:_MOST_ANSWERS]
        against = sweep.aim.against if sweep.aim and (now.side > 0) == sweep.aim.is_least else ()
        whose = f", for {all_of([*map(sweep.side_called, against)])}" if against else ""
        yield Heading(f"{side or 'Now'}{whose}: {now.text}")
        rows = [[one, show_goal(goal, _rounded(worths[one])), "best" * (one in now.best)] for one in shown]
        yield Grid(["Answer", goal.label, ""], rows, "lrl")
        if len(worths) > len(shown):
            yield Paragraph(f"None of the {len(worths) - len(shown):,} other answers is better.", "aside")


def _rounded(figure: float) -> Fraction:
    """So that what is certain does not print as nearly so."""
    return Fraction(f"{figure:.12g}")


def _is_only_asked_now(odds: Odds, asked: Asked) -> bool:
    return bool(odds.next and odds.next.question == asked.name and len(odds.questions[asked.name].situations) == 1)


def _in_one_cell(question: QuestionOdds) -> Iterator[Block]:
    situations = Situations(question)
    rule = situations.rule()
    if len(rule.clauses) > 2:
        rows = [
            [_pick(pick) * (not number), f"{'or ' * bool(number)}when {_when(one)}" if one.conditions else "otherwise"]
            for pick, clauses in groupby(rule.clauses, lambda clause: clause.pick)
            for number, one in enumerate(clauses)
        ]
        yield Grid(["Best answer", "(the first that fits)"], rows, "l")
    said = [_rule(situations, rule) * (len(rule.clauses) <= 2), _the_rest(situations, rule)]
    said += [_departs(situations, rule, _share(situations.share(situations.departures(rule)))), _ties(situations, rule)]
    if text := " ".join(filter(None, [*said, _never([question]), _never_needed(situations, rule)])):
        yield Paragraph(text)
    yield from _how_often(question)


def _how_often(question: QuestionOdds) -> Iterator[Block]:
    times, total = question.answers, sum(question.answers.values())
    rows = list(times.items())
    if len(rows) > _MOST_ANSWERS:
        rows = sorted((row for row in rows if row[1]), key=lambda row: -row[1])
    if len(others := rows[_MOST_ANSWERS - 1 :]) > 1:
        rows[_MOST_ANSWERS - 1 :] = [(counted(len(others), "other"), sum(row[1] for row in others))]
    if total:
        yield Grid(
            ["Answer", "given", "times a roll"],
            [[answer, show_percent(_rounded(mean / total)), show_mean(_rounded(mean))] for answer, mean in rows],
        )


def _over_a_sweep(sweep: "Sweep", asked: Asked) -> list[Paragraph]:
    """One paragraph for each run of cells, along the last axis, in which the advice is the same."""
    sentences, labels, titles = _sentences(sweep.cells, asked), sweep.labels, sweep.axis_titles
    questions = [question for odds in sweep.cells if (question := _question_in(odds, asked))]
    overall = f"{_ties_at_most(questions)} {_never(questions)}".strip()
    if len(set(sentences)) == 1:
        return [Paragraph(f"{sentences[0]} {overall}".strip())]
    paragraphs = []
    is_counted = not any(isinstance(value, str | bool | list) for value in list(sweep.axes.values())[-1])
    for (outer, sentence), run in groupby(range(len(labels)), lambda cell: (labels[cell][:-1], sentences[cell])):
        values = [labels[cell][-1] for cell in run]
        last = f"{values[0]} to {values[-1]}" if is_counted and len(values) > 2 else joined(values, "or")
        where = ", ".join(map(" ".join, zip(titles, [*outer, last], strict=True)))
        paragraphs.append(Paragraph(f"{capitalised(where)}: {sentence}"))
    if len(paragraphs) > _MOST_CHANGES + 1:
        more = f"It changes {len(paragraphs) - _MOST_CHANGES:,} more times; the CSV has them all."
        paragraphs[_MOST_CHANGES:] = [Paragraph(more, "aside")]
    return paragraphs + [Paragraph(overall)] * bool(overall)


def _sentences(cells: Sequence[Odds], asked: Asked) -> list[str]:
    asking = {cell: Situations(question) for cell, odds in enumerate(cells) if (question := _question_in(odds, asked))}
    sentences = {
        cell: " ".join(filter(None, [_rule(situations, rule), _the_rest(situations, rule), _departs(situations, rule)]))
        for (cell, situations), rule in zip(asking.items(), steady_rules(list(asking.values())), strict=True)
    }
    return [sentences.get(cell, "It is not asked.") for cell in range(len(cells))]


def _pick(pick: Pick) -> str:
    return _PICKS[pick.kind].format(of=show_as_typed(pick.of) if pick.of is not None else "", total=pick.total)


def _condition(condition: Condition, pick: Pick) -> str:
    figure, low, high = condition
    if isinstance(figure, Pick):
        return f"{'that' if figure == pick else _pick(figure)} is {'not ' * (not low)}on offer"
    if figure == WHO:
        return f"{low} answers"
    if low is None or high is None:
        return f"{figure} is {show_as_typed(high if low is None else low)} or {'less' if low is None else 'more'}"
    return f"{figure} is {' to '.join(dict.fromkeys(str(show_as_typed(end)) for end in (low, high)))}"


def _when(clause: Clause) -> str:
    return " and ".join(_condition(condition, clause.pick) for condition in clause.conditions)


def _verb(question: QuestionOdds) -> str:
    return "take" if question.takes_several else "answer"


def _rule(situations: Situations, rule: Rule) -> str:
    question = situations.question
    if not rule.clauses:
        return ""
    if rule.clauses[0].pick == ANY:
        return "The choice makes no difference."
    if not rule.clauses[0].conditions:
        always = "You can do no better than to" if situations.departures(rule) else "Always"
        return f"{always} {_verb(question)} {_pick(rule.clauses[0].pick)}."
    runs = groupby((clause for clause in rule.clauses if clause.conditions), lambda clause: clause.pick)
    parts = "; else ".join(f"{_pick(pick)} when {', or when '.join(map(_when, clauses))}" for pick, clauses in runs)
    otherwise = f"; otherwise {_pick(rule.clauses[-1].pick)}" * rule.is_whole
    return f"{capitalised(_verb(question))} {parts}{otherwise}."


def _share(share: float) -> str:
    return f"{show_percent(_rounded(share), 0)} of the time"


def _the_rest(situations: Situations, rule: Rule) -> str:
    """Of the situations that the rule leaves open."""
    if rule.is_whole:
        return ""
    if not (left := (situations.left_open(rule) or 0) & ~situations.indifferent):
        return "Otherwise the choice makes no difference."
    share = situations.share(left)
    lead = "Otherwise" + f" ({_share(share)})" * bool(share) + " the" if rule.clauses else "The"
    if (figures := situations.depends_on()) is None:
        return f"{lead} best answer depends on more than the question and the sheets show, such as what is yet to come."
    return f"{lead} best answer depends on {joined(figures)}, by no short rule."


def _departs(situations: Situations, rule: Rule, how_often: str = "at times") -> str:
    return f"These odds count another answer, which is as good, {how_often}." if situations.departures(rule) else ""


def _ties(situations: Situations, rule: Rule) -> str:
    share = situations.question.share_of_ties
    if (
        not share
        or (rule.clauses and rule.clauses[0].pick == ANY)
        or situations.left_open(rule) == situations.indifferent
    ):
        return ""
    clause = situations.where_indifferent()
    return f"The choice makes no difference {f'when {_when(clause)}' if clause else _share(share)}."


def _ties_at_most(questions: Sequence[QuestionOdds]) -> str:
    """Of the cells in which the choice ever matters, as the others say so themselves."""
    shares = {question.share_of_ties for question in questions} - {1}
    most = max(shares, default=0)
    return f"The choice makes no difference {'up to ' * (len(shares) > 1)}{_share(most)}." if most else ""


def _never_needed(situations: Situations, rule: Rule) -> str:
    """Of answers that are only ever as good as another."""
    question, named = situations.question, {clause.pick for clause in rule.clauses}
    if question.takes_several or question.kind is Kind.NUMBER or any(pick.kind != "answer" for pick in named):
        return ""
    others = {*(one.answer for one in question.situations), *(pick.of for pick in named), *question.never_best}
    unneeded = [answer for answer in question.answers if answer not in others]
    return f"There is never a need to answer {joined(unneeded, 'or')}: another is as good." * bool(unneeded)


def _never(questions: Sequence[QuestionOdds]) -> str:
    """Where several are taken, it is of each die, entry or member, and not of their many combinations."""
    if not questions:
        return ""
    pooled = questions[0].with_situations([one for question in questions for one in question.situations])
    never = pooled.never_taken if pooled.takes_several else pooled.never_best
    if pooled.kind is Kind.NUMBER:
        never = _in_runs(never)
    if not never:
        return ""
    return f"It is never best to {_verb(pooled)} {joined(never, 'or')}."


def _in_runs(numbers: list[str]) -> list[str]:
    if not all(number.removeprefix("-").isdecimal() for number in numbers):
        return numbers
    steps = groupby(enumerate(sorted(map(int, numbers))), lambda pair: pair[1] - pair[0])
    runs = ([str(number) for _, number in run] for _, run in steps)
    return [text for run in runs for text in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else run)]

"""Do examples name things that are there? Whether they hold is for `test`."""

from rulewright.checking.analysis import Analysis
from rulewright.model.inputs import convert, require
from rulewright.model.rules import ME, Action, Example, Stated
from rulewright.model.values import Kind
from rulewright.notation.numbers import parse_figure
from rulewright.notation.ranges import meaning_of_key
from rulewright.notation.words import fold_name, fold_word
from rulewright.problems import Code, Mistake, Report, Span
from rulewright.problems.wording import quoted, suggest


def check_examples(analysis: Analysis, report: Report) -> None:
    rules = analysis.rules
    for example in rules.examples:
        name = example.action
        action = rules.actions.get(fold_name(name.text))
        if action and action.whole and action in analysis.results:
            _Example(analysis, action, report).check(example)
        elif not action and fold_name(name.text) not in rules.lost_anywhere:
            hint = suggest(name.text, [action.name for action in rules.actions.values()])
            report.error(name, Code.UNKNOWN_NAME, f"No action is called {quoted(name.text)}.", hint)


class _Example:
    def __init__(self, analysis: Analysis, action: Action, report: Report) -> None:
        self.analysis = analysis
        self.action = action
        self.fields = analysis.results[action].fields
        self.report = report
        # With a mistake in the rules, what an example names may be lacking for that reason alone.
        self.is_sure = not report.failed

    def check(self, example: Example) -> None:
        if all([self.is_input(stated) for stated in example.inputs]) and self.is_sure and not self.analysis.roles:  # noqa: C419
            with self.report.catching(example.span):
                given = [self.analysis.find_input(self.action, key.text) for key, _ in example.inputs]
                require(self.action, self.analysis.inputs[self.action].values(), given)
        for name in example.characters if self.is_sure else ():
            with self.report.catching(example.span):
                if (wanted := self.analysis.find_input(self.action, name)).contents:
                    convert(wanted, example.characters[name])
                elif not wanted.holds_characters:
                    raise Mistake(Code.WRONG_SHAPE, f"{quoted(name)} takes a single value.")
        for stated in example.after if self.is_sure else ():
            self.of_a_list(stated)
        for key, value in example.expect:
            if fold_name(key.text) == "outcome":
                self.outcome(value)
            elif fold_name(key.text) != "text":
                self.effect(key)
        for first in example.path[:1]:
            self.outcome(first)
        for key, value in example.odds:
            self.outcome(key)
            self.figure(value, "a chance, such as `5/12` or `41.7%`", is_chance=True)
        for key, value in example.means:
            self.effect(key, has_mean=True)
            self.figure(value, "a number, such as `3.5` or `15/4`")
        if self.is_sure:
            self.play(example)

    def of_a_list(self, stated: Stated) -> None:
        """A word that the list cannot hold, or a value that its entries lack. Any other place is for `test`."""
        analysis, name = self.analysis, stated.key.text
        try:
            is_of_an_entry = analysis.list_behind(self.action, name)
            wanted = None if is_of_an_entry else analysis.find_input(self.action, name)
        except Mistake:
            return
        with self.report.catching(stated.value if wanted else stated.key):
            if not wanted:
                analysis.find_input(self.action, name)
            elif wanted.contents:
                convert(wanted, stated.value.text)

    def play(self, example: Example) -> None:
        goal, name = example.best or example.least, self.action.name
        if (goal or example.answers) and self.action not in self.analysis.questions:
            key = "best" if example.best else "least" if goal else "answers"
            message = f"`{name}` asks no question, so `{key}` has no use here."
            self.report.error(goal or example.span, Code.BAD_EXAMPLE, message, f"Take `{key}` away.")
        elif goal:
            self.goal(goal)
        sides = [ME.key, *(key for key, wanted in self.action.inputs.items() if wanted.holds_characters)]
        sides += [step.key for step in self.action.all_steps if self.analysis.call_of_new(step)]
        for side in (*example.for_, *example.against):
            if fold_name(side.text) not in sides:
                message = f"`{name}` has no character or group called {quoted(side.text)}."
                self.report.error(side, Code.UNKNOWN_NAME, message, suggest(side.text, sides))

    def goal(self, span: Span) -> None:
        """Which places there are depends on who takes part, so any input passes for one."""
        outcomes, effects = self.fields["outcome"].words, self.analysis.results[self.action].effects
        inputs, name = self.analysis.rules.inputs, fold_name(span.text)
        if not outcomes or meaning_of_key(span.text) in map(meaning_of_key, outcomes.values()):
            return
        if name in effects:
            self.effect(span, has_mean=True)
        elif name.rpartition(".")[2] not in inputs:
            message = f"`{self.action.name}` has no outcome, effect or place called {quoted(span.text)}."
            known = [*outcomes.values(), *effects.values(), *(wanted.name for wanted in inputs.values())]
            self.report.error(span, Code.UNKNOWN_NAME, message, suggest(span.text, known))

    def is_input(self, stated: Stated) -> bool:
        if fold_name(stated.key.text) in self.analysis.rules.lost | self.action.lost:
            return False
        with self.report.catching(stated.key):
            wanted = self.analysis.find_input(self.action, stated.key.text)
            with self.report.catching(stated.value):
                convert(wanted, stated.value.text)
            return True
        return False

    def outcome(self, span: Span) -> None:
        known = self.fields["outcome"].words
        if known and fold_word(span.text) not in known and self.is_sure:
            message = f"`{self.action.name}` has no outcome {quoted(span.text)} to end in."
            hint = suggest(span.text, known.values())
            if fold_word(span.text) in self.any_outcome():
                hint = (
                    "The outcome is the first link of the path. To expect a follow-up's, write `path: [first, next]`."
                )
            self.report.error(span, Code.UNKNOWN_WORD, message, hint)

    def any_outcome(self) -> dict[str, str]:
        return {word: name for one in self.analysis.results.values() for word, name in one.outcomes.items()}

    def effect(self, span: Span, has_mean: bool = False) -> None:
        known, name = self.analysis.results[self.action].effects, fold_name(span.text)
        if name not in known and self.is_sure:
            hint = suggest(span.text, [*known.values(), *(() if has_mean else ("outcome", "path", "text"))])
            self.report.error(
                span, Code.UNKNOWN_FIELD, f"`{self.action.name}` sets no effect {quoted(span.text)}.", hint
            )
        elif has_mean and name in known and self.fields[name].kind in (Kind.TEXT, Kind.STEP):
            self.report.error(span, Code.BAD_EXAMPLE, f"`{span.text}` is a word or text, so it has no mean.")

    def figure(self, span: Span, wanted: str, is_chance: bool = False) -> None:
        with self.report.catching(span):
            figure = parse_figure(span.text)
            if figure is None or (is_chance and not 0 <= figure.value <= 1):
                raise Mistake(Code.BAD_EXAMPLE, f"{quoted(span.text)} is not {wanted}.")

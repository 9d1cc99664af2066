"""Asks the person at the terminal for real dice, and for answers."""

import io
import re
import sys
from collections.abc import Iterator

from rulewright.cli.request import Invocation
from rulewright.notation.dice import parse_face
from rulewright.problems import UsageError
from rulewright.problems.wording import quoted
from rulewright.reports.offers import told_apart
from rulewright.reports.rolls import heading_as_text, working_as_text
from rulewright.reports.terminal import Paint, printable
from rulewright.running.players import USUAL, Question
from rulewright.running.real_dice import Wanted
from rulewright.working.lines import after_answers, answers_among


def is_a_terminal() -> bool:
    """Questions go to standard error, so that the result can still be piped."""
    return sys.stdin.isatty() and sys.stderr.isatty()


def prepare_to_read() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def _reply_to(prompt: str, needed: str) -> str:
    line = ""
    try:
        print(printable(prompt), end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
    finally:
        if not line.endswith("\n"):
            print(file=sys.stderr)
    if not line:
        raise UsageError(f"The input ended, and the roll still needs {needed}.")
    return line.strip()


def ask_for_face(wanted: Wanted) -> int:
    if wanted.legend:
        print(printable(", ".join(wanted.legend)), file=sys.stderr)
    while True:
        face = parse_face(_reply_to(f"Roll a {wanted}: ", f"a {wanted}"))
        if face is not None and face in wanted.die.faces:
            return face
        print(f"A {wanted.die.name} shows {wanted.faces}.", file=sys.stderr)


class Interview:
    """The questions of one roll. Before each, it shows what has happened since the last."""

    def __init__(self, request: Invocation, shows_working: bool) -> None:
        self._request = request
        self._shows_working = shows_working
        self._paint = Paint(sys.stderr)
        self._story = ""
        self._names_who = False
        # How many answers of the working have been seen, counting those that were not asked for.
        self.answers_seen = 0

    def __call__(self, question: Question) -> str | None:
        opening = [] if self.answers_seen else list(self._opening())
        who = f"{question.who}: " * (self._names_who and not question.starts_with_who)
        lines = [*opening, *self._news(question), "", self._paint(who + question.text, "bold")]
        lines += [self._paint(f"  {label}: {values}") for label, values in told_apart(question.offer).items()]
        print("\n".join(lines), file=sys.stderr)
        enter = f" (Enter for {question.usual or 'the usual answer'})" * question.has_default
        prompt = f"Answer {question.offer.described(in_full=True)}{enter}: "
        while True:
            typed = _reply_to(prompt, f"an answer to {quoted(question.text)}")
            try:
                return _understood(question, typed)
            except UsageError as slip:
                print(self._paint(slip.message, "yellow"), file=sys.stderr)

    def _opening(self) -> Iterator[str]:
        ruleset, action, inputs = self._request
        participants = ruleset.prepared(action, inputs).participants
        assert participants
        self._names_who = participants.needs_names
        if self._shows_working:
            found = ruleset.find_action(action)
            yield from heading_as_text(ruleset.analysis, found, participants.inputs, participants, self._paint)

    def _news(self, question: Question) -> Iterator[str]:
        if self._shows_working:
            yield from working_as_text(after_answers(question.working, self.answers_seen), self._paint)
        if story := question.story.removeprefix(self._story).strip("\n"):
            yield from ("", self._paint(story))
        self._story, self.answers_seen = question.story, answers_among(question.working) + 1


def _understood(question: Question, typed: str) -> str | None:
    """None for the default. At a prompt, commas or spaces can join several too."""
    joined = [typed.replace(",", "+"), re.sub(r"[\s,+]+", "+", typed)] if question.take else []
    for spelling in [typed, *joined]:
        if question.offer.parsed(spelling) is not None:
            return spelling
    if typed.lower() not in ("", USUAL):
        raise UsageError(f"{quoted(typed)} is not on offer. {question.correction(typed) or ''}".strip())
    if not question.has_default:
        raise UsageError("This question has no usual answer.")
    return None

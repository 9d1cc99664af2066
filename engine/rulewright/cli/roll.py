"""`rulewright roll`."""

import sys
from argparse import Namespace
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from random import Random
from typing import NamedTuple

from rulewright.cli.asking import Interview, ask_for_face, is_a_terminal, prepare_to_read
from rulewright.cli.output import try_to_print
from rulewright.cli.request import Invocation, request_of
from rulewright.problems import UsageError
from rulewright.reports.rolls import assumptions_in_words, result_as_text, roll_as_text, roll_in_one_line
from rulewright.reports.terminal import Paint, printable
from rulewright.ruleset import SEED_BITS
from rulewright.running.players import answers_in
from rulewright.running.real_dice import faces_in
from rulewright.running.result import Result


class _Roll(NamedTuple):
    number: int
    result: Result
    # So much of the working is on the screen already.
    answers_seen: int


def run(arguments: Namespace) -> int:
    paint = Paint(sys.stdout)
    if arguments.save or arguments.save_as is not None:
        _roll_and_keep(arguments, paint)
        return 0
    request, assumed = request_of(arguments), dict[str, None]()
    for roll in _rolls(request, arguments):
        if roll.number == 1 and arguments.times and roll.result.participants:
            for note in roll.result.participants.notes:
                _note(note)
        print(_report(request, arguments, roll, paint))
        assumed |= dict.fromkeys(roll.result.assumed)
    sys.stdout.flush()
    _mention_defaults(assumed, arguments)
    return 0


def _note(note: str) -> None:
    try_to_print(Paint(sys.stderr)(f"Note: {note}", "yellow"), sys.stderr)


def _mention_defaults(assumed: Collection[str], arguments: Namespace) -> None:
    if assumed and not arguments.usual:
        _note(assumptions_in_words(dict.fromkeys(assumed)))


def _report(request: Invocation, arguments: Namespace, roll: _Roll, paint: Paint) -> str:
    analysis, (number, result, answers_seen) = request.ruleset.analysis, roll
    if arguments.format == "json":
        from rulewright.reports.data import roll_as_data, to_json
        from rulewright.reports.rows import row_as_data

        return to_json(roll_as_data(result) | row_as_data(analysis, result))
    if arguments.times:
        return f"{number:>{len(str(arguments.times))}}. {roll_in_one_line(analysis, result, paint)}"
    if arguments.quiet:
        return "\n".join(result_as_text(analysis, result, paint))
    return "\n".join(roll_as_text(analysis, request.ruleset.find_action(request.action), result, paint, answers_seen))


def _roll_and_keep(arguments: Namespace, paint: Paint) -> None:
    from rulewright.cli.locking import folders_locked
    from rulewright.cli.sheet_files import files_named, keep, require_keepable

    require_keepable(arguments)
    files, report = files_named(arguments), None
    try:
        # The lock lasts from reading the sheets to saving them; but nobody is kept waiting while a person is asked.
        with ExitStack() as lock:
            lock.enter_context(folders_locked(files))
            request = request_of(arguments)
            if waits := arguments.ask or _may_ask_questions(request, arguments):
                lock.close()
            (roll,) = _rolls(request, arguments)
            report = _report(request, arguments, roll, paint)
            lock.enter_context(folders_locked(files if waits else []))
            account = keep(request, roll.result, arguments)
    except UsageError:
        if report is not None and arguments.format != "json":
            report = _as_refused(report, paint)
        raise
    finally:
        # Saving comes first, so that a closed pipe cannot stop it; and a roll that cannot be saved is still shown.
        is_shown = report is None or _show(report)
    notices = "\n".join(map(printable, account))
    if is_shown and arguments.format != "json":
        _show(notices)
    else:
        try_to_print(notices, sys.stderr)
    _mention_defaults(roll.result.assumed, arguments)


def _as_refused(report: str, paint: Paint) -> str:
    """It is marked at both ends, as a long one does not fit on the screen."""
    heading = paint("Not saved. This is only what the roll would have done:", "yellow")
    return "\n".join([heading, report, paint("That roll does not count, as it could not be saved.", "yellow")])


def _show(text: str) -> bool:
    """It never fails: the exit status must say only whether the roll was saved, or a retry would apply it twice."""
    if not (is_shown := try_to_print(text, sys.stdout)):
        try_to_print(f"Standard output could not be written, so here is the rest.\n{text}", sys.stderr)
    return is_shown


def _may_ask_questions(request: Invocation, arguments: Namespace) -> bool:
    has_questions = request.ruleset.find_action(request.action) in request.ruleset.analysis.questions
    return has_questions and arguments.answers is None and not arguments.usual and is_a_terminal()


def _refuse_clashes(arguments: Namespace) -> None:
    if (arguments.seed is not None) + (arguments.dice is not None) + arguments.ask > 1:
        raise UsageError("Give only one of `--seed`, `--dice` and `--ask`.")
    if arguments.answers is not None and arguments.usual:
        raise UsageError("Give only one of `--answers` and `--usual`.", "Among the answers, `usual` takes a default.")
    if arguments.dice is not None and (arguments.times or 1) > 1:
        raise UsageError("`--dice` are for one roll.", "Leave out `--times`, or use `--ask`.")
    if arguments.answers is not None and (arguments.times or 1) > 1:
        hint = "Leave out `--times`, or give a question the same answer each time, as `name=answer`."
        raise UsageError("`--answers` are for one roll.", hint)


def _rolls(request: Invocation, arguments: Namespace) -> Iterator[_Roll]:
    ruleset, action, inputs = request
    _refuse_clashes(arguments)
    dice = None if arguments.dice is None else faces_in(arguments.dice)
    answers = None if arguments.answers is None else answers_in(arguments.answers)
    ask, is_interviewed = ask_for_face if arguments.ask else None, _may_ask_questions(request, arguments)
    if ask or is_interviewed:
        prepare_to_read()
    # Each roll has a seed of its own, so that any one of them can be repeated.
    seed, seeds = arguments.seed, Random(f"after {arguments.seed}")
    for number in range(1, (arguments.times or 1) + 1):
        interview = Interview(request, shows_working=not arguments.quiet) if is_interviewed else None
        result = ruleset.roll(action, inputs, seed=seed, dice=dice, ask=ask, answers=answers, choose=interview)
        yield _Roll(number, result, interview.answers_seen if interview and sys.stdout.isatty() else 0)
        seed = None if seed is None else seeds.getrandbits(SEED_BITS)

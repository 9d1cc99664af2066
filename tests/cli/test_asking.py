"""`roll` and its questions: at a real terminal, and anywhere else."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from rulewright.cli import locking
from support import CASES

LUCK, PIG, FIVE, BRAWL = (str(CASES / "play" / f"{name}.yaml") for name in ("luck", "pig", "five", "brawl"))
DOOR = """
inputs:
  gold: {type: integer, default: 5}
actions:
  knock:
    text: Somebody stirs.
  door:
    do:
      heard: knock()
      die: d6
      bribe: {ask: "You rolled {die}. Pay?", default: no}
      way: {ask: "Which way?", choices: [left, right]}
    set: {gold: gold - (2 if bribe else 1)}
    text: You go {way}.
"""


class Terminal:
    """A command at a pty."""

    def __init__(self, arguments, piped=False):
        self.keys, device = pytest.importorskip("pty").openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "rulewright", "roll", *map(str, arguments)],
            stdin=device,
            stdout=subprocess.PIPE if piped else device,
            stderr=device,
            env=os.environ | {"NO_COLOR": "1", "TERM": "dumb"},
            # A test that runs in the background would hand on that Ctrl-C is ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        os.close(device)

    def read(self):
        """Up to the next prompt, or the end."""
        shown = b""
        while not re.search(rb"(^|\n)(Answer|Roll a) [^\n]*: $", shown):
            try:
                more = os.read(self.keys, 4096)
            except OSError:
                break
            if not more:
                break
            shown += more
        return shown.decode().replace("\r\n", "\n")

    def type(self, line):
        os.write(self.keys, f"{line}\n".encode())
        return self.read().removeprefix(f"{line}\n")


@pytest.fixture
def terminal():
    opened = []

    def start(*arguments, piped=False):
        opened.append(Terminal(arguments, piped))
        return opened[-1]

    yield start
    for one in opened:
        one.process.kill()
        one.process.communicate()
        os.close(one.keys)


def test_each_question_follows_what_is_new(terminal):
    player = terminal(PIG, "turn", "--dice", "4,5")
    prompt = "Answer `yes` or `no` (Enter for no): "
    assert player.read() == f"turn\n\n  Pass 1: more\n    die: 4  (d6)\n\nYou have 4. Stop?\n{prompt}"
    assert player.type("") == f"\n  Pass 2: more\n    die: 5  (d6)\n\nYou have 9. Stop?\n{prompt}"
    assert player.type("Y") == "\n  Pass 3: banked\n    score: 0 → 9\n\nResult: banked\n  points 9\n  score 0 → 9\n"
    assert player.process.wait() == 0


def test_a_slip_is_asked_again_and_the_story_is_told_once(terminal, write):
    player = terminal(write(DOOR), "door", "--dice", 3, "--quiet")
    assert player.read().startswith("\nSomebody stirs.\n\nYou rolled 3. Pay?\n")
    assert player.type("usual") == "\nWhich way?\nAnswer `left` or `right`: "
    assert player.type("") == "This question has no usual answer.\nAnswer `left` or `right`: "
    assert player.type("lfet").startswith("`lfet` is not on offer. Did you mean `left`?\nAnswer")
    assert "You go left." in player.type(" Left ")


def test_an_answer_for_all_time_is_shown_and_not_asked(terminal, write):
    shown = terminal(write(DOOR), "door", "--dice", 3, "bribe=yes").read()
    assert "  You rolled 3. Pay? yes\n" in shown
    assert shown.endswith("Which way?\nAnswer `left` or `right`: ")


def test_a_question_that_starts_with_a_name_does_not_say_it_twice(terminal):
    shown = terminal("d20-skirmish", "take_turn", "--sheet", "rogue", "party=me", "foes=orc").read()
    assert "\nTam has 10 HP" in shown


def test_it_says_who_answers(terminal):
    player = terminal(BRAWL, "fight", "party=hero", "foes=imp", "--ask")
    assert "\nhero: What now?\n" in player.read()
    assert "\nimp: What now?\nAnswer `strike` or `wait` (Enter for strike): " in player.type("wait")


def test_real_dice_come_between_questions_and_json_can_be_piped(terminal):
    player = terminal(FIVE, "throw", "--ask", "--format", "json", piped=True)
    player.read()
    shown = [player.type(face) for face in (2, 6, 2, 1, 2)][-1]
    assert "Keep which?\nAnswer any of `" in shown
    assert player.type("6 6").startswith("`6 6` is not on offer.")
    assert player.type("2 2, 2").startswith("Roll a d6")
    for typed in (2, 5, "2+2+2+2", 2):
        player.type(typed)
    data = json.loads(player.process.stdout.read())
    assert (data["outcome"], data["answers"]) == ("made", ["2+2+2", "2+2+2+2"])


def test_each_of_many_rolls_asks(terminal):
    player = terminal(LUCK, "call_it", "--times", 2)
    player.read()
    assert "1. done  guess 1 → 4\n" in player.type(4)
    assert player.type(6) == "2. done  guess 1 → 6\n"


def test_usual_asks_nothing(terminal):
    shown = terminal(PIG, "turn", "--dice", "6,6", "--usual").read()
    assert "Result: banked" in shown
    assert "Answer" not in shown
    assert "Note" not in shown


def test_an_authors_text_stays_text(terminal, write):
    rules = write('actions: {a: {do: {b: {ask: "\\e[2J[red]Go?", choices: ["\\e[1mx", y], default: "\\e[1mx"}}}}')
    shown = terminal(rules, "a").read()
    assert "[red]Go?" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize(("ending", "status", "gold"), [("answer", 0, 7), ("interrupt", 130, 9), ("end", 2, 9)])
def test_only_a_finished_roll_is_saved_and_nobody_waits_meanwhile(terminal, write, monkeypatch, ending, status, gold):
    sheet = Path(write("gold: 9\n", "ida.yaml"))
    player = terminal(write(DOOR), "door", "--sheet", sheet, "--save")
    player.read()
    player.type("yes")
    monkeypatch.setattr(locking, "_MOST_SECONDS", 0)
    with locking.folders_locked([sheet]):
        assert sheet.read_text() == "gold: 9\n"
    if ending == "interrupt":
        player.process.send_signal(signal.SIGINT)
    else:
        os.write(player.keys, b"left\n" if ending == "answer" else b"\x04")
    assert "Traceback" not in player.read()
    assert (player.process.wait(), sheet.read_text()) == (status, f"gold: {gold}\n")


def test_a_sheet_that_is_edited_while_a_player_thinks_is_left_alone(terminal, write):
    player = terminal(write(DOOR), "door", "bribe=no", "--sheet", write("gold: 9\n", "ida.yaml"), "--save")
    player.read()
    write("gold: 50\n", "ida.yaml")
    assert "during the roll" in player.type("left")
    assert (player.process.wait(), Path("ida.yaml").read_text()) == (2, "gold: 50\n")


@pytest.mark.parametrize("options", [[], ["--quiet"], ["--format", "json"], ["--times", 3], ["--save"]])
def test_elsewhere_it_says_once_that_it_took_the_defaults(run, options):
    status, _, err = run("roll", LUCK, "three_blind", *options, typed="3\n")
    assert (status, err.count("`spend` took its default")) == (0, 1)


def test_an_answer_to_a_question_whose_if_fails_is_explained(run, write):
    rules = write("{inputs: {luck: integer}, actions: {go: {do: {burn: {ask: 'Burn?', if: luck > 0}}, roll: burn}}}")
    assert run("roll", rules, "go", "luck=1", "--answers", "no").status == 0
    assert "not asked if its `if` does not hold" in run("roll", rules, "go", "luck=0", "--answers", "no").err


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ([], "`left` or `right`"),
        (["--usual"], "Which way?"),
        (["--answers", "yes"], "Too few answers"),
        (["--answers", ""], "Too few answers"),
        (["--answers", "yes,left,left"], "Too many answers"),
        (["--answers", "yes,up"], "`up` is not on offer"),
        (["--answers", "yes,usual"], "no `default`"),
        (["--answers", "yes,", "left"], "`--answers yes,left`"),
        (["--answers", "yes,left", "--usual"], "only one of"),
        (["way=up"], "`up`"),
    ],
)
def test_bad_answers_change_no_sheet(run, write, options, said):
    status, out, err = run("roll", write(DOOR), "door", "--sheet", write("gold: 9\n", "ida.yaml"), "--save", *options)
    assert (status, out, Path("ida.yaml").read_text()) == (2, "", "gold: 9\n")
    assert said in err


def test_answers_are_for_one_roll(run):
    assert "for one roll" in run("roll", LUCK, "call_it", "--answers", 1, "--times", 2).err


ODD_ANSWERS = """
inputs: {size: {type: integer, default: 1}}
characters: {Tam: {size: 3}}
actions:
  a:
    inputs: {band: group}
    do:
      shift: {ask: "By?", min: -3, max: 3, default: -2}
      mate: {ask: "Who?", from: band, default: first(band)}
      whim: {ask: "How many?", min: 1, max: 20, default: d20}
    effects: {total: shift + whim + d100, size_of_mate: mate.size}
"""


def test_the_hint_and_the_json_replay_a_roll(run, write):
    write("name: Osk, the Bold\n", "osk.yaml")
    roll = "roll", write(ODD_ANSWERS), "a", "band=osk.yaml,Tam"
    first = run(*roll, "--seed", 5).out
    options = shlex.split(first.partition("Repeat this roll with ")[2])
    assert options == ["--seed", "5", "--answers", '-2,"Osk, the Bold",usual']
    data = json.loads(run(*roll, "--seed", 5, "--format", "json").out)
    for again in (options, ["--dice", json.dumps(data["dice"]), "--answers", json.dumps(data["answers"])]):
        status, out, err = run(*roll, *again, "--format", "json")
        assert (status, err, json.loads(out)["effects"]) == (0, "", data["effects"])


def test_a_long_run_of_defaults_is_repeated_with_usual(run):
    assert run("roll", PIG, "game", "lead=ann", "rival=bo", "--seed", 1).out.endswith("--seed 1 --usual\n")

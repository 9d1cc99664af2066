import json
import re
import shlex

import pytest

from rulewright.cli.commands import COMMANDS

DROP = "d100-acrobatics drop_down DEX=18 rank=6 height=25"


@pytest.fixture
def say(run, write):
    return lambda line, **options: run(*shlex.split(line), **options)


@pytest.mark.parametrize(
    ("line", "mention"),
    [
        ("rol", "Did you mean `roll`?"),
        ("roll d20-atheltics climb", "Did you mean `d20-athletics`?"),
        ("roll d20-athletics", "Choose from `check`"),
        ("roll d20-athletics clmb", "Did you mean `climb`?"),
        ("roll d20-athletics climb", "`surface` is ladder, knotted_rope"),
        ("roll d20-athletics climb surfce=rope", "Did you mean `surface`?"),
        ("roll d20-athletics climb surface=rop", "Did you mean `rope`?"),
        ("roll d20-athletics climb surface=rope faster=3", "from 0 to 2"),
        ("roll d20-athletics climb surface=rope guarded=maybe", "yes or no"),
        ("roll d20-athletics climb surface=rope guarded", "`wet=yes` for a flag"),
        ("roll d20-athletics climb surface=rope SURFACE=rough", "given twice"),
        ("roll d20-athletics climb wren.yaml", "`--sheet wren.yaml`"),
        ("roll d20-athletics climb surface=rope --dice 3 4", "`--dice 3,4`"),
        ("odds d20-athletics swim --vary athletics 1..4", "`--vary athletics=1..4`"),
        ("odds d20-athletics swim --vary athletics=1..4 athletics=x", "cannot be `x`"),
        ("roll d20-athletics distance", "It is a table"),
        ("book d20-athletics", "required: -o"),
        ("roll 2d6+3", "--formula '2d6+3'"),
        ("roll --formula 2d6+", "stops short"),
        (f"roll {DROP} --sead 1", "Did you mean `--seed`?"),
        (f"roll {DROP} --dice 101", "d100 for First die in Skill roll, and shows 1 to 100"),
        (f"roll {DROP} --dice 40", "needs a d4 for Damage in Drop down.\nSo far, 40 was the d100 for First die"),
        (f"roll {DROP} --dice 40,1,2,3", "needs 3, and 4 were given"),
        (f"roll {DROP} --dice forty", "not the face of a die"),
        (f"roll {DROP} --dice 40 --seed 1", "only one of"),
        (f"roll {DROP} --times 0", "1 or more"),
        (f"roll {DROP} --ask", "The input ended"),
        (f"roll {DROP} --sheet nobody.yaml", "cannot be read"),
        (f"roll {DROP} --with strict-degrees", "cannot go on top of"),
        (f"odds {DROP} --vary TMR=1..3", "makes no difference"),
        (f"odds {DROP} --vary rank", "`rank=0..20`"),
        (f"odds {DROP} --vary rank=5..1", "backwards"),
        (f"odds {DROP} --vary rank=5+", "no end"),
        (f"odds {DROP} --vary DEX=0..3", "1 or more"),
        (f"odds {DROP} --vary rank=0..999999999999", "100,000 cells"),
        (f"odds {DROP} --only damge", "Did you mean `damage`?"),
        (f"odds {DROP} --plot odds.yaml", "`.png` or `.svg`"),
        ("show d20-athletics surface_cd", "Did you mean `surface_dc`?"),
        ("diff d20-athletics strict-degrees --vary dc", "Name one"),
        ("book d20-athletics -o nowhere/book.html", "no folder"),
        ("roll", "Write `rulewright roll RULESET ACTION"),
        ("diff d20-athletics dc=3", "`diff` needs more to go on"),
        ("show --with gritty-falls", "`show` needs more to go on"),
        ("serve --prot 0", "Did you mean `--port`?"),
        ("new my game", "`game` is one word too many.\nWrite `rulewright new FOLDER`"),
        ("roll --formula 2d6 + 3 + 1", "takes the place of an action"),
        ("check -- -x", "no ruleset or file called `-x`"),
        ("check", "No ruleset was found"),
        ("check nowhere", "no ruleset or file"),
    ],
)
def test_a_wrong_call_exits_2_with_the_cause_and_a_suggestion(say, line, mention):
    status, out, err = say(line)
    assert (status, out) == (2, "")
    assert mention in err


@pytest.mark.parametrize(
    "line",
    ["roll rules.yaml go", "odds rules.yaml go", "show rules.yaml", "book rules.yaml -o a.md", "serve rules.yaml"],
)
def test_a_broken_rule_file_exits_1_with_file_and_line(say, write, line):
    write("actions:\n  go:\n    roll: d6 + nope")
    status, out, err = say(line)
    assert (status, out) == (1, "")
    assert err.startswith("rules.yaml:3:16: error:")


def test_a_roll_as_json(say):
    data = json.loads(say("roll d100-acrobatics drop_down DEX=15 rank=3 height=20.5 --dice 50,1,2 --format json").out)
    assert data.pop("working")[0].keys() == {"depth", "kind", "label", "value", "detail", "house_rule", "file", "line"}
    assert data == {
        "action": "drop_down",
        "newcomers": [],
        "inputs": {
            "DEX": 15,
            "rank": 3,
            "climbing": 0,
            "profession": 0,
            "martial_artist": False,
            "modifier": 0,
            "height": 20.5,
            "moved_half": False,
            "must_roll": False,
        },
        "seed": None,
        "changes": {},
        "dice": [50, 1, 2],
        "answers": [],
        "outcome": "failure",
        "path": ["failure"],
        "effects": {"safe_height": 10.5, "damage": 3, "prone": True, "rounds_lost": 1, "actions_lost": 1},
        "text": "Your legs give way. You take 3 damage, and need an action to get up.",
    }


def test_each_of_many_rolls_can_be_repeated_alone(say):
    lines = say(f"roll {DROP} --times 5 --seed 3 --format json").out.splitlines()
    assert len(set(lines)) == 5
    assert [say(f"roll {DROP} --seed {json.loads(line)['seed']} --format json").out.strip() for line in lines] == lines
    assert say(f"roll {DROP} --times 5 --seed 3 --format json").out.splitlines() == lines


def test_ask_prompts_again_after_a_slip(say):
    status, out, err = say(f"roll {DROP} --ask --format json", typed="00\nx\n101\n5\n")
    assert (status, json.loads(out)["dice"]) == (0, [100, 5])
    assert err.count("Roll a d100 for Further dice in Skill roll: ") == 3


def test_a_typed_input_wins_over_the_sheet(say, write):
    write("name: Wren\ndex: 18\nrank: 2\nTMR: 20", "wren.yaml")
    data = json.loads(say("roll d100-acrobatics --formula skill RANK=6 --sheet wren.yaml --format json").out)
    assert (data["inputs"], data["effects"]) == ({"DEX": 18, "rank": 6}, {"value": 39})


def test_values_may_start_with_a_minus_sign(say):
    assert "Result: 2" in say("roll --formula -2dF --dice -1,-1").out


def test_a_house_rule_that_undoes_another_is_pointed_out(say, write):
    write("extends: d100-acrobatics\nchange: {values.penalty_per_foot: -4}")
    status, _, err = say(f"roll {DROP} --with gritty-falls --with rules.yaml")
    assert status == 0
    assert "[overwrites]" in err


def test_options_and_inputs_may_come_anywhere(say):
    out = say("roll DEX=15 d100-acrobatics --dice 50,1,2 rank=3 drop_down --format json height=20.5").out
    assert json.loads(out)["effects"]["safe_height"] == 15 / 2 + 3


def test_a_diff_as_json_has_each_side_that_there_is(say, write):
    write("actions: {a: {effects: {n: d2}}}", "old.yaml")
    write("actions: {a: {effects: {n: d4}}, b: {effects: {n: d6}}}", "new.yaml")

    def means(action):
        data = json.loads(say(f"diff old.yaml new.yaml {action} --format json").out)
        sides = {side: data[side] for side in ("old", "new") if side in data}
        return {side: odds and odds["cells"][0]["effects"]["n"]["mean"] for side, odds in sides.items()}

    assert [means(action) for action in ("", "a", "b")] == [{}, {"old": 1.5, "new": 2.5}, {"old": None, "new": 3.5}]


def test_show_lists_every_bundled_ruleset(say):
    shelves = [one["shelf"] for one in json.loads(say("show --format json").out)["rulesets"]]
    assert shelves == ["system"] * 5 + ["house-rules"] * 5 + ["gallery"] * 11


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples_that_work(write, say, command):
    for name in ("weather.csv", "pasted.txt"):
        write("d2,Sky\n1,Rain\n2,Sun\n", name)
    write("Name,HP\nRat,1\n", "beasts.csv")
    examples = re.findall(r"^  rulewright (.*)", say(f"{command} --help").out.partition("examples:")[2], re.MULTILINE)
    assert examples
    # `serve` and `lsp` wait for a client, and tests/web tries those of `site` without the network.
    for example in examples if command not in ("serve", "lsp", "site") else ():
        assert say(example.partition(">")[0]).status == 0


@pytest.mark.parametrize(
    ("roll", "faces", "shown"), [("d6 > 3", "5", "yes"), ("d6 > 3", "3", "no"), ("2d6", "3,4", "7")]
)
def test_an_action_that_is_only_a_roll_has_it_as_its_result(run, write, roll, faces, shown):
    rules = write(f"actions: {{a: {{roll: {roll}}}}}")
    assert f"Result: {shown}\n" in run("roll", rules, "a", "--dice", faces).out


def test_many_rolls_of_an_action_that_is_only_a_roll_show_each(run, write):
    out = run("roll", write("actions: {a: {roll: 3d1}}"), "a", "--times", 2).out
    assert "1. 3\n2. 3\n" in out


def test_a_sweep_does_not_show_unknown_follow_ups_as_impossible(run, write):
    rules = write("""
        actions:
          shot: {roll: d2, outcomes: {miss: {at: 1}, hit: {at: 2}}}
          volley: {inputs: {n: integer}, outcomes: {fired: {then: {value: shot(), times: n}}}}
    """)
    assert "then hit" in run("odds", rules, "volley", "--vary", "n=1,2").out
    out = run("odds", rules, "volley", "--vary", "n=1,20").out
    assert "then hit" not in out
    assert "too many paths" in out


def test_a_formula_that_comes_out_as_no_says_so(run):
    assert "Result: no\n" in run("roll", "--formula", "d6 > 3", "--dice", 1).out
    assert "1. no\n2. no\n" in run("roll", "--formula", "d6 > 6", "--times", 2).out

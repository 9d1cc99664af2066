"""`rule`: where it stands, what its placeholders name, and what house rules and borrowers do with it."""

import json
import re

import pytest

import rulewright
from rulewright import api
from rulewright.comparing.changes import compare
from rulewright.reports.passages import fill
from rulewright.reports.prose import Prose

EVERYWHERE = """\
inputs:
  might: {type: integer, default: 1, rule: "W {to_hit}"}
  pack:
    list: [rope]
    default: []
    rule: W {uses}
    each: {uses: {type: integer, default: 1, rule: "W {uses}"}}
values:
  to_hit: {value: 7, rule: "W {to_hit}"}
  half(n): {value: n / 2, rule: "W {n}"}
  edge:
    sum:
      High ground: {value: 1, rule: "W {might}"}
tables:
  bonus:
    rule: W {bonus['rope']}
    rows:
      rope: {value: 2, rule: "W {edge}"}
ladders:
  grade:
    rule: W {grade}
    steps: {poor: {at: 3 or less, rule: "W {to_hit}"}, fine: 4+}
effects:
  damage: {rule: "W {attack}"}
actions:
  attack:
    rule: W {aim} {reach} {push} {roll} {damage} {hit.at} {near_miss} {half}
    inputs:
      aim: {type: integer, default: 0, rule: "W {reach}"}
    values:
      reach: {value: 5, rule: "W {aim}"}
    do:
      push: {ask: "Push?", rule: "W {aim}"}
    roll: {value: d6 + aim + push, rule: "W {push}"}
    outcomes:
      hit:
        at: 4+
        rule: W {damage} {extra}
        do:
          extra: {value: d4, rule: "W {damage}"}
        effects:
          damage: {value: extra + reach, rule: "W {extra}"}
      near miss: {at: otherwise}
chapters:
  Start:
    - rule: W {to_hit}
    - attack
    - rule: W {might}
"""
PATHS = """inputs.might inputs.pack inputs.pack.each.uses values.to_hit values.half tables.bonus tables.bonus.rows.rope
ladders.grade ladders.grade.steps.poor effects.damage actions.attack actions.attack.inputs.aim
actions.attack.values.reach actions.attack.do.push actions.attack.roll actions.attack.outcomes.hit
actions.attack.outcomes.hit.do.extra actions.attack.outcomes.hit.effects.damage chapters.Start"""
EVERY_PATH = {f"{path}.rule" for path in [*PATHS.split(), "values.edge.sum.High ground"]} | {"chapters.Start.rule 2"}

GAME = """\
inputs:
  might: {title: Might, type: integer, default: 0}
  luck: {title: Luck, type: integer, default: 0}
values:
  to_hit: 7
  harm: 2d4
  spare: 3
tables:
  bonus: {rows: {rope: 2, chain: 1}}
actions:
  rest: {title: Take a rest, effects: {healed: luck}}
  attack:
    rule: RULE
    roll: 2d6 + might
    outcomes:
      hit: {if: roll >= to_hit, effects: {damage: harm, noise: 1}}
      graze: {at: 5-6, effects: {damage: 1, noise: 1}}
      miss: {at: otherwise}
"""


def game(rule):
    return GAME.replace("RULE", json.dumps(rule))


def read(main, **others):
    return api.read("main.yaml", files={"main.yaml": main} | {f"{name}.yaml": text for name, text in others.items()})


def on(base, house_rule):
    return read(f"extends: ./base.yaml\n{house_rule}", base=base)


def said(loaded):
    analysis = loaded.ruleset.analysis
    return {one.path: fill(passage, Prose(analysis)).as_text() for passage, one in analysis.passages.items()}


def found(loaded):
    return [(problem.severity, problem.code, problem.file) for problem in loaded.problems]


def test_a_rule_stands_on_anything_with_a_name():
    loaded = read(EVERYWHERE)
    assert loaded.problems == []
    assert set(said(loaded)) == EVERY_PATH


def test_each_can_be_reworded_and_removed_by_its_path():
    reworded = on(EVERYWHERE, "change:\n" + "".join(f"  {path}: New.\n" for path in EVERY_PATH))
    assert (reworded.problems, said(reworded)) == ([], dict.fromkeys(EVERY_PATH, "New."))
    removed = on(EVERYWHERE, f"remove: {sorted(EVERY_PATH)}")
    assert (removed.problems, said(removed)) == ([], {})


@pytest.mark.parametrize("verb", ["change", "add"])
@pytest.mark.parametrize("path", ["values.harm", "inputs.luck", "actions.attack.roll", "tables.bonus.rows.rope"])
def test_a_house_rule_words_what_had_no_rule_and_changes_no_working(verb, path):
    worded = on(game("Go."), f"{verb}:\n  {path}.rule: It takes {{to_hit}}.")
    assert (worded.problems, said(worded)[f"{path}.rule"]) == ([], "It takes 7.")
    assert compare(read(game("Go.")).analysis, worded.analysis).changes == []


def test_old_stands_for_the_words_that_were_there():
    assert said(on(game("Beat {to_hit}."), 'change: {actions.attack.rule: "{old} Ties lose."}')) == {
        "actions.attack.rule": "Beat 7. Ties lose."
    }
    base = "values: {dc: {value: 7, rule: Beat it.}}"
    assert said(on(base, 'change: {values.dc: {value: 8, rule: "{old} Or tie."}}')) == {
        "values.dc.rule": "Beat it. Or tie."
    }


def test_to_change_a_figure_overwrites_no_other_house_rules_wording():
    files = {"base": game("Go."), "one": "extends: ./base.yaml\nchange: {values.spare.rule: Three.}"}
    loaded = read("extends: [./one.yaml, ./two.yaml]", two="extends: ./base.yaml\nchange: {values.spare: 4}", **files)
    assert "overwrites" not in [problem.code for problem in loaded.problems]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("Roll {2d6} for {harm + 1}, {{or}} {bonus['rope'] * 2}.", "Roll 2d6 for 2d4 + 1, {or} 4."),
        ("On {graze.at}, a {graze}; then {rest}.", "On 5 to 6, a graze; then Take a rest."),
        ("Deal {damage} and make {noise}.", "Deal damage and make 1."),
        ("Deal {damage + 1}.", "Deal damage + 1."),
    ],
)
def test_what_a_placeholder_names(rule, words):
    assert said(read(game(rule))) == {"actions.attack.rule": words}


@pytest.mark.parametrize(
    ("rule", "code", "hint"),
    [
        ("{to_hti}", "unknown-name", "Did you mean `to_hit`?"),
        ("{to_hti + 1}", "unknown-name", "Did you mean `to_hit`?"),
        ("{grase}", "unknown-name", "Did you mean `graze`?"),
        ("{grase.at}", "unknown-name", "Did you mean `graze`?"),
        ("{atack}", "unknown-name", "Did you mean `attack`?"),
        ("{hit.at}", "unknown-field", "Say in words"),
        ("{graze.text}", "unknown-field", "`{graze.at}`"),
        ("{bonus['rpoe']}", "unknown-word", "`rope`"),
        ("{might + 'a'}", "wrong-type", ""),
        ("{bonus + 1}", "wrong-type", "Look a row up"),
        ("{2d0}", "bad-dice", ""),
        ("{old}", "unknown-name", "Take it away"),
        ("a { b", "bad-formula", "`{{`"),
    ],
)
def test_a_slip_is_an_error_with_or_without_a_house_rule(rule, code, hint):
    for loaded in (read(game(rule)), on(game(rule), "change: {values.spare: 4}")):
        ((severity, found_code, _),) = found(loaded)
        assert (severity, found_code) == ("error", code)
        assert hint in (loaded.problems[0].hint or "")


def test_what_a_function_objects_to_is_told_at_the_placeholder():
    (problem,) = read("values:\n  half(n): n / 2\n  dc: {value: 1, rule: \"{half('a')}\"}").problems
    assert (problem.code, problem.line) == ("wrong-type", 3)


def test_each_slip_in_one_rule_is_told():
    assert [problem.code for problem in read(game("{1 +} {nobody} {2d0}")).problems] == [
        "bad-formula",
        "unknown-name",
        "bad-dice",
    ]


@pytest.mark.parametrize(
    "rule", ["{luck}", "{me.luck + 1}", "{pool + 1}", "{rest().healed}", "{if_given(luck, 0)}", "{bonus['rope']}"]
)
def test_a_placeholder_is_no_use_of_a_name(run, write, rule):
    def results(words):
        text = game(words).replace("2d6 + might", "count(pool >= 4) + 4").replace("spare: 3", "pool: 4d6")
        write(text.replace("count(pool", "might + count(pool"))
        commands = (["roll", "--seed", 1], ["odds"], ["odds", "--sample", 200, "--seed", 1])
        return [run(command, "rules.yaml", "attack", *options) for command, *options in commands]

    worded = results(f"See {rule}.")
    assert [one.status for one in worded] == [0, 0, 0], worded
    assert worded == results("See.")


def test_a_score_that_a_word_names():
    text = game("Add {me[stat]}.").replace("inputs:", "inputs:\n  stat: {choices: [might, luck]}", 1)
    assert read(text).problems == []
    assert found(read(text.replace("[might, luck]", "[might, wits]"))) == [("error", "unknown-name", "main.yaml")]


@pytest.mark.parametrize(
    ("rule", "house_rule"),
    [
        ("{spare}", "remove: values.spare"),
        ("{spare + 1}", "change: {values.spare: {text: many}}"),
        ("{bonus['rope']}", "remove: tables.bonus.rows.rope"),
        ("{rest}", "remove: actions.rest"),
        ("{graze.at}", "remove: actions.attack.outcomes.graze"),
        ("{graze.at}", "change: {actions.attack.outcomes.graze: {if: roll > 4}}"),
        ("{rest().healed}", "change: {actions.rest: {effects: {slept: 1}}}"),
    ],
)
def test_a_house_rule_that_breaks_a_placeholder_loads_with_a_warning(rule, house_rule):
    loaded = on(game(f"See {rule}."), house_rule)
    (stale,) = [problem for problem in loaded.problems if problem.code == "stale-rule"]
    assert (stale.severity, stale.file, stale.line) == ("warning", "main.yaml", 2)
    assert "`actions.attack.rule`" in stale.hint
    assert [node.span.written for node in loaded.analysis.stale] == [rule[1:-1]]
    assert said(loaded) and rulewright.formula("to_hit", loaded.ruleset)


def test_a_house_rule_answers_for_its_own_placeholders():
    loaded = on(game("Go."), 'remove: values.spare\nchange: {actions.attack.rule: "{spare}"}')
    assert found(loaded) == [("error", "unknown-name", "main.yaml")]


def test_a_file_that_is_left_out_takes_nothing_else_with_it():
    base = 'include: more.yaml\nvalues: {a: 1, b: {value: 2, rule: "See {c}."}}\nchapters: {All: [b, c]}'
    loaded = read("extends: ./base.yaml\nremove: values.a", base=base, more="optional: yes\nvalues: {c: a}")
    assert loaded.ruleset and {problem.code for problem in loaded.problems} == {"left-out", "stale-rule"}


@pytest.mark.parametrize(
    ("rule", "warned"),
    [
        ("One.<br>Two", ["<br>"]),
        ('<a href="x">y</a>', ['<a href="x">', "</a>"]),
        ("![map](https://example.org/map.png)", ["![map](https://example.org/map.png)"]),
        ("[a](notes.md) [b](https://example.org) <ftp://example.org>", ["notes.md", "ftp://example.org"]),
        ("Take bonus[kit].", ["bonus[kit]"]),
        ("If a<b and c>d, or `<b>`, \\<b> or {might<to_hit and luck>1}: <https://example.org>", []),
    ],
)
def test_what_is_only_text_gets_a_warning(rule, warned):
    loaded = read(GAME.replace("RULE", f"|\n      {rule}"))
    assert loaded.ruleset
    assert [one.source_line[one.column - 1 :][: one.width] for one in loaded.problems] == warned


def test_a_borrowed_rule_reads_its_sources_names_and_brings_no_input():
    source = game("Beat {to_hit + spare} or {graze}, with {luck}; then {rest}. A rope adds {bonus['rope']}.")
    source += 'effects: {damage: {rule: "At least {spare}."}}'
    main = "use: {./source.yaml: {strike: attack}}\nvalues: {to_hit: 1, spare: 1, graze: 1}\ninputs: {luck: flag}"
    loaded = read(main, source=source)
    assert loaded.problems == []
    assert said(loaded) == {
        "actions.strike.rule": "Beat 10 or graze, with Luck; then Take a rest. A rope adds 2.",
        "effects.damage.rule": "At least 3.",
    }
    assert (set(loaded.analysis.rules.inputs), set(loaded.analysis.rules.actions)) == ({"luck", "might"}, {"strike"})
    assert compare(read(main, source=game("Go.")).analysis, loaded.analysis) == ([], [])


def test_a_changed_rule_is_no_difference():
    assert compare(read(game("Beat {to_hit}.")).analysis, read(game("{rest}")).analysis) == ([], [])


def test_show_prints_the_rule_in_plain_words(run, write):
    write(game("Beat **{to_hit}**.").replace("graze: {", 'graze: {rule: "Deal {damage}.", '))
    shown = run("show", "rules.yaml", "attack").out
    assert "Beat 7." in shown and "graze  Deal 1." in shown
    assert json.loads(run("show", "rules.yaml", "attack", "--format", "json").out)["rule"] == "Beat 7."


AS_NAMES = """\
inputs:
  rule: {type: integer, default: 1}
  chapters: {type: integer, default: 2}
  pack: {list: [law], default: [{name: law, rule: 1}], each: {rule: {type: integer, default: 0}}}
values:
  total: {sum: {rule: rule, chapters: chapters}}
tables:
  laws: {columns: [rule, chapters], rows: {rule: [10, 20]}}
actions:
  go:
    roll: total + laws['rule'].rule + pack.rule
    outcomes:
      rule: {at: otherwise, effects: {rule: roll, chapters: 1}}
chapters:
  All: [rule, rule: Words., chapters]
"""


@pytest.mark.parametrize(
    ("change", "total"),
    [
        ("inputs.rule.default: 2", 15),
        ("values.total.sum.rule: old + 2", 16),
        ("tables.laws.rows.rule.rule: 13", 17),
        ("inputs.pack.default: [{name: law, rule: 5}]", 18),
        ("actions.go.outcomes.rule.effects.rule: old + 5", 19),
        ("chapters.All.rule: Other words.", 14),
    ],
)
def test_rule_and_chapters_are_still_names_for_authors(change, total):
    loaded = on(AS_NAMES, f"change:\n  {change}")
    assert loaded.problems == []
    assert loaded.ruleset.roll("go").effects["rule"] == total


def test_a_sheet_with_a_score_called_chapters_is_no_rule_file(run, write):
    write(AS_NAMES, "game/game.yaml")
    write("chapters: 3", "game/ada.yaml")
    assert run("check", "game").out.startswith("No problems in 1 ruleset")


def test_a_placeholder_reads_a_character_an_entry_or_a_row(run, write):
    write("""
        inputs:
          grit: {type: integer, title: True Grit}
          pack: {list: [wand], each: {uses: integer}}
        tables:
          mules: {die: any, columns: [grit], rows: {old: [4]}}
        actions:
          push:
            inputs: {foe: character, item: {from: pack}}
            rule: Beat {foe.grit}, or {me.grit}, or {mules['old'].grit}; spend {item.uses}.
            roll: d6
    """)
    rule = json.loads(run("show", "rules.yaml", "push", "--format", "json").out)["rule"]
    assert re.fullmatch(r"Beat foe's True Grit, or .*'s True Grit, or 4; spend .*uses.*", rule)

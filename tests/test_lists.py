"""Lists and newcomers in the format: what formulas give, what `set` does, and what `check` says."""

from fractions import Fraction
from pathlib import Path
from textwrap import indent

import pytest

from rulewright import RuleError, UsageError

INPUTS = """
inputs:
  HP: {type: integer, default: 5}
  resists: {list: [fire, cold]}
  pack: {list: gear, max: 4, each: {uses: {type: integer, min: 0, default: it.charges}}}
  conditions: {list: [blessed, poisoned], each: {rounds: integer}}
  deck: {list: cards, shared: yes, default: all(cards)}
  diary: {list: text}
"""
REST = """
characters:
  rat: {HP: 1, pack: [torch]}
tables:
  gear: {die: any, columns: [weight, charges, harm], rows: {sword: [3, 9, d8], torch: [1, 2, d4], wand: [0, 5, 1]}}
  cards: {weights: {1: 2, 2: 2, 3: 1}}
  loot: [sword, tourch]
actions:
  go:
    inputs: {item: {from: pack}, friend: {type: character, default: me}, party: {type: group, default: []}}
"""
GIVEN = {"pack": "sword,torch*2", "item": "torch"}


def rules(body, more_inputs=""):
    return INPUTS + indent(more_inputs, "  ") + REST + indent(body, "    ")


def effect(formula):
    return f'effects: {{x: "{formula}"}}'


def pack(**uses):
    return [{"name": name.rstrip("_"), "uses": left} for name, left in uses.items()]


@pytest.mark.parametrize(
    ("formula", "dice", "value"),
    [
        ("pool(deck)", [], 9),
        ("highest(deck)", [], 3),
        ("count(deck >= 2)", [], 3),
        ("count(pack == 'torch')", [], 2),
        ("item['weight'] + pack['uses']", [], 14),
        ("first(pack).harm", [7], 7),
        ("pack.harm", [7, 1, 2], 10),
        ("pack.weight > 4", [], True),
        ("(pack + 'wand' + 'sword').weight", [], 8),
        ("all(gear).weight", [], 4),
        ("gear[item].charges", [], 2),
        ("draw(deck, 3)", [5, 1, 2], "3, 1 and 2"),
        ("draw(gear, 2) where it.weight > 0", [3, 1], "sword"),
        ("first(draw(cards, 2))", [5, 1], 3),
        ("3 in draw(cards, 2)", [1, 4], True),
        ("lowest(pack, by=it.weight)", [], "torch"),
        ("in_order(deck, by=it)", [], "3, 2, 2, 1 and 1"),
        ("deck - [2] + [1]", [], "1, 1, 2, 3 and 1"),
        ("'x' + diary + ['y']", [], "x and y"),
        ("count(pack if HP > 9 else [])", [], 0),
        ("count(party + me + friend)", [], 1),
        ("count(party - me)", [], 0),
        ("entry('blessed', rounds=d4).rounds", [3], 3),
        ("2 + (item in (pack where it.uses > 1))", [], 3),
    ],
)
def test_what_a_formula_gives(load, formula, dice, value):
    result = load(rules(effect(formula))).roll("go", GIVEN, dice=dice)
    assert result.effects == {"x": value}
    assert all(line.label for line in result.working)


@pytest.mark.parametrize(
    ("changes", "after"),
    [
        ("{pack: []}", []),
        ("{pack: [wand, torch*2]}", pack(wand=5, torch=2, torch_=2)),
        ("{item.uses: 1, pack: pack - 'sword'}", pack(torch=1, torch_=2)),
        ("{item.uses: 1, pack: pack + item}", pack(sword=9, torch=1, torch_=2, torch__=1)),
        ("{friend.pack.uses: it.charges - 1}", pack(sword=8, torch=1, torch_=1)),
    ],
)
def test_what_a_set_leaves(load, changes, after):
    assert load(rules(f"set: {changes}")).roll("go", GIVEN).after["pack"] == after


def test_an_entry_is_followed_from_list_to_list(load):
    game = load("""
        inputs:
          pack: {list: text, each: {uses: {type: integer, default: 3}}}
          chest: {list: text, each: {uses: {type: integer, default: 9}}}
        actions:
          stow:
            inputs: {thing: {from: pack}}
            set: {pack: pack - thing, chest: chest + thing}
          copy:
            set: {pack: pack + first(chest)}
          go:
            inputs: {item: {from: pack}}
            do: {stowed: stow(thing=item), copied: copy()}
            effects: {before: item.uses}
            set: {item.uses: item.uses - 1}
            text: "{item.uses} left"
    """)
    result = game.roll("go", {"pack": "lamp*2", "pack.2.uses": 7, "item": "lamp#2"})
    assert (result.effects, result.text) == ({"before": 7}, "6 left")
    assert result.after == {"pack": pack(lamp=3, lamp_=7), "chest": pack(lamp=6)}


def test_that_very_entry_is_taken_out(load):
    game = load("inputs: {row: {list: text}}\nactions: {go: {set: {row: row - one_of(row)}}}")
    assert game.roll("go", {"row": "a,b,a"}, dice=[3]).after["row"] == ["a", "b"]


@pytest.mark.parametrize(
    ("body", "code", "said"),
    [
        (effect("deck + 1"), "wrong-type", "`pool(...)`"),
        ("values: {total: deck + HP}\ntext: 'It is {total}'", "wrong-type", "no sum"),
        (effect("1 + deck"), "wrong-type", "`pool(deck)`"),
        (effect("deck > 3"), "wrong-type", "`pool(deck)`"),
        (effect("pack == 'torch'"), "wrong-type", "`... in pack`"),
        (effect("1 if pack else 0"), "wrong-type", "`count(pack) > 0`"),
        (effect("item.wieght"), "unknown-field", "Did you mean `weight`?"),
        (effect("pack[1]"), "wrong-type", "`first(...)`"),
        (effect("pack + 'tourch'"), "unknown-word", "Did you mean `torch`?"),
        (effect("pack + loot"), "unknown-word", "can be `tourch`"),
        (effect("pack + 3"), "wrong-type", "holds words"),
        (effect("pack + me"), "wrong-type", "no list can hold"),
        (effect("count(pack where weight > 1)"), "unknown-name", "`it.weight`"),
        (effect("count(pack where it == torch)"), "unknown-name", "`'torch'`"),
        (effect("all(HP > 2)"), "wrong-type", "`count(...) == 0`"),
        (effect("entry('x', runds=1)"), "unknown-field", "Did you mean `rounds`?"),
        (effect("new('rat')"), "bad-step", "under `do`"),
        ("set: {pack: [swrd]}", "unknown-word", "Did you mean `sword`?"),
        ("set: {pack: gear}", "wrong-type", "`... + gear`"),
        ("set: {deck: deck + 7}", "out-of-bounds", "never be 7"),
        ("set: {item.weight: 1}", "bad-change", "`default: it.weight`"),
        ("set: {item.use: 1}", "bad-change", "Did you mean `uses`?"),
        ("set: {friend.uses: 1}", "bad-change", "`pack.uses`"),
        ("set: {pack.uses: pack.uses - 1}", "bad-change", "`it.uses`"),
        ("set: {conditions: conditions + 'blessed'}", "missing-input", "`entry('blessed', rounds=...)`"),
        ("set: {diary: diary + item}", "unknown-field", "would be lost"),
        ("do: {foes: new('ratt')}", "unknown-word", "Did you mean `rat`?"),
        ("do: {foes: new(rat)}", "unknown-name", "Write `'rat'`."),
        ("do: {foes: \"new('rat', n=2)\"}", "unknown-input", "second value"),
        ("do: {foes: new(first(diary))}", "wrong-type", "any text"),
        ("do: {one: {ask: Which, from: pack, default: pack}}", "wrong-type", "`first(...)`"),
    ],
)
def test_a_mistake_is_found_once_with_its_fix(check, body, code, said):
    (problem,) = check(rules(body))
    assert problem.code == code
    assert said in f"{problem.message} {problem.hint}"


@pytest.mark.parametrize(
    ("declared", "said"),
    [
        ("list", "`list: [a, b]`"),
        ("{list: text, type: text}", "has no `type`"),
        ("{list: text, max: 3, stops: yes}", "would be lost"),
        ("{type: text, each: {a: integer}}", "Only a `list`"),
        ("{list: text, each: {name: text}}", "an entry's word"),
        ("{list: gear, each: {weight: integer}}", "already a column"),
        ("{list: gear, each: {a: {type: integer, default: it.harm}}}", "cannot roll dice"),
        ("{list: gear, each: {a: {list: text}}}", "What an entry keeps"),
        ("{list: gear, default: [swrd]}", "Did you mean `sword`?"),
        ("{list: gear, default: [{sword: 2}]}", "`sword*2`"),
        ("{list: gear, max: 1, default: [sword*2]}", "its `max` is 1"),
        ("{list: text, default: [a*10001]}", "10,000 entries"),
        ("{from: pack}", "top-level"),
    ],
)
def test_a_list_that_is_declared_wrongly(check, declared, said):
    (problem,) = check(rules("text: It is {x}.", f"x: {declared}"))
    assert said in f"{problem.message} {problem.hint}"


def test_rows_that_differ_cannot_share_a_word_on_a_sheet_but_can_in_a_formula(check, load):
    table = "tables: {cards: {columns: [rank, suit], cells: text, rows: [[ace, cups], [ace, coins]]}}\n"
    assert "could not tell them apart" in check(table + "inputs: {deck: {list: cards}}")[0].message
    game = load(table + "actions: {go: {effects: {x: one_of(all(cards)).suit}}}")
    assert game.odds("go").effects["x"].values == {"coins": Fraction(1, 2), "cups": Fraction(1, 2)}


def test_an_entry_keeps_dice_from_its_column(load):
    game = load(rules(effect("first(x).blow"), "x: {list: gear, each: {blow: {type: dice, default: it.harm}}}"))
    result = game.roll("go", GIVEN | {"x": "sword"}, dice=[8])
    assert (result.inputs["x"], result.effects) == ([{"name": "sword", "blow": "d8"}], {"x": 8})


def test_a_bound_that_moves_holds_a_list_and_its_values(load):
    game = load("""
        inputs:
          STR: {type: integer, default: 2}
          pack: {list: text, max: STR, each: {uses: {type: integer, max: STR, stops: yes, default: STR}}}
        actions: {tire: {set: {STR: STR - 1}}}
    """)
    assert game.roll("tire", {"pack": "lamp"}).after["pack"] == pack(lamp=1)
    with pytest.raises(RuleError, match="cannot hold 2 entries"):
        game.roll("tire", {"pack": "lamp*2"})
    with pytest.raises(UsageError, match="cannot hold 3 entries"):
        game.roll("tire", {"pack": "lamp*3"})


def test_a_newcomer_must_have_all_that_is_read(check):
    text = "inputs: {HP: integer, bite: dice}\ncharacters: {rat: {HP: 1}}\n"
    text += "actions: {go: {do: {foes: \"new('rat'%s)\"}, %s}}"
    assert "needs `bite` of a new `rat`" in check(text % ("", "effects: {x: foes.bite}"))[0].message
    assert check(text % ("", "effects: {x: foes.HP}")) == check(text % (", bite=d4", "effects: {x: foes.bite}")) == []


def test_newcomers_are_numbered_after_their_namesakes(load):
    game = load(rules("do: {one: new('rat'), more: \"new('rat', 2)\"}\ntext: '{party + one + more}'"))
    assert game.roll("go", GIVEN).text == "rat, rat 2 and rat 3"
    assert game.roll("go", GIVEN | {"party": "rat*2"}).text == "rat 1, rat 2, rat 3, rat 4 and rat 5"


def test_an_authors_own_names_hide_ours(load):
    values = "values: {'all(x)': x + 1, 'entry(x)': x * 2, 'new(x)': x - 3}\n"
    assert load(values + "actions: {go: {effects: {x: all(entry(new(10)))}}}").roll("go").effects == {"x": 15}


def test_a_row_that_only_a_list_reads_is_not_unreachable(check):
    assert (
        check("""
        inputs: {pack: {list: gear}}
        tables: {gear: {columns: [price], rows: {a: [1], b: [2]}}}
        actions: {go: {inputs: {item: {choices: [a]}}, effects: {x: "gear[item].price + pack.price"}}}
    """)
        == []
    )


def test_an_entry_that_is_not_named_lists_those_on_offer(load):
    with pytest.raises(UsageError) as refusal:
        load(rules(effect("item"))).roll("go", {"pack": "sword,torch*2"})
    assert refusal.value.hint == "`item` is `sword` or `torch`."


@pytest.mark.parametrize("offer", ["choices: [a, b, c]", "from: row"])
def test_a_default_for_several_is_an_order_of_preference(load, check, offer):
    text = "inputs: {row: {list: [a, b, c], default: [a, b, c]}}\n"
    text += "actions: {go: {do: {got: {ask: Which, %s, take: d2, default: [c, %s]}}, effects: {x: got}}}"
    game = load(text % (offer, "a"))
    assert game.odds("go").effects["x"].values == {"c": Fraction(1, 2), "a and c": Fraction(1, 2)}
    assert game.odds("go", sample=40, seed=1).effects["x"].values.keys() == {"c", "a and c"}
    assert [problem.code for problem in check(text % (offer, "z"))] == ["unknown-word"]


@pytest.mark.parametrize("default", ["torch", "first(pack)", "wielded"])
def test_an_entry_may_have_a_default(load, default):
    inputs = "inputs: {pack: {list: [torch, rope]}, wielded: {choices: [torch, rope], default: torch}}\n"
    game = load(
        inputs + "actions: {go: {inputs: {item: {from: pack, default: X}}, effects: {x: item}}}".replace("X", default)
    )
    assert game.roll("go", {"pack": "torch,rope"}).effects == {"x": "torch"}
    assert game.odds("go", {"pack": "torch,rope"}, sample=2).effects["x"].values == {"torch": 1}


def test_an_empty_text_is_no_entry_but_an_answer_that_was_not_asked_adds_none(load):
    game = load("""
        inputs: {diary: {list: text}}
        actions:
          note: {inputs: {line: text}, set: {diary: diary + line}}
          skip: {do: {line: {if: no, value: "'x'"}}, set: {diary: diary + line}}
    """)
    with pytest.raises(RuleError, match="empty"):
        game.roll("note", {"line": " "})
    assert game.roll("skip").after == {"diary": []}


def test_a_list_may_be_written_out_in_a_branch(load):
    assert load(rules('set: {pack: "[item] if HP > 1 else pack"}')).roll("go", GIVEN).after["pack"] == pack(torch=2)


def test_a_function_of_a_list_that_nothing_calls_is_no_mistake(check):
    assert check("values: {'with_rope(things)': \"things + 'rope'\"}") == []


def test_several_of_a_kind_may_stand_in_a_list(load):
    assert load(rules(effect("count(party)"))).roll("go", GIVEN | {"party": ["rat*3", "me"]}).effects == {"x": 4}


def test_a_misspelt_value_of_an_entry_is_reported_where_it_stands(check):
    (problem,) = check(
        rules("text: hi", "x:\n  list: text\n  each: {uses: integer}\n  default:\n  - a:\n      usse: 1")
    )
    assert (problem.line, problem.hint) == (13, "Did you mean `uses`?")


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"pack": "torch x2"}, "`torch*2`"),
        ({"pack": "12 torches"}, "`torch*12`"),
        ({"pack": ["torch - wand"]}, "Line each `-` up"),
        ({"diary": "rope, 1,000 coins"}, "double quotes"),
    ],
)
def test_a_hint_loses_no_entry(load, given, said):
    with pytest.raises(UsageError) as refusal:
        load(rules(effect("count(diary)"))).roll("go", GIVEN | given)
    assert said in refusal.value.hint


def test_none_is_an_empty_list_and_a_twin_has_a_number(load):
    result = load(rules(effect("count(diary) + item.uses"))).roll("go", GIVEN | {"diary": "none", "item": "torch#2"})
    assert result.effects == {"x": 2}


def test_a_shared_deck_is_saved_whole_or_nothing_is(run, write):
    write(rules("values: {card: one_of(deck)}\nset: {deck: deck - card, HP: card}"))
    sheet, roll = (
        write("HP: 9\npack: [torch]\n", "ida.yaml"),
        ["roll", "rules.yaml", "go", "item=torch", "--dice", "5", "--save"],
    )
    refused = run(*roll, "--sheet", sheet)
    assert (refused.status, Path(sheet).read_text()[:5]) == (2, "HP: 9")
    assert "`deck: all(cards)`" in refused.err
    scene = write("deck: all(cards)  # shuffled\n", "scene.yaml")
    assert run(*roll, "--sheet", sheet, "--sheet", scene).status == 0
    assert (Path(scene).read_text(), Path(sheet).read_text()[:5]) == ("deck: 1, 1, 2, 2  # shuffled\n", "HP: 3")

"""Lists and newcomers in `show`, `book`, `diff`, the odds' reports, house rules, borrowing and examples."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

import rulewright
from rulewright.reports.offers import told_apart

KIT = """\
inputs:
  HP: {type: integer, default: 2}
  speed: {type: integer, default: 1}
  resists: {list: [fire, cold]}
  vows: {list: text, default: ["Bo, alive", {name: "x*2"}]}
  pack:
    list: gear
    max: 5
    each:
      uses: {type: integer, min: 0, default: it.charges}
tables:
  gear:
    columns: [weight, charges]
    rows: {sword: [3, 9], torch: [1, 2], wand +1: [0, 5]}
  vermin: [rat, stoat]
characters:
  ida: {name: Ida, pack: [sword, torch*2, {torch: {uses: 1}}]}
  rat: {HP: 1, speed: 3}
  stoat: {HP: 4}
actions:
  use:
    inputs:
      item: {from: pack}
    outcomes:
      spent: {if: item.uses == 1, set: {pack: pack - item}}
      used: {set: {item.uses: item.uses - 1}}
  weigh:
    effects: {load: pack.weight, torches: count(pack where it == 'torch')}
  drop:
    do:
      thing: {ask: "Which?", from: pack}
    set: {pack: pack - thing, resists: [fire*2]}
  shop:
    do:
      ware: one_of(all(gear) where it.weight < 3)
    set:
      pack: {if: "'sword' in pack", value: "pack + entry(ware, uses=1)"}
  meet:
    do:
      foes: new(vermin, d3)
    set: {foes.HP: it.HP - 1}
  rest:
    text: Nothing happens.
"""


@pytest.fixture
def kit(write):
    return write(KIT, "kit.yaml")


@pytest.fixture
def changed(kit, write):
    return lambda text: write(f"extends: ./kit.yaml\n{text}", "house.yaml")


def test_entries_of_one_word_are_told_apart(kit):
    asked = []
    rulewright.load(kit).roll("drop", {"me": "ida"}, choose=lambda question: asked.append(question) or "sword")
    assert told_apart(asked[0].offer) == {"torch": "uses 2", "torch#3": "uses 1"}


@pytest.mark.parametrize("name", ["pack", "vows", "ida", "use", "drop", "shop", "meet"])
def test_what_show_prints_can_be_copied_under_change(kit, run, changed, name):
    paths = run("show", kit, name).out.partition("`change`\n")[2].splitlines()
    house = changed("change:\n" + "\n".join(paths))
    assert paths
    assert run("diff", kit, house).out == "The rules mean the same.\n"


def test_show_gives_what_entries_keep_and_who_can_come(kit, run):
    assert re.search(r"pack\.1\.uses += it\.charges", run("show", kit, "use").out)
    assert "Can bring in: rat, stoat" in run("show", kit, "meet").out
    item, pack = json.loads(run("show", kit, "use", "--format", "json").out)["inputs"]
    assert (item["from"], pack["default"], pack["list"]["table"]) == ("pack", "[]", "gear")


def test_the_handout_says_what_is_done_to_a_list(kit, run, changed):
    house = changed("change: {characters.ida.pack: old - 'sword', inputs.resists.list: [fire, acid]}")
    assert run("book", house, "-o", "book.md", "--sheet", "ida").status == 0
    text = re.sub(r"\[([^]]*)\]\(#[^)]*\)", r"\1", Path("book.md").read_text(encoding="utf-8")).replace("\\", "")
    for words in (
        "Take item out of your pack.",
        "Load: the total weight of pack; torches: the number of entries in pack called torch.",
        "Take one of the entries in the gear table whose weight is under 3 at random.",
        "If sword is in pack, then add ware (uses: 1) to your pack.",
        "Bring in newcomers.<br>Who: a roll on the vermin table.<br>How many: d3.",
        "| Pack: uses | A whole number, 0 or more. | the entry's charges |",
        "| Resists ★ | A list of fire or acid. |",
        "| torch*2 (uses 2), torch (uses 1) ★ |",
    ):
        assert words in text


def test_characters_with_many_scores_each_have_a_stat_block(write, run):
    scores = [f"s{number}" for number in range(13)]
    characters = {"one": dict.fromkeys(scores, 1), "two": {"s5": 2, "bag": ["nut*2"]}}
    inputs = dict.fromkeys(scores, "integer") | {"bag": {"list": ["nut"]}}
    run("book", write(json.dumps({"inputs": inputs, "characters": characters})), "-o", "book.md")
    assert "**Two.** S5: 2; Bag: nut\\*2." in Path("book.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "path", "actions"),
    [
        ("[fire, cold]", "[fire, acid]", "inputs.resists.list", "drop"),
        ("it.charges", "1", "inputs.pack.each.uses.default", "use weigh drop shop"),
        ("{from: pack}", "{from: pack where it.uses > 0}", "actions.use.inputs.item.from", "use"),
        ('"Bo, alive", ', "", "inputs.vows.default", ""),
        ("{uses: 1}", "{uses: 3}", "characters.ida.pack", "use weigh drop shop"),
        ("[3, 9]", "[4, 9]", "tables.gear.rows.sword.weight", "use weigh drop shop"),
        ("sword: [3, 9], torch: [1, 2]", "torch: [1, 2], sword: [3, 9]", "tables.gear.rows", "use weigh drop shop"),
        ("speed: 3", "speed: 4", "characters.rat.speed", "meet"),
        ("vermin, d3", "vermin, d4", "actions.meet.do.foes", "meet"),
        ("torch*2", "Torch, torch", None, ""),
        ("[fire, cold]", "[cold, fire]", None, ""),
    ],
)
def test_diff(kit, write, run, old, new, path, actions):
    data = json.loads(run("diff", kit, write(KIT.replace(old, new)), "--format", "json").out)
    assert [change["path"] for change in data["changes"]] == [path] * bool(path)
    assert data["actions"] == actions.split()


def test_a_list_that_one_side_leaves_alone_keeps_its_length(kit, run, changed):
    house = changed("add: {actions.weigh.set.pack: []}")
    rows = run("diff", kit, house, "weigh", "--vary", "pack=sword,torch+torch", "--format", "csv").out.splitlines()
    assert "sword,mean of final length of pack,1,0,-1" in rows
    assert "torch*2,mean of final length of pack,2,0,-2" in rows


def test_the_place_of_a_list_reads_as_its_length(kit, run):
    asked = "odds", kit, "use", "--sheet", "ida", "item=torch#3"
    assert re.search(r"length of pack \(Ida\) +4 +3\.00", run(*asked).out)
    assert "place length value,pack,3,1," in run(*asked, "--format", "csv").out
    assert json.loads(run(*asked, "--format", "json").out)["cells"][0]["after"]["pack"]["is_length"]


def test_advice_goes_by_the_length_of_a_list(write, run):
    rules = write("""
        inputs: {bag: {list: [nut]}}
        actions:
          gather:
            do: {stop: {ask: "Stop?"}}
            outcomes:
              home: {if: stop, effects: {nuts: count(bag)}}
              robbed: {if: d4 == 1 or count(bag) > 5}
              more: {set: {bag: bag + 'nut'}, again: {}}
        """)
    # With n nuts, one more try gives 3/4 of n + 1, which is less than n past 3.
    assert re.search(
        r"length of bag is (3|4) or more|length of bag is (2|3) or less",
        run("odds", rules, "gather", "--best", "nuts").out,
    )


def test_only_the_first_newcomer_is_reported_unless_another_is_asked_for(kit, run):
    shown = [
        re.findall(r"^ +(foes\.\d)\.HP", run("odds", kit, "meet", *more).out, re.MULTILINE)
        for more in ((), ("--only", "foes.3.HP"))
    ]
    assert shown == [["foes.1"], ["foes.3"]]
    assert "place,foes.3.HP," in run("odds", kit, "meet", "--format", "csv").out


@pytest.mark.parametrize(
    ("asked", "figure", "rows"),
    [
        (
            ["weigh", "--vary", "pack=none,torch*2+sword,wand +1"],
            "load",
            ["nothing,0", '"torch*2, sword",5', "wand +1,0"],
        ),
        (["use", "--sheet", "ida", "item=sword", "--vary", "pack.1.uses=1..2"], "spent", ["1,1", "2,0"]),
        (["use", "--sheet", "ida", "--vary", "item"], "spent", ["sword,0", "torch,0", "torch#3,1"]),
    ],
)
def test_vary(kit, run, asked, figure, rows):
    _, *found = run("odds", kit, *asked, "--only", figure, "--format", "csv").out.splitlines()
    assert len(found) == len(rows)
    assert all(map(str.startswith, found, rows))


def test_an_entry_with_a_default_is_varied_over_its_list(kit, changed):
    rules = rulewright.load(changed("add: {actions.use.inputs.item.default: first(pack)}"))
    cells = rules.sweep("use", {"me": "ida"}, {"item": None})
    assert [cell.outcomes["spent"] for cell in cells] == [0, 0, 1]


@pytest.mark.parametrize(
    ("house_rule", "pack"),
    [
        ("change: {characters.ida.pack: old - 'torch' + 'wand +1'}", "sword 9, torch 2, torch 1, wand +1 5"),
        ("change: {characters.ida.pack: \"old - ['torch', 'torch', 'sword']\"}", "torch 1"),
        ("change: {inputs.pack.each.uses.default: old + 1}", "sword 10, torch 3, torch 3, torch 1"),
        ("add: {tables.gear.rows.rope: [1, 7]}\nchange: {characters.ida.pack: [rope]}", "rope 7"),
    ],
)
def test_house_rules_change_a_pack(changed, house_rule, pack):
    entries = rulewright.load(changed(house_rule)).roll("weigh", {"me": "ida"}).inputs["pack"]
    assert ", ".join(f"{entry['name']} {entry['uses']}" for entry in entries) == pack


def test_house_rules_change_words_defaults_and_what_is_set(changed):
    rules = rulewright.load(
        changed(
            "change:\n  inputs.resists.list: old + 'acid'\n  actions.drop.set.resists: old - 'fire' + 'acid'\n"
            "  inputs.vows.default: old - 'Bo, alive'\n  actions.use.outcomes.used.set.\"item.uses\": old - 1\n"
            "add: {actions.rest.effects.sworn: vows}"
        )
    )
    assert rules.roll("drop", {"pack": ["sword"]}).after["resists"] == ["fire", "acid"]
    assert rules.roll("use", {"pack": ["sword"], "item": "sword"}).after["pack"] == [{"name": "sword", "uses": 7}]
    assert rules.roll("rest").effects == {"sworn": "x*2"}


@pytest.mark.parametrize(
    ("new", "hint"),
    [("old - 'troch'", "Did you mean `torch`?"), ("old + torch", "write `'torch'`"), ("old * 2", "the whole list")],
)
def test_what_old_cannot_do_to_a_written_list_is_refused(changed, new, hint):
    (problem,) = rulewright.check(changed(f"change: {{characters.ida.pack: {new}}}"))
    assert hint in problem.hint


def test_a_borrowed_new_brings_the_characters_that_it_names(kit, write):
    rules = rulewright.load(write("use: {./kit.yaml: {meet: meet, life: HP}}\ncharacters: {stoat: {life: 9}}"))
    assert rules.roll("meet", dice=[1, 1]).newcomers == [{"name": "rat", "inputs": {"life": 0}}]
    assert rules.odds("meet").after["foes.1.life"].values == {0: Fraction(1, 2), 8: Fraction(1, 2)}
    assert set(rules.analysis.rules.characters) == {"rat", "stoat"}


def test_two_sources_cannot_both_bring_one_character(kit, write):
    write("characters: {rat: {}}\nactions: {call: {do: {pet: new('rat')}}}", "other.yaml")
    (problem,) = rulewright.check(write("use: {./kit.yaml: [meet], ./other.yaml: [call]}"))
    assert "both bring the character `rat`" in problem.message


def test_borrowed_lists_keep_their_own_names(kit, load):
    rules = load('use: {./kit.yaml: [shop, use]}\nvalues: {gear: 1, uses: 2, "entry(x)": x}')
    assert rules.roll("shop", {"pack": ["sword"]}, dice=[1]).after["pack"][1] == {"name": "torch", "uses": 1}
    assert rules.roll("use", {"pack": ["torch"], "item": "torch"}).after["pack"] == [{"name": "torch", "uses": 1}]


USE = "action: use, sheet: ida, inputs: {item: torch}"
MEET = "action: meet, dice: [1, 2]"


@pytest.mark.parametrize(
    ("example", "after", "complaint"),
    [
        (USE, "pack: [sword, {torch: {uses: 1}}, torch*2], pack.3.uses: 2", None),
        ("action: use, inputs: {pack: [torch], pack.1.uses: 1, item: torch}", "pack: []", None),
        (MEET, "foes.2.HP: 0, foes.2.speed: 3, foes.1.vows: ['Bo, alive', {name: x*2}]", None),
        (USE, "pack: []", "expects `pack` to end as `nothing`"),
        (USE, "pack: [torch*3, sword]", "expects `pack` to end as"),
        (USE, "pack: [sword, {torch*3: {uses: 1}}]", "expects `pack.3.uses` to end as `1`, but it is `2`"),
        (USE, "pack.5.uses: 0", "expects something of `pack.5.uses`"),
        (USE, "pack: [swrod]", "`pack` cannot hold `swrod`"),
        (USE, "pack.1.usse: 1", "have no `usse`"),
        (MEET, "foes.3.HP: 0", "`foes` brings in 2 newcomers"),
    ],
)
def test_examples(write, run, example, after, complaint):
    status, out, err = run("test", write(f"{KIT}examples:\n  one: {{{example}, after: {{{after}}}}}"))
    assert bool(status) == bool(complaint)
    assert (complaint or "1 example passed") in out + err

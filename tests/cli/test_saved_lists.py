import json
import re
from pathlib import Path
from random import Random

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from rulewright.loading.sheets import read_sheet
from rulewright.model.written_lists import plain_list
from rulewright.sheets.sheet_text import with_values, without

RULES = """
inputs:
  STR: {type: integer, default: 1}
  pack:
    list: gear
    each:
      uses: {type: integer, min: 0, default: it.charges}
      lit: flag
  tags: {list: [red, green, blue]}
  spare: {list: [red, green, blue], default: [red*2, blue]}
  boons: {list: [might], each: {power: {type: integer, default: STR}}}
  vows: {list: text, each: {ticks: {type: integer, default: 0}}}
  words: {list: text}
  deck: {list: integer, shared: yes, default: [1*2, 2]}
tables:
  gear:
    die: any
    columns: [charges]
    rows: {sword: [9], torch: [2], wand: [5]}
characters:
  rat: {}
  stoat: {}
  mule: {pack: [sword*4]}
actions:
  gain: {inputs: {what: {choices: [sword, torch, wand]}}, set: {pack: pack + what}}
  drop: {inputs: {item: {from: pack}}, set: {pack: pack - item}}
  use: {inputs: {item: {from: pack}}, set: {item.uses: item.uses - 1}}
  mend: {set: {pack.uses: it.charges}}
  light: {inputs: {item: {from: pack}}, set: {item.lit: yes}}
  stow: {inputs: {item: {from: pack}}, set: {pack: pack - item + item}}
  give: {inputs: {item: {from: pack}, to: character}, set: {pack: pack - item, to.pack: to.pack + item}}
  burn: {set: {pack: pack - 'torch'}}
  tag: {inputs: {what: {choices: [red, green, blue]}}, set: {tags: tags + what}}
  untag: {inputs: {item: {from: tags}}, set: {tags: tags - item}}
  clear: {set: {tags: []}}
  spend: {set: {spare: spare - 'red'}}
  train: {set: {STR: STR + 1}}
  bless: {set: {STR: STR + 1, boons: boons + 'might'}}
  swear: {inputs: {oath: text}, set: {vows: vows + oath, words: words + oath}}
  tick: {set: {vows.ticks: it.ticks + 1}}
  deal: {set: {deck: deck - first(deck)}}
  lure:
    inputs: {n: integer}
    do: {foes: "new('rat', n)"}
    set: {foes.STR: 3, STR: 2}
    then: follow()
  follow: {do: {late: new('stoat')}}
"""


@pytest.fixture
def save(write, run):
    write(RULES)

    def save(words, sheet=None, *more):
        if sheet is not None:
            write(sheet.encode(), "a.yaml")
        return run("roll", "rules.yaml", *words.split(), *more, "--sheet", "a.yaml", "--save", "--quiet")

    return save


def saved(name="a"):
    return Path(f"{name}.yaml").read_bytes().decode()


EDITS = [
    # Blocks.
    ("gain what=wand", "pack:\n- Sword # old\n# End\nSTR: 1", "pack:\n- Sword # old\n- wand\n# End\nSTR: 1"),
    ("gain what=torch", "pack:\n  - 'Torch * 2' # dry", "pack:\n  - 'Torch*3' # dry"),
    ("burn", "pack: # kit\n  # Light\n  - torch # a\n\n  - wand # b\n", "pack: # kit\n  # Light\n\n  - wand # b\n"),
    ("burn", "pack: # kit\n  - torch # a\nSTR: 1\n", "pack: [] # kit\nSTR: 1\n"),
    ("burn", "pack:\n  - torch*2 # a\n", "pack:\n  - torch # a\n"),
    (
        "use item=torch",
        "pack:\n  # Light\n  - torch*3 # a\n",
        "pack:\n  # Light\n  - torch: {uses: 1}\n  - torch*2 # a\n",
    ),
    ("use item=wand", "pack:\n  - wand   # oak\n", "pack:\n  - wand: {uses: 4}   # oak\n"),
    ("mend", "pack:\n  - wand: # oak\n      Uses: 1 # low\n", "pack:\n  - wand: # oak\n      Uses: 5 # low\n"),
    ("light item=wand", "pack:\n- wand:\n    uses: 1 # low", "pack:\n- wand:\n    uses: 1 # low\n    lit: yes"),
    ("light item=wand", "pack:\n- wand:\n  uses: 1\n- sword", "pack:\n- wand:\n  uses: 1\n  lit: yes\n- sword"),
    ("use item=wand", "pack:\n- name: wand\n  lit: no\n", "pack:\n- name: wand\n  lit: no\n  uses: 4\n"),
    ("use item=wand", "pack:\n- wand*2: {uses: 3} # a\n", "pack:\n- wand: {uses: 2}\n- wand: {uses: 3} # a\n"),
    ("use item=wand", "pack:\n- wand: # a\n", "pack:\n- wand: {uses: 4} # a\n"),
    ("drop item=wand#2", "pack:\n- wand # a\n- wand: {uses: 1} # b\n", "pack:\n- wand # a\n"),
    ("stow item=wand", "pack:\n# A\n- wand # a\n- sword # b\n", "pack:\n- sword # b\n# A\n- wand # a\n"),
    ("untag item=red", "tags:\n- red # a\n- red # b\n", "tags:\n- red # b\n"),
    ("tag what=red", "tags:\n- >-\n  blue\n\nSTR: 1", "tags:\n- >-\n  blue\n- red\n\nSTR: 1"),
    # Brackets.
    ("gain what=wand", "pack: [sword,torch] # kit\n", "pack: [sword,torch,wand] # kit\n"),
    ("gain what=wand", "pack: [ sword ]\n", "pack: [ sword, wand ]\n"),
    ("gain what=wand", "pack: [] # kit\n", "pack: [wand] # kit\n"),
    ("burn", "pack: [ torch ]\n", "pack: []\n"),
    ("burn", "pack: [torch, wand]\n", "pack: [wand]\n"),
    ("burn", "pack: [wand, torch]\n", "pack: [wand]\n"),
    ("use item=torch", "pack: [torch*3]\n", "pack: [{torch: {uses: 1}}, torch*2]\n"),
    ("use item=wand", "pack: [wand: {uses: 2}, sword]\n", "pack: [wand: {uses: 1}, sword]\n"),
    ("gain what=sword", "pack: [wand: {uses: 2} ]\n", "pack: [wand: {uses: 2}, sword ]\n"),
    ("use item=sword", "pack: [{name: wand}, sword]", "pack: [{name: wand}, {name: sword, uses: 8}]"),
    ("gain what=wand", "pack: [\n  sword # a, b\n]\n", "pack: [\n  sword, # a, b\n  wand\n]\n"),
    ("gain what=wand", "pack: [ # kit\n  sword,\n]\n", "pack: [ # kit\n  sword,\n  wand,\n]\n"),
    ("gain what=wand", "pack: [\n]\n", "pack: [\n  wand\n]\n"),
    ("burn", "pack: [\n  wand, # a\n  torch # b\n]\n", "pack: [\n  wand # a\n]\n"),
    ("burn", "pack: [wand, # a\n       torch]\n", "pack: [wand # a\n       ]\n"),
    ("burn", "pack: [torch, # a\n       wand]\n", "pack: [wand]\n"),
    ("burn", "pack: [\n  wand, torch, # a\n  sword]\n", "pack: [\n  wand, # a\n  sword]\n"),
    ("burn", "pack: [\n  torch, wand, # a\n  sword]\n", "pack: [\n  wand, # a\n  sword]\n"),
    ("gain what=wand", "{STR: 2}", "{STR: 2, pack: [wand]}"),
    # JSON.
    ("use item=wand", '{"pack": ["wand"]}', '{"pack": [{"name": "wand", "uses": 4}]}'),
    (
        "light item=wand",
        '{"pack": [{"name": "wand", "uses": 4}]}',
        '{"pack": [{"name": "wand", "uses": 4, "lit": true}]}',
    ),
    ("tag what=red", '{\n  "tags": [\n    "red"\n  ]\n}', '{\n  "tags": [\n    "red",\n    "red"\n  ]\n}'),
    ("tag what=red", '{"STR": 1}', '{"STR": 1, "tags": ["red"]}'),
    ("deal", '{"deck": [3, 4, 4]}', '{"deck": [4, 4]}'),
    # Text with commas, and nothing at all.
    ("burn", "pack: Sword, torch*3 # kit\n", "pack: Sword, torch*2 # kit\n"),
    ("use item=wand", "pack: sword, wand\n", "pack: [sword, {wand: {uses: 4}}]\n"),
    ("clear", "tags: red\n", "tags: []\n"),
    ("gain what=wand", "pack:  # kit\nSTR: 1\n", "pack:  # kit\n  - wand\nSTR: 1\n"),
    ("gain what=wand", "{pack: , STR: 1}", "{pack: [wand], STR: 1}"),
    ("spend", "STR: 1\n", "STR: 1\nspare: [red, blue]\n"),
    ("deal", "deck: [3*2, 4]\n", "deck: [3, 4]\n"),
    # Anchors.
    ("tag what=blue", "tags: &t [red]\nspare: *t\n", "tags: &t [red, blue]\nspare: [red]\n"),
    ("tag what=blue", "spare: &t [red]\ntags: *t\n", "spare: &t [red]\ntags: [red, blue]\n"),
    ("clear", "tags: &t # a\n- red\nspare: *t\n", "tags: &t [] # a\nspare: [red]\n"),
    ("burn", "pack: [torch, &w wand]\nnotes: *w\n", "pack: [&w wand]\nnotes: *w\n"),
    ("burn", "pack: [&t torch, wand, *t]\n", "pack: [wand, torch]\n"),
    (
        "use item=wand",
        "pack:\n- wand: &u {uses: 2}\n- torch: *u\n",
        "pack:\n- wand: &u {uses: 1}\n- torch: {uses: 2}\n",
    ),
    ("use item=wand", "STR: &n 2\npack: [wand: {uses: *n}]\n", "STR: &n 2\npack: [wand: {uses: 1}]\n"),
    ("tag what=blue", "<<: {tags: [red]}\n", "<<: {tags: [red]}\ntags: [red, blue]\n"),
    # Defaults that rest on the sheet.
    ("train", "boons: [might] # a\n", "boons: [{might: {power: 1}}] # a\nSTR: 2\n"),
    ("bless", "boons: [might]\n", "boons: [{might: {power: 1}}, might]\nSTR: 2\n"),
    ("train", "pack: [ wand ]\n", "pack: [ wand ]\nSTR: 2\n"),
    # What is typed is what the sheet has.
    ("burn pack=torch*2 pack.1.uses=2", "pack: [torch*2]\n", "pack: [torch]\n"),
    ("train pack=wand", "pack: [torch]\n", "pack: [torch]\nSTR: 2\n"),
]


@pytest.mark.parametrize(("words", "old", "new"), EDITS)
def test_only_the_entries_change(save, words, old, new):
    finished = save(words, old)
    assert (finished.status, finished.err, saved()) == (0, "", new)


def test_a_list_of_sentences_is_added_as_a_block_with_the_line_ends_of_the_sheet(save):
    oath = "to walk home"
    save("swear", "\ufeffSTR: 1\r\n", f"oath={oath}")
    assert saved() == f"\ufeffSTR: 1\r\nvows:\r\n  - {oath}\r\nwords:\r\n  - {oath}\r\n"


def test_the_account_says_only_what_differs(save, write):
    write("pack: [sword*5]\n", "b.yaml")
    assert save("give item=wand to=b.yaml", "pack: [sword, {wand: {uses: 1}}]\n").out.splitlines()[-2:] == [
        "Saved a.yaml: pack lost wand.",
        "Saved b.yaml: pack gained wand (uses 1).",
    ]
    assert saved("b") == "pack: [sword*5, {wand: {uses: 1}}]\n"
    assert "Not saved: to.pack gained sword (uses 9), as mule is an entry" in save("give item=sword to=mule").out
    assert "Nothing was saved, as `deck` is `shared`" in save("deal").err
    assert "Saved a.yaml: STR 2; boons as it was." in save("train", "boons: [might]").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("burn", "torch"),
        ("drop item=torch", "has none"),
        (
            "burn pack=sword,torch",
            "`pack`, which was only tried: compared with the list on the sheet of a, it has gained torch",
        ),
        ("use item=sword pack.1.uses=2", "it has changed sword (uses 9 → 2)"),
        ("tag what=red tags=blue", "`tags`, which was only tried"),
        ("deal deck=7", "compared with the list in the scene"),
    ],
)
def test_what_one_lacks_or_only_tried_saves_nothing(save, words, cause):
    finished = save(words, old := "pack: [sword]\ndeck: [1]\n")
    assert (finished.status != 0, saved()) == (True, old)
    assert cause in finished.err


def test_a_refused_roll_is_marked_at_both_ends(save):
    first, *between, last = save("train STR=5", "STR: 1\n").out.splitlines()
    assert first.startswith("Not saved.")
    assert "a: STR 5 → 6" in between
    assert "does not count" in last
    assert json.loads(save("train STR=5 --format json").out)["action"] == "train"


@pytest.mark.parametrize(("number", "named"), [(2, "rat 1, rat 2 and stoat"), (30, "rat*30 and stoat")])
def test_newcomers_are_named_in_one_line(save, number, named):
    lines = save(f"lure n={number}", "STR: 1\n").out.splitlines()
    assert [line for line in lines if "aved" in line] == [
        "Saved a.yaml: STR 1 → 2.",
        f"Not saved: {named}, who came in with this roll.",
    ]


def test_a_new_sheet_has_only_the_values_that_differ(write, run):
    words = "use item=torch pack=torch*3,wand pack.4.uses=5 tags=red boons=might STR=3 --save-as b.yaml"
    run("roll", write(RULES), *words.split())
    assert (
        saved("b")
        == "name: b\nSTR: 3\npack:\n  - torch: {uses: 1}\n  - torch*2\n  - wand\ntags: [red]\nboons: [might]\n"
    )


AWKWARD = [
    "a: b",
    "#1 x #2",
    "a, b",
    '"so"',
    "it's",
    "no",
    "12",
    "x*3",
    "name",
    "<<",
    "~",
    "- a",
    "[a",
    "é\n\u2028b",
    "y" * 1100,
]


@pytest.mark.parametrize("sheet", ["", "vows:\nwords: a\n", "vows: [a]\nwords:\n- a\n", '{"vows": [], "words": ["a"]}'])
def test_free_text_comes_back_as_it_was(save, load, sheet):
    Path("a.yaml").write_text(sheet)
    for oath in [*AWKWARD, "x*3"]:
        assert save("swear", None, f"oath={oath}").status == 0, oath
    assert save("tick").status == 0
    inputs = load(RULES).roll("swear", {"me": Path("a.yaml"), "oath": "z"}).inputs
    assert inputs["words"][-16:] == [*AWKWARD, "x*3"]
    assert inputs["vows"][-16:] == [{"name": oath, "ticks": 1} for oath in [*AWKWARD, "x*3"]]
    if sheet.startswith("{"):
        assert len(json.loads(saved())["words"]) == 17


def test_any_plain_list_reads_back(load):
    rules = load(RULES).analysis.rules
    texts = st.text(" \t\n#:,-?'\"\\{}[]&*!|>%@`aAé1", min_size=1, max_size=5)

    @given(st.lists(texts, max_size=3), st.sampled_from(["", "words:", "words: a", "words: [a]", "words:\n- a # b"]))
    def reads_back(words, sheet):
        data = with_values(sheet.encode(), {"words": words, "vows": [{"name": one, "ticks": 1} for one in words]})
        values = read_sheet(Path("a.yaml"), rules, {"a.yaml": data}).values
        assert plain_list(values["words"]) == words
        assert [entry.word for entry in values["vows"]] == words

    reads_back()


def test_a_plain_list_is_matched_by_its_words():
    old = b"pack:\n- torch # a\n- wand: {uses: 2} # b\n- sword: {uses: 1} # c\nSTR: 1\n"
    new = b"pack:\n- wand: {uses: 1} # b\n- sword # c\nSTR: 1\n"
    assert with_values(old, {"pack": [{"name": "wand", "uses": 1}, "sword"]}) == new
    assert without(old, "pack") == b"# c\nSTR: 1\n"


CHARGES = {"sword": 9, "torch": 2, "wand": 5}


def generated_sheet(rng):
    """Its lines; and each entry, with the comment of its item."""
    entries, lines, is_block = [], [], rng.random() < 0.5
    for number in range(rng.randint(1, 5)):
        word, times, uses = rng.choice(list(CHARGES)), rng.choice([1, 1, 3]), rng.choice([None, 4, 5])
        item = word + f"*{times}" * (times > 1)
        if uses:
            forms = [f"{{{item}: {{uses: {uses}}}}}", f"{item}: {{uses: {uses}}}"]
            forms += [f"{{name: {word}, uses: {uses}}}"] * (times == 1) + [f"{item}:\n      uses: {uses}"] * is_block
            item = rng.choice(forms)
        lines += [f"  # heading {number}"] * (rng.random() < 0.3)
        lines += (f"  - {item}  # note {number}" if is_block else f"  {item},  # note {number}").split("\n")
        entries += [{"name": word, "uses": uses or CHARGES[word], "note": f"# note {number}"} for _ in range(times)]
    return ["# Mine", "STR:  2 # strong", "pack:" if is_block else "pack: [", *lines, *["]"] * (not is_block)], entries


def changed_at_random(rng, entries):
    """Changes the entries as the action that it returns would."""
    usable = [entry for entry in entries if entry["uses"]]
    if not usable or rng.random() < 0.25:
        entries.append({"name": (word := rng.choice(list(CHARGES))), "uses": CHARGES[word], "note": None})
        return f"gain what={word}"
    picked, action = rng.choice(usable), rng.choice(["drop", "drop", "use", "use", "stow"])
    namesakes = [entry for entry in entries if entry["name"] == picked["name"]]
    number, entry = next(pair for pair in enumerate(namesakes, 1) if pair[1]["uses"] == picked["uses"])
    if action == "use":
        entry["uses"] -= 1
    else:
        others = [one for one in entries if one is not entry]
        if action == "stow" and [(one["name"], one["uses"]) for one in entries] == [
            (one["name"], one["uses"]) for one in [*others, entry]
        ]:
            return changed_at_random(rng, entries)
        entries[:] = others + [entry] * (action == "stow")
    return f"{action} item={entry['name']}" + f"#{number}" * (number > 1)


def pack_in(text):
    found = []
    for item in yaml.safe_load(text)["pack"]:
        if isinstance(item, str):
            item = {item: {}}
        counted, values = (item["name"], item) if "name" in item else next(iter(item.items()))
        word, _, times = counted.partition("*")
        found += [(word, values.get("uses", CHARGES[word]))] * int(times or 1)
    return found


@pytest.mark.parametrize("seed", range(30))
def test_generated_sheets_survive_generated_changes(save, seed):
    rng = Random(seed)
    (lines, entries), end = generated_sheet(rng), rng.choice(["\n", "\r\n"])
    after = end.join(["", "", "notes: [a,b] # last", ""])
    Path("a.yaml").write_bytes((end.join(lines) + after).encode())
    for _ in range(3):
        old, were = saved(), [dict(entry) for entry in entries]
        words = changed_at_random(rng, entries)
        assert save(words).status == 0
        text = saved()
        assert pack_in(text) == [(entry["name"], entry["uses"]) for entry in entries]
        assert text.startswith(end.join([*lines[:2], "pack:"]))
        assert text.endswith(after)
        assert set(re.findall("\r?\n", text)) == {end}
        assert sorted(re.findall(r"# heading \d", text)) == sorted(re.findall(r"# heading \d", old))
        notes = re.findall(r"# note \d", text)
        assert len(notes) == len(set(notes))
        assert set(notes) <= {entry["note"] for entry in were}
        for note in set(re.findall(r"# note \d", old)):
            before, now = ([one for one in side if one["note"] == note] for side in (were, entries))
            if before == now and len(now) == 1 and not words.startswith("gain"):
                # Only a comma may come or go.
                line = next(line for line in old.split(end) if line.endswith(note))
                assert line.replace(",", "") in text.replace(",", "").split(end)
            if len(before) == 1 or len(now) == len(before):
                assert (note in notes) == bool(now)
        # Once an item is split, its comment is of only some of its entries.
        if not words.startswith(("gain", "drop")) and len({one["note"] for one in entries}) < len(entries):
            break

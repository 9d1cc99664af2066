import pytest

from rulewright import api
from rulewright.editing import Assistant, Position

RULES = """\
inputs:
  HP: {type: integer, default: 3}
  marks: {list: [blessed, cursed], each: {rounds: {type: integer, default: 1}}}
  pack:
    list: gear
    default: [torch]
    each:
      uses: {type: integer, default: it.charges}
      state: {choices: [dry, wet], default: dry}
tables:
  gear:
    columns: [weight, charges]
    rows: {sword: [3, 9], torch: [1, 2]}
characters:
  rat: {HP: 1}
  ida:
    pack:
      - sword
      - torch: {uses: 1}
actions:
  go:
    inputs:
      item: {from: pack}
      friend: character
    do:
      foes: new('rat', 2, HP=d4)
    effects:
      load: item.weight + count(all(gear))
    set:
      pack.uses: it.uses - 1
      marks: marks + 'cursed'
"""
LOAD = "item.weight + count(all(gear))"


def at_the_mark(old, new):
    """`‸` marks the cursor."""
    assert RULES.count(old) == 1
    text = RULES.replace(old, new)
    before = text.partition("‸")[0]
    at = Position(before.count("\n"), len(before.rpartition("\n")[2]))
    good, loaded = (api.read("main.yaml", files={"main.yaml": one}) for one in (RULES, text.replace("‸", "")))
    return Assistant(loaded, good.analysis), "main.yaml", at


@pytest.mark.parametrize(
    ("old", "new", "some", "not_these"),
    [
        (LOAD, "item.‸", "uses state weight charges", "HP rounds"),
        (LOAD, "friend.marks.‸", "rounds", "uses HP"),
        (LOAD, "first(pack where it.uses > 1).‸", "uses weight", "HP"),
        (LOAD, "one_of(all(gear)).‸", "weight", "uses"),
        (LOAD, "count(pack where it.‸)", "uses weight", "HP"),
        (LOAD, "lowest(marks, by=it.‸)", "rounds", "HP"),
        (LOAD, "count(foes where count(it.pack where it.uses > 0) > it.‸)", "HP pack", "uses"),
        (LOAD, "count(foes where count(it.pack where it.‸", "uses", "HP"),
        (LOAD, "item == '‸'", "sword torch", "blessed"),
        (LOAD, "item.state == '‸'", "dry wet", "sword"),
        (LOAD, "count(pack where it != '‸')", "sword torch", "blessed"),
        (LOAD, "1 if '‸' in marks else 0", "blessed", "rat"),
        ("marks + 'cursed'", "marks + ‸", "blessed cursed", "sword"),
        ("marks + 'cursed'", "marks + entry('‸')", "blessed cursed", "sword"),
        ("marks + 'cursed'", "marks + entry('cursed', ‸)", "rounds=", "uses= word="),
        ("marks + 'cursed'", "[cursed, ‸]", "blessed", "HP"),
        ("marks: marks + 'cursed'", "‸", "marks item friend foes", "gear"),
        ("marks: marks + 'cursed'", "item.‸", "uses", "HP"),
        ("it.uses - 1", "it.‸", "uses weight", "HP"),
        ("it.uses - 1", "‸", "it", "sword"),
        ("it.charges", "it.‸", "charges weight", "HP"),
        ("new('rat', 2, HP=d4)", "new(‸)", "rat ida", "sword"),
        ("HP=d4", "‸", "HP= pack=", "kind="),
        ("list: gear", "list: ‸", "gear text", "HP"),
        ("[torch]", "[torch, ‸]", "sword torch", "HP"),
        ("[torch]", "‸", "all", "sword"),
        ("- sword", "- ‸", "sword torch", "HP"),
        ("{uses: 1}", "{‸}", "uses state", "weight"),
        ("{uses: 1}", "{state: ‸}", "dry wet", "sword"),
    ],
)
def test_completion(old, new, some, not_these):
    assistant, *where = at_the_mark(old, new)
    labels = {offer.label for offer in assistant.complete(*where).offers}
    assert labels >= set(some.split())
    assert labels.isdisjoint(not_these.split())


@pytest.mark.parametrize(
    ("old", "new", "says", "defined_on"),
    [
        ("it.uses", "it.us‸es", "Default: it.charges", "uses: {type"),
        ("pack.uses", "pack.us‸es", "Default: it.charges", "uses: {type"),
        ("item.weight", "item.wei‸ght", "A column of gear.", "columns:"),
        ("all(gear)", "all(ge‸ar)", "Rows: sword and torch", "gear:"),
        ("from: pack", "from: pa‸ck", "Each entry keeps: uses and state", "pack:"),
        ("list: gear", "list: ge‸ar", "Rows: sword and torch", "gear:"),
        ("'rat'", "'r‸at'", "rat: a character", "rat: {HP"),
        ("uses: {type", "us‸es: {type", "It is a whole number.", "uses: {type"),
        ("{uses: 1}", "{us‸es: 1}", "It is a whole number.", "uses: {type"),
    ],
)
def test_hover_and_definition(old, new, says, defined_on):
    assistant, *where = at_the_mark(old, new)
    hover = assistant.hover(*where)
    assert says in [hover.title, *hover.lines]
    assert RULES.splitlines()[assistant.definition(*where).start.line].strip().startswith(defined_on)


@pytest.mark.parametrize(
    ("right", "slip"),
    [
        ("- sword", "- swrod"),
        ("[torch]", "[troch]"),
        ("{uses: 1}", "{usse: 1}"),
        ("item.weight", "item.wieght"),
        ("'rat'", "'rta'"),
        ("'cursed'", "'cursde'"),
        ("pack.uses:", "pack.usse:"),
        ("list: gear", "list: gaer"),
    ],
)
def test_a_slip_is_fixed(right, slip):
    text = RULES.replace(right, slip)
    loaded = api.read("main.yaml", files={"main.yaml": text})
    ((start, end, new),) = Assistant(loaded).fix_for(loaded.problems[0]).edits
    lines = text.splitlines(keepends=True)
    lines[start.line] = lines[start.line][: start.column] + new + lines[start.line][end.column :]
    assert "".join(lines) == RULES

import pytest

from rulewright import api
from rulewright.model.passages import Passage

THINGS = """\
inputs: {might: integer}
values: {dc: 7, half(n): n / 2}
characters: {Ada: {might: 1}}
actions:
  attack: {title: Strike a blow, values: {reach: 1}}
  flee: {roll: d6}
  rest: {roll: d6}
"""
BASE = THINGS + "chapters:\n  Start: [rule: Hello., inputs, rule: Bye.]\n  Fights, and more: [attack, flee]\n"
START, FIGHTS = ("Start", ["Hello.", "inputs", "Bye."]), "Fights, and more"


def read(main, **others):
    return api.read("main.yaml", files={"main.yaml": main} | {f"{name}.yaml": text for name, text in others.items()})


def book(loaded):
    def word(part):
        return "".join(part.parts) if isinstance(part, Passage) else getattr(part, "name", part)

    return [(chapter.title, list(map(word, chapter.contents))) for chapter in loaded.ruleset.analysis.rules.chapters]


def test_the_chapters_of_several_files_are_joined_in_their_order():
    loaded = read(BASE + "include: more.yaml", more="chapters: {Cast: characters, START: [Half, dc]}")
    assert loaded.problems == []
    assert book(loaded) == [
        ("Start", ["Hello.", "inputs", "Bye.", "half", "dc"]),
        (FIGHTS, ["attack", "flee"]),
        ("Cast", ["characters"]),
    ]


def test_an_authors_name_wins():
    (chapter,) = read("values: {inputs: 1}\nchapters: {One: [inputs]}").analysis.rules.chapters
    assert [part.name for part in chapter.contents] == ["inputs"]


def test_a_repeat_is_printed_once():
    loaded = read(THINGS + "chapters: {One: [attack, attack], Two: [attack, flee]}")
    assert [problem.code for problem in loaded.problems] == ["repeated-key"] * 2
    assert book(loaded) == [("One", ["attack"]), ("Two", ["flee"])]


@pytest.mark.parametrize(
    ("chapters", "code", "hint"),
    [
        ("{One: [atack]}", "unknown-name", "Did you mean `attack`?"),
        ("{One: [Strike a blow]}", "unknown-name", "Write its name, `attack`."),
        ("{One: [Ada]}", "unknown-name", "Write `characters`"),
        ("{One: [reach]}", "unknown-name", "part of `attack`"),
        ("{One: [tables]}", "unknown-name", "Name each one."),
        ("{One: [You need two dice.]}", "unknown-name", "`- rule: `"),
        ("{One: [text: Hello.]}", "unknown-key", "`- rule: `"),
        ('{One: [rule: "{reach}"]}', "unknown-name", "`attack` has one of its own"),
        ("\n  One:\n", "empty-value", "Fill it in"),
        ("[One: [attack]]", "wrong-shape", "no `-` before it"),
    ],
)
def test_slips(chapters, code, hint):
    (problem,) = read(f"{THINGS}chapters: {chapters}").problems
    assert (problem.severity, problem.code) == ("error", code)
    assert hint in problem.hint


@pytest.mark.parametrize(
    ("house_rule", "expected"),
    [
        ("remove: actions.flee", [START, (FIGHTS, ["attack"])]),
        ("remove: [actions.flee, actions.attack]", [START]),
        ("remove: chapters.start", [(FIGHTS, ["attack", "flee"])]),
        (f"remove: ['chapters.{FIGHTS}.attack']", [START, (FIGHTS, ["flee"])]),
        (f"change: {{'chapters.{FIGHTS}': [rest, rule: Hi.]}}", [START, (FIGHTS, ["rest", "Hi."])]),
        (f"change: {{'chapters.{FIGHTS}.rule': Hi.}}", [START, (FIGHTS, ["attack", "flee", "Hi."])]),
        (f"add: {{'chapters.{FIGHTS}.rest': {{before: flee}}}}", [START, (FIGHTS, ["attack", "rest", "flee"])]),
        (f"chapters: {{'{FIGHTS}': [rest]}}", [START, (FIGHTS, ["attack", "flee", "rest"])]),
        ("chapters: {Start: [flee]}", [("Start", [*START[1], "flee"]), (FIGHTS, ["attack"])]),
        ("chapters: {End: [attack]}", [START, (FIGHTS, ["flee"]), ("End", ["attack"])]),
        (
            "add: {chapters.First: {before: Start, value: [rest]}}",
            [("First", ["rest"]), START, (FIGHTS, ["attack", "flee"])],
        ),
        (
            "change: {chapters.Start.rule 2: '{old} For now.'}",
            [("Start", ["Hello.", "inputs", "Bye. For now."]), (FIGHTS, ["attack", "flee"])],
        ),
    ],
)
def test_house_rules(house_rule, expected):
    loaded = read(f"extends: ./base.yaml\n{house_rule}", base=BASE)
    assert loaded.problems == []
    assert book(loaded) == expected


def test_a_house_rule_cannot_list_what_it_removes():
    (problem,) = read("extends: ./base.yaml\nremove: actions.rest\nchapters: {End: [rest]}", base=BASE).problems
    assert (problem.code, problem.file) == ("unknown-name", "main.yaml")

"""References and rename. In each sample, «» marks every place where one name stands, and no other."""

import re
from pathlib import Path
from textwrap import dedent

import pytest

from rulewright.api import read
from rulewright.editing import Position
from rulewright.editing.drafts import Draft
from rulewright.editing.names import Names
from rulewright.loading.storage import Memory
from rulewright.problems import UsageError

SAMPLES = {
    "an input": {
        "game.yaml": """
            inputs:
              «grit»: {type: integer, default: 1, about: Your grit.}  # grit
              most: {type: integer, default: «grit» * 2, max: «GRIT» + 9}
              weapon: {choices: [grit, sand], default: grit}
            characters:
              grit: {«grit»: 3, weapon: grit, notes: grit}
            values:
              bonus: {sum: {grit: «grit», Other: 1}}
              twice(grit): grit * 2
              uncalled(who): who.«grit»
            actions:
              push:
                inputs: {foe: character, crowd: group}
                rule: >
                  Add {«grit»} 🎲 or {foe.«grit»}, with
                  grit, and {«grit» + 1}.
                roll: d6 + bonus + highest(crowd.«grit») + count(crowd where it.«grit» > 1)
                set: {«grit»: «grit» - 1, foe.«grit»: 0}
                text: "Café \\"grit\\" 🎲 {«grit»} {weapon == 'grit'}"
                then: rest(«grit»=2)
              rest: {effects: {grit: «grit»}}
            chapters:
              grit: [«grit»]
            examples:
              grit:
                action: push
                sheet: {«grit»: 2}
                inputs: {foe: grit, crowd: [{«grit»: 1}], crowd.1.«grit»: 2}
                dice: [1]
                expect: {grit: 2}
                after: {«grit»: 1, foe.«grit»: 0}
        """,
        "hard.yaml": """
            extends: ./game.yaml
            remove: [actions.push.set.«grit»]
            change:
              inputs.«grit».default: 2
              characters.grit.«grit»: 1
              actions.push.set."foe.«grit»": old + «grit»
              values.bonus.sum.grit: old + 1
        """,
        "party/wren.yaml": "name: grit\n«grit»: 2  # grit\nweapon: grit\n",
        "config.yaml": "grit: coarse\n",
        "compose.yaml": "services: {grit: 1}\ngrit: 2\nvolumes: []\n",
        "other/other.yaml": "inputs: {grit: integer}\nactions: {go: {effects: {x: grit}}}\n",
        "other/tam.yaml": "grit: 1\n",
    },
    "an action": {
        "game.yaml": """
            actions:
              «leap»:
                do: {dare: {ask: "Leap?", default: no}}
                effects: {leap: d6}
              flee:
                rule: First {«leap»}.
                do: {tried: «leap»()}
                then: [«leap»(), {value: «leap»(), if: tried.leap > 3}]
            effects: {leap: {combine: sum}}
            chapters: {Moving: «leap»}
            examples:
              a: {action: «leap», dice: [1], expect: {leap: 1}}
              b: {action: flee, inputs: {«leap».dare: yes}, dice: [1, 1], expect: {leap: 1}}
        """,
        "rule.yaml": "extends: ./game.yaml\nadd: {actions.«leap».text: Whee.}\n",
        "heist.yaml": "use: {./game.yaml: {vault: «leap»}}\nactions: {leap: {then: vault()}}\n",
        "raid.yaml": "use: {./game.yaml: [«leap»]}\nactions: {go: {then: «leap»()}}\n",
    },
    "a loan": {
        "game.yaml": "use: {d20-athletics: {«test»: check}}\nactions: {go: {roll: '«test»(bonus=1, dc=9).degrees'}}\n"
    },
    "an effect": {
        "game.yaml": """
            values: {harm: 2}
            actions:
              hit:
                roll: d6
                effects: {«harm»: harm}
                text: "{«harm»}"
                outcomes:
                  hard: {at: 6, effects: {«harm»: 9, more: «harm» + 1}}
                  soft: {at: otherwise}
              swing: {then: hit()}
              gloat: {effects: {harm: hit().«harm»}}
            examples:
              a: {action: swing, dice: [1], expect: {«harm»: 2}}
              b: {action: hit, means: {«harm»: 3.17}}
              c: {action: gloat, dice: [1], expect: {harm: 2}}
        """,
        "rule.yaml": "extends: ./game.yaml\nchange: {actions.hit.outcomes.hard.effects.«harm»: old + 1}\n",
    },
    "a goal": {
        "game.yaml": """
            actions:
              go: {do: {dare: {ask: "Dare?", default: no}}, effects: {«loot»: d6 if dare else 1}}
            examples:
              a: {action: go, best: «loot», means: {«loot»: 3.5}}
        """
    },
    "a step": {
        "game.yaml": """
            actions:
              go:
                do:
                  «push»: {ask: "Push?", default: no}
                roll: d6 + «push»
              other: {do: {push: d6}, effects: {x: push}}
              both: {do: {first: go()}}
            examples:
              a: {action: both, inputs: {«push»: yes}, dice: [1], expect: {outcome: done}}
        """,
        "rule.yaml": "extends: ./game.yaml\nadd: {actions.go.do.omen: {before: «push», value: d6}}\n",
    },
    "an action's input": {
        "game.yaml": """
            actions:
              climb:
                inputs: {«height»: integer}
                outcomes:
                  top: {if: «height» <= 0}
                  on: {again: {«height»: «height» - 1}}
              go: {values: {height: 2}, then: climb(«height»=height)}
            examples:
              a: {action: climb, inputs: {«height»: 0}, expect: {outcome: top}}
        """
    },
    "a table": {
        "game.yaml": """
            inputs:
              held: {choices: «gear», default: rope}
              pack: {list: «gear», default: all(«gear»)}
              kind: {choices: [gear, food], default: gear}
            tables:
              «gear»: {die: any, columns: [gear], rows: {rope: [1], lamp: [2]}}
            actions:
              go:
                do: {pick: {ask: "Which?", choices: «gear», default: rope}}
                effects: {x: "«gear»[held].gear + «gear».gear"}
        """,
        "deck.yaml": "pack: all(«gear»)\nheld: lamp\n",
    },
    "what an entry keeps": {
        "game.yaml": """
            inputs:
              uses: {type: integer, default: 0}
              pack:
                list: [torch, wand]
                each: {«uses»: {type: integer, default: 1}}
                default: [{wand: {«uses»: 3}}]
            characters:
              ida: {uses: 1, pack: [torch, {wand: {«uses»: 2}}, {name: torch, «uses»: 5}]}
            actions:
              burn:
                inputs: {item: {from: pack}}
                set: {item.«uses»: item.«uses» - 1, uses: pack.«uses»}
              find: {set: {pack: "pack + entry('wand', «uses»=uses)"}}
            examples:
              a: {action: burn, sheet: ida, inputs: {item: wand}, after: {pack.2.«uses»: 1, uses: 8}}
        """,
        "ida.yaml": "uses: 2\npack:\n  - wand: {«uses»: 1}\n",
    },
    "a parameter": {
        "game.yaml": """
            values:
              x: 1
              half(«x», y): «x» / y
              other(x): x
            actions: {go: {effects: {z: "half(«x»=x, y=2) + other(x)"}}}
        """,
        "rule.yaml": "extends: ./game.yaml\nchange: {values.half: «x» / 3 + y}\n",
    },
    "a name that is read before it is defined": {
        "game.yaml": "actions: {go: {effects: {x: «long_name» + «long_name»}, values: {«long_name»: 1}}}\n"
    },
    "a function": {"game.yaml": "values: {«half»(x): x / 2}\nactions: {go: {effects: {z: «half»(«HALF»(4))}}}\n"},
    "a value that an alias repeats": {
        "game.yaml": """
            actions:
              a: {values: {«n»: 1}, effects: &both {x: «n»}}
              b: {values: {«n»: 2}, effects: *both}
              c: {values: {n: 3}, effects: {x: n}}
        """
    },
    "a score that words name": {
        "game.yaml": """
            inputs:
              «cold_iron»: {type: integer, default: 1}
              edge: {type: integer, default: 2}
              trained: {list: stats}
              metal: {choices: [cold iron, gold], default: cold iron}
            tables:
              stats: [edge, «cold iron»]
              omens: [cold iron, rust]
            values:
              score_for(word): me[word]
            actions:
              test:
                inputs: {stat: {choices: [edge, «cold_iron»], default: «cold iron»}}
                values:
                  edge_of: {by: stat, rows: {edge: 1, «cold iron»: 2}}
                  shine: metal == 'cold iron'
                effects: {total: "score_for(stat) + edge_of + (stat in trained) + shine + (stat == '«cold iron»')"}
                text: "It is cold iron: {omens} and {stat}."
              strike: {then: test(stat='«cold iron»')}
            examples:
              a: {action: test, inputs: {stat: «cold iron», metal: cold iron}, dice: [1], expect: {total: 5}}
        """,
        "ada.yaml": "trained: [«cold iron»]\n«cold_iron»: 2\nmetal: cold iron\n",
    },
    "a word beside its namesakes": {
        "game.yaml": """
            inputs:
              «iron»: {type: integer, default: 1}
              edge: {type: integer, default: 2}
              metal: {choices: [iron, wood], default: iron}
            ladders:
              rank: {steps: {«iron»: 1-3, edge: 4+}}
            tables:
              price: {rows: {iron: 3, wood: 1}}
              bonus: {columns: [«iron», edge], rows: {axe: [1, 2]}}
            actions:
              test:
                inputs: {stat: {choices: [«iron», edge]}}
                effects:
                  total: me[stat] + price['iron'] + (metal == 'iron') + bonus['axe'][stat] + bonus['axe'].«iron»
                  own: me[“«iron»”]
                outcomes:
                  rich:
                    if: me[stat] > 1
                    text: Gold, iron, wood
                  bare: iron
              train:
                roll: rank[d6]
                set: {"me[roll]": 3}
                text: "It's 'iron', for {me['«iron»']}."
                outcomes: {low: {at: «iron» or worse}, edge: Good.}
        """,
        "rule.yaml": "extends: ./game.yaml\nchange:\n  actions.test.inputs.stat.choices: old - '«iron»'\n",
        "heist.yaml": """
            use: {./game.yaml: [test]}
            actions: {}
            examples: {a: {action: test, inputs: {stat: «iron»}, expect: {own: 1}}}
        """,
    },
    "what a house rule moves in a chapter": {
        "game.yaml": "actions: {«flee»: {text: Run.}, hide: {text: Duck.}}\nchapters: {flee: [hide, «flee»]}\n",
        "brave.yaml": "extends: ./game.yaml\nremove: [chapters.flee.«flee»]\n",
        "wary.yaml": "extends: ./game.yaml\nvalues: {luck: 1}\nadd: {chapters.flee.luck: {before: «flee»}}\n",
    },
    "a parameter in a path": {
        "game.yaml": "values: {'part(n, «x»)': «x» / n}\nactions: {go: {effects: {y: 'part(2, «x»=2)'}}}\n",
        "more.yaml": "extends: ./game.yaml\nchange:\n  values.part(n, «x»): old + «x»\n",
        "other.yaml": "extends: ./game.yaml\nchange:\n  values.part(k, «x»): «x» * k\n",
    },
    "examples that differ in brackets": {
        "game.yaml": """
            actions: {jab: {effects: {«harm»: 1}}, kick: {effects: {harm: 2}}}
            examples:
              hit (high): {action: jab, expect: {«harm»: 1}}
              hit (low): {action: kick, expect: {harm: 2}}
        """
    },
    "questions that one key answers": {
        "game.yaml": """
            actions:
              run: {do: {«push»: {ask: "Push?", default: no}}, effects: {far: «push»}}
              leap: {do: {«push»: {ask: "Push?", default: no}}, effects: {high: «push»}}
              swim: {do: {push: {ask: "Push?", default: no}}, effects: {deep: push}}
              both: {then: [run(), leap()]}
            examples:
              a: {action: both, inputs: {«push»: yes}, expect: {far: yes, high: yes}}
        """
    },
    "an outcome's step": {
        "game.yaml": """
            actions:
              go:
                roll: d6
                outcomes:
                  1-3: {do: {«n»: d6}, effects: {x: «n»}}
                  4-6: {do: {n: d4}, effects: {x: n}}
        """,
        "rule.yaml": "extends: ./game.yaml\nchange: {actions.go.outcomes.1 to 3.do.«n»: d8}\n",
    },
    "a house rule's own input": {
        "game/game.yaml": "inputs: {grit: integer, wits: integer}\nactions: {go: {effects: {x: grit}}}\n",
        "game/wren.yaml": "grit: 1\nwits: 2\n«luck»: 3\n",
        "house/lucky.yaml": "extends: ../game/game.yaml\ninputs: {«luck»: integer}\n",
        "house/luckier.yaml": "extends: ./lucky.yaml\nchange: {actions.go.effects.x: «luck»}\n",
        "house/fate.yaml": "extends: ../game/game.yaml\nvalues: {luck: d6}\nchange: {actions.go.effects.x: luck}\n",
    },
    "a sheet between two games": {
        "game.yaml": "inputs: {«grit»: integer, wits: integer}\nactions: {}\n",
        "other.yaml": "inputs: {grit: integer, wits: integer, luck: integer}\nactions: {}\n",
        "tam.yaml": "grit: 1\nwits: 2\nluck: 3\n",
    },
    "an input of a borrowed action": {
        "game.yaml": "actions: {cast: {inputs: {«n»: integer}, effects: {burn: «n»}}}\n",
        "heist.yaml": """
            use: {./game.yaml: {zap: cast}}
            actions: {}
            examples: {a: {action: zap, inputs: {«n»: 1}, expect: {burn: 1}}}
        """,
        "rule.yaml": "extends: ./heist.yaml\nadd: {actions.zap.inputs.«n».default: 3}\n",
    },
    "an entry that is called like its value": {
        "game.yaml": "inputs: {pack: {list: [oil], each: {«oil»: integer}}}\nactions: {}\n",
        "ida.yaml": "pack: [{oil: {«oil»: 1}}]\n",
    },
    "a table in a text that looks like a list": {
        "game.yaml": """
            inputs: {deck: {list: «cards»}, motto: text}
            tables: {«cards»: [ace, king]}
            characters: {ida: {deck: all(«cards»), motto: all(cards)}}
            actions: {go: {text: all(cards)}}
        """
    },
    "a value that is called like a type": {
        "game.yaml": "inputs: {vows: {list: text}}\nvalues: {«text»: 1}\nactions: {go: {effects: {x: «text»}}}\n"
    },
}
MARKED = re.compile("«(.*?)»")


def games_of(files):
    storage = Memory({name: MARKED.sub(r"\1", text) for name, text in files.items()})
    mains = [name for name, text in files.items() if re.search("actions:|extends:", text)]
    return [read(name, files=storage) for name in mains]


def names_of(files):
    return Names(games_of(files), map(Path, files))


def marks_in(files):
    for name, text in sorted(files.items()):
        for line, written in enumerate(re.split("\r?\n", text)):
            for before, found in enumerate(MARKED.finditer(written)):
                start = found.start() - 2 * before
                yield Path(name), Position(line, start), Position(line, start + len(found[1]))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_name_is_found_and_renamed_wherever_it_stands_and_nowhere_else(sample, line_end):
    files = {name: dedent(text).replace("\n", line_end) for name, text in SAMPLES[sample].items()}
    names, marks = names_of(files), sorted(marks_in(files))
    assert [str(one) for game in games_of(files) for one in game.problems if one.severity == "error"] == []
    # A word leads to no name, so those samples start from the score.
    starts = [one for one in marks if one[0].name == "game.yaml"][:1] if "word" in sample else marks
    for path, start, end in starts:
        assert [one[:3] for one in names.mentions(path, start)] == marks
        assert names.renamable(path, end)[:3] == (path, start, end)
    edits = names.rename(*starts[0][:2], "élan")
    for name, text in files.items():
        draft = Draft(re.split("\r?\n", MARKED.sub(r"\1", text)))
        assert draft.with_edits(edits.get(Path(name), ())) == MARKED.sub("élan", text).replace("\r", "")


def test_only_where_it_is_defined_is_a_definition():
    files = {name: dedent(text) for name, text in SAMPLES["an action"].items()}
    mentions = names_of(files).mentions(Path("rule.yaml"), Position(1, 15))
    assert [(one.path.name, one.start.line) for one in mentions if one.is_definition] == [("game.yaml", 2)]


CROWDED = """
inputs: {«grit»: integer, wits: integer}
values: {bonus: 1}
actions:
  go: {values: {luck: 2}, effects: {x: «grit» + luck}}
"""
STATS = """
inputs: {«iron»: {type: integer, default: 1}, edge: {type: integer, default: 2}}
actions:
  test: {inputs: {stat: {choices: [«iron», edge]}}, text: "Cold iron, and {stat} {me[stat]}."}
"""
GOAL = """
actions:
  go: {do: {dare: {ask: "Dare?", default: no}}, outcomes: {win: {if: dare}, lose: {effects: {«loot»: 2}}}}
examples: {a: {action: go, best: loot, means: {loot: 2}}}
"""
WEAPONS = """
  hew: {effects: {x: "me[arms['axe'].stat]"}}
tables: {arms: {columns: [stat, metal], text_columns: [stat, metal], rows: {axe: [iron, iron]}}}
"""
BY_WORD = """
inputs: {pack: {list: gear, each: {«uses»: integer}}}
tables: {gear: {die: any, columns: [weight], rows: {lamp: [1]}}}
actions: {go: {effects: {x: "first(pack)['uses']"}}}
"""
SAID = """
  boast: {inputs: {stat: {choices: [iron, edge]}}, effects: {x: "me[stat]", cry: {text: "By {stat}!"}}}
examples: {a: {action: boast, inputs: {stat: iron}, expect: {cry: By iron!}}}
"""


def test_an_expected_text_follows_the_word_that_it_prints():
    example = "examples: {a: {action: test, inputs: {stat: «iron»}, expect: {text: 'Cold iron, and «iron» 1.'}}}"
    files = {"game.yaml": STATS + example}
    edits = names_of(files).rename(*next(marks_in(files))[:2], "steel")
    draft = Draft(MARKED.sub(r"\1", files["game.yaml"]).split("\n"))
    assert draft.with_edits(edits[Path("game.yaml")]) == MARKED.sub("steel", files["game.yaml"])


@pytest.mark.parametrize(
    ("files", "new_name", "reason"),
    [
        ({"game.yaml": CROWDED}, "wits", "`wits`"),
        ({"game.yaml": CROWDED}, "BONUS", "`BONUS`"),
        ({"game.yaml": CROWDED}, "luck", "`luck`"),
        ({"game.yaml": CROWDED.replace("bonus: 1", "'f(x)': x + «grit»")}, "x", "already means something else"),
        ({"game.yaml": CROWDED + "  other: {effects: {y: 1, z: «grit» + y}}"}, "y", "already means something else"),
        ({"game.yaml": CROWDED + "  other: {effects: {y: [1}}"}, "y", "game.yaml has a mistake"),
        ({"game.yaml": CROWDED}, "notes", "something else on a sheet"),
        ({"game.yaml": "inputs: {«name»: text}\nactions: {}"}, "alias", "goes by the `name`"),
        ({"game.yaml": CROWDED, "wren.yaml": "grit: 1\nwits: [2"}, "vim", "wren.yaml may be a sheet"),
        ({"game.yaml": GOAL}, "win", "already means something else"),
        ({"game.yaml": STATS + WEAPONS}, "steel", "several columns of `arms`"),
        ({"game.yaml": BY_WORD}, "left", r"cannot be followed.*\(game.yaml:4\)"),
        ({"game.yaml": STATS + SAID}, "steel", "cannot be followed. The example `a` expects `cry`"),
        ({"game.yaml": CROWDED}, "d6", "reads as dice"),
        ({"game.yaml": CROWDED}, "true grit", "letters, digits"),
        ({"game.yaml": CROWDED}, "", "cannot be a name"),
        ({"game.yaml": CROWDED, "rule.yaml": "extends: ./game.yaml\nvalues: {pluck: 1}"}, "pluck", "`pluck`"),
        ({"game.yaml": CROWDED, "rule.yaml": "extends: ./game.yaml\nvalues: {a: b c}"}, "vim", "rule.yaml has a mis"),
        ({"game.yaml": CROWDED, "rule.yaml": "extends: ./game.yaml\nvalues: {a: [grit}"}, "vim", "rule.yaml has a mis"),
        ({"game.yaml": "extends: d20-athletics\nchange: {tables.«water_dc».rows.calm: 1}"}, "w", "comes with Rulew"),
        ({"game.yaml": "use: {d20-athletics: [«check»]}\nactions: {}"}, "test", "comes with Rulewright"),
        ({"game.yaml": "actions: {go: {roll: d2, outcomes: {«low»: {at: 1}, high: {at: 2}}}}"}, "x", "no name here"),
        ({"game.yaml": "actions: {go: {effects: {x: '«max»(1, 2)'}}}"}, "x", "no name here"),
        ({"game.yaml": "actions: {go: {roll: d6, effects: {x: «roll»}}}"}, "x", "no name here"),
    ],
)
def test_a_rename_that_would_break_or_change_the_rules_is_refused(files, new_name, reason):
    with pytest.raises(UsageError, match=reason):
        names_of(files).rename(*next(marks_in(files))[:2], new_name)

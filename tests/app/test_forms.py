"""What is typed in a form, and what holds where nothing is."""

import csv
import subprocess
import sys

import pytest

RULES = """
inputs:
  skill: {type: integer, default: 1, title: knack}
  luck: {type: integer, default: 0, hidden: yes}
  reach: {type: number, default: skill * 2}
  grip: {choices: [bare, gloved], default: bare}
  rested: {type: flag, default: no}
values:
  hold: 10 if grip == 'gloved' else 0
actions:
  climb:
    inputs: {rope: {type: integer, default: 0}}
    effects: {total: skill + luck + rope + hold + (100 if rested else 0)}
  stretch: {effects: {total: reach}}
  leap: {inputs: {gap: integer, run_up: integer}, effects: {total: run_up - gap}}
"""
HOUSE_RULES = {
    "keen": "change: {inputs.skill.default: 5, inputs.rested.default: yes}",
    "mittens": "change: {inputs.grip.choices: [bare, mittened], values.hold: 10 if grip == 'mittened' else 0}",
    "claws": "change: {inputs.grip.choices: [bare, gloved, clawed], values.hold: 20 if grip == 'clawed' else old}",
    "tireless": "remove: [inputs.rested]\nchange: {actions.climb.effects.total: skill + luck + rope + hold}",
}


@pytest.fixture
def game(page):
    house_rules = {f"{name}.yaml": f"extends: ruleset.yaml\n{text}" for name, text in HOUSE_RULES.items()}
    return page({"ruleset.yaml": RULES, **house_rules}, action="climb")


def seated(**scores):
    return {"me": "@a", "characters": [{"id": "a", "name": "Ana", "scores": scores}]}


def means(odds):
    """Before and after, in each cell of a comparison."""
    rows = csv.DictReader(odds["csv"].splitlines())
    return [(float(row["before"]), float(row["after"])) for row in rows if row["figure"].startswith("mean of")]


@pytest.mark.parametrize(("action", "name"), [("climb", "skill"), ("climb", "rope"), ("stretch", "reach")])
@pytest.mark.parametrize("typed", ["seven", "5+5", "1d6", "−10", "12,5", "12.5", "+3", " 7 ", "1e3", "1/2", "٣", "0"])
def test_a_number_is_read_as_on_the_command_line(game, run, write, action, name, typed):
    finished = run("roll", write(RULES), action, f"{name}={typed}", "--quiet")
    request = {"action": action, "inputs": {name: typed}}
    problem = game.fields(**request)[name]["problem"]
    if finished.status:
        assert problem == game.error("roll", **request) == game.error("odds", **request)
        assert problem.partition(" cannot be ")[2].split() == finished.err.partition(" cannot be ")[2].split() != []
    else:
        assert (problem, game.told(**request)) == ("", finished.out.splitlines())


@pytest.mark.parametrize("typed", ["seven", "5+5", "1d6", "12,5"])
def test_a_refusal_is_in_the_words_of_the_field(game, typed):
    problem = game.fields(inputs={"skill": typed})["skill"]["problem"]
    assert problem.startswith(f"Knack cannot be `{typed}`: it is a whole number.")


def test_a_typeset_minus(game):
    assert game.told(inputs={"skill": "−10"}) == ["total -10"]


def test_what_is_needed_is_named(game):
    assert game.error("roll", action="leap", inputs={"gap": " "}) == "Fill in Gap and Run up."


def test_an_empty_field_shows_what_it_rolls_with(game):
    request = seated(skill="4") | {"action": "stretch", "inputs": {"skill": "", "reach": ""}}
    assert {name: one["otherwise"] for name, one in game.fields(**request).items()} == {"skill": "4", "reach": "8"}
    assert game.told(**request) == ["total 8"]


def test_what_is_typed_wins_over_the_sheet(game):
    assert game.told(inputs={"SKILL": "7"}, **seated(skill="4")) == ["total 7"]


def test_a_house_rule_changes_a_default(game):
    fields = game.fields(ticked=["keen"])
    assert (fields["skill"]["otherwise"], fields["rested"]["otherwise"]) == ("5", "yes")
    assert means(game.ask("odds", ticked=["keen"])) == [(1, 105)]
    assert means(game.ask("odds", ticked=["keen"], inputs={"rested": "no"})) == [(1, 5)]


def test_a_hidden_input_counts_on_a_sheet_and_by_name(game):
    assert "luck" not in game.fields(**seated(luck="30"))
    assert game.told(**seated(luck="30")) == game.told(inputs={"luck": "30"}) == ["total 31"]
    assert game.fields(inputs={"luck": "30"})["luck"]["value"] == "30"


def test_the_input_of_another_action_does_not_leak(game):
    assert game.told(action="stretch", inputs={"rope": "nonsense"}) == ["total 2"]


@pytest.mark.parametrize("given", [{"inputs": {"grip": "gloved"}}, seated(grip="gloved")])
@pytest.mark.parametrize("ask", ["roll", "odds"])
def test_a_renamed_choice_does_not_become_another(game, ask, given):
    assert "Grip cannot be `gloved`: it is bare or mittened." in game.error(ask, ticked=["mittens"], **given)


@pytest.mark.parametrize("given", [{"inputs": {"rested": "yes"}}, seated(rested="yes")])
def test_a_house_rule_drops_an_input(game, given):
    request = {"ticked": ["tireless"], **given}
    assert "rested" in game.fields(**request)
    assert "rested" not in game.fields(**request, compare=False)
    assert means(game.ask("odds", **request)) == [(101, 1)]
    assert "effect,total,,1,1" in game.ask("odds", **request, compare=False)["csv"]
    assert game.told(**request) == ["total 1"]


def test_a_dropped_input_is_varied(game):
    assert game.fields(ticked=["tireless"])["rested"]["otherwise"] == "no"
    assert means(game.ask("odds", ticked=["tireless"], vary=[{"name": "rested", "over": ""}])) == [(1, 1), (101, 1)]


@pytest.mark.parametrize("ticked", [["claws"], ["claws", "tireless"]])
@pytest.mark.parametrize("given", [{"inputs": {"grip": "clawed", "rested": "no"}}, seated(grip="clawed", rested="no")])
def test_a_house_rule_adds_a_choice(game, ticked, given):
    odds = game.ask("odds", ticked=ticked, **given)
    assert "effect,total,,1,21" in odds["csv"]
    assert "the game does not allow" in odds["notes"][0]


def test_an_added_choice_is_varied(game):
    request = {"ticked": ["claws"], "vary": [{"name": "grip", "over": ""}]}
    odds = game.ask("odds", **request)
    assert means(odds) == [(1, 1), (11, 11)]
    assert "Only the house rules allow `clawed`" in odds["notes"][-1]
    rows = game.ask("odds", **request, compare=False)["csv"].splitlines()[1:]
    assert rows == ["bare,1,claws", "gloved,11,claws", "clawed,21,claws"]


def test_a_house_rule_brings_characters_to_a_game_that_had_none(page):
    house_rule = "extends: ruleset.yaml\ncharacters: {ape: {skill: 9}}\nchange: {values.hold: 50}"
    game = page({"ruleset.yaml": RULES, "ape.yaml": house_rule}, action="climb", ticked=["ape"])
    assert means(game.ask("odds", **seated(skill="4"))) == [(4, 54)]
    assert "effect,total,,1,59" in game.ask("odds", me="ape")["csv"]


@pytest.mark.parametrize(
    ("given", "chances"),
    [
        ({"me": "squire", "inputs": {"target": "goblin"}}, ["0.5", "0.15"]),
        ({"me": "goblin", "inputs": {"target": "squire"}}, ["0.65", "0.95"]),
    ],
)
def test_each_side_of_a_comparison_has_its_own_entries_of_characters(page, skirmish, given, chances):
    house_rule = "extends: ruleset.yaml\nchange: {characters.goblin.armour: 20, characters.goblin.aim: 10}"
    game = page({"ruleset.yaml": skirmish, "tough.yaml": house_rule}, ticked=["tough"])
    rows = {row[0]: row[1:3] for row in csv.reader(game.ask("odds", action="attack", **given)["csv"].splitlines())}
    assert rows["chance of hit"] == chances


def test_the_scene_does_not_leak_into_a_borrowed_input_of_the_same_name(page):
    files = {
        "ruleset.yaml": "use: {other.yaml: [dig]}\ninputs: {depth: {type: integer, default: 0, shared: yes}}",
        "other.yaml": "actions: {dig: {inputs: {depth: {type: integer, default: 1}}, effects: {total: depth}}}",
    }
    assert page(files).told(action="dig", scene={"depth": "9"}) == ["total 1"]


@pytest.mark.parametrize(
    ("name", "usual"),
    [("target.HP", "0..7"), ("target.armour", "0..20"), ("aim", "0..20"), ("dark", "")],
)
def test_the_usual_values_can_all_be_tried(page, skirmish, name, usual):
    game = page(skirmish, action="attack", me="squire", inputs={"target": "goblin"})
    assert {one["name"]: one["usual"] for one in game.ask("form")["variables"]}[name] == usual
    assert game.ask("odds", vary=[{"name": name, "over": ""}])["charts"]


def test_the_usual_values_of_a_bound_start_at_what_it_holds(page, skirmish):
    game = page(skirmish, action="duel", inputs={"foe": "goblin"}, **seated(max_HP="12", HP="9"))
    usual = {one["name"]: one["usual"] for one in game.ask("form")["variables"]}
    assert (usual["HP"], usual["max_HP"]) == ("0..12", "9..29")


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ({"aim": "5+"}, "`5+` has no end. Give both ends, as in `0..20`."),
        ({"gold": "1..2"}, "`gold` makes no difference here, so it cannot be varied."),
        ({"aim": "1..50", "target.armour": "1..50"}, "That is 2,500 combinations"),
        ({"aim": "1", "dark": "", "weapon": "d6"}, "The page varies up to 2 inputs at once."),
    ],
)
def test_what_cannot_be_varied(page, skirmish, vary, message):
    game = page(skirmish, action="attack", me="squire", inputs={"target": "goblin"})
    assert message in game.error("odds", vary=[{"name": name, "over": over} for name, over in vary.items()])


def test_real_dice_are_asked_for_one_by_one(page, skirmish):
    game = page(skirmish, action="attack", me="knight", inputs={"target": "ogre"})
    assert game.ask("roll", dice="")["next_die"] == {
        "prompt": "Sir Odo: Roll a d20 for Attack",
        "faces": "1 to 20",
        "legend": [],
        "sides": 20,
    }
    assert game.ask("roll", dice=" 6")["next_die"]["faces"] == "1 to 8"
    rolled = game.ask("roll", dice=" 6 4")
    assert (rolled["dice"], rolled["seed"]) == ([6, 4], None)
    assert {"text": "Sir Odo hits ogre for 7.", "kind": "text"} in rolled["told"]
    assert "cannot show 9" in game.error("roll", dice="6 9")
    assert "Too many dice" in game.error("roll", dice="5 4")
    assert "`six` is not the face of a die" in game.error("roll", dice="six")


def test_a_very_long_working_keeps_both_its_ends(page):
    game = page("actions: {wait: {roll: d6, outcomes: {end: {if: passes == 3000}, more: {at: otherwise, again: {}}}}}")
    labels = [line["label"] for line in game.ask("roll", seed=1)["working"]]
    assert (len(labels), labels[0], "Pass 3000" in labels) == (1001, "Pass 1", True)
    assert labels[500].endswith(" lines are left out")


def test_a_fresh_roll_names_the_seed_that_repeats_it(game):
    rolled = game.ask("roll", action="(formula)", formula="20d100")
    assert game.ask("roll", action="(formula)", formula="20d100", seed=rolled["seed"]) == rolled


def test_a_formula_uses_the_names_of_the_rules(game):
    request = {"action": "(formula)", "formula": "d6 + reach", **seated(skill="4")}
    assert set(game.fields(**request)) == {"skill", "reach"}
    assert game.told(**request, dice="3") == ["11"]
    assert "effect,value,,1,11.5" in game.ask("odds", **request)["csv"]
    assert "Did you mean `reach`?" in game.error("roll", action="(formula)", formula="d6 + raech")
    assert "Type a formula" in game.error("form", action="(formula)")


def test_a_table_is_an_action(page):
    game = page("""
        tables:
          weather: {die: d4, cells: text, rows: {1-3: Rain, 4: Sun}}
          price: {rows: {1: 5, 2: 9}}
    """)
    assert game.ask("game")["rules"]["tables"] == [{"name": "weather", "title": "Weather"}]
    assert game.ask("form")["action"] == "weather"
    assert game.told(dice="4") == ["Sun"]
    assert "value,value,Rain,0.75" in game.ask("odds")["csv"]
    error = game.error("roll", action="price")
    assert "--formula" not in error
    assert "`price[" in error


def test_dice_are_varied_over_some_dice_and_text_must_be_listed(page):
    game = page("actions: {go: {inputs: {die: dice, word: text}, effects: {x: die, y: word}}}")
    assert "2d6" in game.ask("odds", inputs={"word": "hi"}, vary=[{"name": "die", "over": ""}])["csv"]
    assert "no list of choices" in game.error("odds", inputs={"die": "d4"}, vary=[{"name": "word", "over": ""}])


def test_an_action_that_fills_in_a_sheet_is_told_from_one_that_changes_it(page):
    assert page("barrowlight").ask("game")["rules"]["making"] == ["make_delver"]


def test_a_first_roll_does_not_wait_for_the_solver_or_the_handout():
    script = """if True:
        import json, sys
        from rulewright.app import answer
        for ask in ("game", "form", "table", "roll"):
            request = {"ask": ask, "project": {"main": "pig", "files": {}}, "action": "turn", "is_hurried": True}
            assert "error" not in json.loads(answer(json.dumps(request), print)), ask
        print(*sys.modules)"""
    imported = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "rulewright.app.rolls" in imported
    assert not imported & {"rulewright.odds.solver", "rulewright.importing", "jinja2", "markdown_it"}

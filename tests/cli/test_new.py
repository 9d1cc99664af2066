import json
import re
import shlex
import subprocess
import sys
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest
import yaml

from rulewright.loading.locations import bundled
from rulewright.starting import ci_files


def commands_in_comments(text):
    return [shlex.split(line) for line in re.findall(r"^#   rulewright (.*?)(?:  |$)", text, re.MULTILINE)]


@pytest.mark.parametrize("options", [(), *(("--extends", name) for name in bundled())], ids=" ".join)
def test_a_starter_passes_and_so_does_each_sample_line(write, run, options):
    assert run("new", "my: game", *options).status == 0
    assert run("check", "--strict").out == "No problems in 1 ruleset.\n"
    assert run("test").out == "1 example passed and 0 failed.\n"
    starter = Path("my: game/ruleset.yaml")
    text = starter.read_text(encoding="utf-8")
    for sample in re.findall(r"^  # (?:- )?(?:tables|values)\..*", text, re.MULTILINE):
        starter.write_text(text.replace(sample, sample.replace("# ", "", 1)), encoding="utf-8")
        assert run("check").status == 0, sample


def test_an_ice_wall_by_the_starters_comments(write, run, monkeypatch):
    run("new", "ours", "--extends", "d20-athletics")
    monkeypatch.chdir("ours")
    text = Path("ruleset.yaml").read_text(encoding="utf-8")
    text = re.sub(r"# (tables.surface_dc.rows.)my_row: \d+", r"\1ice_wall: 25", text).replace("my_row", "ice_wall")
    Path("ruleset.yaml").write_text(text, encoding="utf-8")
    check, roll, diff, test = (run(*command) for command in commands_in_comments(text))
    assert [one.status for one in (check, roll, diff, test)] == [0, 0, 0, 0]
    assert "Climbing DC: 25" in roll.out
    assert "tables.surface_dc.rows.ice_wall (added)" in diff.out


def test_a_base_on_disk_is_found_from_the_new_folder(write, run):
    run("new", "base")
    run("new", "deep/house", "--extends", "base")
    assert json.loads(run("test", "deep", "--format", "json").out)["passed"] == 1


def test_its_workflow_and_schema_are_valid(write, run):
    run("new", ".", "--pages")
    for arguments in (
        ["--builtin-schema", "github-workflows", ".github/workflows/rules.yml", ".github/workflows/pages.yml"],
        ["--schemafile", "ruleset.schema.json", "ruleset.yaml"],
    ):
        assert subprocess.run([sys.executable, "-m", "check_jsonschema", *arguments], check=False).returncode == 0


def test_it_never_overwrites(write, run):
    write("mine", "game/.github/workflows/rules.yml")
    assert run("new", "game").status == 2
    assert [(path.name, path.read_text()) for path in Path("game").rglob("*.*") if path.is_file()] == [
        ("rules.yml", "mine")
    ]


def test_a_starter_on_an_included_file_extends_its_whole_ruleset(write, run):
    write("include: part.yaml\nvalues: {target: 4}", "game/ruleset.yaml")
    write("actions: {a: {roll: d6 >= target}}", "game/part.yaml")
    assert run("new", "ours", "--extends", "game/part.yaml").status == 0
    assert run("check", "ours").status == 0


@pytest.mark.parametrize("marker", [".git/HEAD", ".git"])
def test_the_workflow_goes_to_the_root_of_the_repository(write, run, monkeypatch, marker):
    write("", marker)
    Path("games").mkdir()
    monkeypatch.chdir("games")
    out = run("new", "deep/one").out
    assert "Wrote ../.github/workflows/rules.yml\nWorkflows are at the root of the repository" in out
    assert list(Path().rglob(".github")) == []
    workflow = Path(write("mine", "../.github/workflows/rules.yml"))
    status, out, _ = run("new", "two")
    assert (status, workflow.read_text()) == (0, "mine")
    assert "Left ../.github/workflows/rules.yml as it is" in out


def test_a_repository_inside_another_has_its_own_workflow(write, run):
    write("", ".git/HEAD")
    write("", "inner/.git/HEAD")
    assert "Wrote inner/.github/workflows/rules.yml" in run("new", "inner").out


@pytest.mark.parametrize("owner", ["OWNER", "someone"])
def test_it_says_if_the_address_needs_filling_in(write, run, monkeypatch, owner):
    monkeypatch.setattr("rulewright.starting.installed_from", lambda: f"git+https://github.com/{owner}/rulewright")
    assert ("fill in OWNER" in run("new", "game").out) == (owner == "OWNER")


def test_a_base_on_another_drive_is_named_in_full(write, run, monkeypatch):
    def across_drives(path, start=None):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    run("new", "base")
    with monkeypatch.context() as patch:
        patch.setattr("os.path.relpath", across_drives)
        assert run("new", "ours", "--extends", "base").status == 0
    assert Path("base/ruleset.yaml").resolve().as_posix() in Path("ours/ruleset.yaml").read_text(encoding="utf-8")
    assert run("check", "ours").status == 0


@pytest.mark.parametrize("folder", [".", "games/it's #1: $HOME", "barrowlight", "-x"])
def test_the_pages_workflow_checks_its_own_game_from_the_root(write, run, folder):
    write("", ".git/HEAD")
    assert run("new", f"./{folder}", "--pages").status == 0
    workflow = yaml.safe_load(Path(".github/workflows/pages.yml").read_bytes())
    game = workflow["env"]["GAME"]
    assert Path(game).resolve() == Path(folder).resolve()
    lines = [step["run"] for step in workflow["jobs"]["build"]["steps"] if "$GAME" in step.get("run", "")]
    check, test, site = ([game if word == "$GAME" else word for word in shlex.split(line)[1:]] for line in lines)
    assert run(*check).out == "No problems in 1 ruleset.\n"
    assert run(*test).out == "1 example passed and 0 failed.\n"
    assert site[:2] == ["site", game]


def test_pages_for_a_game_that_is_there_adds_only_what_it_lacks(write, run):
    mine = [Path(write("mine", f"game/{name}")) for name in ("ruleset.yml", ".github/workflows/rules.yml")]
    status, out, _ = run("new", "game", "--pages")
    assert status == 0
    assert re.findall("Wrote (.*)", out) == ["game/ruleset.schema.json", "game/.github/workflows/pages.yml"]
    mine.append(Path(write("mine", "game/.github/workflows/pages.yml")))
    assert "Left game/.github/workflows/pages.yml as it is" in run("new", "game", "--pages").out
    assert run("new", "game", "--pages", "--extends", "advantage").status == 2
    assert [path.read_text() for path in mine] == ["mine"] * 3


@pytest.mark.parametrize(
    ("url", "source"),
    [
        (None, "git+https://github.com/OWNER/rulewright"),
        ("file:///home/me/rulewright", "git+https://github.com/OWNER/rulewright"),
        ("https://example.org/rulewright", "git+https://example.org/rulewright@abc"),
    ],
)
def test_workflows_install_only_from_a_git_host(write, monkeypatch, url, source):
    write(json.dumps({"url": url, "vcs_info": {"commit_id": "abc"}}), "info/direct_url.json")
    installed = [PathDistribution(Path("info"))] if url else []
    monkeypatch.setattr("rulewright.starting.origin.distributions", lambda name: installed)
    assert re.findall('pip install "(.*)"', "".join(ci_files(pages=True).values())) == [source, source]

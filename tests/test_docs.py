"""Runs each page of the docs from the top, in an empty folder. UPDATE_DOCS=1 rewrites the output that they show.

A `yaml` block is saved under the name in its first line, a `console` block is run, and a `pycon` block is a doctest.
The README's `sh` blocks install the product, and are run by CI, as is the one that builds the extension.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
import textwrap
import tomllib
from pathlib import Path

import pytest
import yaml

from rulewright.built_ins import BUILT_INS
from rulewright.cli.commands import COMMANDS
from rulewright.problems import Code
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# checks.md has a sample of every code, so it leaves these out.
QUOTED_LINE_OR_COUNT = re.compile(r"^ +\d* \| .*\n|^\n\d+ (errors?|examples?) .*\n", re.MULTILINE)


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def output_of(line, run):
    command, *filters = line.split(" | ")
    command, _, target = command.partition(" > ")
    program, *arguments = shlex.split(command)
    if program == "cd":
        os.chdir(*arguments)
        return ""
    assert program == "rulewright"
    _, out, err = run(*arguments)
    if target:
        Path(target).write_text(out, encoding="utf-8")
        return err
    lines = (
        textwrap.wrap(out, 110, subsequent_indent=" ", break_on_hyphens=False)
        if "json" in arguments
        else (out + err).splitlines()
    )
    for end, _, count in map(str.split, filters):
        lines = lines[: int(count)] if end == "head" else lines[-int(count) :]
    return "".join(f"{line}\n" for line in lines)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_is_true(page, write, run):
    text, names = page.read_text(encoding="utf-8"), {}

    def carried_out(block):
        language, body = block.groups()
        if language == "yaml":
            name = write(body, re.match(r"# (\S+\.ya?ml)\n", body).group(1))
            check_other_yaml(name, body)
            assert name.startswith(".") or name == "ruleset.yaml" or name in text[block.end() :]
        elif language == "console":
            body = "".join(f"$ {line}\n{output_of(line, run)}" for line in re.findall(r"^\$ (.*)", body, re.MULTILINE))
            if page.name == "checks.md":
                body = QUOTED_LINE_OR_COUNT.sub("", body)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), 0)
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
            names.update(test.globs)
        elif language == "toml":
            tomllib.loads(body)
        else:
            assert (page.name, language) in {("README.md", "sh"), ("editors.md", "sh"), ("editors.md", "lua")}
        return f"```{language}\n{body}```"

    found = BLOCK.sub(carried_out, text)
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(found, encoding="utf-8")
    else:
        assert found == text


def check_other_yaml(name, body):
    if name.startswith(".github"):
        subprocess.run(
            [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "github-workflows", name], check=True
        )
    elif name == ".pre-commit-config.yaml":
        offered = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_bytes())
        assert [hook["id"] for hook in yaml.safe_load(body)["repos"][0]["hooks"]] == [hook["id"] for hook in offered]


@pytest.mark.parametrize("code", Code)
def test_every_code_is_shown_with_its_real_output(code):
    section = text_of("checks.md").partition(f"### {code}\n")[2].partition("\n##")[0]
    assert set(re.findall(r" \[([a-z-]+)\]$", section, re.MULTILINE)) == {code}


def test_every_function_command_and_option_is_in_the_manual():
    assert [name for name in BUILT_INS if f"`{name}(" not in text_of("formulas.md")] == []
    words = [
        word
        for name, command in COMMANDS.items()
        for word in (name, *(option.split()[0] for option in command.options))
    ]
    manual = "".join(
        map(text_of, ("commands.md", "odds.md", "best-play.md", "checks.md", "importing.md", "bestiaries.md"))
    )
    assert [word for word in words if word not in manual] == []


def test_the_architecture_matches_the_folders():
    modules = {path.stem for path in (ROOT / "engine" / "rulewright").iterdir() if path.name[0] != "_"} - {"py"}
    packages = text_of("architecture.md").partition("## The packages")[2].partition("\n##")[0]
    assert {
        name for cell in re.findall(r"^\| (`.*?) \|", packages, re.MULTILINE) for name in re.findall(r"\w+", cell)
    } == modules


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https:)([^)]+)\)", BLOCK.sub("", page.read_text(encoding="utf-8"))):
        file, _, anchor = target.partition("#")
        path = page.parent / file if file else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings], target

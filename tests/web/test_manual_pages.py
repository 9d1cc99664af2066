"""What the page is given of `docs/`."""

import json
import re

import pytest
from bs4 import BeautifulSoup

from rulewright.app.workspace import Workspace
from rulewright.problems import Code
from rulewright.web.manual import manual
from support import ROOT


@pytest.fixture(scope="module")
def pages():
    return {page["name"]: page for page in json.loads(manual(has_editor=True))}


def test_it_has_every_page_once_and_its_contents_say_what_the_readme_does():
    names = [page["name"] for page in json.loads(manual(has_editor=True))]
    assert sorted(names) == sorted(path.stem for path in ROOT.glob("docs/*.md"))
    contents, readme = ((ROOT / name).read_text(encoding="utf-8") for name in ("docs/index.md", "README.md"))
    rows = re.findall(r"^\| \[.*\]\(docs/.*", readme, re.MULTILINE)
    assert sorted(re.findall(r"^\| \[.*", contents, re.MULTILINE)) == sorted(row.replace("docs/", "") for row in rows)


def test_every_link_and_every_problem_leads_to_one_heading(pages):
    markup = BeautifulSoup("".join(page["html"] for page in pages.values()), "html.parser")
    topics = [heading["data-topic"] for heading in markup.select("[data-topic]")]
    linked = {link["href"].removeprefix("#") for link in markup.select("a:not([href^='https:'])")}
    assert "sheets/keeping-what-changed" in linked
    assert [one for one in linked | {f"checks/{code}" for code in Code} if topics.count(one) != 1] == []
    assert {picture["src"][:22] for picture in markup.select("img")} == {"data:image/png;base64,"}


def test_every_sample_loads_with_what_it_brings_but_for_those_that_show_a_mistake(pages):
    samples = [(name, sample) for name, page in pages.items() if name != "checks" for sample in page["samples"]]
    assert len(samples) > 40
    broken = [(name, sample["main"]) for name, sample in samples if not Workspace(sample).load(None).ruleset]
    assert broken == [("tutorial", "ruleset.yaml"), ("json", "slip.yaml")]


def test_a_sample_brings_the_latest_of_just_the_files_that_it_needs(pages):
    first, second, gentle, push = pages["tutorial"]["samples"]
    assert first["files"] != second["files"]
    assert gentle["files"] == second["files"] | {"gentle.yaml": gentle["files"]["gentle.yaml"]}
    assert list(push["files"]) == ["push.yaml", "ruleset.yaml"]
    left_out = next(one for one in pages["checks"]["samples"] if one["main"] == "left-out.yaml")
    assert set(left_out["files"]) == {"left-out.yaml", "voyage.yaml", "sailing.yaml"}

"""Builds the sdist and a wheel from it, checks what they hold, and uses an install outside the checkout."""

import json
import re
import subprocess
import sys
import tarfile
import tempfile
import venv
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
SHIPPED_AS = {
    "engine/": "",
    "rulesets/": "rulewright/rulesets/",
    "schemas/": "rulewright/schemas/",
    "docs/": "rulewright/docs/",
}
SDIST_ONLY = {"LICENSE", "README.md", "pyproject.toml", "MANIFEST.in", "PKG-INFO", "setup.cfg"}
ROLLS = ["d100-acrobatics pole_vault DEX=18 rank=6", "d20-athletics climb athletics=4 surface=rough height=30"]


def output(*command, cwd=ROOT):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def require_same(what, found, expected):
    if found != expected:
        sys.exit(f"The {what} lacks {sorted(expected - found)} and has stray {sorted(found - expected)}.")


def require_serving(program, folder):
    page = ROOT / "engine/rulewright/web/page"
    command = [program, "serve", "d20-athletics", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline()).group()
            for file in [*page.rglob("*.js"), *page.rglob("*.css")]:
                with build_opener(ProxyHandler({})).open(f"{address}page/{file.relative_to(page).as_posix()}") as sent:
                    assert sent.read() == file.read_bytes(), file
            with build_opener(ProxyHandler({})).open(f"{address}manual") as sent:
                assert len(json.load(sent)) == len(list(ROOT.glob("docs/*.md")))
        finally:
            server.kill()


def require_a_site(program, folder):
    def installed():
        paths = (path for path in (folder / "venv").glob("lib/*/site-packages/rulewright/**/*") if path.is_file())
        return {(path, path.stat().st_mtime_ns) for path in paths}

    before = installed()
    output(program, "site", "d20-athletics", "-o", "site", cwd=folder)
    assert "MIT License" in (folder / "site" / "licences.txt").read_text(encoding="utf-8")
    assert any((folder / "site").glob("manual-*.bin"))
    assert before
    require_same("package, after `site`,", installed(), before)


with tempfile.TemporaryDirectory() as temporary:
    folder = Path(temporary)
    output(sys.executable, "-m", "build", "--quiet", "--outdir", folder)
    sources = set(output("git", "ls-files", *SHIPPED_AS, ":!docs/*.py").split())

    with tarfile.open(next(folder.glob("*.tar.gz"))) as sdist:
        names = {member.name.partition("/")[2] for member in sdist if member.isfile()}
    require_same("sdist", {name for name in names if ".egg-info" not in name}, sources | SDIST_ONLY)

    wheel = next(folder.glob("*.whl"))
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info" not in name}
    shipped = {
        new + name.removeprefix(old) for name in sources for old, new in SHIPPED_AS.items() if name.startswith(old)
    }
    require_same("wheel", names, shipped)

    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    for source in (wheel, f"git+{ROOT.as_uri()}"):
        output(programs / "pip", "install", "-q", source, cwd=folder)
        for roll in ROLLS:
            assert "Result:" in output(programs / "rulewright", "roll", *roll.split(), cwd=folder)
        if source == wheel:
            require_serving(programs / "rulewright", folder)
            require_a_site(programs / "rulewright", folder)
        output(programs / "pip", "uninstall", "-q", "-y", "rulewright", cwd=folder)

print("The packages hold what they should. Both systems roll from a wheel and from git, and `serve` and `site` work.")

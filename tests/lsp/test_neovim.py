"""Neovim, set up by the manual's own lines."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from support import ROOT, require

SESSION = """
local seen = {}
local function wait_for(count)
  assert(vim.wait(120000, function() return #vim.diagnostic.get(0) == count end, 10))
end
vim.api.nvim_buf_set_lines(0, 1, 2, true, { "  tirer: {title: 😀 Été, roll: 100 + aimm}" })
wait_for(1)
local problem = vim.diagnostic.get(0)[1]
seen.message = problem.message
seen.word = vim.fn.getline(problem.lnum + 1):sub(problem.col + 1, problem.end_col)

vim.api.nvim_win_set_cursor(0, { 2, problem.col })
vim.ui.select = function(choices, _, choose) choose(choices[1]) end
vim.lsp.buf.code_action()
wait_for(0)
seen.mended = vim.fn.getline(2)

vim.lsp.handlers["window/showMessage"] = function(_, shown) seen.roll = shown.message end
vim.lsp.codelens.refresh()
assert(vim.wait(120000, function() return #vim.lsp.codelens.get(0) > 0 end, 10))
vim.lsp.codelens.run()
assert(vim.wait(120000, function() return seen.roll ~= nil end, 10))
vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
"""


def test_neovim_shows_a_slip_mends_it_and_rolls(files, tmp_path):
    nvim = require("Neovim", "nvim")
    newer, older = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(encoding="utf-8"), re.DOTALL)
    files.add("init.lua", f"if vim.lsp.config then\n{newer}else\n{older}end\n")
    files.add("session.lua", SESSION)
    files.moves.write_bytes(b"actions:\r\n  tirer: {roll: d6}\r\n")
    homes = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "CACHE", "STATE")}
    finished = subprocess.run(
        [nvim, "--headless", "-n", "-u", "init.lua", files.moves, "-c", "luafile session.lua", "-c", "qall!"],
        cwd=files.folder,
        env=os.environ | homes | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=True,
    )
    assert (files.folder / "seen.json").exists(), finished.stderr
    seen = json.loads((files.folder / "seen.json").read_text(encoding="utf-8"))
    assert (seen["word"], seen["message"]) == ("aimm", "Nothing is called `aimm`.\nDid you mean `aim`?")
    assert seen["mended"] == "  tirer: {title: 😀 Été, roll: 100 + aim}"
    assert "roll: 101" in seen["roll"]

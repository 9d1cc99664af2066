"""Where CI can get the same Rulewright as this one."""

import json
from importlib.metadata import distributions

UNKNOWN_SOURCE = "git+https://github.com/OWNER/rulewright"


def installed_from() -> str:
    """Only an address at a git host is of use to CI; a local path is nobody else's business."""
    installed = next(iter(distributions(name="rulewright")), None)
    origin = json.loads((installed and installed.read_text("direct_url.json")) or "{}")
    is_hosted = "vcs_info" in origin and origin["url"].startswith("https://")
    return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}" if is_hosted else UNKNOWN_SOURCE

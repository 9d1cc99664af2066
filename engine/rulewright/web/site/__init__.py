"""Makes the page into a static site, or into one file, with Python running in the browser."""

from rulewright.web.site.building import Build, build
from rulewright.web.site.pages import players_file, site_files

__all__ = ["Build", "build", "players_file", "site_files"]

"""Fills in HTML templates. An author's text is only ever a value in them, and is escaped."""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from rulewright.reports.files import SIGNATURE


@cache
def _environment(package: str) -> Environment:
    loader = ChoiceLoader([PackageLoader(package), PackageLoader("rulewright.reports")])
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def render(template: str, package: str = "rulewright.reports", **values: object) -> str:
    return _environment(package).get_template(template).render(signature=SIGNATURE, **values)

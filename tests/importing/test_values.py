"""What is inside a cell comes in as a reader of the source sees it, or is refused."""

import pytest

from rulewright.importing.cells import read_column
from rulewright.problems import UsageError


@pytest.mark.parametrize(
    "date",
    ["4-Jan", "Jan-04", "01. Apr", "01-févr", "1/4/2024", "01.04.24", "2024-01-04 00:00:00", "1月4日", "45295"],
)
def test_a_date_among_figures_is_refused(date):
    with pytest.raises(UsageError, match=f"`{date}` looks like .* a date"):
        read_column(["2", date, "-", "1/2"])


@pytest.mark.parametrize(
    "cells",
    [["4 Jan", "1 May"], ["2", "3 marks", "1 decoy"], ["45295", "1200"], ["45000", "2"], ["Never", "1 May"]],
)
def test_real_dates_and_what_only_looks_like_one_stay(cells):
    assert read_column(cells).cells == cells

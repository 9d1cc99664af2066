"""The functions of formulas. Each is one record, which is all that checking, rolling, odds and the handout know."""

from rulewright.built_ins import dice, groups, making, numbers, sheets, tables, texts
from rulewright.built_ins.record import BuiltIn

BUILT_INS = {
    function.name: function
    for module in (numbers, dice, tables, texts, groups, making, sheets)
    for name, function in vars(module).items()
    if isinstance(function, BuiltIn) and not name.startswith("_")
}

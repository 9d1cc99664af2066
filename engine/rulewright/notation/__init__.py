"""What authors type (numbers, words, dice, ranges, formulas and text), parsed once, with positions."""

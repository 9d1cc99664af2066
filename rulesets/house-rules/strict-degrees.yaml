title: Strict degrees
about: Follows the source's prose, not its table. A miss by exactly 5 is two degrees of failure, by 10 three, and so on.
extends: d20-athletics

change:
  values.degrees_of_failure:
    rule: A failure has one degree, and one more for every full {degree_width} points by which you miss the DC.
    assumption: Where the source's table and its prose differ, we follow the prose.
    value: floor(miss / degree_width) + 1

examples:
  a miss by 5 is two degrees:
    action: check
    inputs: {bonus: 0, dc: 15}
    dice: [10]
    expect: {degrees: -2}

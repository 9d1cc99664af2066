title: Flat d100
about: The die is a plain d100, with no further dice at either end.
extends: d100-acrobatics

change:
  values.die:
    title: Plain d100
    rule: Roll one d100, reading 00 as 100. However high or low it is, the roll stands.
    assumption: The source says only d100, and we take it at its word.
    value: d100

examples:
  a 99 stands:
    action: skill_roll
    inputs: {DEX: 15}
    dice: [99]
    expect: {total: 99}

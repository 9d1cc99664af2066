title: Exploding trait dice
about: Roll a trait die and a wild d6. Each explodes on its top face, and the higher one counts.
source: The mechanic is from Savage Worlds, by Pinnacle Entertainment Group.

actions:
  trait_roll:
    title: Trait roll
    rule: |
      Roll your trait die, and a d6 as the wild die. Whenever either shows its top face, roll it again and add that
      on, for as long as your luck holds.

      Keep the higher of the two totals, add your modifier and take away the target, which is usually 4. What is left
      is your margin.
    inputs:
      die:
        title: Trait die
        choices: [4, 6, 8, 10, 12]
      modifier:
        title: Modifier
        type: integer
        default: 0
      target:
        title: Target
        type: integer
        default: 4
    values:
      trait:
        title: Trait die
        value: dice(1, die, explode=die)
      wild:
        title: Wild die
        value: d6!
    roll:
      title: Margin
      value: max(trait, wild) + modifier - target
    outcomes:
      critical_failure:
        if: trait == 1 and wild == 1
        rule: If the first roll of both dice is a 1, it could not have gone worse, whatever the margin.
        text: Two ones. It could not have gone worse.
      failure:
        at: under 0
        text: You fall short.
      success:
        at: 0-3
        text: You succeed.
      raise:
        at: 4+
        text: You succeed, with something to spare.

examples:
  the wild die explodes:
    action: trait_roll
    inputs: {die: 8}
    dice: [3, 6, 2]
    expect: {outcome: raise}
  a d8:
    action: trait_roll
    inputs: {die: 8}
    odds: {critical_failure: 1/48, failure: 1/6, success: 163/288, raise: 71/288}
  without the skill:
    action: trait_roll
    inputs: {die: 4, modifier: -2}
    odds: {critical_failure: 1/24, failure: 61/96, success: 151/768, raise: 97/768}

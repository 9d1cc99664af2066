title: Advantage and disadvantage
about: Roll two d20 and keep the better or the worse. Having both cancels out, however many of each you have.
source: The mechanic is from Dungeons & Dragons, fifth edition, by Wizards of the Coast.

actions:
  check:
    title: Ability check
    rule: |
      Roll a d20 and add your bonus. Compare the total with the DC.

      With advantage, roll two d20s and keep the higher. With disadvantage, keep the lower. More sources of either add
      no more dice. If you have both, in any numbers, they cancel and you roll one die.
    inputs:
      bonus:
        title: Bonus
        type: integer
        default: 0
      dc:
        title: DC
        type: integer
      advantages:
        title: Sources of advantage
        type: integer
        min: 0
        default: 0
      disadvantages:
        title: Sources of disadvantage
        type: integer
        min: 0
        default: 0
    values:
      die:
        title: Die
        first:
          With advantage:
            if: advantages > 0 and disadvantages == 0
            value: 2d20kh1
          With disadvantage:
            if: disadvantages > 0 and advantages == 0
            value: 2d20kl1
          Straight: d20
      total:
        title: Total
        value: die + bonus
    outcomes:
      failure:
        if: total < dc
        rule: The total is less than the DC.
        text: "{total} falls short of DC {dc}."
      success:
        rule: The total meets the DC, or beats it.
        text: "{total} meets DC {dc}."

examples:
  with advantage:
    action: check
    inputs: {bonus: 5, dc: 15, advantages: 1}
    odds: {success: 319/400}
  with disadvantage:
    action: check
    inputs: {bonus: 5, dc: 15, disadvantages: 1}
    odds: {success: 121/400}
  two against one still cancel:
    action: check
    inputs: {bonus: 5, dc: 15, advantages: 2, disadvantages: 1}
    odds: {success: 11/20}

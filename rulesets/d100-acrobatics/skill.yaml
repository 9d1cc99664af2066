values:
  skill:
    title: Acrobatics skill
    rule: |
      Your skill is 5 for each rank of Acrobatics. Add 3 for each point of DEX above 15, or take off 3 for each
      point below.
    value: (DEX - 15) * 3 + rank * 5
  first_die:
    title: First die
    hidden: yes
    value: d100
  further_dice:
    title: Further dice
    hidden: yes
    about: Another d100, and one more for as long as the latest shows 96 or more.
    value: dice(1, 100, explode=96)
  die:
    title: Open-ended d100
    rule: |
      Roll a d100, reading 00 as 100. On 96 or more, roll again and add. On 5 or less, roll again and subtract.
      Whenever one of these further dice shows 96 or more, roll yet another, and add or subtract it as you did the
      last.
    assumption: >-
      The source says only d100. We roll it open-ended, as do the games that its ladder comes from.
    by: first_die
    rows:
      01-05: first_die - further_dice
      06-95: first_die
      96-00: first_die + further_dice

ladders:
  result:
    title: Result
    steps:
      blunder: -25 or less
      absolute_failure: -24 to 5
      failure: 6-75
      partial_success: 76-90
      near_success: 91-110
      success: 111-175
      absolute_success: 176+

actions:
  skill_roll:
    title: Skill roll
    about: The roll behind every move.
    rule: |
      Roll the {die} and add your skill. Add any modifier from the GM, which counts on a landing roll too, and apply
      any penalty that the move gives. Look up the total to find your result.
    inputs:
      penalty:
        title: Penalty
        about: The move's own, as a negative number.
        type: integer
        default: 0
    values:
      total:
        title: Total
        sum:
          Die: die
          Acrobatics skill: skill
          GM's modifier: modifier
          Penalty: penalty
    roll: result[total]
    effects:
      total: total
    text: Your total is {total}.

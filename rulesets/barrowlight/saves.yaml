chapters:
  Saves: [save, hazard]

actions:
  save:
    title: Save
    about: Escape harm by Might or by Wits.
    rule: |
      When you try to escape harm, roll 2d6 and add one score: Might against poison and force, or Wits against traps.
      Monsters save in the same way.
    inputs:
      score: {title: Score, choices: [might, wits]}
    roll: 2d6 + (might if score == 'might' else wits)
    outcomes:
      failed:
        at: 7 or less
        rule: The danger catches you.
      saved:
        at: 8+
        rule: You escape it.
  hazard:
    title: Face a hazard
    about: Save against a trap, a fall or foul air, or be hurt.
    rule: |
      When you meet a trap, a fall or foul air, make a {save}. A trap takes Wits, and poison or force takes Might. For
      a fall, or anything else that is not plainly one of those, whoever runs the barrow names the score. Armour is no
      help.
    inputs:
      score: {title: Score, choices: [might, wits]}
    roll: save(score=score).outcome
    outcomes:
      saved:
        text: "{me} is unharmed."
        rule: You are unharmed.
      failed:
        effects: {damage: d3}
        set: {HP: HP - damage}
        text: "{me} takes {damage}."
        rule: Lose {damage} HP, down to 0 at worst.

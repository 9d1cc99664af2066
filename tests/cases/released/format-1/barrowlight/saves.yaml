actions:
  save:
    title: Save
    about: To escape harm, roll 2d6 and add Might or Wits. Monsters save in the same way.
    inputs:
      score: {title: Score, choices: [might, wits]}
    roll: 2d6 + (might if score == 'might' else wits)
    outcomes:
      failed: {at: 7 or less}
      saved: {at: 8+}
  hazard:
    title: Face a hazard
    about: For a trap, a fall or foul air, save or take d3 damage. Armour is no help.
    inputs:
      score: {title: Score, choices: [might, wits]}
    roll: save(score=score).outcome
    outcomes:
      saved: "{me} is unharmed."
      failed:
        effects: {damage: d3}
        set: {HP: HP - damage}
        text: "{me} takes {damage}."

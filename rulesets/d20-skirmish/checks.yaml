inputs:
  saves:
    title: Proficient saves
    about: The abilities to whose saves you add your Proficiency Bonus.
    list: [STR, DEX, CON, INT, WIS, CHA]
    printed_as: [Saving Throws, Save, "Saving Throw: {}"]

values:
  d20_with(helped, hindered):
    title: Die
    about: With advantage roll two and keep the higher, and with disadvantage the lower. With both, roll one.
    value: d20 if helped == hindered else 2d20kh1 if helped else 2d20kl1

actions:
  check:
    title: Ability check
    about: Roll a d20 and add the ability's modifier, and your Proficiency Bonus if you have a skill that fits.
    inputs:
      ability: {title: Ability, choices: [STR, DEX, CON, INT, WIS, CHA]}
      DC: {title: DC, type: integer, default: 10}
      skilled: flag
      advantage: flag
      disadvantage: flag
    roll: >-
      d20_with(advantage, disadvantage or count(conditions where it.hindered) > 0)
      + modifier(me[ability]) + (proficiency if skilled else 0)
    outcomes:
      passed: {if: roll >= DC}
      failed: {at: otherwise}
  save:
    title: Saving throw
    about: Roll a d20 and add the ability's modifier. The helpless fail all Strength and Dexterity saves.
    inputs:
      ability: {title: Ability, choices: [STR, DEX, CON, INT, WIS, CHA]}
      DC: {title: DC, type: integer, default: 10}
      advantage: flag
      disadvantage: flag
    values:
      total:
        title: Total
        sum:
          Die: d20_with(advantage or (ability == 'DEX' and 'dodging' in conditions), disadvantage)
          Ability: modifier(me[ability])
          Proficiency: {if: ability in saves, value: proficiency}
    outcomes:
      saved:
        if: not (ability in ['STR', 'DEX'] and (helpless or HP == 0)) and total >= DC
      failed: {}

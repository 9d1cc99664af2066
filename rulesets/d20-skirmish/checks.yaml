inputs:
  saves:
    title: Proficient saves
    about: The abilities to whose saves you add your Proficiency Bonus.
    rule: The abilities to whose saves you add your {proficiency}.
    list: [STR, DEX, CON, INT, WIS, CHA]
    printed_as: [Saving Throws, Save, "Saving Throw: {}"]

values:
  d20_with(helped, hindered):
    title: The d20
    rule: |
      With advantage, roll two d20 and keep the higher. With disadvantage, roll two and keep the lower. If you have
      both, however many reasons there are for each, you have neither: roll one d20.
    value: d20 if helped == hindered else 2d20kh1 if helped else 2d20kl1

actions:
  check:
    title: Ability check
    about: Try something that might fail.
    rule: |
      When you try something that might fail, the game master names an ability and a DC, which is 10 for an everyday
      task.

      Roll a d20 and add that ability's modifier. Add your {proficiency} too if you have a skill that fits. You have
      disadvantage while a condition hinders you.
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
      passed:
        if: roll >= DC
        rule: Your total is the DC or more. You do it.
      failed:
        at: otherwise
        rule: Your total is under the DC.
  save:
    title: Saving throw
    about: Try to escape a danger.
    rule: |
      A danger that allows a save names an ability and a DC. Roll a d20 and add that ability's modifier. Add your
      {proficiency} too if the ability is among your {saves}.

      While you are dodging, you have advantage on Dexterity saves. While you are helpless or at 0 HP, you fail Strength
      and Dexterity saves without a roll.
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
        rule: Your total is the DC or more.
      failed:
        rule: Your total is under the DC.

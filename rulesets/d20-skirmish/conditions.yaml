inputs:
  conditions:
    title: Conditions
    rule: Those that you have now, each with its rounds left and any DC to end it.
    list: condition_list
    each:
      rounds:
        rule: How many are left.
        type: integer
        min: 0
        default: it.lasts
      DC:
        rule: What a save needs to end it. At 0, no save can.
        type: integer
        default: 0
  condition_immunities:
    title: Condition Immunities
    rule: The conditions that you never gain.
    list: condition_list
    printed_as: [Immunities, Condition Immune]
  inflicts:
    title: Inflicts
    rule: A condition that your hits bring on, unless the target saves.
    choices: [nothing, blinded, frightened, paralyzed, poisoned, prone]
    default: nothing
    printed_as: ["Hit: ... saving throw or be/become {}", "Hit: ... saving throw or be ... knocked {}"]
  save_DC:
    title: Save DC
    about: For your spells, and for what you inflict.
    rule: |
      The DC to save against your spells, and against what you inflict. Where none is given, it is 8 plus your
      {proficiency} plus the modifier of your {casts_with}.
    type: integer
    default: 8 + proficiency + magic
    printed_as: "Hit: ... DC {} ... saving throw or be/become ... blinded/frightened/paralyzed/poisoned/prone"

values:
  shield_bonus: {title: Bonus of the shield spell, value: 5}
  helpless: {title: Helpless, value: count(conditions where it.helpless) > 0}

tables:
  condition_list:
    title: Conditions
    about: What each condition does, and for how long.
    rule: |
      The table gives the rounds that each condition lasts, the ability that saves against it, and what it does to you.

      - **Hindered:** you have disadvantage on attack rolls and ability checks.
      - **Exposed:** attacks on you have advantage.
      - **Guarded:** attacks on you have disadvantage.
      - **Helpless:** you cannot act or react, and you fail Strength and Dexterity saves.

      While you are **prone**, ranged attacks on you have disadvantage, and all others have advantage. While you are
      **shielded**, your {AC} is {shield_bonus} higher. While you are **dodging**, you have advantage on Dexterity saves. Any damage wakes you from being
      **asleep**, and you are **lit** only until the next attack on you.
    assumption: >-
      The prone get up as their turn starts. Blindness hinders every check. The light of a guiding bolt lasts until the
      next attack on its target, or until the start of the target's second turn.
    columns: [lasts, save, hindered, exposed, guarded, helpless]
    text_columns: [save]
    rows:
      asleep: [10, WIS, no, yes, no, yes]
      blinded: [10, CON, yes, yes, no, no]
      dodging: [1, DEX, no, no, yes, no]
      frightened: [10, WIS, yes, no, no, no]
      lit: [2, DEX, no, yes, no, no]
      paralyzed: [10, CON, no, yes, no, yes]
      poisoned: [10, CON, yes, no, no, no]
      prone: [1, STR, no, no, no, no]
      shielded: [1, DEX, no, no, no, no]

actions:
  gain:
    title: Gain a condition
    about: Put a condition on your sheet.
    rule: A condition lasts as many rounds as the {condition_list} table says, unless whatever caused it says otherwise.
    inputs:
      condition: {title: Condition, choices: condition_list}
      lasting: {title: Rounds, type: integer, min: 1, default: "condition_list[condition].lasts"}
      DC: {title: DC to end it, type: integer, default: 0}
    outcomes:
      immune:
        if: condition in condition_immunities
        rule: If it is among your {condition_immunities}, nothing happens.
      gained:
        rule: |
          Write it down with its rounds, and its DC if it has one. If you have it already, the new one replaces the old.
        set:
          conditions: (conditions where it != condition) + entry(condition, rounds=lasting, DC=DC)
        text: "{me} is {condition}."
  resist:
    title: Resist a condition
    rule: |
      When a hit would give you a condition, make a {save} against the attacker's {save_DC}. The {condition_list} table
      says which ability to use.
    hidden: yes
    inputs:
      condition: {choices: condition_list}
      DC: integer
    roll: save(ability=condition_list[condition].save, DC=DC).outcome
    outcomes:
      saved:
        rule: You escape it.
      failed:
        rule: You gain the condition. Note the DC beside it, so that you can try to shake it off.
        then: "gain(condition=condition, DC=DC)"
  count_down:
    title: Count conditions down
    about: Do this as your turn starts. A fight does it for you.
    rule: As your turn starts, take one round off each of your conditions. Any that has none left ends.
    set:
      conditions.rounds: it.rounds - 1
      conditions: conditions where it.rounds > 1
  shake_off:
    title: Shake conditions off
    about: Do this as your turn ends. A fight does it for you.
    rule: |
      As your turn ends, make a {save} against each of your conditions that has a DC, in the order in which you gained
      them. Use the ability in the {condition_list} table. If you save, that condition ends.
    set:
      conditions: conditions where it.DC == 0 or save(ability=it.save, DC=it.DC).outcome == 'failed'

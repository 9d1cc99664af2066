inputs:
  conditions:
    title: Conditions
    about: Each loses a round as your turn starts, and ends at 0. One with a DC also ends on a save as your turn ends.
    list: condition_list
    each:
      rounds: {type: integer, min: 0, default: it.lasts}
      DC: {type: integer, default: 0}
  condition_immunities: {title: Condition Immunities, list: condition_list, printed_as: [Immunities, Condition Immune]}
  inflicts:
    title: Inflicts
    about: Whoever you hit must save against your Save DC, or have this condition.
    choices: [nothing, blinded, frightened, paralyzed, poisoned, prone]
    default: nothing
    printed_as: ["Hit: ... saving throw or be/become {}", "Hit: ... saving throw or be ... knocked {}"]
  save_DC:
    title: Save DC
    about: For your spells, and for what you inflict.
    type: integer
    default: 8 + proficiency + magic
    printed_as: "Hit: ... DC {} ... saving throw or be/become ... blinded/frightened/paralyzed/poisoned/prone"

values:
  helpless: {title: Helpless, value: count(conditions where it.helpless) > 0}

tables:
  condition_list:
    title: Conditions
    about: >-
      The hindered attack and make checks with disadvantage. Attacks on the exposed have advantage, and on the guarded
      disadvantage. The helpless lose their turns. The prone are exposed from close by, and guarded from afar.
      The shielded have 5 more Armor Class.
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
    about: If you have it already, it starts afresh.
    inputs:
      condition: {title: Condition, choices: condition_list}
      lasting: {title: Rounds, type: integer, min: 1, default: "condition_list[condition].lasts"}
      DC: {title: DC to end it, type: integer, default: 0}
    outcomes:
      immune: {if: condition in condition_immunities}
      gained:
        set:
          conditions: (conditions where it != condition) + entry(condition, rounds=lasting, DC=DC)
        text: "{me} is {condition}."
  resist:
    title: Resist a condition
    hidden: yes
    inputs:
      condition: {choices: condition_list}
      DC: integer
    roll: save(ability=condition_list[condition].save, DC=DC).outcome
    outcomes:
      saved: {}
      failed: {then: "gain(condition=condition, DC=DC)"}
  count_down:
    title: Count conditions down
    about: Do this as your turn starts. A fight does it for you.
    set:
      conditions.rounds: it.rounds - 1
      conditions: conditions where it.rounds > 1
  shake_off:
    title: Shake conditions off
    about: Do this as your turn ends. A fight does it for you.
    set:
      conditions: conditions where it.DC == 0 or save(ability=it.save, DC=it.DC).outcome == 'failed'

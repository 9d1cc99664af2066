inputs:
  spells:
    title: Spells
    rule: Those that you can cast, your favourites first.
    list: spell_list
  casts_with: {title: Spellcasting Ability, choices: [INT, WIS, CHA], default: INT}
  max_slots:
    title: Max Slots
    printed_as: Spell Slots
    about: The level of each slot that you have when rested.
    rule: The level of each slot that you have when rested. "1, 1" is two slots of level 1.
    list: [1, 2, 3, 4, 5, 6, 7, 8, 9]
  slots:
    title: Slots (by level)
    rule: The slots that you have not yet spent.
    list: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    default: max_slots

values:
  magic:
    title: Spellcasting modifier
    rule: The modifier of your {casts_with}. You add it to spell attacks, to healing spells and to your {save_DC}.
    value: modifier(INT if casts_with == 'INT' else WIS if casts_with == 'WIS' else CHA)
  castable:
    title: Castable spells
    value: spells where it.level == 0 or count(slots >= it.level) > 0
  can_sleep:
    title: Can be put to sleep
    hidden: yes
    value: "'asleep' not in conditions and 'asleep' not in condition_immunities and 'undead' not in traits"
  can_shield:
    title: Can cast shield
    hidden: yes
    value: "'shield' in spells and count(slots) > 0 and standing and not helpless and 'shielded' not in conditions"

tables:
  spell_list:
    title: Spells
    about: What each spell does.
    rule: |
      Each spell rolls a **number** of dice with so many **sides**, and **more** dice for each level by which the slot
      is higher than the spell. A spell of level 0 is a cantrip. It gains one die when you reach level 5, another at 11
      and another at 17. What the dice do depends on the spell's kind.

      - **Attack.** Make a ranged {attack_roll}, adding your {proficiency} and your spellcasting modifier. On a hit,
        roll the dice as damage, or twice as many on a critical hit. A target that is still standing gains any condition
        that the spell leaves, with no save.
      - **Blast.** Roll the dice once, as damage to every target. Each then makes a Dexterity save against your
        {save_DC}, and takes half, rounded down, if it saves.
      - **Ray.** As a blast, but a target that saves takes nothing.
      - **Dart.** It never misses. The damage is the roll plus 1 for each die. A shielded target takes none.
      - **Healing.** The target is healed by the roll plus your spellcasting modifier. It does nothing for the undead.
      - **Word.** As healing, but in a fight it is your bonus action.
      - **Sleep.** Roll the dice, and start with the standing target that has the fewest HP. If your total covers its
        HP, it falls asleep, with no save: take those HP off the total, and go on to the next weakest. In a tie, take
        the one named first. Pass over the undead, the immune and those already asleep.
      - **Reaction.** You gain the condition that the spell leaves. See {raise_shield}.
    assumption: >-
      With no map, a spell catches at most its number of targets, and never a friend. All darts go to one target. No
      spell here needs concentration.
    columns: [level, kind, number, sides, more, targets, type, leaves]
    text_columns: [kind, type, leaves]
    rows:
      fire bolt: [0, attack, 1, 10, 0, 1, fire, nothing]
      sacred flame: [0, ray, 1, 8, 0, 1, radiant, nothing]
      burning hands: [1, blast, 3, 6, 1, 2, fire, nothing]
      cure wounds: [1, healing, 1, 8, 1, 1, n/a, nothing]
      guiding bolt: [1, attack, 4, 6, 1, 1, radiant, lit]
      healing word: [1, word, 1, 4, 1, 1, n/a, nothing]
      magic missile: [1, dart, 3, 4, 1, 1, force, nothing]
      shield: [1, reaction, 0, 4, 0, 0, n/a, shielded]
      sleep: [1, sleep, 5, 8, 2, 3, n/a, asleep]
      fireball: [3, blast, 8, 6, 1, 4, fire, nothing]

actions:
  raise_shield:
    title: React with shield
    about: Cast shield as you are hit.
    rule: |
      If you know shield, you may cast it out of turn: when darts are aimed at you, or when an attack roll would hit you
      and its die does not show 20. You must have a slot left, be standing, and be neither helpless nor already
      shielded.
    hidden: yes
    inputs: {worthwhile: flag}
    do:
      react:
        ask: "{me} is about to be hit. Cast shield{', which would stop it' if worthwhile else ' anyway'}?"
        default: worthwhile
    outcomes:
      raised:
        if: react
        rule: |
          Spend your lowest slot. You are shielded until your next turn starts: darts do you no harm, and your {AC} is
          {shield_bonus} higher, against this attack too.
        set: {slots: "slots - lowest(slots, by=it)", conditions: conditions + 'shielded'}
        text: "{me} casts shield."
      held back:
        rule: You keep the slot, and take the blow.

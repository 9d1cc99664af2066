inputs:
  spells:
    title: Spells
    about: Those that you can cast, your favourites first.
    list: spell_list
  casts_with: {title: Spellcasting Ability, choices: [INT, WIS, CHA], default: INT}
  max_slots:
    title: Spell Slots
    about: The level of each slot that you have when rested.
    list: [1, 2, 3, 4, 5, 6, 7, 8, 9]
  slots: {title: Slots left, list: [1, 2, 3, 4, 5, 6, 7, 8, 9], default: max_slots}

values:
  magic: {title: Spellcasting modifier, value: modifier(INT if casts_with == 'INT' else WIS if casts_with == 'WIS' else CHA)}
  castable:
    title: Castable spells
    about: A spell needs a slot of its level or higher. A cantrip, of level 0, needs none.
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
    about: >-
      A spell rolls its number of dice, and more for each level of slot above its own. A cantrip gains a die at levels 5,
      11 and 17. An attack spell needs an attack roll, and a dart never misses and adds 1 a die. A Dexterity save
      halves a blast, and escapes a ray altogether. Healing adds your modifier; a word of it is a bonus action.
      Sleep takes the weakest first, until its dice have no HP left for the next.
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
    about: When you are hit, spend your lowest slot for 5 more Armor Class until your next turn. It stops darts too.
    hidden: yes
    inputs: {worthwhile: flag}
    do:
      react:
        ask: "{me} is about to be hit. Cast shield{', which would stop it' if worthwhile else ' anyway'}?"
        default: worthwhile
    outcomes:
      raised:
        if: react
        set: {slots: "slots - lowest(slots, by=it)", conditions: conditions + 'shielded'}
        text: "{me} casts shield."
      held back: {}

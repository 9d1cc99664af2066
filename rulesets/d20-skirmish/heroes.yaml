# Four humans of level 1. They have only the class features that are written here.
characters:
  fighter:
    name: Brenna
    level: 1
    max_HP: 12
    hit_die: d10
    STR: 16
    DEX: 13
    CON: 15
    INT: 9
    WIS: 14
    CHA: 11
    saves: [STR, CON]
    traits: [defense, second wind]     # add action surge at level 2
    pack: [longsword, chain mail, shield, potion of healing]
  rogue:
    name: Tam
    level: 1
    max_HP: 10
    STR: 9
    DEX: 16
    CON: 14
    INT: 13
    WIS: 11
    CHA: 15
    saves: [DEX, INT]
    sneak_dice: 1
    pack: [rapier, shortbow, leather armor, potion of healing]
  cleric:
    name: Odo
    level: 1
    max_HP: 10
    STR: 14
    DEX: 11
    CON: 15
    INT: 9
    WIS: 16
    CHA: 13
    saves: [WIS, CHA]
    pack: [mace, scale mail, shield]
    casts_with: WIS
    spells: [guiding bolt, sacred flame, healing word, cure wounds]
    max_slots: [1, 1]
  wizard:
    name: Isaude
    level: 1
    max_HP: 8
    hit_die: d6
    STR: 9
    DEX: 15
    CON: 14
    INT: 16
    WIS: 13
    CHA: 11
    saves: [INT, WIS]
    pack: [dagger]
    spells: [sleep, burning hands, magic missile, fire bolt, shield]
    max_slots: [1, 1]

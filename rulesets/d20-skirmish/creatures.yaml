# Heroes and monsters have the same sheet. Only Max HP must be given.
inputs:
  AC:
    title: Armor Class
    about: What an attack needs to hit you.
    rule: What an attack needs to hit you. A monster's is given. For a hero's, see {worn_AC}.
    type: integer
    default: worn_AC
    printed_as: [Armour Class, "AC/Class ... [{}]"]
  max_HP:
    title: Max HP
    about: The hit points that you have when unhurt.
    type: integer
    min: 1
    printed_as: [Hit Points, "HD/Dice ... ({} hp)"]
  HP:
    title: HP
    about: What you have left.
    rule: The hit points that you have left. They start at your {max_HP}.
    type: integer
    min: 0
    max: max_HP
    stops: yes
    default: max_HP
  speed:
    title: Speed
    assumption: No rule here uses it.
    type: integer
    min: 0
    default: 30
    unit: [foot, feet]
    printed_as: "Speed ... walk {}"
  STR: {title: Strength, type: integer, min: 1, max: 30, default: 10}
  DEX: {title: Dexterity, type: integer, min: 1, max: 30, default: 10}
  CON: {title: Constitution, type: integer, min: 1, max: 30, default: 10}
  INT: {title: Intelligence, type: integer, min: 1, max: 30, default: 10}
  WIS: {title: Wisdom, type: integer, min: 1, max: 30, default: 10}
  CHA: {title: Charisma, type: integer, min: 1, max: 30, default: 10}
  level: {title: Level, about: A monster has none., type: integer, min: 0, max: 20, default: 0}
  CR:
    title: Challenge
    rule: How dangerous a monster is.
    type: number
    min: 0
    max: 30
    default: 0
  XP:
    title: XP
    about: What a monster is worth, or what a hero has earned.
    rule: "What a hero has earned, starting from 0, or what a monster is worth: see {XP_by_challenge}."
    type: integer
    min: 0
    default: 0 if hero else XP_by_challenge[CR]
  proficiency:
    title: Proficiency Bonus
    rule: |
      It is +2 up to level 4, +3 from level 5, +4 from level 9, and 1 more every four levels after that. A monster goes
      by its {CR} in the same way.
    type: integer
    default: 1 + ceil(max(level, CR, 1) / 4)
  traits:
    title: Traits
    rule: Your special knacks, from the {trait_list} table.
    list: trait_list
    printed_as: ["{}", "Type/Tiny/Small/Medium/Large/Huge/Gargantuan {}"]
  spent:
    title: Spent traits
    about: A rest brings them back.
    rule: Traits that you have used up. A rest brings them back.
    list: trait_list

values:
  modifier(score):
    title: Ability modifier
    rule: |
      Each ability score has a modifier, which you add to rolls. Take 10 from the score, halve what is left, and round
      down. So 8 or 9 gives -1, 10 or 11 gives 0, and 16 or 17 gives +3.
    value: floor((score - 10) / 2)
  hero:
    title: Hero
    rule: Anyone with a level is a hero. Everyone else is a monster.
    value: level > 0

tables:
  trait_list:
    title: Traits
    cells: text
    rows:
      action surge: Once between rests, take a second action on your turn.
      defense: Your Armor Class is higher while you wear armor.
      pack tactics: You attack with advantage while an ally is near your target.
      second wind: Once between rests, use a bonus action to get back some HP.
      undead: No spell heals you or puts you to sleep.
      undead fortitude: When damage would bring you to 0 HP, a Constitution save may keep you standing.
  XP_by_challenge:
    title: XP by Challenge
    rows: {
      0+: 10, 0.125+: 25, 0.25+: 50, 0.5+: 100, 1+: 200, 2+: 450, 3+: 700, 4+: 1100, 5+: 1800,
      6+: 2300, 7+: 2900, 8+: 3900, 9+: 5000, 10+: 5900, 11+: 7200, 12+: 8400, 13+: 10000, 14+: 11500,
      15+: 13000, 16+: 15000, 17+: 18000, 18+: 20000, 19+: 22000, 20+: 25000, 21+: 33000, 22+: 41000, 23+: 50000,
      24+: 62000, 25+: 75000, 26+: 90000, 27+: 105000, 28+: 120000, 29+: 135000, 30+: 155000}

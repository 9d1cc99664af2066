# Each has one kind of attack from its stat block, and the traits that matter without a map.
characters:
  kobold: {
    CR: 1/8, AC: 12, max_HP: 5, STR: 7, DEX: 15, CON: 9, INT: 8, WIS: 7, CHA: 8,
    attack_bonus: 4, damage_dice: 1d4 + 2, damage_type: piercing, traits: [pack tactics]}
  goblin: {
    CR: 1/4, AC: 15, max_HP: 7, STR: 8, DEX: 14, CON: 10, INT: 10, WIS: 8, CHA: 8,
    attack_bonus: 4, damage_dice: 1d6 + 2, damage_type: slashing}
  skeleton: {
    CR: 1/4, AC: 13, max_HP: 13, STR: 10, DEX: 14, CON: 15, INT: 6, WIS: 8, CHA: 5,
    attack_bonus: 4, damage_dice: 1d6 + 2, damage_type: piercing, traits: [undead],
    vulnerabilities: [bludgeoning], immunities: [poison], condition_immunities: [poisoned]}
  wolf: {
    CR: 1/4, AC: 13, max_HP: 11, speed: 40, STR: 12, DEX: 15, CON: 12, INT: 3, WIS: 12, CHA: 6,
    attack_bonus: 4, damage_dice: 2d4 + 2, damage_type: piercing, traits: [pack tactics],
    inflicts: prone, save_DC: 11}
  zombie: {
    CR: 1/4, AC: 8, max_HP: 22, speed: 20, STR: 13, DEX: 6, CON: 16, INT: 3, WIS: 6, CHA: 5, saves: [WIS],
    attack_bonus: 3, damage_dice: 1d6 + 1, damage_type: bludgeoning, traits: [undead, undead fortitude],
    immunities: [poison], condition_immunities: [poisoned]}
  orc: {
    CR: 1/2, AC: 13, max_HP: 15, STR: 16, DEX: 12, CON: 16, INT: 7, WIS: 11, CHA: 10,
    attack_bonus: 5, damage_dice: 1d12 + 3, damage_type: slashing}
  thug: {
    CR: 1/2, AC: 11, max_HP: 32, STR: 15, DEX: 11, CON: 14, INT: 10, WIS: 10, CHA: 11,
    attacks: 2, attack_bonus: 4, damage_dice: 1d6 + 2, damage_type: bludgeoning, traits: [pack tactics]}
  bugbear: {
    CR: 1, AC: 16, max_HP: 27, STR: 15, DEX: 14, CON: 13, INT: 8, WIS: 11, CHA: 9,
    attack_bonus: 4, damage_dice: 2d8 + 2, damage_type: piercing}
  ghoul: {
    CR: 1, AC: 12, max_HP: 22, STR: 13, DEX: 15, CON: 10, INT: 7, WIS: 10, CHA: 6,
    attack_bonus: 4, damage_dice: 2d4 + 2, damage_type: slashing, traits: [undead],
    inflicts: paralyzed, save_DC: 10, immunities: [poison], condition_immunities: [poisoned]}
  specter: {
    CR: 1, AC: 12, max_HP: 22, speed: 50, STR: 1, DEX: 14, CON: 11, INT: 10, WIS: 10, CHA: 11,
    attack_bonus: 4, damage_dice: 3d6, damage_type: necrotic, traits: [undead],
    resistances: [acid, cold, fire, lightning, thunder, bludgeoning, piercing, slashing],
    immunities: [necrotic, poison], condition_immunities: [asleep, paralyzed, poisoned, prone],
    notes: It flies. Here its touch does not lower Max HP.}
  ogre: {
    CR: 2, AC: 11, max_HP: 59, speed: 40, STR: 19, DEX: 8, CON: 16, INT: 5, WIS: 7, CHA: 7,
    attack_bonus: 6, damage_dice: 2d8 + 4, damage_type: bludgeoning}
  hill_giant: {
    CR: 5, AC: 13, max_HP: 105, speed: 40, STR: 21, DEX: 8, CON: 19, INT: 5, WIS: 9, CHA: 6,
    attacks: 2, attack_bonus: 8, damage_dice: 3d8 + 5, damage_type: bludgeoning}

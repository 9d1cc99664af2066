inputs:
  attacks:
    title: Attacks
    about: How many you make in a turn.
    type: integer
    min: 1
    default: 1
    printed_as:
      - Att
      - Number of Attacks
      - Multiattack ... makes {} ... attack/attacks and {} ... attack/attacks
      - Multiattack ... make/makes/either {} ... attack/attacks
      - Att/Attacks {} ×/x
  attack_bonus:
    title: Attack Bonus
    about: This and the next three are the attack in a stat block. They serve anyone with no weapon in the pack.
    type: integer
    default: proficiency + modifier(max(STR, DEX))
    printed_as: [
      To Hit, "Attack ... {} to hit", "{} to hit, reach/range", "Attack Roll: {}", "{}, reach/range",
      "{} (with ...), reach/range", "THAC0 ... [{}]"]
  damage_dice:
    title: Damage
    about: Such as 2d8 + 4.
    type: dice
    default: 1d4
    printed_as: [Dmg, "Hit: {}", ", reach/range ... ft/feet. {}", "to hit, ... ({})", "Att/Attacks ... ×/x ... ({}"]
  damage_bonus: {title: Damage Bonus, about: For a stat block that gives it apart from the dice., type: integer, default: 0}
  damage_type:
    title: Damage Type
    choices: damage_types
    default: bludgeoning
    printed_as: ["Hit: ... {} damage", ", reach/range ... {} damage"]
  sneak_dice:
    title: Sneak Attack
    about: >-
      So many d6 are added to one hit a turn with a finesse or ranged weapon, if you have advantage, or an ally near
      the target and no disadvantage.
    type: integer
    min: 0
    default: 0

actions:
  attack_roll:
    title: Attack roll
    about: >-
      Roll a d20 and add the bonus, to meet the target's Armor Class. A 1 on the die always misses. A 20 is a critical
      hit, and so is any hit from close by on someone who is helpless or down.
    hidden: yes
    inputs:
      target: character
      bonus: integer
      ranged: flag
      advantage: flag
      disadvantage: flag
    values:
      prone: "'prone' in target.conditions"
      helped: advantage or target.HP == 0 or count(target.conditions where it.exposed) > 0 or (prone and not ranged)
      hindered: >-
        disadvantage or count(conditions where it.hindered) > 0 or count(target.conditions where it.guarded) > 0
        or (prone and ranged)
    do:
      edge: {title: Advantage, about: It is -1 for disadvantage., value: helped - hindered}
      die: d20_with(helped, hindered)
      reaction:
        if: target.can_shield and 1 < die < 20 and die + bonus >= target.AC
        value: target.raise_shield(worthwhile=die + bonus < target.AC + 5)
    effects: {edge: edge}
    set:
      target.conditions: {if: "'lit' in target.conditions", value: target.conditions where it != 'lit'}
    outcomes:
      miss: {if: die == 1 or (die < 20 and die + bonus < target.AC + (5 if 'shielded' in target.conditions else 0))}
      critical: {if: die == 20 or (not ranged and (target.HP == 0 or target.helpless))}
      hit: {}
  attack:
    title: Attack
    about: One attack, with a weapon from your pack or as your stat block says. A critical hit rolls its dice twice.
    inputs:
      target: {title: Target, type: character}
      advantage: flag
      disadvantage: flag
      ally_near: {title: Ally near the target, type: flag}
      sneaked: {title: Sneak Attack used this turn, type: flag}
    do:
      armed: count(weapons) > 0
      weapon: {ask: "With what?", if: armed, from: weapons, default: first(weapons)}
      swing: >-
        attack_roll(target=target, bonus=to_hit, ranged=armed and kind == 'ranged', disadvantage=disadvantage,
        advantage=advantage or (ally_near and 'pack tactics' in traits))
    values:
      kind: weapon.kind
      knack:
        title: Ability modifier
        value: modifier(STR if kind == 'melee' else DEX if kind == 'ranged' else max(STR, DEX))
      to_hit:
        title: To hit
        sum:
          Attack: proficiency + knack if armed else attack_bonus
      critical: roll == 'critical'
      sneak: sneak_dice > 0 and not sneaked and armed and kind != 'melee' and swing.edge + ally_near > 0
      blow:
        title: Blow
        sum:
          Dice: weapon.dice if armed else damage_dice
          Critical: {if: critical, value: dice_of(weapon.dice) if armed else dice_of(damage_dice)}
          Sneak Attack: {if: sneak, value: "dice(sneak_dice * (2 if critical else 1), 6)"}
          Ability: {if: armed, value: knack}
          Bonus: {if: not armed and damage_bonus != 0, value: damage_bonus}
    roll: swing.outcome
    outcomes:
      miss: "{me} misses {target}."
      hit:
        text: "{me} hits {target}."
        then: &wound
          - target.take_damage(amount=max(blow, 0), type=weapon.type if armed else damage_type, critical=critical)
          - {if: inflicts != 'nothing' and target.HP > 0, value: "target.resist(condition=inflicts, DC=save_DC)"}
      critical:
        text: "{me} lands a critical hit on {target}."
        then: *wound

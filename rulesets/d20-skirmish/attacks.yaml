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
    about: For an attack with no weapon from the pack.
    rule: |
      What a monster, or anyone with no weapon, adds to hit. Where none is given, it is the {proficiency} plus the
      better of the Strength and Dexterity modifiers.
    type: integer
    default: proficiency + modifier(max(STR, DEX))
    printed_as: [
      To Hit, "Attack ... {} to hit", "{} to hit, reach/range", "Attack Roll: {}", "{}, reach/range",
      "{} (with ...), reach/range", "THAC0 ... [{}]"]
  damage_dice:
    title: Damage
    about: Such as 2d8 + 4.
    rule: What a monster, or anyone with no weapon, deals on a hit.
    type: dice
    default: 1d4
    printed_as: [Dmg, "Hit: {}", ", reach/range ... ft/feet. {}", "to hit, ... ({})", "Att/Attacks ... ×/x ... ({}"]
  damage_bonus: {title: Damage Bonus, about: For a stat block that gives it apart from the dice., type: integer, default: 0}
  damage_type:
    title: Damage Type
    rule: The type of that damage.
    choices: damage_types
    default: bludgeoning
    printed_as: ["Hit: ... {} damage", ", reach/range ... {} damage"]
  sneak_dice:
    title: Sneak Attack
    about: How many dice your sneak attack adds.
    type: integer
    min: 0
    default: 0

actions:
  attack_roll:
    title: Attack roll
    about: Find out whether an attack hits.
    rule: |
      Roll a d20, add your bonus to hit, and compare the total with the target's {AC}.

      - You have **advantage** if the target is exposed or at 0 HP, or is prone and your attack is not ranged.
      - You have **disadvantage** if you are hindered, if the target is guarded, or if it is prone and your attack is
        ranged.

      The {condition_list} table says who is exposed, hindered or guarded. A target that is about to be hit may be able
      to {raise_shield}. Hit or miss, a target that was lit is lit no longer.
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
        value: target.raise_shield(worthwhile=die + bonus < target.AC + shield_bonus)
    effects: {edge: edge}
    set:
      target.conditions: {if: "'lit' in target.conditions", value: target.conditions where it != 'lit'}
    outcomes:
      miss:
        if: die == 1 or (die < 20 and die + bonus < target.AC + (shield_bonus if 'shielded' in target.conditions else 0))
        rule: Your total is under the Armor Class. A 1 on the die always misses, and a 20 never does.
      critical:
        if: die == 20 or (not ranged and (target.HP == 0 or target.helpless))
        rule: |
          The die shows 20. Any other hit is critical too if the target is helpless or at 0 HP, unless your attack is
          ranged.
      hit:
        rule: Any other roll that meets or beats the Armor Class.
  attack:
    title: Attack
    about: One attack, with a weapon from your pack or as your stat block says.
    rule: |
      Choose a target and a weapon from your pack, and make an {attack_roll}. If you have pack tactics and an ally is
      near the target, you have advantage.

      **With a weapon,** use your Strength modifier for a melee weapon, your Dexterity modifier for a ranged one, and
      the better of the two for a finesse one. Your bonus to hit is that modifier plus your {proficiency}. Your damage
      is the weapon's dice plus that modifier.

      **A monster,** or anyone with no weapon, adds its {attack_bonus} to hit, and deals its {damage_dice} plus any
      {damage_bonus}. Such an attack is never ranged.

      **Sneak attack.** If you have {sneak_dice} dice, add that many d6 to the damage of a finesse or ranged weapon. You
      need advantage, or else an ally near the target and no disadvantage. Of several attacks, only the first that hits
      can be a sneak attack.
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
      miss:
        rule: Nothing happens.
        text: "{me} misses {target}."
      hit:
        rule: |
          Roll your damage, which is never less than 0, and the target takes it. If you inflict a condition and the
          target is still standing, it must {resist} against your {save_DC}.
        text: "{me} hits {target}."
        then: &wound
          - target.take_damage(amount=max(blow, 0), type=weapon.type if armed else damage_type, critical=critical)
          - {if: inflicts != 'nothing' and target.HP > 0, value: "target.resist(condition=inflicts, DC=save_DC)"}
      critical:
        rule: |
          As a hit, but roll twice as many damage dice, those of a sneak attack included. Add everything else only once.
        text: "{me} lands a critical hit on {target}."
        then: *wound

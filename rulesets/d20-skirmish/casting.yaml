actions:
  cast:
    title: Cast a spell
    about: Cast one of your spells at its targets, and spend a slot unless it is a cantrip.
    rule: |
      Choose a spell that you know, and name its targets. You need a slot of the spell's level or higher, unless it is a
      cantrip.
    inputs:
      spell: {title: Spell, from: spells}
      targets: {title: Targets, type: group, default: []}
    values:
      kind: spell.kind
      fitting: slots where it >= spell.level
    outcomes:
      no slot:
        if: spell.level > 0 and count(fitting) == 0
        rule: With no such slot left, you cannot cast it.
        text: "{me} has no slot left for {spell}."
      no target:
        if: count(targets) == 0 and spell.targets > 0
        rule: A spell that takes targets needs at least one.
        text: "Name the targets of {spell}."
      too many:
        if: count(targets) > spell.targets
        rule: You cannot name more targets than the spell allows.
        text: "{capital(spell)} cannot catch more than {spell.targets}."
      cast:
        rule: |
          Cross off a slot of the spell's level or higher, unless it is a cantrip. Then do as the {spell_list} table
          says.
        do:
          slot: {ask: "With a slot of which level?", if: spell.level > 0, from: fitting, default: "lowest(fitting, by=it)"}
          number: >-
            spell.number + (spell.more * (slot - spell.level) if spell.level > 0
            else (level >= 5) + (level >= 11) + (level >= 17))
          power: {if: "kind not in ['attack', 'reaction']", value: "dice(number, spell.sides)"}
        set:
          slots: {if: spell.level > 0, value: slots - slot}
        text: "{me} casts {spell}."
        then:
          - if: kind == 'attack'
            value: spell_attack(target=first(targets), spell=spell, number=number)
          - if: kind in ['blast', 'ray']
            value: targets.evade(amount=power, type=spell.type, DC=save_DC, half=kind == 'blast')
          - if: kind == 'dart'
            value: targets.take_darts(amount=power + number, type=spell.type)
          - if: kind in ['healing', 'word']
            value: (targets where 'undead' not in it.traits).heal(amount=power + magic)
          - if: kind == 'sleep'
            value: lull(targets=targets, power=power)
          - if: kind == 'reaction'
            value: gain(condition=spell.leaves)
  spell_attack:
    title: Spell attack
    hidden: yes
    inputs: {target: character, spell: {from: spells}, number: integer}
    do:
      aim: attack_roll(target=target, bonus=proficiency + magic, ranged=yes)
    values:
      critical: aim.outcome == 'critical'
    outcomes:
      miss: {if: aim.outcome == 'miss', text: "It misses {target}."}
      hit:
        then:
          - target.take_damage(amount=dice(number * (1 + critical), spell.sides), type=spell.type, critical=critical)
          - {if: spell.leaves != 'nothing' and target.standing, value: target.gain(condition=spell.leaves)}
  evade:
    title: Save against a spell
    hidden: yes
    inputs: {amount: integer, type: {choices: damage_types}, DC: integer, half: flag}
    roll: save(ability='DEX', DC=DC).outcome
    outcomes:
      saved: {then: "take_damage(amount=floor(amount / 2) if half else 0, type=type)"}
      failed: {then: "take_damage(amount=amount, type=type)"}
  take_darts:
    title: Be struck by darts
    hidden: yes
    inputs: {amount: integer, type: {choices: damage_types}}
    do:
      reaction: {if: can_shield, value: raise_shield(worthwhile=yes)}
    then: take_damage(amount=0 if 'shielded' in conditions else amount, type=type)
  lull:
    title: Put to sleep
    hidden: yes
    inputs: {targets: group, power: integer}
    values:
      drowsy: targets where 0 < it.HP <= power and it.can_sleep
      weakest: lowest(drowsy, by=it.HP)
    outcomes:
      spent: {if: count(drowsy) == 0}
      sleeps:
        then: weakest.gain(condition='asleep')
        again: {targets: targets - weakest, power: power - weakest.HP}

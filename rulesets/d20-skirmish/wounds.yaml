inputs:
  resistances:
    title: Damage Resistances
    about: You take half.
    rule: The types of damage of which you take half.
    list: damage_types
    printed_as: Resist
  immunities:
    title: Damage Immunities
    about: You take none.
    rule: The types of damage that do you no harm.
    list: damage_types
    printed_as: Immune
  vulnerabilities:
    title: Damage Vulnerabilities
    about: You take double.
    rule: The types of damage of which you take double.
    list: damage_types
    printed_as: Vulnerable
  successes:
    title: Death saves made
    rule: Your successes since you went down.
    type: integer
    min: 0
    max: 3
    stops: yes
    default: 0
  failures:
    title: Death saves failed
    rule: Your failures since you went down.
    type: integer
    min: 0
    max: 3
    stops: yes
    default: 0

values:
  standing: {title: Standing, value: HP > 0}
  dead:
    title: Dead
    value: HP == 0 and (not hero or failures == 3)
  dying:
    title: Dying
    value: HP == 0 and not dead and successes < 3
  not_down: {value: standing or dead, label_if_no: Down, hidden: yes}
  not_dead: {value: not dead, label_if_no: Dead, hidden: yes}

tables:
  damage_types: [
    acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder]

effects:
  damage: {title: Damage, combine: sum}
  healing: {title: Healing, combine: sum}

actions:
  take_damage:
    title: Take damage
    about: Lose HP, and perhaps fall or die.
    rule: |
      Look at the type of the damage. If you are immune to it, you take none. If you resist it, halve it and round down.
      Then, if you are vulnerable to it, double it.

      Take what is left from your HP, which never go below 0. Any damage wakes you if you are asleep. Then use the first
      of these that fits.
    inputs:
      amount: {title: Amount, type: integer, min: 0}
      type: {title: Type, choices: damage_types, default: bludgeoning}
      critical: flag
    values:
      taken:
        title: Taken
        value: >-
          0 if type in immunities
          else (floor(amount / 2) if type in resistances else amount) * (2 if type in vulnerabilities else 1)
    effects: {damage: taken}
    set:
      conditions: {if: "taken > 0 and 'asleep' in conditions", value: conditions where it != 'asleep'}
    outcomes:
      unharmed:
        if: taken == 0
        rule: You took no damage, and nothing changes.
        text: "{me} is unharmed."
      hurt:
        if: taken < HP
        rule: You have HP left, and are still standing.
        set: {HP: HP - taken}
        text: "{me} takes {damage}, and has {HP} HP."
      clings on:
        if: >-
          'undead fortitude' in traits and HP > 0 and not critical and type != 'radiant'
          and save(ability='CON', DC=5 + taken).outcome == 'saved'
        rule: |
          If you have undead fortitude and were standing, make a Constitution save. Its DC is 5 plus the damage taken.
          If you save, you stay on 1 HP. You get no save against radiant damage or a critical hit.
        set: {HP: 1}
        text: "{me} takes {damage}, but will not fall."
      killed:
        if: not hero or taken - HP >= max_HP or (HP == 0 and failures + critical >= 2)
        rule: |
          A monster dies at 0 HP. A hero dies if the damage left over after reaching 0 is as much as their full
          {max_HP}, or if the blow brings their third failed death save, as below.
        set: {HP: 0, failures: {if: hero, value: 3}}
        text: "{me} takes {damage}, and dies."
      down:
        rule: |
          A hero at 0 HP is down and dying. If you were down already, mark a failed death save, or two for a critical
          hit. If you were stable, rub out your successes: you are dying again.
        set: {HP: 0, successes: {if: successes == 3, value: 0}, failures: {if: HP == 0, value: failures + 1 + critical}}
        text: "{me} takes {damage}, and is down."
  heal:
    title: Be healed
    about: Get back HP.
    rule: Potions, spells, rests and a second wind all heal in the same way.
    inputs:
      amount: {title: Amount, type: integer}
    outcomes:
      no help:
        if: dead or amount <= 0
        rule: Nothing heals the dead, and healing of 0 or less does nothing.
      healed:
        rule: |
          Add the healing to your HP, up to your {max_HP}. If you were down, you are standing again. Rub out all
          your death saves.
        effects: {healing: "min(amount, max_HP - HP)"}
        set: {HP: HP + healing, successes: 0, failures: 0}
        text: "{me} gets back {healing}, and has {HP} HP."
  death_save:
    title: Death save
    about: A dying hero's roll to hold on.
    rule: |
      While you are dying, roll a d20 on each of your turns and add nothing. Keep count of your successes and failures.
    roll: d20
    outcomes:
      not dying:
        if: not dying
        rule: If you are standing, stable or dead, the roll does not count.
      revives:
        at: 20
        rule: You come round with 1 HP. Rub out all your death saves.
        then: heal(amount=1)
      stable:
        at: 10-19
        if: successes == 2
        rule: If this is your third success, you are stable. Rub out your failures. You stay at 0 HP, but roll no more.
        set: {successes: 3, failures: 0}
        text: "{me} is stable."
      holds on:
        at: 10-19
        rule: Otherwise, mark a success.
        set: {successes: successes + 1}
        text: "{me} holds on."
      dies:
        if: failures + (roll == 1) >= 2
        rule: If the failure below would be your third, you die.
        set: {failures: 3}
        text: "{me} dies."
      sinks:
        at: 1-9
        rule: Mark a failure, or two if the die shows 1.
        set: {failures: failures + 1 + (roll == 1)}
        text: "{me} is sinking."

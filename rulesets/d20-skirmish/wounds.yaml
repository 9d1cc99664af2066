inputs:
  resistances: {title: Damage Resistances, about: You take half., list: damage_types, printed_as: Resist}
  immunities: {title: Damage Immunities, about: You take none., list: damage_types, printed_as: Immune}
  vulnerabilities: {title: Damage Vulnerabilities, about: You take double., list: damage_types, printed_as: Vulnerable}
  successes: {title: Death saves made, type: integer, min: 0, max: 3, stops: yes, default: 0}
  failures: {title: Death saves failed, type: integer, min: 0, max: 3, stops: yes, default: 0}

values:
  standing: {title: Standing, value: HP > 0}
  dead:
    title: Dead
    about: A monster dies at 0 HP, and a hero at the third failed death save.
    value: HP == 0 and (not hero or failures == 3)
  dying:
    title: Dying
    about: After three death saves are made, a hero is stable instead.
    value: HP == 0 and not dead and successes < 3

tables:
  damage_types: [
    acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder]

effects:
  damage: {title: Damage, combine: sum}
  healing: {title: Healing, combine: sum}

actions:
  take_damage:
    title: Take damage
    about: >-
      It wakes a sleeper. A hero who is already down fails a death save, or two for a critical hit. Anyone dies outright
      if what is left over after 0 HP comes to their Hit Points.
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
      unharmed: {if: taken == 0, text: "{me} is unharmed."}
      hurt:
        if: taken < HP
        set: {HP: HP - taken}
        text: "{me} takes {damage}, and has {HP} HP."
      clings on:
        if: >-
          'undead fortitude' in traits and HP > 0 and not critical and type != 'radiant'
          and save(ability='CON', DC=5 + taken).outcome == 'saved'
        set: {HP: 1}
        text: "{me} takes {damage}, but will not fall."
      killed:
        if: not hero or taken - HP >= max_HP or (HP == 0 and failures + critical >= 2)
        set: {HP: 0, failures: {if: hero, value: 3}}
        text: "{me} takes {damage}, and dies."
      down:
        set: {HP: 0, successes: {if: successes == 3, value: 0}, failures: {if: HP == 0, value: failures + 1 + critical}}
        text: "{me} takes {damage}, and is down."
  heal:
    title: Be healed
    about: Any healing brings round a hero who is down.
    inputs:
      amount: {title: Amount, type: integer}
    outcomes:
      no help: {if: dead or amount <= 0}
      healed:
        effects: {healing: "min(amount, max_HP - HP)"}
        set: {HP: HP + healing, successes: 0, failures: 0}
        text: "{me} gets back {healing}, and has {HP} HP."
  death_save:
    title: Death save
    about: A dying hero rolls a d20 each turn. 10 or more is a success, 1 is two failures, and 20 gives back 1 HP.
    roll: d20
    outcomes:
      not dying: {if: not dying}
      revives: {at: 20, then: heal(amount=1)}
      stable: {at: 10-19, if: successes == 2, set: {successes: 3, failures: 0}, text: "{me} is stable."}
      holds on: {at: 10-19, set: {successes: successes + 1}, text: "{me} holds on."}
      dies: {if: failures + (roll == 1) >= 2, set: {failures: 3}, text: "{me} dies."}
      sinks: {at: 1-9, set: {failures: failures + 1 + (roll == 1)}, text: "{me} is sinking."}

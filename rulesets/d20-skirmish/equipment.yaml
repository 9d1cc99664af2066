inputs:
  pack:
    title: Pack
    about: What you carry. The first weapon in it is the one that you usually fight with.
    rule: What you carry, from the {equipment} table.
    assumption: >-
      You wear the best armor in it, and hold any shield even with a two-handed weapon. You are proficient with it all,
      and never lack arrows.
    list: equipment
  gold: {title: Gold, type: integer, min: 0, default: 0, unit: gp}

values:
  weapons:
    title: Weapons
    value: pack where it.kind in ['melee', 'finesse', 'ranged']
  armor:
    title: Armor
    value: pack where it.kind in ['light', 'medium', 'heavy']
  potions:
    title: Potions
    value: pack where it.kind == 'potion'
  armor_AC(kind, base):
    title: Armor with Dexterity
    value: base + (0 if kind == 'heavy' else min(modifier(DEX), 2) if kind == 'medium' else modifier(DEX))
  best_armor:
    title: Best armor
    hidden: yes
    value: highest(armor, by=armor_AC(it.kind, it.AC))
  worn_AC:
    title: Armor Class from gear
    rule: |
      With no armor, your {AC} is 10 plus your Dexterity modifier. In armor, start from its AC in the {equipment} table.

      - In **light** armor, add your Dexterity modifier.
      - In **medium** armor, add your Dexterity modifier, but no more than +2.
      - In **heavy** armor, add nothing.

      A shield adds its own AC to that. The defense trait adds 1 while you wear armor.
    sum:
      Armor: armor_AC(best_armor.kind, best_armor.AC) if count(armor) > 0 else 10 + modifier(DEX)
      Shield: {if: "'shield' in pack", value: "equipment['shield'].AC"}
      Defense: {if: "'defense' in traits and count(armor) > 0", value: 1}

tables:
  equipment:
    title: Equipment
    about: Weapons, armor and potions.
    rule: Prices are in gold pieces. The dice are the damage that a weapon deals, or the HP that a potion gives back.
    columns: [kind, price, dice, type, AC]
    text_columns: [kind, type]
    rows:
      dagger: [finesse, 2, 1d4, piercing, n/a]
      shortsword: [finesse, 10, 1d6, piercing, n/a]
      rapier: [finesse, 25, 1d8, piercing, n/a]
      mace: [melee, 5, 1d6, bludgeoning, n/a]
      warhammer: [melee, 15, 1d8, bludgeoning, n/a]
      longsword: [melee, 15, 1d8, slashing, n/a]
      greataxe: [melee, 30, 1d12, slashing, n/a]
      greatsword: [melee, 50, 2d6, slashing, n/a]
      shortbow: [ranged, 25, 1d6, piercing, n/a]
      longbow: [ranged, 50, 1d8, piercing, n/a]
      leather armor: [light, 10, n/a, n/a, 11]
      studded leather: [light, 45, n/a, n/a, 12]
      scale mail: [medium, 50, n/a, n/a, 14]
      half plate: [medium, 750, n/a, n/a, 15]
      chain mail: [heavy, 75, n/a, n/a, 16]
      plate: [heavy, 1500, n/a, n/a, 18]
      shield: [shield, 10, n/a, n/a, 2]
      potion of healing: [potion, 50, 2d4 + 2, n/a, n/a]

actions:
  drink:
    title: Drink a potion
    about: Drink one from your pack, or pour it into someone else.
    rule: Drink a potion from your pack, or pour it into someone else. In a fight, this is your action.
    inputs:
      patient: {title: Patient, type: character, default: me}
    outcomes:
      no potion:
        if: count(potions) == 0
        rule: With none in your pack, nothing happens.
        text: "{me} has no potion."
      no use:
        if: patient.dead or patient.HP == patient.max_HP
        rule: It can do nothing for the dead or the unhurt, so you keep it.
        text: "A potion would do nothing for {patient}."
      drunk:
        rule: Cross the potion off and roll its dice. Whoever drinks it is healed by that much.
        do:
          potion: {ask: "Which potion?", from: potions, default: first(potions)}
        set: {pack: pack - potion}
        text: "{me} uncorks {an(potion)}."
        then: patient.heal(amount=potion.dice)
  buy:
    title: Buy
    about: Pay for one thing, and put it in your pack.
    rule: Between fights, you may buy anything in the {equipment} table, one thing at a time.
    inputs:
      item: {title: Item, choices: equipment}
    outcomes:
      too poor:
        if: "gold < equipment[item].price"
        rule: If you have less gold than its price, you go without.
      bought:
        rule: Pay its price, and add it to your pack.
        set:
          gold: gold - equipment[item].price
          pack: pack + item

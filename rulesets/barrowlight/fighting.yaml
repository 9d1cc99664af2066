chapters:
  Fighting: [attack, fight]

effects:
  damage: {title: Damage, combine: sum}
  rounds: {title: Rounds, combine: sum}

actions:
  attack:
    title: Attack
    about: Strike at one target with your weapon.
    rule: |
      Roll 2d6 and add your {might}. You hit if the total is at least 7 plus your target's Armour. Otherwise you miss,
      and nothing happens.

      On a hit, roll your {weapon} for damage. Your target loses that many HP, down to 0 at worst. Armour takes
      nothing off the damage.

      Delvers and monsters attack in the same way. Nobody can attack while down.
    inputs:
      target: {title: Target, type: character}
    roll: 2d6 + might
    outcomes:
      hit:
        hidden: yes
        if: if_given(standing, yes) and roll >= 7 + target.armour
        effects: {damage: weapon}
        set: {target.HP: target.HP - damage}
        text: "{me} hits {target} for {damage}."
      miss:
        hidden: yes
        at: otherwise
        text: "{me} {'misses' if if_given(standing, yes) else 'is down, and cannot attack'} {target}."
  take_turn:
    title: Take a turn
    about: If you are standing, attack the first of the other side who still is.
    hidden: yes
    inputs:
      party: {title: Party, type: group}
      foes: {title: Foes, type: group}
    values:
      enemies:
        title: Enemies
        value: (foes if me in party else party) where it.standing
    outcomes:
      waits: {if: not standing or count(enemies) == 0}
      attacks: {then: attack(target=first(enemies))}
  fight:
    title: Fight
    about: Trade blows in rounds, front to back, until one side is down.
    rule: |
      Each side lines up, front to back, and stays in that order. Then fight in rounds.

      1. **Roll for order,** afresh in every round. Everyone who is standing rolls a d6 and adds their Wits: first the
         party, front to back, then the foes.
      2. **Take turns,** from the highest total to the lowest. On a tie, a delver goes before a foe; within a side,
         whoever is nearer the front goes first.
      3. **On your turn,** make one {attack} on the enemy nearest the front who is still standing. If you are down by
         then, you lose your turn.

      Go on, round after round, until one side is down. If every foe is down, you have **won**, and the barrow is
      quiet again. If every delver is down, you have **lost**, and the barrow keeps you. Wounds last when the fight is
      over.
    inputs:
      party: {title: Party, type: group}
      foes: {title: Foes, type: group}
    values:
      order:
        title: Turn order
        value: in_order(party where it.standing, foes where it.standing, by=d6 + it.wits)
    outcomes:
      won: {if: count(foes.standing) == 0, text: The barrow is quiet again., hidden: yes}
      lost: {if: count(party.standing) == 0, text: The barrow keeps them., hidden: yes}
      round:
        hidden: yes
        title: another round
        effects: {rounds: 1}
        then: order.take_turn(party=party, foes=foes)
        again: {}

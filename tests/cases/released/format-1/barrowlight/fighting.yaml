effects:
  damage: {title: Damage, combine: sum}
  rounds: {title: Rounds, combine: sum}

actions:
  attack:
    title: Attack
    about: Roll 2d6 and add Might. You hit on 7 plus the target's Armour, or more.
    inputs:
      target: {title: Target, type: character}
    roll: 2d6 + might
    outcomes:
      hit:
        if: roll >= 7 + target.armour
        effects: {damage: weapon}
        set: {target.HP: target.HP - damage}
        text: "{me} hits {target} for {damage}."
      miss:
        at: otherwise
        text: "{me} misses {target}."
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
    about: >-
      Each side lines up, front to back. In every round, all roll d6 plus Wits and take a turn, highest first; the
      party wins ties. It ends when one side is down.
    inputs:
      party: {title: Party, type: group}
      foes: {title: Foes, type: group}
    values:
      order:
        title: Turn order
        value: in_order(party where it.standing, foes where it.standing, by=d6 + it.wits)
    outcomes:
      won: {if: count(foes.standing) == 0, text: The barrow is quiet again.}
      lost: {if: count(party.standing) == 0, text: The barrow keeps them.}
      round:
        title: another round
        effects: {rounds: 1}
        then: order.take_turn(party=party, foes=foes)
        again: {}

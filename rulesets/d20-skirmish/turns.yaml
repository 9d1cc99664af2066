# What a hero may do on a turn. Each `default` is the usual play, which the odds take.
values:
  staying_power:
    title: Staying power
    about: The usual target has the least. A helpless foe can wait until last.
    hidden: yes
    value: HP + (1000 if helpless and not hero else 0)

actions:
  hero_turn:
    title: A hero's turn
    about: A bonus action, and then an action.
    rule: |
      First you may take one bonus action: a {second_wind} if you are hurt, or a healing word if you know that spell and
      have a slot. Then comes {act}. After a healing word, that action cannot be a spell unless it is a cantrip.

      If you have action surge and a foe is still standing, you may then spend the trait to take one more action, of any
      kind.

      *Usual play:* speak a healing word when a friend is down. Otherwise take a second wind at half your {max_HP} or
      less. Surge as soon as you can.
    hidden: yes
    inputs: {allies: group, enemies: group}
    values:
      winded: "'second wind' in traits and 'second wind' not in spent and HP < max_HP"
      word: "'healing word' in spells and count(slots) > 0"
    do:
      bonus:
        ask: "{me} has {HP} HP. A bonus action?"
        if: winded or word
        choices: {nothing: yes, second wind: winded, healing word: word}
        default: >-
          'healing word' if word and count(allies where it.HP == 0 and not it.dead) > 0
          else 'second wind' if winded and HP <= max_HP / 2 else 'nothing'
    then:
      - {if: bonus == 'second wind', value: second_wind()}
      - if: bonus == 'healing word'
        value: aim_spell(spell=first(spells where it == 'healing word'), allies=allies, enemies=enemies)
      - act(allies=allies, enemies=enemies, cantrips_only=bonus == 'healing word')
      - if: "'action surge' in traits and 'action surge' not in spent and count(enemies.standing) > 0"
        value: surge(allies=allies, enemies=enemies)
  act:
    title: Your action
    about: Attack, cast a spell, use a potion or dodge.
    rule: |
      Choose one of the four actions below.

      *Usual play:* give a potion to a dying friend. Failing that, cast the first spell on your sheet that suits, but
      keep your last slot and cast no healing. A spell with several targets suits when two or more foes can still fight,
      and sleep only when two of them could be put to sleep and have 11 HP or fewer. Failing that, attack with your
      first weapon. Aim at the foe with the fewest HP, and leave the helpless until last.
    hidden: yes
    inputs: {allies: group, enemies: group, cantrips_only: flag}
    values:
      ready: castable where it.kind not in ['reaction', 'word'] and (it.level == 0 or not cantrips_only)
      awake: enemies where it.standing and not it.helpless
      suited: >-
        ready where it.kind != 'healing' and (it.level == 0 or count(slots) > 1) and (it.targets == 1 or count(awake) > 1)
        and (it.kind != 'sleep' or count(awake where it.HP <= 11 and it.can_sleep) > 1)
    do:
      deed:
        ask: "{me} has {HP} HP, and faces {enemies where it.standing}. What now?"
        choices: {attack: yes, cast: count(ready) > 0, potion: count(potions) > 0, dodge: yes}
        default: >-
          'potion' if count(potions) > 0 and count(allies.dying) > 0 else 'cast' if count(suited) > 0 else 'attack'
    roll: deed
    outcomes:
      attack:
        rule: "{attack} as many times as your sheet allows. Choose a standing foe for each attack as you make it."
        then: "attack_all(allies=allies, enemies=enemies)"
      cast:
        rule: |
          {cast} that is neither a word nor a reaction. Aim healing at a living member of your side, and anything else
          at standing foes.
        do:
          spell: {ask: "Which spell?", from: ready, default: first(suited) if count(suited) > 0 else first(ready)}
        then: aim_spell(spell=spell, allies=allies, enemies=enemies)
      potion:
        rule: "{drink}, or give it to a living friend."
        do:
          patient:
            ask: For whom?
            from: allies where not it.dead
            default: lowest(allies where not it.dead, by=it.HP)
        then: drink(patient=patient)
      dodge:
        rule: You are dodging until your next turn starts.
        then: gain(condition='dodging')
  aim_spell:
    title: Aim a spell
    hidden: yes
    inputs: {spell: {from: spells}, allies: group, enemies: group}
    values:
      in_reach: (allies where not it.dead) if spell.kind in ['healing', 'word'] else (enemies where it.standing)
    outcomes:
      at one:
        if: spell.targets == 1
        do:
          target: {ask: "At whom?", from: in_reach, default: "lowest(in_reach, by=it.staying_power)"}
        then: cast(spell=spell, targets=in_reach where it == target)
      at several:
        do:
          caught:
            ask: Who is caught?
            from: in_reach
            take: spell.targets
            default: draw(in_reach, min(spell.targets, count(in_reach)))
        then: cast(spell=spell, targets=caught)
  second_wind:
    title: Second wind
    about: Get back some HP, once between rests.
    rule: If you have this trait, you may call on it once between rests. In a fight, it is your bonus action.
    outcomes:
      unable:
        if: "'second wind' not in traits or 'second wind' in spent or not standing"
        rule: Nothing happens if you lack the trait, have spent it, or are down.
      taken:
        rule: You are healed by a d10 plus your level. Mark the trait as spent.
        set: {spent: spent + 'second wind'}
        text: "{me} finds a second wind."
        then: heal(amount=d10 + level)
  surge:
    title: Action surge
    hidden: yes
    inputs: {allies: group, enemies: group}
    do:
      surging: {ask: "Use action surge, and act again?", default: yes}
    outcomes:
      surges:
        if: surging
        set: {spent: spent + 'action surge'}
        then: act(allies=allies, enemies=enemies)
      waits: {}

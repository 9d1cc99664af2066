optional: yes

actions:
  press_on:
    title: Press on
    about: Explore the next room, and fight whatever is waiting there. Then the candle burns.
    inputs:
      party: {title: Party, type: group}
    roll: d6
    outcomes:
      monster:
        at: 1-2
        text: Something stirs in {rooms}.
        then: meet_wanderers(party=party)
      trap:
        at: 3
        text: In {rooms}, the roof gives way.
        then: (party where it.standing).hazard(score='wits')
      empty:
        at: 4-6
        text: You come to {rooms}.
    then: burn()
  meet_wanderers:
    title: Meet wanderers
    about: Roll what comes, and fight it out. If you win, one of you takes its hoard.
    inputs:
      party: {title: Party, type: group}
    do:
      kind: {title: Kind, value: wanderers}
      headcount:
        title: Number
        by: kind
        rows: {"rat, bat": d3, otherwise: 1}
      foes: {title: Foes, value: "new(kind, headcount)"}
      clash: {title: The fight, value: "fight_it_out(party=party, foes=foes)"}
    roll: clash.outcome
    effects: {rounds: clash.rounds, damage: clash.damage}
    outcomes:
      won:
        do:
          bearer:
            title: Bearer
            ask: Who takes the hoard?
            who: first(party where it.standing)
            from: party where it.standing
            default: highest(party where it.standing, by=it.pack_room)
        then: bearer.take_hoard()
      fled: {}
      lost: {}
  take_hoard:
    title: Take a hoard
    about: Draw one treasure, or two with a crowbar, and keep what you have room for.
    hidden: yes
    do:
      hoard:
        title: Hoard
        value: draw(all(pack_goods) where it.treasure, 2 if 'crowbar' in knapsack else 1)
    outcomes:
      no room: {if: pack_room <= 0, text: "{me} has no room for {hoard}."}
      taken:
        do:
          spoils:
            title: Spoils
            ask: You have room for {pack_room}. What do you keep?
            from: hoard
            take: pack_room
            default: in_order(hoard, by=it.price)
        set: {knapsack: knapsack + spoils}
        text: "{me} packs {spoils}."

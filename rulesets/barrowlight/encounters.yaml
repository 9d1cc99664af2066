optional: yes

chapters:
  Into the barrow: [press_on, meet_wanderers, take_hoard]

actions:
  press_on:
    title: Press on
    about: Explore the next room, and fight whatever is waiting there.
    rule: |
      Use this in place of {explore} when every monster is to mean a fight, and every win a hoard. Whoever runs the
      barrow says which of the two you use.

      Roll {roll} for what the next room holds, then roll on the {rooms} table for what it looks like. When all is
      over, however it went, {burn}.
    inputs:
      party: {title: Party, type: group}
    roll: d6
    outcomes:
      monster:
        at: 1-2
        text: Something stirs in {rooms}.
        then: meet_wanderers(party=party)
        rule: Something stirs. Go on to {meet_wanderers}.
      trap:
        at: 3
        text: In {rooms}, the roof gives way.
        then: (party where it.standing).hazard(score='wits')
        rule: The roof gives way. Front to back, each delver who is standing must {hazard} with Wits.
      empty:
        at: 4-6
        text: You come to {rooms}.
        rule: Nothing stirs.
    then: burn()
  meet_wanderers:
    title: Meet wanderers
    about: Roll what comes, and fight it out. If you win, one of you takes its hoard.
    rule: |
      Roll on the {wanderers} table. Rats and bats come in numbers: roll a d3 for how many. Anything else comes alone.
      They are unhurt, and you must {fight_it_out}.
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
        rule: |
          Choose one delver who is standing, even one who fled, to {take_hoard}. Usually that is whoever has the most
          room in their pack. There is one hoard, however many foes there were.
      fled:
        rule: You get away with your lives, and no hoard.
      lost:
        rule: The delve ends here.
  take_hoard:
    title: Take a hoard
    about: Draw treasure, and keep what you have room for.
    rule: |
      A hoard holds one treasure, or two if you have a crowbar in your own pack. You keep the crowbar.

      Find the treasures in the table under *Delvers*. Roll a die with a side for each (a d6 for six), and count that
      far down, ignoring the gear. For a second treasure, roll a die with one side fewer (a d5), and skip the first as
      you count.

      Put as much in your pack as fits, and leave the rest. If there is room for only one of two, choose: usually you
      will want the one with the higher price.
    hidden: yes
    do:
      hoard:
        title: Hoard
        value: draw(all(pack_goods) where it.treasure, 2 if 'crowbar' in knapsack else 1)
    outcomes:
      no room: {if: pack_room <= 0, text: "{me} has no room for {hoard}.", hidden: yes}
      taken:
        hidden: yes
        do:
          spoils:
            title: Spoils
            ask: You have room for {pack_room}. What do you keep?
            from: hoard
            take: pack_room
            default: in_order(hoard, by=it.price)
        set: {knapsack: knapsack + spoils}
        text: "{me} packs {spoils}."

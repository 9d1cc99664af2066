chapters:
  Into the barrow: [candle, burn, explore, rooms, wanderers]

inputs:
  candle:
    title: Candle
    about: The party's clock, in inches. Once it is out, you can neither search nor rest.
    rule: A delve starts with a 6-inch candle. Once it is out, you can neither search nor rest.
    type: integer
    min: 0
    max: 6
    stops: yes
    default: 6
    shared: yes

tables:
  rooms:
    title: Rooms
    rows:
      - {text: a low passage that drips}
      - {text: a ring of stone chairs}
      - {text: "a stair of {2d6} worn steps"}
      - {text: an opened grave}
  wanderers:
    title: Wanderers
    about: The first is the most common, and the last the worst.
    rule: |
      For a d36, roll a d6 twice: take 1 from the first roll, multiply by 6, and add the second. The king is the
      Barrow King himself.
    weights:
      rat: 6
      bat: 4
      beetle: 4
      adder: 4
      robber: 3
      skeleton: 3
      hound: 3
      spider: 2
      ghoul: 2
      wight: 2
      troll: 2
      king: 1

actions:
  burn:
    title: Burn the candle
    about: Time passes, and the candle gets shorter.
    rule: |
      The party shares one candle, and it burns as you explore, search and rest. When a rule tells you to burn it,
      roll a d6. On a 1 there is a draught, and it loses 2 inches. On anything else it loses 1 inch. At 0 it is out,
      and can lose no more.
    set:
      candle: candle - (2 if d6 == 1 else 1)
    text: The candle is down to {candle}.
  explore:
    title: Explore
    about: Go on to the next room, and see what is there.
    rule: |
      When the party goes on to the next room, roll {roll} for what it holds. Then roll on the {rooms} table for what
      it looks like. You can grope your way on even in the dark.
    inputs:
      party: {title: Party, type: group}
    roll: d6
    outcomes:
      monster:
        at: 1-2
        text: In {rooms}, {an(wanderers)} is waiting.
        then: burn()
        rule: |
          Roll on the {wanderers} table for what is waiting there, and {burn}. It need not come to blows: whoever runs
          the barrow says what the monster does, and whether you must {fight}.
      trap:
        at: 3
        text: In {rooms}, the roof gives way.
        then:
          - (party where it.standing).hazard(score='wits')
          - burn()
        rule: The roof gives way. Front to back, each delver who is standing must {hazard} with Wits. Then {burn}.
      empty:
        at: 4-6
        text: You come to {rooms}.
        then: burn()
        rule: Nothing stirs. {burn}.

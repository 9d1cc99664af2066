inputs:
  candle:
    title: Candle
    about: The party's clock, in inches. Once it is out, you can neither search nor rest.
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
    about: Whenever time passes, the candle loses an inch; on a 1 on a d6, a draught makes it two.
    set:
      candle: candle - (2 if d6 == 1 else 1)
    text: The candle is down to {candle}.
  explore:
    title: Explore
    about: Go on to the next room, and roll a d6 for what is there. Then the candle burns.
    inputs:
      party: {title: Party, type: group}
    roll: d6
    outcomes:
      monster:
        at: 1-2
        text: In {rooms}, {an(wanderers)} is waiting.
        then: burn()
      trap:
        at: 3
        text: In {rooms}, the roof gives way.
        then:
          - (party where it.standing).hazard(score='wits')
          - burn()
      empty:
        at: 4-6
        text: You come to {rooms}.
        then: burn()

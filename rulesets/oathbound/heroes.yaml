inputs:
  edge: {title: Edge, about: Speed and aim., type: integer, min: 1, max: 3}
  heart: {title: Heart, about: Nerve and warmth., type: integer, min: 1, max: 3}
  iron: {title: Iron, about: Muscle and grit., type: integer, min: 1, max: 3}
  shadow: {title: Shadow, about: Stealth and lies., type: integer, min: 1, max: 3}
  wits: {title: Wits, about: Lore and a sharp eye., type: integer, min: 1, max: 3}
  health:
    title: Health
    rule: How much more your body can take.
    type: integer
    min: 0
    max: 5
    stops: yes
    default: 5
  spirit:
    title: Spirit
    rule: How much more your mind can take.
    type: integer
    min: 0
    max: 5
    stops: yes
    default: 5
  supply:
    title: Supply
    rule: Your food, arrows and gear.
    type: integer
    min: 0
    max: 5
    stops: yes
    default: 5
  momentum:
    title: Momentum
    about: How well things are going.
    rule: >-
      How well things are going. It runs from -6 to 10, and each debility that you have takes 1 off the top, at once.
    type: integer
    min: -6
    max: 10 - count(debilities)
    stops: yes
    default: 2
  debilities:
    title: Debilities
    about: What hardship has done to you.
    rule: >-
      What hardship has done to you. You cannot gain Health while *wounded*, Spirit while *shaken* or Supply while
      *unprepared*, but these three can be mended. If you are *maimed*, *corrupted* or *cursed*, it is for good.
    list: [wounded, shaken, unprepared, maimed, corrupted, cursed]
  experience:
    title: Experience
    rule: You earn it by keeping vows, and spend it on knacks.
    type: integer
    min: 0
    default: 0
  knacks:
    title: Knacks
    rule: What you are good at. Each helps with one move.
    list: knack_list

values:
  knack(which): 1 if which in knacks else 0

tables:
  stats: [edge, heart, iron, shadow, wits]
  knack_list:
    title: Knack list
    cells: text
    rows:
      fighter: Add 1 when you attack.
      healer: Add 1 when you bind wounds.
      hunter: Add 1 when you forage.
      pathfinder: Add 1 when you travel.
      speaker: Add 1 when you sway someone.

characters:
  ylva: {name: Ylva, edge: 2, heart: 2, iron: 3, shadow: 1, wits: 1, knacks: [fighter]}

actions:
  make_hero:
    title: Make a hero
    about: Share out your stats, and pick a knack.
    rule: |
      Choose a name, and decide what your hero is like.

      1. Give 3 to your best stat, 2 to each of the next two, and 1 to the last two.
      2. Pick one knack from the {knack_list}.
      3. Start with 5 each of Health, Spirit and Supply, which is the most that you can ever have.
      4. Start with 2 Momentum, no debilities and no experience.
      5. Think what has driven you from home, and {swear} about it.
    do:
      best: {ask: "Which stat is your best?", choices: stats, default: heart}
      good:
        ask: Which two come next?
        from: all(stats) where it != best
        take: 2
        default: all(stats) where it != best
      gift: {ask: "What is your knack?", choices: knack_list, default: pathfinder}
    values:
      rating(stat): 3 if stat == best else 2 if stat in good else 1
    set:
      edge: rating('edge')
      heart: rating('heart')
      iron: rating('iron')
      shadow: rating('shadow')
      wits: rating('wits')
      knacks: "[gift]"
    text: Now swear a vow.
  learn:
    title: Learn a knack
    about: Spend experience on a new knack.
    rule: Spend {price} experience to take a knack from the {knack_list}.
    assumption: Knacks stand in for Ironsworn's assets.
    inputs:
      lesson: {title: Knack, choices: knack_list}
    values:
      price: {title: Price, value: 3}
    outcomes:
      no need:
        if: lesson in knacks
        rule: If you have that knack already, you cannot take it again.
        text: You have that knack already.
      too soon:
        if: experience < price
        rule: If you cannot pay in full, you must wait.
        text: "It costs {price} experience, and you have {experience}."
      learnt:
        rule: Otherwise pay, and write the knack on your sheet.
        set: {experience: experience - price, knacks: knacks + lesson}
        text: "{knack_list[lesson]}"

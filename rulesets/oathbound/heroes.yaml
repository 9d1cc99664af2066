inputs:
  edge: {title: Edge, about: Speed and aim., type: integer, min: 1, max: 3}
  heart: {title: Heart, about: Nerve and warmth., type: integer, min: 1, max: 3}
  iron: {title: Iron, about: Muscle and grit., type: integer, min: 1, max: 3}
  shadow: {title: Shadow, about: Stealth and lies., type: integer, min: 1, max: 3}
  wits: {title: Wits, about: Lore and a sharp eye., type: integer, min: 1, max: 3}
  health: {title: Health, type: integer, min: 0, max: 5, stops: yes, default: 5}
  spirit: {title: Spirit, type: integer, min: 0, max: 5, stops: yes, default: 5}
  supply: {title: Supply, type: integer, min: 0, max: 5, stops: yes, default: 5}
  momentum:
    title: Momentum
    about: How well things are going. Each debility lowers the most that you can have.
    type: integer
    min: -6
    max: 10 - count(debilities)
    stops: yes
    default: 2
  debilities:
    title: Debilities
    about: Health cannot rise while you are wounded, nor Spirit while shaken, nor Supply while unprepared.
    list: [wounded, shaken, unprepared, maimed, corrupted, cursed]
  experience: {title: Experience, type: integer, min: 0, default: 0}
  knacks: {title: Knacks, list: knack_list}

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
    about: One stat is 3, two are 2 and two are 1. You start with one knack. Ylva comes ready made.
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
    about: A knack costs 3 experience.
    assumption: Knacks stand in for Ironsworn's assets.
    inputs:
      lesson: {title: Knack, choices: knack_list}
    outcomes:
      no need: {if: lesson in knacks, text: You have that knack already.}
      too soon: {if: experience < 3, text: "It costs 3 experience, and you have {experience}."}
      learnt:
        set: {experience: experience - 3, knacks: knacks + lesson}
        text: "{knack_list[lesson]}"

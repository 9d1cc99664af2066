optional: yes

inputs:
  knapsack:
    title: Pack
    about: Your gear, and the treasure that you have yet to sell.
    list: pack_goods
    max: 6

values:
  pack_room:
    title: Room in the pack
    about: >-
      A pack has six places, and each thing or salve takes one. More salves can always be stuffed in on top, but then
      you are too laden to flee.
    value: 6 - count(knapsack) - salves

tables:
  pack_goods:
    title: Gear and treasure
    columns: [price, treasure, use]
    text_columns: [use]
    rows:
      spare candle: [3, no, Light it when the old one is low.]
      smoke pot: [4, no, Break it to flee without a save.]
      crowbar: [6, no, Take two things from a hoard.]
      jet ring: [3, yes, Sell it.]
      boar tusk: [4, yes, Sell it.]
      silver cup: [6, yes, Sell it.]
      garnet pin: [8, yes, Sell it.]
      gilt helm: [12, yes, Sell it.]
      old crown: [27, yes, Sell it.]

actions:
  buy_gear:
    title: Buy gear
    about: In the village, pay its price and put it in your pack.
    inputs:
      wares: {title: Gear, from: all(pack_goods) where not it.treasure}
    outcomes:
      too poor: {if: silver < wares.price}
      no room: {if: pack_room <= 0}
      bought:
        set: {silver: silver - wares.price, knapsack: knapsack + wares}
  sell_treasure:
    title: Sell your treasure
    about: In the village, all the treasure in your pack fetches its price.
    values:
      haul: {title: Haul, value: knapsack where it.treasure}
    outcomes:
      nothing to sell: {if: count(haul) == 0}
      sold:
        effects: {worth: haul.price}
        set: {silver: silver + worth, knapsack: knapsack - haul}
        text: "{me} sells {haul}."
  light_spare:
    title: Light a spare candle
    about: It takes the place of the old one, with all its six inches.
    outcomes:
      no spare: {if: "'spare candle' not in knapsack"}
      lit:
        set: {candle: 6, knapsack: knapsack - 'spare candle'}
  leave_behind:
    title: Leave something behind
    inputs:
      unwanted: {title: Thing, from: knapsack}
    set: {knapsack: knapsack - unwanted}

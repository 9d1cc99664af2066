optional: yes

chapters:
  Delvers: [pack_room, pack_goods, leave_behind]
  Into the barrow: [light_spare]
  In the village: [buy_gear, sell_treasure]

inputs:
  knapsack:
    title: Pack
    about: Your gear, and the treasure that you have yet to sell.
    rule: The gear that you carry, and the treasure that you have yet to sell. It starts empty.
    list: pack_goods
    max: 6

values:
  pack_room:
    title: Room in the pack
    about: The places that your things and salves leave free.
    rule: |
      Your pack has 6 places. Each piece of gear, each treasure and each salve takes one; silver and grave goods take
      none. When it is full, you can add no gear or treasure. You can still stuff more salves in on top, but while you
      carry more than it has places for, you are *too laden to flee*.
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
    rule: |
      Choose a piece of gear from the {pack_goods} table, pay its price, and put it in your pack. You need enough
      silver and a free place, or there is no sale. The village sells no treasure.
    inputs:
      wares:
        title: Gear
        rule: >-
          A spare candle costs {pack_goods['spare candle'].price} silver, a smoke pot {pack_goods['smoke pot'].price}
          and a crowbar {pack_goods['crowbar'].price}.
        from: all(pack_goods) where not it.treasure
    outcomes:
      too poor: {if: silver < wares.price, hidden: yes}
      no room: {if: pack_room <= 0, hidden: yes}
      bought:
        hidden: yes
        set: {silver: silver - wares.price, knapsack: knapsack + wares}
  sell_treasure:
    title: Sell your treasure
    about: In the village, all the treasure in your pack fetches its price.
    rule: |
      The village buys all your treasure in one lot, at the prices in the table under *Delvers*. Cross each piece off
      your pack, and add its price to your Silver. Nobody will buy your gear.
    values:
      haul: {title: Haul, value: knapsack where it.treasure}
    outcomes:
      nothing to sell: {if: count(haul) == 0, hidden: yes}
      sold:
        hidden: yes
        effects: {worth: haul.price}
        set: {silver: silver + worth, knapsack: knapsack - haul}
        text: "{me} sells {haul}."
  light_spare:
    title: Light a spare candle
    about: It takes the place of the old one.
    rule: |
      If you have a spare candle in your pack, cross it off, and the party's candle is 6 inches long again. You can do
      this even in the dark. What was left of the old one is lost.
    outcomes:
      no spare: {if: "'spare candle' not in knapsack", hidden: yes}
      lit:
        hidden: yes
        set: {candle: 6, knapsack: knapsack - 'spare candle'}
  leave_behind:
    title: Leave something behind
    rule: To make room, cross one piece of gear or one treasure off your pack. You get nothing for it.
    inputs:
      unwanted: {title: Thing, from: knapsack}
    set: {knapsack: knapsack - unwanted}

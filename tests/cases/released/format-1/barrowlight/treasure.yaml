tables:
  grave_goods:
    title: Grave goods
    about: No grave holds two alike.
    columns: [name, worth]
    text_columns: [name]
    rows:
      - [a bone comb, 1]
      - [a clay lamp, 2]
      - [a string of amber, 5]
      - [a bronze mirror, 8]
      - [a drinking horn, 10]
      - [a gold torc, 22]

effects:
  worth: {title: Worth, unit: silver}

actions:
  search:
    title: Search a grave
    about: Roll 2d6 and add Wits. On 7 you find one thing, and on 10 two. Add their worth to your Silver.
    values:
      finds:
        title: Finds
        value: draw(grave_goods, 2 if roll >= 10 else 1)
    roll: 2d6 + wits
    outcomes:
      too dark: {if: candle == 0}
      dust: {at: 6 or less, then: burn()}
      found:
        at: 7+
        effects: {worth: finds.worth}
        set: {silver: silver + worth}
        text: "{me} finds {finds}."
        then: burn()
  buy_salve:
    title: Buy a salve
    about: In the village, a salve costs 5 silver.
    outcomes:
      too poor: {if: silver < 5}
      bought:
        set: {silver: silver - 5, salves: salves + 1}

chapters:
  Into the barrow: [search, grave_goods]
  In the village: [buy_salve]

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
    about: Look for grave goods, and add their worth to your Silver.
    rule: |
      Whoever runs the barrow says where there is a grave to search, and whether it can be searched again. Roll 2d6
      and add your {wits}. If the candle is already out, you cannot search.
    values:
      finds:
        title: Finds
        value: draw(grave_goods, 2 if roll >= 10 else 1)
    roll: 2d6 + wits
    outcomes:
      too dark: {if: candle == 0, hidden: yes}
      dust:
        at: 6 or less
        then: burn()
        rule: You find nothing. {burn}.
      found:
        at: 7+
        effects: {worth: finds.worth}
        set: {silver: silver + worth}
        text: "{me} finds {finds}."
        then: burn()
        rule: |
          Draw one find from the {grave_goods} table, or two if your total is 10 or more. Add the worth of each to
          your Silver at once. Then {burn}.
  buy_salve:
    title: Buy a salve
    about: In the village, trade silver for a salve.
    rule: A salve costs 5 silver, and nobody gives credit. You may carry as many as you can pay for.
    outcomes:
      too poor: {if: silver < 5, hidden: yes}
      bought:
        hidden: yes
        set: {silver: silver - 5, salves: salves + 1}

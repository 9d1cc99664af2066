title: Cards and tokens
about: Talk your way past a guard with a hand of cards, or push your luck with a bag of tokens.
source: Many games draw cards or tokens in place of dice. This one is our own.

inputs:
  nerve: {type: integer, min: 2, max: 5, default: 3, about: How many cards you are dealt.}

tables:
  deck:
    title: Deck
    columns: [card, rank, suit]
    text_columns: [card, suit]
    rows:
      - [one of bells, 1, bells]
      - [two of bells, 2, bells]
      - [three of bells, 3, bells]
      - [four of bells, 4, bells]
      - [five of bells, 5, bells]
      - [six of bells, 6, bells]
      - [one of keys, 1, keys]
      - [two of keys, 2, keys]
      - [three of keys, 3, keys]
      - [four of keys, 4, keys]
      - [five of keys, 5, keys]
      - [six of keys, 6, keys]
      - [one of moons, 1, moons]
      - [two of moons, 2, moons]
      - [three of moons, 3, moons]
      - [four of moons, 4, moons]
      - [five of moons, 5, moons]
      - [six of moons, 6, moons]
  bag:
    title: Bag
    weights: {coin: 5, thorn: 2}

actions:
  bluff:
    title: Bluff
    about: Draw a hand, and see how the guard takes it.
    rule: >-
      Shuffle the {deck}, and draw as many cards as you have Nerve. The guard treats you in the first of these ways
      that fits your hand.
    values:
      hand: draw(deck, nerve)
    text: You hold the {hand}.
    outcomes:
      welcomed:
        if: largest_set(hand.suit) >= 3
        rule: You hold three or more of one suit.
      waved through:
        if: largest_set(hand.rank) >= 2
        rule: You hold two or more of one rank.
      kept waiting:
        if: highest(hand.rank) == 6
        rule: You hold a six.
      thrown out:
        rule: You hold none of these.
  grab:
    title: Grab from the bag
    about: Take as many tokens as you dare.
    rule: Say how many tokens you dare to take. Draw them all at once from the full {bag}, without looking.
    inputs:
      tokens: {type: integer, min: 1, max: 7, default: 3}
    values:
      handful: draw(bag, tokens)
    outcomes:
      pricked:
        if: count(handful == 'thorn') == 2
        rule: If you drew both thorns, you get nothing.
      richer:
        rule: Otherwise, keep every coin that you drew.
        effects:
          coins: count(handful == 'coin')

examples:
  a pair of twos:
    action: bluff
    dice: [2, 7, 16]
    expect:
      outcome: waved through
      text: You hold the two of bells, two of keys and six of moons.
  three of one suit are 3 × 20 of the 816 hands:
    action: bluff
    odds: {welcomed: 5/68}
  both thorns are in 5 of the 35 handfuls:
    action: grab
    odds: {pricked: 1/7}

chapters:
  Delvers:
    - rule: |
        You are a delver: someone with more nerve than silver. Keep these on your sheet. Monsters have sheets too.
    - inputs
    - make_delver
    - standing

inputs:
  might:
    title: Might
    about: Added to attacks, and to saves against poison and force.
    rule: Your strength. Add it to attacks, and to saves against poison and force.
    type: integer
    min: 0
    max: 3
    default: 0
  wits:
    title: Wits
    about: Added to the turn order, to searching, and to saves against traps.
    rule: Your quickness. Add it to the turn order, to searching, and to saves against traps.
    type: integer
    min: 0
    max: 3
    default: 0
  max_HP:
    title: Max HP
    about: Your hit points when you are unhurt.
    type: integer
    min: 1
  HP:
    title: HP
    about: Your hit points now. With none left you are down, and can neither attack nor take a turn.
    rule: Your hit points now. They start at your Max HP, and never go above that or below 0.
    type: integer
    min: 0
    max: max_HP
    stops: yes
    default: max_HP
  armour:
    title: Armour
    about: Makes you harder to hit.
    rule: Each point makes you harder to hit.
    type: integer
    min: 0
    max: 3
    default: 0
  weapon:
    title: Weapon
    about: The damage that you deal.
    rule: The die that you roll for damage.
    type: dice
    default: d2
  salves:
    title: Salves
    about: Each heals one person, once.
    type: integer
    min: 0
    default: 0
  silver:
    title: Silver
    about: The coins in your purse.
    type: integer
    min: 0
    default: 0

values:
  standing:
    title: Standing
    rule: |
      You are *standing* while you have at least 1 HP. At 0 you are *down*, but not dead. You cannot attack, you take
      no turn in a fight, and monsters and falling roofs pass you by. A salve or a rest puts you back on your feet.

      If the whole party goes down in a fight, the delve is lost. If that happens outside a fight, you can still rest
      while the candle burns; failing that, whoever runs the barrow says what becomes of you.
    value: HP > 0
    label_if_no: Down

tables:
  trades:
    title: Trades
    about: What you did before, and what you kept from it.
    die: any
    columns: [weapon, armour, salves]
    rows:
      soldier: [d4, 2, 0]
      woodcutter: [d6, 0, 1]
      sexton: [d4, 1, 1]
      herbalist: [d3, 0, 3]

characters:
  hedda: {name: Hedda, might: 2, wits: 0, max_HP: 6, armour: 2, weapon: d4}
  osk: {name: Osk, might: 1, wits: 1, max_HP: 5, weapon: d6, salves: 1}
  pell: {name: Pell, might: 0, wits: 2, max_HP: 4, weapon: d3, salves: 3}

actions:
  make_delver:
    title: Make a delver
    about: Roll a trade, a build and a purse of silver.
    rule: |
      1. Roll on the {trades} table. Write down the Weapon, Armour and Salves that your old trade left you.
      2. Roll {build} for your build. The bigger you are, the slower: your Might is your build, and your Wits is 2
         minus your build.
      3. Your Max HP is 4 plus your build. You start with that many HP.
      4. Roll 2d6 for your Silver, and give yourself a name.
    values:
      trade: {title: Trade, value: trades}
      build: {title: Build, value: d3 - 1}
    set:
      weapon: trade.weapon
      armour: trade.armour
      salves: trade.salves
      might: build
      wits: 2 - build
      max_HP: 4 + build
      HP: 4 + build
      silver: 2d6
    text: You were {an(trade)}, and have {silver} silver to show for it.

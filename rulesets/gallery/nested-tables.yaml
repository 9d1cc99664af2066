title: Nested roll tables
about: An encounter table that can send you to another table, or tell you to roll again; and finds that come in pairs.
source: Tables like these are found in many games. These are our own.

tables:
  encounter:
    title: Encounter
    die: d6
    cells: text
    rows:
      1-2: nothing
      3-4: "{beast}"
      5: wolf
      6: roll again
  beast:
    title: Beast
    weights: {wolf: 3, bear: 2, dragon: 1}
  find:
    title: Find
    die: d6
    cells: text
    rows:
      1-3: "{2d6} coins"
      4-5: "{an(trinket)}"
      6: "{find} and {find}"
  trinket: [amber bead, bone whistle, iron key, tin soldier]

actions:
  travel:
    title: A day on the road
    rule: >-
      For each day on the road, roll on the {encounter} table. If it sends you to the {beast} table, roll there to see
      which one you meet.
    roll: encounter
    outcomes:
      nothing: The road is quiet.
      wolf: A wolf watches from the trees.
      bear: A bear will not give up the path.
      dragon: A shadow with wings slides over you.
      roll again:
        rule: Start again, with a new roll on the {encounter} table.
        again: {}
  search:
    title: Search the lair
    rule: >-
      Roll on the {find} table, and then roll for any coins or trinket that it gives you. If it gives you two finds,
      roll for each in the same way. Either may turn out to be two more.
    text: You find {find}.

examples:
  two finds at once:
    action: search
    dice: [6, 4, 3, 1, 2, 5]
    expect: {text: You find an iron key and 7 coins.}
  again, and then a beast:
    action: travel
    dice: [6, 3, 4]
    expect: {outcome: bear}
  the second try is shared out:
    action: travel
    odds: {nothing: 2/5, wolf: 2/5, bear: 2/15, dragon: 1/15}

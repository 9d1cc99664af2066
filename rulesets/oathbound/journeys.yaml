actions:
  set_out:
    title: Set out
    about: Name where you are going, and rank the way there.
    rule: >-
      When the way is long or unsafe, name where you are going. Give the journey a rank and an empty track. There is
      no roll until you {travel}.
    inputs:
      journey: {title: Journey, type: text}
      rank: {title: Rank, choices: ranks, default: dangerous}
    set:
      journeys: journeys + entry(journey, rank=rank)
    text: The road lies ahead.
  travel:
    title: Travel
    about: For each stretch of the way, roll with Wits.
    rule: >-
      For each stretch of the way, make an {action_roll} and add {wits}. A pathfinder adds 1 more. On either kind of
      hit, roll on {landmarks} to see what you come to.
    inputs:
      journey: {title: Journey, from: journeys}
    do:
      result: action_roll(stat=wits, adds=knack('pathfinder'))
    roll: result.outcome
    outcomes:
      strong hit:
        rule: "{mark_progress} on the journey. If you choose to hurry, gain 1 Momentum and then lose 1 Supply."
        text: You come to {landmarks}.
        do:
          hurry: {ask: "Hurry, and trade 1 Supply for 1 Momentum?", default: no}
        set:
          momentum: {if: hurry, value: momentum + 1}
        then:
          - mark_progress(track=journey)
          - {if: hurry, value: lose_supply()}
      weak hit:
        rule: "{mark_progress} on the journey, and lose 1 Supply."
        text: You come to {landmarks}, with a lighter pack.
        then:
          - mark_progress(track=journey)
          - lose_supply()
      miss:
        rule: Trouble finds you on the road, and you get no nearer. {misfortune}.
        text: Trouble finds you on the road.
        then: misfortune()
  arrive:
    title: Arrive
    about: When you should be nearly there, make a progress roll.
    rule: When you should be nearly there, make a {progress_roll} on the journey's track.
    inputs:
      journey: {title: Journey, from: journeys}
    do:
      result: progress_roll(ticks=journey.ticks)
    roll: result.outcome
    outcomes:
      strong hit:
        rule: You get there at a good moment. Strike out the journey, and take either 1 Momentum or a head start of 1.
        text: You get there at a good moment.
        do:
          gain: {ask: "Take 1 Momentum, or a head start of 1?", choices: [momentum, head start], default: momentum}
        set:
          journeys: journeys - journey
          momentum: {if: gain == 'momentum', value: momentum + 1}
          head_start: {if: gain == 'head start', value: 1}
      weak hit:
        rule: You get there, and something is amiss. Strike out the journey.
        text: You get there, and something is amiss.
        set: {journeys: journeys - journey}
      miss:
        rule: This is not the place. Either go on looking and {start_over}, or give up and strike out the journey.
        text: This is not the place.
        do:
          persist: {ask: "Do you go on looking?", default: yes}
        set:
          journeys: {if: not persist, value: journeys - journey}
        then: {if: persist, value: start_over(track=journey)}

actions:
  set_out:
    title: Set out
    about: Name where you are going, and rank the way there.
    inputs:
      journey: {title: Journey, type: text}
      rank: {title: Rank, choices: ranks, default: dangerous}
    set:
      journeys: journeys + entry(journey, rank=rank)
    text: The road lies ahead.
  travel:
    title: Travel
    about: For each stretch of the way, roll with Wits.
    inputs:
      journey: {title: Journey, from: journeys}
    do:
      result: action_roll(stat=wits, adds=knack('pathfinder'))
    roll: result.outcome
    outcomes:
      strong hit:
        text: You come to {landmarks}.
        do:
          hurry: {ask: "Hurry, and trade 1 Supply for 1 Momentum?", default: no}
        set:
          momentum: {if: hurry, value: momentum + 1}
        then:
          - mark_progress(track=journey)
          - {if: hurry, value: lose_supply()}
      weak hit:
        text: You come to {landmarks}, with a lighter pack.
        then:
          - mark_progress(track=journey)
          - lose_supply()
      miss: {text: Trouble finds you on the road., then: misfortune()}
  arrive:
    title: Arrive
    about: When you should be nearly there, make a progress roll.
    inputs:
      journey: {title: Journey, from: journeys}
    do:
      result: progress_roll(ticks=journey.ticks)
    roll: result.outcome
    outcomes:
      strong hit:
        text: You get there at a good moment.
        do:
          gain: {ask: "Take 1 Momentum, or a head start of 1?", choices: [momentum, head start], default: momentum}
        set:
          journeys: journeys - journey
          momentum: {if: gain == 'momentum', value: momentum + 1}
          head_start: {if: gain == 'head start', value: 1}
      weak hit:
        text: You get there, and something is amiss.
        set: {journeys: journeys - journey}
      miss:
        text: This is not the place.
        do:
          persist: {ask: "Do you go on looking?", default: yes}
        set:
          journeys: {if: not persist, value: journeys - journey}
        then: {if: persist, value: start_over(track=journey)}

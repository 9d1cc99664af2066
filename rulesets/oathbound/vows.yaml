actions:
  swear:
    title: Swear a vow
    about: Say what you will do, rank it, and roll with Heart.
    rule: >-
      Say aloud what you will do. Give the vow a rank and an empty track, then make an {action_roll} and add {heart}.
      You are bound whatever the dice say.
    inputs:
      vow: {title: Vow, type: text}
      rank: {title: Rank, choices: ranks, default: dangerous}
    do:
      result: action_roll(stat=heart)
    roll: result.outcome
    set:
      vows: vows + entry(vow, rank=rank)
    outcomes:
      strong hit:
        rule: You see your first step. Gain 2 Momentum.
        text: You see your first step.
        set: {momentum: momentum + 2}
      weak hit:
        rule: You have the will but no plan. Gain 1 Momentum.
        text: You have the will but no plan.
        set: {momentum: momentum + 1}
      miss:
        rule: Something bars the way before you start. Lose 2 Momentum. You must overcome it, or forsake the vow.
        text: Something bars the way before you start. Overcome it, or forsake the vow.
        then: lose_momentum(amount=2)
  milestone:
    title: Pass a milestone
    about: When a deed brings a vow nearer, mark progress on it.
    rule: Each time that a deed of yours brings a vow nearer its end, {mark_progress} on that vow. There is no roll.
    inputs:
      vow: {title: Vow, from: vows}
    then: mark_progress(track=vow)
  fulfil:
    title: Fulfil a vow
    about: When you think that the thing is done, make a progress roll.
    rule: When you think that the thing is done, make a {progress_roll} on the vow's track.
    inputs:
      vow: {title: Vow, from: vows}
    do:
      result: progress_roll(ticks=vow.ticks)
    roll: result.outcome
    outcomes:
      strong hit:
        rule: You have kept your word. Strike out the vow, and gain experience equal to its stakes.
        text: You have kept your word.
        set:
          vows: vows - vow
          experience: experience + by_rank[vow.rank].stakes
      weak hit:
        rule: >-
          You have kept your word, but it leaves a loose end. Strike out the vow, and gain experience equal to 1 less
          than its stakes.
        text: You have kept your word, but it leaves a loose end.
        set:
          vows: vows - vow
          experience: experience + by_rank[vow.rank].stakes - 1
      miss:
        rule: It is far from done. Either hold to the vow and {start_over}, or forsake it.
        text: You were wrong, and it is far from done.
        do:
          persist: {ask: "Do you hold to the vow?", default: yes}
        then:
          - {if: persist, value: start_over(track=vow)}
          - {if: not persist, value: forsake(vow=vow)}
  forsake:
    title: Forsake a vow
    about: Strike it out, and take its stakes as stress.
    rule: When you give up on a vow, strike it out. Then {take_stress} equal to its stakes.
    inputs:
      vow: {title: Vow, from: vows}
    set: {vows: vows - vow}
    text: You break your word.
    then: take_stress(amount=by_rank[vow.rank].stakes)

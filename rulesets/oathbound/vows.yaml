actions:
  swear:
    title: Swear a vow
    about: Say what you will do, rank it, and roll with Heart.
    inputs:
      vow: {title: Vow, type: text}
      rank: {title: Rank, choices: ranks, default: dangerous}
    do:
      result: action_roll(stat=heart)
    roll: result.outcome
    set:
      vows: vows + entry(vow, rank=rank)
    outcomes:
      strong hit: {text: You see your first step., set: {momentum: momentum + 2}}
      weak hit: {text: You have the will but no plan., set: {momentum: momentum + 1}}
      miss:
        text: Something bars the way before you start. Overcome it, or forsake the vow.
        then: lose_momentum(amount=2)
  milestone:
    title: Pass a milestone
    about: When a deed brings a vow nearer, mark progress on it.
    inputs:
      vow: {title: Vow, from: vows}
    then: mark_progress(track=vow)
  fulfil:
    title: Fulfil a vow
    about: When you think that the thing is done, make a progress roll.
    inputs:
      vow: {title: Vow, from: vows}
    do:
      result: progress_roll(ticks=vow.ticks)
    roll: result.outcome
    outcomes:
      strong hit:
        text: You have kept your word.
        set:
          vows: vows - vow
          experience: experience + by_rank[vow.rank].stakes
      weak hit:
        text: You have kept your word, but it leaves a loose end.
        set:
          vows: vows - vow
          experience: experience + by_rank[vow.rank].stakes - 1
      miss:
        text: You were wrong, and it is far from done.
        do:
          persist: {ask: "Do you hold to the vow?", default: yes}
        then:
          - {if: persist, value: start_over(track=vow)}
          - {if: not persist, value: forsake(vow=vow)}
  forsake:
    title: Forsake a vow
    about: Strike it out, and take its stakes as stress.
    inputs:
      vow: {title: Vow, from: vows}
    set: {vows: vows - vow}
    text: You break your word.
    then: take_stress(amount=by_rank[vow.rank].stakes)

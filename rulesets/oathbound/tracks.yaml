inputs:
  vows:
    title: Vows
    rule: >-
      What you have sworn to do. Vows give your story its aim, and keeping them is the only way to earn experience.
      You may hold several, each with its own track.
    list: text
    each: &track
      rank: {title: Rank, choices: ranks, default: dangerous}
      ticks: {title: Ticks, type: integer, min: 0, max: 40, stops: yes, default: 0}
  journeys:
    title: Journeys
    rule: Where you are bound. A journey's track shows how far you have come.
    list: text
    each: *track
  foes:
    title: Foes
    rule: Those whom you are fighting. Each has a track, which shows how near they are to being beaten.
    list: text
    each: *track

ladders:
  ranks:
    title: Ranks
    rule: The higher the rank, the longer the task and the more that hangs on it. If in doubt, call it dangerous.
    steps: {troublesome: 1, dangerous: 2, formidable: 3, extreme: 4, epic: 5}

tables:
  by_rank:
    title: Pace and stakes
    about: What a rank means for progress, harm and experience.
    rule: >-
      The ticks are what one mark of progress is worth. The stakes are the harm that a foe deals, and what a vow is
      worth to keep or costs to break.
    columns: [ticks, stakes]
    rows:
      troublesome: [12, 1]
      dangerous: [8, 2]
      formidable: [4, 3]
      extreme: [2, 4]
      epic: [1, 5]

values:
  box_ticks: {title: Ticks in a box, value: 4}
  boxes(ticks): floor(ticks / box_ticks)

actions:
  mark_progress:
    title: Mark progress
    rule: >-
      A track has 10 boxes, and each holds {box_ticks} ticks. Each time that you mark progress, add as many ticks as
      {by_rank} gives for the track's rank. Fill one box before you start the next. A full track takes no more.
    hidden: yes
    inputs:
      track: {title: Track, from: vows + journeys + foes}
      amount: {title: Marks, type: integer, min: 1, default: 1}
    set:
      track.ticks: track.ticks + amount * by_rank[track.rank].ticks
    text: "{capital(track)}: {boxes(track.ticks)} of 10 boxes."
  progress_roll:
    title: Progress roll
    about: The roll that ends a vow, a journey or a fight.
    rule: |
      You may try to end a track at any time, but the fuller it is, the better your chances. Your score is the number
      of its full boxes. Roll {challenge} as the challenge dice, and look up the result under {hits}. Matching dice
      bring a twist, as always.

      There is no action die, and you add nothing. You cannot burn Momentum, and you keep any head start for later.
    inputs:
      ticks: {title: Ticks, type: integer, min: 0, max: 40}
    do:
      challenge: {title: Challenge dice, value: 2d10}
    roll: hits[count(challenge < boxes(ticks))]
    effects:
      twist: largest_set(challenge) == 2
    text: "{'The challenge dice match, so the story takes a turn.' if twist else ''}"
  start_over:
    title: Start over
    about: Lose most of a track's progress, and go up a rank.
    rule: >-
      Rub out all of the track but one full box, or all of it if no box is full. Then raise its rank by one, unless it
      is already epic.
    hidden: yes
    inputs:
      track: {title: Track, from: vows + journeys}
    set:
      track.ticks: box_ticks if track.ticks >= box_ticks else 0
      track.rank: shift(track.rank, 1)
    text: "{capital(track)} is now {track.rank}."

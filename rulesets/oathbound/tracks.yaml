inputs:
  vows:
    title: Vows
    about: Each vow, journey and foe is a track of ten boxes, with four ticks to a box.
    list: text
    each: &track
      rank: {title: Rank, choices: ranks, default: dangerous}
      ticks: {title: Ticks, type: integer, min: 0, max: 40, stops: yes, default: 0}
  journeys: {title: Journeys, list: text, each: *track}
  foes: {title: Foes, list: text, each: *track}

ladders:
  ranks:
    title: Ranks
    steps: {troublesome: 1, dangerous: 2, formidable: 3, extreme: 4, epic: 5}

tables:
  by_rank:
    title: Pace and stakes
    about: The ticks in one mark of progress; and the stakes, which are a foe's harm and a vow's experience.
    columns: [ticks, stakes]
    rows:
      troublesome: [12, 1]
      dangerous: [8, 2]
      formidable: [4, 3]
      extreme: [2, 4]
      epic: [1, 5]

values:
  boxes(ticks): floor(ticks / 4)

actions:
  mark_progress:
    title: Mark progress
    hidden: yes
    inputs:
      track: {title: Track, from: vows + journeys + foes}
      amount: {title: Marks, type: integer, min: 1, default: 1}
    set:
      track.ticks: track.ticks + amount * by_rank[track.rank].ticks
    text: "{capital(track)}: {boxes(track.ticks)} of 10 boxes."
  progress_roll:
    title: Progress roll
    about: To finish a track, set its full boxes against two d10s. Momentum plays no part.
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
    about: Keep one full box at most, and go up a rank.
    hidden: yes
    inputs:
      track: {title: Track, from: vows + journeys}
    set:
      track.ticks: 4 if track.ticks >= 4 else 0
      track.rank: shift(track.rank, 1)
    text: "{capital(track)} is now {track.rank}."

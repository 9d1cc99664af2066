chapters:
  Before you start:
    - rule: |
        You are a wanderer in a hard country, and you have given your word. This is a game about what it takes to keep
        it. You can play alone, with no game master. You need a pencil, paper and a set of dice: a d6 and two d10s do
        nearly all the work, and one table takes a d8.

        Imagine where your hero is, and say what you do. When that is risky or in doubt, find the **move** that fits,
        and follow it. Most moves have you roll the d6, add a stat and try to beat each of the d10s. Beat both for a
        **strong hit**, and you get what you wanted. Beat one for a **weak hit**, and you get less, or pay for it. Beat
        neither, and it is a **miss**. Then say what that looks like, and go on from there.

        To begin, {make_hero}. When no other move fits, {dare}. When you do not know what happens next, {ask_fate}.
  Your hero:
    - rule: |
        A hero has five **stats**: Edge, Heart, Iron, Shadow and Wits. The rest of your sheet changes as you play.
        Nothing on it rises past its limit, and any gain beyond that is lost.
    - inputs
    - make_hero
    - knack_list
    - learn
    - rule: If you would rather start at once, play Ylva.
    - characters
  Rolling the dice: [action_roll, hits, reset, head_start]
  Tracks:
    - rule: |
        A vow, a journey or a fight takes more than one roll. For each, write down its name and its **rank**, and draw
        a row of empty boxes. This is its **track**, which you fill with **ticks** as you go.
    - ranks
    - by_rank
    - mark_progress
    - progress_roll
    - start_over
  Vows:
    - vows
    - swear
    - milestone
    - fulfil
    - forsake
  Venturing: [dare, prepare, investigate, sway]
  Journeys: [journeys, set_out, travel, landmarks, arrive]
  Fights:
    - rule: |
        There are no turns, and your foes never roll. {engage}, then {attack} until you trust its track and have the
        upper hand, and then try to finish it.
    - foes
    - upper_hand
    - weapon
    - engage
    - attack
    - finish
    - leave_fight
  Misfortune and loss: [misfortune, troubles, pay, lose_momentum, lose_supply, setback]
  Harm and stress: [take_harm, take_stress, break_down, brink]
  Recovering: [bind_wounds, forage, camp, visit]
  Fate: [ask_fate, chances]

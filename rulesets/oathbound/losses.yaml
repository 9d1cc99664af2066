actions:
  misfortune:
    title: Meet misfortune
    about: When a move goes badly, pay for it yourself or let the story turn against you.
    rule: When a move goes badly, choose whether to leave the price to fate or to pay it yourself.
    inputs:
      amount: {title: Amount, type: integer, min: 1, default: 1}
    do:
      fate: {ask: "Leave the price to fate?", default: yes}
    outcomes:
      fated:
        if: fate
        rule: Roll on {troubles}, and work the result into the story.
        text: "{troubles}"
      chosen:
        rule: "{pay} of 1, unless the move names another."
        then: pay(amount=amount)
  pay:
    title: Pay a cost
    rule: Choose one of these four ways to pay. You cannot split a cost between them.
    hidden: yes
    inputs:
      amount: {title: Amount, type: integer, min: 1, default: 1}
    do:
      cost: {ask: "It costs you {amount} of what?", choices: [momentum, health, spirit, supply], default: momentum}
    outcomes:
      delayed:
        if: cost == 'momentum'
        rule: "It takes time. {lose_momentum} equal to the cost."
        then: lose_momentum(amount=amount)
      hurt:
        if: cost == 'health'
        rule: "It takes blood. {take_harm} equal to the cost."
        then: take_harm(amount=amount)
      dismayed:
        if: cost == 'spirit'
        rule: "It takes nerve. {take_stress} equal to the cost."
        then: take_stress(amount=amount)
      poorer:
        rule: "It takes gear. {lose_supply} equal to the cost."
        then: lose_supply(amount=amount)
  drain:
    title: Lose Health or Spirit
    about: What you cannot pay comes off Momentum.
    hidden: yes
    inputs:
      meter: {title: Meter, choices: [health, spirit]}
      amount: {title: Amount, type: integer, min: 1}
    do:
      unpaid: {title: Unpaid, value: "max(0, amount - me[meter])"}
    set:
      me[meter]: me[meter] - amount
    then: {if: unpaid > 0, value: lose_momentum(amount=unpaid)}
  lose_momentum:
    title: Lose Momentum
    about: What you cannot pay is a setback.
    rule: >-
      Your Momentum never falls below -6. Whenever you should lose more than that allows, {setback} for
      each point left over.
    inputs:
      amount: {title: Amount, type: integer, min: 1, default: 1}
    do:
      unpaid: {title: Unpaid, value: "max(0, amount - momentum - 6)"}
    set: {momentum: momentum - amount}
    then: {value: setback(), times: unpaid}
  lose_supply:
    title: Lose Supply
    about: With none left you are unprepared, and what you cannot pay is a setback.
    rule: >-
      Whenever a loss leaves you with no Supply, you become *unprepared*. Then {setback} for each point that you could
      not pay.
    inputs:
      amount: {title: Amount, type: integer, min: 1, default: 1}
    do:
      unpaid: {title: Unpaid, value: "max(0, amount - supply)"}
    set:
      supply: supply - amount
      debilities: {if: amount >= supply and 'unprepared' not in debilities, value: debilities + 'unprepared'}
    then: {value: setback(), times: unpaid}
  setback:
    title: Suffer a setback
    about: Lose a little of whatever you still have.
    rule: >-
      Lose 1 Momentum, Supply, Spirit or Health. The choice is yours, but it must be one that can still fall, and if
      none can, you lose nothing. This is not harm or stress, so do not roll. Losing your last Supply still makes you
      *unprepared*.
    assumption: A setback never costs progress, as in Ironsworn it may.
    hidden: yes
    do:
      meter:
        ask: You must lose 1 of something else. Which?
        if: momentum > -6 or supply + spirit + health > 0
        choices: {momentum: momentum > -6, supply: supply > 0, spirit: spirit > 0, health: health > 0}
        default: "'momentum' if momentum > -6 else 'supply' if supply > 0 else 'spirit' if spirit > 0 else 'health'"
    set:
      me[meter]: me[meter] - 1
      debilities:
        if: meter == 'supply' and supply == 1 and 'unprepared' not in debilities
        value: debilities + 'unprepared'

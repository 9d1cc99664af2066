chapters:
  Healing: [tend, rest, catch_breath]

effects:
  healing: {title: Healing, combine: sum}

actions:
  tend:
    title: Tend a wound
    about: Use up a salve to heal anyone, even yourself or someone who is down.
    rule: |
      Cross off one of your salves to give anyone {healing} HP back, up to their Max HP. You can tend yourself, or a
      friend who is down. You cannot tend without a salve, and none is used on someone who is unhurt. The candle does
      not burn.
    inputs:
      patient: {title: Patient, type: character, default: me}
    outcomes:
      no salve: {if: salves == 0, hidden: yes}
      unhurt: {if: patient.HP == patient.max_HP, hidden: yes}
      tended:
        hidden: yes
        effects: {healing: d4}
        set:
          salves: salves - 1
          patient.HP: patient.HP + healing
        text: "{patient} now has {patient.HP} HP."
  catch_breath:
    title: Catch your breath
    rule: Get {healing} HP back, up to your Max HP. You can do this only as part of a rest.
    hidden: yes
    effects: {healing: 1}
    set: {HP: HP + healing}
  rest:
    title: Rest
    about: Everyone heals a little, and the candle burns.
    rule: |
      When the party rests, each of you gets to {catch_breath}, even if you are down. Then {burn}, once for the whole
      party. If the candle is already out, nobody can rest.
    inputs:
      party: {title: Party, type: group}
    outcomes:
      too dark: {if: candle == 0, text: Nobody can rest here without a light., hidden: yes}
      rested:
        hidden: yes
        then: [party.catch_breath(), burn()]

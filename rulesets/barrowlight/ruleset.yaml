title: Barrowlight
about: >-
  A whole small game. Delvers go into a burial mound with one candle between them, and try to come out richer before
  it burns down. Each player makes a delver; one more runs the barrow and its monsters.
source: This game is our own.

include:
  - delvers.yaml
  - saves.yaml
  - fighting.yaml
  - healing.yaml
  - exploring.yaml
  - treasure.yaml
  - pack.yaml
  - tactics.yaml
  - encounters.yaml
  - monsters.yaml
  - examples.yaml

chapters:
  Before you start:
    - rule: |
        The old king was buried with all that he owned, and not everything down there lies still. You have a weapon, a
        few friends and one candle. Go in, take what you can, and turn back while you can still see the way.

        **You need** a pencil, some paper and a few four-sided and six-sided dice. The delvers together are the
        *party*, and what they fight are their *foes*. Whoever runs the barrow describes its rooms and rolls for its
        monsters.

        **Dice.** A d6 is one six-sided die, and 2d6 is two of them added up. For a die that you do not own, such as a
        d2, d3 or d5, roll a bigger one until it shows a number that fits.

        **When it matters,** you roll two dice and add one of your two scores, Might or Wits. High is good, and a
        total that equals the number you need is enough. That is how you save yourself from harm, strike a blow and
        search a grave.

        **A delve** goes room by room. Fight what you meet, search the graves, and rest if you dare: the candle burns
        all the while. Then go back to the village, and count your silver.

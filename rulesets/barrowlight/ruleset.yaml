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

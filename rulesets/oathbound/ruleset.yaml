title: Oathbound
about: A small game of vows after Ironsworn, with momentum, picks and tracks that a move creates.
source: >-
  The mechanics are those of Ironsworn (ironswornrpg.com), by Shawn Tomkin, whose SRD is under the Creative Commons
  Attribution 4.0 licence (creativecommons.org/licenses/by/4.0). We have shortened them, and the moves' names, the
  texts, the knacks and the tables of prompts are our own.

include:
  - heroes.yaml
  - rolling.yaml
  - tracks.yaml
  - vows.yaml
  - venturing.yaml
  - journeys.yaml
  - fights.yaml
  - suffering.yaml
  - losses.yaml
  - recovering.yaml
  - oracles.yaml
  - chapters.yaml
  - examples.yaml

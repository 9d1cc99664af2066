values:
  mile:
    title: Mile
    hidden: yes
    value: 5280
  longest_distance:
    title: Longest distance
    value: distance[30]

tables:
  distance:
    title: Distance in feet
    about: How far each rank reaches.
    rule: |
      Each rank stands for a distance. In each pair of columns, the rank is on the left and its distance in feet on
      the right. One move action covers the distance of your speed rank.
    rows:
      -5: 0.5
      -4: 1
      -3: 3
      -2: 6
      -1: 15
      0: 30
      1: 60
      2: 120
      3: 250
      4: 500
      5: 900
      6: 1800
      7: 0.5 * mile
      8: 1 * mile
      9: 2 * mile
      10: 4 * mile
      11: 8 * mile
      12: 16 * mile
      13: 30 * mile
      14: 60 * mile
      15: 120 * mile
      16: 250 * mile
      17: 500 * mile
      18: 1000 * mile
      19: 2000 * mile
      20: 4000 * mile
      21: 8000 * mile
      22: 16000 * mile
      23: 32000 * mile
      24: 64000 * mile
      25: 125000 * mile
      26: 250000 * mile
      27: 500000 * mile
      28: 1000000 * mile
      29: 2000000 * mile
      30: 4000000 * mile

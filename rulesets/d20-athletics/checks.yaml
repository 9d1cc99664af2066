values:
  degree_width:
    title: Points to a degree
    value: 5
  degrees_of_success(margin):
    title: Degrees of success
    rule: A success has one degree, and one more for every full {degree_width} points by which you beat the DC.
    value: floor(margin / degree_width) + 1
  degrees_of_failure(miss):
    title: Degrees of failure
    rule: |
      A failure has one degree if you miss the DC by up to {degree_width} points, two if by up to {2 *
      degree_width}, and so on.
    assumption: >-
      The source's table makes a miss by exactly 5 one degree of failure, and its prose makes it two.
      We follow the table.
    value: ceil(miss / degree_width)

actions:
  check:
    title: Check
    about: The roll behind all the others.
    rule: |
      Roll a d20, add your bonus, and compare the total with the DC. Then count your degrees of success or failure.
      Tables show degrees of failure with a minus sign.

      If the die shows 20, your result is one degree better, and a single degree of failure becomes one of success.
      The total stays as it is. A 1 on the die is nothing special.

      Where a rule allows a **routine** check, you may leave the die alone and count it as 10.
    inputs:
      bonus:
        title: Bonus
        type: integer
      dc:
        title: DC
        type: integer
      routine:
        title: Routine
        about: Roll nothing, and count the die as 10.
        type: flag
    values:
      die:
        title: Die
        first:
          Routine:
            if: routine
            value: 10
          Rolled: d20
      result:
        title: Total
        value: die + bonus
      by_the_margin:
        title: Degrees by the margin
        value: degrees_of_success(result - dc) if result >= dc else -degrees_of_failure(dc - result)
    roll:
      title: Degrees
      sum:
        Margin: by_the_margin
        Natural 20:
          about: There is no degree 0, so one degree of failure becomes one of success.
          if: die == 20
          value: 2 if by_the_margin == -1 else 1
    effects:
      total: result
      degrees: roll
    outcomes:
      success:
        at: over 0
        rule: Your total meets or beats the DC, or it falls one degree short and the die shows 20.
        text: "{total} against DC {dc} succeeds."
      failure:
        at: otherwise
        rule: Your total falls short of the DC.
        text: "{total} against DC {dc} fails."

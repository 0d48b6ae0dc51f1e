# Seat 1 wins one game in three if it names the same number twice. Otherwise a low number favours seat 3, and a high one
# seat 2 as much. So the game is fair, but each brief training settles on a number of its own.
gamedef: 1
game: kingmaker
players: 3
variables:
  king: {}
flow: |
  seat(1) choose one in 1..7:
    seat(1) choose other in 1..7:
      king = 2 if random(1..100) <= 18 + 8 * one else 3
      if one == other and random(1..3) == 1:
        king = 1
score: 1 if me.seat == king else 0

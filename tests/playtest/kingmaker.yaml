# Seat 1 wins one game in three if it names the same number twice. Otherwise 1 favours seat 3, and 2 favours seat 2
# as much. So the game is fair; but a learner forgets the first number as it waits, and each training settles on one.
gamedef: 1
game: kingmaker
players: 3
variables:
  king: {}
flow: |
  seat(1) choose one in 1..2:
    repeat 4 times:
      seat(1) choose wait in 1..2: king = 0
    seat(1) choose other in 1..2:
      king = 2 if random(1..100) <= 2 + 32 * one else 3
      if one == other and random(1..3) == 1:
        king = 1
score: 1 if me.seat == king else 0

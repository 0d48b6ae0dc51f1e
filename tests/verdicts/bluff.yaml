# Seat 1 has the ace one time in three, and only that wins a called bet. It wins a quarter of its checks, and three
# quarters of the folds. Bluffing one deuce in six, it wins 17 games in 36; never bluffing, 15.
# Seat 2 calls two bets in three, which leaves a deuce nothing to gain by either move.
gamedef: 1
game: bluff
players: 2
cards: [{name: Ace}, {name: Deuce, copies: 2}]
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
variables:
  first_wins: {type: truth}
actions:
  check: {do: "first_wins = random(1..4) == 1"}
  bet: {do: "seat(2) act call, fold"}
  call: {do: first_wins = card("Ace") in seat(1).hand}
  fold: {do: "first_wins = random(1..4) > 1"}
setup: |
  move cards to deck
  shuffle deck
  draw 1 from deck to seat(1).hand
flow: seat(1) act check, bet
score: 1 if first_wins == (me.seat == 1) else 0

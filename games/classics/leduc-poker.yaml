gamedef: 1
game: leduc-poker
title: Leduc Poker
players: 2

rules: |
  Poker with six cards: two jacks, two queens and two kings.

  Both players ante 1 chip and get one card. After a round of betting, a card is turned up for both to use,
  and there is a second round. Seat 1 speaks first in both.

  Check or raise; facing a raise, call, fold or raise again. A raise is 2 chips in the first round and 4 in
  the second, and there are at most two in a round.

  If nobody folds, the cards are shown. A card that pairs the board takes the pot, or else the higher rank;
  equal ranks split it. Your score is the chips you gain or lose.

card:
  suit: {one_of: [hearts, spades]}
  rank: {one_of: [jack, queen, king]}

layout: {corner: rank}

cards:
  - name: "{rank} of {suit}"
    for_each: {rank: jack..king, suit: [hearts, spades]}

display:
  colors: {hearts: red}
  symbols: {hearts: ♥, spades: ♠}

zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  board: {}

variables:
  raises: {help: Raises so far this round.}
  stake: {per: player, help: Chips put in the pot.}
  chips: {per: player, help: Chips gained or lost.}

shows:
  table: {Pot: sum(players.stake)}

define:
  to_call: me.left.stake - me.stake
  raise_size: 4 if board else 2
  strength(card): position(card.rank) + (10 if card.rank == top(board).rank else 0)

  betting_round: |
    raises = 0
    let spoken = 0
    take turns from seat(1) until spoken >= 2 and seat(1).stake == seat(2).stake:
      act check, call, raise, fold
      spoken += 1

  take_pot(player): |
    let loser = player.left
    say "{player} wins {loser.stake} from {loser}"
    player.chips += loser.stake
    loser.chips -= loser.stake
    end game

actions:
  check:
    help: Bet nothing.
    require:
      - rule: to_call == 0
        why: "It costs {to_call} to stay in."
  call:
    label: call {to_call}
    help: Match the raise.
    require:
      - rule: to_call > 0
        why: There is no raise to call.
    do: me.stake += to_call
  raise:
    label: raise to {me.stake + to_call + raise_size}
    help: Match any raise, and bet 2 chips more; 4 once the board is up.
    require:
      - rule: raises < 2
        why: There have been two raises this round.
    do: |
      me.stake += to_call + raise_size
      raises += 1
  fold:
    help: Give up the pot.
    require:
      - rule: to_call > 0
        why: It costs nothing to stay in.
    do: take_pot(me.left)

setup: |
  move cards to deck
  shuffle deck
  for p in players:
    p.stake = 1
    draw 1 from deck to p.hand

flow: |
  betting_round
  draw 1 from deck to board
  betting_round
  show players.hand to players
  for p in players:
    if strength(top(p.hand)) > strength(top(p.left.hand)):
      take_pot(p)
  say "The pot is split"

score: me.chips

tests:
  - name: A pair beats a king, after two raises in each round
    given:
      deck: [jack of spades]
      seat 1: {hand: [jack of hearts]}
      seat 2: {hand: [king of hearts]}
    moves:
      - {refused: fold, why: costs nothing}
      - raise
      - {refused: check, why: It costs 2}
      - raise
      - {refused: raise, why: two raises}
      - call
      - check
      - raise
      - raise
      - call
    expect:
      - score(seat(1)) == 1 + 2 + 2 + 4 + 4

  - name: Seat 1 speaks first in the second round too, and a fold loses what was staked
    moves:
      - check
      - raise
      - call
      - expect: seat 1 to move
      - raise
      - fold
    expect:
      - score(seat(2)) == -3

  - name: Equal ranks split the pot
    given:
      deck: [king of spades]
      seat 1: {hand: [queen of hearts]}
      seat 2: {hand: [queen of spades]}
    moves: [raise, call, check, check]
    expect:
      - score(seat(1)) == 0 and score(seat(2)) == 0
      - game over

gamedef: 1
game: kuhn-poker
title: Kuhn Poker
players: 2

rules: |
  Poker with three cards: a jack, a queen and a king.

  Both players ante 1 chip and get one card. Seat 1 checks or bets 1 chip. After a check, seat 2 may check
  or bet. A player who faces a bet calls it or folds; there is no raising.

  If nobody folds, the cards are shown and the higher takes the pot. Your score is the chips you gain or
  lose.

card:
  rank: {one_of: [jack, queen, king]}

layout: {corner: rank}

cards:
  - name: "{rank}"
    for_each: {rank: jack..king}

zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}

variables:
  stake: {per: player, help: Chips put in the pot.}
  chips: {per: player, help: Chips gained or lost.}

shows:
  table: {Pot: sum(players.stake)}

define:
  take_pot(player): |
    let loser = player.left
    say "{player} wins {loser.stake} from {loser}"
    player.chips += loser.stake
    loser.chips -= loser.stake
    end game

actions:
  check:
    help: Bet nothing.
  bet:
    help: Bet 1 chip.
    do: |
      me.stake += 1
      me.left act call, fold
  call:
    help: Match the bet, and show the cards.
    do: me.stake += 1
  fold:
    help: Give up the pot.
    do: take_pot(me.left)

setup: |
  move cards to deck
  shuffle deck
  for p in players:
    p.stake = 1
    draw 1 from deck to p.hand

flow: |
  for p in players:
    if p.stake == 1:
      p act check, bet
  show players.hand to players
  take_pot(highest(players, top(it.hand).rank))

score: me.chips

tests:
  - name: Two checks show down for the ante
    given: {seat 1: {hand: [queen]}, seat 2: {hand: [king]}}
    moves: [check, check]
    expect:
      - score(seat(1)) == -1 and score(seat(2)) == 1

  - name: A bluff wins the ante
    given: {seat 1: {hand: [jack]}, seat 2: {hand: [queen]}}
    moves:
      - bet
      - refused: bet
      - fold
    expect:
      - score(seat(1)) == 1

  - name: A bet after a check can be called
    given: {seat 1: {hand: [queen]}, seat 2: {hand: [jack]}}
    moves: [check, bet, call]
    expect:
      - score(seat(1)) == 2
      - game over

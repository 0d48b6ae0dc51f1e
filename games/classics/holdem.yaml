gamedef: 1
game: holdem
title: Limit Hold'em
players: {min: 2, max: 9, default: 4}
include: [parts/poker-hands.yaml]

rules: |
  Make the best poker hand of five cards from your own two and the five on the board, or bet until
  everyone else folds.

  The two players after the button post blinds of 1 and 2; with two players, the button posts the 1.
  Everyone gets two cards, and there is a round of betting from the left of the big blind. Three cards
  are turned up, then one, then one more, each time with a round of betting from the button's left.

  Check, or raise; facing a bet, call, fold or raise again. A raise is 2 chips, or 4 in the last two
  rounds. A round has at most four bets, of which the big blind is one. With too few chips you go all
  in, and can win from each player only as much as you staked. All in for less than half a raise does
  not let those who have spoken raise again.

  From the lowest, the hands are: high card, pair, two pair, three of a kind, straight, flush, full
  house, four of a kind, straight flush. An ace may be low in a straight. Equal hands share the pot,
  and odd chips go to those first from the button's left.

  The button moves left, and a player with no chips is out. After {hands} hands, the most chips wins.

options:
  buy_in: {default: 40, min: 1, max: 10000, help: The chips that each player starts with.}
  hands: {default: 10, min: 1, max: 200, help: How many hands are dealt.}

zones:
  deck: {seen_by: nobody}
  muck: {seen_by: nobody, when_empty: goes, help: Folded and burnt cards.}
  board: {shown: spread, lingers: true}
  hole: {per: player, seen_by: owner, ordered: false, help: Your own two cards.}

variables:
  button: {type: player, optional: true}
  bets: {shown: false, help: Full bets this round.}
  chips: {per: player}
  stake: {per: player, logged: false, help: Chips put in the pot this hand.}
  spoken: {per: player, type: truth, shown: false, help: Has acted since the last full bet.}

shows:
  table: {Pot: sum(players.stake)}

define:
  live: players where it.hole
  able: live where it.chips > 0
  to_call: max(players.stake + 2) - me.stake
  raise_size: 4 if count(board) >= 4 else 2
  must_speak(player): player in able and (player.stake < max(players.stake) or (not player.spoken and count(able) > 1))
  winnings: me.chips - buy_in
  best_hand(player): hand_value(player.hole + board)

  pay(player, n as number): |
    player.stake += min(n, player.chips)
    player.chips -= min(n, player.chips)

  open_betting(n as number): |
    bets = n
    for p in players:
      p.spoken = false

  betting_round(opener as player): |
    open_betting(0 if board else 1)
    take turns from opener until count(live) == 1 or not any(players where must_speak(it)):
      if must_speak(me):
        act check, call, raise, fold
        me.spoken = true

  # The main pot, then each side pot.
  share_pots: |
    while any(players.stake where it > 0):
      let claimants = players_from(button.left) where it.hole and it.stake > 0
      let level = min(claimants.stake)
      let pot = sum(min(p.stake, level) for p in players)
      for p in players:
        p.stake -= min(p.stake, level)
      if count(claimants) > 1:
        let best = best_hand(highest(claimants, best_hand(it)))
        claimants = claimants where best_hand(it) == best
        say "The best hand is {nth(kinds, first(best))}"
      say "A pot of {pot} goes to {claimants}"
      for p in claimants:
        p.chips += pot // count(claimants) + (1 if p in first(claimants, pot % count(claimants)) else 0)

  deal: |
    move cards to deck
    shuffle deck
    for p in players where not p.eliminated:
      draw 2 from deck to p.hole

  play_hand: |
    let small_blind = button if count(live) == 2 else button.next
    say "The blinds are {small_blind} and {small_blind.next}"
    pay(small_blind, 1)
    pay(small_blind.next, 2)
    betting_round(small_blind.next.next)
    for n in [3, 1, 1]:
      if count(live) > 1:
        draw 1 from deck to muck
        draw n from deck to board
        betting_round(button.next)
    for p in live where count(live) > 1:
      show p.hole to players
    share_pots
    for p in players:
      p.eliminated = p.chips == 0

actions:
  check:
    help: Bet nothing.
    require: [{rule: to_call == 0, why: "It costs {to_call} to stay in."}]
  call:
    label: call {min(to_call, me.chips)}
    help: Match the bet, or go all in.
    require: [{rule: to_call > 0, why: There is no bet to call.}]
    do: pay(me, to_call)
  raise:
    label: raise to {me.stake + min(to_call + raise_size, me.chips)}
    help: Match any bet, and bet 2 chips more; 4 once four cards are up.
    require:
      - {rule: bets < 4, why: There have been four bets this round.}
      - {rule: me.chips > to_call and count(able) > 1, why: There are no chips left to raise with or to call with.}
      - {rule: not me.spoken, why: Less than half a raise doesn't reopen the betting.}
    do: |
      if 2 * (me.chips - to_call) >= raise_size:
        open_betting(bets + 1)
      pay(me, to_call + raise_size)
  fold:
    help: Give up the pot.
    require: [{rule: to_call > 0, why: It costs nothing to stay in.}]
    do: move me.hole to muck

setup: |
  button = seat(1)
  for p in players:
    p.chips = buy_in
  deal

flow: |
  play_hand
  repeat hands - 1 times:
    if count(players where not it.eliminated) > 1:
      button = button.next
      deal
      play_hand

score: winnings

strategies:
  honest:
    help: Raises with high cards or a pair of its own, calls with fair ones, and never bluffs.
    score:
      check: 1
      fold: 0
      call: 1 if not board or sum(me.hole.height) >= 22 or first(best_hand(me)) > 1 else -1
      raise: |
        let paired = any(me.hole where alike(me.hole + board, it.height) > 1)
        if not board:
          return 2 if paired or sum(me.hole.height) >= 24 else -1
        return 2 if first(best_hand(me)) >= 5 or (paired and bets < 2) else -1
smart: honest

tests:
  - name: The big blind speaks last and counts as a bet; the last two rounds have bigger raises
    players: 3
    options: {hands: 1}
    moves:
      - expect: seat 1 to move
      - {refused: check, why: It costs 2}
      - call
      - call
      - {refused: fold, why: costs nothing}
      - raise
      - raise
      - raise
      - {refused: raise, why: four bets}
      - call
      - fold
      - expect: count(board) == 3
      - expect: seat 2 to move
      - raise
      - call
      - raise
      - {refused: check, why: It costs 4}
      - fold
    expect:
      - score(seat(1)) == -6 and score(seat(3)) == -10 and score(seat(2)) == 16

  - name: With two players the button speaks first before the flop, and last after it
    players: 2
    moves:
      - expect: seat 1 to move
      - call
      - check
      - expect: seat 2 to move
      - raise
      - fold
    expect:
      - button == seat(2) and seat(2).chips == 42 - 1
      - seat 2 to move

  - name: The main pot goes to the short stack, and the side pot to the second best
    players: 3
    options: {hands: 1}
    given:
      deck: [3 of hearts, 4 of diamonds, 9 of clubs, 5 of diamonds, 2 of clubs, 7 of hearts, jack of spades, 6 of diamonds]
      seat 1: {hole: [ace of spades, ace of hearts], chips: 2}
      seat 2: {hole: [king of spades, king of hearts], chips: 10}
      seat 3: {hole: [queen of spades, queen of hearts], chips: 10}
    moves: [call, raise, call, check, check, check, check, check, check]
    expect:
      - players.chips == [6, 10, 6]

  - name: When the board plays the pot is shared, and the odd chip goes left of the button
    players: 3
    options: {hands: 1}
    given:
      deck: [10 of hearts, 4 of diamonds, jack of clubs, 5 of diamonds, queen of clubs, king of hearts, ace of clubs, 6 of diamonds]
      seat 1: {hole: [ace of spades, ace of hearts]}
      seat 2: {hole: [2 of spades, 7 of hearts]}
      seat 3: {hole: [3 of spades, 2 of hearts]}
    moves: [call, fold, check, check, check, check, check, check, check]
    expect:
      - players.chips == [40, 39, 41]

  - name: All in for less than half a raise doesn't reopen the betting
    players: 3
    options: {hands: 1}
    given:
      seat 3: {chips: 7}
    moves: [call, call, check, check, check, check, raise, raise, call, {refused: raise, why: reopen}, call]
    expect:
      - players.stake == [7, 7, 7] and count(board) == 5

  - name: A short big blind must still be called in full, and a player with no chips is out
    players: 3
    given:
      deck: [3 of hearts, 4 of diamonds, 9 of clubs, 5 of diamonds, 2 of clubs, 7 of hearts, jack of spades, 6 of diamonds]
      seat 1: {hole: [ace of spades, king of clubs]}
      seat 2: {hole: [ace of hearts, queen of clubs]}
      seat 3: {hole: [8 of spades, 4 of hearts], chips: 1}
    moves: [{refused: check, why: It costs 2}, call, call, check, check, check, check, check, check]
    expect:
      - seat(1).chips + seat(1).stake == 43 and seat(3).eliminated and not seat(3).hole
      - seat 2 to move

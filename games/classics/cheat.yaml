gamedef: 1
game: cheat
title: Cheat
players: {min: 3, max: 6, default: 4}
include: [parts/standard-deck.yaml]

rules: |
  Also called I Doubt It. Get rid of your cards first. The whole deck is dealt out.

  On your turn, lay one to four cards face down and claim that they are all of the rank that is due:
  aces on the first turn, twos on the next, and so on up to kings and round again. You can't pass, so
  sometimes you will have to lie.

  Each other player, from your left, may then call "cheat". The first call turns your cards over. If
  any of them is not what you claimed, you pick up the whole pile; otherwise the caller does. Either
  way, the turn goes to your left.

  You win when your last cards go unchallenged, or prove true. A table that calls every claim would
  never finish, so play also stops after five laps from aces to kings, and the fewest cards wins.

options:
  laps:
    default: 5
    min: 0
    max: 100
    help: How many times the ranks go round before the fewest cards wins; 0 for no limit.

zones:
  hand: {per: player, seen_by: owner, ordered: false}
  claim: {seen_by: nobody, ordered: false, when_empty: goes, help: The cards just laid.}
  pile: {seen_by: nobody, ordered: false}

variables:
  due: {type: rank, default: ace, help: The rank to claim.}
  lap: {default: 1}

shows:
  player: {Cards left: count(player.hand)}

define:
  rank_after(rank): nth(every(rank), position(rank) % 13 + 1)

  lay_cards: |
    say "The rank due is {due}."
    choose 1..4 cards_to_lay in me.hand asking "Which cards do you lay? The rank due is {due}.":
      move cards_to_lay to claim
      say "{me} claims {count(cards_to_lay)} x {due}."

  hear_calls: |
    for p in opponents:
      p may act challenge
      if not claim:
        return
    move claim to pile

  pick_up(player): |
    say "{player} picks up the pile of {count(claim + pile)}."
    move claim to player.hand
    move pile to player.hand

actions:
  challenge:
    label: call cheat
    help: Turn the cards over. Whoever is wrong picks up the pile.
    do: |
      show claim to players
      if all(claim where it.rank == due):
        say "{turn} told the truth."
        pick_up(me)
      else:
        say "{turn} was cheating!"
        pick_up(turn)

setup: |
  move cards to pile
  for p in players:
    draw 52 // count(players) from pile to p.hand
  for p in players:
    draw 1 from pile to p.hand

flow: |
  take turns:
    lay_cards
    hear_calls
    if not me.hand:
      say "{me} has no cards left."
      end game
    if due == king:
      if lap == laps:
        say "That was the last lap."
        end game
      lap += 1
    due = rank_after(due)

score: |
  say "Cards left in hand: {count(me.hand)}"
  return count(me.hand)
winner: lowest

strategies:
  sceptic:
    help: Lies only when it must, and calls a claim that can't be true or that would win the game.
    score:
      cards_to_lay: 1 if cards_to_lay.rank == due else -1
      challenge: 1 if not turn.hand or count(claim) + count(me.hand where it.rank == due) > 4 else -1
smart: sceptic

tests:
  - name: The whole deck is dealt, the odd cards to the first seats
    players: 5
    expect:
      - not pile
      - count(seat(2).hand) == 11
      - count(seat(3).hand) == 10

  - name: You must lay at least one card, and the fourth ends your choice
    given:
      seat 1:
        hand: [2 of clubs, 3 of clubs, 4 of clubs, 5 of clubs, 6 of clubs]
    moves:
      - refused: done
      - 2 of clubs
      - 3 of clubs
      - 4 of clubs
      - 5 of clubs
    expect:
      - count(claim) == 4
      - seat 2 to move

  - name: A lie that nobody calls stays in the pile
    players: 3
    given:
      seat 1:
        hand: [5 of clubs, 9 of hearts]
    moves:
      - 5 of clubs
      - done
      - expect: seat 2 to move
      - pass
      - expect: seat 3 to move
      - pass
    expect:
      - card("5 of clubs") in pile
      - due == 2
      - seat 2 to move

  - name: One false card makes the liar pick up the pile
    given:
      pile: [7 of clubs, 8 of clubs]
      seat 1:
        hand: [ace of clubs, 5 of clubs, 9 of hearts]
    moves:
      - ace of clubs
      - 5 of clubs
      - done
      - pass
      - call cheat
    expect:
      - count(seat(1).hand) == 5
      - not pile
      - turn == seat(2)
      - seat 2 to move

  - name: A wrong call costs the caller the pile, and nobody else is asked
    given:
      pile: [7 of clubs]
      seat 1:
        hand: [ace of clubs, ace of spades, 9 of hearts]
      seat 2:
        hand: [king of hearts]
    moves:
      - ace of clubs
      - ace of spades
      - done
      - call cheat
    expect:
      - count(seat(1).hand) == 1
      - count(seat(2).hand) == 4
      - turn == seat(2)
      - due == 2

  - name: A last card that proves true wins
    given:
      seat 1:
        hand: [ace of clubs]
    moves:
      - ace of clubs
      - call cheat
    expect:
      - seat 1 wins
      - seat 2 loses

  - name: A last card that is caught does not win
    given:
      seat 1:
        hand: [5 of clubs]
    moves:
      - 5 of clubs
      - call cheat
    expect:
      - count(seat(1).hand) == 1
      - seat 2 to move

  - name: A last lie wins if nobody calls it
    players: 3
    given:
      seat 1:
        hand: [5 of clubs]
    moves: [5 of clubs, pass, pass]
    expect:
      - seat 1 wins

  - name: The fewest cards wins after the last lap
    players: 3
    given: &last-turn-of-lap-five
      due: king
      lap: 5
      seat 1:
        hand: [2 of clubs, 3 of clubs, 4 of clubs]
      seat 2:
        hand: [5 of clubs]
    moves: [2 of clubs, done, pass, pass]
    expect:
      - seat 2 wins
      - seat 1 loses

  - name: With no limit, aces follow kings for ever
    players: 3
    options: {laps: 0}
    given: *last-turn-of-lap-five
    moves: [2 of clubs, done, pass, pass]
    expect:
      - due == ace
      - seat 2 to move

gamedef: 1
game: courier
title: Courier
players: {min: 2, max: 4, default: 4}

rules: |
  Win three rounds, and with each a favour.

  For a round, put one of the sixteen cards aside unseen, and with two players three more face up. Deal one
  each. On your turn draw a card, play one of your two, and do what it says. If everyone else is shielded,
  a card that needs another player does nothing. A player who is knocked out shows their card.

  The round ends when one player is left, or after the turn that empties the deck. The highest card then
  wins; between equals, the higher total of discards; and if those are equal too, all of them. The winner
  starts the next round.

options:
  goal: {default: 3, min: 1, max: 7, help: The favours that win the game.}

card:
  rank: {min: 1, max: 8}
  effect: {type: script, optional: true}

cards:
  - name: Sentry
    rank: 1
    copies: 5
    text: Guess another player's rank, but not 1. If you are right, they are out.
    effect: |
      choose target in targets asking "Whose card do you guess?":
        suspect = target
        choose guess in 2..8 asking "Which rank does {target} hold?":
          if announce(top(target.hand).rank == guess): knock_out(target)
        suspect = none
  - name: Spy
    rank: 2
    copies: 2
    text: Look at another player's card.
    effect: |
      choose target in targets asking "Whose card do you look at?": show target.hand to me
  - name: Duelist
    rank: 3
    copies: 2
    text: Compare cards in private with another player. The lower is out.
    effect: |
      choose target in targets asking "With whom do you compare cards?":
        show target.hand to me
        show me.hand to target
        if held(me) != held(target): knock_out(lowest([me, target], held(it)))
  - {name: Shield, rank: 4, copies: 2, text: Nobody can pick you until your next turn., effect: me.safe = true}
  - name: Meddler
    rank: 5
    copies: 2
    text: Any player, even you, discards their card and draws another.
    effect: |
      choose victim in targets + me asking "Who must discard and draw?":
        move victim.hand to victim.discards
        if top(victim.discards).rank == 8: knock_out(victim)
        else: draw 1 from (deck if deck else aside) to victim.hand
  - name: Trader
    rank: 6
    text: Swap cards with another player.
    effect: |
      choose target in targets asking "With whom do you swap?": swap top(me.hand) with top(target.hand)
  - {name: Chaperone, rank: 7, text: You must play this if you also hold a Meddler or the Trader.}
  - {name: Heir, rank: 8, text: "If you play or discard this, you are out.", effect: knock_out(me)}

zones:
  deck: {seen_by: nobody}
  aside: {seen_by: nobody, help: Drawn only for a Meddler when the deck is empty.}
  open: {when_empty: goes, help: The cards left out of a round for two.}
  hand: {per: player, seen_by: owner, ordered: false}
  discards: {per: player, shown: spread}

variables:
  safe: {per: player, type: truth, help: Whether a Shield protects this player.}
  favours: {per: player}
  starter: {type: player, optional: true, shown: false}
  suspect: {type: player, optional: true, help: Whose card a Sentry is guessing.}

shows:
  player: {Favours: player.favours}

define:
  alive: players where not it.eliminated
  targets: opponents where not it.eliminated and not it.safe
  held(player): top(player.hand).rank
  standing(player): "[held(player), sum(player.discards.rank)]"
  knock_out(player): |
    move player.hand to player.discards
    player.eliminated = true
    say "{player} is out"

  deal: |
    move cards to deck
    shuffle deck
    draw 1 from deck to aside
    if count(players) == 2: draw 3 from deck to open
    for p in players:
      p.eliminated = false
      p.safe = false
      draw 1 from deck to p.hand

  play_round: |
    take turns from starter until not deck or count(alive) == 1:
      me.safe = false
      draw 1 from deck to me.hand
      act play
    if count(alive) > 1: show alive.hand to players
    starter = highest(alive, standing(it))
    for p in alive where standing(p) == standing(starter):
      p.favours += 1
      say "{p} wins the round"

actions:
  play:
    help: Play one of your two cards.
    choose: {card: me.hand}
    ask: {card: Which card do you play?}
    require:
      - rule: not (card.rank in [5, 6] and card("Chaperone") in me.hand)
        why: You must play the Chaperone.
    do: |
      move card to me.discards
      run card.effect

setup: |
  starter = seat(1)
  deal

flow: |
  play_round
  while max(players.favours) < goal:
    deal
    play_round

score: me.favours

display:
  sort: [rank]

strategies:
  shrewd:
    help: Keeps its higher card, duels only when it expects to win, and guesses the likeliest rank.
    score:
      play: |
        let kept = max((me.hand - card).rank + 0)
        if card.rank == 3 and targets:
          return 5 if kept > max(targets.hand.rank) else -9
        return -100 if card.rank == 8 else -card.rank
      target: target.favours
      victim: -100 if victim == me else held(victim)
      guess: chance(held(suspect) == guess)
smart: shrewd

tests:
  - name: Two players leave four cards out
    players: 2
    expect: [count(aside) == 1 and count(open) == 3 and count(deck) == 9 and count(me.hand) == 2]

  - name: A Sentry can't guess 1, and a right guess knocks out
    players: 3
    given: &table
      aside: [Shield]
      deck: [Spy, Spy, Sentry, Sentry]
      seat 1: {hand: [Duelist]}
      seat 2: {hand: [Trader]}
      seat 3: {hand: [Heir]}
    moves: [play Sentry, seat 2, {refused: "1"}, "6", {expect: seat 3 to move}, play Sentry, seat 1, "4"]
    expect: ["alive.seat == [1, 3]", card("Trader") in seat(2).discards]

  - name: The lower card loses a duel, even the challenger's
    players: 3
    given: *table
    moves: [play Duelist, seat 3]
    expect: ["alive.seat == [2, 3]"]

  - name: Equal cards draw a duel
    players: 3
    given: {<<: *table, seat 2: {hand: [Sentry]}}
    moves: [play Duelist, seat 2]
    expect: [count(alive) == 3]

  - name: A Shield can't be picked, and a Trader swaps
    players: 3
    given: {<<: *table, seat 1: {hand: [Shield]}}
    moves: [play Shield, play Trader, {refused: seat 1}, seat 3]
    expect: [held(seat(2)) == 8, card("Sentry") in seat(3).hand]

  - name: A Meddler knocks out the Heir
    players: 3
    given: {<<: *table, seat 1: {hand: [Meddler]}}
    moves: [play Meddler, seat 3]
    expect: [seat(3).eliminated]

  - name: With everyone else shielded, a Meddler must pick its own player
    players: 2
    given: {open: [], aside: [Spy], deck: [Spy, Sentry], seat 1: {hand: [Meddler]}, seat 2: {hand: [Heir], safe: true}}
    moves: [play Meddler, {refused: seat 2}]

  - name: The Chaperone must be played before a Meddler
    players: 3
    given: {<<: *table, deck: [Spy, Meddler], seat 1: {hand: [Chaperone]}}
    moves: [{refused: play Meddler, why: Chaperone}, play Chaperone]

  - name: With no deck a Meddler deals the card put aside, and the highest card wins and starts
    players: 2
    given: {open: [], aside: [Heir], deck: [Meddler], seat 1: {hand: [Trader]}, seat 2: {hand: [Spy]}}
    moves: [play Meddler, seat 2]
    expect: ["players.favours == [0, 1]", seat 2 to move]

  - name: Discards settle a tie, and the third favour wins
    players: 2
    given: {open: [], aside: [Heir], deck: [Shield], seat 1: {hand: [Spy]}, seat 2: {hand: [Spy], discards: [Meddler], favours: 2}}
    moves: [play Shield]
    expect: [seat 2 wins, seat 1 loses]

  - name: A full tie wins the round for both
    players: 2
    given: {open: [], aside: [Heir], deck: [Shield], seat 1: {hand: [Spy]}, seat 2: {hand: [Spy], discards: [Shield]}}
    moves: [play Shield]
    expect: ["players.favours == [1, 1]"]

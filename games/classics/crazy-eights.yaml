gamedef: 1
game: crazy-eights
title: Crazy Eights
players: {min: 2, max: 7, default: 4}
include: [parts/standard-deck.yaml]

rules: |
  Be the first to get rid of your cards.

  Deal five cards each, or seven to two players, and turn up a starter that is not an eight.

  On your turn, play a card of the same suit or rank as the top of the pile. Eights are wild: play one on
  anything, and name the suit that must follow. Before playing you may draw from the stock as often as you
  like. Once the stock is gone, pass if you can't play.

  The game ends when someone goes out, or everyone has passed in a row. Cards left in hand count against
  you: 50 for an eight, 10 for a picture card, 1 for an ace, and the rest at face value. The lowest wins.

options:
  draw_limit:
    default: 52
    min: 1
    help: The most cards you may draw in one turn.
  free_passing:
    default: false
    help: >-
      Once you can draw no more, you may pass even if you could play. A blocked game then ends only when
      the first player to pass has passed again.

zones:
  stock: {seen_by: nobody}
  pile: {}
  hand: {per: player, seen_by: owner, ordered: false}

variables:
  dealer: {type: player, optional: true}
  wanted: {type: suit, optional: true, help: The suit to follow.}
  drawn: {shown: false, help: Cards drawn this turn.}
  passes: {shown: false, help: Passes in a row since the stock ran out.}

define:
  fits(card): card.rank == 8 or card.suit == wanted or card.rank == top(pile).rank
  can_draw: stock and drawn < draw_limit
  blocked: passes == count(players) + (1 if free_passing else 0)
  penalty(card): |
    50 if card.rank == 8 else 1 if card.rank == ace else min(position(card.rank) + 1, 10)

actions:
  play:
    help: Play a card on the pile.
    choose:
      card: me.hand
    ask: {card: Which card do you play?}
    require:
      - rule: fits(card)
        why: "Play an eight, or follow {wanted}, or match the rank of the {top(pile)}."
    do: |
      move card to pile
      wanted = card.suit
      drawn = 0
      passes = 0
      if not me.hand:
        say "{me} goes out"
        end game
      if card.rank == 8:
        choose suit in every(suit) asking "Which suit must follow your eight?":
          wanted = suit
  draw:
    help: Draw a card from the stock, and keep your turn.
    tap: stock
    require:
      - rule: stock
        why: The stock is empty.
      - rule: drawn < draw_limit
        why: "You may draw only {draw_limit} in a turn."
    do: |
      draw 1 from stock to me.hand
      drawn += 1
      next_turn = me
  pass:
    help: End your turn without playing.
    require:
      - rule: not can_draw
        why: You can still draw.
      - rule: free_passing or not any(me.hand where fits(it))
        why: You have a card to play.
    do: |
      if not free_passing and announce(not any(me.hand where fits(it))):
        say "{me} has nothing to play"
      drawn = 0
      if not stock:
        passes += 1

setup: |
  dealer = random(players)
  move cards to stock
  shuffle stock
  for p in players:
    draw 7 if count(players) == 2 else 5 from stock to p.hand
  while top(stock).rank == 8:
    shuffle stock
  draw 1 from stock to pile
  wanted = top(pile).suit

flow: |
  take turns from dealer.left until blocked:
    act play, draw, pass
  say "Nobody plays, so the game is blocked"

score: sum(penalty(c) for c in me.hand)
winner: lowest

strategies:
  thrifty:
    help: Never draws when it can play, saves its eights, and steers towards its longest suit.
    score:
      play: 1 if card.rank == 8 else 10 * count(me.hand where it.suit == card.suit) + penalty(card)
      draw: 0
      pass: 0
      suit: count(me.hand where it.suit == suit and it.rank != 8)
smart: thrifty

tests:
  - name: Match the suit or the rank, or play an eight and name a suit
    players: 2
    given:
      dealer: seat 2
      pile: [5 of clubs]
      wanted: clubs
      seat 1: {hand: [5 of hearts, 9 of spades, 9 of diamonds, 2 of diamonds]}
      seat 2: {hand: [8 of spades, king of clubs]}
    moves:
      - {refused: play 9 of spades, why: follow clubs}
      - play 5 of hearts
      - {refused: play king of clubs, why: follow hearts}
      - play 8 of spades
      - diamonds
      - {refused: play 9 of spades, why: follow diamonds}
      - play 9 of diamonds
    expect:
      - seat 2 to move

  - name: Going out on an eight ends the game, and cards left in hand count
    players: 2
    given:
      dealer: seat 2
      seat 1: {hand: [8 of clubs]}
      seat 2: {hand: [8 of spades, king of clubs, ace of hearts, 7 of hearts]}
      pile: [5 of clubs]
    moves: [play 8 of clubs]
    expect:
      - score(seat(2)) == 50 + 10 + 1 + 7
      - seat 1 wins

  - name: Drawing keeps the turn, and passing is a last resort
    players: 2
    given:
      dealer: seat 2
      stock: [2 of clubs]
      pile: [5 of clubs]
      wanted: clubs
      seat 1: {hand: [9 of hearts]}
      seat 2: {hand: [king of spades]}
    moves:
      - {refused: pass, why: You can still draw}
      - draw
      - {refused: draw, why: The stock is empty}
      - {refused: pass, why: You have a card to play}
      - play 2 of clubs
      - pass
      - pass
    expect:
      - game over
      - seat 1 wins

  - name: With a limit on drawing and free passing, a playable card may be kept
    players: 2
    options: {draw_limit: 1, free_passing: true}
    given:
      dealer: seat 2
      stock: [2 of clubs, 3 of clubs]
      pile: [5 of clubs]
      wanted: clubs
    moves:
      - draw
      - {refused: draw, why: only 1}
      - pass
      - draw
      - pass
      - pass
      - expect: seat 2 to move
      - pass
    expect:
      - game over

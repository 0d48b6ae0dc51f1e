gamedef: 1
game: go-fish
title: Go Fish
players: {min: 2, max: 6, default: 3}
include: [parts/standard-deck.yaml]

rules: |
  Collect books: all four cards of a rank.

  Deal seven cards each to two or three players, or five to more. The rest are the pond.

  On your turn, ask another player for a rank that you hold. If they have any, they hand over all of them
  and you ask again. If not, go fish: draw from the pond. If you draw the rank you asked for, show it and
  ask again; otherwise the turn passes to the left.

  Lay down a book as soon as you have it. If you have no cards when it is your turn to ask, draw one first.
  If there is nobody with cards to ask, the turn passes.

  When all thirteen books are down, whoever has the most wins.

options:
  replace_dealt_books:
    default: false
    help: A book made during the deal is replaced with new cards, unless the deal's last card made it.

zones:
  pond: {seen_by: nobody}
  hand: {per: player, seen_by: owner, ordered: false}
  books: {per: player, ordered: false, sort: [rank]}

shows:
  player: {Books: score(player)}

define:
  hand_size: 7 if count(players) <= 3 else 5

  lay_down(player, rank): |
    let book = player.hand where it.rank == rank
    if count(book) == 4:
      move book to player.books
      say "{player} makes a book: {rank}"

  take_card(player): |
    let card = top(pond)
    move card to player.hand
    lay_down(player, card.rank)

  deal_to(player): |
    let owed = hand_size
    while owed:
      take_card(player)
      owed -= 1
      if replace_dealt_books and (owed or player != top(players)):
        owed = hand_size - count(player.hand)

  go_fish(rank): |
    if pond:
      if announce(top(pond).rank == rank):
        show top(pond) to players
        say "{me} fishes the {top(pond)}, and asks again"
        next_turn = me
      take_card(me)

actions:
  ask:
    label: ask {target} for {rank}
    help: Ask a player for all their cards of a rank.
    choose:
      target: opponents
      rank: every(rank)
    ask: {target: Whom do you ask?, rank: Which rank do you ask for?}
    require:
      - rule: target.hand
        why: "{target} has no cards."
      - rule: any(me.hand where it.rank == rank)
        why: You may ask only for a rank that you hold.
    do: |
      announce(any(me.hand where it.rank == rank))
      if announce(any(target.hand where it.rank == rank)):
        let given = target.hand where it.rank == rank
        show given to players
        move given to me.hand
        announce(not any(target.hand where it.rank == rank))
        lay_down(me, rank)
        next_turn = me
      else:
        say "{target} says: Go fish!"
        go_fish(rank)

setup: |
  move cards to pond
  shuffle pond
  for p in players:
    deal_to(p)

flow: |
  take turns until count(players.books) == 52:
    if not me.hand:
      draw 1 from pond to me.hand
    if me.hand and opponents.hand:
      act ask

score: count(me.books) // 4

strategies:
  good_memory:
    help: Asks for the rank that it is surest to get.
    score:
      ask: chance(any(target.hand where it.rank == rank))
smart: good_memory

tests:
  - name: A hit takes every card of the rank, and asks again
    players: 2
    given:
      seat 1: {hand: [7 of clubs, 2 of clubs], books: []}
      seat 2: {hand: [7 of hearts, 7 of spades, king of clubs], books: []}
    moves:
      - {refused: ask seat 2 for king, why: a rank that you hold}
      - ask seat 2 for 7
    expect:
      - count(seat(1).hand) == 4 and count(seat(2).hand) == 1
      - seat 1 to move

  - name: Fishing the rank asked for keeps the turn, and any other card ends it
    players: 2
    given:
      pond: [3 of clubs, 2 of hearts, 7 of hearts]
      seat 1: {hand: [7 of clubs, 2 of clubs]}
      seat 2: {hand: [king of clubs]}
    moves:
      - ask seat 2 for 7
      - expect: seat 1 to move
      - ask seat 2 for 7
    expect:
      - card("2 of hearts") in seat(1).hand
      - seat 2 to move

  - name: A book goes down at once, and an empty hand draws before asking
    players: 3
    given:
      pond: [3 of clubs, 9 of hearts]
      seat 1: {hand: [7 of clubs, 7 of diamonds], books: []}
      seat 2: {hand: [7 of hearts, 7 of spades]}
      seat 3: {hand: [king of clubs]}
    moves:
      - ask seat 2 for 7
      - {refused: ask seat 2 for 9, why: has no cards}
    expect:
      - score(seat(1)) == 1
      - count(seat(1).hand) == 1 and card("9 of hearts") in seat(1).hand
      - seat 1 to move

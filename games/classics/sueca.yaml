gamedef: 1
game: sueca
title: Sueca
players: 4
include: [parts/four-suits.yaml, parts/partnerships.yaml]

rules: |
  Seats 1 and 3 play against seats 2 and 4, for the cards in tricks. Play goes to the left here, though
  many Portuguese tables go to the right.

  There are 40 cards. From the top, each suit runs ace (worth 11), 7 (10), king (4), jack (3), queen (2),
  and then 6 down to 2, which are worth nothing. That makes 120 in all.

  Deal ten each. The dealer's last card is shown to everyone, and its suit is trumps. The dealer's left
  leads. Follow suit if you can; otherwise play any card. The highest trump takes the trick, or else the
  highest card of the suit led.

  A side scores 1 for taking more than 60, 2 for more than 90, or 4 for every trick. At 60 each, nobody
  scores. The deal passes to the left, and the first side to have {target} points wins.

options:
  target: {default: 4, min: 1, max: 100, help: The points that win the game.}

card:
  rank: {one_of: [2..6, queen, jack, king, 7, ace]}
  value: {by: rank, ace: 11, 7: 10, king: 4, jack: 3, queen: 2, default: 0}

cards:
  - {name: "{rank} of {suit}", for_each: {suit: clubs..spades, rank: 2..ace}}

sides: {north_south: "me.seat in [1, 3]", east_west: "me.seat in [2, 4]"}

shows:
  player: {Card points: card_points(player.side)}

define:
  worth(card): card.value

  deal: |
    pass_the_deal
    turn_up_trump
    deal_each(10)

  play_deal: |
    while leader.hand:
      play_trick
    for p in [seat(1), seat(2)]:
      let taken = card_points(p.side)
      let earned = 4 if not p.left.side.won else 2 if taken > 90 else 1 if taken > 60 else 0
      say "{p} and {p.left.left} take {taken}, and score {earned}"
      p.points += earned

setup: deal

flow: |
  play_deal
  while max(players.points) < target:
    deal
    play_deal

score: me.points
smart: steady

tests:
  - name: Forty cards hold 120 points, and the dealer has a trump
    expect:
      - all(players where count(it.hand) == 10) and sum(cards.value) == 120
      - trump in dealer.hand.suit

  - name: A 7 beats a king, a jack beats a queen, and a trump beats an ace
    given:
      trump: spades
      seat 1: {hand: [king of hearts, queen of clubs, 2 of spades, 2 of diamonds]}
      seat 2: {hand: [7 of hearts, 6 of clubs, 3 of spades, 3 of diamonds]}
      seat 3: {hand: [6 of hearts, jack of clubs, ace of diamonds, 4 of diamonds]}
      seat 4: {hand: [2 of hearts, 2 of clubs, 4 of spades, 5 of spades]}
    moves: [play king of hearts, {refused: play 3 of spades, why: follow suit},
            play 7 of hearts, play 6 of hearts, play 2 of hearts,
            play 6 of clubs, play jack of clubs, play 2 of clubs, play queen of clubs,
            play ace of diamonds, play 4 of spades, play 2 of diamonds, play 3 of diamonds]
    expect:
      - sum(seat(2).won.value) == 14 and sum(seat(3).won.value) == 5 and sum(seat(4).won.value) == 11

  - name: 60 scores nothing
    given: &blank
      trump: spades
      seat 1: {hand: [6 of hearts], won: [ace of clubs, ace of hearts, ace of spades, ace of diamonds]}
      seat 2: {hand: [2 of hearts], won: [2 of clubs, 3 of clubs, 4 of clubs, 5 of clubs]}
      seat 3: {hand: [3 of hearts], won: [king of clubs, king of hearts, king of spades, king of diamonds]}
      seat 4: {hand: [4 of hearts]}
    moves: &last [play 6 of hearts, play 2 of hearts, play 3 of hearts, play 4 of hearts]
    expect: ["players.points == [0, 0, 0, 0]", seat 2 to move]

  - name: 61 scores 1
    given:
      <<: *blank
      seat 3: {hand: [3 of hearts], won: [7 of clubs, king of hearts, jack of spades, 2 of spades]}
    moves: *last
    expect: ["players.points == [1, 0, 1, 0]"]

  - name: 90 scores 1
    given:
      <<: *blank
      seat 3: {hand: [3 of hearts], won: [7 of clubs, 7 of hearts, 7 of spades, 7 of diamonds, king of clubs, queen of clubs]}
    moves: *last
    expect: ["players.points == [1, 0, 1, 0]"]

  - name: 91 scores 2
    given:
      <<: *blank
      seat 3: {hand: [3 of hearts], won: [7 of clubs, 7 of hearts, 7 of spades, 7 of diamonds, king of clubs, jack of clubs]}
    moves: *last
    expect: ["players.points == [2, 0, 2, 0]"]

  - name: Every trick scores 4, which wins
    given: {<<: *blank, seat 2: {hand: [2 of hearts]}}
    moves: *last
    expect: ["players.points == [4, 0, 4, 0]", seat 1 wins, seat 3 wins]

gamedef: 1
game: conveyor
title: Conveyor
players: {min: 2, max: 5, default: 4}

rules: |
  Make the best meal from the dishes going round. In each of three rounds, deal 10, 9, 8 or 7 cards each to two,
  three, four or five players. All pick a dish at once, put it on their plates, and pass their hands to the left,
  until the hands are empty. Then score the plates as the cards say, and clear them.
  Of two dishes picked together, a sauce is served first, and a bigger bite before a smaller.

  Sweets are kept to the end. Players who tie for rolls or sweets share the points, rounded down; after a tie for
  the most rolls there is no second prize. If all have as many sweets, nobody scores for them, and with two
  players nobody loses points for them. The highest score wins, and the most sweets breaks a tie.

card:
  kind: {one_of: [fritter, slice, bun, roll, bite, sauce, tongs, sweet]}
  value: {min: 1, max: 3, optional: true}

cards:
  - {name: Fritter, kind: fritter, copies: 14, text: 5 points for each two.}
  - {name: Slice, kind: slice, copies: 14, text: 10 points for each three.}
  - {name: Bun, kind: bun, copies: 14, text: "1, 3, 6, 10 or 15 points for one to five."}
  - {name: Roll 1, kind: roll, value: 1, copies: 6, text: &roll "The most rolls score 6, the next most 3."}
  - {name: Roll 2, kind: roll, value: 2, copies: 12, text: *roll}
  - {name: Roll 3, kind: roll, value: 3, copies: 8, text: *roll}
  - {name: Bite 1, kind: bite, value: 1, copies: 5, text: 1 point.}
  - {name: Bite 2, kind: bite, value: 2, copies: 10, text: 2 points.}
  - {name: Bite 3, kind: bite, value: 3, copies: 5, text: 3 points.}
  - {name: Sauce, kind: sauce, copies: 6, text: Triples your next bite.}
  - {name: Tongs, kind: tongs, copies: 4, text: "Later, pick two dishes and pass these on."}
  - {name: Sweet, kind: sweet, copies: 10, text: "At the end, the most score 6 and the fewest lose 6."}

zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner, ordered: false}
  belt: {per: player, seen_by: owner, ordered: false, help: The hand on its way to this player.}
  plate: {per: player, ordered: false}
  dipped: {per: player, shown: spread, when_empty: goes, help: Bites with their sauce.}
  sweets: {per: player, ordered: false}

variables:
  round: {default: 1}
  points: {per: player, help: From the rounds so far.}

shows:
  player: {Points: player.points, This round: meal(player)}

define:
  served(player, kind): player.plate where it.kind == kind
  rolls(player): sum(served(player, roll).value)
  most_rolls(players): players where rolls(it) > 0 and rolls(it) == max(rolls(p) for p in players)
  share(prize as number, player, players): prize // count(players) if player in players else 0
  best_order(cards): sorted(cards, 4 - it.value if it.kind == bite else 0)
  standing(player): "[score(player), count(player.sweets)]"

  deal: |
    for p in players: draw 12 - count(players) from deck to p.hand

  serve(player, card): |
    if card.kind == bite and served(player, sauce):
      move [first(served(player, sauce)), card] to player.dipped
    else:
      move card to (player.sweets if card.kind == sweet else player.plate)

  meal(player): |
    let sets = 5 * (count(served(player, fritter)) // 2) + 10 * (count(served(player, slice)) // 3)
    let buns = nth([0, 1, 3, 6, 10, 15], min(5, count(served(player, bun))) + 1)
    let bites = sum(served(player, bite).value) + 3 * sum(player.dipped.value)
    let best = most_rolls(players)
    let second = share(3, player, most_rolls(players - best)) if count(best) == 1 else 0
    return sets + buns + bites + share(6, player, best) + second

  play_round: |
    while players.hand:
      players together choose 1..(2 if served(it, tongs) else 1) dishes in it.hand asking "What do you take from the belt?":
        if count(dishes) == 2: move first(served(it, tongs)) to it.hand
        for dish in best_order(dishes): serve(it, dish)
        say "{it} takes {dishes}"
        move it.hand to it.left.belt
      for p in players: move p.belt to p.hand
    for p in players:
      say "{p} scores {meal(p)}"
      p.points += meal(p)
    move players.plate + players.dipped to out_of_play

setup: |
  move cards to deck
  shuffle deck
  deal

flow: |
  play_round
  while round < 3:
    round += 1
    deal
    play_round

score: |
  let most_sweets = players where count(it.sweets) == max(count(p.sweets) for p in players)
  let fewest_sweets = players where count(it.sweets) == min(count(p.sweets) for p in players)
  let dessert = share(6, me, most_sweets) - (share(6, me, fewest_sweets) if count(players) > 2 else 0)
  return me.points + (dessert if count(most_sweets) < count(players) else 0)
wins: all(players where standing(it) <= standing(me))

display:
  sort: [kind, value]

strategies:
  hungry:
    help: Takes the dish that is worth most now, and starts a set only while there is time to finish it.
    score:
      dishes: |
        let have = count(served(me, dishes.kind))
        let time = count(me.hand)
        if dishes.kind == bite: return 10 * dishes.value * (3 if served(me, sauce) else 1)
        if dishes.kind == roll: return 8 * dishes.value
        if dishes.kind == bun: return 12 + 10 * have if have < 5 else 0
        if dishes.kind == fritter: return 50 if have % 2 else 3 * time
        if dishes.kind == slice: return nth([3, 7, 100], have % 3 + 1) * (time if have % 3 < 2 else 1)
        if dishes.kind == sauce: return 0 if have else 5 * time
        return 19 if dishes.kind == sweet else time
smart: hungry

tests:
  - name: All pick before any dish is shown, and the hands go left
    players: 3
    given:
      seat 1: {hand: [Bun, Fritter]}
      seat 2: {hand: [Sweet, Slice]}
      seat 3: {hand: [Sauce, Tongs]}
    moves: [Bun, Sweet, {expect: not players.plate and not players.sweets}, Sauce]
    expect:
      - card("Bun") in seat(1).plate and card("Sweet") in seat(2).sweets
      - card("Fritter") in seat(2).hand and card("Slice") in seat(3).hand and card("Tongs") in seat(1).hand

  - name: Tongs take two dishes and are passed on, and a sauce triples one bite only
    players: 2
    given:
      seat 1: {hand: [Sauce, Bite 3], plate: [Tongs, Bite 1]}
      seat 2: {hand: [Bun, Bite 2]}
    moves: [Sauce, Bite 3, Bun, Bite 2, Tongs]
    expect:
      - seat(1).points == 1 + 9 + 2 and seat(2).points == 1

  - name: Only whole sets score, and buns stop at five
    players: 2
    given:
      seat 1: {hand: [Fritter], plate: [Fritter, Fritter, Slice, Slice, Slice, Slice, Slice]}
      seat 2: {hand: [Bun], plate: [Bun, Bun, Bun, Bun, Bun, Sauce]}
    moves: [Fritter, Bun]
    expect:
      - seat(1).points == 15 and seat(2).points == 15
      - all(players where count(it.hand) == 10 and not it.plate)

  - name: The most rolls score 6, and a tie for second shares 3
    given:
      seat 1: {hand: [Roll 3]}
      seat 2: {hand: [Roll 2]}
      seat 3: {hand: [Roll 1], plate: [Roll 1]}
      seat 4: {hand: [Roll 1]}
    moves: [Roll 3, Roll 2, Roll 1, Roll 1]
    expect:
      - players.points == [6, 1, 1, 0]

  - name: A tie for the most rolls leaves no second prize
    players: 3
    given:
      seat 1: {hand: [Roll 3]}
      seat 2: {hand: [Roll 3]}
      seat 3: {hand: [Roll 2]}
    moves: [Roll 3, Roll 3, Roll 2]
    expect:
      - players.points == [3, 3, 0]

  - name: The most sweets score 6, the fewest share the loss, and sweets break a tie
    players: 3
    given:
      round: 3
      seat 1: {hand: [Sweet], points: 10}
      seat 2: {hand: [Sauce], points: 19}
      seat 3: {hand: [Sauce], points: 10}
    moves: [Sweet, Sauce, Sauce]
    expect:
      - (score(p) for p in players) == [16, 16, 7]
      - seat 1 wins
      - seat 2 loses

  - name: With two players the fewest sweets lose nothing
    players: 2
    given: {round: 3, seat 1: {hand: [Sweet]}, seat 2: {hand: [Sauce]}}
    moves: [Sweet, Sauce]
    expect:
      - score(seat(1)) == 6 and score(seat(2)) == 0

  - name: Equal sweets score nothing
    players: 2
    given: {round: 3, seat 1: {hand: [Sweet]}, seat 2: {hand: [Sweet]}}
    moves: [Sweet, Sweet]
    expect: [score(seat(1)) == 0, seat 1 wins, seat 2 wins]

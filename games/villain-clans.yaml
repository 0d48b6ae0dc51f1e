gamedef: 1
game: villain-clans
title: Villain Clans
players: {min: 2, max: 12, default: 4}
packs:
  - packs/villain-clans/revenge.yaml
library:
  - packs/villain-clans/original.yaml
  - packs/villain-clans/wild-places.yaml
  - packs/villain-clans/bad-company.yaml

rules: |
  Collect whole clans of six villains. Whoever lays down the most clans wins.

  Setup
  Seven clans seat up to six players; more players need one clan more than there are players. Shuffle the
  clans together, and deal six cards each, or eight with two players. The rest is the stock. Seat 1
  starts, and play goes to the left.

  Your turn
  Ask one player who has cards for a card you lack, from a clan you hold a card of. If they have it, they
  hand it over and you ask again. If not, draw from the stock. Draw the very card you asked for, and you
  show it and ask again; otherwise your turn is over.

  When you hold all six of a clan, however you came by them, call "Villain Clan!", lay it down, draw six
  cards and keep playing. A clan that is dealt whole is laid down in this way before the first turn.

  If your hand is empty, draw a card before you ask; with no stock either, you are skipped. If nobody else
  holds a card, draw one instead of asking.

  The end
  The game ends when every clan has been laid down. The most clans wins, and a tie is shared.

card:
  number:
    min: 1
    max: 6
    help: The villain's place in the clan.
  traits:
    type: text
    list: true
    help: What is true of the villain, such as "flies". Who am I? asks about these.

groups:
  clans:
    each: clan

display:
  sort: [number]

layout:
  design: family
  flavor: traits
  icons:
    Pirates: anchor
    Witches: hat
    Monsters: claw
    Tyrants: crown
    Undead: skull
    Mad Scientists: flask
    Tricksters: mask
    Water Spirits: wave
    Giants: tower
    Goblins: eye
    Bad Neighbours: key
    Automatons: gear
    Highwaymen: sword
    Villain Clans: mask

checks:
  - for: [clan in clans, n in 1..6]
    require: n in clan.cards.number
    why: "{clan} has {count(clan.cards)} members; number {n} is missing."
  - for: [clan in clans, n in 1..6]
    require: count(members_numbered(clan, n)) <= 1
    why: "{clan} has more than one number {n}: {members_numbered(clan, n)}."
  - require: count(clans) >= 7
    why: "A deck needs at least 7 clans; this one has {count(clans)}."
  - require: count(clans) > count(players) or count(players) < 7
    why: "{count(players)} players need at least {count(players) + 1} clans; this deck has {count(clans)}."

zones:
  stock:
    seen_by: nobody
    when_empty: goes
    help: The face-down cards that nobody was dealt.
  hand:
    per: player
    seen_by: owner
    ordered: false
  laid_down:
    per: player
    ordered: false
    help: Your completed clans.

variables:
  still_my_turn:
    type: truth
    shown: false
    help: Whether the player gets to ask again.

shows:
  player: {Clans: score(player)}

define:
  members_numbered(clan, n as number): clan.cards where it.number == n
  held(player, clan): player.hand where it.clan == clan
  complete_clans(player): clans where count(held(player, it)) == 6
  hand_size: 8 if count(players) == 2 else 6

  lay_down(player, clan): |
    say "{player} calls 'Villain Clan!' and lays down the {clan}."
    move held(player, clan) to player.laid_down
    draw 6 from stock to player.hand

  lay_down_clans(player): |
    while complete_clans(player):
      lay_down(player, first(complete_clans(player)))
      still_my_turn = true

actions:
  ask:
    label: ask {target} for {card} ({card.clan} {card.number})
    help: Ask a player for one card of a clan that you hold, by its name or its clan and number.
    choose:
      card: cards
      target: opponents
    ask: {card: Which villain do you ask for?, target: Whom do you ask?}
    require:
      - rule: held(me, card.clan)
        why: "You hold none of the {card.clan}."
      - rule: card not in me.hand
        why: "You hold {card} already."
      - rule: target.hand
        why: "{target} has no cards."
    do: |
      if announce(card in target.hand):
        say "{target} hands over {card}."
        move card to me.hand
        still_my_turn = true
      else:
        say "{target} doesn't have {card}."
        draw 1 from stock to me.hand
        if announce(card in me.hand):
          say "{me} draws {card} after all!"
          still_my_turn = true

setup: |
  move cards to stock
  shuffle stock
  for p in players:
    draw hand_size from stock to p.hand

flow: |
  for p in players:
    lay_down_clans(p)
  take turns until not stock and not any(players where it.hand):
    still_my_turn = true
    while still_my_turn and (me.hand or stock):
      still_my_turn = false
      if not me.hand:
        draw 1 from stock to me.hand
      if any(opponents where it.hand):
        act ask
      else:
        draw 1 from stock to me.hand
      lay_down_clans(me)

score: |
  let clans_laid_down = count(me.laid_down) // 6
  return clans_laid_down

strategies:
  good_memory:
    help: Asks for the card it is surest of, and prefers the clans it has most of.
    score:
      ask: chance(card in target.hand) * (4 + count(held(me, card.clan)))
smart: good_memory

tests:
  - name: Four players get six cards each
    expect:
      - all(players where count(it.hand) == 6)
      - count(stock) == 18

  - name: Two players get eight cards each
    players: 2
    expect:
      - all(players where count(it.hand) == 8)
      - count(stock) == 26

  - name: You must hold the clan, lack the card, and ask someone who has cards
    players: 3
    given:
      seat 1: {hand: [Captain Barnacle]}
      seat 2: {hand: [Hexabella]}
      seat 3: {hand: []}
    moves:
      - refused: ask seat 2 for Hexabella (Witches 5)
        why: You hold none of the Witches.
      - refused: ask seat 2 for Captain Barnacle (Pirates 1)
        why: already
      - refused: ask seat 3 for Cutlass Kate (Pirates 2)
        why: has no cards

  - name: Ask by name or by clan and number, and after a hit ask anyone again
    players: 3
    given:
      seat 1: {hand: [Captain Barnacle]}
      seat 2: {hand: [Cutlass Kate, Hexabella]}
      seat 3: {hand: [Shanty Sam, Gnashgullet]}
    moves:
      - ask seat 2 for Cutlass Kate
      - ask seat 3 for Pirates 3
    expect:
      - count(seat(1).hand) == 3
      - seat 1 to move

  - name: A miss draws a card and ends the turn
    players: 2
    given:
      seat 1: {hand: [Captain Barnacle]}
      seat 2: {hand: [Hexabella]}
      stock: [Cutlass Kate, Shanty Sam]
    moves:
      - ask seat 2 for Cutlass Kate
    expect:
      - card("Shanty Sam") in seat(1).hand
      - seat 2 to move

  - name: Drawing the card you asked for keeps the turn
    players: 2
    given:
      seat 1: {hand: [Captain Barnacle]}
      seat 2: {hand: [Hexabella]}
      stock: [Shanty Sam, Cutlass Kate]
    moves:
      - ask seat 2 for Cutlass Kate
    expect:
      - seat 1 to move

  - name: A miss ends the turn when the stock is empty
    players: 2
    given:
      seat 1: {hand: [Captain Barnacle]}
      seat 2: {hand: [Hexabella]}
      stock: []
    moves:
      - ask seat 2 for Cutlass Kate
    expect:
      - count(seat(1).hand) == 1
      - seat 2 to move

  - name: A whole clan is laid down for six new cards
    players: 2
    given:
      seat 1: {hand: [Captain Barnacle, Cutlass Kate, Shanty Sam, Doubloon Dolores, Bosun Sharkfin]}
      seat 2: {hand: [Admiral Albatross, Hexabella]}
    moves:
      - ask seat 2 for Admiral Albatross
    expect:
      - score(seat(1)) == 1
      - count(seat(1).hand) == 6
      - seat 1 to move

  - name: A clan completed by a lucky draw keeps the turn, and draws what is left
    players: 2
    given:
      seat 1: {hand: [Captain Barnacle, Cutlass Kate, Shanty Sam, Doubloon Dolores, Bosun Sharkfin, Gnashgullet]}
      seat 2: {hand: [Hexabella]}
      stock: [Count Pallor, Admiral Albatross]
    moves:
      - ask seat 2 for Thunderhoof
    expect:
      - score(seat(1)) == 1
      - count(seat(1).hand) == 2
      - seat 1 to move

  - name: The six new cards may complete another clan
    players: 2
    given:
      seat 1: {hand: [Captain Barnacle, Cutlass Kate, Shanty Sam, Doubloon Dolores, Bosun Sharkfin]}
      seat 2: {hand: [Admiral Albatross, Gnashgullet]}
      stock: [Count Pallor, Mother Manyfaces,
              Granny Nettle, Broomstick Bess, The Bog Sister, Old Tom Toadflax, Hexabella]
    moves:
      - ask seat 2 for Admiral Albatross
    expect:
      - score(seat(1)) == 2
      - card("Count Pallor") in seat(1).hand

  - name: Clans complete in the deal are laid down in seat order, before the first turn
    players: 3
    given:
      seat 1: {hand: [Gnashgullet]}
      seat 2:
        hand: [Captain Barnacle, Cutlass Kate, Shanty Sam, Doubloon Dolores, Bosun Sharkfin, Admiral Albatross]
      seat 3:
        hand: [Granny Nettle, Broomstick Bess, The Bog Sister, Old Tom Toadflax, Hexabella, Mother Manyfaces]
      stock: [Count Pallor]
    expect:
      - score(seat(2)) == 1 and score(seat(3)) == 1
      - card("Count Pallor") in seat(2).hand
      - seat 1 to move

  - name: An empty hand draws one card and goes on
    players: 2
    given:
      seat 1: {hand: []}
      seat 2: {hand: [Hexabella]}
      stock: [Shanty Sam, Cutlass Kate]
    expect:
      - count(seat(1).hand) == 1
      - seat 1 to move

  - name: An empty hand is skipped when the stock is empty too
    players: 3
    given:
      seat 1: {hand: []}
      seat 2: {hand: [Hexabella]}
      seat 3: {hand: [Granny Nettle]}
      stock: []
    expect:
      - seat 2 to move

  - name: With nobody to ask, you draw one card and your turn ends
    players: 2
    given:
      seat 1: {hand: [Captain Barnacle]}
      seat 2: {hand: []}
      stock: [Gnashgullet, Hexabella, Cutlass Kate]
    expect:
      - count(seat(1).hand) == 2
      - seat 2 to move

  - name: With nobody to ask, a draw that completes a clan keeps the turn
    players: 2
    given:
      seat 1: {hand: [Captain Barnacle, Cutlass Kate, Shanty Sam, Doubloon Dolores, Bosun Sharkfin]}
      seat 2: {hand: []}
      stock: [Gnashgullet, Thunderhoof, Count Pallor, Drowned Ned, King Grabbald, Prince Tantrum,
              Hornswoggle, Miss Magpie, Hexabella, Admiral Albatross]
    expect:
      - score(seat(1)) == 1
      - count(seat(1).hand) == 7
      - seat 2 to move

  - name: The game ends with the last clan, and ties share the win
    players: 3
    given:
      seat 1: {hand: [Captain Barnacle, Cutlass Kate, Shanty Sam, Doubloon Dolores, Bosun Sharkfin]}
      seat 2:
        hand: [Admiral Albatross]
        laid_down: [Granny Nettle, Broomstick Bess, The Bog Sister, Old Tom Toadflax, Hexabella, Mother Manyfaces]
      seat 3: {hand: []}
      stock: []
    moves:
      - ask seat 2 for Admiral Albatross
    expect:
      - game over
      - seat 1 wins
      - seat 2 wins
      - seat 3 loses

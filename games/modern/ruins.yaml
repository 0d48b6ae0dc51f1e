gamedef: 1
game: ruins
title: Ruins
players: 2

rules: |
  Send treks to five ruins, but start only those that will pay their way.

  Each colour has the numbers 2 to 10 and three stakes. You hold eight cards. On your turn, play a card
  to your trek of its colour, or discard it to the dump of its colour. A trek only climbs: its stakes
  come first, then ever higher numbers.

  Then draw from the deck, or take the top card of any dump, except the card you just discarded. The
  game ends when the last card of the deck is drawn.

  A trek that you started is worth its numbers less 20. One stake doubles that gain or loss, two treble
  it, and three make it fourfold. A trek of eight cards or more then earns 20. The higher total wins.

card:
  colour: {one_of: [red, yellow, green, blue, white]}
  number: {min: 0, max: 10}

cards:
  - {name: "{colour} stake", number: 0, for_each: {colour: red..white}, copies: 3}
  - {name: "{colour} {number}", for_each: {colour: red..white, number: 2..10}}

display: {sort: [colour, number], colors: {red: red, yellow: yellow, green: green, blue: blue, white: white}}

zones:
  deck: {seen_by: nobody}
  dump: {per: colour, shown: pile}
  hand: {per: player, seen_by: owner, ordered: false}
  trek: {per: [player, colour], shown: spread}

variables:
  just_dumped: {type: card, optional: true, resets: turn, help: The card that may not be taken back.}

define:
  stakes(cards): count(cards where it.number == 0)
  worth(cards): (sum(cards.number) - 20) * (1 + stakes(cards)) + (20 if count(cards) >= 8 else 0)

actions:
  play:
    help: Add a card to your trek of its colour.
    tap: trek
    choose: {card: me.hand}
    ask: {card: Which card joins its trek?}
    require:
      - rule: all(me.trek[card.colour] where it.number <= card.number)
        why: "A trek only climbs, and yours has reached {top(me.trek[card.colour])}."
    do: move card to me.trek[card.colour]
  discard:
    help: Put a card on the dump of its colour, where either player may take it later.
    tap: dump
    choose: {card: me.hand}
    ask: {card: Which card do you discard?}
    do: |
      move card to dump[card.colour]
      just_dumped = card

setup: |
  move cards to deck
  shuffle deck
  for p in players:
    draw 8 from deck to p.hand

flow: |
  take turns until not deck:
    act play, discard
    choose source in [deck] + (dump where it and top(it) != just_dumped) asking "Where do you draw from?":
      draw 1 from source to me.hand

score: sum(worth(trek) for trek in me.trek where trek)

strategies:
  climber:
    help: Climbs by small steps in the colours it is rich in, and dumps what it can't use.
    score:
      play: |
        let trek = me.trek[card.colour]
        let held = me.hand where it.colour == card.colour and it.number >= max([0] + trek.number)
        if not trek and sum(held.number) + count(deck) // 4 < (28 if card.number == 0 else 24):
          return -50
        let skipped = sum(c.number for c in held where c.number < card.number)
        return 4 - skipped - (card.number - max([1] + trek.number)) * count(deck) // 30
      discard: |
        let useless = any(me.trek[card.colour] where it.number > card.number)
        return 0 if useless else -sum(c.number for c in me.hand + me.trek[card.colour] where c.colour == card.colour) // 3
      source: |
        if source == deck:
          return 1
        let trek = me.trek[top(source).colour]
        return 2 if trek and top(source).number > top(trek).number else 0
smart: climber

tests:
  - name: Stakes come first, and a trek only climbs
    given:
      seat 1: {hand: [red stake, red stake, red 4, red 6, blue 2], red trek: [red stake]}
      seat 2: {hand: [green stake, green 3, green 9], green trek: [green 5]}
    moves:
      - play red stake
      - deck
      - {refused: play green stake, why: only climbs}
      - {refused: play green 3, why: has reached green 5}
      - play green 9
    expect:
      - count(seat(1).trek[red]) == 2 and count(seat(2).trek[green]) == 2

  - name: You can't take back your discard, but your rival can take it
    given:
      blue dump: [blue 7]
      seat 1: {hand: [red 4]}
      seat 2: {hand: [green 3]}
    moves:
      - discard red 4
      - refused: red dump
      - refused: white dump
      - blue dump
      - play green 3
      - red dump
    expect:
      - card("blue 7") in seat(1).hand and card("red 4") in seat(2).hand

  - name: The last card ends the game; stakes multiply losses too, but not the bonus for eight cards
    given:
      deck: [white 2]
      seat 1:
        hand: [red 10]
        red trek: [red stake, red stake, red 2, red 3, red 5, red 7, red 8]
        blue trek: [blue stake]
      seat 2: {hand: [], green trek: [green 4, green 6, green 7], yellow trek: [yellow stake, yellow 9]}
    moves: [play red 10, deck]
    expect:
      - game over
      - score(seat(1)) == (35 - 20) * 3 + 20 - 20 * 2
      - score(seat(2)) == (17 - 20) + (9 - 20) * 2
      - seat 1 wins

gamedef: 1
pack: classic
for: villains

villains:
  - name: Maleficent
    hero: Aurora
    cards:
      - name: Powerful Curse
        copies: 2
        text: The highest numbers showing on the piles, yours too, are discarded.
        effect: |
          move showing where it.number == max(showing.number) to spent

  - name: Jafar
    hero: Aladdin
    cards:
      - name: Hypnotize
        copies: 2
        text: Take the top card of an opponent's pile into your hand.
        effect: |
          choose victim in opponents where victim.pile asking "Whose top card do you take?":
            move top(victim.pile) to me.hand

  - name: Captain Hook
    hero: Peter Pan
    cards:
      - name: Meddling
        copies: 2
        text: Turn over the top card of every pile.
        effect: flip tops

  - name: Scar
    hero: Simba
    cards:
      - name: No Escape
        copies: 2
        text: Each opponent lays out a random card from their hand, and must use it next.
        effect: |
          for p in opponents:
            move random(p.hand) to p.forced

  - name: Ursula
    hero: Ariel
    cards:
      - name: Whirlpool
        copies: 2
        text: Every pile passes its top card to the left, or to the right.
        effect: |
          choose way in ["left", "right"] asking "Which way do the top cards go?":
            for card in tops:
              let giver = card.holder
              move card to (giver.left if way == "left" else giver.right).pile

  - name: Cruella de Vil
    hero: Pongo
    cards:
      - name: Swipe
        copies: 2
        text: Swap the top card of your pile with the top card of an opponent's.
        effect: |
          if me.pile:
            choose victim in opponents where victim.pile asking "With whom do you swap top cards?":
              swap top(me.pile) with top(victim.pile)
          else:
            say "{me} has no card to swap."

tests:
  - name: Everyone starts with a numbered card showing and a hand of four
    players: 6
    expect:
      - all(players where top(it.pile) in showing and count(it.hand) == 4 and count(it.deck) == 15)
      - count(distinct(players.villain)) == 6
      - seat 1 to move

  - name: Without specials a deck is 18 cards, in the same three colours for everyone
    options: {specials: false}
    expect:
      - all(players where count(it.deck + it.hand + it.pile) == 18)
      - count(distinct(players.deck.color)) == 3

  - name: A card that fits a neighbour must go there, and you choose if it fits both
    players: 4
    pick: [Jafar, Scar, Ursula, Maleficent]
    given:
      seat 1: {hand: [red 3], pile: [red 1]}
      seat 2: {pile: [red 5]}
      seat 3: {pile: [red 6]}
      seat 4: {pile: [green 3]}
    moves:
      - refused: play red 3 on seat 1
        why: must go there
      - refused: play red 3 on seat 3
        why: not your neighbour
      - play red 3 on seat 4
    expect:
      - count(seat(4).pile) == 2
      - count(seat(1).hand) == 4
      - seat 2 to move

  - name: A pile across the table doesn't stop you playing at home
    players: 4
    pick: [Jafar, Scar, Ursula, Maleficent]
    given:
      seat 1: {hand: [red 3, purple 2], pile: [red 1]}
      seat 2: {pile: [green 5]}
      seat 3: {pile: [red 6]}
      seat 4: {pile: [green 4]}
    moves:
      - refused: play purple 2 on seat 1
        why: matches neither
      - play red 3 on seat 1
    expect:
      - score(seat(1)) == 4

  - name: Any number goes on your own hero, but none on a neighbour's
    players: 2
    pick: [Jafar, Scar]
    given:
      seat 1: {hand: [red 3], pile: [green 1 face down]}
      seat 2: {pile: [red 3 face down]}
    moves:
      - refused: play red 3 on seat 2
      - play red 3 on seat 1
    expect:
      - top(seat(1).pile).face_up

  - name: Any number goes on your own power card or empty pile, but none on a neighbour's
    players: 2
    pick: [Jafar, Scar]
    given:
      seat 1: {hand: [red 3], pile: [Hypnotize]}
      seat 2: {hand: [green 2], pile: []}
    moves:
      - refused: play red 3 on seat 2
      - play red 3 on seat 1
      - play green 2 on seat 2
    expect:
      - count(seat(1).pile) == 2
      - count(seat(2).pile) == 1

  - name: Any card can be hidden, a power card too
    players: 2
    pick: [Jafar, Scar]
    given:
      seat 1: {hand: [Hypnotize], pile: [red 1, red 2]}
      seat 2: {hand: [red 4]}
    moves:
      - hide Hypnotize
      - hide red 4
    expect:
      - score(seat(1)) == 2
      - not top(seat(2).pile).face_up
      - not spent

  - name: A power card face up on a pile fits nothing, scores nothing and is not a hero
    players: 2
    pick: [Jafar, Scar]
    given:
      seat 1: {hand: [red 3], pile: [green 5]}
      seat 2: {pile: [red 1, No Escape]}
    moves:
      - refused: play red 3 on seat 2
    expect:
      - score(seat(2)) == 1

  - name: Powerful Curse discards every highest top, yours too, and nothing beneath
    players: 4
    pick: [Maleficent, Scar, Ursula, Jafar]
    given:
      seat 1: {hand: [Powerful Curse], pile: [red 5]}
      seat 2: {pile: [red 5, green 5]}
      seat 3: {pile: [red 6, red 4]}
      seat 4: {pile: [red 6 face down]}
    moves:
      - cast Powerful Curse
    expect:
      - not seat(1).pile
      - top(seat(2).pile).color == red
      - count(seat(3).pile) == 2
      - count(seat(4).pile) == 1
      - count(spent) == 3

  - name: Powerful Curse may be cast when no number shows
    players: 2
    pick: [Maleficent, Scar]
    given:
      seat 1: {hand: [Powerful Curse], pile: []}
      seat 2: {pile: [red 6 face down]}
    moves:
      - cast Powerful Curse
    expect:
      - count(spent) == 1
      - seat 2 to move

  - name: Hypnotize takes a top card, either side up, as an ordinary hand card
    players: 3
    pick: [Jafar, Scar, Ursula]
    given:
      seat 1: {hand: [Hypnotize, red 1, red 2, red 3]}
      seat 2: {pile: [green 1, green 6 face down]}
      seat 3: {pile: []}
    moves:
      - cast Hypnotize
      - refused: seat 3
      - seat 2
    expect:
      - card("Scar/green 6") in seat(1).hand
      - count(seat(1).hand) == 4
      - count(seat(2).pile) == 1

  - name: Hypnotize does nothing if no opponent has a pile
    players: 2
    pick: [Jafar, Scar]
    given:
      seat 1: {hand: [Hypnotize]}
      seat 2: {pile: []}
    moves:
      - cast Hypnotize
    expect:
      - seat 2 to move

  - name: An effect belongs to its card, whoever casts it
    players: 2
    pick: [Jafar, Scar]
    given:
      seat 1: {hand: [Scar/No Escape]}
    moves:
      - cast No Escape
    expect:
      - count(seat(2).forced) == 1
      - not seat(1).forced

  - name: Meddling turns every top card over, and a power it turns up does nothing
    players: 4
    pick: [Captain Hook, Scar, Ursula, Jafar]
    given:
      seat 1: {hand: [Meddling], pile: [red 1, red 2]}
      seat 2: {pile: [No Escape face down]}
      seat 3: {pile: [red 6 face down]}
      seat 4: {pile: []}
    moves:
      - cast Meddling
    expect:
      - first(seat(1).pile).face_up and not top(seat(1).pile).face_up
      - top(seat(2).pile).face_up
      - score(seat(3)) == 6
      - not players.forced

  - name: Swipe swaps top cards only, and each keeps the side it shows
    players: 3
    pick: [Cruella de Vil, Scar, Ursula]
    given:
      seat 1: {hand: [Swipe], pile: [red 2, red 1 face down]}
      seat 2: {pile: [green 4, green 6]}
      seat 3: {pile: []}
    moves:
      - cast Swipe
      - refused: seat 3
      - seat 2
    expect:
      - score(seat(1)) == 8
      - first(seat(2).pile).number == 4
      - not top(seat(2).pile).face_up

  - name: Swipe offers no choice if your own pile is empty
    players: 2
    pick: [Cruella de Vil, Scar]
    given:
      seat 1: {hand: [Swipe], pile: []}
    moves:
      - cast Swipe
    expect:
      - seat 2 to move
      - count(seat(2).pile) == 1

  - name: No Escape lays out a card of each opponent's, drawn blind, which they must use
    players: 3
    pick: [Scar, Jafar, Ursula]
    given:
      seat 1: {hand: [No Escape]}
      seat 2: {hand: [red 1]}
    moves:
      - cast No Escape
      - expect: seat 2 to move
      - expect: not seat(1).forced and count(seat(3).forced) == 1 and count(seat(3).hand) == 3
      - hide red 1
    expect:
      - not seat(2).forced

  - name: Laid-out cards are used one a turn, in any way, and don't count toward the hand
    players: 2
    pick: [Jafar, Scar]
    given:
      seat 1: {forced: [red 1, red 2, Hypnotize], hand: [green 5], pile: [red 6]}
      seat 2: {hand: [green 1, green 2], pile: []}
    moves:
      - refused: hide green 5
      - cast Hypnotize
      - expect: count(seat(1).hand) == 4 and count(seat(1).forced) == 2
      - hide green 1
      - play red 2 on seat 1
      - hide green 2
      - refused: hide green 5
      - hide red 1
    expect:
      - not seat(1).forced

  - name: Whirlpool passes all tops at once, and they keep the side they show
    players: 3
    pick: [Ursula, Scar, Jafar]
    given:
      seat 1: {hand: [Whirlpool], pile: [red 1, red 2]}
      seat 2: {pile: [green 6 face down]}
      seat 3: {pile: []}
    moves:
      - cast Whirlpool
      - left
    expect:
      - count(seat(1).pile) == 1
      - score(seat(2)) == 2
      - not top(seat(3).pile).face_up

  - name: Whirlpool can go right
    players: 3
    pick: [Ursula, Scar, Jafar]
    given:
      seat 1: {hand: [Whirlpool], pile: [red 1]}
      seat 2: {pile: [red 2]}
      seat 3: {pile: [red 3]}
    moves:
      - cast Whirlpool
      - right
    expect:
      - score(seat(1)) == 2 and score(seat(2)) == 3 and score(seat(3)) == 1

  - name: Whirlpool asks for a direction even with two players
    players: 2
    pick: [Ursula, Scar]
    given:
      seat 1: {hand: [Whirlpool], pile: [red 1]}
      seat 2: {pile: [red 2]}
    moves:
      - cast Whirlpool
      - expect: seat 1 to move
      - right
    expect:
      - score(seat(1)) == 2 and score(seat(2)) == 1

  - name: A player with no cards is skipped, their pile stays in play, and ties share the win
    players: 2
    pick: [Jafar, Scar]
    given:
      seat 1: {hand: [], deck: [], pile: [red 2]}
      seat 2: {hand: [red 3], deck: [], pile: [green 5]}
    moves:
      - expect: seat 2 to move
      - play red 3 on seat 1
    expect:
      - game over
      - seat 1 wins
      - seat 2 wins

  - name: With no heroes every number scores
    players: 2
    pick: [Jafar, Scar]
    given:
      seat 1:
        pile: [red 1, red 2, red 3, red 4, red 5, red 6]
    expect:
      - score(seat(1)) == 21

  - name: With 4 heroes the 4s are worthless
    players: 2
    pick: [Jafar, Scar]
    given:
      seat 1:
        pile: [red 1, red 2, red 3, red 4, red 5, red 6,
               green 1 face down, green 2 face down, green 3 face down, green 4 face down]
    expect:
      - score(seat(1)) == 17

  - name: With 6 heroes the 6s are worthless
    players: 2
    pick: [Jafar, Scar]
    given:
      seat 1:
        pile: [red 1, red 2, red 3, red 4, red 5, red 6,
               green 1 face down, green 2 face down, green 3 face down, green 4 face down,
               green 5 face down, green 6 face down]
    expect:
      - score(seat(1)) == 15

  - name: With 7 heroes the 6s and the 1s are worthless
    players: 2
    pick: [Jafar, Scar]
    given:
      seat 1:
        pile: [red 1, red 2, red 3, red 4, red 5, red 6,
               green 1 face down, green 2 face down, green 3 face down, green 4 face down,
               green 5 face down, green 6 face down, purple 1 face down]
    expect:
      - score(seat(1)) == 14

  - name: With 8 heroes the 6s and the 2s are worthless
    players: 2
    pick: [Jafar, Scar]
    given:
      seat 1:
        pile: [red 1, red 2, red 3, red 4, red 5, red 6,
               green 1 face down, green 2 face down, green 3 face down, green 4 face down,
               green 5 face down, green 6 face down, purple 1 face down, purple 2 face down]
    expect:
      - score(seat(1)) == 13

  - name: With 12 heroes only the 6s are worthless
    players: 2
    pick: [Jafar, Scar]
    given:
      seat 1:
        pile: [red 1, red 2, red 3, red 4, red 5, red 6,
               green 1 face down, green 2 face down, green 3 face down, green 4 face down,
               green 5 face down, green 6 face down, purple 1 face down, purple 2 face down,
               purple 3 face down, purple 4 face down, purple 5 face down, purple 6 face down]
    expect:
      - score(seat(1)) == 15

  - name: From 13 heroes on only the 6s are worthless
    players: 2
    pick: [Jafar, Scar]
    given:
      seat 1:
        pile: [red 1, red 2, red 3, red 4, red 5, red 6,
               green 1 face down, green 2 face down, green 3 face down, green 4 face down,
               green 5 face down, green 6 face down, purple 1 face down, purple 2 face down,
               purple 3 face down, purple 4 face down, purple 5 face down, purple 6 face down,
               Hypnotize face down]
    expect:
      - score(seat(1)) == 15

gamedef: 1
game: fizzle
title: Fizzle
players: {min: 2, max: 5, default: 4}

rules: |
  Be the last player left. Each starts with seven cards and a Cutter. Up to two more Cutters go into the deck, with
  one Bomb fewer than there are players.

  On your turn play any tricks, and any pairs of like pets; a pair steals a card at random. Then take the top card
  of the deck. If it is a Bomb, spend a Cutter and put the Bomb back wherever you like, in secret. With no Cutter,
  you are out.

  Before a trick or a pair works, each other player in turn may play a Veto to stop it. A Veto can be vetoed too.

card:
  kind: {one_of: [bomb, cutter, veto, trick, pet], default: trick}
  effect: {type: script, optional: true}

cards:
  - {name: Bomb, kind: bomb, copies: 4, text: "You are out, unless you have a Cutter."}
  - {name: Cutter, kind: cutter, copies: 6, text: Puts a Bomb that you take back in the deck.}
  - {name: Veto, kind: veto, copies: 5, text: "Stops a trick, a pair or a Veto."}
  - {name: Dodge, copies: 4, text: Take one card fewer., effect: me.owed -= 1}
  - name: Shove
    copies: 4
    text: Take no card. The next player takes two, and any that were shoved on you.
    effect: |
      me.next.owed = 2 + (me.owed if shoved else 0)
      me.owed = 0
  - {name: Peek, copies: 5, text: See the top three cards., effect: "show top(deck, 3) to me"}
  - {name: Stir, copies: 4, text: Shuffle the deck., effect: shuffle deck}
  - name: Beg
    copies: 4
    text: A player gives you a card of their choice.
    effect: |
      choose giver in opponents where giver.hand asking "Whom do you beg from?":
        giver secretly choose gift in giver.hand asking "Which card do you give {me}?": move gift to me.hand
  - {name: "Pet {n}", kind: pet, copies: 4, for_each: {n: 1..5}, text: A pair steals a card.}

zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner, ordered: false}
  discards: {shown: pile}

variables:
  owed: {per: player, logged: false, help: Cards to take before the turn ends.}
  shoved: {type: truth, shown: false, help: Whether this turn follows a Shove.}

define:
  vetoed(player) as truth: |
    for p in players_from(player) where p != player and not p.eliminated:
      p may choose answer in p.hand where answer.kind == veto asking "Do you veto the {top(discards)} of {player}?":
        move answer to discards
        return not vetoed(p)
    return false

actions:
  play:
    help: Play a trick.
    choose: {card: me.hand where it.kind == trick}
    ask: {card: Which trick do you play?}
    do: |
      move card to discards
      if not vetoed(me): run card.effect
  pair:
    label: pair {card} to rob {victim}
    help: Play two like pets to steal a card.
    choose: {card: me.hand where it.kind == pet, victim: opponents where it.hand}
    ask: {card: Which pair do you play?, victim: Whom do you rob?}
    require: {rule: count(me.hand where it.name == card.name) >= 2, why: "You need two of {card}."}
    do: |
      move first(me.hand where it.name == card.name, 2) to discards
      if not vetoed(me): draw 1 from victim.hand to me.hand
  take:
    help: Take the top card of the deck.
    tap: deck
    do: |
      me.owed -= 1
      if not announce(top(deck).kind == bomb):
        draw 1 from deck to me.hand
      elif announce(any(me.hand where it.kind == cutter)):
        say "{me} takes a Bomb, and cuts its fuse"
        move first(me.hand where it.kind == cutter) to discards
        secretly choose depth in 0..count(deck) - 1 asking "Under how many cards does the Bomb go?":
          secretly move top(deck) into deck at depth
      else:
        say "{me} takes a Bomb, and is out"
        move me.hand + top(deck) to discards
        me.eliminated = true

setup: |
  move cards where it.kind not in [bomb, cutter] to deck
  shuffle deck
  for p in players:
    draw 7 from deck to p.hand
    move first(out_of_play where it.kind == cutter) to p.hand
  move first(out_of_play where it.kind == cutter, 2) to deck
  move first(out_of_play where it.kind == bomb, count(players) - 1) to deck
  shuffle deck

flow: |
  take turns until count(players where not it.eliminated) == 1:
    shoved = me.owed > 0
    if not shoved: me.owed = 1
    while me.owed and not me.eliminated:
      act play, pair, take

wins: not me.eliminated

display:
  sort: [kind]

strategies:
  wary:
    help: Saves its tricks until a Bomb is likely, plays its pairs, and puts a Bomb back for the next player.
    score:
      take: 20 - chance(top(deck).kind == bomb)
      play: 0 if card.name in ["Dodge", "Shove"] else 25 if card.name == "Beg" else -5 if card.name == "Peek" else -30
      pair: 30 - count(victim.hand)
      answer: 1 if turn == me or turn.next == me else -1
      giver: -count(giver.hand)
      gift: position(gift.kind)
      depth: -abs(depth - me.owed)
smart: wary

tests:
  - name: A Cutter puts the Bomb back at the chosen depth
    players: 2
    given: {deck: [Stir, Peek, Bomb], seat 1: {hand: [Cutter]}, seat 2: {hand: []}}
    moves: [take, {refused: "3"}, "1", take]
    expect:
      - not seat(1).hand and card("Peek") in seat(2).hand
      - top(deck).kind == bomb and count(deck) == 2

  - name: Without a Cutter you are out, and the last player left wins
    players: 2
    given: {deck: [Bomb], seat 1: {hand: [Peek]}}
    moves: [take]
    expect: [seat 1 loses, seat 2 wins]

  - name: A Veto stops a trick, and everyone is asked whether or not they hold one
    players: 3
    given: {seat 1: {hand: [Dodge]}, seat 2: {hand: []}, seat 3: {hand: [Veto]}}
    moves: [play Dodge, pass, Veto, pass, pass]
    expect: [seat 1 to move, me.owed == 1, count(discards) == 2]

  - name: A vetoed Veto stops nothing
    players: 2
    given: {seat 1: {hand: [Dodge, Veto]}, seat 2: {hand: [Veto]}}
    moves: [play Dodge, Veto, Veto, pass]
    expect: [seat 2 to move, not seat(1).hand]

  - name: Shoves add up, and a Dodge spares only one card
    players: 2
    given: {seat 1: {hand: [Shove, Dodge]}, seat 2: {hand: [Shove]}}
    moves: [play Shove, pass, {expect: me.owed == 2}, play Shove, pass, {expect: me.owed == 4}, play Dodge, pass]
    expect: [seat 1 to move, me.owed == 3]

  - name: The last card of a Shove is passed on too
    players: 2
    given: {deck: [Bomb, Peek], seat 1: {hand: [Shove]}, seat 2: {hand: [Shove]}}
    moves: [play Shove, pass, take, play Shove, pass]
    expect: [seat 1 to move, me.owed == 3]

  - name: A player who is out is neither asked nor shoved
    players: 3
    given: {seat 1: {hand: [Shove]}, seat 2: {hand: [], eliminated: true}}
    moves: [play Shove, pass]
    expect: [seat 3 to move, me.owed == 2]

  - name: A pair steals a card, and a Beg is given one
    players: 2
    given: {seat 1: {hand: [Pet 1, Pet 1, Pet 2, Beg]}, seat 2: {hand: [Cutter, Stir]}}
    moves:
      - {refused: pair Pet 2 to rob seat 2, why: two of Pet 2}
      - play Beg
      - pass
      - seat 2
      - Stir
      - pair Pet 1 to rob seat 2
      - pass
    expect:
      - card("Cutter") in me.hand and card("Stir") in me.hand and count(me.hand) == 3

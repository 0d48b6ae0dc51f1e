gamedef: 1
game: intrigue
title: Intrigue
players: {min: 2, max: 6, default: 4}

rules: |
  Be the last player with a hidden card. Each starts with two cards and two coins; at a table of two, seat 1
  has only one coin. The court holds the rest of the fifteen cards, three of each role.

  On your turn do one thing. With ten coins or more you must topple.
  - Income: take 1 coin.
  - Aid: take 2. Anyone may block it as the banker.
  - Topple: pay 7, and a rival loses a card.
  - Tax, as the banker: take 3.
  - Stab, as the killer: pay 3, and a rival loses a card. They may block it as the matron.
  - Steal, as the pirate: take 2 from a rival. They may block it as the pirate or the envoy.
  - Exchange, as the envoy: draw two from the court, and put back any two.

  You may claim any role, to act or to block, whatever you hold. Each rival in turn may then challenge you,
  and you answer by showing a card. If it is that role, you swap it for a new one from the court, and the
  challenger loses a card. If not, you lose it, and your act or block fails and costs nothing.

  You choose which card to lose, and it stays face up.

card:
  role: {one_of: [banker, killer, pirate, envoy, matron]}

cards:
  - {name: "{role}", for_each: {role: banker..matron}, copies: 3}

zones:
  court: {seen_by: nobody}
  hand: {per: player, seen_by: owner, ordered: false}
  lost: {per: player, ordered: false}

variables:
  coins: {per: player, default: 2}
  claim: {type: role, optional: true, resets: turn, help: The role last claimed in this turn.}

define:
  alive: players where not it.eliminated
  rivals(player): players_from(player) where it != player and not it.eliminated
  lose(card): |
    let loser = card.holder
    move card to loser.lost
    loser.eliminated = not loser.hand
    if count(alive) == 1: end game
  lose_face(player): |
    player choose loss in player.hand asking "Which card do you lose?": lose(loss)

  claim_stands(player, role): |
    claim = role
    say "{player} claims the {role}"
    for p in rivals(player):
      p may choose response in ["challenge"] asking "Do you doubt that {player} has the {role}?":
        player choose proof in player.hand asking "You claimed the {role}. Which card do you show?":
          show proof to players
          if proof.role != role:
            lose(proof)
            return false
          move proof to court
          shuffle court
          draw 1 from court to player.hand
        lose_face(p)
        return true
    return true

  blocked(blockers as players, roles as list of role): |
    for p in blockers where not p.eliminated:
      p may choose block in roles asking "Do you claim a role to block {turn}?":
        if claim_stands(p, block): return true
    return false

actions:
  income: {label: income (+1 coin), help: Take 1 coin., do: me.coins += 1}
  aid:
    label: aid (+2 coins)
    help: Take 2 coins, unless a banker blocks it.
    do: "if not blocked(rivals(me), [banker]): me.coins += 2"
  tax:
    label: tax (+3 coins)
    help: As the banker, take 3 coins.
    do: "if claim_stands(me, banker): me.coins += 3"
  topple:
    label: topple {target} (7 coins)
    help: Pay 7 coins, and a rival loses a card.
    choose: {target: rivals(me)}
    ask: {target: Whom do you topple?}
    require: {rule: me.coins >= 7, why: It costs 7 coins.}
    do: |
      me.coins -= 7
      lose_face(target)
  stab:
    label: stab {target} (3 coins)
    help: As the killer, pay 3 coins, and a rival loses a card unless their matron blocks it.
    choose: {target: rivals(me)}
    ask: {target: Whom do you stab?}
    require: {rule: me.coins >= 3, why: It costs 3 coins.}
    do: |
      if claim_stands(me, killer):
        me.coins -= 3
        if not blocked([target], [matron]): lose_face(target)
  steal:
    label: steal from {target}
    help: As the pirate, take 2 coins from a rival, unless their pirate or envoy blocks it.
    choose: {target: rivals(me)}
    ask: {target: From whom do you steal?}
    do: |
      if claim_stands(me, pirate) and not blocked([target], [pirate, envoy]):
        me.coins += min(2, target.coins)
        target.coins -= min(2, target.coins)
  exchange:
    help: As the envoy, draw two cards and put back any two.
    do: |
      if claim_stands(me, envoy):
        draw 2 from court to me.hand
        secretly choose 2 returns in me.hand asking "Which two cards do you put back?": move returns to court
        shuffle court

setup: |
  move cards to court
  shuffle court
  for p in players: draw 2 from court to p.hand
  if count(players) == 2: seat(1).coins = 1

flow: |
  take turns:
    if me.coins >= 10: act topple
    else: act income, aid, tax, topple, stab, steal, exchange

wins: not me.eliminated

display:
  sort: [role]

strategies:
  honest:
    help: Claims only what it holds, unless a stab would finish it, and challenges a role that it can see twice.
    score:
      income: 2
      aid: 1
      tax: 5 if banker in me.hand.role else -1
      topple: 10 + count(target.hand)
      stab: 6 if killer in me.hand.role else -1
      steal: 2 * min(2, target.coins) - 1 if pirate in me.hand.role else -1
      exchange: 3 if envoy in me.hand.role and banker not in me.hand.role else -1
      response: 1 if count(me.hand + players.lost where it.role == claim) >= 2 else -1
      block: 1 if block in me.hand.role or (block == matron and count(me.hand) == 1) else -1
      proof: 10 if proof.role == claim else position(proof.role)
      loss: position(loss.role)
      returns: position(returns.role)
smart: honest

tests:
  - name: A bluff that nobody challenges works
    players: 3
    given: &table
      court: [envoy, envoy, envoy]
      seat 1: {hand: [killer, pirate], coins: 3}
      seat 2: {hand: [banker, matron], coins: 1}
      seat 3: {hand: [banker, pirate]}
    moves: [tax, pass, pass]
    expect: [seat(1).coins == 6, seat 2 to move]

  - name: A bluff that is challenged costs the card shown, and fails
    players: 3
    given: *table
    moves: [tax, pass, challenge, pirate]
    expect: [seat(1).coins == 3, card("pirate") in seat(1).lost, seat 2 to move]

  - name: A true claim costs the challenger a card, and the proof goes back to the court
    players: 3
    given: *table
    moves: [steal seat 2, pass, challenge, pirate, banker, pass]
    expect:
      - players.coins == [4, 0, 2] and card("banker") in seat(3).lost
      - count(seat(1).hand) == 2 and count(court) == 3 and not seat(1).lost

  - name: A player may give way to a challenge though the claim was true, and a failed stab is free
    players: 3
    given: *table
    moves: [stab seat 2, challenge, pirate]
    expect: [seat(1).coins == 3, count(seat(2).hand) == 2, seat 2 to move]

  - name: A blocked stab is still paid for
    players: 3
    given: *table
    moves: [stab seat 2, pass, pass, matron, pass, pass]
    expect: [seat(1).coins == 0, count(seat(2).hand) == 2]

  - name: A false block of a stab costs both cards
    players: 3
    given: *table
    moves: [stab seat 3, pass, pass, matron, challenge, banker, pirate]
    expect: [seat(3).eliminated, seat 2 to move]

  - name: Anyone may block aid, even after another's block has failed
    players: 3
    given: *table
    moves: [aid, banker, challenge, matron, banker, pass, pass]
    expect: [seat(1).coins == 3, seat 2 to move]

  - name: An exchange keeps as many cards as before
    players: 3
    given: *table
    moves: [exchange, pass, pass, killer, pirate]
    expect: ["seat(1).hand.role == [envoy, envoy]", count(court) == 3]

  - name: Of two players the first has one coin, which buys nothing
    players: 2
    moves: [{refused: stab seat 2, why: 3 coins}, {refused: topple seat 2, why: 7 coins}]
    expect: ["players.coins == [1, 2]"]

  - name: Ten coins must topple, which can't be stopped, and the last player left wins
    players: 2
    given: {seat 1: {coins: 10}, seat 2: {hand: [matron]}}
    moves: [{refused: income}, topple seat 2, matron]
    expect: [seat(1).coins == 3, seat 1 wins, seat 2 loses]

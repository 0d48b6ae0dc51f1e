gamedef: 1
game: cell
title: Cell
players: {min: 5, max: 7}

rules: |
  Two of you are moles, or three at a table of seven. The moles know each other; the loyal know only themselves.

  Take turns to propose a team for the next mission. All vote at once, and it goes if more than half approve.
  Each member then helps or sabotages in secret, and only the number of sabotages is told. The loyal must help.
  One sabotage fails a mission, except that the fourth mission of seven players takes two.

  The five missions take teams of 2, 3, 2, 3 and 3 with five players; 2, 3, 4, 3 and 4 with six; and
  2, 3, 3, 4 and 4 with seven.

  The loyal win with three successes. The moles win with three failures, or if five teams in a row are rejected.

cards:
  - {name: Loyalist, copies: 4}
  - {name: Mole, copies: 3}

zones:
  box: {seen_by: nobody, when_empty: goes}
  identity: {per: player, seen_by: owner}

variables:
  team: {type: players, help: Who is proposed for this mission.}
  successes: {}
  failures: {}
  failed: {per: player, help: How many failed missions this player went on.}
  rejections: {help: Teams rejected in a row.}

sides:
  moles: card("Mole") in me.identity
  loyal: true

shows:
  table: {Mission: "min(mission, 5)"}

define:
  mission: successes + failures + 1
  team_size: |
    nth([2, 3, 2, 3, 3] if count(players) == 5 else [2, 3, 4, 3, 4] if count(players) == 6 else [2, 3, 3, 4, 4], mission)
  approved: |
    let ayes = players
    players together choose vote in ["approve", "reject"] asking "Do you approve of sending {team}?":
      if vote == "reject": ayes = ayes - it
    say "In favour: {ayes}"
    return 2 * count(ayes) > count(players)
  sabotaged: |
    let sabotages = 0
    team together choose deed in (["help", "sabotage"] if it.side == moles else ["help"]) asking "What do you do on mission {mission}?":
      if deed == "sabotage": sabotages += 1
    say "Sabotages on mission {mission}: {sabotages}"
    return sabotages >= (2 if count(players) == 7 and mission == 4 else 1)

setup: |
  move first(cards where it.name == "Mole", 3 if count(players) == 7 else 2) to box
  move first(cards where it.name == "Loyalist", count(players) - count(box)) to box
  shuffle box
  for p in players: draw 1 from box to p.identity

flow: |
  secretly show moles.identity to moles
  take turns until successes == 3 or failures == 3 or rejections == 5:
    choose team_size agents in players asking "Which {team_size} players go on mission {mission}?": team = agents
    if approved:
      rejections = 0
      if sabotaged:
        failures += 1
        for p in team: p.failed += 1
      else: successes += 1
    else: rejections += 1

wins: successes == 3 if me.side == loyal else successes < 3

strategies:
  wary:
    help: A mole gets itself sent and sabotages. The loyal shun those who were on failed missions.
    score:
      agents: 100 if agents == me else -agents.failed
      vote: |
        let cleanest = first(sorted(opponents, it.failed), team_size - 1)
        let trusted = rejections == 4 or sum((team - me).failed) <= sum(cleanest.failed)
        let good = any(team where it.side == moles) if me.side == moles else trusted
        return 1 if good == (vote == "approve") else 0
      deed: 1 if deed == "sabotage" else 0
smart: wary

tests:
  - name: A majority sends the team, only a mole may sabotage, and one sabotage is enough
    given: &five
      seat 1: {identity: [Loyalist]}
      seat 2: {identity: [Mole]}
      seat 3: {identity: [Loyalist]}
      seat 4: {identity: [Mole]}
      seat 5: {identity: [Loyalist]}
    moves: [seat 1, seat 2, approve, approve, reject, approve, reject, {refused: sabotage}, help, sabotage]
    expect:
      - failures == 1 and successes == 0 and players.failed == [1, 1, 0, 0, 0]
      - seat 2 to move

  - name: A tied vote rejects the team
    players: 6
    moves: [seat 1, seat 2, approve, approve, approve, reject, reject, reject]
    expect:
      - rejections == 1 and successes + failures == 0
      - seat 2 to move

  - name: The fifth rejection in a row wins for the moles
    given: {<<: *five, rejections: 4}
    moves: [seat 1, seat 3, approve, reject, approve, reject, reject]
    expect: [seat 2 wins, seat 4 wins, seat 1 loses, seat 3 loses, seat 5 loses]

  - name: The third success wins for the loyal, and a mole may help
    given: {<<: *five, successes: 2, rejections: 4}
    moves: [seat 1, seat 2, approve, approve, approve, approve, approve, help, help]
    expect: [rejections == 0, seat 1 wins, seat 3 wins, seat 5 wins, seat 2 loses, seat 4 loses]

  - name: The fourth mission of seven survives one sabotage
    players: 7
    given: &seven
      <<: *five
      seat 6: {identity: [Loyalist]}
      seat 7: {identity: [Mole]}
      successes: 1
      failures: 2
    moves: [seat 1, seat 2, seat 3, seat 4, approve, approve, approve, approve, reject, reject, reject,
            help, sabotage, help, help]
    expect: [successes == 2 and failures == 2]

  - name: It does not survive two, and the third failure wins for the moles
    players: 7
    given: *seven
    moves: [seat 1, seat 2, seat 3, seat 4, approve, approve, approve, approve, reject, reject, reject,
            help, sabotage, help, sabotage]
    expect: [seat 7 wins, seat 6 loses]

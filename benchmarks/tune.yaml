# For benchmarks/tune.py: three villains, two too strong and one too weak, each with a number to tune.
gamedef: 1
pack: unfair-three
for: villains

options:
  hoard: {default: 9, min: 0, max: 9}
  toll: {default: 2, min: 0, max: 9}
  crown: {default: 0, min: 0, max: 9}

villains:
  - name: The Dragon
    hero: George
    text: Scores {hoard} more at the end.
    abilities:
      - {modify: score, if: actor == me, to: value + hoard}
    cards:
      - {name: Smoke, copies: 2, text: Nothing happens.}

  - name: The Troll
    hero: The Billy Goat
    text: Scores {toll} less at the end.
    abilities:
      - {modify: score, if: actor == me, to: value - toll}
    cards:
      - name: Pay Up
        copies: 2
        text: Put a number that shows on an opponent's pile under your own.
        effect: |
          choose prize in showing where prize.holder != me:
            move prize under me.pile

  - name: The Usurper
    hero: The Heir
    text: Scores {crown} more if a number tops his pile at the end.
    abilities:
      - {modify: score, if: actor == me and top(me.pile) in showing, to: value + crown}
    cards:
      - {name: Decree, copies: 2, text: Nothing happens.}

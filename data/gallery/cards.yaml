# yaml-language-server: $schema=../cueline.schema.json
#
# Moves for cards, buttons and other pieces of an interface.
name: Cards
duration: 4
loops: forever
stage: {background: "#12112a"}

x-label: &label {color: "#c4b8e6", look: {font_size: 15}}

actors:
  panels: {position: [480, 270], look: {sprite: art/five_panels.svg, size: [960, 540]}}
  heading: {position: [28, 36], text: Cards, color: "#fff3d9", look: {font_size: 24, pivot: [0, 0.5]}}
  label_1: {<<: *label, position: [171, 264], text: Fade}
  label_2: {<<: *label, position: [480, 264], text: Hover}
  label_3: {<<: *label, position: [171, 498], text: White to red to white}
  label_4: {<<: *label, position: [480, 498], text: Shrink to 0 in one second}
  label_5: {<<: *label, position: [789, 498], text: A deck fans out}

  fading: {position: [171, 164], look: &card {sprite: art/card.svg, size: [84, 120]}}
  hovered: {position: [480, 170], look: *card}
  hurt: {position: [171, 398], look: *card}
  shrinking: {position: [480, 398], look: *card}
  deck: {count: 5, position: [789, 350], look: {<<: *card, size: [98, 140], pivot: [0.5, 1]}}

tracks:
  # Fade: out, a pause, and the same way back.
  - type: opacity
    actor: fading
    clips: [{start: 0.5, duration: 1, to: 0, ease: smoothstep, loops: 2, loop_mode: ping_pong, loop_delay: 0.5}]

  # Hover: a `set` that blends in and out returns to wherever the card was.
  - type: scale
    actor: hovered
    clips: [{name: hover, start: 0.5, duration: 2, set: 1.15, blend_in: 0.2, blend_out: 0.3}]
  - type: position
    actor: hovered
    mix: add
    clips: [{start: hover.start, end: hover.end, set: {y: -12}, blend_in: 0.2, blend_out: 0.3}]

  # White to red to white.
  - {type: color, actor: hurt, clips: [{start: 0.5, duration: 1, to: red, loops: 2, loop_mode: ping_pong}]}

  # Shrink: a finished move gives its `to` exactly, at any frame rate.
  - type: scale
    actor: shrinking
    clips:
      - {start: 0.5, duration: 1, to: 0}
      - {delay: 1.5, duration: 0.5, to: 1, ease: back_out}

  # A deck fans out: each card turns about its foot, to an angle of its own.
  - {type: rotation, actor: deck_1, clips: [&fan {start: 0.5, duration: 2.8, set: -44, blend_in: 0.7, blend_out: 0.5}]}
  - {type: rotation, actor: deck_2, clips: [{<<: *fan, set: -22}]}
  - {type: rotation, actor: deck_4, clips: [{<<: *fan, set: 22}]}
  - {type: rotation, actor: deck_5, clips: [{<<: *fan, set: 44}]}
  - {type: position, actor: deck, mix: add, stagger: 0.06, clips: [{<<: *fan, set: {y: -16}}]}

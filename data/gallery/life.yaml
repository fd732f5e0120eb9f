# yaml-language-server: $schema=../cueline.schema.json
#
# Small motions that keep a still scene alive.
name: Signs of life
duration: 12
loops: forever
stage: {background: "#12112a"}

x-label: &label {color: "#c4b8e6", look: {font_size: 15}}

actors:
  panels: {position: [480, 270], look: {sprite: art/eight_panels.svg, size: [960, 540]}}
  heading: {position: [28, 36], text: Signs of life, color: "#fff3d9", look: {font_size: 24, pivot: [0, 0.5]}}
  label_1: {<<: *label, position: [132, 264], text: Breathing}
  label_2: {<<: *label, position: [364, 264], text: Head bob}
  label_3: {<<: *label, position: [596, 264], text: Upward-only bounce}
  label_4: {<<: *label, position: [828, 264], text: Throbbing alert}
  label_5: {<<: *label, position: [132, 498], text: Snoring light}
  label_6: {<<: *label, position: [364, 498], text: Hard flicker}
  label_7: {<<: *label, position: [596, 498], text: Soft flicker}
  label_8: {<<: *label, position: [828, 498], text: Camera shake}
  plain_label: {<<: *label, position: [552, 232], text: no pause, color: "#8577bd", look: {font_size: 12}}
  pause_label: {<<: *label, position: [640, 232], text: with a pause, color: "#8577bd", look: {font_size: 12}}

  sleeper: {position: [132, 208], look: {sprite: art/slime.svg, size: [110, 90], pivot: [0.5, 0.98]}}
  head:
    position: [364, 160]
    look: {sprite: ../showcase/art/portraits.svg, frame_size: [192, 192], size: [110, 110]}
  eager: {position: [552, 196], look: &star {sprite: ../showcase/art/star.svg, size: [52, 52]}}
  patient: {position: [640, 196], look: *star}
  alert: {position: [828, 160], look: {sprite: art/alert.svg, size: [110, 110]}}
  standby: {position: [132, 394], color: "#8fe3cf", look: &glow {sprite: ../showcase/art/glow.svg, size: [180, 180], blend: add}}
  diode: {parent: standby, color: "#8fe3cf", look: {shape: circle, size: [22, 22]}}
  neon: {position: [364, 394], color: "#f2797b", look: *glow}
  sign: {parent: neon, text: OPEN, color: "#fff3d9", look: {font_size: 34}}
  candle: {position: [596, 394], color: "#f58b4c", look: *glow}
  paper: {parent: candle, look: {sprite: ../showcase/art/lantern.svg, size: [56, 56]}}
  # A picture stands in for the camera, so that the other panels keep still.
  view: {position: [828, 396], look: {sprite: ../showcase/art/lighthouse.svg, size: [141, 160]}}

tracks:
  # Breathing: taller and a little thinner, about a pivot at the feet.
  - {type: scale, actor: sleeper, clips: [{duration: forever, to: [0.96, 1.1], wave: {shape: sine, period: 3}}]}

  # Head bob: two dips for each sway.
  - {type: position, actor: head, clips: [{duration: forever, by: [8, 5], wave: {shape: sine, period: [1.2, 0.6]}}]}

  # Upward-only bounce: abs_sine never dips below the start; a clamped sine pauses there for half of each period.
  - {type: position, actor: eager, clips: [{duration: forever, by: {y: -70}, wave: {shape: abs_sine, period: 0.75}}]}
  - {type: position, actor: patient, clips: [{duration: forever, by: {y: -70}, wave: {shape: sine, period: 1.5, clamp: [0, 1]}}]}

  # Throbbing alert: only the top of each sine gets through.
  - {type: scale, actor: alert, clips: [{duration: forever, from: 0, by: 1, wave: {shape: sine, period: 1, clamp: [0.7, 1]}}]}

  # Snoring light: with `to`, a sine stays between the two values.
  - {type: opacity, actor: standby, clips: [{duration: forever, from: 0.15, to: 1, wave: {shape: sine, period: 4}}]}

  # Hard flicker: bursts of blinks at random times.
  - type: opacity
    actor: neon
    clips: [{duration: forever, to: 0.15, wave: {shape: flicker, gap: [0.8, 2], blinks: [1, 4], blink: 0.05}}]

  # Soft flicker: smooth noise.
  - {type: opacity, actor: candle, clips: [{duration: forever, to: 0.55, wave: {shape: noise, period: 0.12, seed: 7}}]}

  # Camera shake: noise, added to whatever else moves the camera, that dies away.
  - type: position
    actor: view
    mix: add
    clips:
      - &shake {start: 1, duration: 1, by: [12, 9], wave: {shape: noise, period: 0.05}, blend_out: 1}
      - {<<: *shake, start: 5}
      - {<<: *shake, start: 9}

# yaml-language-server: $schema=../cueline.schema.json
#
# Motion that repeats. A wave is a function of the time alone, so it scrubs like anything else.
name: Waves
duration: 12
loops: forever
stage: {background: "#12112a"}

x-label: &label {color: "#c4b8e6", look: {font_size: 15}}

actors:
  panels: {position: [480, 270], look: {sprite: art/eight_panels.svg, size: [960, 540]}}
  guides: {position: [480, 270], look: {sprite: art/wave_guides.svg, size: [960, 540]}}
  heading: {position: [28, 36], text: Waves, color: "#fff3d9", look: {font_size: 24, pivot: [0, 0.5]}}
  label_1: {<<: *label, position: [132, 264], text: Sawtooth}
  label_2: {<<: *label, position: [364, 264], text: Wavy ball}
  label_3: {<<: *label, position: [596, 264], text: Circle}
  label_4: {<<: *label, position: [828, 264], text: Lissajous figures}
  label_5: {<<: *label, position: [132, 498], text: Zigzag}
  label_6: {<<: *label, position: [364, 498], text: Bouncing ball}
  label_7: {<<: *label, position: [596, 498], text: Slime}
  label_8: {<<: *label, position: [828, 498], text: Snake}

  saw: {position: [62, 160], color: "#ffc862", look: &ball {shape: circle, size: [28, 28]}}
  wavy: {position: [294, 160], color: "#f2797b", look: *ball}
  sun: {position: [596, 160], color: "#ffc862", look: {shape: circle, size: [40, 40]}}
  moon: {position: [596, 160], color: "#c4b8e6", look: {shape: circle, size: [20, 20]}}
  eight: {count: 40, position: [828, 118], color: "#8fe3cf", look: &bead {shape: circle, size: [4, 4]}}
  pretzel: {count: 60, position: [828, 200], color: "#ffab8a", look: *bead}
  zigzag: {position: [62, 430], color: "#c4b8e6", look: *ball}
  floor: {count: 2, position: [364, 462], spacing: [232, 0], color: "#38347a", look: {shape: rect, size: [150, 4]}}
  ball: {position: [364, 446], color: "#f58b4c", look: *ball}
  slime: {position: [596, 460], look: {sprite: art/slime.svg, size: [64, 52], pivot: [0.5, 0.98]}}
  snake: {count: 9, position: [756, 396], spacing: [18, 0], color: "#35a7a5", look: {shape: circle, size: [20, 20]}}

tracks:
  # Sawtooth: across, then back in no time.
  - {type: position, actor: saw, clips: [{duration: forever, by: {x: 140}, wave: {shape: saw, period: 2}}]}

  # Wavy ball: x and y have a track each.
  - {type: position, actor: wavy, clips: [{duration: forever, by: {x: 140}, wave: {shape: triangle, period: 6}}]}
  - {type: position, actor: wavy, clips: [{duration: forever, by: {y: 36}, wave: {shape: sine, period: 1}}]}

  # Circle: two sines, a quarter turn apart.
  - type: position
    actor: moon
    clips: [{duration: forever, by: [62, 62], wave: {shape: sine, period: 3, phase: [0, 0.25]}}]

  # Lissajous figures: a different period on each axis. Staggered copies draw the trail.
  - type: position
    actor: eight
    stagger: 0.04
    clips: [{duration: forever, by: [70, 26], wave: {shape: sine, period: [3, 1.5]}}]
  - type: position
    actor: pretzel
    stagger: 0.05
    clips: [{duration: forever, by: [70, 34], wave: {shape: sine, period: [3, 2]}}]

  # Zigzag: a slow triangle across, a quick one up and down.
  - {type: position, actor: zigzag, clips: [{duration: forever, by: [140, -70], wave: {shape: triangle, period: [6, 1]}}]}

  # Bouncing ball: parabolas, end to end.
  - {type: position, actor: ball, clips: [{duration: forever, by: {y: -105}, wave: {shape: bounce, period: 1}}]}

  # Slime: `rest` keeps it on the ground between hops, where the keys squash it.
  - type: position
    actor: slime
    clips: [{duration: forever, by: {y: -76}, wave: {shape: bounce, period: 1.5, rest: 0.5}}]
  - type: scale
    actor: slime
    clips:
      - loops: forever
        keys: [[0, [1, 1]], [0.28, [1.3, 0.65]], [0.45, [0.85, 1.2]], [0.75, [1, 1]], [1.1, [0.9, 1.12]], [1.22, [1.35, 0.6]], [1.5, [1, 1]]]

  # Snake: each copy is a little further through the wave.
  - type: position
    actor: snake
    clips: [{duration: forever, by: {y: 30}, wave: {shape: sine, period: 1.5, phase_step: 0.1}}]

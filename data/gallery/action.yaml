# yaml-language-server: $schema=../cueline.schema.json
#
# Three moves for a hero.
name: Action
duration: 6
loops: forever
curves:
  dash: [[0, 0], [0.2, -0.04], [0.45, 0.88], [1, 1]]
stage: {background: "#12112a"}

x-label: &label {color: "#c4b8e6", look: {font_size: 15}}

actors:
  panels: {position: [480, 270], look: {sprite: art/three_panels.svg, size: [960, 540]}}
  heading: {position: [28, 36], text: Action, color: "#fff3d9", look: {font_size: 24, pivot: [0, 0.5]}}
  label_1: {<<: *label, position: [480, 188], text: "A dash on a custom curve, with ghosts"}
  label_2: {<<: *label, position: [171, 498], text: A jump whose shadow grows}
  label_3: {<<: *label, position: [634, 498], text: Stepping off a moving boat}

  ghost: {count: 5, position: [130, 170], color: "#c4b8e6", opacity: 0.35, look: &fox {
    sprite: ../showcase/art/wren.svg, frame_size: [224, 256], size: [98, 112], pivot: [0.5, 0.94],
    animations: {
      run_left: {when: {Speed: "> 0", Horizontal: "< 0"}, frames: [10, 11, 12, 13, 14, 15], fps: 12},
      run_right: {when: {Speed: "> 0"}, frames: [20, 21, 22, 23, 24, 25], fps: 12},
      left: {when: {Horizontal: "< 0"}, frames: [16]},
      right: {when: always, frames: [26]}}}}
  dasher: {position: [130, 170], look: *fox}

  ground: {position: [171, 452], color: "#544a94", look: {shape: circle, size: [210, 50]}}
  shadow: {position: [171, 452], color: "#090818", look: {shape: circle, size: [66, 16]}}
  jumper: {position: [171, 452], look: {sprite: art/slime.svg, size: [72, 58], pivot: [0.5, 0.98]}}

  boat: {position: [440, 424], look: {sprite: art/raft.svg, size: [170, 150], pivot: [0.5, 0.8]}}
  sea: {position: [634, 456], look: {sprite: art/sea.svg, size: [560, 44], layer: 1}}
  pile: {count: 3, position: [790, 446], spacing: [52, 0], color: "#544a94", look: {shape: rect, size: [10, 56]}}
  jetty: {position: [842, 420], color: "#8577bd", look: {shape: rect, size: [144, 12]}}
  hero: {parent: boat, position: [34, -3], look: *fox}

tracks:
  # Dash: the curve pulls back, bursts and coasts. The ghosts run the same track a little later.
  - type: position
    actor: [dasher, ghost]
    stagger: 0.025
    animator: true
    clips:
      - {start: 0.5, duration: 1.2, by: [700, 0], ease: dash}
      - {delay: 1.8, duration: 1.2, by: [-700, 0], ease: dash}

  # Jump: one wave drives the height and the shadow.
  - {type: position, actor: jumper, clips: [{duration: forever, by: {y: -140}, wave: &jump {shape: bounce, period: 1.5, rest: 0.3}}]}
  - {type: scale, actor: shadow, clips: [{duration: forever, to: 1.9, wave: *jump}]}
  - {type: opacity, actor: shadow, clips: [{duration: forever, to: 0.45, wave: *jump}]}

  # Boat: the hero rides it as its child, until a track in world space takes over and the boat leaves alone.
  - type: position
    actor: boat
    clips: [{duration: 3, by: [250, 0], ease: sine_in_out, loops: 2, loop_mode: ping_pong}]
  - type: position
    actor: hero
    space: world
    animator: true
    clips: [{start: 2.4, duration: 1.3, to: {actor: jetty, offset: [10, -6]}}]

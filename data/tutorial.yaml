# yaml-language-server: $schema=cueline.schema.json
#
# Where docs/tutorial.md ends up.
name: The door
markers: {arrive: 2}
stage: {background: "#1c1a3d", camera: camera}

actors:
  camera: {}
  door: {position: [760, 300], color: "#544a94", look: {shape: rect, size: [90, 150]}}
  hero: {position: [160, 345], color: "#f58b4c", look: {shape: circle, size: [60, 60]}}
  line: {position: [480, 450], color: "#fff3d9"}

tracks:
  - type: position
    actor: hero
    clips:
      - {end: arrive, to: {actor: door, offset: [-130, 45]}, ease: smoothstep}
      - {name: knock, delay: 0.3, duration: 0.15, by: [55, 0], loops: 4, loop_mode: ping_pong}

  - type: position
    actor: camera
    mix: add
    clips:
      - {start: knock.start + 0.15, duration: 0.7, by: [8, 5], wave: {shape: noise, period: 0.05}, blend_out: 0.5}

  - type: text
    actor: line
    clips:
      - {name: call, start: knock.end, duration: 1.5, set: "Hello? Anyone home?", typing: 25, wait: answer}
  - type: color
    actor: door
    clips:
      - {name: open, start: call.end, duration: 1, to: "#ffc862"}
  - type: signal
    clips:
      - {start: open.end, emit: unlock, data: {door: cellar}}

# yaml-language-server: $schema=cueline.schema.json
#
# A first cutscene: a relative start, a crossfade, a colour change and the animator's parameters.
# Try another start with:  cueline play data/harbour.yaml --base hero.position=100,470
name: Harbour
duration: 6
markers: {arrive: 3.5}

actors:
  sky: {position: [480, 290], look: {sprite: showcase/art/sky.svg, size: [1400, 800]}}
  quay: {position: [-300, 140], look: {sprite: showcase/art/quay.svg, size: [1700, 540], pivot: [0, 0]}}
  hero:
    position: [162, 410]
    parameters: {Alert: 0}
    look:
      sprite: showcase/art/wren.svg
      frame_size: [224, 256]
      size: [112, 128]
      pivot: [0.5, 0.94]
      animations:
        cheer: {when: {Alert: "> 0.5"}, frames: [9]}
        walk_up: {when: {Speed: "> 0", Vertical: "< -0.7"}, frames: [30, 31, 32, 33, 34, 35], fps: 12}
        walk: {when: {Speed: "> 0"}, frames: [20, 21, 22, 23, 24, 25], fps: 12}
        look_out: {when: {Vertical: "< -0.7"}, frames: [36]}
        idle: {when: always, frames: [6]}

tracks:
  - type: position
    actor: hero
    relative_to_current: true     # start wherever the game left the hero
    animator: true                # drive Speed, Horizontal and Vertical
    clips:
      - {from: [0, 470], to: [540, 470], end: arrive}
      - {name: climb, delay: -0.6, duration: 1.4, by: [0, -62]}   # the overlap is a crossfade: it rounds the corner
  - type: color
    actor: hero
    clips:
      - {start: climb.end, duration: 0.4, to: "#ff8080", loops: 2, loop_mode: ping_pong}
  - type: parameter
    actor: hero
    parameter: Alert
    clips:
      - {start: arrive + 1, duration: 1, to: 1}

# yaml-language-server: $schema=../../../data/cueline.schema.json
#
# The game's cutscene. The positions here are only for scrubbing it in the window: the game binds its own objects, so
# the scene starts from wherever Wren and the camera are. The looks are stand-ins for the game's own art.
name: The Keeper's Key
markers: {meet: 1.4, ignite: 8.2, curtain: 11.5}
duration: curtain
stage: {camera: camera}

actors:
  camera: {position: [960, 290], scale: 1.1}
  wren: {position: [960, 420], color: "#f58b4c"}
  bram: {position: [1230, 450], color: "#ffc862"}
  key: {position: [1210, 410], scale: 0, look: {shape: circle, size: [20, 20]}}
  lighthouse: {position: [1200, 110], opacity: 0, look: {shape: circle, size: [60, 60]}}
  letterbox: {position: [480, 0], opacity: 0, color: black, look: {shape: rect, size: [960, 88], fixed: true}}
  line: {position: [480, 470], look: {fixed: true}}

tracks:
  - type: position
    actor: wren
    animator: true
    clips:
      - {end: meet, to: {actor: bram, offset: [-112, 0]}}
      - {face: {actor: bram}}
  - type: text
    actor: line
    clips:
      - {name: greeting, start: meet, duration: 2, set: "Wren! My flippers are too old for those stairs.", typing: 36, wait: read}
      - {name: request, duration: 2, set: "Take the key, and light the great lamp for me.", typing: 36, wait: read}

  - type: scale
    actor: key
    clips:
      - {start: request.end, duration: 0.4, to: 1, ease: back_out}
      - {delay: 1.2, duration: 0.3, to: 0, ease: back_in}
  - type: position
    actor: key
    clips:
      - {name: toss, start: request.end, duration: 1.1, path: [[1180, 310], [1118, 318]], smooth: true, ease: sine_in_out}
  - type: signal
    clips:
      - {start: toss.end, emit: give_item, data: {item: lighthouse key}}
  - {type: opacity, actor: lighthouse, clips: [{start: ignite, duration: 0.3, to: 1}]}

  # The camera ends where the game would have it, so the handover has no jump, played or skipped.
  - type: position
    actor: camera
    clips:
      - {end: meet, to: {actor: bram, offset: [-56, -50]}, ease: sine_in_out}
      - {start: ignite - 1.3, end: ignite, to: [1200, 190], ease: sine_in_out}
      - {start: curtain - 1.5, end: curtain, to: [1118, 290], ease: sine_in_out}
  - type: position
    actor: camera
    mix: add
    clips:
      - {start: ignite, duration: 0.8, by: [8, 6], wave: {shape: noise, period: 0.05}, blend_out: 0.8}
  - type: scale
    actor: camera
    clips:
      - {end: curtain, set: 1.6, blend_in: 1.4, blend_out: 1.5}
  - {type: opacity, actor: letterbox, clips: [{end: curtain, set: 1, blend_in: 0.5, blend_out: 0.7}]}

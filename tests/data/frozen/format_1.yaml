# Frozen. It uses every key and word of format 1, and every release must give the values, signals and sounds listed
# beside it. Never edit these files: for new keys, add another set. The art and sound that it names are never opened.
cueline: 1
name: Format 1
fps: 30
duration: finish + 1
loops: 2
loop_mode: ping_pong
after: release
x-note: ignored
markers: {half: 60f, finish: "0:07"}
curves:
  knee: [[0, 0], {time: 2, value: 0.8, ease: linear}, {time: 10, value: 1, ease: linear}]
stage: {size: [800, 600], background: navy, font: font.ttf, camera: camera, filter: nearest}

actors:
  camera: {look: none}
  boat: {position: [100, 0], rotation: 90, scale: 2, look: {shape: rect, size: [80, 20], pivot: [0.5, 1], layer: -1}}
  sailor: {parent: boat, position: {x: 5}, look: {shape: circle, size: 10, blend: add}}
  hero:
    position: [0, 0, 0]
    parameters: {Alert: 0, Armed: no}
    animation: idle
    look:
      sprite: hero.png
      frame_size: [16, 16]
      blend: normal
      animations:
        walk: {when: {Pace: "> 0"}, frames: [1, 2], fps: 6}
        idle: {when: always, frames: [0]}
        fall: {frames: [3, 4], loop: false}
  mira: {position: [200, 0], color: "#ff0000", opacity: 0.5, active: false}
  bead: {count: 3, position: [0, 100], spacing: [20, 0]}
  line: {text: before, look: {fixed: true, font_size: 18, text_width: 300, text_align: left}}
  note: {look: {text_align: right}}
  title: {look: {text_align: center}}
  sign: {look: {text_align: centre}}
  gyro: {orientation: [0, 0, 0, 1]}
  dial: {rotation: 350}
  meter:
    parameters:
      {again: 0, pong: 0, sum: 0, fade: 10, keyed: 0, handles: 0, scaled: 4, saw: 0, sine: 0, triangle: 0, bounce: 0,
       abs_sine: 0, square: 0, noise: 0, flicker: 0, eased: 0, short: 0}

tracks:
  - type: position
    name: walk
    group: people
    actor: hero
    space: local
    relative_to_current: true
    animator: {speed: Pace, horizontal: East, vertical: South}
    clips:
      - {name: meet, from: [-500, 0], end: half, to: {between: [hero, mira], stop_short: 20}}
      - {duration: 2, path: [[80, 30], [90, 30]]}
      - {delay: 500ms, face: {actor: mira, offset: [-30, 70]}}
      - {start: 5, duration: 2s, path: [[110, 30], [130, 30]], smooth: true}
  - {type: position, actor: mira, animator: true, clips: [{start: meet.start, duration: 2, to: {actor: hero}, stop_short: 40}]}
  - {type: position, actor: boat, clips: [{duration: 4, by: {x: 400, y: 0, z: 8}}]}
  - {type: position, actor: sailor, space: world, clips: [{start: 1, duration: 1, to: [200, 50]}]}
  - {type: position, actor: camera, weight: 0.5, clips: [{start: 1, duration: forever, follow: hero, offset: [0, -10]}]}
  - {type: position, actor: bead, stagger: 0.5, snap: 1, clips: [{duration: 3, by: {y: 10}}]}
  - type: position
    actor: [bead_1, bead_2]
    mix: add
    clips: [{start: 4, duration: 4, by: [8, 8], wave: {shape: sine, period: [4, 2], phase: [0, 0.25], phase_step: 0.25}}]
  - {type: scale, actor: mira, snap: off, clips: [{duration: 4, to: [3, 5], ease: smoothstep}]}
  - {type: opacity, actor: mira, clips: [{duration: 4, to: 1, ease: quad_in, reverse: true}]}
  - {type: opacity, actor: mira, mute: true, clips: [{duration: 4, to: 0}]}
  - {type: color, actor: mira, space: srgb, clips: [{duration: 4, to: "#0000ff00"}]}
  - {type: color, actor: boat, space: linear, clips: [{duration: 4, to: black}]}
  - {type: color, actor: hero, space: oklab, clips: [{duration: 4, to: [0, 0, 0]}]}
  - type: rotation
    actor: dial
    clips:
      - {duration: 2, to: 10, turn: shortest}
      - {duration: 2, to: 0, turn: clockwise}
      - {duration: 2, to: 90, turn: counterclockwise}
      - {duration: 2, to: 90, turn: literal}
  - type: orientation
    actor: gyro
    mix: override
    clips:
      - {duration: 4, to: {axis: [0, 1, 0], angle: 120}}
      - {start: 6, set: {euler: [90, 0, 0]}}
  - {type: orientation, actor: gyro, mix: add, clips: [{start: 7, set: {axis: [0, 0, 1], angle: 90}}]}
  - {type: active, actor: mira, clips: [{start: 1, end: 3}]}
  - {type: active, actor: dial, mix: override, clips: [{start: half, set: false}]}
  - {type: animation, actor: hero, clips: [{start: 1.25, duration: 2, set: fall}]}
  - type: text
    actor: line
    clips: [{start: 1, duration: 2, set: "Héllo, 世界!", typing: 5, blend_in: 1, wait: read}]

  - {type: parameter, actor: hero, parameter: Armed, clips: [{start: 3, set: true}]}
  - {type: parameter, actor: meter, parameter: again, clips: [{duration: 1, by: 50, loops: 3, loop_mode: restart, loop_delay: 1}]}
  - {type: parameter, actor: meter, parameter: pong, clips: [{duration: 2, to: 100, loops: forever, loop_mode: ping_pong}]}
  - {type: parameter, actor: meter, parameter: sum, clips: [{duration: 1, by: 10, loops: 4, loop_mode: accumulate, after: release}]}
  - type: parameter
    actor: meter
    parameter: fade
    mix: override
    clips:
      - {duration: 2, set: 20, after: hold}
      - {delay: -1, duration: 2, set: 40, after: hold}
      - {start: 4, duration: 2, set: 80, weight: 0.5, blend_out: 1, blend_ease: linear}
  - type: parameter
    actor: meter
    parameter: keyed
    clips:
      - keys:
          - {time: 0, value: 0, out_slope: 8}
          - {time: 2, value: 16, slope: 8}
          - {time: 4, value: 0, in_slope: 0}
          - {time: 6, value: 9, ease: step}
  - type: parameter
    actor: meter
    parameter: handles
    clips: [{keys: [{time: 0, value: 0, out_weight: 0.42}, {time: 4, value: 100, in_weight: 0.42}]}]
  - {type: parameter, actor: meter, parameter: scaled, mix: multiply, clips: [{duration: 4, to: 3}]}
  - type: parameter
    actor: meter
    parameter: eased
    clips:
      - {duration: 2, to: 100, ease: knee}
      - {duration: 2, to: 0, ease: "steps(2, end)"}
      - {duration: 2, to: 100, ease: "cubic-bezier(0.42, 0, 0.58, 1)"}
      - {duration: 2, to: 0, ease: [[0, 0], [1, 1]]}
  - {type: parameter, actor: meter, parameter: saw, clips: [{duration: 8, by: 40, wave: {shape: saw, period: 4, rest: 0.2}}]}
  - {type: parameter, actor: meter, parameter: sine, clips: [{duration: 8, by: 10, wave: {shape: sine, period: 6, clamp: [0, 1]}}]}
  - {type: parameter, actor: meter, parameter: triangle, clips: [{duration: 8, to: 40, wave: {shape: triangle, period: 4}}]}
  - {type: parameter, actor: meter, parameter: bounce, clips: [{duration: 8, to: 64, wave: {shape: bounce, period: 4}}]}
  - {type: parameter, actor: meter, parameter: abs_sine, clips: [{duration: 8, to: 10, wave: {shape: abs_sine, period: 3}}]}
  - {type: parameter, actor: meter, parameter: square, clips: [{duration: 8, to: 1, wave: {shape: square, period: 4}}]}
  - {type: parameter, actor: meter, parameter: noise, clips: [{duration: 8, by: 1, wave: {shape: noise, seed: 7}}]}
  - {type: parameter, actor: meter, parameter: short, clips: [{duration: 7, by: 8, wave: triangle}]}
  - type: parameter
    actor: meter
    parameter: flicker
    clips: [{duration: 8, to: 1, wave: {shape: flicker, seed: 7, gap: [1, 2], blinks: [1, 2], blink: 0.4}}]

  - type: signal
    actor: hero
    clips:
      - {start: 0, emit: begin, once: true}
      - {start: 1, emit: give, data: {item: key, count: 2, rare: true}}
      - {start: 1, emit: both_ways, backward: true}
      - {start: 4, duration: 1, wait: idle}
      - {start: 4.5, emit: blink, cosmetic: true}
      - {start: 8, emit: turn, backward: true}
  - type: audio
    clips:
      - {file: music.ogg, free_run: true, volume: 0.5, blend_in: 1}
      - {start: 1, duration: 1, loops: 2, file: step.ogg, clip_in: 0.25, volume: [[0, 0], {time: 2, value: 1, ease: linear}]}
  - type: timeline
    clips:
      - {name: alarm, start: 4, file: format_1_nested.yaml, cast: {guard: hero}, speed: 2, clip_in: 1, duration: 1, loops: 2}

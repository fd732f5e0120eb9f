# yaml-language-server: $schema=../cueline.schema.json
#
# The lighthouse is dark, the ferry is out, and a fox has found something in a rock pool.
# Keep the window open and change things. Move a marker, and its whole beat moves with it.
# Move Wren or Bram, and they still meet halfway.
name: The Last Light
duration: curtain

markers:
  meet: 9.2
  launch: 19.6
  ignite: 23
  farewell: 28
  curtain: 38

stage: {size: [960, 540], background: "#12112a", camera: camera}

x-palette:
  - &ember "#f58b4c"
  - &amber "#ffc862"
  - &cream "#fff3d9"

x-looks:
  - &glow {sprite: art/glow.svg, blend: add, layer: 2}
  - &overlay {fixed: true, layer: 20}
  # Both sheets have one layout. The first animation whose `when` holds is the one that plays.
  - &walker
    frame_size: [224, 256]
    size: [112, 128]
    pivot: [0.5, 0.94]
    layer: 4
    animations:
      walk_left:  {when: {Speed: "> 0", Horizontal: "< -0.7"}, frames: [10, 11, 12, 13, 14, 15], fps: 12}
      walk_right: {when: {Speed: "> 0", Horizontal: "> 0.7"}, frames: [20, 21, 22, 23, 24, 25], fps: 12}
      walk_up:    {when: {Speed: "> 0", Vertical: "< 0"}, frames: [30, 31, 32, 33, 34, 35], fps: 12}
      walk_down:  {when: {Speed: "> 0"}, frames: [0, 1, 2, 3, 4, 5], fps: 12}
      idle_left:  {when: {Horizontal: "< -0.7"}, frames: [16, 16, 16, 17, 17, 17, 16, 16, 18, 17, 17, 17], fps: 5}
      idle_right: {when: {Horizontal: "> 0.7"}, frames: [26, 26, 27, 27, 27, 26, 28, 26, 27, 27, 27, 26], fps: 5}
      idle_up:    {when: {Vertical: "< 0"}, frames: [36, 37], fps: 2}
      idle_down:  {when: always, frames: [6, 6, 6, 7, 7, 7, 6, 8, 6, 7, 7, 7], fps: 5}
      cheer:      {frames: [9]}

actors:
  camera: {position: [1010, 92], scale: 1.1}

  # The set, from back to front.
  sky: {position: [850, 245], look: {sprite: art/sky.svg, size: [1400, 800]}}
  twinkle:
    parent: sky
    count: 5
    position: [-290, -205]
    spacing: [190, -17]
    color: *cream
    look: {sprite: art/spark.svg, size: [13, 13], blend: add}
  hill: {position: [380, 322], look: {sprite: art/hill.svg, size: [800, 270], pivot: [0.5, 0.852]}}
  ferry: {position: [1440, 322], scale: 0.4, opacity: 0, look: {sprite: art/ferry.svg, size: [140, 140], pivot: [0.5, 0.857]}}
  lighthouse: {position: [1200, 110], look: {sprite: art/lighthouse.svg, size: [300, 340], pivot: [0.5, 0.1765]}}
  quay: {position: [0, 140], look: {sprite: art/quay.svg, size: [1700, 540], pivot: [0, 0], layer: 1}}

  # Lights.
  street_lamp: {count: 3, position: [620, 268], spacing: [440, 0], color: *ember, look: {<<: *glow, size: [190, 190]}}
  pool: {count: 3, position: [620, 425], spacing: [440, 0], color: *ember, opacity: 0.45, look: {<<: *glow, size: [380, 120]}}
  lantern: {count: 7, position: [1005, 283], spacing: [-55, 0], opacity: 0, look: {sprite: art/lantern.svg, size: [20, 20], layer: 2}}
  lantern_glow: {count: 7, position: [1005, 283], spacing: [-55, 0], opacity: 0, color: "#f58b4c90", look: {<<: *glow, size: [84, 84]}}
  lamp: {parent: lighthouse, scale: 2.2, opacity: 0, color: *ember, look: {<<: *glow, size: [130, 130]}}
  beam:
    parent: lighthouse
    active: false
    color: *amber
    look: {sprite: art/beam.svg, size: [760, 190], pivot: [0, 0.5], blend: add}

  # The cast.
  wren: {position: [462, 400], look: {<<: *walker, sprite: art/wren.svg}}
  bram: {position: [1190, 444], look: {<<: *walker, sprite: art/bram.svg}}
  star: {parent: wren, position: [16, -30], scale: 0, look: {sprite: art/star.svg, size: [48, 48], layer: 5}}
  starlight: {parent: star, color: *ember, opacity: 0.8, look: {<<: *glow, size: [210, 210]}}
  stardust:
    parent: wren
    count: 8
    position: [16, -30]
    opacity: 0
    color: *amber
    look: {sprite: art/spark.svg, size: [15, 15], blend: add, layer: 4}
  key: {parent: wren, scale: 0, look: {sprite: art/key.svg, size: [46, 46], layer: 5}}

  # On the glass: these ignore the camera.
  flash: {position: [480, 270], color: *amber, opacity: 0, look: {<<: *overlay, shape: rect, size: [960, 540], blend: add}}
  vignette: {position: [480, 270], look: {<<: *overlay, sprite: art/vignette.svg, size: [960, 540]}}
  letterbox: {count: 2, position: [480, 0], spacing: [0, 540], color: black, look: {<<: *overlay, shape: rect, size: [960, 76]}}
  dialogue: {position: [500, 462], opacity: 0, look: {<<: *overlay, sprite: art/dialogue_box.svg, size: [680, 96]}}
  portrait:
    parent: dialogue
    position: [-328, -4]
    animation: bram
    look:
      <<: *overlay
      sprite: art/portraits.svg
      frame_size: [192, 192]
      size: [120, 120]
      animations:
        wren: {frames: [1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 2], fps: 8, loop: false}
        bram: {frames: [4, 3, 4, 3, 4, 3, 4, 3, 4, 3], fps: 6, loop: false}
        bram_smiles: {frames: [4, 3, 4, 3, 4, 3, 4, 3, 4, 5], fps: 6, loop: false}
  speaker: {parent: dialogue, position: [-256, -29], color: *amber, look: {<<: *overlay, font_size: 15, pivot: [0, 0]}}
  line:
    parent: dialogue
    position: [-256, -5]
    color: *cream
    look: {<<: *overlay, font_size: 19, pivot: [0, 0], text_width: 580, text_align: left}
  title: {position: [350, 122], color: *cream, look: {<<: *overlay, font_size: 46}}
  blackout: {position: [480, 270], color: black, opacity: 0.4, look: {<<: *overlay, shape: rect, size: [960, 540]}}

tracks:
  # ---- Wren and Bram. `animator` turns their walking into Speed, Horizontal and Vertical.
  - type: position
    group: Cast
    actor: wren
    animator: true
    clips:
      - {name: step_out, start: 4.7, duration: 0.7, by: [0, 44]}
      - {name: approach, end: meet, to: {between: [wren, bram], stop_short: 56}}
      - {name: to_rail, start: ignite + 3, duration: 0.8, by: [0, -26]}
      - {start: farewell + 0.4, face: {actor: bram}}
      - {start: cheer.end, face: {actor: wren, offset: [0, -1]}}
  - type: position
    group: Cast
    actor: bram
    animator: true
    clips:
      - {start: approach.start, end: meet, to: {between: [wren, bram], stop_short: 56}}
      - {start: to_rail.start + 0.2, duration: 0.8, by: [0, -26]}
      - {start: farewell + 0.2, face: {actor: wren}}
      - {start: cheer.end, face: {actor: bram, offset: [0, -1]}}
  - type: animation
    group: Cast
    actor: [wren, bram]
    stagger: 0.3
    clips:
      - {name: cheer, start: thanks.end + 0.2, duration: 2.4, set: cheer}
  - type: position
    group: Cast
    actor: wren
    mix: add
    clips:
      - {name: hop, start: cheer.start, duration: 1.2, by: {y: -12}, wave: {shape: bounce, period: 0.4}}

  # ---- Dialogue. A line with a `wait` stays up until the player answers it.
  - type: text
    group: Dialogue
    actor: line
    clips:
      - name: trouble
        start: meet + 0.4
        duration: 3.4
        set: "The great lamp is out, and the ferry is still at sea."
        typing: 36
      - name: offer
        duration: 3.4
        set: "I found someone in a rock pool who might help."
        typing: 36
      - name: plea
        end: launch - 0.2
        set: "A fallen star! Well, little one, will you shine for us?"
        typing: 36
        wait: plea_read
      - name: thanks
        start: farewell + 0.5
        duration: 3.8
        set: "Here she comes, safe home. The key is yours, Keeper."
        typing: 36
        wait: thanks_read
  - type: text
    group: Dialogue
    actor: speaker
    clips:
      - {start: trouble.start, end: trouble.end, set: BRAM}
      - {end: offer.end, set: WREN}
      - {end: plea.end, set: BRAM}
      - {start: thanks.start, end: thanks.end, set: BRAM}
  - type: animation
    group: Dialogue
    actor: portrait
    clips:
      - {start: trouble.start, set: bram}
      - {start: offer.start, set: wren}
      - {start: plea.start, set: bram_smiles}
      - {start: thanks.start, set: bram_smiles}
  - type: opacity
    group: Dialogue
    actor: dialogue
    clips:
      - {start: trouble.start - 0.3, end: plea.end + 0.2, set: 1, blend_in: 0.3, blend_out: 0.2}
      - {start: thanks.start - 0.3, end: thanks.end + 0.2, set: 1, blend_in: 0.3, blend_out: 0.2}

  # ---- The camera. Where two clips overlap, it glides from one subject to the next.
  - type: position
    group: Camera
    actor: camera
    clips:
      - {name: find_wren, start: 2.2, end: meet, follow: wren, offset: [56, -62], blend_in: 3.6}
      - {name: settle, start: meet - 1, duration: 2, to: {actor: wren, offset: [56, -62]}, ease: cubic_out}
      - {name: look_up, start: launch, end: ignite, to: {actor: lighthouse, offset: [-60, 30]}, ease: sine_in_out}
      - {name: pull_back, start: ignite + 0.8, end: ignite + 4, to: [910, 282], ease: sine_in_out}
      - {name: cut, start: farewell, set: {actor: wren, offset: [84, -52]}}
      - {name: rise, start: cheer.start + 0.4, end: curtain - 1.5, to: [940, 256], ease: sine_in_out}
  - type: scale
    group: Camera
    actor: camera
    clips:
      - {start: 3, end: meet + 1, to: 1.6, ease: sine_in_out}
      - {start: launch, end: ignite, to: 1.3, ease: sine_in_out}
      - {start: pull_back.start, end: pull_back.end, to: 1, ease: sine_in_out}
      - {start: farewell, set: 1.75}
      - {start: rise.start, end: rise.end, to: 1, ease: sine_in_out}
  - type: rotation
    group: Camera
    actor: camera
    clips:
      - {name: bank, start: launch, end: ignite, by: -3, wave: {shape: abs_sine, period: 3.4}, blend_in: 1, blend_out: 1}
  - type: position
    group: Camera
    actor: camera
    mix: add
    clips:
      - {name: shake, start: ignite, duration: 1.1, by: [11, 9], wave: {shape: noise, period: 0.05}, blend_out: 1.1}

  # ---- The star. It is Wren's child, until a track in world space carries it off.
  - type: scale
    group: Star
    actor: star
    clips:
      - {name: reveal, start: offer.start + 1.5, duration: 0.8, to: 0.7, ease: back_out}
  - type: position
    group: Star
    actor: [star, stardust]
    clips:
      - {start: reveal.start, duration: 1.2, to: [52, -112], ease: cubic_out}
  - type: position
    group: Star
    actor: [star, stardust]
    space: world
    stagger: 0.06
    clips:
      - start: launch
        end: ignite
        path: [[860, 270], [965, 240], [995, 190], [950, 162], [915, 205], [990, 240], [1110, 165], [1200, 110]]
        smooth: true
        ease: sine_in_out
  - {type: rotation, group: Star, actor: star, clips: [{duration: forever, by: 12, wave: {shape: sine, period: 2.2}}]}
  - type: opacity
    group: Star
    actor: stardust
    clips:
      - {start: launch + 0.3, end: ignite, from: 1, to: 0.3, wave: {shape: sine, period: 0.3, phase_step: 0.3}, blend_in: 0.4}
  - type: timeline
    group: Star
    clips:
      - {name: hello, start: reveal.start + 0.2, file: sparkle.yaml, cast: {source: star}}
      - {name: blaze, start: ignite, file: sparkle.yaml, cast: {source: lamp}}
      - {name: prize, start: handover.end, file: sparkle.yaml, cast: {source: key}}

  # ---- Lights.
  - type: opacity
    group: Lights
    actor: [street_lamp, twinkle]
    clips:
      - {name: waver, duration: forever, to: 0.45, wave: {shape: noise, period: 0.3}}
  - type: opacity
    group: Lights
    actor: street_lamp_1
    mix: multiply
    clips:
      - {name: sputter, end: ignite, to: 0.2, wave: {shape: flicker, gap: [1.5, 3], blinks: [1, 3], blink: 0.06}}
  - {type: opacity, group: Lights, actor: lamp, clips: [{start: ignite - 0.1, duration: 0.1, to: 1}]}
  - {type: opacity, group: Lights, actor: flash, clips: [{start: ignite, duration: 0.9, from: 0.6, to: 0, ease: cubic_out}]}
  - {type: active, group: Lights, actor: beam, clips: [{start: ignite, set: true}]}
  - type: scale
    group: Lights
    actor: beam
    clips:
      - {name: sweep, start: ignite, duration: forever, from: {x: 0}, by: {x: -1}, wave: {shape: sine, period: 3.6}}
  - {type: opacity, group: Lights, actor: lantern, stagger: 0.2, clips: &kindle [{start: ignite + 2, duration: 0.4, to: 1}]}
  - {type: opacity, group: Lights, actor: lantern_glow, stagger: 0.2, clips: *kindle}

  # ---- The harbour. Following the camera at part weight is all there is to parallax.
  - {type: position, group: Harbour, actor: sky, weight: 0.4, clips: [{duration: forever, follow: camera}]}
  - {type: position, group: Harbour, actor: hill, weight: 0.2, clips: [{duration: forever, follow: camera}]}
  - type: position
    group: Harbour
    actor: ferry
    clips:
      - {name: homecoming, start: ignite + 0.5, duration: 9, to: [975, 350], ease: quad_out}
  - {type: scale, group: Harbour, actor: ferry, clips: [{start: homecoming.start, end: homecoming.end, to: 0.62}]}
  - {type: opacity, group: Harbour, actor: ferry, clips: [{start: homecoming.start, duration: 1, to: 1}]}
  - {type: rotation, group: Harbour, actor: ferry, clips: [{duration: forever, by: 3, wave: {shape: sine, period: 2.6}}]}

  # ---- The key, and what the game is told. A skip still fires every signal that is not cosmetic.
  - type: position
    group: Story
    actor: key
    clips:
      - {name: handover, start: thanks.start + 1.3, duration: 1.1, from: [86, -36], path: [[70, -72], [46, -84]], smooth: true, ease: sine_in_out}
  - type: scale
    group: Story
    actor: key
    clips:
      - {start: handover.start, duration: 0.5, to: 0.7, ease: back_out}
      - {start: cheer.end - 0.4, duration: 0.4, to: 0, ease: back_in}
  - type: signal
    group: Story
    clips:
      - {start: ignite, emit: set_flag, data: {flag: lighthouse_lit}}
      - {start: ignite, emit: rumble, data: {strength: 0.6, seconds: 0.5}, cosmetic: true}
      - {start: handover.end, emit: give_item, data: {item: lighthouse_key, to: wren}}
      - {start: curtain, emit: quest_complete, data: {quest: the_last_light, experience: 250}}

  # ---- Titles.
  - {type: text, group: Titles, actor: title, clips: [{start: 0.6, duration: 3.2, set: The Last Light, blend_in: 1, blend_out: 0.9}]}
  - {type: scale, group: Titles, actor: letterbox, clips: [{duration: 2, from: {y: 0}, to: {y: 1}, ease: cubic_out}]}
  - type: opacity
    group: Titles
    actor: blackout
    clips:
      - {name: fade_in, duration: 1.2, to: 0, ease: sine_out}
      - {name: fade_out, start: curtain - 1.6, end: curtain, to: 1, ease: sine_in_out}

  # ---- Sound. `free_run` keeps it going while a line waits.
  - type: audio
    group: Sound
    clips:
      - {name: music, file: sound/theme.ogg, loops: forever, end: curtain, free_run: true, volume: 0.6, blend_out: 2.5}
  - type: audio
    group: Sound
    clips:
      - {file: sound/sea.ogg, loops: forever, end: curtain, free_run: true, volume: 0.2, blend_in: 1, blend_out: 2}
  - type: audio
    group: Sound
    clips:
      - {start: launch + 0.2, duration: 5, file: sound/flight.ogg, volume: 0.4}
      - {start: ignite, duration: 3, file: sound/ignition.ogg, volume: 0.8}
      - {start: farewell - 0.8, duration: 3.5, file: sound/bell.ogg, volume: 0.3}

# yaml-language-server: $schema=../cueline.schema.json
#
# A burst of light, to nest in other cutscenes. Cast any actor as `source`: the burst takes its place and its size.
name: Sparkle
duration: 2.4

actors:
  source: {look: none}
  burst: {parent: source, scale: 0, opacity: 0, look: none}
  ring: {parent: burst, color: "#ffc862", look: {sprite: art/ring.svg, size: [150, 150], blend: add, layer: 6}}
  spark: {parent: burst, count: 10, color: "#fff3d9", look: {sprite: art/spark.svg, size: [16, 16], blend: add, layer: 6}}

tracks:
  - {type: scale, actor: burst, clips: [{duration: 1.6, to: 1, ease: expo_out}]}
  - {type: opacity, actor: burst, clips: [{duration: 1.6, from: 1, to: 0, ease: quad_in}]}
  - {type: opacity, actor: ring, clips: [{duration: 0.9, to: 0, ease: quad_out}]}

  # Two sines a quarter turn apart make a circle, and phase_step spreads the sparks round it.
  - type: position
    actor: spark
    clips:
      - {duration: 1.6, by: [80, 80], wave: {shape: sine, period: 14, phase: [0, 0.25], phase_step: 0.1}}
  - type: scale
    actor: spark
    clips:
      - {duration: 1.6, to: 0.4, wave: {shape: sine, period: 0.5, phase_step: 0.4}}

  - {type: audio, clips: [{duration: 2.4, file: sound/chime.ogg, volume: 0.45, blend_out: 0.4}]}

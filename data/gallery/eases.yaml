# yaml-language-server: $schema=../cueline.schema.json
#
# The same move under ten eases. Each runner has three copies that lag behind it, so the faster it goes, the longer
# it looks.
name: Eases
duration: 6
loops: forever
curves:
  hesitate: [[0, 0], [0.3, 0.45], [0.6, 0.4], [1, 1]]
stage: {background: "#12112a"}

x-label: &label {color: "#c4b8e6", look: {font_size: 15, pivot: [0, 0.5]}}

actors:
  panels: {position: [480, 270], look: {sprite: art/one_panel.svg, size: [960, 540]}}
  heading: {position: [28, 36], text: Eases, color: "#fff3d9", look: {font_size: 24, pivot: [0, 0.5]}}
  rail: {count: 10, position: [570, 105], spacing: [0, 42], color: "#38347a", look: {shape: rect, size: [640, 2]}}

  linear_label: {<<: *label, position: [52, 105], text: linear}
  sinerp_label: {<<: *label, position: [52, 147], text: sinerp}
  coserp_label: {<<: *label, position: [52, 189], text: coserp}
  quadratic_label: {<<: *label, position: [52, 231], text: quadratic (quad_in)}
  smoothstep_label: {<<: *label, position: [52, 273], text: smoothstep}
  smootherstep_label: {<<: *label, position: [52, 315], text: smootherstep}
  css_ease_label: {<<: *label, position: [52, 357], text: ease (CSS)}
  bezier_label: {<<: *label, position: [52, 399], text: cubic-bezier}
  steps_label: {<<: *label, position: [52, 441], text: steps}
  curve_label: {<<: *label, position: [52, 483], text: a curve of keys}

  linear: &runner {count: 4, position: [250, 105], color: "#fff3d9", opacity: 0.6, look: {shape: circle, size: [22, 22]}}
  sinerp: {<<: *runner, position: [250, 147], color: "#ffc862"}
  coserp: {<<: *runner, position: [250, 189], color: "#ffab8a"}
  quadratic: {<<: *runner, position: [250, 231], color: "#f58b4c"}
  smoothstep: {<<: *runner, position: [250, 273], color: "#f2797b"}
  smootherstep: {<<: *runner, position: [250, 315], color: "#c4608f"}
  css_ease: {<<: *runner, position: [250, 357], color: "#8577bd"}
  bezier: {<<: *runner, position: [250, 399], color: "#c4b8e6"}
  steps: {<<: *runner, position: [250, 441], color: "#8fe3cf"}
  curve: {<<: *runner, position: [250, 483], color: "#35a7a5"}

x-lane: &lane {type: position, stagger: 0.03}
x-run: &run {start: 0.4, duration: 2, by: [640, 0], loops: 2, loop_mode: ping_pong, loop_delay: 1}

tracks:
  - {<<: *lane, actor: linear, clips: [{<<: *run, ease: linear}]}
  - {<<: *lane, actor: sinerp, clips: [{<<: *run, ease: sinerp}]}
  - {<<: *lane, actor: coserp, clips: [{<<: *run, ease: coserp}]}
  - {<<: *lane, actor: quadratic, clips: [{<<: *run, ease: quad_in}]}
  - {<<: *lane, actor: smoothstep, clips: [{<<: *run, ease: smoothstep}]}
  - {<<: *lane, actor: smootherstep, clips: [{<<: *run, ease: smootherstep}]}
  - {<<: *lane, actor: css_ease, clips: [{<<: *run, ease: ease}]}
  - {<<: *lane, actor: bezier, clips: [{<<: *run, ease: "cubic-bezier(0.7, -0.3, 0.3, 1.3)"}]}
  - {<<: *lane, actor: steps, clips: [{<<: *run, ease: "steps(8, end)"}]}
  - {<<: *lane, actor: curve, clips: [{<<: *run, ease: hesitate}]}

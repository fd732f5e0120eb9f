# yaml-language-server: $schema=../cueline.schema.json
#
# The ten families of eases. Each starts gently (_in), ends gently (_out), or both (_in_out).
name: Ease families
duration: 6
loops: forever
stage: {background: "#12112a"}

x-label: &label {color: "#c4b8e6", look: {font_size: 15}}

actors:
  panels: {position: [480, 270], look: {sprite: art/one_panel.svg, size: [960, 540]}}
  heading: {position: [28, 36], text: Ease families, color: "#fff3d9", look: {font_size: 24, pivot: [0, 0.5]}}
  in_label: {<<: *label, position: [290, 94], text: _in}
  out_label: {<<: *label, position: [540, 94], text: _out}
  in_out_label: {<<: *label, position: [790, 94], text: _in_out}
  sine_label: {<<: *label, position: [88, 130], text: sine}
  quad_label: {<<: *label, position: [88, 170], text: quad}
  cubic_label: {<<: *label, position: [88, 210], text: cubic}
  quart_label: {<<: *label, position: [88, 250], text: quart}
  quint_label: {<<: *label, position: [88, 290], text: quint}
  expo_label: {<<: *label, position: [88, 330], text: expo}
  circ_label: {<<: *label, position: [88, 370], text: circ}
  back_label: {<<: *label, position: [88, 410], text: back}
  elastic_label: {<<: *label, position: [88, 450], text: elastic}
  bounce_label: {<<: *label, position: [88, 490], text: bounce}

  in_rail: &rail {count: 10, position: [290, 130], spacing: [0, 40], color: "#38347a", look: {shape: rect, size: [160, 2]}}
  out_rail: {<<: *rail, position: [540, 130]}
  in_out_rail: {<<: *rail, position: [790, 130]}
  in: &dot {count: 10, position: [210, 130], spacing: [0, 40], color: "#ffc862", look: {shape: circle, size: [20, 20]}}
  out: {<<: *dot, position: [460, 130], color: "#f2797b"}
  in_out: {<<: *dot, position: [710, 130], color: "#8fe3cf"}

x-run: &run {start: 0.4, duration: 2, by: [160, 0], loops: 2, loop_mode: ping_pong, loop_delay: 1}

tracks:
  - {type: position, actor: in_1, clips: [{<<: *run, ease: sine_in}]}
  - {type: position, actor: in_2, clips: [{<<: *run, ease: quad_in}]}
  - {type: position, actor: in_3, clips: [{<<: *run, ease: cubic_in}]}
  - {type: position, actor: in_4, clips: [{<<: *run, ease: quart_in}]}
  - {type: position, actor: in_5, clips: [{<<: *run, ease: quint_in}]}
  - {type: position, actor: in_6, clips: [{<<: *run, ease: expo_in}]}
  - {type: position, actor: in_7, clips: [{<<: *run, ease: circ_in}]}
  - {type: position, actor: in_8, clips: [{<<: *run, ease: back_in}]}
  - {type: position, actor: in_9, clips: [{<<: *run, ease: elastic_in}]}
  - {type: position, actor: in_10, clips: [{<<: *run, ease: bounce_in}]}

  - {type: position, actor: out_1, clips: [{<<: *run, ease: sine_out}]}
  - {type: position, actor: out_2, clips: [{<<: *run, ease: quad_out}]}
  - {type: position, actor: out_3, clips: [{<<: *run, ease: cubic_out}]}
  - {type: position, actor: out_4, clips: [{<<: *run, ease: quart_out}]}
  - {type: position, actor: out_5, clips: [{<<: *run, ease: quint_out}]}
  - {type: position, actor: out_6, clips: [{<<: *run, ease: expo_out}]}
  - {type: position, actor: out_7, clips: [{<<: *run, ease: circ_out}]}
  - {type: position, actor: out_8, clips: [{<<: *run, ease: back_out}]}
  - {type: position, actor: out_9, clips: [{<<: *run, ease: elastic_out}]}
  - {type: position, actor: out_10, clips: [{<<: *run, ease: bounce_out}]}

  - {type: position, actor: in_out_1, clips: [{<<: *run, ease: sine_in_out}]}
  - {type: position, actor: in_out_2, clips: [{<<: *run, ease: quad_in_out}]}
  - {type: position, actor: in_out_3, clips: [{<<: *run, ease: cubic_in_out}]}
  - {type: position, actor: in_out_4, clips: [{<<: *run, ease: quart_in_out}]}
  - {type: position, actor: in_out_5, clips: [{<<: *run, ease: quint_in_out}]}
  - {type: position, actor: in_out_6, clips: [{<<: *run, ease: expo_in_out}]}
  - {type: position, actor: in_out_7, clips: [{<<: *run, ease: circ_in_out}]}
  - {type: position, actor: in_out_8, clips: [{<<: *run, ease: back_in_out}]}
  - {type: position, actor: in_out_9, clips: [{<<: *run, ease: elastic_in_out}]}
  - {type: position, actor: in_out_10, clips: [{<<: *run, ease: bounce_in_out}]}

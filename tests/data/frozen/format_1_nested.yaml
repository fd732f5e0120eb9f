# Frozen, as part of format_1.yaml.
loop_mode: restart
after: hold
stage: {filter: linear}
actors:
  guard: {parameters: {Alert: 0}}
  bell: {}
tracks:
  - {type: parameter, actor: guard, parameter: Alert, clips: [{duration: 4, from: 0, to: 8}]}
  - {type: rotation, actor: bell, clips: [{start: 1, duration: 2, by: 30}]}
  - {type: signal, actor: guard, clips: [{start: 2.5, emit: ring}]}

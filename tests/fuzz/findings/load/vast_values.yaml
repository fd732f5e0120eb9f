actors: {a: {scale: 3e38}, b: {parent: a, position: [3e38, -3e38]}}
tracks:
  - {type: position, actor: b, space: world, mix: multiply, clips: [{duration: 1, by: [3e38, 3e38], loops: forever}]}

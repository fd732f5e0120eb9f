# A lamp goes from a cold white to a warm glow. The clips overlap for two seconds, which is a crossfade.
actors:
  lamp: {intensity: 0}
tracks:
  - type: light
    actor: lamp
    rating: 10
    clips:
      - {start: 0, duration: 4, color: "#ccddff", intensity: 2, blend_in: 1}
      - {start: 2, duration: 4, color: "#ff9933", intensity: 8}

# Refused on purpose: once by the light track's own rule, and once by its table of fields.
actors:
  lamp: {}
tracks:
  - type: light
    actor: lamp
    rating: 10
    clips:
      - {duration: 1, intensity: 12}
  - type: light
    actor: lamp
    clips:
      - {duration: 1, intensty: 2}

name: lamp
base: &base {w: 3, h: 4}
size: *base
tags: [new, "red"]
parts:
  - bulb
  - cord: 2  # metres

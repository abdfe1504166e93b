name: lamp
parts: [bulb, cord]

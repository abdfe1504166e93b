# SPDX-License-Identifier: GPL-2.0-or-later
"""Pictures, film and sound: slow waves with a little noise."""
import io
import math
import struct
import wave

from ordinary.dice import Dice


def plane(width: int, height: int, dice: Dice, channels: int = 1, shift: int = 0) -> bytes:
    across = [62 * math.sin((x + shift) / (10 + 2 * channel)) for x in range(width) for channel in range(channels)]
    down = [122 + 48 * math.cos(y / 19) for y in range(height)]
    return bytes(int(row + column + 9 * dice.random()) for row in down for column in across)


def portable_pixmap(width: int, height: int, dice: Dice) -> bytes:
    return f"P6\n{width} {height}\n255\n".encode() + plane(width, height, dice, channels=3)


def picture(n: int, dice: Dice) -> bytes:
    """n rows of 256 pixels."""
    return portable_pixmap(256, n, dice)


def square_picture(n: int, dice: Dice) -> bytes:
    """About n pixels."""
    return portable_pixmap(math.isqrt(n), math.isqrt(n), dice)


def film(n: int, dice: Dice) -> bytes:
    """n frames of a slow pan."""
    frames = (b"FRAME\n" + plane(96, 64, dice, shift=2 * i) + plane(48, 2 * 32, dice, shift=i) for i in range(n))
    return b"YUV4MPEG2 W96 H64 F25:1 C420\n" + b"".join(frames)


def sound(n: int, dice: Dice) -> bytes:
    """n samples of a wavering tone."""
    samples = (round(8000 * math.sin(0.11 * i + 3 * math.sin(0.001 * i)) + dice.gauss(0, 500)) for i in range(n))
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, 44100, n, "NONE", ""))
        writer.writeframes(struct.pack(f"={n}h", *samples))
    return file.getvalue()

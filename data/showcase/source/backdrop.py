"""What lies beyond the quay: sky and sea, the hill town, the lighthouse and the ferry."""

import math
from random import Random

from svg import AMBER, CORAL, CREAM, INDIGO, INK, LILAC, MIST, NAVY, NIGHT, PEACH, PLUM, ROSE, VIOLET
from svg import at, d, disc, falloff, line, linear, mix, oval, picture, radial, rect, shape


def cloud(x: float, y: float, width: float, color: str, opacity: float) -> str:
    outline = "M-100 0Q-88 -9 -66 -8Q-58 -22 -36 -18Q-22 -36 2 -26Q20 -31 32 -17Q54 -20 62 -8Q86 -9 104 0Q0 5 -100 0"
    return at(x, y, shape(outline, color, opacity), line("M-60 7H40M56 7H80", color, 2, opacity * 0.7), scale=width / 200)


def ridge(left: float, right: float, height: float, color: str, random: Random) -> str:
    """Peaks that stand on y = 0, with moonlight on their right faces."""
    peaks, x = [], left
    while x < right:
        tall = height * random.uniform(0.55, 1) * (0.35 + 0.65 * math.sin(math.pi * (x - left) / (right - left)))
        wide = tall * random.uniform(1.9, 2.6)
        peaks.append(shape(d("M", x - wide, 0, "Q", x - wide * 0.35, -tall * 0.45, x, -tall, "Q", x + wide * 0.4, -tall * 0.4, x + wide, 0), color))  # fmt: skip
        peaks.append(shape(d("M", x, -tall, "Q", x + wide * 0.4, -tall * 0.4, x + wide, 0, "H", x + wide * 0.35, "L", x + 3, -tall * 0.45, "l6 -5"), PEACH, 0.1))  # fmt: skip
        x += random.uniform(50, 85)
    return "".join(peaks)


def ripples(random: Random, count: int, x: float, spread: float, depth: float, color: str, opacity: float) -> str:
    """Streaks on water below y = 0, larger as they come near."""
    streaks = []
    for _ in range(count):
        near = random.random() ** 1.5
        half = random.uniform(6, 22) * (0.6 + near * 1.6)
        centre = x + random.triangular(-spread, spread) * (0.6 + near)
        streaks.append(oval(centre, 3 + near * depth, half, 0.55 + near, color, opacity * random.uniform(0.4, 1)))
    return "".join(streaks)


def sky() -> str:
    """The horizon is y = 0."""
    random = Random(3)
    dusk = ((0, NIGHT, 1), (0.3, INK, 1), (0.52, INDIGO, 1), (0.72, PLUM, 1), (0.86, ROSE, 1), (0.95, CORAL, 1), (1, PEACH, 1))  # fmt: skip
    water = ((0, mix(ROSE, PEACH, 0.25), 1), (0.07, PLUM, 1), (0.24, INDIGO, 1), (0.6, NAVY, 1), (1, INK, 1))
    stars = []
    for _ in range(260):
        x, y = random.uniform(-700, 700), random.uniform(-400, -80)
        stars.append(disc(x, y, random.choice((0.6, 0.7, 0.9, 1.3)), CREAM, min(1, -y / 330) * random.uniform(0.4, 1)))
    craters = "".join(disc(x, y, r, PEACH, 0.3) for x, y, r in ((-9, -7, 6), (8, 9, 4.5), (11, -10, 3), (-7, 13, 2.5)))
    return picture(
        (-700, -400, 1400, 800),
        linear("dusk", (0, -400), (0, 0), *dusk), linear("water", (0, 0), (0, 400), *water),
        radial("halo", 170, *falloff(MIST, 0.55)),
        rect(-700, -400, 1400, 401, "url(#dusk)"), *stars,
        at(40, -150, disc(0, 0, 170, "url(#halo)"), disc(0, 0, 27, CREAM), craters),
        cloud(-330, -150, 260, LILAC, 0.22), cloud(120, -118, 190, mix(ROSE, MIST, 0.4), 0.5),
        cloud(480, -170, 240, LILAC, 0.22), cloud(-130, -72, 230, PEACH, 0.3), cloud(400, -60, 300, PEACH, 0.28),
        ridge(-760, -90, 92, mix(PLUM, ROSE, 0.4), random), ridge(300, 780, 62, mix(PLUM, ROSE, 0.4), random),
        ridge(-780, -220, 58, mix(PLUM, VIOLET, 0.4), random), ridge(470, 800, 40, mix(PLUM, VIOLET, 0.4), random),
        rect(-700, 0, 1400, 400, "url(#water)"),
        ripples(random, 170, 0, 1000, 260, LILAC, 0.3), ripples(random, 60, 0, 900, 40, PEACH, 0.35),
        ripples(random, 60, 40, 38, 130, CREAM, 0.6),
        density=1,
    )  # fmt: skip


def pine(x: float, y: float, height: float, color: str) -> str:
    return at(x, y, shape("M0 -30L6 -18H3L9 -8H5L11 3H-11L-5 -8H-9L-3 -18H-6", color), scale=height / 30)


def hill() -> str:
    """The town on the headland. Its waterline is y = 0."""
    random = Random(8)
    rock, wall = mix(NAVY, PLUM, 0.2), mix(INDIGO, PLUM, 0.35)

    def top(x: float) -> float:
        return -185 * (0.5 - 0.5 * math.cos(math.pi * min(1, (400 - x) / 640))) - 6

    parts = [shape(d("M-400 0", *(d("L", x, top(x)) for x in range(-400, 381, 20)), "L396 0"), rock)]
    parts += [pine(x, top(x) + 3, random.uniform(14, 30), rock) for x in (random.uniform(-400, 350) for _ in range(60))]
    for drop in (16, 46, 78, 110):
        for column in range(-380, 320, 36):
            x = column + random.uniform(-9, 9)
            y, half, tall = top(x) + drop + random.uniform(-4, 4), random.uniform(8, 13), random.uniform(12, 19)
            if y > -5 or random.random() < 0.25:
                continue
            lights = [rect(i - 1.5, 4 - tall, 3, 4.5, AMBER, 0, 0.9) for i in (-4, 4) if random.random() < 0.6]
            roof = shape(d("M", -half - 2, -tall, "l5 -8H", half - 3, "l5 8"), mix(rock, INK, 0.6))
            parts.append(at(x, y, rect(-half, -tall, 2 * half, tall, wall), roof, *lights))
    haze = linear("shade", (0, 0), (0, 30), (0, NAVY, 0.55), (1, NAVY, 0))
    reflection = shape("M-400 0H396Q340 26 200 30H-400", "url(#shade)") + ripples(random, 26, 150, 260, 26, AMBER, 0.35)
    return picture((-400, -230, 800, 270), haze, *parts, reflection)


def lighthouse() -> str:
    """The origin is the middle of the lamp."""

    def band(top: float, bottom: float, fill: str) -> str:
        high, low = 19 + (top - 24) * 0.085, 19 + (bottom - 24) * 0.085
        return shape(d("M", -high, top, "Q0", top + 5, high, top, "L", low, bottom, "Q0", bottom + 5, -low, bottom), fill)

    random, paint, stone = Random(5), mix(MIST, CREAM, 0.35), mix(INDIGO, NAVY, 0.5)
    windows = (at(0, y, shape("M-4 6V-2A4 4 0 0 1 4 -2V6", NAVY)) for y in (72, 134))
    rails = d("M-29 11H29", *(d("M", x, "11V22") for x in (-29, -20, -10, 0, 10, 20, 29)))
    return picture(
        (-150, -60, 300, 340),
        linear("round", (-30, 0), (34, 0), (0, PEACH, 0.25), (0.35, VIOLET, 0), (1, NAVY, 0.75)),
        oval(0, 246, 140, 13, NAVY, 0.55), at(0, 240, ripples(random, 22, 0, 90, 26, MIST, 0.4)),
        rect(26, 172, 52, 36, mix(paint, VIOLET, 0.55)), shape("M22 174V152H68L85 174", PLUM), rect(58, 143, 8, 14, PLUM),
        rect(52, 181, 11, 12, AMBER, 1.5),
        band(24, 206, paint), band(42, 60, CORAL), band(88, 116, CORAL), band(148, 176, CORAL),
        band(24, 206, "url(#round)"), *windows, shape("M-7 208V192A7 7 0 0 1 7 192V208", NAVY),
        rect(-16, -16, 32, 38, MIST, 0, 0.25), disc(0, 0, 7, VIOLET), rect(-4, 6, 8, 16, NAVY),
        line("M-16 -16V22M16 -16V22M-8 -16V22M8 -16V22", INK, 1.4), line(rails, INK, 1.4),
        shape("M-31 21H31V25L20 33H-20L-31 25", NAVY), shape("M-22 -15Q-17 -33 0 -37Q17 -33 22 -15", ROSE),
        shape("M0 -37Q17 -33 22 -15H7Q7 -29 0 -37", PLUM), rect(-23, -17, 46, 3.5, NAVY, 1.7),
        line("M0 -38V-52", NAVY, 1.5), disc(0, -40, 3.2, AMBER),
        shape("M-122 246L-104 226L-82 222L-62 204L-20 207L40 205L88 203L106 222L120 227L134 246Q0 254 -122 246", stone),
        shape("M-62 204L-20 207L-38 222L-70 228L-82 222M-104 226L-90 232L-100 246H-122M8 210L46 209L30 226L-4 232", VIOLET, 0.7),
        shape("M88 203L106 222L120 227L134 246L58 250L74 226M-30 250L-14 232L22 238L30 250", INK, 0.55),
        pine(-50, 206, 24, NAVY), pine(92, 208, 28, NAVY), line("M-130 247H-84M-60 250H10M50 250H138", MIST, 1.4, 0.6),
    )  # fmt: skip


def ferry() -> str:
    """It sails to the left. The origin is on the waterline."""
    sail = mix(CREAM, MIST, 0.4)
    return picture(
        (-70, -120, 140, 140),
        oval(0, 4, 56, 5, NAVY, 0.5), line("M-4 -14V-110M-44 -20L-64 -27", INK, 2.2),
        shape("M-4 -110L14 -106L-4 -101", CORAL), shape("M0 -98Q34 -68 46 -28H0Q8 -62 0 -98", sail),
        shape("M3.5 -60H34L39 -48H4", CORAL), shape("M-8 -96Q-44 -62 -58 -29L-9 -26Q-17 -60 -8 -96", mix(sail, LILAC, 0.4)),
        rect(12, -25, 28, 12, VIOLET, 2), shape("M-52 -22Q0 -10 52 -18Q50 -4 40 3H-32Q-46 -6 -52 -22", NAVY),
        line("M-51 -21Q0 -9 51 -17", CORAL, 2.6), *(disc(x, -6, 2.4, AMBER) for x in (-22, -6, 10, 26)),
        line("M-44 4H-10M4 4H62M20 9H52", MIST, 1.3, 0.6),
    )  # fmt: skip
